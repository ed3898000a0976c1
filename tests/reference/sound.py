"""Sound by a visibility graph with nodes all round every jamb and jutting corner."""

from collections import defaultdict
from itertools import pairwise

import numpy as np
import shapely
from scipy.sparse.csgraph import shortest_path

from reference.level import HAIR, Level, clear_of, faded, rectangle, shapely_lines, shapely_points, tree_of

MUFFLING = 2
"""The inches that a shut door or a window adds to the way of a sound."""
STAIRS = 3
"""The length of a flight in inches."""
FLOORS = {"dirt": 1, "wood": 2, "marble": 3, "metal": 4}


def _bends(level):
    """Two nodes in each sector between the walls and openings that meet at a joint."""
    spokes = defaultdict(list)
    openings = [(hole.start, hole.end) for hole in level.holes]
    for a, b in level.walls + openings:
        spokes[a].append(np.angle(b - a))
        spokes[b].append(np.angle(a - b))
    jambs = {end for opening in openings for end in opening}
    for joint, angles in spokes.items():
        for before, after in pairwise([*sorted(angles), min(angles) + 2 * np.pi]):
            if after - before > (0.01 if joint in jambs else np.pi + 0.01):
                yield from (joint + HAIR * np.exp(1j * (before + (after - before) * share)) for share in (0.25, 0.75))


class Soundscape:
    """The ways that sound takes through a mansion. `numbers` must name every level in use."""

    def __init__(self, mansion, numbers):
        self.mansion = mansion
        self.levels = {number: Level(mansion, number) for number in numbers}
        self._walls, self._shut, self._shut_ids = {}, {}, {}
        for number, level in self.levels.items():
            shut = [hole for hole in level.holes if hole.is_shut_door or hole.opening.kind == "window"]
            self._walls[number] = tree_of(level.walls)
            self._shut[number] = tree_of([(hole.start, hole.end) for hole in shut])
            self._shut_ids[number] = np.unique([hole.opening.id for hole in shut], return_inverse=True)[1]

        ends = [(flight.at, flight.level + up) for flight in mansion.stairs for up in (0, 1)]
        nodes = [(self.levels[number].off_wall(complex(*at)), number) for at, number in ends]
        nodes += [(at, number) for number, level in self.levels.items() for at in _bends(level)]
        self._node_points = np.array([at for at, _ in nodes], dtype=complex)
        self._node_levels = np.array([number for _, number in nodes])
        links = np.array([self._lengths_to_nodes(*node, first) for first, node in enumerate(nodes)])
        for foot in range(0, len(ends), 2):
            if not any(self.levels[number].is_earth(at) for at, number in nodes[foot : foot + 2]):
                links[foot, foot + 1] = STAIRS
        self._node_distances = shortest_path(links.reshape(len(nodes), len(nodes)), directed=False)

    def _straight_lengths(self, start, number, targets):
        rays = shapely_lines(start, targets)
        is_clear = clear_of(rays, self._walls[number])
        lengths, muffled = np.where(is_clear, abs(targets - start), np.inf), np.flatnonzero(is_clear)
        muffled = muffled[~clear_of(rays[muffled], self._shut[number])]
        ray, hole = self._shut[number].query(rays[muffled], "intersects")
        met = np.zeros((len(rays), len(self._shut_ids[number])), dtype=bool)
        met[muffled[ray], self._shut_ids[number][hole]] = True
        return lengths + MUFFLING * met.sum(axis=1)

    def _lengths_to_nodes(self, start, number, first=0):
        lengths = np.full(len(self._node_points), np.inf)
        chosen = first + np.flatnonzero(self._node_levels[first:] == number)
        lengths[chosen] = self._straight_lengths(start, number, self._node_points[chosen])
        return lengths

    def paths(self, source, source_level, at, number, reach):
        """The inches from a source to each point, or infinity beyond `reach`, which is one number or one a point."""
        source, targets = self.levels[source_level].off_wall(source), self.levels[number].off_wall(at).ravel()
        best = np.full(len(targets), reach + 0.01)
        if not self.levels[source_level].is_earth(source):
            to_nodes = (self._lengths_to_nodes(source, source_level)[:, None] + self._node_distances).min(
                axis=0, initial=np.inf
            )
            starts = [(0, source)] if source_level == number else []
            starts += [
                (to_nodes[node], self._node_points[node])
                for node in np.argsort(to_nodes)
                if self._node_levels[node] == number and to_nodes[node] < np.max(best, initial=0)
            ]
            for length, start in starts:
                near = np.flatnonzero(length + abs(targets - start) < best)
                if near.size:
                    best[near] = np.minimum(best[near], length + self._straight_lengths(start, number, targets[near]))
        return np.where(best < reach + 0.01, best, np.inf).reshape(np.shape(at))

    def ambient(self, at, number, poses, *, power_off=False):
        """The loudest noise at each point of a level. `poses` gives each figure's point, level and facing by its id."""
        values = {"clock": 2} if power_off else {"clock": 2, "generator": 8}
        noises = [(complex(*f.at), f.level, values[f.kind]) for f in self.mansion.fixtures if f.kind in values]
        noises += [(*poses[figure.id][:2], 5) for figure in self.mansion.civilians if figure.trait == "drunkard"]
        loudest = np.zeros(np.shape(at))
        for source, source_level, value in noises:
            loudest = np.maximum(loudest, faded(value, self.paths(source, source_level, at, number, value)))
        return loudest


def footsteps(level, at, speed=3):
    """How loud a thief's steps are at each point: his Speed times the floor's multiplier."""
    spots = shapely_points(level.off_wall(at))
    multiplier = np.full(np.shape(at), FLOORS["dirt"] if level.number == 0 else 0)
    for room, shape in zip(level.rooms, level.shapes, strict=True):
        floor = room.floor or ("dirt" if level.number == 0 else "wood")
        multiplier[shapely.contains(shape, spots)] = 0 if room.carpet else FLOORS[floor]
    for rug in level.fixtures("rug"):
        multiplier[shapely.intersects(rectangle(rug), spots)] = 0
    return speed * multiplier
