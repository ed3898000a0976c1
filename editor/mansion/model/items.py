"""The things that an Owner places."""

from typing import Annotated, ClassVar

import shapely
from pydantic import AfterValidator, Field

from mansion.geometry.plane import TOLERANCE, Pair, point
from mansion.model.field_types import (
    CivilianKind,
    Degrees,
    Flag,
    Floor,
    Grade,
    Id,
    Keyword,
    Length,
    Level,
    LightKind,
    Name,
    Numeric,
    OpeningKind,
    Phase,
    Position,
    RoomKind,
    Trait,
)
from mansion.model.fixture_kinds import FIXTURE_KINDS, FixtureKind, FixtureTraits
from mansion.model.limits import MAX_NOTE, MAX_POINTS
from mansion.model.record import record
from mansion.model.routes import AnyRoute, LevelPoint, Waypoints, resolve_waypoints, route_points
from mansion.words import number, one_line, spaced


def _simple_polygon(outline: tuple[Pair, ...]) -> tuple[Pair, ...]:
    """The outline without repeated corners, such as a last one that closes it."""
    corners = [*outline[:1]]
    for at in outline[1:]:
        if abs(point(at) - point(corners[-1])) > TOLERANCE:
            corners.append(at)
    while len(corners) > 1 and abs(point(corners[0]) - point(corners[-1])) <= TOLERANCE:
        corners.pop()
    if len(corners) < 3:
        raise ValueError("needs three or more different corners")
    shape = shapely.Polygon(corners)
    if shape.convex_hull.area <= TOLERANCE * shape.length:
        raise ValueError("encloses no floor: its corners lie on one line")
    if not shape.is_valid:
        x, y = shapely.is_valid_reason(shape).partition("[")[2].rstrip("]").split()
        raise ValueError(f"crosses or touches itself at {number(float(x))}, {number(float(y))}")
    if shape.area <= TOLERANCE * shape.length:
        raise ValueError("is too thin to enclose any floor")
    return tuple(corners)


@record
class BaseItem:
    LIST: ClassVar[str]
    """The list of the mansion that holds this kind of item."""

    id: Id
    name: Name = ""
    level: Level = 0

    @property
    def noun(self) -> str:
        """What it is, in lower case: "gas light"."""
        raise NotImplementedError

    @property
    def label(self) -> str:
        """What to call it."""
        return one_line(self.name) or self.noun


@record
class Room(BaseItem):
    LIST = "rooms"

    kind: Annotated[RoomKind, Keyword]
    outline: Annotated[tuple[Position, ...], Field(max_length=MAX_POINTS), AfterValidator(_simple_polygon)]
    floor: Annotated[Floor | None, Keyword] = None
    carpet: Flag = False

    @property
    def noun(self) -> str:
        return spaced(self.kind)

    @property
    def flooring(self) -> Floor:
        """The floor, which is the book's default for the level until the Owner picks one."""
        return self.floor or ("dirt" if self.level == 0 else "wood")

    @property
    def indoors(self) -> bool:
        return self.kind != "courtyard"

    @property
    def is_guest_bedroom(self) -> bool:
        return self.kind in ("bedroom", "guest_room")


@record
class Opening(BaseItem):
    LIST = "openings"

    kind: Annotated[OpeningKind, Keyword]
    at: Position
    width: Length = 1
    open: Flag = False
    flip_hinge: Flag = False
    flip_swing: Flag = False

    @property
    def noun(self) -> str:
        return self.kind

    @property
    def is_shut_door(self) -> bool:
        return self.kind == "door" and not self.open


@record
class Stairs(BaseItem):
    """A flight from `level` to the one above."""

    LIST = "stairs"

    at: Position
    angle: Degrees = 0

    @property
    def noun(self) -> str:
        return "stairs"


@record
class Light(BaseItem):
    LIST = "lights"

    kind: Annotated[LightKind, Keyword]
    at: Position
    lit: Flag = True

    @property
    def noun(self) -> str:
        return f"{self.kind} light" if self.kind in ("gas", "electric") else self.kind


@record
class Fixture(BaseItem):
    LIST = "fixtures"

    kind: Annotated[FixtureKind, Keyword]
    at: Position
    size: tuple[Length, Length] = (1, 1)
    angle: Degrees = 0
    style: Name = ""

    @property
    def noun(self) -> str:
        return (self.traits.is_obstacle and one_line(spaced(self.style))) or spaced(self.kind)

    @property
    def traits(self) -> FixtureTraits:
        """What the rules make of its kind."""
        return FIXTURE_KINDS[self.kind]

    @property
    def is_rectangle(self) -> bool:
        """Whether it has a size and an angle. Any other fixture is a point."""
        return self.traits.is_obstacle or self.traits.covers_floor


@record
class Civilian(BaseItem):
    LIST = "civilians"

    kind: Annotated[CivilianKind, Keyword]
    trait: Annotated[Trait | None, Keyword] = None
    sword: Flag = False
    armour: Flag = False
    route: AnyRoute

    @property
    def noun(self) -> str:
        return spaced(self.kind)

    @property
    def needs_a_bed(self) -> bool:
        return self.kind != "servant" and self.trait != "drunkard"


Skill = Annotated[int, Field(ge=0, le=50), Numeric]


@record
class Skills:
    alertness: Skill
    hearing: Skill
    speed: Skill
    conscientious: Skill
    boredom_tolerance: Skill
    weapon: Skill


@record
class Guard(BaseItem):
    LIST = "guards"

    kind: Annotated[Grade, Keyword]
    skills: Skills | None = None
    route: AnyRoute

    @property
    def noun(self) -> str:
        return f"{self.kind} guard"


@record
class Note(BaseItem):
    LIST = "notes"

    at: Position
    text: Annotated[str, Field(max_length=MAX_NOTE)]

    @property
    def noun(self) -> str:
        return "note"


@record
class ThiefRoute(BaseItem):
    LIST = "thief_routes"

    points: Waypoints
    speed: Annotated[int, Field(ge=1, le=6), Numeric] = 3
    start_phase: Phase = 0

    @property
    def noun(self) -> str:
        return "thief’s route"


Figure = Civilian | Guard
Item = Room | Opening | Stairs | Light | Fixture | Civilian | Guard | Note | ThiefRoute


def item_points(item: Item) -> list[LevelPoint]:
    """The points that place an item: a room's corners, a route's waypoints, or its one position."""
    if isinstance(item, Room):
        return [(at, item.level) for at in item.outline]
    if isinstance(item, Civilian | Guard):
        return route_points(item.route, item.level)
    if isinstance(item, ThiefRoute):
        return resolve_waypoints(item.points, item.level)
    return [(item.at, item.level)]


def levels_of(item: Item) -> set[int]:
    """The levels that an item has a point on."""
    if isinstance(item, Stairs):
        return {item.level, item.level + 1}
    if isinstance(item, Civilian | Guard | ThiefRoute):
        return {level for _, level in item_points(item)}
    return {item.level}
