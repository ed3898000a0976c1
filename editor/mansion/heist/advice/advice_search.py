"""The Owner and the thief take turns: one picks a change, and the other answers with his best route.

A full search is too slow for every proposal. So each is first tried against the routes that the thief is known to
have, which can only flatter it. The most promising is searched in full, his answer joins those routes, and the
proposals are ranked again, until the one in front has already met his answer.
"""

import heapq
import math
from collections.abc import Callable
from typing import Self

from mansion.audit.bill import bill_of
from mansion.audit.check import errors
from mansion.fields.conditions import Conditions
from mansion.heist.advice.changes import Change, Changes
from mansion.heist.advice.known_routes import KnownRoutes
from mansion.heist.advice.proposals import Proposals
from mansion.heist.advice.trials import Trial, Trials
from mansion.heist.flames import burning_flames, flames_lighting, leaving_out
from mansion.heist.search.route_search import ScoredRoute
from mansion.heist.thief import Thief
from mansion.model.items import Guard, Light
from mansion.plan.plan import Plan
from mansion.progress import Progress, cancel_only

_ROUNDS = 12
_SEARCHES_A_ROUND = 6
_ALTERNATIVES = 3
_ROUTES_AIMED_AT = 4
_ARROW_WEIGHT = 0.4
"""The weight of the thief's chance with one water arrow, against his chance without."""
_LEAST_GAIN = 0.02
_HOPELESS = 0.001
"""A chance that is not worth more money."""
_EQUAL = 1e-9
"""Two chances within this share of each other are equal."""


def _blend(plain: float, after_an_arrow: float) -> float:
    return (1 - _ARROW_WEIGHT) * plain + _ARROW_WEIGHT * after_an_arrow


def _log_gain(before: float, after: float) -> float:
    """How far a chance falls, as a logarithm. No more than a hundredfold fall counts."""
    return -math.log((after / before + 0.01) / 1.01) if before else 0.0


class AdviceSearch:
    """The search for the changes within a sum that cut the thief's chance most. It belongs to one thread."""

    def __init__(
        self,
        plan: Plan,
        thief: Thief,
        conditions: Conditions,
        money: float,
        progress: Progress,
        allowed: Callable[[Change], bool] = lambda change: True,
    ) -> None:
        self._plan, self._thief, self._conditions, self._money = plan, thief, conditions, money
        self._progress, self._allowed = progress, allowed
        self._old_errors = {(finding.code, finding.ids) for finding in errors(plan)}
        self._trials = Trials(plan, thief, conditions, cancel_only(progress))
        self.plan_with = self._trials.plan_with
        self._routes, self._searched = KnownRoutes(self._trials.best_route(Trial(()))), {Trial(())}
        self._barred: set[Change] = set()

    def price(self, changes: Changes) -> float:
        """The dollars that those changes add to the bill."""
        return round(bill_of(self.plan_with(changes)).total - bill_of(self._plan).total, 6) + 0.0

    def best_route(self, changes: Changes, snuffed: tuple[str, ...] = (), *, learn: bool = True) -> ScoredRoute:
        """The thief's best route after those changes, by the full search. With `learn` it becomes known."""
        route = self._trials.best_route(trial := Trial(changes, snuffed))
        if trial not in self._searched and learn and self._fits(changes):
            self._routes.learn(route)
        self._searched.add(trial)
        return route

    def weakest_flame(self, changes: Changes) -> Light | None:
        """The flame whose loss most helps the thief's known routes."""
        exposure = self._trials.route_search(Trial(changes)).exposure
        flames = flames_lighting(exposure, self._routes.safest(exposure, len(self._routes)))
        self._trials.prepare_dangers((Trial(changes, (flame.id,)) for flame in flames), self._routes)
        return max(flames, key=lambda flame: self._danger(Trial(changes, (flame.id,))), default=None)

    def after_an_arrow(self, changes: Changes) -> float:
        """His chance without the flame that most hinders the known routes. Another flame may serve him better."""
        flame = self.weakest_flame(changes)
        return self.best_route(changes, (flame.id,) if flame else ()).unnoticed

    def after_the_best_arrow(self, changes: Changes) -> float:
        """His chance after the best use of one water arrow, by full searches. The routes found become known.

        Putting out more flames never hurts him, so his chance without a whole group bounds that without any one of it.
        """
        best = self.after_an_arrow(changes)
        groups = [tuple(flame.id for flame in burning_flames(self.plan_with(changes), self._conditions))]
        while groups and best < 1:
            self._trials.prepare_best_routes(
                Trial(changes, each) for each in groups[::-1][: self._trials.processes // 2]
            )
            group = groups.pop()
            chance = self.best_route(changes, group, learn=len(group) == 1).unnoticed
            if chance <= best * (1 + _EQUAL):
                continue
            if len(group) == 1:
                best = chance
            else:
                groups += [group[: len(group) // 2], group[len(group) // 2 :]]
        return best

    def is_safe(self, changes: Changes) -> bool:
        """Whether even a thief with a water arrow has next to no chance. The quick estimate is tried first."""
        return self.after_an_arrow(changes) < _HOPELESS and self.after_the_best_arrow(changes) < _HOPELESS

    def key_guard(self, changes: Changes) -> Guard | None:
        """The guard whose loss most helps the thief's known routes."""
        exposure = self._trials.route_search(Trial(changes)).exposure
        by_figure = zip(exposure.figures, self._routes.dangers_without_each(exposure), strict=True)
        dangers = {figure: danger for figure, danger in by_figure if isinstance(figure, Guard)}
        return max(dangers, key=dangers.__getitem__, default=None)

    def without_guard(
        self, changes: Changes, lost: Guard, allowed: Callable[[Change], bool], progress: Progress
    ) -> Self:
        """A new search that starts after those changes, with the money that they leave, less one guard."""
        conditions, money = leaving_out(self._conditions, [lost.id]), self._money - self.price(changes)
        return type(self)(self.plan_with(changes), self._thief, conditions, money, progress, allowed)

    def _danger(self, trial: Trial) -> float:
        return self._trials.danger(trial, self._routes)

    def run(self) -> Changes:
        """Search, and return the best changes found, each of which is needed."""
        chosen: Changes = ()
        best: Changes = ()
        for index in range(_ROUNDS):
            self._trials.check_cancelled = cancel_only(self._progress, (index + 1) / (_ROUNDS + 2))
            safe = bool(chosen or not self.best_route(()).unnoticed) and self.is_safe(chosen)
            if not safe and (change := self._next_change(chosen)):
                chosen = (*chosen, change)
                best = min(best, chosen, key=self._rank)
                continue
            # What turned out not to be needed frees money for something else.
            needed = self._pruned(chosen)
            if needed == chosen or safe:
                break
            self._barred.update({*chosen} - {*needed})
            chosen = needed
        self._trials.check_cancelled = cancel_only(self._progress, (_ROUNDS + 1) / (_ROUNDS + 2))
        return min(self._pruned(best), self._pruned(chosen), (), key=self._final_rank)

    def _rank(self, changes: Changes) -> float:
        """A sort key by the thief's best route. The lower, the better for the Owner."""
        route = self.best_route(changes)
        return -round(route.exposure, 9) if route.unnoticed else -math.inf

    def _final_rank(self, changes: Changes) -> tuple[bool, float, float]:
        """The lower the better. While he has a chance, changes that only guard against an arrow come last."""
        chance = _blend(self.best_route(changes).unnoticed, self.after_an_arrow(changes))
        idle = bool(changes) and self._rank(changes) >= self._rank(()) > -math.inf
        return idle, float(f"{chance:.9g}"), self.price(changes)

    def _pruned(self, changes: Changes) -> Changes:
        """The changes, less those that make no difference."""
        for change in changes:
            fewer = tuple(each for each in changes if each != change)
            if self.permits(fewer) and self.is_no_worse(fewer, changes):
                changes = fewer
        return changes

    def is_no_worse(self, changes: Changes, than: Changes) -> bool:
        """Whether `changes` leave the thief no better chance than `than` do, with a water arrow or without."""
        if self.best_route(changes).unnoticed > self.best_route(than).unnoticed * (1 + _EQUAL):
            return False
        return self.after_an_arrow(changes) <= self.after_an_arrow(than) + _HOPELESS

    def permits(self, changes: Changes) -> bool:
        """Whether the changes are within the money, keep the grounds and break no further rule."""
        return self._fits(changes) and self._is_legal(changes)

    def _fits(self, changes: Changes) -> bool:
        """Whether the changes are within the money and keep the grounds, of which the known routes are cells."""
        return self.price(changes) <= self._money and self.plan_with(changes).grounds == self._plan.grounds

    def _is_legal(self, changes: Changes) -> bool:
        """Whether the changes break no rule that the mansion kept."""
        return {(finding.code, finding.ids) for finding in errors(self.plan_with(changes))} <= self._old_errors

    def _candidates(self, chosen: Changes) -> list[Change]:
        search = self._trials.route_search(Trial(chosen))
        for route in search.alternatives(self.best_route(chosen), _ALTERNATIVES, self._trials.check_cancelled):
            self._routes.learn(route)
        steps = self._routes.safest(search.exposure, _ROUTES_AIMED_AT)
        self._trials.forget_plans(but=chosen)
        found = []
        for change in Proposals(search.exposure, steps, self._money - self.price(chosen)):
            self._trials.check_cancelled(0)
            ruled_out = change in self._barred or any(map(change.clashes_with, chosen))
            if self._allowed(change) and not ruled_out and self._fits((*chosen, change)):
                found.append(change)
        return found

    def _merits(self, chosen: Changes) -> Callable[[list[Change]], list[float]]:
        """How far each further change cuts the danger from the known routes, for its price. 0 if it hardly does."""
        flame, spent = self.weakest_flame(chosen), self.price(chosen)

        def trials_of(*further: Change) -> list[Trial]:
            """The changes as they are, and then without the weakest flame or any that they bring."""
            lights = [flame, *(item for change in further for item in change.new)]
            flames = [each for each in lights if isinstance(each, Light) and each.kind != "electric"]
            return [Trial((*chosen, *further), snuffed) for snuffed in ((), *((each.id,) for each in flames))]

        def danger(*further: Change) -> float:
            plain, *snuffed = map(self._danger, trials_of(*further))
            return _blend(plain, max(snuffed, default=plain))

        def merit(change: Change) -> float:
            trial, gain = (*chosen, change), _log_gain(danger(), danger(change))
            # Dividing by the price alone would fritter the sum away on trifles.
            outlay = max(0, self.price(trial) - spent) + (self._money - spent) / 2 + 1
            return gain / outlay if gain > _LEAST_GAIN else 0

        def merits(changes: list[Change]) -> list[float]:
            self._trials.prepare_dangers((trial for each in changes for trial in trials_of(each)), self._routes)
            return [*map(merit, changes)]

        return merits

    def _next_change(self, chosen: Changes) -> Change | None:
        """The best change to add to those chosen, or None if none helps."""
        candidates = self._candidates(chosen)
        merits = self._merits(chosen)
        queue = [(-merit, index, len(self._routes)) for index, merit in enumerate(merits(candidates))]
        heapq.heapify(queue)
        searched: set[int] = set()
        while queue and queue[0][0] < 0:
            _, index, routes_known = heapq.heappop(queue)
            trial = (*chosen, candidates[index])
            if index not in searched and (len(searched) == _SEARCHES_A_ROUND or not self._is_legal(trial)):
                continue
            if routes_known == len(self._routes):
                if index in searched:
                    return candidates[index]
                searched.add(index)
                if self._rank(trial) > self._rank(chosen):
                    continue
            heapq.heappush(queue, (-merits([candidates[index]])[0], index, len(self._routes)))
        return None
