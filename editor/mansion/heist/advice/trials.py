"""What the exact search makes of a mansion with some changes, worked out side by side where that is quicker."""

from collections.abc import Iterable
from typing import NamedTuple

from mansion.caching import cached
from mansion.fields.conditions import Conditions
from mansion.heist.advice.changes import Changes, apply_changes
from mansion.heist.advice.known_routes import KnownRoutes
from mansion.heist.flames import leaving_out
from mansion.heist.search.many_searches import Variant, process_count, search_each
from mansion.heist.search.route_search import RouteSearch, ScoredRoute, safest_of
from mansion.heist.thief import Thief
from mansion.plan.packing import packed, unpacked
from mansion.plan.plan import Plan
from mansion.processes import results_in_order
from mansion.progress import Progress, no_progress


class Trial(NamedTuple):
    """Some changes to a mansion, and the ids of the flames that are put out."""

    changes: Changes
    snuffed: tuple[str, ...] = ()


class Trials:
    """The plans, best routes and dangers of one mansion's trials, each worked out once. It belongs to one thread.

    The `prepare` methods only do ahead, in other processes, what may be asked for next. So they change no result.
    """

    def __init__(self, plan: Plan, thief: Thief, conditions: Conditions, check_cancelled: Progress) -> None:
        self._plan, self._thief, self._conditions, self.check_cancelled = plan, thief, conditions, check_cancelled
        self.processes = process_count(plan, thief)
        self._plans: dict[Changes, Plan] = {(): plan}
        self._best_routes: dict[Trial, ScoredRoute] = {}
        self._dangers: dict[tuple[Trial, int], float] = {}

    def plan_with(self, changes: Changes) -> Plan:
        """The plan of the mansion with those changes made."""
        if changes not in self._plans:
            self._plans[changes] = Plan(apply_changes(self._plan.mansion, changes))
        return self._plans[changes]

    def forget_plans(self, but: Changes) -> None:
        """Give back the memory of all the plans of changed mansions but one."""
        self._plans = {(): self._plan, but: self.plan_with(but)}

    def route_search(self, trial: Trial) -> RouteSearch:
        conditions = leaving_out(self._conditions, trial.snuffed)
        return RouteSearch(self.plan_with(trial.changes), self._thief, conditions, self.check_cancelled)

    def best_route(self, trial: Trial) -> ScoredRoute:
        """The thief's best route, by the full search."""
        self._search([trial])
        return self._best_routes[trial]

    def prepare_best_routes(self, trials: Iterable[Trial]) -> None:
        if self.processes > 1:
            self._search(trials)

    def _search(self, trials: Iterable[Trial]) -> None:
        new = [trial for trial in dict.fromkeys(trials) if trial not in self._best_routes]
        variants = [
            Variant(self.plan_with(changes), leaving_out(self._conditions, snuffed), self._thief.speeds)
            for changes, snuffed in new
        ]
        found = search_each(variants, self._thief, self.check_cancelled)
        self._best_routes.update(zip(new, map(safest_of, found), strict=True))

    def danger(self, trial: Trial, routes: KnownRoutes) -> float:
        """The danger from the known routes, which must be the same object each time."""
        if (key := (trial, len(routes))) not in self._dangers:
            self._dangers[key] = routes.danger(self.route_search(trial).exposure)
        return self._dangers[key]

    def prepare_dangers(self, trials: Iterable[Trial], routes: KnownRoutes) -> None:
        if self.processes > 1:
            new = [trial for trial in dict.fromkeys(trials) if (trial, len(routes)) not in self._dangers]
            jobs = [(packed(self._plan), self._thief, self._conditions, routes, trial) for trial in new]
            dangers = results_in_order(_danger, jobs, self.check_cancelled, self.processes)
            self._dangers.update(zip(((trial, len(routes)) for trial in new), dangers, strict=True))


def _danger(job: tuple[bytes, Thief, Conditions, KnownRoutes, Trial]) -> float:
    mansion, thief, conditions, routes, (changes, snuffed) = job
    search = RouteSearch(_changed(unpacked(mansion), changes), thief, leaving_out(conditions, snuffed), no_progress)
    return routes.danger(search.exposure)


@cached
def _changed(plan: Plan, changes: Changes) -> Plan:
    return Plan(apply_changes(plan.mansion, changes))
