"""What the thief would gain by one act of sabotage, and by a few water arrows."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mansion import processes
from mansion.fields.conditions import Conditions
from mansion.heist.flames import burning_flames, flames_lighting, leaving_out
from mansion.heist.result import Heist
from mansion.heist.search.many_searches import Variant, process_count, search_each
from mansion.heist.search.no_way import why_no_way
from mansion.heist.search.route_search import RouteSearch, ScoredRoute
from mansion.heist.search.scoring import score_route
from mansion.heist.thief import Thief
from mansion.model.items import Guard, Light
from mansion.model.rules import RULEBOOK
from mansion.plan.descriptions import describe_item
from mansion.plan.packing import packed, unpacked
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, no_progress, part
from mansion.words import capitalized, counted, listed, percent

ARROWS = RULEBOOK.whole("thief.water_arrows")
_NOTABLE = 0.001
"""The least rise in his chance that is reported."""
_ROUTES_AIMED_FOR = 4

Sabotage = Literal["light", "guard", "power", "arrows"]


class WeakPoint(NamedTuple):
    """An act of sabotage, and the thief's chance of going unnoticed after it."""

    kind: Sabotage
    ids: tuple[str, ...]
    """What `Conditions.left_out` needs to show it. For the power, nothing."""
    unnoticed: float
    text: str
    heist: Heist
    """The route that it opens."""


@dataclass(frozen=True, slots=True)
class WeakPoints:
    """What sabotage would gain the thief: each single act, and the best use of his water `arrows`."""

    unnoticed: float
    """His chance as things stand."""
    summary: str
    points: tuple[WeakPoint, ...] = ()
    """The single acts, the best first. What is not listed gains him under a tenth of a percentage point."""
    arrows: WeakPoint | None = None


def weak_points_of(plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> WeakPoints:
    """Try the loss of each flame, each guard and the power. Any thread or process may call it."""
    progress(0)
    if blocked := why_no_way(plan, thief):
        return WeakPoints(0.0, blocked)
    search = RouteSearch(plan, thief, conditions, between(progress, 0, 0.1))
    sabotage = _SabotageSearch(search, search.best(between(progress, 0.1, 0.15)))
    before = sabotage.baseline.unnoticed
    if before > 1 - _NOTABLE:
        return WeakPoints(before, f"He has no need of sabotage: his chance is {percent(before)} already.")
    flames = burning_flames(plan, conditions)
    guards = [*filter(conditions.watches, plan.mansion.guards)]
    lights = sabotage.single_losses(flames, between(progress, 0.15, 0.55))
    arrows = sabotage.arrows(lights, between(progress, 0.55, 0.65))
    points = [*lights, *sabotage.single_losses(guards, between(progress, 0.65, 0.95))]
    points += sabotage.blackout(between(progress, 0.95, 1))
    points.sort(key=lambda point: -point.unnoticed)
    tried = f"Of {counted(len(flames), 'flame')}, {counted(len(guards), 'guard')} and the power"
    summary = f"{tried}, {len(points) or 'none'} would raise his chance from {percent(before)} if lost alone."
    return WeakPoints(before, summary, tuple(points), arrows)


def _exposure(route: ScoredRoute) -> float:
    return route.exposure


class _SabotageSearch:
    """Searches again with lights or guards left out, and compares the routes with the `baseline` one."""

    def __init__(self, search: RouteSearch, baseline: ScoredRoute) -> None:
        self._search, self.baseline = search, baseline
        self._better_routes: list[ScoredRoute] = []
        """Every better route that has come to light."""

    def _routes_under(
        self, trials: Sequence[tuple[Conditions, Sequence[int]]], progress: Progress
    ) -> list[list[ScoredRoute]]:
        """For each trial of conditions and Speeds, the best route at each Speed at which he does notably better."""
        variants = [Variant(self._search.plan, *trial) for trial in trials]
        least = self.baseline.unnoticed + _NOTABLE
        found = search_each(variants, self._search.thief, progress)
        return [[route for route in routes if route.unnoticed >= least] for routes in found]

    def _best_without(self, groups: Sequence[Collection[str]], progress: Progress) -> list[ScoredRoute]:
        """His best route without each group of items."""
        trials = [(leaving_out(self._search.conditions, ids), self._search.thief.speeds) for ids in groups]
        return [min(routes, key=_exposure, default=self.baseline) for routes in self._routes_under(trials, progress)]

    def _weak_point(self, kind: Sabotage, ids: tuple[str, ...], route: ScoredRoute, text: str) -> WeakPoint:
        plan, thief, usual = self._search.plan, self._search.thief, self._search.conditions
        conditions = replace(usual, power_off=True) if kind == "power" else leaving_out(usual, ids)
        exposure = RouteSearch(plan, thief, conditions, no_progress).exposure
        return WeakPoint(kind, ids, route.unnoticed, text, score_route(exposure, route.steps, thief))

    def single_losses(self, items: Sequence[Light | Guard], progress: Progress) -> list[WeakPoint]:
        """The lights or guards whose loss alone helps the thief.

        A loss never hurts him, so if the loss of many is no help, none of them need be tried. The groups that do help
        are halved, all those of one size at a time, so that they can be searched side by side.
        """
        ids, depth = [item.id for item in items], (len(items) - 1).bit_length() + 1
        speeds_of: dict[range, Sequence[int]] = {range(len(items)): self._search.thief.speeds} if items else {}
        better: dict[range, list[ScoredRoute]] = {}
        for index in range(depth):
            trials = [
                (leaving_out(self._search.conditions, ids[group.start : group.stop]), speeds)
                for group, speeds in speeds_of.items()
            ]
            found = zip(speeds_of, self._routes_under(trials, part(progress, index, depth)), strict=True)
            helpful = {group: routes for group, routes in found if routes}
            better |= helpful
            speeds_of = {
                half: [route.speed for route in sorted(routes, key=_exposure)]
                for group, routes in helpful.items()
                if len(group) > 1
                for half in (group[: len(group) // 2], group[len(group) // 2 :])
            }
        groups = sorted(better, key=lambda group: (group.start, -group.stop))
        self._better_routes += (route for group in groups for route in better[group])
        singles = (group for group in groups if len(group) == 1)
        return [self._loss_of(items[group.start], min(better[group], key=_exposure)) for group in singles]

    def _loss_of(self, item: Light | Guard, route: ScoredRoute) -> WeakPoint:
        if isinstance(item, Light):
            return self._weak_point("light", (item.id,), route, f"Snuff {describe_item(self._search.plan, item)}")
        return self._weak_point("guard", (item.id,), route, f"Knock out {self._search.plan.name_of(item)}")

    def blackout(self, progress: Progress) -> Iterator[WeakPoint]:
        """Stopping the generators, if that helps the thief."""
        conditions = replace(self._search.conditions, power_off=True)
        if routes := self._routes_under([(conditions, self._search.thief.speeds)], progress)[0]:
            yield self._weak_point("power", (), min(routes, key=_exposure), "Stop the generators")

    def arrows(self, singles: Sequence[WeakPoint], progress: Progress) -> WeakPoint | None:
        """The best use of his water arrows, among the flames that are best alone or light the best routes."""
        worst_first = sorted(self._better_routes, key=lambda route: -route.exposure)
        routes = {route.cell_route.cells.tobytes(): route for route in worst_first}
        volleys = self._volleys_for([*routes.values()][-_ROUTES_AIMED_FOR:], progress)
        volleys.append(tuple(point.ids[0] for point in sorted(singles, key=lambda point: -point.unnoticed)[:ARROWS]))
        volleys = [*dict.fromkeys(volleys)]
        opened = dict(zip(volleys, self._best_without(volleys, progress), strict=True))
        best = max(opened, key=lambda volley: (round(opened[volley].unnoticed, 9), -len(volley)))
        if (route := opened[best]).unnoticed == self.baseline.unnoticed:
            return None
        for spared in best:
            fewer = tuple(id for id in best if id != spared)
            (other,) = self._best_without([fewer], cancel_only(progress, 1))
            if other.unnoticed >= route.unnoticed - 1e-9:
                best, route = fewer, other
        plan = self._search.plan
        targets = listed(describe_item(plan, light) for light in plan.mansion.lights if light.id in best)
        text = capitalized(f"{counted(len(best), 'water arrow')}, at {targets}")
        return self._weak_point("arrows", best, route, text)

    def _volleys_for(self, routes: Sequence[ScoredRoute], progress: Progress) -> list[tuple[str, ...]]:
        search = self._search
        if (count := process_count(search.plan, search.thief)) == 1:
            return [_volley_for(search, route, cancel_only(progress)) for route in routes]
        jobs = [(packed(search.plan), search.thief, search.conditions, route) for route in routes]
        return processes.results_in_order(_volley_in_process, jobs, cancel_only(progress), count)


def _volley_in_process(job: tuple[bytes, Thief, Conditions, ScoredRoute]) -> tuple[str, ...]:
    mansion, thief, conditions, route = job
    return _volley_for(RouteSearch(unpacked(mansion), thief, conditions, no_progress), route, no_progress)


def _volley_for(search: RouteSearch, route: ScoredRoute, progress: Progress) -> tuple[str, ...]:
    """Puts out every flame on the route, and lights again those that he minds least.

    Choosing one at a time would miss two flames that light the same spot.
    """
    out = [light.id for light in flames_lighting(search.exposure, route.steps)]

    def exposure_with(lit: str) -> float:
        conditions = leaving_out(search.conditions, {*out} - {lit})
        return float(RouteSearch(search.plan, search.thief, conditions, progress).exposure.along(route.steps).sum())

    while len(out) > ARROWS:
        out.remove(min(out, key=exposure_with))
    return tuple(out)
