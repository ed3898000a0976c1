"""Setting advice aside, and bringing it back. A piece of advice is known by its code and the ids of its items."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from mansion.model.mansion import AdviceKey, Mansion


def dismiss(mansion: Mansion, keys: Iterable[AdviceKey]) -> Mansion:
    """Set those pieces of advice aside."""
    return replace(mansion, dismissed_advice=tuple(sorted({*mansion.dismissed_advice, *keys})))


def bring_back(mansion: Mansion, keys: Collection[AdviceKey]) -> Mansion:
    """Have those pieces of advice shown again."""
    kept = tuple(key for key in mansion.dismissed_advice if key not in keys)
    return mansion if kept == mansion.dismissed_advice else replace(mansion, dismissed_advice=kept)


def forget_deleted(mansion: Mansion) -> Mansion:
    """Drop the dismissals of advice on items that are gone, since a new item may be given one of their ids."""
    if not mansion.dismissed_advice:
        return mansion
    ids = {item.id for item in mansion.items}
    return bring_back(mansion, {key for key in mansion.dismissed_advice if not ids.issuperset(key[1:])})
