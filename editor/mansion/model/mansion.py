"""A whole mansion, as one immutable value."""

from collections import Counter
from dataclasses import field
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from mansion.model.field_types import Degrees, Id, Length, Level, Name, Numeric, Position
from mansion.model.items import Civilian, Figure, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs, ThiefRoute
from mansion.model.limits import MAX_ITEMS, MAX_MONEY, MAX_NOTE
from mansion.model.record import record
from mansion.model.rules import HouseRules, check_house_rule, edition
from mansion.words import one_line

LISTS = ("rooms", "openings", "stairs", "lights", "fixtures", "civilians", "guards", "notes", "thief_routes")
"""The names of the fields of a `Mansion` that hold items."""
AdviceKey = Annotated[tuple[Id, ...], Field(min_length=1, max_length=MAX_ITEMS + 1)]
"""The code of a piece of advice, followed by the ids of the items that it is about."""


@record
class Tracing:
    """A picture to draw a level over.

    `at` is its top left corner, as (x, y) in inches, and `width` is in inches. `opacity` is from 0 to 1. `image` is a
    PNG, JPEG or WebP file in base64. `angle` is how many degrees it is turned clockwise about `at`.
    """

    at: Position
    width: Length
    opacity: Annotated[float, Field(ge=0, le=1), Numeric] = 0.5
    image: Annotated[str, Field(repr=False)]
    angle: Degrees = 0


@record
class LevelInfo:
    """What is stored of a level that is named, traced or still empty.

    `level` is its number, where 0 is the ground floor. `name` is used in place of the usual one, and `tracing` is the
    picture to draw it over.
    """

    level: Level
    name: Name = ""
    tracing: Tracing | None = None


def _known_rules(house_rules: dict[str, float]) -> HouseRules:
    for key, value in house_rules.items():
        check_house_rule(key, value)
    return HouseRules(house_rules)


def _known_edition(asked: int) -> int:
    if asked != edition():
        raise ValueError(f"is {asked}, but this editor knows only edition {edition()} of the rulings")
    return asked


@record
class Mansion:
    """Everything that the Owner decided. It is immutable: make a changed copy with `dataclasses.replace`.

    `name` is its title. `budget` is in dollars, or None for no limit. `moon` is the moon's bearing in degrees clockwise
    from north, or None for a dark night. `rules_edition` is the edition of the rulings that it was made under, and
    `house_rules` holds the Owner's own numbers by keys such as "openings.door.price". The fields from `rooms` to
    `thief_routes` hold the items. `levels` holds the levels' names and tracings, and `extra` is JSON data that is kept
    for other tools. `dismissed_advice` holds the code and the items' ids of each piece of advice that is set aside.
    """

    json_schema: Annotated[str, Field(validation_alias="$schema", max_length=MAX_NOTE)] = ""
    """The file's `$schema`, which tells a text editor where the format is described."""
    name: Name = ""
    budget: Annotated[float, Field(ge=0, le=MAX_MONEY), Numeric] | None = None
    moon: Degrees | None = None
    rules_edition: Annotated[int, Numeric, AfterValidator(_known_edition)] = 1
    house_rules: Annotated[dict[str, Annotated[float, Numeric]], AfterValidator(_known_rules)] = field(
        default_factory=HouseRules
    )
    rooms: tuple[Room, ...] = ()
    openings: tuple[Opening, ...] = ()
    stairs: tuple[Stairs, ...] = ()
    lights: tuple[Light, ...] = ()
    fixtures: tuple[Fixture, ...] = ()
    civilians: tuple[Civilian, ...] = ()
    guards: tuple[Guard, ...] = ()
    notes: tuple[Note, ...] = ()
    thief_routes: tuple[ThiefRoute, ...] = ()
    extra: dict[str, Any] = field(default_factory=dict)
    levels: tuple[LevelInfo, ...] = ()
    dismissed_advice: Annotated[tuple[AdviceKey, ...], Field(max_length=MAX_ITEMS)] = ()

    def __post_init__(self) -> None:
        ids = [item.id for item in self.items]
        if len(set(ids)) < len(ids):
            raise ValueError(f'the id "{Counter(ids).most_common(1)[0][0]}" is used more than once')
        numbers = [info.level for info in self.levels]
        if len(set(numbers)) < len(numbers):
            raise ValueError(f'"levels" lists level {Counter(numbers).most_common(1)[0][0]} more than once')

    @property
    def items(self) -> list[Item]:
        """Every item of every kind."""
        return [item for name in LISTS for item in getattr(self, name)]

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (*self.civilians, *self.guards)

    @property
    def title(self) -> str:
        return one_line(self.name) or "Untitled mansion"

    def level_info(self, level: int) -> LevelInfo:
        """The stored record of a level, or a blank one if there is none."""
        return next((info for info in self.levels if info.level == level), LevelInfo(level=level))

    def level_name(self, level: int) -> str:
        """The Owner's name for a level, or else the usual one, such as "Ground floor"."""
        usual = {0: "Ground floor", -1: "Cellar"}.get(level, f"Floor {level}" if level > 0 else f"Cellar {-level}")
        return one_line(self.level_info(level).name) or usual
