"""What to export, and on what paper."""

from dataclasses import dataclass, field

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions, require_choice
from mansion.fields.layers import layer_named
from mansion.plan.plan import Plan

_MM = 1 / 25.4

PAPERS = {
    "a4": complex(210, 297) * _MM,
    "letter": complex(8.5, 11),
    "a3": complex(297, 420) * _MM,
    "legal": complex(8.5, 14),
    "tabloid": complex(11, 17),
}
"""Upright, in inches."""
SHEETS = ("plan",)
MAX_MARGIN = 1.25


@dataclass(frozen=True, kw_only=True)
class Options:
    sheet: str = "plan"
    paper: str = "a4"
    margin: float = 0.35
    low_ink: bool = False
    level: int | None = None
    overlay: str | None = None
    conditions: Conditions = field(default_factory=Conditions)

    def __post_init__(self) -> None:
        require_choice("sheet", self.sheet, SHEETS)
        require_choice("paper", self.paper, tuple(PAPERS))
        if not 0 <= self.margin <= MAX_MARGIN:
            raise MansionError(f"the margin must be from 0 to {MAX_MARGIN} inches, not {self.margin}")
        if self.overlay:
            layer_named(self.overlay)
            if self.sheet != "plan":
                raise MansionError("only the plan sheet takes an overlay")

    def levels(self, plan: Plan) -> list[int]:
        """The one that was picked, or else all that have rooms."""
        if self.level is not None:
            plan.require_level(self.level)
            return [self.level]
        return [level for level in plan.levels if plan.rooms(level)] or [0]
