"""Whole generated mansions: legal, within their money, and robbable."""

import math
import os
import re
from dataclasses import replace
from functools import cache
from random import Random
from typing import get_args

import pytest

from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.errors import MansionError
from mansion.generate import balancing
from mansion.generate.building import build_mansion
from mansion.generate.door_graph import DoorGraph
from mansion.generate.empty_house import empty_house
from mansion.generate.plans.house import least_rooms
from mansion.generate.request import Request, suggested_budget
from mansion.heist.advice.changes import Change
from mansion.heist.search.no_way import why_no_way
from mansion.heist.thief import Thief
from mansion.model.kinds import Trait
from mansion.model.rules import house_rule_ranges, suggested_prices
from mansion.plan.decoys import is_bedroom
from mansion.plan.plan import Plan
from mansion.progress import Cancelled
from scripted_playtests import scripted_game

THOROUGH = bool(os.environ.get("MANSION_THOROUGH"))
EXPECTED_ADVICE = {"patrol-distraction", "treasure-room-obvious"}
SMALL = Request(rooms=7, levels=2, seed=1)
small_house = cache(lambda: build_mansion(SMALL))


def random_request(seed, most_rooms):
    """A request under the book's prices, the suggested ones, or odd ones, from half to 1.5 times the usual budget."""
    random = Random(seed)
    rooms = round(math.exp(random.uniform(math.log(6), math.log(most_rooms))))
    odd = {key: random.choice((0, 3, 12.5, 40)) for key in house_rule_ranges() if key.endswith(".price")}
    rules = ({}, suggested_prices(), {}, dict(random.sample(sorted(odd.items()), 20)))[seed % 4]
    return Request(
        rooms=rooms,
        levels=random.choice([levels for levels in (1, 2, 3, 4) if least_rooms(levels) <= rooms]),
        budget=round(random.uniform(0.5, 1.5) * suggested_budget(rooms, rules)),
        escape=random.choice((0.2, 0.4, 0.6)),
        seed=seed,
        house_rules=rules,
    )


def assert_sound(mansion, request):
    plan = Plan(mansion)
    assert {finding.code for finding in findings(plan)} <= EXPECTED_ADVICE
    assert (len(mansion.rooms), len(plan.levels)) == (request.rooms, request.level_count)
    assert (mansion.budget, mansion.house_rules) == (request.money, request.house_rules)
    assert 0.85 * request.money <= bill_of(plan).total <= request.money
    assert why_no_way(plan, Thief()) == ""
    assert mansion.guards
    assert sum(each.trait == "drunkard" for each in mansion.civilians) <= 1 + request.rooms / 20
    assert sum(each.kind == "rug" for each in mansion.fixtures) <= request.rooms


def sum_that_would_do(request):
    with pytest.raises(MansionError, match="would be enough") as refusal:
        build_mansion(request)
    return float(re.search(r"\$([\d,.]+) would be enough", str(refusal.value))[1].replace(",", ""))


@pytest.mark.parametrize("seed", range(200) if THOROUGH else (1, 4, 7))
def test_a_request_is_met_or_told_what_would_do(seed):
    request = random_request(seed, 60 if THOROUGH else 12)
    try:
        mansion = build_mansion(request)
    except MansionError:
        assert request.house_rules, "the book's prices always allow such a budget"
        mansion = build_mansion(request := replace(request, budget=sum_that_would_do(request)))
    assert_sound(mansion, request)


def test_the_usual_house_is_ready_to_play():
    mansion = build_mansion(Request())
    assert_sound(mansion, Request())
    assert mansion.moon is not None
    assert sum(room.decoy for room in mansion.rooms) == 2
    assert len({each.route.kind for each in mansion.civilians}) == 5
    assert {each.trait for each in mansion.civilians} >= {*get_args(Trait)}
    assert len({each.name for each in mansion.figures} - {""}) == len(mansion.figures)


@pytest.mark.parametrize("budget", [0, 100_000])
def test_the_sum_that_is_said_to_be_enough_is(budget):
    request = replace(SMALL, budget=sum_that_would_do(replace(SMALL, budget=budget)))
    assert_sound(build_mansion(request), request)


def test_where_everything_is_free_there_is_still_a_house():
    free = {key: 0 for key in house_rule_ranges() if key.endswith(".price")}
    mansion = build_mansion(replace(SMALL, house_rules=free))
    assert mansion.budget == 0
    assert mansion.guards
    assert mansion.lights


@pytest.mark.parametrize(("rooms", "escape"), [(5, 0.1), (8, 0.4), (12, 0.4)])
def test_a_bungalow_that_is_not_easy_has_no_window_by_the_treasure(rooms, escape):
    graph = DoorGraph(Plan(empty_house(Request(rooms=rooms, escape=escape, seed=9), is_rich=False)))
    assert not graph.treasure_has_a_way_out


@pytest.mark.parametrize("request_", [Request(rooms=6, seed=1), Request(rooms=26, levels=1, seed=12)])
def test_the_usual_budget_gives_bedrooms_a_floor_and_corridors_one_that_matches(request_):
    rooms = build_mansion(request_).rooms
    assert "dirt" not in {room.flooring for room in rooms if is_bedroom(room)}
    assert len({room.flooring for room in rooms if room.kind == "corridor"}) <= 1


def test_a_seed_repeats_and_another_does_not():
    assert build_mansion(SMALL) == small_house() != build_mansion(replace(SMALL, seed=2))


@pytest.mark.parametrize(
    "wrong",
    [
        {"rooms": 0},
        {"rooms": 6.5},
        {"levels": 7},
        {"budget": math.nan},
        {"budget": "300"},
        {"escape": 40},
        {"seed": None},
        {"house_rules": {"guards.green.prize": 1}},
        {"house_rules": {"guards.green.price": "1"}},
    ],
)
def test_a_bad_request_is_refused(wrong):
    with pytest.raises(MansionError):
        Request(**wrong)


def chance_by_weapons(mansion):
    return 1 / (1 + math.exp(sum(guard.skills.weapon for guard in mansion.guards) / 4 - 3.5))


def test_balancing_reaches_the_aim_with_other_people_in_the_same_house(monkeypatch):
    def play_batches(batches, progress):
        progress(1)
        return [[scripted_game(each, seed, chance_by_weapons(each)) for seed in seeds] for each, _, seeds in batches]

    monkeypatch.setattr(balancing, "play_batches", play_batches)
    before, shares = small_house(), []
    assert abs(chance_by_weapons(before) - SMALL.escape) > 0.2
    after = balancing.balance_mansion(before, SMALL, shares.append)
    assert chance_by_weapons(after) == pytest.approx(SMALL.escape, abs=0.1)
    assert (after.openings, after.fixtures) == (before.openings, before.fixtures)
    assert shares == sorted(shares)
    assert_sound(after, SMALL)


def test_where_no_staff_will_do_advice_is_taken_and_the_money_is_still_spent(monkeypatch):
    def play_batches(batches, progress):
        return [[scripted_game(each, seed, 0) for seed in seeds] for each, _, seeds in batches]

    def one_light_fewer(plan, aim, progress):
        assert (plan.mansion, aim.may_build) == (small_house(), False)
        return (Change("light", "", gone=(plan.mansion.lights[0].id,)),)

    monkeypatch.setattr(balancing, "play_batches", play_batches)
    monkeypatch.setattr(balancing, "balance", one_light_fewer)
    after = balancing.balance_mansion(small_house(), SMALL)
    assert small_house().lights[0].id not in Plan(after).items
    assert_sound(after, SMALL)


def test_building_and_balancing_can_be_cancelled():
    def cancel(share):
        raise Cancelled

    with pytest.raises(Cancelled):
        build_mansion(SMALL, cancel)
    with pytest.raises(Cancelled):
        balancing.balance_mansion(small_house(), SMALL, cancel)
