"""Advice that aims at a share of escapes. No test pins how well the thief plays."""

import math
import pickle
from dataclasses import replace
from random import Random

import pytest

from mansion import cost
from mansion.audit.check import errors
from mansion.edit.items import add_items
from mansion.errors import MansionError
from mansion.heist.advice.changes import apply_changes
from mansion.heist.advice.fair.aim import Aim
from mansion.heist.advice.fair.curve import Curve
from mansion.heist.advice.fair.easier import easier_ways
from mansion.heist.advice.fair.harder import harder_ways
from mansion.heist.advice.fair.search import balance
from mansion.heist.advice.fair.series import in_turn, versions_of
from mansion.heist.advice.fair.traffic import Traffic
from mansion.heist.advice.fair.ways import fair_advice
from mansion.model.items import Light
from mansion.plan.plan import plan_of
from mansion.progress import Cancelled, no_progress
from named_items import guard, post
from scripted_playtests import HOUSE, chance_by_guards, script_games, scripted_game


def with_guards(count, kind="green"):
    return add_items(HOUSE, *(guard(f"g{index}", post(1 + index, 9), kind) for index in range(count)))


def traffic_of(mansion):
    return Traffic(plan_of(mansion), [scripted_game(mansion, seed, 0.5) for seed in range(4)])


def legal_versions(mansion, steps, money=1e6, locked=(), may_build=True):
    return versions_of(plan_of(mansion), steps, Aim(spend=money, locked=locked, may_build=may_build), no_progress)


def test_traffic_counts_the_games_in_each_room_and_through_each_opening():
    traffic = traffic_of(with_guards(1))
    assert (traffic.entered, traffic.passed) == ({"hall": 4, "bedroom": 4}, {"front": 4, "pane": 4})
    assert [room.id for room in traffic.key_rooms()] == ["bedroom", "hall"]
    assert (traffic.wounded_by, traffic.how_often(1)) == ({"g0": 4}, "in 25% of games")


@pytest.mark.parametrize("ways", [harder_ways, easier_ways])
def test_every_version_is_legal_within_the_money_and_leaves_locked_items_alone(ways):
    mansion = add_items(with_guards(2, "experienced"), Light(id="lamp", kind="gas", at=(4, 8)))
    by_title, locked = ways(traffic_of(mansion)), {"g0", "hall"}
    assert all(by_title.values())
    versions = legal_versions(mansion, in_turn(*by_title.values()), 120, locked)
    assert len(versions) > 4
    for changes, changed, _ in versions:
        plan, ids = plan_of(changed), [id for change in changes for id in change.ids]
        assert (errors(plan), apply_changes(mansion, changes), len(ids)) == ([], changed, len({*ids}))
        assert cost(changed)["total"] <= cost(mansion)["total"] + 120
        assert all(plan.items[id] == plan_of(mansion).items[id] for id in locked)
        assert all(change.purpose.endswith(".") and change.spot for change in changes)


def test_a_seventh_guard_comes_with_his_barracks_or_not_at_all():
    mansion = with_guards(6)
    hire = harder_ways(traffic_of(mansion))["More guards"][:1]
    changes, changed, _ = legal_versions(mansion, hire)[1]
    assert [change.kind for change in changes] == ["guard", "room"]
    assert (changes[1].purpose, errors(plan_of(changed))) == ("By the rules, 7 guards need 1 barracks.", [])
    assert len(legal_versions(replace(mansion, house_rules={"rooms.barracks.price": 80}), hire, money=100)) == 1
    assert len(legal_versions(mansion, hire, may_build=False)) == 1


def test_the_last_way_to_the_treasure_is_never_walled_up():
    mansion = replace(HOUSE, openings=tuple(each for each in HOUSE.openings if each.id != "inner"))
    steps = harder_ways(traffic_of(mansion))["Bar his way"]
    assert ([step.change.gone for step in steps], len(legal_versions(mansion, steps))) == ([("pane",)], 1)


@pytest.mark.parametrize(
    "shares", [[0.9 - 0.07 * version for version in range(12)], [0.9] * 8 + [0.4] + [0.05] * 3], ids=["slope", "cliff"]
)
def test_the_curve_finds_the_version_at_the_aim(shares):
    curve, random = Curve([-0.3] * 11, 54, 60), Random(1)
    for _ in range(10):
        version = curve.best_version(0.4)
        curve.learn(version, sum(random.random() < shares[version] for _ in range(20)), 20)
    assert shares[curve.best_version(0.4)] == pytest.approx(0.4, abs=0.09)


@pytest.mark.parametrize(("guards", "escape"), [(0, 0.4), (6, 0.7)])
def test_balancing_reaches_the_aim_from_either_side(monkeypatch, guards, escape):
    script_games(monkeypatch, chance_by_guards)
    mansion = with_guards(guards, "elite")
    changes = balance(plan_of(mansion), Aim(escape=escape))
    assert chance_by_guards(apply_changes(mansion, changes)) == pytest.approx(escape, abs=0.15)


def test_a_step_that_jumps_over_the_aim_is_left_out(monkeypatch):
    def chance(mansion):
        return 0.02 if all(each.id != "pane" for each in mansion.openings) else chance_by_guards(mansion)

    script_games(monkeypatch, chance)
    mansion = with_guards(1)
    assert chance(apply_changes(mansion, balance(plan_of(mansion), Aim()))) == pytest.approx(0.4, abs=0.15)


def test_advice_is_confirmed_on_dice_that_the_search_never_used(monkeypatch):
    played, shares = script_games(monkeypatch, chance_by_guards), []
    advice = fair_advice(plan_of(HOUSE), Aim(), shares.append)
    *searched, confirmed = played
    assert {*confirmed[0].seeds}.isdisjoint(seed for call in searched for batch in call for seed in batch.seeds)
    assert sum(len(batch.seeds) for call in played for batch in call) <= 900
    best = advice.ways[0]
    changed = apply_changes(HOUSE, best.changes)
    escapes = [scripted_game(changed, seed, chance_by_guards(changed)).escaped for seed in confirmed[0].seeds]
    assert (best.title, best.reaches_aim, best.is_noise) == ("More guards", True, False)
    assert best.after.share == sum(escapes) / advice.runs
    assert best.spent == cost(changed)["total"] - cost(HOUSE)["total"]
    assert (shares, pickle.loads(pickle.dumps(advice))) == (sorted(shares), advice)


def test_a_way_that_luck_flattered_in_the_search_is_searched_again(monkeypatch):
    def chance(mansion):
        is_confirming = any(len(batch.seeds) == 100 for call in played for batch in call)
        return chance_by_guards(mansion) ** (1 if is_confirming else 5)

    played = script_games(monkeypatch, chance)
    best = fair_advice(plan_of(HOUSE), Aim()).ways[0]
    first, second = (call for call in played if call and len(call[0].seeds) == 100)
    assert {*first[0].seeds}.isdisjoint(second[0].seeds)
    assert apply_changes(HOUSE, best.changes) == second[1].mansion != first[1].mansion


def test_advice_says_when_the_budget_is_too_small_and_when_a_difference_is_noise(monkeypatch):
    script_games(monkeypatch, chance_by_guards)
    advice = fair_advice(plan_of(replace(HOUSE, budget=cost(HOUSE)["total"] + 25)), Aim())
    assert advice.summary.endswith("No way was found to reach 40% within the $25 that the budget leaves.")
    assert advice.ways[0].outcome.endswith("easier than the aim of 40%. The difference may be only noise.")


def test_a_way_that_goes_far_past_the_aim_is_not_offered_beside_one_that_reaches_it(monkeypatch):
    def chance(mansion):
        if len(mansion.guards) > 1:
            return 0
        return 0.4 if mansion.lights else 1

    script_games(monkeypatch, chance)
    advice = fair_advice(plan_of(with_guards(1)), Aim())
    assert [(way.title, way.reaches_aim) for way in advice.ways] == [("Light and loud floors", True)]


def test_a_house_that_is_fair_already_is_left_alone(monkeypatch):
    script_games(monkeypatch, lambda mansion: 0.4)
    advice = fair_advice(plan_of(HOUSE), Aim())
    assert (advice.ways, advice.summary[:17], balance(plan_of(HOUSE), Aim())) == ((), "Nothing is needed", ())


def test_advice_can_be_cancelled(monkeypatch):
    def cancel_halfway(share):
        if share > 0.3:
            raise Cancelled

    script_games(monkeypatch, chance_by_guards)
    with pytest.raises(Cancelled):
        balance(plan_of(HOUSE), Aim(), cancel_halfway)


@pytest.mark.parametrize("escape", [40, -0.1, math.nan, "half"])
def test_a_share_must_be_from_0_to_1(escape):
    with pytest.raises(MansionError, match="share of escapes must be from 0 to 1"):
        Aim(escape=escape)
