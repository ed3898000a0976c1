"""One thing that is wrong with a mansion, or worth knowing."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mansion.model.items import Item
from mansion.model.mansion import AdviceKey, Mansion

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

    @property
    def key(self) -> AdviceKey:
        """What the finding is known by from one edit to the next, while its words may change."""
        return (self.code, *sorted(self.ids))


def split_dismissed(mansion: Mansion, findings: Iterable[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The findings that stand, and the advice that the Owner has dismissed. A broken rule always stands."""
    keys = set(mansion.dismissed_advice)
    standing: list[Finding] = []
    dismissed: list[Finding] = []
    for finding in findings:
        (dismissed if finding.severity == "advice" and finding.key in keys else standing).append(finding)
    return standing, dismissed


def error(
    code: str, message: str, items: Iterable[Item] = (), fix: Fix | None = None, level: int | None = None
) -> Finding:
    """A finding that a rule is broken."""
    return Finding(code, "error", message, tuple(item.id for item in items), level, fix)


def advice(code: str, message: str, items: Iterable[Item] = (), fix: Fix | None = None) -> Finding:
    """A finding about something that is legal, but worth knowing."""
    return Finding(code, "advice", message, tuple(item.id for item in items), None, fix)
