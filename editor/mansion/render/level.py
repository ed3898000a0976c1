"""One level of a mansion as layers of sprites."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field

from mansion.audit.people import blockage
from mansion.caching import cached
from mansion.fields.conditions import Conditions, FigureSnapshot
from mansion.fields.sight import view_outlines
from mansion.geometry.plane import Box, points
from mansion.model.items import Figure, Fixture, Light, Room, Stairs
from mansion.model.people import field_of_view, status_in
from mansion.plan.laps import Lap, Pose
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan, on_level
from mansion.plan.storey import Storey
from mansion.plan.walking import WalkMap
from mansion.render import floors, label_obstacles, paths, people, routes, symbols, thief, walls
from mansion.render.decoys import decoy_marks
from mansion.render.labels import LabelObstacle, label_sprites
from mansion.render.marks import Mark, Shape, Sprites, sprite
from mansion.render.route_lanes import lanes_of
from mansion.render.theme import DANGER, INK, faded
from mansion.render.tracing import tracing_marks

LAYER_ORDER = (
    "ground",
    "grounds_overlay",
    "floors",
    "tracing",
    "below",
    "grid",
    "rugs",
    "decoys",
    "overlay",
    "stairs",
    "furniture",
    "light",
    "numbers",
    "footfall",
    "cones",
    "overlaps",
    "walls",
    "openings",
    "routes",
    "labels",
    "fixtures",
    "secret_fixtures",
    "lights",
    "thief",
    "incidents",
    "heist",
    "notes",
    "figures",
)
"""The name of every drawing layer, from the bottom up."""
SECRET_LAYERS = frozenset(
    {"tracing", "decoys", "cones", "overlaps", "routes", "secret_fixtures", "thief", "heist", "figures", "notes"}
)
"""The drawing layers that thieves may not see."""

DrawingLayers = dict[str, Sprites]
"""The sprites of each drawing layer, by the layer's name."""


@dataclass(frozen=True)
class DrawOptions:
    """Which drawing layers of a level to hide, and the conditions to draw it in."""

    hidden: frozenset[str] = frozenset({"below", "cones"})
    conditions: Conditions = field(default_factory=Conditions)
    route_strength: float = 1
    """How far routes stand out, from 0 to 1."""


def static_layers(
    plan: Plan, level: int, options: DrawOptions, walked: Plan | None = None, settled: Plan | None = None
) -> DrawingLayers:
    """The layers of everything but the figures. One whose records have not changed is the same dict as before.

    The routes are those of `walked`, if the plan's own are still being worked out. The names keep clear of what is in
    `settled`, if that is given, so that they do not hop about during a drag.
    """
    walked = walked or plan
    mansion, storey = plan.mansion, plan.storey(level)
    flights, tracing = _flights(plan, level), mansion.level_info(level).tracing
    decoys = [room for room in plan.rooms(level) if room.decoy and "decoys" not in options.hidden]
    names = plan.names | {room.id: f"{plan.names[room.id]} (decoy)" for room in decoys} if decoys else plan.names
    found: DrawingLayers = {
        "ground": {"": sprite(floors.ground, plan.grounds, level)},
        "floors": _floors(storey.layout),
        "tracing": {"": sprite(tracing_marks, tracing)} if tracing else {},
        "below": {"": sprite(_walls_below, plan.layout(level - 1))} if level - 1 in plan.levels else {},
        "grid": {"": sprite(floors.grid, plan.grounds)},
        "decoys": {room.id: sprite(decoy_marks, storey.layout.drawn_floor(room)) for room in decoys},
        "stairs": {flight.id: sprite(walls.stairs, flight, flight.level == level) for flight in flights},
        **_structure(storey),
        **_fixtures(plan.fixtures(level)),
        "lights": _light_sprites(plan.lights(level), options.conditions),
        "thief": {each.id: sprite(thief.sketched_route, each, level) for each in mansion.thief_routes},
        "notes": {note.id: sprite(symbols.note_marks, note) for note in on_level(mansion.notes, level)},
    }
    drawn = shown_routes(walked, level, options)
    found["routes"] = {id: sprite(routes.route_line, route, options.route_strength) for id, route in drawn.items()}
    obstacles = _obstacle_groups(settled or plan, settled or walked, level, options)
    found["labels"] = _labels(storey.layout, (settled or plan).rooms(level), names, obstacles)
    return {name: sprites for name, sprites in found.items() if name not in options.hidden}


@cached
def _labels(
    layout: Layout, settled: tuple[Room, ...], names: dict[str, str], obstacles: list[list[LabelObstacle]]
) -> Sprites:
    """The sprites of the room names. Rooms being dragged are done apart, so the others stay cached during the drag."""
    rooms, settled_ids = layout.rooms, {*map(id, settled)}
    still = tuple(room for room in rooms if id(room) in settled_ids)
    dragged = tuple(room for room in rooms if id(room) not in settled_ids)
    found = label_sprites(still, layout, names, obstacles) | label_sprites(dragged, layout, names, obstacles)
    return {room.id: found[room.id] for room in rooms}


@cached
def _light_sprites(lights: tuple[Light, ...], conditions: Conditions) -> Sprites:
    return {light.id: symbols.light_sprite(light, conditions.shines(light)) for light in lights}


def _laps(plan: Plan, options: DrawOptions) -> tuple[Lap, ...]:
    return () if "routes" in options.hidden else tuple(map(plan.lap, _shown_figures(plan, options)))


def _flights(plan: Plan, level: int) -> tuple[Stairs, ...]:
    """The stairs that arrive at a level or leave it."""
    return on_level(plan.mansion.stairs, level - 1) + on_level(plan.mansion.stairs, level)


@cached
def _obstacle_groups(plan: Plan, walked: Plan, level: int, options: DrawOptions) -> list[list[LabelObstacle]]:
    """What room names must keep clear of, in groups that change independently."""
    # A label must not give away a secret by the place that it leaves for it.
    shows_secrets = "secret_fixtures" not in options.hidden
    fixtures = tuple(each for each in plan.fixtures(level) if each.traits.is_public or shows_secrets)
    notes = () if "notes" in options.hidden else on_level(plan.mansion.notes, level)
    things = map(label_obstacles.item_obstacles, (_flights(plan, level) + notes, fixtures, plan.lights(level)))
    doors = label_obstacles.door_swings(plan.storey(level))
    return [*things, doors, label_obstacles.route_obstacles(_laps(walked, options), level)]


def figure_layers(
    plan: Plan,
    level: int,
    options: DrawOptions,
    moment: float,
    highlighted: Container[str] = (),
    in_game: list[FigureSnapshot] | None = None,
) -> DrawingLayers:
    """The layers of the figures and their view cones, at a phase or between two.

    The `highlighted` figures have cones even where the options hide them. `in_game` is the figures' states in a
    game, if one is on show.
    """
    if "figures" in options.hidden:
        return {}
    figures, badges = {each.id: each for each in _shown_figures(plan, options)}, people.badges(plan.mansion)
    states = figure_states(plan, options.conditions, moment) if in_game is None else in_game
    here = [each for each in states if each.pose.level == level and each.id in figures]
    with_cones = (each for each in here if "cones" not in options.hidden or each.id in highlighted)
    watchers = [each for each in with_cones if options.conditions.watches(figures[each.id])]
    views = [(each.pose, field_of_view(each.status)) for each in watchers]
    outlines = zip(watchers, _cone_outlines(plan.walk_map(level), views, plan.grounds) if views else [], strict=True)
    drawn: Sprites = {id: sprite(people.figure_marks, 0j, pose.facing, badges[id], at=pose.at) for id, pose, _ in here}
    drawn |= {(id, status): sprite(people.status_sign, pose.at, status) for id, pose, status in here if in_game}
    cones: Sprites = {each.id: sprite(people.cone, outline, badges[each.id].colour) for each, outline in outlines}
    return {"figures": drawn, "cones": cones}


@cached
def figure_states(plan: Plan, conditions: Conditions, moment: float) -> list[FigureSnapshot]:
    """The state of each figure that is not left out, at a phase or between two, if all keep to their routes."""
    shown = (figure for figure in plan.mansion.figures if figure.id not in conditions.left_out)
    return [FigureSnapshot(each.id, plan.lap(each).pose(moment), status_in(conditions.mood, each)) for each in shown]


@cached
def _cone_outlines(walk_map: WalkMap, views: list[tuple[Pose, float]], grounds: Box) -> list[list[complex]]:
    """The outline of what is seen from each pose, given its field of view in degrees."""
    eyes = walk_map.storey.layout.off_walls(points(pose.at for pose, _ in views)).tolist()
    off_walls = [(pose._replace(at=eye), view) for eye, (pose, view) in zip(eyes, views, strict=True)]
    return [outline.tolist() for outline in view_outlines(walk_map, off_walls, grounds)]


def flatten_layers(layers: Mapping[str, Sprites]) -> list[Mark]:
    """The marks of all the layers, in painting order."""
    return [mark for name in LAYER_ORDER for each in layers.get(name, {}).values() for mark in each.marks()]


def _shown_figures(plan: Plan, options: DrawOptions) -> list[Figure]:
    return [figure for figure in plan.mansion.figures if figure.id not in options.conditions.left_out]


@cached
def _floors(layout: Layout) -> Sprites:
    return {
        room.id: floors.floor_sprite(layout.drawn_floor(room), room.flooring, room.carpet, not room.indoors)
        for room in layout.rooms
    }


@cached
def _structure(storey: Storey) -> DrawingLayers:
    """The layers of the walls, the openings and the places where rooms overlap."""
    openings: Sprites = {key: walls.gap_sprite(gap) for key, gap in storey.gaps.items()}
    openings |= {each.opening.id: sprite(walls.misplaced_opening, each.opening) for each in storey.misplaced}
    overlaps: Sprites = {(one.id, other.id): sprite(_overlap, shape) for one, other, shape in storey.layout.overlaps}
    return {"walls": walls.wall_sprites(storey), "openings": openings, "overlaps": overlaps}


@cached
def _fixtures(fixtures: tuple[Fixture, ...]) -> DrawingLayers:
    found: DrawingLayers = {name: {} for name in ("rugs", "furniture", "fixtures", "secret_fixtures")}
    for each in fixtures:
        found[layer_of(each)][each.id] = symbols.fixture_sprite(each)
    return found


def layer_of(fixture: Fixture) -> str:
    """The name of the drawing layer that a fixture is on."""
    if not fixture.traits.is_public:
        return "secret_fixtures"
    return "rugs" if fixture.traits.covers_floor else "furniture" if fixture.traits.is_obstacle else "fixtures"


@cached
def shown_routes(plan: Plan, level: int, options: DrawOptions) -> dict[str, routes.DrawnRoute]:
    """The route of each figure that the options show, by its id."""
    laps, badges = _laps(plan, options), people.badges(plan.mansion)
    lanes = lanes_of(laps, level)
    return {
        id: routes.DrawnRoute(lap, level, lanes[id], badges[id].colour, is_blocked)
        for lap in laps
        for id, is_blocked in [(lap.figure.id, not lap.legs and bool(blockage(plan, lap.figure)))]
    }


def _overlap(shape: object) -> list[Mark]:
    return [Shape(paths.outline(shape), faded(DANGER, 0.4), DANGER, 0.04)]


def _walls_below(layout: Layout) -> list[Mark]:
    return [Shape(paths.polylines(layout.segments.tolist()), stroke=faded(INK, 0.2), width=0.07)]
