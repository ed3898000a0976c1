"""What the thief would gain by one act of sabotage, and by a few water arrows."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mansion.fields.conditions import Conditions
from mansion.heist.flames import burning_flames, flames_lighting, leaving_out
from mansion.heist.result import Heist
from mansion.heist.search.no_way import why_no_way
from mansion.heist.search.route_search import RouteSearch, ScoredRoute
from mansion.heist.search.scoring import score_route
from mansion.heist.thief import Thief
from mansion.model.items import Guard, Light
from mansion.model.rules import RULEBOOK
from mansion.plan.descriptions import describe_item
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
    lights = [*sabotage.single_losses(flames, thief.speeds, between(progress, 0.15, 0.55))]
    arrows = sabotage.arrows(lights, between(progress, 0.55, 0.65))
    points = [*lights, *sabotage.single_losses(guards, thief.speeds, between(progress, 0.65, 0.95))]
    points += sabotage.blackout(between(progress, 0.95, 1))
    points.sort(key=lambda point: -point.unnoticed)
    tried = f"Of {counted(len(flames), 'flame')}, {counted(len(guards), 'guard')} and the power"
    summary = f"{tried}, {len(points) or 'none'} would raise his chance from {percent(before)} if lost alone."
    return WeakPoints(before, summary, tuple(points), arrows)


class _SabotageSearch:
    """Searches again with lights or guards left out, and compares the routes with the `baseline` one."""

    def __init__(self, search: RouteSearch, baseline: ScoredRoute) -> None:
        self._search, self.baseline = search, baseline
        self._better_routes: list[ScoredRoute] = []
        """Every better route that has come to light."""

    def _routes_under(self, conditions: Conditions, speeds: Sequence[int], progress: Progress) -> list[ScoredRoute]:
        """The best route at each Speed at which he does notably better than before, the best first."""
        search = RouteSearch(self._search.plan, self._search.thief, conditions, cancel_only(progress))
        least = self.baseline.unnoticed + _NOTABLE
        found = [each for each in search.best_routes(speeds, progress) if each.unnoticed >= least]
        self._better_routes += found
        return sorted(found, key=lambda route: route.exposure)

    def _best_without(self, ids: Collection[str], progress: Progress) -> ScoredRoute:
        better = self._routes_under(leaving_out(self._search.conditions, ids), self._search.thief.speeds, progress)
        return (better or [self.baseline])[0]

    def _weak_point(self, kind: Sabotage, ids: tuple[str, ...], route: ScoredRoute, text: str) -> WeakPoint:
        plan, thief, usual = self._search.plan, self._search.thief, self._search.conditions
        conditions = replace(usual, power_off=True) if kind == "power" else leaving_out(usual, ids)
        exposure = RouteSearch(plan, thief, conditions, no_progress).exposure
        return WeakPoint(kind, ids, route.unnoticed, text, score_route(exposure, route.steps, thief))

    def single_losses(
        self, items: Sequence[Light | Guard], speeds: Sequence[int], progress: Progress
    ) -> Iterator[WeakPoint]:
        """The lights or guards whose loss alone helps the thief.

        A loss never hurts him, so if the loss of many is no help, none of them need be tried.
        """
        ids = tuple(item.id for item in items)
        conditions = leaving_out(self._search.conditions, ids)
        if not (items and (better := self._routes_under(conditions, speeds, cancel_only(progress)))):
            return
        if len(items) > 1:
            speeds, middle = [route.speed for route in better], len(items) // 2
            yield from self.single_losses(items[:middle], speeds, part(progress, 0, 2))
            yield from self.single_losses(items[middle:], speeds, part(progress, 1, 2))
        elif isinstance(item := items[0], Light):
            yield self._weak_point("light", ids, better[0], f"Snuff {describe_item(self._search.plan, item)}")
        else:
            yield self._weak_point("guard", ids, better[0], f"Knock out {self._search.plan.name_of(item)}")

    def blackout(self, progress: Progress) -> Iterator[WeakPoint]:
        """Stopping the generators, if that helps the thief."""
        conditions = replace(self._search.conditions, power_off=True)
        for route in self._routes_under(conditions, self._search.thief.speeds, progress)[:1]:
            yield self._weak_point("power", (), route, "Stop the generators")

    def arrows(self, singles: Sequence[WeakPoint], progress: Progress) -> WeakPoint | None:
        """The best use of his water arrows, among the flames that are best alone or light the best routes."""
        worst_first = sorted(self._better_routes, key=lambda route: -route.exposure)
        routes = {route.cell_route.cells.tobytes(): route for route in worst_first}
        volleys = [self._volley_for(route, cancel_only(progress)) for route in [*routes.values()][-_ROUTES_AIMED_FOR:]]
        volleys.append(tuple(point.ids[0] for point in sorted(singles, key=lambda point: -point.unnoticed)[:ARROWS]))
        opened = {
            volley: self._best_without(volley, part(progress, index, len(volleys)))
            for index, volley in enumerate(dict.fromkeys(volleys))
        }
        best = max(opened, key=lambda volley: (round(opened[volley].unnoticed, 9), -len(volley)))
        if (route := opened[best]).unnoticed == self.baseline.unnoticed:
            return None
        for spared in best:
            fewer = tuple(id for id in best if id != spared)
            if (other := self._best_without(fewer, cancel_only(progress, 1))).unnoticed >= route.unnoticed - 1e-9:
                best, route = fewer, other
        plan = self._search.plan
        targets = listed(describe_item(plan, light) for light in plan.mansion.lights if light.id in best)
        text = capitalized(f"{counted(len(best), 'water arrow')}, at {targets}")
        return self._weak_point("arrows", best, route, text)

    def _volley_for(self, route: ScoredRoute, progress: Progress) -> tuple[str, ...]:
        """Puts out every flame on the route, and lights again those that he minds least.

        Choosing one at a time would miss two flames that light the same spot.
        """
        exposure, steps = self._search.exposure, route.steps
        out = [light.id for light in flames_lighting(exposure, steps)]

        def exposure_with(lit: str) -> float:
            conditions = leaving_out(exposure.conditions, {*out} - {lit})
            search = RouteSearch(exposure.plan, self._search.thief, conditions, progress)
            return float(search.exposure.along(steps).sum())

        while len(out) > ARROWS:
            out.remove(min(out, key=exposure_with))
        return tuple(out)
