"""A whole mansion, as one immutable value."""

from collections import Counter
from dataclasses import field
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from mansion.model.field_types import Degrees, Length, Level, Name, Numeric, Position
from mansion.model.items import (
    Civilian,
    Figure,
    Fixture,
    Guard,
    Item,
    Light,
    Note,
    Opening,
    Room,
    Stairs,
    ThiefRoute,
)
from mansion.model.limits import MAX_MONEY, MAX_NOTE
from mansion.model.record import record
from mansion.model.rules import HouseRules, check_house_rule, edition
from mansion.words import one_line

LISTS = ("rooms", "openings", "stairs", "lights", "fixtures", "civilians", "guards", "notes", "thief_routes")


@record
class Tracing:
    """A picture to draw over. Its north-west corner is `at`, and it is `width` inches wide."""

    at: Position
    width: Length
    opacity: Annotated[float, Field(ge=0, le=1), Numeric] = 0.5
    image: Annotated[str, Field(repr=False)]


@record
class LevelInfo:
    """A level that is named, traced or still empty."""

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
    """What the Owner decided. It cannot be changed: make a changed copy with `dataclasses.replace`."""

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

    def __post_init__(self) -> None:
        ids = [item.id for item in self.items]
        if len(set(ids)) < len(ids):
            raise ValueError(f'the id "{Counter(ids).most_common(1)[0][0]}" is used more than once')
        numbers = [info.level for info in self.levels]
        if len(set(numbers)) < len(numbers):
            raise ValueError(f'"levels" lists level {Counter(numbers).most_common(1)[0][0]} more than once')

    @property
    def items(self) -> list[Item]:
        return [item for name in LISTS for item in getattr(self, name)]

    @property
    def figures(self) -> tuple[Figure, ...]:
        return (*self.civilians, *self.guards)

    @property
    def title(self) -> str:
        return one_line(self.name) or "Untitled mansion"

    def level_info(self, level: int) -> LevelInfo:
        return next((info for info in self.levels if info.level == level), LevelInfo(level=level))

    def level_name(self, level: int) -> str:
        usual = {0: "Ground floor", -1: "Cellar"}.get(level, f"Floor {level}" if level > 0 else f"Cellar {-level}")
        return one_line(self.level_info(level).name) or usual
