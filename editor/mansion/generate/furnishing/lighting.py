"""Chooses a room's flames, and a place for each on a piece of furniture, on a wall or hung from the ceiling."""

import math

import numpy as np
import shapely

from mansion.generate.furnishing.arrangement import Arrangement
from mansion.generate.furnishing.survey import outline_of
from mansion.geometry.plane import Box, Floats, Points, as_shape, as_shapes, from_xy, pair, point, points, to_xy
from mansion.model.furniture_styles import WALL_GAP
from mansion.model.items import Fixture, Light
from mansion.model.kinds import LightKind
from mansion.model.rules import Rules

FLAMES: tuple[LightKind, ...] = ("candle", "torch", "gas")
"""The lights that need no generator, from the humblest to the grandest."""

_MOST_LIGHTS = 8
_BRACKET = (0.5, 0.5)
"""The floor that a light on a wall takes up."""
_SURFACES: dict[LightKind, tuple[str, ...]] = {
    "candle": ("nightstand", "table", "round_table", "sideboard"),
    "gas": ("table",),
}
"""The styles of furniture that each kind of light may stand on or hang over."""


def best_flame(arrangement: Arrangement, rules: Rules) -> LightKind:
    """The grandest flame that the room's recipe allows and that cannot reach all of its floor from a wall."""
    reach = 1.35 * shapely.minimum_bounding_radius(arrangement.survey.floor)
    allowed = FLAMES[: FLAMES.index(arrangement.recipe.brightest_light) + 1]
    return next((kind for kind in reversed(allowed) if rules[f"lights.{kind}.value"] <= reach), "candle")


def lights_needed(arrangement: Arrangement, kind: LightKind, rules: Rules) -> int:
    """How many lights of a kind a room's length or its area calls for, with shadows left between them."""
    floor, span = arrangement.survey.floor, 1.5 * max(rules[f"lights.{kind}.value"], 4)
    width = 2 * (shapely.maximum_inscribed_circle(arrangement.shape.inside, 0.05).length + WALL_GAP)
    length = floor.length / 2 - width  # this follows a corridor round its bends
    count = max(length / span, floor.area / span**2)
    return min(max(1, math.floor(count + 0.1)), _MOST_LIGHTS)


def place_lights(
    arrangement: Arrangement,
    kind: LightKind,
    count: int,
    added: list[Fixture],
    rules: Rules,
    random: np.random.Generator,
) -> list[Light]:
    """So many lights for a room that has gained those fixtures, each near the middle of one part of its floor."""
    if count == 1:
        return [_place_light(arrangement, kind, None, added, rules, random)]
    from scipy.cluster.vq import kmeans  # it is slow to import, and most rooms have one light

    shape = arrangement.shape
    box = Box(*shape.inside.bounds)
    grid = (np.linspace(box.west, box.east, 40)[:, None] + 1j * np.linspace(box.north, box.south, 40)).ravel()
    spots = np.append(grid[shapely.contains_xy(shape.inside, grid.real, grid.imag)], shape.middle)
    middles = from_xy(kmeans(to_xy(spots), min(count, len(spots)), seed=random)[0]).tolist()
    lights = [_place_light(arrangement, kind, middle, added, rules, random) for middle in middles]
    return [*dict.fromkeys(lights)]


def _place_light(
    arrangement: Arrangement,
    kind: LightKind,
    near: complex | None,
    added: list[Fixture],
    rules: Rules,
    random: np.random.Generator,
) -> Light:
    """One light, near a point if one is given. It leaves some of the floor dark, if any place for it does."""
    survey, reach = arrangement.survey, rules[f"lights.{kind}.value"]
    furniture = [*survey.furniture, *(each for each in added if each.traits.is_obstacle)]
    favourites = [point(piece.at) for piece in furniture if piece.style in _SURFACES.get(kind, ())]
    symbols = [*survey.symbols, *(point(each.at) for each in added if not each.is_rectangle)]
    middle = arrangement.shape.middle if near is None else near
    if kind == "gas" and _space_round(points([middle]), furniture, symbols)[0] >= 1:
        favourites.append(middle)
    on_walls = arrangement.shape.along_walls(_BRACKET)
    anywhere = from_xy(shapely.get_coordinates(shapely.point_on_surface(survey.floor)))
    spots = np.concatenate([points(favourites), on_walls.centres, anywhere])
    scores = np.concatenate(
        [np.full(len(favourites), 4), on_walls.symmetry + _bracket_scores(arrangement, furniture, symbols), [-15]]
    )
    outline = from_xy(shapely.get_coordinates(shapely.convex_hull(survey.floor)))
    farthest = np.abs(spots[:, None] - outline).max(axis=1)
    scores += 0.6 * random.random(len(spots)) - 8 * (farthest < reach + 0.5)
    scores -= 0.3 * (farthest - farthest.min()) if near is None else 2 * np.abs(spots - near)
    scores -= 100 * ~shapely.contains_xy(survey.floor, spots.real, spots.imag)
    for rug in (each for each in added if each.traits.covers_floor):
        on_rug = shapely.dwithin(outline_of(rug), as_shapes(spots), 0.15)
        scores[len(favourites) :] -= 2 * on_rug[len(favourites) :]
    if survey.treasures and near is None:
        scores -= np.minimum(np.abs(spots - survey.treasures[0]), 5)
    return Light(id="new", level=survey.room.level, kind=kind, at=pair(spots[scores.argmax()]))


def _bracket_scores(arrangement: Arrangement, furniture: list[Fixture], symbols: list[complex]) -> Floats:
    """For each place on the walls, a penalty for being at an opening, or crowded by furniture."""
    survey = arrangement.survey
    spots: Points = arrangement.shape.along_walls(_BRACKET).centres
    shapes, scores = as_shapes(spots), np.zeros(len(spots))
    for gap in (*survey.doors, *survey.windows):
        scores -= 20 * (np.abs(spots - gap.middle) < gap.opening.width / 2 + 0.55)
    space = _space_round(spots, furniture, symbols)
    return np.asarray(scores + space - 10 * (space < 0.27) - 2 * shapely.intersects(survey.keep_clear, shapes))


def _space_round(spots: Points, furniture: list[Fixture], symbols: list[complex]) -> Floats:
    """The inches, up to one, from each spot to the nearest piece of furniture, clock, generator or treasure."""
    things = [*map(outline_of, furniture), *(as_shape(at).buffer(0.5) for at in symbols)]
    return np.asarray(shapely.distance(as_shapes(spots)[:, None], np.array(things, object)).min(axis=1, initial=1))
