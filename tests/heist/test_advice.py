"""Advice is legal, affordable and true."""

import pickle
from dataclasses import replace

import pytest

from mansion import cost
from mansion.audit.check import errors
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.heist.advice.advise import advice_for, before_and_after
from mansion.heist.advice.changes import apply_changes
from mansion.heist.advice.proposals import Proposals
from mansion.heist.search.route_search import RouteSearch
from mansion.heist.search.safest_route import safest_route
from mansion.heist.thief import Thief
from mansion.model.items import Light
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from named_items import civilian, fixture, guard, line, mansion_of, opening, post, room
from samples import sample

BRIEF = Thief(turns=6)


def advise(mansion, spend, thief=BRIEF):
    return advice_for(plan_of(mansion), spend, thief, Conditions(), no_progress)


def chance(mansion, thief=BRIEF, **switches):
    return safest_route(plan_of(mansion), thief, Conditions(**switches), no_progress).unnoticed


def test_sixty_dollars_at_least_halve_his_chance_in_the_worked_example():
    mansion, thief = sample("worked"), Thief()
    advice = advise(mansion, 60, thief)
    assert advice.after <= advice.before / 2 == chance(mansion, thief) / 2
    assert pickle.loads(pickle.dumps(advice)) == advice
    better = apply_changes(mansion, advice.changes)
    assert (errors(plan_of(better)), chance(better, thief)) == ([], advice.after)
    assert (
        cost(better)["total"] - cost(mansion)["total"]
        == advice.spent
        == sum(tip.price for tip in advice.priced_changes)
        <= 60
    )
    for count, tip in enumerate(advice.priced_changes, 1):
        assert chance(apply_changes(mansion, advice.changes[:count]), thief) == tip.after
        assert apply_changes(mansion, [tip.change]) != mansion


def only(*affordable):
    """House rules under which nothing else can be bought."""
    dear = "lights.candle", "lights.torch", "lights.gas", "floors.wood", "floors.marble", "floors.metal", "guards.green"
    return {f"{key}.price": 1000 for key in (*dear, "guards.professional") if key not in affordable}


def test_two_equally_safe_ways_are_both_closed_although_neither_change_helps_alone():
    mansion = mansion_of(
        room("vault", 6, 0, 8, 2, "vault", carpet=True),
        room("west", 0, 0, 6, 2, carpet=True),
        room("east", 8, 0, 14, 2, carpet=True),
        *(opening(f"door{x}", x, 0.5) for x in (0, 6, 8, 14)),
        fixture("prize", 7, 1, "treasure"),
        civilian("left", post(0.1, 1.9, 60), "noble_guest"),
        civilian("right", post(13.9, 1.9, 300), "noble_guest"),
        house_rules={**only("lights.torch"), "carpet.price": -1000},
    )
    advice = advise(mansion, 40)
    lights = [change for change in advice.changes if change.kind == "light"]
    assert (advice.before, len(lights)) == (1, 2)
    assert {chance(apply_changes(mansion, [change])) for change in advice.changes} == {1}
    assert advice.after < 0.5


def hall(*more, **keys):
    return mansion_of(
        room("hall", 0, 0, 6, 3), opening("front", 0, 1.5), fixture("prize", 3, 1.5, "treasure"), *more, **keys
    )


def test_it_prefers_a_defence_that_a_water_arrow_does_not_undo():
    mansion = hall(
        civilian("guest", post(4.5, 1.5, 270), "noble_guest"),
        house_rules=only("lights.gas", "floors.metal") | {"floors.metal.price": 30},
    )
    lit = replace(mansion, lights=(Light(id="gas", kind="gas", at=(3, 1.5)),))
    advice = advise(mansion, 30)
    assert [change.kind for change in advice.changes if change.kind not in ("moon", "door")] == ["floor"]
    assert chance(lit) < advice.after == chance(apply_changes(mansion, advice.changes), snuffed=True) < 0.5


def test_every_kind_of_change_is_proposed():
    things = fixture("rug", 1, 1.5, "rug"), fixture("table", 2, 0.5), guard("walker", line((5, 0.5), (5, 2.5)))
    search = RouteSearch(plan_of(hall(*things)), BRIEF, Conditions(), no_progress)
    proposals = [*Proposals(search.exposure, search.best(no_progress).steps, 100)]
    assert {change.kind for change in proposals} == {
        "light",
        "floor",
        "guard",
        "patrol",
        "rug",
        "furniture",
        "door",
        "moon",
    }
    assert all(apply_changes(search.plan.mansion, [change]) != search.plan.mansion for change in proposals)


def test_a_free_change_needs_no_money():
    mansion = hall(opening("window", 3, 0, "window"), civilian("guest", post(5.9, 1.5, 270), "noble_guest"))
    advice = advise(mansion, 0)
    assert ([change.kind for change in advice.changes], advice.spent) == (["moon"], 0)
    assert advice.after < advice.before


def test_it_keeps_within_the_budget():
    advice = advise(hall(budget=20), 500)
    assert (advice.priced_changes, advice.after) == ((), 1)
    assert advice.summary.endswith("The budget leaves only $20.")


def test_it_adds_no_guard_who_would_need_a_barracks():
    guards = (guard(f"g{n}", line((n + 0.5, 14), (n + 0.5, 15))) for n in range(6))
    mansion = hall(room("cell", 0, 13, 6, 16), *guards, house_rules=only("guards.green", "lights.candle"))
    assert "guard" not in [change.kind for change in advise(mansion, 35).changes]
    assert "guard" in [change.kind for change in advise(replace(mansion, guards=mansion.guards[:5]), 35).changes]


def test_nothing_is_needed_where_there_is_no_way_in():
    assert advise(replace(hall(), openings=()), 50).summary.startswith("Nothing is needed. There is no way in")


@pytest.mark.parametrize("spend", [-1, float("nan"), float("inf")])
def test_a_sum_that_makes_no_sense_is_refused(spend):
    with pytest.raises(MansionError, match="the sum to spend"):
        advise(hall(), spend)


def test_before_and_after():
    assert [before_and_after(spent, 0.62, 0.18) for spent in (30, -5)] == ["+$30: 62% to 18%", "−$5: 62% to 18%"]


def test_a_sure_defence_that_rests_on_one_flame_is_backed_up():
    mansion = hall(guard("sentry", post(5.5, 1.5, 270)), Light(id="gas", kind="gas", at=(3, 1.5)))
    advice = advise(mansion, 30)
    assert (advice.before, chance(mansion, snuffed=True)) == (0, 1)
    assert chance(apply_changes(mansion, advice.changes), left_out=frozenset({"gas"})) < 0.1
    assert "With one water arrow: 100% to" in advice.summary


def test_money_that_is_left_over_backs_up_the_guard_on_whom_all_rests():
    mansion, shares = hall(guard("sentry", post(5.5, 1.5, 270), "elite")), []
    advice = advice_for(plan_of(mansion), 85, BRIEF, Conditions(), shares.append)
    better = apply_changes(mansion, advice.changes)
    assert advice.after == chance(better) < 0.001
    assert chance(better, left_out=frozenset({"sentry"})) < 0.1
    assert "in case G1 Elite guard is knocked out: 100% to" in advice.summary
    assert (advice.spent <= 85, shares) == (True, sorted(shares))


def test_no_guard_is_posted_on_the_base_of_another():
    search = RouteSearch(plan_of(hall(guard("sentry", post(4, 1.5)))), BRIEF, Conditions(), no_progress)
    proposals = Proposals(search.exposure, search.best(no_progress).steps, 25)
    assert min(abs(change.spot.at - (4 + 1.5j)) for change in proposals if change.kind == "guard") >= 1
