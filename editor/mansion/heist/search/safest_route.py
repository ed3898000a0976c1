"""The thief's safest route."""

from dataclasses import replace

from mansion.fields.conditions import Conditions
from mansion.heist.result import Heist
from mansion.heist.search.no_way import why_no_way
from mansion.heist.search.route_search import RouteSearch
from mansion.heist.search.scoring import score_route
from mansion.heist.thief import Thief
from mansion.plan.plan import Plan
from mansion.progress import Progress, between


def safest_route(plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> Heist:
    """The route with the highest chance that nobody sees or hears him, and the shortest among equals.

    Of the conditions, the phase, Speed and turns are not read. Raises `MansionError` unless there is exactly one
    treasure, or if the search would not fit in memory. Any thread or process may call it.
    """
    progress(0)
    if blocked := why_no_way(plan, thief):
        return Heist(speed=thief.speed, summary=blocked)
    search = RouteSearch(plan, thief, conditions, between(progress, 0, 0.65))
    route = search.best(between(progress, 0.65, 1))
    heist = score_route(search.exposure, route.steps, thief)
    return heist if heist.unnoticed else replace(heist, summary=f"{heist.summary} This is his least exposed route.")
