"""The safest route, as Dijkstra's shortest path on the graph of every cell in every phase."""

import math
from itertools import product

import numpy as np
import shapely
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

PHASE_COST = 1e-8
"""What a phase costs, so that the shortest of equally safe routes wins."""


def hops_between(cells, speed):
    """Every pair of cells, each a point and a level, that lie within one step of each other."""
    numbers = {cell: number for number, cell in enumerate(cells)}
    hops = [complex(x, y) / 2 for x, y in product(range(-3, 4), repeat=2) if 0 < math.hypot(x, y) <= (speed + 3) / 3]
    landings = np.round(np.add.outer([at for at, _ in cells], hops), 9).tolist()
    ends = ((start, (at, level)) for start, (_, level) in enumerate(cells) for at in landings[start])
    return np.array([(start, numbers[end]) for start, end in ends if end in numbers])


def crosses(cells, pairs, walls):
    """Whether the line between each pair of cells meets a wall. `walls` holds a shape for each level."""
    lines = shapely.linestrings(np.array([(at.real, at.imag) for at, _ in cells])[pairs])
    shapely.prepare([*walls.values()])
    return shapely.dwithin([walls[cells[start][1]] for start in pairs[:, 0]], lines, 1e-9)


def time_expanded(steps, flights, flight_phases, edge, goal, seen, heard):
    """The graph, with a node for each phase, cell and state of the treasure, and then a source.

    `seen` and `heard` are −log(1 − chance), by phase and cell.
    """
    phases, count = seen.shape
    still, moving, everywhere = seen + PHASE_COST, seen + heard + PHASE_COST, np.arange(count)
    source = 2 * phases * count
    leaves, enters = steps.T
    arcs = []

    def node(phase, carrying, cells):
        return ((2 * phase + carrying) * count + cells).astype(np.int32)

    for phase in range(phases):
        arcs.append((np.full(len(edge), source, np.int32), node(phase, 0, edge), moving[phase, edge]))
        arcs.append((node(phase, 0, goal), node(phase, 1, goal), np.zeros(len(goal))))
        if phase == 0:
            continue
        for carrying in (0, 1):
            arcs.append((node(phase - 1, carrying, everywhere), node(phase, carrying, everywhere), still[phase]))
            arcs.append((node(phase - 1, carrying, leaves), node(phase, carrying, enters), moving[phase, enters]))
            if (departure := phase - flight_phases) >= 0:
                foot, head = np.unique(flights, axis=0).T
                cost = moving[departure + 1 : phase, foot].sum(axis=0) + moving[phase, head]
                arcs.append((node(departure, carrying, foot), node(phase, carrying, head), cost))
    starts, ends, costs = map(np.concatenate, zip(*arcs, strict=True))
    return csr_array((costs, (starts, ends)), shape=(source + 1, source + 1))


def least_cost(graph, edge, count):
    """The least cost of coming in, reaching the goal and getting back to the edge. `count` is the number of cells."""
    costs = dijkstra(graph, indices=graph.shape[0] - 1)
    return costs[:-1].reshape(-1, 2, count)[:, 1, edge].min()
