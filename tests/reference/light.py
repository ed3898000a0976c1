"""Light by the baseline: a shapely line to every point in range, queried in bulk against a tree of the walls."""

import numpy as np

from reference.level import HAIR, clear_of, faded, shapely_lines, shapely_points

VALUES = {"candle": 2, "torch": 4, "gas": 6, "electric": 8}
MOON = 4


def light(level, at, *, snuffed=False, power_off=False):
    """The light level at each point, in an array of the same shape as `at`."""
    targets = level.off_wall(at).ravel()
    brightest = np.zeros(len(targets), dtype=int)
    for lamp in level.on_this_level(level.mansion.lights):
        is_out = power_off if lamp.kind == "electric" else snuffed
        if lamp.lit and not is_out:
            brightest = np.maximum(brightest, _lamp(level, lamp, targets))
    if level.mansion.moon is not None:
        for hole in level.holes:
            brightest = np.maximum(brightest, _moonbeam(level, hole, targets))
    return brightest.reshape(np.shape(at))


def _lamp(level, lamp, targets):
    source = level.off_wall(complex(*lamp.at))
    if level.is_earth(source):
        return 0
    levels = faded(VALUES[lamp.kind], abs(targets - source)).astype(int)
    near = np.flatnonzero(levels)
    rays = shapely_lines(source, targets[near])
    ray, piece = level.furniture.query(rays, "intersects")
    shaded = ray[~np.isin(piece, level.furniture.query(shapely_points(source), "intersects"))]
    levels[near] = levels[near] // 2 ** np.bincount(shaded, minlength=len(near)) * clear_of(rays, level.opaque)
    return levels


def _moonbeam(level, hole, targets):
    moon = np.radians(level.mansion.moon)
    beam = complex(-np.sin(moon), np.cos(moon))
    indoors = [inward for room, inward in hole.beside if room.kind != "courtyard"]
    if hole.opening.kind != "window" or len(indoors) != 1 or (beam / indoors[0]).real < 1e-6:
        return 0
    travelled = ((targets - hole.start) / indoors[0]).real / (beam / indoors[0]).real
    entries = targets - beam * travelled
    through = abs(entries - (hole.start + hole.end) / 2) <= abs(hole.end - hole.start) / 2 + 1e-9
    levels = faded(MOON, travelled).astype(int) * (through & (travelled > 0))
    near = np.flatnonzero(levels)
    passes = clear_of(shapely_lines(entries[near] - beam * HAIR / 2, targets[near]), level.opaque)
    # What stands outdoors against the glass casts no shadow.
    shaded, _ = level.furniture.query(shapely_lines(entries[near] + beam * HAIR / 2, targets[near]), "intersects")
    levels[near] = levels[near] // 2 ** np.bincount(shaded, minlength=len(near)) * passes
    return levels


def figure_light(level, at, **switches):
    """The light on a figure at each point, from the sixteen squares of its base, in the same shape as `at`."""
    steps = (-0.375, -0.125, 0.125, 0.375)
    centres = level.off_wall(np.ravel(at))
    squares = level.off_wall(np.ravel(at)[:, None] + [complex(x, y) for x in steps for y in steps])
    distinct, which = np.unique(squares.ravel(), return_inverse=True)
    levels = light(level, distinct, **switches)[which].reshape(squares.shape)
    figure, square = np.nonzero(levels)
    levels[figure, square] *= clear_of(shapely_lines(centres[figure], squares[figure, square]), level.opaque)
    lit, brightest = (levels > 0).sum(axis=1), levels.max(axis=1)
    return np.where(lit >= 11, brightest, np.where(lit >= 3, brightest // 2, 0)).reshape(np.shape(at))
