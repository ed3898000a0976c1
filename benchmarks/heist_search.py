"""The heist search, given the risks, beside scipy's Dijkstra on the graph of every cell in every phase."""

import tracemalloc
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.mansions import CONDITIONS, load_mansion
from benchmarks.table import Row, speedup_row
from benchmarks.timing import Work, require_same, time_in_turn
from mansion.heist.search.cheapest_route import cheapest_route
from mansion.heist.search.route_search import RouteSearch
from mansion.heist.thief import Thief
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from reference.heist import least_cost, time_expanded

_THIEF = Thief()


def _peak_bytes(work: Work) -> int:
    """The most bytes that the work holds at once."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def rows() -> Iterator[Row]:
    """Yield a row for time and one for memory.

    The graph is built before the clock starts. Its size counts as Dijkstra's memory, but not the building of it.
    """
    route_search = RouteSearch(plan_of(load_mansion("house")), _THIEF, CONDITIONS, no_progress)
    moves = route_search.lattice.moves(_THIEF.speed)
    seen = route_search.exposure.seen(no_progress)
    heard = route_search.exposure.heard(_THIEF.speed, no_progress)
    kind, ends = np.nonzero(np.isfinite(moves.inches))
    steps = np.column_stack([ends - moves.shifts[kind], ends])
    graph = time_expanded(steps, moves.flights, moves.flight_phases, moves.edge, moves.goal, seen, heard)
    search = partial(cheapest_route, moves, seen, heard, no_progress)
    dijkstra = partial(least_cost, graph, moves.edge, seen.shape[1])

    ours, theirs = time_in_turn(5, lambda _: search, lambda _: dijkstra)
    require_same("the heist's least cost", ours.results[0].cost, theirs.results[0])
    work, beside = "The heist search given the risks, house", "scipy's Dijkstra"
    yield speedup_row(work, ours.seconds, beside, theirs.seconds, 20)

    our_bytes = _peak_bytes(search)
    their_bytes = _peak_bytes(dijkstra) + graph.data.nbytes + graph.indices.nbytes + graph.indptr.nbytes
    our_size, their_size = (f"{size / 2**20:.0f} MB" for size in (our_bytes, their_bytes))
    ratio = their_bytes / our_bytes
    yield Row(
        "The heist search’s memory, house", our_size, beside, their_size, f"1/{ratio:.0f}", "at most 1/10", ratio >= 10
    )
