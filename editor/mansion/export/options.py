"""What to export, and on what paper."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions, require_choice, require_range
from mansion.overlays.layers import layer_named
from mansion.plan.plan import Plan
from mansion.render.styles import STYLES, Theme, print_theme
from mansion.words import listed, spaced

_MM = 1 / 25.4

PAPERS = {
    "a4": complex(210, 297) * _MM,
    "letter": complex(8.5, 11),
    "a3": complex(297, 420) * _MM,
    "legal": complex(8.5, 14),
    "tabloid": complex(11, 17),
}
"""The width and height of each paper in inches, when upright."""
SHEETS = ("plan", "tiles", "poster", "owner", "thief", "rules", "outside")
MAX_MARGIN = 1.25
MAX_CONTACTS = 6
VTT_OMISSIONS = (
    "A virtual tabletop gets the picture, walls, doors, windows and lights. Furniture, floors and stairs are only "
    "part of the picture; room names, moonlight, people, routes, notes and the treasure are left out."
)


@dataclass(frozen=True, kw_only=True)
class ExportOptions:
    """What to export and how. The margin is in inches. A value that is not allowed raises `MansionError`."""

    sheet: str = "plan"
    paper: str = "a4"
    margin: float = 0.35
    style: str = STYLES[0]
    level: int | None = None
    overlay: str | None = None
    numbers: bool | None = None
    """Whether the overlay has a number in every square. With None it has, unless it is a layer over time."""
    conditions: Conditions = field(default_factory=Conditions)
    contacts: int = 1
    """The successes of the thief's Contacts roll."""
    rooms: tuple[str, ...] = ()
    """The ids of the rooms whose tiles to print. Empty is all of them."""
    light_rings: bool = False
    counters: bool = False
    secrets: bool = False
    """Show people, routes, notes and the treasure on the tiles and the poster."""
    furniture_outlines: bool = False
    """Let furniture block sight in a virtual tabletop."""

    def __post_init__(self) -> None:
        require_choice("sheet", self.sheet, SHEETS)
        require_choice("paper", self.paper, tuple(PAPERS))
        require_choice("style", self.style, STYLES)
        require_range("contacts", self.contacts, 1, MAX_CONTACTS)
        if not 0 <= self.margin <= MAX_MARGIN:
            raise MansionError(f"the margin must be from 0 to {MAX_MARGIN} inches, not {self.margin}")
        if self.overlay:
            layer_named(self.overlay)
            if self.sheet != "plan":
                raise MansionError("only the plan sheet takes an overlay")

    @property
    def theme(self) -> Theme:
        return print_theme(self.style)

    @property
    def shows_numbers(self) -> bool:
        """Whether there is an overlay with a number in every square."""
        if not self.overlay:
            return False
        return not layer_named(self.overlay).over_time if self.numbers is None else self.numbers

    def levels(self, plan: Plan) -> list[int]:
        """The levels to export: the one that was picked, or else all that have rooms."""
        if self.level is not None:
            plan.require_level(self.level)
            return [self.level]
        return [level for level in plan.levels if plan.rooms(level)] or [0]


ONLY_FOR = {
    "contacts": ("thief",),
    "rooms": ("tiles",),
    "light_rings": ("tiles",),
    "counters": ("tiles",),
    "secrets": ("tiles", "poster"),
}
"""The options that only some sheets take, and those sheets."""


def checked_options(path: Path, contacts: int | None, *, low_ink: bool = False, **given: Any) -> ExportOptions:
    """The options that a command or a script gave, checked more strictly since there is no preview.

    An option that would be ignored is refused, or forgetting the sheet would hand the thief the whole plan.
    `low_ink` is another way to ask for the ink style.
    """
    if low_ink:
        if given["style"] not in (ExportOptions.style, "ink"):
            raise MansionError(f'"low ink" is the ink style, so it does not go with the style {given["style"]}')
        given["style"] = "ink"
    options = ExportOptions(contacts=ExportOptions.contacts if contacts is None else contacts, **given)
    if options.sheet == "thief" and contacts is None:
        raise MansionError(f"the thief sheet needs the result of his Contacts roll: --contacts 1 to {MAX_CONTACTS}")
    for name, sheets in ONLY_FOR.items():
        if {**given, "contacts": contacts}[name] and options.sheet not in sheets:
            raise MansionError(f'"{spaced(name)}" is only for the sheet {listed(sheets, "or")}, not {options.sheet}')
    if options.numbers and not options.overlay:
        raise MansionError('"numbers" is only for a plan with an overlay')
    ending = path.suffix.lower()
    if ending in (".dd2vtt", ".csv") and (options.sheet != ExportOptions.sheet or options.overlay):
        raise MansionError(f"a {ending} file holds no sheet or overlay; use .pdf, .svg or .png")
    if options.furniture_outlines and ending != ".dd2vtt":
        raise MansionError('"furniture outlines" is only for a .dd2vtt file')
    return options
