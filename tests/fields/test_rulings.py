"""Single rulings of light, sound and noticing, on plans small enough to work out in the head."""

import numpy as np
import pytest

from anonymous_items import civilian, fixture, guard, lamp, line, opening, plan_with, polygon, post, room, stairs
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.fields.sample_points import samples_at
from mansion.fields.sight import SightLines
from mansion.geometry.plane import pair, rotation
from mansion.overlays.explain import explain, treasure_headline
from mansion.overlays.layers import LAYERS, heatmap
from mansion.plan.walking import Spot
from mansion.progress import Cancelled, no_progress


def values(plan, layer, *at, level=0, **switches):
    return LAYERS[layer].compute(plan, samples_at(plan, level, [*at]), Conditions(**switches), no_progress)[0].tolist()


@pytest.mark.parametrize("angle", [0, 45, 17.3, 201])
def test_a_sealed_room_ringed_with_lights_and_noise_is_dark_and_silent(angle):
    def at(x, y):
        return pair(complex(x, y) * rotation(angle))

    outline = [(1, 0), (4, 0), (4, 3), (3, 4), (2, 4), (2, 3), (0, 3), (0, 1)]
    ring = [(x, y) for x in range(-1, 6) for y in range(-1, 6) if {x, y} & {-1, 5}]
    plan = plan_with(
        room(-9, -9, -8, -8),
        polygon([at(*corner) for corner in outline]),
        *(lamp("electric", *at(*spot)) for spot in [*ring, (0, 0), (4, 4), (1, 4)]),
        *(fixture("generator", *at(*spot)) for spot in ring[::3]),
        moon=angle + 45,
    )
    for layer in ("light", "figure_light", "ambient"):
        found = heatmap(plan, layer, 0, Conditions())
        assert not found.values[found.rooms == 1].any()
        assert found.values.max() == 8


def test_a_distance_within_a_thousandth_of_a_whole_number_is_that_number():
    assert values(plan_with(lamp("candle", 0, 0)), "light", 0, 1.001, 1.002, 2.001, 2.002) == [2, 2, 1, 1, 0]


def test_a_light_on_a_shared_wall_belongs_to_the_first_room_in_the_file():
    west, east, torch = room(0, 0, 4, 4), room(4, 0, 8, 4), lamp("torch", 4, 2)
    assert values(plan_with(west, east, torch), "light", 3 + 2j, 5 + 2j) == [4, 0]
    assert values(plan_with(east, west, torch), "light", 3 + 2j, 5 + 2j) == [0, 4]


def test_a_moonbeam_is_stopped_at_a_jamb_but_leaves_no_seam_between_two_windows():
    plan = plan_with(room(0, 0, 4, 4), opening("window", 1.5, 0), opening("window", 2.5, 0), moon=0)
    assert values(plan, "light", 1 + 1j, 1.5 + 1j, 2 + 1j, 2.5 + 1j, 3 + 1j) == [0, 4, 4, 4, 0]


def test_house_rules_change_light_and_sound():
    rules = {"lights.candle.value": 5, "sound.shut_door": 0.5, "floors.dirt.footsteps": 2}
    items = room(0, 0, 4, 4), opening("door", 4, 2), lamp("candle", 1, 2), fixture("generator", 3, 2)
    plan = plan_with(*items, house_rules=rules)
    assert [values(plan, layer, 3 + 2j, 5 + 2j) for layer in ("light", "ambient", "footsteps")] == [
        [4, 0],
        [8, 6],
        [6, 6],
    ]


def test_sound_climbs_two_flights_and_light_climbs_none():
    rooms = [room(0, 0, 4, 4, level=level) for level in range(3)]
    plan = plan_with(*rooms, stairs(1, 1), stairs(1, 1, level=1), fixture("generator", 1, 1), lamp("gas", 1, 1))
    assert [values(plan, "ambient", 2 + 1j, level=level) for level in range(3)] == [[8], [5], [2]]
    assert values(plan, "light", 1 + 1j, level=1) == [0]


def test_a_drunkard_carries_his_noise_and_is_named_for_it():
    plan = plan_with(civilian(line("adjacent_rooms", (0, 0), (8, 0)), trait="drunkard", name="Toby"))
    assert [values(plan, "ambient", 0, 8, phase=phase) for phase in (0, 12)] == [[5, 0], [0, 5]]
    assert explain(plan, "ambient", Spot(2, 0), Conditions()) == "ambient sound 4: C1 Toby, a drunkard, at 2 in"


def test_the_readout_names_the_noise_that_masks_footsteps():
    plan = plan_with(guard(post(0, 0, 0), name="Sentry"), fixture("clock", 0, 0))
    words = "G1 Sentry hears 31%: two dice, footsteps 3 over ambient 2"
    assert explain(plan, "heard", Spot(1, 0), Conditions()) == words


def test_the_readout_says_where_there_is_no_floor():
    plan = plan_with(room(0, 0, 4, 4, level=1))
    assert explain(plan, "footsteps", Spot(6, 1), Conditions()) == "footsteps 0: there is no floor here"


@pytest.mark.parametrize(
    ("switches", "chance"),
    [({}, 1 - (5 / 6) ** 3), ({"who": "guards"}, 11 / 36), ({"who": "civilians"}, 1 / 6), ({"left_out": {"g"}}, 1 / 6)],
)
def test_only_those_chosen_watch(switches, chance):
    plan = plan_with(guard(post(0, 0, 90), id="g"), civilian(post(4, 0, 270)))
    assert values(plan, "seen", 2, mood="alarm", **switches) == [pytest.approx(chance)]


def test_furniture_is_cover_only_to_those_who_do_not_stand_on_it():
    plan = plan_with(fixture("furniture", 2, 0))
    pairs = [(0, 4), (0, 2), (2, 4), (0, 4 + 4j)]
    assert [SightLines(plan.walk_map(0)).is_clear(a, b) for a, b in pairs] == [False, True, True, True]


def test_coverage_of_a_guard_who_turns():
    plan = plan_with(guard(post(0, 0, 0, sweep=90)))
    north, north_east = -2j, 2 - 2j
    assert values(plan, "watched", north, north_east, turns=8) == [0.25, 0.5]
    assert values(plan, "longest_gap", north, north_east, turns=8) == [18, 12]
    assert values(plan, "blind_spots", north, 2j, turns=2) == [0, 1]


def test_mean_risk_is_the_mean_chance_of_being_seen_or_heard():
    plan = plan_with(guard(line("back_and_forth", (0, 0), (5, 0))), lamp("torch", 4, 1))
    seen, heard = (np.array([values(plan, layer, 4, 2j, phase=n) for n in range(12)]) for layer in ("seen", "heard"))
    assert (seen * heard).any()
    assert values(plan, "mean_risk", 4, 2j, turns=2) == pytest.approx((seen + heard - seen * heard).mean(axis=0))


@pytest.mark.parametrize(
    ("route", "words"),
    [
        (post(0, 0, 0), "The treasure is always in someone’s view."),
        (post(0, 0, 180), "Nobody sees the treasure in 20 turns."),
        (post(0, 0, 0, sweep=90), "The treasure is watched 25% of the time, and unwatched for up to 3 turns in a row."),
    ],
)
def test_the_headline_for_the_treasure(route, words):
    assert treasure_headline(plan_with(guard(route), fixture("treasure", 0, -2)), Conditions()) == words


def test_a_long_job_reports_its_progress_and_can_be_cancelled():
    shares = []

    def progress(share):
        shares.append(share)
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        heatmap(plan_with(guard(post(0, 0, 0))), "mean_risk", 0, Conditions(turns=1), progress)
    assert shares == pytest.approx([0, 1 / 6, 2 / 6, 3 / 6])


def test_a_job_past_the_limit_of_work_is_refused():
    plan = plan_with(*(guard(post(0, 0, 0)) for _ in range(200)))
    with pytest.raises(MansionError, match="ask for a shorter time"):
        heatmap(plan, "watched", 0, Conditions(turns=200))


@pytest.mark.parametrize("switches", [{"speed": 0}, {"speed": 7}, {"phase": -1}, {"turns": 1.5}, {"mood": "calmm"}])
def test_impossible_conditions_are_refused_by_name(switches):
    with pytest.raises(MansionError, match=next(iter(switches))):
        Conditions(**switches)


def test_whole_numbers_may_be_given_as_floats():
    assert values(plan_with(guard(post(0, 0, 0))), "watched", -2j, turns=2.0) == [1]


@pytest.mark.parametrize("layer", LAYERS)
def test_an_empty_mansion_has_every_layer(layer):
    found = heatmap(plan_with(), layer, 0, Conditions(turns=1))
    assert found.values.shape == (8 * found.layer.cells_per_inch,) * 2
    assert (found.values == {"footsteps": 3, "longest_gap": 6, "blind_spots": 1}.get(layer, 0)).all()


def test_shares_lit_by_room_and_overall():
    found = heatmap(plan_with(room(0, 0, 1, 1), room(1, 0, 4, 1), lamp("gas", 0.5, 0.5)), "light", 0, Conditions())
    assert found.by_room(2) == [(1, 6, 6), (0, 0, 0)]
    assert found.share_above_zero() == 0.25
