"""All that the players' window is handed of one level: what the thieves know, and the light as they see it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached, cached_by_hash
from mansion.fields.light import Lamp, LightSource, light_sources, reach_of
from mansion.game.knowledge import Knowledge, known
from mansion.game.known_house import KnownHouse, known_house
from mansion.game.state import GameState
from mansion.game.world import World
from mansion.geometry import areas
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import HAIR, Box, cross, from_xy, points, to_xy, unit
from mansion.geometry.regions import canonical
from mansion.geometry.segments import sides
from mansion.model.items import Light
from mansion.model.rules import RULEBOOK, Rules
from mansion.overlays.light_bands import Band, LitFloor, lit_floor
from mansion.overlays.lit_areas import lit_areas
from mansion.plan.plan import Plan


class PlayersView(NamedTuple):
    """What the players may see of one level. It holds neither the state of the game nor the true plan."""

    knowledge: Knowledge
    house: KnownHouse
    light: tuple[Band, ...]
    """The lit parts of the laid rooms and of the grounds."""
    rules: Rules

    @property
    def bounds(self) -> Box:
        """The box round the house as they know it, with the usual width of grounds, and round the thieves."""
        house = self.house
        shapes = [house.outline, house.ground_outline, *(room.floor for room in house.rooms)]
        boxes = [Box.about(thief.pose.at, 0.5) for thief in self.knowledge.thieves if not thief.is_gone]
        corners = from_xy(shapely.get_coordinates(shapes)).tolist() or [each.centre for each in boxes] or [0j]
        boxes.append(Box.around(corners).grown(RULEBOOK["grounds.margin"]))
        return Box.around(at for box in boxes for at in box.corners).grown(0.25)


def players_view(world: World, state: GameState, level: int) -> PlayersView:
    """What the players may see of a level in that state."""
    knowledge = known(world, state)
    house = known_house(world, knowledge, level)
    return PlayersView(knowledge, house, _light_seen(world, state, house), world.rules)


def _light_seen(world: World, state: GameState, house: KnownHouse) -> tuple[Band, ...]:
    """The true light in the laid rooms, and on the grounds where the house hides it from no thief who is out there.

    The rest of the grounds have only the lights that are on the table, or every window would tell of its room.
    """
    level, around = house.level, world.surroundings(state)
    plan, storey = around.plan, around.plan.storey(house.level)
    shining = light_sources(plan, level, around.conditions)
    sources = [source for _, source in shining]
    laid = [room.floor for room in house.rooms if room.source == "laid"]
    floors = [*_lit_floors(plan, level, laid, sources, storey.occluders)]
    if level == 0:
        # The true edge of the grounds lies round the cellars and the guards' routes too, so it is not used.
        places = [*(each.at for each in house.on_table), *shapely.get_coordinates(house.outline), (0, 0)]
        reach = max(plan.rules.whole(f"lights.{kind}.value") for kind in ("candle", "torch", "gas", "electric"))
        whole = Box.around(from_xy(places)).grown(reach + 1)
        grounds = areas.difference(shapely.box(*whole), house.outline)
        spots = (thief.pose.spot for thief in state.thieves if thief.is_playing)
        eyes = [spot.at for spot in spots if spot.level == 0 and not world.room_at(spot)]
        in_sight = _in_sight(grounds, house.outline, eyes)
        lamps = [source for source in sources if isinstance(source, Lamp)]
        floors += _lit_floors(plan, level, [in_sight], lamps, storey.occluders)
        known_lights = {each.at for each in house.on_table if isinstance(each, Light)}
        on_table = [source for item, source in shining if isinstance(item, Light) and item.at in known_lights]
        is_hidden = [any(room.id not in state.laid for room in span.wall.rooms) for span in storey.gap_spans]
        walls = Occluders(np.concatenate([storey.opaque, storey.spans[np.array(is_hidden, dtype=bool)]]))
        floors += _lit_floors(plan, level, [areas.difference(grounds, in_sight)], on_table, walls)
    by_kind = defaultdict(list)
    for band in (band for floor in floors for band in floor.bands if band.level):
        by_kind[band.level, band.is_moon].append(band.area)
    return tuple(Band(*kind, _merged(tuple(parts))) for kind, parts in sorted(by_kind.items()))


@cached_by_hash
def _merged(parts: tuple[Any, ...]) -> BaseGeometry:
    return canonical(shapely.union_all([*map(canonical, parts)]))


@cached
def _lit_floors(
    plan: Plan, level: int, floors: Sequence[BaseGeometry], sources: Sequence[LightSource], walls: Occluders
) -> list[LitFloor]:
    """Some floors under those of the sources that reach them, whatever the order of the sources."""
    ordered = sorted(set(sources), key=repr)
    if not (ordered and floors):
        return []
    near, _ = shapely.STRtree(floors).query(shapely.box(*reach_of(ordered)), "intersects")
    lit = lit_areas([ordered[index] for index in np.unique(near)], walls, plan.furniture(level)[1]).values()
    return [lit_floor(floor, tuple(each for each in lit if floor.intersects(each.at_least[0]))) for floor in floors]


def _in_sight(grounds: BaseGeometry, house: BaseGeometry, eyes: Iterable[complex]) -> BaseGeometry:
    """The part of the grounds that the house does not hide from all of the eyes."""
    rings = shapely.get_rings(shapely.get_parts(house))
    walls = [side for ring in rings for side in sides(from_xy(ring.coords)[:-1]).tolist()]
    views = []
    for eye in eyes:
        far = 2 * float(np.abs(Box(*grounds.bounds).corners - eye).max())
        shadows = [_shadow(a, b, eye, far) for a, b in walls if abs(cross(a - eye, b - eye)) > HAIR**2]
        views.append(areas.difference(grounds, shapely.union_all(shadows)))
    return canonical(shapely.union_all(views)) if views else areas.NOTHING


def _shadow(start: complex, end: complex, eye: complex, far: float) -> BaseGeometry:
    """What a wall hides from an eye, out to at least half of `far`."""
    one, other = unit(start - eye), unit(end - eye)
    corners = points([start, end, *(eye + way * far for way in (one, other, unit(one + other)))])
    return shapely.MultiPoint(to_xy(corners)).convex_hull
