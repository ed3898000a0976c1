"""One level of a mansion as layers of sprites."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from PySide6.QtGui import QImage

from mansion.audit.people import blockage
from mansion.caching import cached
from mansion.fields.conditions import Conditions
from mansion.fields.sight import view_outlines
from mansion.geometry.plane import Box, point, points
from mansion.heist.rehearsal.game import FigureState
from mansion.model.items import Figure, Fixture, Light, Room, Stairs
from mansion.model.mansion import Tracing
from mansion.model.people import Mood, field_of_view, status_in
from mansion.plan.laps import Lap, Pose
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan, on_level
from mansion.plan.storey import Storey
from mansion.plan.walking import WalkMap
from mansion.render import floors, label_obstacles, paths, people, routes, symbols, thief, walls
from mansion.render.labels import LabelObstacle, label_sprites
from mansion.render.marks import Mark, Picture, Shape, Sprites, sprite
from mansion.render.theme import DANGER, INK, faded
from mansion.storage.pictures import picture_size, unpack

ORDER = (
    "ground",
    "grounds_overlay",
    "floors",
    "tracing",
    "below",
    "grid",
    "rugs",
    "overlay",
    "numbers",
    "cones",
    "stairs",
    "furniture",
    "overlaps",
    "walls",
    "openings",
    "routes",
    "labels",
    "fixtures",
    "secret_fixtures",
    "lights",
    "thief",
    "heist",
    "figures",
    "notes",
)
"""Every layer, from the bottom up."""
SECRET = frozenset({"tracing", "cones", "overlaps", "routes", "secret_fixtures", "thief", "heist", "figures", "notes"})

DrawingLayers = dict[str, Sprites]


@dataclass(frozen=True)
class DrawOptions:
    """What to show of a level."""

    hidden: frozenset[str] = frozenset({"below", "cones"})
    conditions: Conditions = field(default_factory=Conditions)


def static_layers(
    plan: Plan, level: int, look: DrawOptions, walked: Plan | None = None, settled: Plan | None = None
) -> DrawingLayers:
    """What stands still. A layer whose records have not changed is the very same dict as before.

    The routes are those of `walked`, if the plan's own are still being worked out. The names keep clear of what is
    in `settled`, if that is given, so that they do not hop about during a drag.
    """
    walked = walked or plan
    mansion, storey = plan.mansion, plan.storey(level)
    flights = _flights(plan, level)
    found: DrawingLayers = {
        "ground": {"": sprite(floors.ground, plan.grounds, level)},
        "floors": _floors(plan.rooms(level)),
        "tracing": {"": sprite(_tracing, tracing)} if (tracing := mansion.level_info(level).tracing) else {},
        "below": {"": sprite(_ghost, plan.layout(level - 1))} if level - 1 in plan.levels else {},
        "grid": {"": sprite(floors.grid, plan.grounds)},
        "stairs": {flight.id: sprite(walls.stairs, flight, flight.level == level) for flight in flights},
        **_structure(storey),
        **_fixtures(plan.fixtures(level)),
        "lights": _lamps(plan.lights(level), look.conditions),
        "thief": {each.id: sprite(thief.sketched_route, each, level) for each in mansion.thief_routes},
        "notes": {note.id: sprite(symbols.note_marks, note) for note in on_level(mansion.notes, level)},
    }
    found["routes"] = _routes(walked, level, _laps(walked, look))
    in_the_way = _in_the_way(settled or plan, settled or walked, level, look)
    found["labels"] = _labels(plan.rooms(level), (settled or plan).rooms(level), plan.names, in_the_way)
    return {name: sprites for name, sprites in found.items() if name not in look.hidden}


@cached
def _labels(
    rooms: tuple[Room, ...], settled: tuple[Room, ...], names: dict[str, str], in_the_way: list[list[LabelObstacle]]
) -> Sprites:
    """The rooms in the hand are done apart, so that the others are the same from one step of a drag to the next."""
    before = {*map(id, settled)}
    still, held = (tuple(room for room in rooms if (id(room) in before) == kept) for kept in (True, False))
    found = label_sprites(still, names, in_the_way) | label_sprites(held, names, in_the_way)
    return {room.id: found[room.id] for room in rooms}


@cached
def _lamps(lights: tuple[Light, ...], conditions: Conditions) -> Sprites:
    return {light.id: sprite(symbols.light_symbol, light, conditions.shines(light)) for light in lights}


def _laps(plan: Plan, look: DrawOptions) -> tuple[Lap, ...]:
    return () if "routes" in look.hidden else tuple(map(plan.lap, _shown(plan, look)))


def _flights(plan: Plan, level: int) -> tuple[Stairs, ...]:
    return on_level(plan.mansion.stairs, level - 1) + on_level(plan.mansion.stairs, level)


@cached
def _in_the_way(plan: Plan, walked: Plan, level: int, look: DrawOptions) -> list[list[LabelObstacle]]:
    # A label must not give away a secret by the place that it leaves for it.
    fixtures = tuple(
        each for each in plan.fixtures(level) if each.traits.is_public or "secret_fixtures" not in look.hidden
    )
    notes = () if "notes" in look.hidden else on_level(plan.mansion.notes, level)
    things = map(label_obstacles.item_obstacles, (_flights(plan, level) + notes, fixtures, plan.lights(level)))
    return [
        *things,
        label_obstacles.door_swings(plan.storey(level)),
        label_obstacles.along_routes(_laps(walked, look), level),
    ]


def figure_layers(
    plan: Plan,
    level: int,
    look: DrawOptions,
    moment: float,
    spotlit: Container[str] = (),
    acted: list[FigureState] | None = None,
) -> DrawingLayers:
    """What moves, at a phase or between two.

    The `spotlit` figures have cones even where the look hides them. `acted` is the figures as a rehearsal has them.
    """
    if "figures" in look.hidden:
        return {}
    figures, badges = {each.id: each for each in _shown(plan, look)}, people.badges(plan.mansion)
    stances = acted or _stances(tuple(map(plan.lap, figures.values())), moment, look.conditions.mood)
    here = [each for each in stances if each.pose.level == level and each.id in figures]
    lookers = [
        each
        for each in here
        if ("cones" not in look.hidden or each.id in spotlit) and look.conditions.watches(figures[each.id])
    ]
    looks = [(each.pose, field_of_view(each.status)) for each in lookers]
    outlines = zip(lookers, _cones(plan.walk_map(level), looks, plan.grounds) if looks else [], strict=True)
    drawn: Sprites = {id: sprite(people.figure_marks, pose.at, pose.facing, badges[id]) for id, pose, _ in here}
    drawn |= {(id, status): sprite(people.status_sign, pose.at, status) for id, pose, status in here if acted}
    return {
        "figures": drawn,
        "cones": {each.id: sprite(people.cone, rim, badges[each.id].colour) for each, rim in outlines},
    }


@cached
def _stances(laps: tuple[Lap, ...], moment: float, mood: Mood) -> list[FigureState]:
    return [FigureState(lap.figure.id, lap.pose(moment), status_in(mood, lap.figure)) for lap in laps]


@cached
def _cones(walk_map: WalkMap, looks: list[tuple[Pose, float]], grounds: Box) -> list[list[complex]]:
    eyes = walk_map.storey.layout.off_walls(points(pose.at for pose, _ in looks)).tolist()
    settled = [(pose._replace(at=eye), view) for eye, (pose, view) in zip(eyes, looks, strict=True)]
    return [outline.tolist() for outline in view_outlines(walk_map, settled, grounds)]


def flatten_layers(drawing: Mapping[str, Sprites]) -> list[Mark]:
    return [mark for name in ORDER for each in drawing.get(name, {}).values() for mark in each.marks()]


def _shown(plan: Plan, look: DrawOptions) -> list[Figure]:
    return [figure for figure in plan.mansion.figures if figure.id not in look.conditions.left_out]


@cached
def _floors(rooms: tuple[Room, ...]) -> Sprites:
    return {room.id: sprite(floors.floor, room.outline, room.flooring, room.carpet, not room.indoors) for room in rooms}


@cached
def _structure(storey: Storey) -> DrawingLayers:
    openings: Sprites = {key: walls.gap_sprite(gap) for key, gap in storey.gaps.items()}
    openings |= {stray.opening.id: sprite(walls.misplaced_opening, stray.opening) for stray in storey.misplaced}
    overlaps: Sprites = {(one.id, other.id): sprite(_overlap, shape) for one, other, shape in storey.layout.overlaps}
    return {"walls": walls.wall_sprites(storey), "openings": openings, "overlaps": overlaps}


@cached
def _fixtures(fixtures: tuple[Fixture, ...]) -> DrawingLayers:
    found: DrawingLayers = {name: {} for name in ("rugs", "furniture", "fixtures", "secret_fixtures")}
    for each in fixtures:
        found[layer_of(each)][each.id] = sprite(symbols.fixture_symbol, each)
    return found


def layer_of(fixture: Fixture) -> str:
    """The layer that a fixture is drawn on."""
    if not fixture.traits.is_public:
        return "secret_fixtures"
    return "rugs" if fixture.traits.covers_floor else "furniture" if fixture.traits.is_obstacle else "fixtures"


def _routes(plan: Plan, level: int, laps: tuple[Lap, ...]) -> Sprites:
    badges = people.badges(plan.mansion)
    return {
        lap.figure.id: sprite(routes.numbered_route, lap, level, badges[lap.figure.id].colour, _is_blocked(plan, lap))
        for lap in laps
    }


def _is_blocked(plan: Plan, lap: Lap) -> bool:
    """For a post or a circle. A walk shows where it breaks."""
    return not lap.legs and bool(blockage(plan, lap.figure))


def _overlap(shape: object) -> list[Mark]:
    return [Shape(paths.outline(shape), faded(DANGER, 0.4), DANGER, 0.04)]


def _ghost(layout: Layout) -> list[Mark]:
    return [Shape(paths.polylines(layout.segments.tolist()), stroke=faded(INK, 0.2), width=0.07)]


@cached
def _decoded(image: str) -> tuple[QImage, float]:
    """The picture, and its height as a share of its width."""
    picture = unpack(image)
    width, height = picture_size(picture)
    return QImage.fromData(picture), height / width


def tracing_box(tracing: Tracing) -> Box:
    return Box.around((point(tracing.at), point(tracing.at) + tracing.width * complex(1, _decoded(tracing.image)[1])))


def _tracing(tracing: Tracing) -> list[Mark]:
    image = _decoded(tracing.image)[0]
    return [] if image.isNull() else [Picture(image, tracing_box(tracing), opacity=tracing.opacity)]
