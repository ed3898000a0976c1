"""Searches of several variants of a mansion, on every core if it is large. The results are the same on any number."""

from collections.abc import Sequence
from typing import NamedTuple

from mansion import processes
from mansion.fields.conditions import Conditions
from mansion.game.movement.lattice import count_cells
from mansion.heist.search.route_search import MAX_STATES, RouteSearch, ScoredRoute
from mansion.heist.thief import Thief
from mansion.plan.packing import packed, unpacked
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, no_progress, part

_LEAST_STATES = 2_500_000
"""The cells times phases below which the searches of a job are over before a process has learnt the mansion."""
_MOST_STATES_AT_ONCE = 3 * MAX_STATES
"""The most cells times phases in all the processes together, which bounds their memory."""


class Variant(NamedTuple):
    """A mansion's plan, the conditions to search it under, and the Speeds to try."""

    plan: Plan
    conditions: Conditions
    speeds: Sequence[int]


def process_count(plan: Plan, thief: Thief) -> int:
    """How many processes are worth using for searches of a mansion. With 1, the calling process does the work."""
    states = count_cells(plan) * len(thief.phases)
    return 1 if states < _LEAST_STATES else max(1, min(processes.CORES, _MOST_STATES_AT_ONCE // states))


def search_each(variants: Sequence[Variant], thief: Thief, progress: Progress) -> list[list[ScoredRoute]]:
    """For each variant, the best route at each of its Speeds at which there is a way, in the order of those Speeds."""
    if not variants or (count := process_count(variants[0].plan, thief)) == 1:
        return [_search(each, thief, part(progress, index, len(variants))) for index, each in enumerate(variants)]
    # Speeds share some of their work, so they are parted only if a process would otherwise stand idle.
    parted = len(variants) < 2 * count
    shares = [
        (index, speeds)
        for index, variant in enumerate(variants)
        for speeds in ([[each] for each in sorted(variant.speeds, reverse=True)] if parted else [variant.speeds])
    ]
    jobs = [(packed(variants[index].plan), variants[index].conditions, speeds, thief) for index, speeds in shares]
    found: list[list[ScoredRoute]] = [[] for _ in variants]
    for (index, _), routes in zip(
        shares, processes.results_in_order(_search_packed, jobs, progress, count), strict=True
    ):
        found[index] += routes
    return [
        [route for speed in variant.speeds for route in routes if route.speed == speed]
        for variant, routes in zip(variants, found, strict=True)
    ]


def _search(variant: Variant, thief: Thief, progress: Progress) -> list[ScoredRoute]:
    search = RouteSearch(variant.plan, thief, variant.conditions, part(progress, 0, 10))
    return [*search.best_routes(variant.speeds, between(progress, 0.1, 1))]


def _search_packed(job: tuple[bytes, Conditions, Sequence[int], Thief]) -> list[ScoredRoute]:
    mansion, conditions, speeds, thief = job
    return _search(Variant(unpacked(mansion), conditions, speeds), thief, no_progress)
