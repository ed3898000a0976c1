"""The house rules, in words for the table."""

from collections.abc import Mapping

from mansion.audit.bill import price_name
from mansion.model.rules import default_rules
from mansion.words import dollars, number, spaced, titled


def is_owners_price(key: str) -> bool:
    """Whether a rule is the price of something that the Owner buys, and not of a thief's kit."""
    return key.endswith(".price") and not key.startswith("play.")


def house_rules(changed: Mapping[str, float]) -> list[str]:
    """A sentence for each number that a mansion changes, with what it would otherwise be."""
    found = []
    for key, value in changed.items():
        usual, is_price = default_rules()[key], key.endswith(".price")
        shown = dollars if is_price else number
        *_, thing, measure = key.split(".")
        name = f"{price_name(key)}, price" if is_owners_price(key) else f"{titled(thing)}, {spaced(measure)}"
        whose = "the book has" if usual.source == "book" else "the editor’s ruling is"
        otherwise = "the book sets none" if usual.source == "unset" else f"{whose} {shown(usual.value)}"
        found.append(f"{name}: {shown(value)} ({otherwise}).")
    return found
