"""Routes that can be worked out by hand, and what is said about them."""

import pickle
from dataclasses import replace

import pytest

from mansion.caching import clear_caches
from mansion.edit.items import add_items, remove_items
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.heist.search.safest_route import safest_route
from mansion.heist.search.sketched_route import score_sketch
from mansion.heist.thief import Thief
from mansion.heist.weak_points import weak_points_of
from mansion.model.items import Light, Stairs, ThiefRoute
from mansion.plan.plan import plan_of
from mansion.progress import Cancelled, no_progress
from named_items import fixture, guard, mansion_of, opening, post, room

THIEF = Thief(turns=12)
HALL = room("hall", 0, 0, 8, 3, carpet=True), opening("front", 0, 1.5), fixture("prize", 3, 1.5, "treasure")
STARE = guard("sentry", post(7.5, 1.5, 270))


def lamp(id, x, y, kind="gas", **more):
    return Light(id=id, kind=kind, at=(x, y), **more)


def rob(*items, thief=THIEF, **switches):
    return safest_route(plan_of(mansion_of(*items)), thief, Conditions(**switches), no_progress)


def story(heist):
    return " ".join(passage.text for passage in heist.story)


def test_a_lit_hall_under_a_stare_is_hopeless_but_still_has_a_least_exposed_route():
    heist = rob(*HALL, STARE, lamp("gas", 3, 1.5))
    assert heist.unnoticed == 0
    assert [step.phase for step in heist.steps if step.risk == 1] == [heist.theft + step for step in (-1, 0, 1)]
    assert "least exposed" in heist.summary
    assert heist.threats[0].text == "G1 Green guard will see him in Hallway (100%)."


def test_the_same_hall_in_the_dark_is_safe():
    heist = rob(*HALL, STARE)
    assert (heist.unnoticed, heist.threats) == (1, ())


@pytest.mark.parametrize("switches", [{"snuffed": True}, {"left_out": frozenset({"sentry"})}, {"who": "civilians"}])
def test_it_obeys_the_switches(switches):
    assert rob(*HALL, STARE, lamp("gas", 3, 1.5), **switches).unnoticed == 1


def test_a_figure_keeps_his_own_senses_when_only_he_has_moved():
    things = *HALL, lamp("candle", 3, 1.5, "candle"), guard("dreamer", post(7.25, 2.5, 90), "elite")
    rob(guard("sentry", post(7.25, 1.5, 270)), *things)
    after_an_edit = rob(guard("sentry", post(7.25, 1.25, 270)), *things)
    assert [threat.id for threat in after_an_edit.threats] == ["sentry"]
    clear_caches()
    assert after_an_edit == rob(guard("sentry", post(7.25, 1.25, 270)), *things)


def test_an_alarmed_guard_may_see_him_in_the_dark():
    heist = rob(*HALL, STARE, mood="alarm")
    assert heist.unnoticed == pytest.approx((25 / 36) ** sum(step.risk > 0 for step in heist.steps))
    assert heist.unnoticed < 1


def test_among_equally_safe_routes_he_takes_the_quickest_straightest_and_earliest():
    heist = rob(*HALL)
    assert (heist.speed, heist.steps[0].phase, len(heist.steps)) == (3, 0, 15)
    assert sum(abs(a.at - b.at) for a, b in zip(heist.steps, heist.steps[1:], strict=False)) == 13
    assert story(heist) == (
        "He comes from the west and goes through the door into Hallway. "
        "He takes the treasure and goes through the door out to the grounds. He gets away to the west."
    )


def test_he_waits_out_a_turning_guard():
    """There and back takes more than one turn, and only the pillar hides him while the guard looks."""
    hall = room("hall", 0, 0, 12, 3, carpet=True), opening("front", 0, 1.5), fixture("prize", 4.5, 0.5, "treasure")
    lights = lamp("near", 2, 1.5, "electric"), lamp("far", 7, 1.5, "electric")
    turning, pillar = guard("sentry", post(11.5, 2.9, 270, sweep=180)), fixture("pillar", 5.5, 0.5)
    heist = rob(*hall, *lights, turning, pillar)
    assert heist.unnoticed == 1
    assert "waits" in story(heist)
    assert rob(*hall, *lights, turning).unnoticed == 0


def test_he_slows_down_on_a_loud_floor():
    hall = room("hall", 0, 0, 8, 3, floor="marble"), *HALL[1:]
    heist = rob(*hall, guard("sentry", post(7.5, 1.5, 90)))
    assert (heist.speed, heist.unnoticed) == (1, 1)


TOWER = (
    room("foot", 0, 0, 3, 3, "stairway"),
    room("head", 0, 0, 3, 3, "stairway", level=1),
    room("vault", 3, 0, 6, 3, "vault", level=1),
    opening("front", 0, 1.5),
    opening("inner", 3, 1.5, level=1),
    opening("high", 6, 1.5, "window", level=1),
    fixture("prize", 5, 1.5, "treasure", level=1),
)
FLIGHT = Stairs(id="flight", at=(1.25, 1.25))


@pytest.mark.parametrize(("speed", "phases"), [(1, 5), (2, 4), (3, 3), (6, 2)])
def test_an_upstairs_vault_is_reached_by_stairs_that_take_three_inches(speed, phases):
    heist = rob(*TOWER, FLIGHT, thief=replace(THIEF, speed=speed))
    assert heist.unnoticed == 1
    assert [step.moving for step in heist.steps if step.spot == (1.25 + 1.25j, 0)] == [True] * (phases + 1)
    assert "takes the stairs up to Stairway 2" in story(heist)


def test_a_sealed_vault_says_what_blocks_it():
    heist = rob(*(each for each in TOWER if each.id not in ("inner", "high")), FLIGHT)
    assert (heist.steps, heist.unnoticed, heist.odds) == ((), 0, "No way")
    assert heist.summary.startswith("There is no way in: Vault is joined to the grounds by no door")
    assert "upper window" not in heist.summary


def test_upper_windows_are_an_option():
    assert "An upper window would let him in" in rob(*TOWER).summary
    heist = rob(*TOWER, thief=replace(THIEF, upper_windows=True, climb=1))
    assert [(climb.id, climb.odds) for climb in heist.climbs] == [("high", pytest.approx(1 / 3))] * 2


def test_stairs_on_a_wall_are_still_told_as_stairs():
    wide = room("foot", -2, 0, 3, 3, "stairway")
    heist = rob(wide, *TOWER[1:3], opening("front", -2, 1.5), TOWER[4], TOWER[6], Stairs(id="flight", at=(0, 1.5)))
    assert ("takes the stairs up" in story(heist), heist.climbs) == (True, ())


def test_a_window_over_a_roof_cannot_be_climbed_to():
    assert not rob(*TOWER, room("shed", 5, 0, 8, 3), thief=replace(THIEF, upper_windows=True)).steps


def test_too_few_turns_say_how_many_it_takes():
    assert "takes 3 turns" in rob(*HALL, thief=Thief(turns=2)).summary
    assert rob(*HALL, thief=Thief(turns=3)).steps


def test_a_treasure_in_the_air_cannot_be_reached():
    assert "Open air" in rob(*TOWER[:-1], fixture("prize", 9, 1, "treasure", level=1)).summary


def test_he_cannot_reach_through_a_wall():
    assert not rob(room("vault", 0, 0, 3, 3), fixture("prize", 0.1, 1.25, "treasure")).steps


def test_a_gap_between_rooms_is_not_taken_for_one_of_them():
    ring = room("n", 0, 0, 6, 2), room("w", 0, 2, 2, 4), room("e", 4, 2, 6, 4), room("s", 0, 4, 6, 6, "kitchen")
    assert "no way in: a walled-in yard is joined" in rob(*ring, fixture("prize", 3, 3, "treasure")).summary


def test_climbs_are_listed_with_their_odds():
    heist = rob(*HALL, fixture("barrier", 1.5, 1.5, size=(0.2, 3), style="bench"))
    assert [climb[1:] for climb in heist.climbs] == [("barrier", "the bench in Hallway", pytest.approx(5 / 9))] * 2


@pytest.mark.parametrize("treasures", [0, 2])
def test_it_needs_exactly_one_treasure(treasures):
    with pytest.raises(MansionError, match="exactly one treasure"):
        rob(*HALL[:2], *(fixture(f"prize{n}", 3, 1, "treasure") for n in range(treasures)))


def test_a_search_too_large_for_memory_is_refused_before_it_starts():
    with pytest.raises(MansionError, match=r"too large for memory.*at most 5 turns"):
        rob(room("field", 0, 0, 380, 380), *HALL[1:], thief=Thief())


def test_a_search_is_refused_when_the_figures_take_in_more_than_memory_holds(monkeypatch):
    monkeypatch.setattr("mansion.heist.search.perception._MAX_BYTES", 100)
    with pytest.raises(MansionError, match=r"too large for memory: the figures see and hear too large an area"):
        rob(*HALL, guard("lookout", post(7.5, 0.5, 250)))


def test_it_reports_progress_can_be_cancelled_and_crosses_to_another_process():
    plan, shares = plan_of(mansion_of(*HALL, STARE, lamp("candle", 3, 1, "candle"))), []
    heist = safest_route(plan, THIEF, Conditions(), shares.append)
    assert pickle.loads(pickle.dumps(heist)) == heist
    assert 0 == min(shares) < 0.9 < max(shares) <= 1

    def cancel(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        safest_route(plan, THIEF, Conditions(), cancel)


def score(mansion, *points, **keys):
    return score_sketch(
        plan_of(mansion), ThiefRoute(id="mine", points=points, **keys), THIEF, Conditions(), no_progress
    )


def test_a_sketch_is_scored_step_by_step():
    mansion = mansion_of(*HALL, STARE, lamp("candle", 3, 1.5, "candle"))
    sketched = score(mansion, (-4.25, 1.25), (2.75, 1.25), (-4.25, 1.25))
    assert [step.risk for step in sketched.steps if step.risk] == pytest.approx([20 / 36] * 3)
    assert sketched.unnoticed == pytest.approx((16 / 36) ** 3)
    assert (sketched.theft, "But" in sketched.summary) == (7, False)


def test_a_sketch_goes_round_walls_takes_stairs_and_waits_at_a_repeated_point():
    heist = score(mansion_of(*TOWER, FLIGHT), (1, -3.9), (5, 1.5, 1), (5, 1.5, 1), start_phase=7)
    assert (heist.steps[0].phase, heist.steps[-1].moving, heist.steps[-1].spot) == (7, False, (5 + 1.5j, 1))
    assert all(deed in story(heist) for deed in ("door into Stairway 1", "stairs up", "takes the treasure", "waits 1"))
    assert heist.summary.endswith("But he does not end at the edge of the grounds.")


def test_a_sketch_that_cannot_be_walked_says_where():
    heist = score(remove_items(mansion_of(*HALL), ["front"]), (-3, 1), (-2, 1), (3, 1))
    assert (heist.steps, heist.summary) == ((), "There is no way from point 2 to the next: Grounds to Hallway.")


def weak(mansion):
    return weak_points_of(plan_of(mansion), THIEF, Conditions(), no_progress)


def test_each_weak_point_is_what_the_search_gives_without_it():
    lights = (
        lamp("a", 3, 1.5, "candle"),
        lamp("b", 1, 1, "candle"),
        lamp("idle", 7, -3),
        lamp("bulb", -3, 1.5, "electric"),
    )
    items = *HALL, *lights, guard("sentry", post(7.5, 1.5, 270)), guard("dreamer", post(7.5, 2.5, 90))
    items = (items[0], replace(items[1], open=True), *items[2:])
    report = weak(mansion_of(*items))
    chances = {(id,): rob(*items, left_out=frozenset({id})).unnoticed for id in ("a", "b", "idle", "sentry", "dreamer")}
    chances[()] = rob(*items, power_off=True).unnoticed
    rises = {ids: chance for ids, chance in chances.items() if chance >= report.unnoticed + 0.001}
    assert {point.ids: point.unnoticed for point in report.points} == pytest.approx(rises)
    assert {"guard", "power"} <= {point.kind for point in report.points}
    assert report.points[0].text == "Knock out G1 Green guard"


def test_water_arrows_find_flames_that_only_matter_together():
    mansion = mansion_of(*HALL, STARE, lamp("a", 3, 1.4), lamp("b", 3, 1.6), lamp("idle", 7, -3))
    report = weak(mansion)
    assert [point.kind for point in report.points] == ["guard"]
    assert (sorted(report.arrows.ids), report.arrows.unnoticed) == (["a", "b"], 1)
    assert weak(add_items(mansion, lamp("c", 3.1, 1.5), lamp("d", 2.9, 1.5))).arrows is None
