"""What the thief would gain by one act of sabotage, and by a few water arrows."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from mansion.fields.conditions import Conditions
from mansion.heist.flames import burning_flames, flames_lighting, leaving_out
from mansion.heist.search.no_way import why_no_way
from mansion.heist.search.route_search import RouteSearch, ScoredRoute
from mansion.heist.thief import Thief
from mansion.model.items import Guard, Light
from mansion.model.rules import RULEBOOK
from mansion.plan.descriptions import describe_item
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, part
from mansion.words import capitalized, counted, listed, percent

ARROWS = RULEBOOK.whole("thief.water_arrows")
_NOTABLE = 0.001
"""The least rise in his chance that is reported."""
_ROUTES_AIMED_FOR = 4


class WeakPoint(NamedTuple):
    kind: Literal["light", "guard", "power", "arrows"]
    ids: tuple[str, ...]
    """What `Conditions.left_out` needs to show it. For the power, nothing."""
    unnoticed: float
    text: str


@dataclass(frozen=True, slots=True)
class WeakPoints:
    unnoticed: float
    """His chance as things stand."""
    summary: str
    points: tuple[WeakPoint, ...] = ()
    """The weakest first. What is not listed gains him less than a tenth of a percentage point."""
    arrows: WeakPoint | None = None


def weak_points_of(plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> WeakPoints:
    progress(0)
    if blocked := why_no_way(plan, thief):
        return WeakPoints(0.0, blocked)
    search = RouteSearch(plan, thief, conditions, between(progress, 0, 0.1))
    saboteur = _Saboteur(search, search.best(between(progress, 0.1, 0.15)))
    before = saboteur.usual.unnoticed
    if before > 1 - _NOTABLE:
        return WeakPoints(before, f"He has no need of sabotage: his chance is {percent(before)} already.")
    flames = burning_flames(plan, conditions)
    guards = [*filter(conditions.watches, plan.mansion.guards)]
    lights = [*saboteur.culprits(flames, thief.speeds, between(progress, 0.15, 0.55))]
    arrows = saboteur.arrows(lights, between(progress, 0.55, 0.65))
    points = [*lights, *saboteur.culprits(guards, thief.speeds, between(progress, 0.65, 0.95))]
    points += saboteur.blackout(between(progress, 0.95, 1))
    points.sort(key=lambda point: -point.unnoticed)
    tried = f"Of {counted(len(flames), 'flame')}, {counted(len(guards), 'guard')} and the power"
    summary = f"{tried}, {len(points) or 'none'} would raise his chance from {percent(before)} if lost alone."
    return WeakPoints(before, summary, tuple(points), arrows)


class _Saboteur:
    def __init__(self, search: RouteSearch, usual: ScoredRoute) -> None:
        self._survey, self.usual = search, usual
        self._gains: list[ScoredRoute] = []
        """Every better route that has come to light."""

    def _better(self, conditions: Conditions, speeds: Sequence[int], progress: Progress) -> list[ScoredRoute]:
        """At each Speed at which he does notably better than as things stand, the best first."""
        search = RouteSearch(self._survey.plan, self._survey.thief, conditions, cancel_only(progress))
        found = [
            each for each in search.best_routes(speeds, progress) if each.unnoticed >= self.usual.unnoticed + _NOTABLE
        ]
        self._gains += found
        return sorted(found, key=lambda route: route.exposure)

    def _chance_without(self, ids: Collection[str], progress: Progress) -> float:
        better = self._better(leaving_out(self._survey.conditions, ids), self._survey.thief.speeds, progress)
        return (better or [self.usual])[0].unnoticed

    def culprits(
        self, items: Sequence[Light | Guard], speeds: Sequence[int], progress: Progress
    ) -> Iterator[WeakPoint]:
        """Losing a light or a guard never hurts him. So if the loss of many is no help, none of them need be tried."""
        ids = tuple(item.id for item in items)
        conditions = leaving_out(self._survey.conditions, ids)
        if not (items and (better := self._better(conditions, speeds, cancel_only(progress)))):
            return
        if len(items) > 1:
            speeds, middle = [route.speed for route in better], len(items) // 2
            yield from self.culprits(items[:middle], speeds, part(progress, 0, 2))
            yield from self.culprits(items[middle:], speeds, part(progress, 1, 2))
        elif isinstance(item := items[0], Light):
            yield WeakPoint("light", ids, better[0].unnoticed, f"Snuff {describe_item(self._survey.plan, item)}")
        else:
            yield WeakPoint("guard", ids, better[0].unnoticed, f"Knock out {self._survey.plan.name_of(item)}")

    def blackout(self, progress: Progress) -> Iterator[WeakPoint]:
        conditions = replace(self._survey.conditions, power_off=True)
        for route in self._better(conditions, self._survey.thief.speeds, progress)[:1]:
            yield WeakPoint("power", (), route.unnoticed, "Stop the generators")

    def arrows(self, singles: Sequence[WeakPoint], progress: Progress) -> WeakPoint | None:
        """Tries the flames that are best alone, and those that light the best routes in the dark."""
        routes = {
            each.cell_route.cells.tobytes(): each for each in sorted(self._gains, key=lambda each: -each.exposure)
        }
        volleys = [self._volley_for(route, cancel_only(progress)) for route in [*routes.values()][-_ROUTES_AIMED_FOR:]]
        volleys.append(tuple(point.ids[0] for point in sorted(singles, key=lambda point: -point.unnoticed)[:ARROWS]))
        chances = {
            volley: self._chance_without(volley, part(progress, index, len(volleys)))
            for index, volley in enumerate(dict.fromkeys(volleys))
        }
        best = max(chances, key=lambda volley: (round(chances[volley], 9), -len(volley)))
        if (chance := chances[best]) == self.usual.unnoticed:
            return None
        for spared in best:
            fewer = tuple(id for id in best if id != spared)
            if self._chance_without(fewer, cancel_only(progress, 1)) >= chance - 1e-9:
                best = fewer
        plan = self._survey.plan
        targets = listed(describe_item(plan, light) for light in plan.mansion.lights if light.id in best)
        return WeakPoint("arrows", best, chance, capitalized(f"{counted(len(best), 'water arrow')}, at {targets}"))

    def _volley_for(self, route: ScoredRoute, progress: Progress) -> tuple[str, ...]:
        """Puts out every flame on the route, and lights again those that he minds least.

        Choosing one at a time would miss two flames that light the same spot.
        """
        watch, steps = self._survey.exposure, route.steps
        out = [light.id for light in flames_lighting(watch, steps)]

        def exposure_beside(lit: str) -> float:
            conditions = leaving_out(watch.conditions, {*out} - {lit})
            return float(RouteSearch(watch.plan, self._survey.thief, conditions, progress).exposure.along(steps).sum())

        while len(out) > ARROWS:
            out.remove(min(out, key=exposure_beside))
        return tuple(out)
