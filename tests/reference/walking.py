"""Shortest ways on one level, by a visibility graph over the corners of the floor that is free."""

import numpy as np
import shapely
from scipy.sparse.csgraph import shortest_path

from reference.level import shapely_lines


def obstacles(level):
    """One shapely collection of all that a civilian or a guard may not touch."""
    barred = [
        (hole.start, hole.end)
        for hole in level.holes
        if hole.opening.kind == "window" or (level.number != 0 and len(hole.beside) < 2)
    ]
    return shapely.GeometryCollection(
        [*(shapely_lines(a, b) for a, b in level.walls + barred), *level.furniture.geometries]
    )


def walking_distances(level, spots, clearance):
    """The inches between each two spots, shape (n, n), keeping `clearance` from obstacles; infinite with no way."""
    floor = shapely.box(-99, -99, 99, 99) if level.number == 0 else shapely.union_all(level.shapes).buffer(1e-5)
    grown = shapely.buffer(shapely.get_parts(obstacles(level)), clearance, quad_segs=2)
    free = floor.difference(shapely.union_all(grown))
    corners = np.unique(shapely.get_coordinates(free.simplify(clearance / 100)) @ [1, 1j])
    nodes = np.append(spots, corners)
    free = free.buffer(clearance / 50, join_style="mitre")
    shapely.prepare(free)
    one, other = np.triu_indices(len(nodes), 1)
    links = np.full((len(nodes), len(nodes)), np.inf)
    passable = shapely.covers(free, shapely_lines(nodes[one], nodes[other]))
    links[one, other] = np.where(passable, abs(nodes[one] - nodes[other]), np.inf)
    return shortest_path(links, directed=False, indices=range(len(spots)))[:, : len(spots)]
