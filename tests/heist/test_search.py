"""The search against Dijkstra on the time-expanded graph, and its routes against the rules."""

import math
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import mode

import numpy as np
import pytest
import shapely

from mansion import probe
from mansion.caching import clear_caches
from mansion.edit.items import add_items
from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import sample_grid
from mansion.game.movement.lattice import Moves
from mansion.heist.search.cheapest_route import INCH_COST, PHASE_COST, cheapest_route
from mansion.heist.search.exposure import CERTAIN
from mansion.heist.search.route_search import RouteSearch
from mansion.heist.search.safest_route import safest_route
from mansion.heist.thief import Thief
from mansion.overlays.risk import RiskField
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from named_items import fixture
from random_mansions import WINGED, random_mansion
from reference import heist as reference
from reference.level import Level, cell_centres, shapely_lines
from samples import sample

SEEDS = (20, 30, 12, 0, 2, 8, 10, 11, 15, WINGED[0], WINGED[5])
THIEF = Thief(turns=9)


@cache
def robbed(seed):
    """A random mansion with a treasure in its first room, and its heist."""
    mansion = random_mansion(seed)
    room = mansion.rooms[0]
    middle = shapely.Polygon(room.outline).representative_point()
    mansion = add_items(mansion, fixture("prize", middle.x, middle.y, "treasure", level=room.level))
    return mansion, safest_route(plan_of(mansion), THIEF, Conditions(), no_progress)


class PlainLattice:
    def __init__(self, mansion):
        self.plan = plan = plan_of(mansion)
        self.levels = {number: Level(mansion, number) for number in plan.levels}
        corners = np.concatenate([room.outline for room in mansion.rooms])
        offsets = (mode((along % 0.5).round(6) % 0.5) for along in corners.T)
        self.box = plan.grounds.shifted(complex(*(each if each <= 0.25 else each - 0.5 for each in offsets)))
        self.centres = cell_centres(self.box, 2).ravel().round(9)
        self.cells, self.settled, self.floors, self.walls = [], [], {}, {}
        for number, level in self.levels.items():
            settled = level.off_wall(self.centres)
            self.floors[number] = shapely.contains_xy(shapely.union_all(level.shapes), settled.real, settled.imag)
            self.floors[number] |= number == 0
            self.cells += [(at, number) for at in self.centres[self.floors[number]].tolist()]
            self.settled += [(at, number) for at in settled[self.floors[number]].tolist()]
            drops = [(hole.start, hole.end) for hole in level.holes if number and len(hole.beside) < 2]
            self.walls[number] = shapely.multilinestrings(shapely_lines(*np.array(level.walls + drops).T))
        west, north, east, south = self.box
        inner = [west + 0.5 < at.real < east - 0.5 and north + 0.5 < at.imag < south - 0.5 for at, _ in self.cells]
        self.edge = np.flatnonzero(
            [level == 0 and not is_in for (_, level), is_in in zip(self.cells, inner, strict=True)]
        )

    def joined_to(self, at, level):
        """The cells within about half an inch that no wall parts from a point, the nearest first."""
        at = complex(self.levels[level].off_wall(at))
        near = [n for n, (centre, own) in enumerate(self.settled) if own == level and abs(centre - at) < 1.1]
        near = [n for n in near if not self.walls[level].dwithin(shapely_lines(at, self.settled[n][0]), 1e-9)]
        return sorted(near, key=lambda n: round(abs(self.settled[n][0] - at), 3))

    def exposures(self, speed, **senses):
        columns = []
        for level, floor in self.floors.items():
            noticing = RiskField(
                self.plan, sample_grid(level, self.plan.layout(level), self.box, 2), Conditions(speed=speed)
            )
            columns.append(np.array([risk.ravel()[floor] for risk in noticing.risks(THIEF.phases, **senses)]))
        return np.minimum(-np.log(np.maximum(1 - np.hstack(columns), 1e-300)), CERTAIN)

    def least_cost(self, speed):
        mansion, (treasure,) = self.plan.mansion, self.plan.treasures
        shape = shapely.Polygon(mansion.rooms[0].outline)
        goal = [
            number
            for number, ((centre, level), (at, _)) in enumerate(zip(self.cells, self.settled, strict=True))
            if level == treasure.level and abs(centre - complex(*treasure.at)) <= 0.501
            if shapely.contains_xy(shape, at.real, at.imag)
        ]
        flights = []
        for stairs in mansion.stairs:
            foot, head = (self.joined_to(complex(*stairs.at), stairs.level + up) for up in (0, 1))
            flights += [(foot[0], head[0]), (head[0], foot[0])] if foot and head else []
        steps = reference.hops_between(self.cells, speed)
        graph = reference.time_expanded(
            steps[~reference.crosses(self.settled, steps, self.walls)],
            np.array(flights, dtype=int).reshape(-1, 2),
            math.ceil(18 / (speed + 3)),
            self.edge,
            np.array(goal, dtype=int),
            self.exposures(speed, hears=False),
            self.exposures(speed, sees=False),
        )
        return reference.least_cost(graph, self.edge, len(self.cells))


@cache
def plain_lattice(seed):
    return PlainLattice(robbed(seed)[0])


@pytest.mark.parametrize("seed", SEEDS)
def test_the_search_equals_dijkstra(seed):
    _, heist = robbed(seed)
    cost = min(map(plain_lattice(seed).least_cost, THIEF.speeds))
    assert bool(heist.steps) == math.isfinite(cost)
    if cost < 20:
        assert -math.log(heist.unnoticed) + len(heist.steps) * reference.PHASE_COST == pytest.approx(cost, abs=1e-9)
    else:
        assert heist.unnoticed < 1e-8


def test_the_seeds_hold_risky_routes_and_stairs():
    heists = [robbed(seed)[1] for seed in SEEDS]
    assert sum(0.001 < heist.unnoticed < 1 for heist in heists) >= 2
    assert any(len({step.level for step in heist.steps}) > 1 for heist in heists)


@pytest.mark.parametrize("seed", SEEDS)
def test_no_step_is_too_long_or_crosses_a_wall(seed):
    mansion, heist = robbed(seed)
    lattice = plain_lattice(seed)
    numbers = [lattice.cells.index((np.round(step.at, 9), step.level)) for step in heist.steps]
    assert {*numbers[:1], *numbers[-1:]} <= {*lattice.edge}
    for (before, start), (after, end) in pairwise(zip(heist.steps, numbers, strict=True)):
        assert after.phase == before.phase + 1 <= 6 * THIEF.turns
        if before.level != after.level:
            assert any(abs(complex(*stairs.at) - after.at) < 1.1 for stairs in mansion.stairs)
        elif start != end:
            assert abs(after.at - before.at) <= (heist.speed + 3) / 6 + 1e-9
            assert not reference.crosses(lattice.settled, np.array([(start, end)]), lattice.walls).any()


@pytest.mark.parametrize("seed", SEEDS[:2])
def test_each_steps_risk_is_what_a_probe_gives(seed):
    mansion, heist = robbed(seed)
    for step in heist.steps:
        (found,) = probe(mansion, [(step.at.real, step.at.imag, step.level)], phase=step.phase, speed=heist.speed)[
            "points"
        ]
        assert step.risk == pytest.approx(1 - (1 - found["seen"]) * (1 - found["heard"] * step.moving), abs=1e-9)
    assert heist.unnoticed == pytest.approx(math.prod(1 - step.risk for step in heist.steps) * bool(heist.steps))


@pytest.mark.parametrize("seed", range(20))
def test_the_kernel_equals_dijkstra_on_random_costs(seed):
    random, count, shifts = np.random.default_rng(seed), 40, np.array([-7, -1, 1, 7])
    origins = np.arange(count) - shifts[:, None]
    opened = (origins >= 0) & (origins < count) & (random.random(origins.shape) < 0.7)
    flights = random.choice(count, (3, 2), replace=False)
    moves = Moves(shifts, np.where(opened, 1.0, math.inf), flights, seed % 4 + 2, np.array([0, 5]), np.array([22, 39]))
    seen, heard = random.random((2, 25, count)) * (random.random((2, 25, count)) < 0.6)
    steps = np.column_stack([origins[opened], np.nonzero(opened)[1]])
    graph = reference.time_expanded(steps, *moves[2:], seen, heard)
    least, cell_route = reference.least_cost(graph, moves.edge, count), cheapest_route(moves, seen, heard, no_progress)
    assert (cell_route.cost if cell_route else math.inf) == pytest.approx(least, abs=25 * INCH_COST)
    if cell_route:
        paid = (
            seen[cell_route.phases, cell_route.cells]
            + heard[cell_route.phases, cell_route.cells] * cell_route.moving
            + PHASE_COST
        )
        assert paid.sum() == pytest.approx(least, abs=1e-12)
        assert {*cell_route.cells} & {*moves.goal}


def test_the_costs_are_the_same_in_the_smallest_batches(monkeypatch):
    def costs():
        clear_caches()
        exposure = RouteSearch(plan_of(sample("house")), Thief(turns=3), Conditions(), no_progress).exposure
        return exposure.seen(no_progress), exposure.heard(3, no_progress)

    usual = costs()
    monkeypatch.setattr("mansion.heist.search.perception._PAIRS_AT_ONCE", 1)
    monkeypatch.setattr("mansion.heist.search.perception._LISTENERS_AT_ONCE", 1)
    assert all(each.any() for each in usual)
    assert np.array_equal(costs(), usual)


def test_a_faster_thief_never_does_worse():
    plan = plan_of(robbed(SEEDS[0])[0])
    heists = [safest_route(plan, replace(THIEF, speed=speed), Conditions(), no_progress) for speed in range(1, 7)]
    assert all(slower.unnoticed <= faster.unnoticed + 1e-12 for slower, faster in pairwise(heists))
