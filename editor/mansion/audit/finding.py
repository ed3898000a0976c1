"""One thing that is wrong with a mansion, or worth knowing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mansion.model.items import Item
from mansion.model.mansion import Mansion

Severity = Literal["error", "advice"]


class Fix(NamedTuple):
    """A way to mend a finding, with the label for its button."""

    label: str
    apply: Callable[[], Mansion]
    """Returns the mansion that the finding was made on, mended."""


@dataclass(frozen=True)
class Finding:
    """A broken rule or a piece of advice, with the ids of the items that it is about."""

    code: str
    severity: Severity
    message: str
    """What is wrong, and what to do."""
    ids: tuple[str, ...] = ()
    level: int | None = None
    """The level to show, where no item says."""
    fix: Fix | None = field(default=None, compare=False)


def error(
    code: str, message: str, items: Iterable[Item] = (), fix: Fix | None = None, level: int | None = None
) -> Finding:
    """A finding that a rule is broken."""
    return Finding(code, "error", message, tuple(item.id for item in items), level, fix)


def advice(code: str, message: str, items: Iterable[Item] = (), fix: Fix | None = None) -> Finding:
    """A finding about something that is legal, but worth knowing."""
    return Finding(code, "advice", message, tuple(item.id for item in items), None, fix)
