"""One level of a mansion as layers of sprites."""

from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from PySide6.QtGui import QImage

from mansion.audit.people import blockage
from mansion.caching import recent
from mansion.fields.conditions import Conditions
from mansion.fields.sight import cone
from mansion.geometry.blocks import corners
from mansion.geometry.plane import Box, point
from mansion.model.extent import footprint
from mansion.model.items import Figure, Fixture, Light, Note, Room, Stairs
from mansion.model.mansion import Tracing
from mansion.model.people import status_in, view_of
from mansion.plan.laps import Lap, Pose
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan, on_level
from mansion.plan.storey import Storey
from mansion.plan.walking import Footing
from mansion.render import floors, paths, people, symbols, walls
from mansion.render.labels import Obstacle, label_sprites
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
    "treasure",
    "lights",
    "thief",
    "figures",
    "notes",
)
"""Every layer, from the bottom up."""
SECRET = frozenset({"tracing", "cones", "overlaps", "routes", "treasure", "thief", "figures", "notes"})

Layers = dict[str, Sprites]


@dataclass(frozen=True)
class Look:
    """What to show of a level."""

    hidden: frozenset[str] = frozenset({"below", "cones"})
    conditions: Conditions = field(default_factory=Conditions)


def layers(plan: Plan, level: int, look: Look, walked: Plan | None = None) -> Layers:
    """What stands still. A layer whose records have not changed is the very same dict as before.

    The routes are those of `walked`, if the plan's own are still being worked out.
    """
    walked = walked or plan
    mansion, storey = plan.mansion, plan.storey(level)
    flights = on_level(mansion.stairs, level - 1) + on_level(mansion.stairs, level)
    lights = plan.lights(level)
    found: Layers = {
        "ground": {"": sprite(floors.ground, plan.grounds, level)},
        "floors": _floors(plan.rooms(level)),
        "tracing": {"": sprite(_tracing, tracing)} if (tracing := mansion.level_info(level).tracing) else {},
        "below": {"": sprite(_ghost, plan.layout(level - 1))} if level - 1 in plan.levels else {},
        "grid": {"": sprite(floors.grid, plan.grounds)},
        "stairs": {flight.id: sprite(walls.stairs, flight, flight.level == level) for flight in flights},
        **_structure(storey),
        **_fixtures(plan.fixtures(level)),
        "lights": {light.id: sprite(symbols.lamp, light, look.conditions.shines(light)) for light in lights},
        "notes": {note.id: sprite(symbols.note, note) for note in on_level(mansion.notes, level)},
    }
    laps = () if "routes" in look.hidden else tuple(map(walked.lap, _shown(walked, look)))
    found["routes"] = _routes(walked, level, laps)
    # A label must not give away a secret by the place that it leaves for it.
    fixtures = tuple(each for each in plan.fixtures(level) if each.kind != "treasure" or "treasure" not in look.hidden)
    notes = () if "notes" in look.hidden else on_level(mansion.notes, level)
    obstacles = [
        *_fixed_obstacles(storey, flights, notes, laps),
        *_fixture_obstacles(fixtures),
        *_light_obstacles(lights),
    ]
    found["labels"] = label_sprites(storey.layout, plan.names, obstacles)
    return {name: sprites for name, sprites in found.items() if name not in look.hidden}


def figure_layers(plan: Plan, level: int, look: Look, moment: float, spotlit: Container[str] = ()) -> Layers:
    """What moves, at a phase or between two. The `spotlit` figures have cones even where the look hides them."""
    badges = people.badges(plan.mansion)
    found: Layers = {"figures": {}, "cones": {}}
    for figure in _shown(plan, look):
        pose, badge = plan.pose(figure, moment), badges[figure.id]
        if pose.level == level:
            found["figures"][figure.id] = sprite(people.figure, pose.at, pose.facing, badge)
            if look.conditions.watches(figure) and ("cones" not in look.hidden or figure.id in spotlit):
                view = view_of(status_in(look.conditions.mood, figure))
                found["cones"][figure.id] = sprite(
                    view_cone, plan.footing(level), pose, view, plan.grounds, badge.colour
                )
    return {} if "figures" in look.hidden else found


def flattened(drawing: Mapping[str, Sprites]) -> list[Mark]:
    return [mark for name in ORDER for each in drawing.get(name, {}).values() for mark in each.marks()]


def view_cone(footing: Footing, pose: Pose, view: float, grounds: Box, colour: str) -> list[Mark]:
    return people.cone(cone(footing, pose, view, grounds).tolist(), colour)


def _shown(plan: Plan, look: Look) -> list[Figure]:
    return [figure for figure in plan.mansion.figures if figure.id not in look.conditions.left_out]


@recent(4)
def _floors(rooms: tuple[Room, ...]) -> Sprites:
    return {room.id: sprite(floors.floor, room.outline, room.flooring, room.carpet, not room.indoors) for room in rooms}


@recent(4)
def _structure(storey: Storey) -> Layers:
    openings: Sprites = {key: walls.gap_sprite(gap) for key, gap in storey.gaps.items()}
    openings |= {stray.opening.id: sprite(walls.stray, stray.opening) for stray in storey.strays}
    overlaps: Sprites = {(one.id, other.id): sprite(_overlap, shape) for one, other, shape in storey.layout.overlaps}
    return {"walls": walls.wall_sprites(storey), "openings": openings, "overlaps": overlaps}


@recent(4)
def _fixtures(fixtures: tuple[Fixture, ...]) -> Layers:
    found: Layers = {name: {} for name in ("rugs", "furniture", "fixtures", "treasure")}
    for each in fixtures:
        found[layer_of(each)][each.id] = sprite(symbols.fixture, each)
    return found


def layer_of(fixture: Fixture) -> str:
    return {"rug": "rugs", "furniture": "furniture", "treasure": "treasure"}.get(fixture.kind, "fixtures")


def _routes(plan: Plan, level: int, laps: tuple[Lap, ...]) -> Sprites:
    badges = people.badges(plan.mansion)
    return {
        lap.figure.id: sprite(
            people.route, lap, level, badges[lap.figure.id].colour, not lap.legs and bool(blockage(plan, lap.figure))
        )
        for lap in laps
    }


def _overlap(shape: object) -> list[Mark]:
    return [Shape(paths.outline(shape), faded(DANGER, 0.4), DANGER, 0.04)]


def _ghost(layout: Layout) -> list[Mark]:
    return [Shape(paths.polylines(layout.segments.tolist()), stroke=faded(INK, 0.2), width=0.07)]


@recent(4)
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


@recent(4)
def _light_obstacles(lights: tuple[Light, ...]) -> list[Obstacle]:
    return [Obstacle(Box.about(point(light.at), symbols.RADIUS), 2) for light in lights]


@recent(4)
def _fixture_obstacles(fixtures: tuple[Fixture, ...]) -> list[Obstacle]:
    return [
        Obstacle(Box.around(footprint(each)), 0.04 if each.kind == "rug" else 1)
        if each.is_rectangle
        else Obstacle(Box.about(point(each.at), 0.38), 2)
        for each in fixtures
    ]


@recent(4)
def _fixed_obstacles(
    storey: Storey, flights: tuple[Stairs, ...], notes: tuple[Note, ...], laps: tuple[Lap, ...]
) -> list[Obstacle]:
    doors = (gap for gap in storey.gaps.values() if gap.opening.kind == "door")
    return [
        *(
            Obstacle(Box.around((gap.start, gap.end, gap.hinge + gap.swing * min(gap.opening.width, 1.5))), 0.3)
            for gap in doors
        ),
        *(Obstacle(Box.around(corners(point(flight.at), walls.STAIRS_SIZE, flight.angle))) for flight in flights),
        *(Obstacle(symbols.note_box(note), 2) for note in notes),
        *(obstacle for lap in laps for obstacle in _route_obstacles(lap, storey.level)),
    ]


def _route_obstacles(lap: Lap, level: int) -> Iterator[Obstacle]:
    if (start := lap.pose(0)).level == level:
        yield Obstacle(Box.about(start.at, 0.45), 2)
    for _, _, place in people.tick_places(lap, level):
        yield Obstacle(Box.about(place, people.TICK_RADIUS), 2)
    for run in people.runs_on(level, lap.legs):
        for step in pairwise(run):
            box = Box.around(step).grown(0.05)
            yield Obstacle(box, 0.03 / min(box.width, box.height))
