"""Shortest ways over the lattice, with no thought of time or of being noticed."""

import numpy as np

from mansion.game.movement.lattice import Moves
from mansion.geometry.plane import Floats, Ints


class CellGraph:
    """The cells of the lattice as a weighted graph."""

    def __init__(self, moves: Moves, steps: Floats, flight: float) -> None:
        """`steps` has a weight for each of `moves.inches`, and `flight` is that of any flight."""
        from scipy.sparse import csr_array  # slow to import, and of no use until there is a heist

        kind, ends = np.nonzero(np.isfinite(moves.inches))
        starts, (feet, heads) = ends - moves.shifts[kind], np.unique(moves.flights, axis=0).T
        weights, count = np.append(steps[kind, ends], np.full(len(feet), flight)), moves.inches.shape[1]
        self._links = csr_array((weights, (np.append(starts, feet), np.append(ends, heads))), shape=(count, count))

    def towards(self, goals: Ints, limit: float = np.inf) -> tuple[Floats, Ints]:
        """For each cell, how far the nearest goal is, and the next cell on the way.

        That cell is below 0 if there is no way, or none within the limit.
        """
        from scipy.sparse.csgraph import dijkstra

        lengths, onward, _ = dijkstra(self._links, indices=goals, return_predecessors=True, limit=limit, min_only=True)
        return lengths, onward.astype(np.intp)
