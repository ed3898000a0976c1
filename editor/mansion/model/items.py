"""The things that an Owner places."""

from typing import Annotated, ClassVar

import shapely
from pydantic import AfterValidator, Field

from mansion.geometry.plane import TOLERANCE, Pair, cross, point
from mansion.model.field_types import Degrees, Flag, Id, Keyword, Length, Level, Name, Numeric, Phase, Position
from mansion.model.fixture_kinds import FIXTURE_KINDS, FixtureKind, FixtureTraits
from mansion.model.kinds import CivilianKind, Floor, Grade, LightKind, OpeningKind, RoomKind, Trait
from mansion.model.limits import MAX_NOTE, MAX_POINTS
from mansion.model.record import record
from mansion.model.routes import AnyRoute, LevelPoint, Waypoints, resolve_waypoints, route_points
from mansion.words import number, one_line, spaced


def is_plainly_simple(corners: list[Pair]) -> bool:
    """Whether the corners make a convex four-sided shape that is far from thin. Most rooms do."""
    if len(corners) != 4:
        return False
    a, b, c, d = map(point, corners)
    turns = cross(b - a, c - b), cross(c - b, d - c), cross(d - c, a - d), cross(a - d, b - a)
    least = 2 * TOLERANCE * (abs(b - a) + abs(c - b) + abs(d - c) + abs(a - d))
    return bool(min(turns) > least or max(turns) < -least)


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
    if is_plainly_simple(corners):
        return tuple(corners)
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
    """The fields that every item has."""

    LIST: ClassVar[str]
    """The list of the mansion that holds this kind of item."""

    id: Id
    """A text that no other item in the mansion has."""
    name: Name = ""
    """The Owner's name for the item, if any."""
    level: Level = 0
    """The level that the item is on: 0 is the ground floor, and cellars are negative."""

    @property
    def noun(self) -> str:
        """What the item is, in lower case, such as "gas light"."""
        return spaced(getattr(self, "kind", type(self).__name__.lower()))

    @property
    def label(self) -> str:
        """The item's name on one line, or its `noun` if it has no name."""
        return one_line(self.name) or self.noun


@record
class Room(BaseItem):
    """A room, whose outline makes its walls.

    `kind` is its use, such as "foyer". `outline` is its corners as (x, y) in inches, and must not cross itself. `floor`
    is "dirt", "wood", "marble" or "metal", or None for dirt on level 0 and wood elsewhere. `carpet` is whether the
    floor is carpeted. `decoy` is whether the Owner has chosen it as one of the two false rooms that a thief is told may
    hold the treasure.
    """

    LIST = "rooms"

    kind: Annotated[RoomKind, Keyword]
    outline: Annotated[tuple[Position, ...], Field(max_length=MAX_POINTS), AfterValidator(_simple_polygon)]
    floor: Annotated[Floor | None, Keyword] = None
    carpet: Flag = False
    decoy: Flag = False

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
    """A door, an arch or a window, as `kind` says.

    `at` is its middle, as (x, y) in inches on a wall, and `width` is in inches. For a door, `open` is whether it stands
    open; `flip_hinge` and `flip_swing` draw it hung at the other end, and opening to the other side.
    """

    LIST = "openings"

    kind: Annotated[OpeningKind, Keyword]
    at: Position
    width: Length = 1
    open: Flag = False
    flip_hinge: Flag = False
    flip_swing: Flag = False

    @property
    def is_shut_door(self) -> bool:
        return self.kind == "door" and not self.open


STAIRS_SIZE = (1.0, 1.8)
"""The width and length, in inches, at which a flight is drawn."""


@record
class Stairs(BaseItem):
    """A flight of stairs from `level` to the one above.

    `at` is where it is entered and left on both levels, as (x, y) in inches. `angle` turns its drawing, in degrees
    clockwise.
    """

    LIST = "stairs"

    at: Position
    angle: Degrees = 0


@record
class Light(BaseItem):
    """A light, whose `kind` is "candle", "torch", "gas" or "electric".

    `at` is its position, as (x, y) in inches, and `lit` is whether it is burning.
    """

    LIST = "lights"

    kind: Annotated[LightKind, Keyword]
    at: Position
    lit: Flag = True

    @property
    def noun(self) -> str:
        return f"{self.kind} light" if self.kind in ("gas", "electric") else self.kind


@record
class Fixture(BaseItem):
    """A piece of furniture, a rug, a clock, a generator or the treasure, as `kind` says.

    `at` is its centre, as (x, y) in inches. Furniture and rugs are rectangles: `size` is their width and depth in
    inches, and `angle` turns them clockwise, in degrees. `style`, such as "bed", changes only the drawing and the
    label.
    """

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
    """A civilian, whose `kind` is "guest", "servant" or "noble_guest".

    `trait` is "obese", "veteran", "drunkard", "soldier", "mage" or None. `sword` and `armour` are whether they have
    been given that gear, which a soldier always has. `route` is where they stand or walk.
    """

    LIST = "civilians"

    kind: Annotated[CivilianKind, Keyword]
    trait: Annotated[Trait | None, Keyword] = None
    sword: Flag = False
    armour: Flag = False
    route: AnyRoute

    @property
    def needs_a_bed(self) -> bool:
        return self.kind != "servant" and self.trait != "drunkard"


Skill = Annotated[int, Field(ge=0, le=50), Numeric]


@record
class Skills:
    """A figure's skills, each in whole skill points.

    `alertness` and `hearing` are for noticing a thief by eye and by ear, `speed` sets the inches walked in a turn,
    `conscientious` resists distractions, `boredom_tolerance` resists boredom, and `weapon` is for fighting.
    """

    alertness: Skill
    hearing: Skill
    speed: Skill
    conscientious: Skill
    boredom_tolerance: Skill
    weapon: Skill


@record
class Guard(BaseItem):
    """A guard, whose `kind` is the grade: "green", "professional", "experienced" or "elite".

    `skills` is how the grade's points are spent, or None to deal them evenly. `route` is the post or the patrol.
    """

    LIST = "guards"

    kind: Annotated[Grade, Keyword]
    skills: Skills | None = None
    route: AnyRoute

    @property
    def noun(self) -> str:
        return f"{self.kind} guard"


@record
class Note(BaseItem):
    """A remark by the Owner, which changes nothing in the game.

    `at` is its position, as (x, y) in inches, and `text` is what it says.
    """

    LIST = "notes"

    at: Position
    text: Annotated[str, Field(max_length=MAX_NOTE)]


@record
class ThiefRoute(BaseItem):
    """A way through the mansion that the Owner has sketched, to see how a thief would fare on it.

    `points` is two or more waypoints in inches, each (x, y), or (x, y, level) for another level. `speed` is the thief's
    Speed, from 1 to 6, and `start_phase` is the phase in which the thief sets out.
    """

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
    if isinstance(item, (Fixture, Opening, Light)):  # which most items are
        return [(item.at, item.level)]
    if isinstance(item, Room):
        return [(at, item.level) for at in item.outline]
    if isinstance(item, Figure):
        return route_points(item.route, item.level)
    if isinstance(item, ThiefRoute):
        return resolve_waypoints(item.points, item.level)
    return [(item.at, item.level)]


def levels_of(item: Item) -> set[int]:
    """The levels that an item has a point on."""
    if isinstance(item, Stairs):
        return {item.level, item.level + 1}
    if isinstance(item, (Civilian, Guard, ThiefRoute)):
        return {level for _, level in item_points(item)}
    return {item.level}
