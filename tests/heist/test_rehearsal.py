"""Every change of status and every trait, in scenes where the dice can hardly fall otherwise."""

import pickle
from dataclasses import replace
from itertools import groupby

import pytest

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.game.distractions import Distraction
from mansion.heist.rehearsal.rehearse import PanicOrder, RehearsalOptions, play_many, play_once
from mansion.heist.search.safest_route import safest_route
from mansion.heist.search.sketched_route import score_sketch
from mansion.heist.thief import Thief
from mansion.model.items import Light, Skills, Stairs, ThiefRoute
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from named_items import civilian, fixture, guard, line, mansion_of, opening, post, room

HALL = room("hall", 0, 0, 30, 10, carpet=True)
NO_BOREDOM = RehearsalOptions(boredom=False)


def skills(**given):
    usual = {"alertness": 2, "hearing": 2, "speed": 3, "conscientious": 2, "boredom_tolerance": 50, "weapon": 1}
    return Skills(**usual | given)


def gas(x, y):
    return Light(id=f"gas {x} {y}", kind="gas", at=(x, y))


def waiting(x, y, phases=60):
    return [(x, y)] * (phases + 1)


def glimpsed(x, y):
    """For one phase under a light there, and then behind the door of a closet a step to the north."""
    closet = room("closet", x - 1, y - 2, x + 1, y - 0.6, carpet=True), opening("door", x, y - 0.6)
    return (*closet, gas(x, y)), [(x, y), (x, y - 1), *waiting(x, y - 1)]


class Scene:
    def __init__(self, items, points, options=NO_BOREDOM, start_phase=0, **switches):
        self.plan, conditions = plan_of(mansion_of(*items)), Conditions(**switches)
        sketch = ThiefRoute(id="route", points=points, start_phase=start_phase)
        self.heist = score_sketch(self.plan, sketch, Thief(), conditions, no_progress)
        self.given = self.plan, self.heist, options, conditions, no_progress
        self.run = play_once(*self.given)
        self.log = [event.text for event in self.run.log]

    def track(self, id):
        return [stance for frame in self.run.frames for stance in frame if stance.id == id]

    def statuses(self, id):
        return [status for status, _ in groupby(stance.status for stance in self.track(id))]

    def first(self, id, status):
        return [stance.status for stance in self.track(id)].index(status)


def outdoors(*figures, **keys):
    """The thief is seen for one phase at 10, 0, and then hides."""
    things, points = glimpsed(10, 0)
    return Scene((*things, *figures), points, **keys)


@pytest.mark.parametrize("mood", ["calm", "bored", "alarm"])
def test_without_boredom_the_unnoticed_share_agrees_with_the_odds(mood):
    plan = plan_of(
        mansion_of(
            room("hall", 0, 0, 6, 3, floor="wood"),
            opening("front", 0, 1.5),
            fixture("prize", 1, 1.5, "treasure"),
            Light(id="candle", kind="candle", at=(1.5, 1.5)),
            guard("walker", line((2.5, 0.5), (2.5, 2.5)), skills=skills(alertness=1, hearing=1)),
            guard("sentry", post(5.5, 1.5, 270), skills=skills(alertness=1)),
            civilian("sot", post(5.5, 2.5, 270), trait="drunkard"),
        )
    )
    conditions = Conditions(mood=mood)
    heist = safest_route(plan, Thief(turns=6), conditions, no_progress)
    figures = play_many(plan, heist, replace(NO_BOREDOM, runs=600), conditions, no_progress)
    assert 0.01 < heist.unnoticed < 0.99
    assert figures.unnoticed.low <= heist.unnoticed <= figures.unnoticed.high
    assert figures.unnoticed.share + figures.away.share + figures.caught.share == pytest.approx(1)
    assert sum(alarm.share for alarm in figures.first_alarms) == pytest.approx(1 - figures.unnoticed.share)
    assert figures.first_alarms[0].place == "in Hallway"


def test_the_same_seed_rolls_the_same_dice():
    def play(seed):
        return Scene(
            (HALL, guard("g", post(2, 2)), fixture("clock", 3, 2, "clock")),
            waiting(25, 5, 200),
            RehearsalOptions(seed=seed),
        ).run

    assert play(1) == pickle.loads(pickle.dumps(play(1))) != play(2)


@pytest.mark.parametrize(
    ("route", "phase"),
    [
        (post(2, 2), 18),
        (post(2, 2, sweep=90), 36),
        (post(2, 2, sweep=180), 36),
        (line((2, 2), (7, 2)), 5),
        (line((2, 2), (5, 2), (5, 6), kind="circular"), 12),
    ],
)
def test_a_guard_grows_bored_when_his_patrol_is_checked(route, phase):
    items = HALL, guard("g", route, skills=skills(boredom_tolerance=0))
    assert Scene(items, waiting(25, 5), RehearsalOptions()).first("g", "bored") == phase
    assert Scene(items, waiting(25, 5)).statuses("g") == ["interested"]


@pytest.mark.parametrize(
    ("kind", "things"),
    [
        ("clock", [fixture("clock", 5, 2, "clock")]),
        ("treasure", [fixture("prize", 7, 2, "treasure")]),
        ("window", [opening("window", 0, 2, "window")]),
        ("garden", [room("garden", -4, 0, 0, 4, "courtyard"), opening("arch", 0, 2, "arch")]),
        ("interested_guard", [guard("other", post(5, 2), skills=skills())]),
        ("bored_guard", [guard("other", post(7, 2), skills=skills(boredom_tolerance=0, conscientious=50))]),
    ],
)
def test_a_bored_guard_is_distracted(kind, things):
    dreamer = guard("g", post(2, 2), skills=skills(boredom_tolerance=0, conscientious=0))
    scene = Scene((HALL, dreamer, *things), waiting(25, 5), RehearsalOptions())
    assert scene.statuses("g")[-1] == "distracted"
    assert f"{scene.plan.names['g']} is distracted by {Distraction(kind).name}." in scene.log


def test_a_distracted_guard_stops_and_resumes_where_he_was_at_the_end_of_a_turn():
    dreamer = guard("g", line((2, 2), (12, 2)), skills=skills(boredom_tolerance=0, conscientious=1))
    scene = Scene((HALL, dreamer, fixture("clock", 5, 2, "clock")), waiting(25, 5, 120), RehearsalOptions())
    assert scene.statuses("g")[:4] == ["interested", "bored", "distracted", "interested"]
    track, stopped = scene.track("g"), scene.first("g", "distracted")
    resumed = next(phase for phase in range(stopped, 120) if track[phase].status == "interested")
    assert (track[stopped].pose.at, track[resumed].pose.at, track[resumed + 1].pose.at) == (9 + 2j, 9 + 2j, 8 + 2j)
    assert resumed % 6 == 0


DREAMER = guard("dreamer", post(2, 5), skills=skills(boredom_tolerance=0, conscientious=0)), fixture("c", 4, 5, "clock")


@pytest.mark.parametrize(
    ("y", "light", "noticed"), [(5, gas(12, 5), True), (5, gas(12, -0.8), False), (9.4, gas(8, 9), False)]
)
def test_a_distracted_guard_sees_only_a_wholly_lit_thief_in_his_narrow_view(y, light, noticed):
    scene = Scene((HALL, *DREAMER, light), waiting(light.at[0], y, 1), RehearsalOptions(), start_phase=20)
    assert ("alert" in scene.statuses("dreamer")) == noticed == (scene.run.ending != "unnoticed")


@pytest.mark.parametrize(
    ("x", "words"), [(2, "is roused as G2 Green guard runs by"), (6, "hears G2 Green guard whistle")]
)
def test_a_pursuit_wakes_a_distracted_guard(x, words):
    chaser = guard("chaser", post(x, 8.6, 90), skills=skills())
    scene = Scene(
        (HALL, *DREAMER, chaser, gas(14, 9.5), fixture("screen", 6, 5, size=(0.2, 3))),
        waiting(14, 9.5),
        RehearsalOptions(),
        20,
    )
    assert f"G1 Green guard {words}, and turns alert." in scene.log


def test_a_civilian_runs_to_the_guard_who_is_nearest_on_foot():
    rooms = HALL, room("gallery", 0, 10, 30, 14), opening("door", 29, 10)
    guards = guard("beyond", post(15, 11, 180)), guard("along", post(1, 9, 270))
    witness = civilian("guest", post(15, 9, 0), "noble_guest")
    scene = Scene((*rooms, *guards, witness, gas(15, 5)), waiting(15, 5))
    assert scene.statuses("beyond") == ["interested"]
    assert "G2 Green guard is told by C1 Noble guest, and turns alert." in scene.log


def test_a_pursuer_needs_no_clear_line_to_rouse_a_guard_whom_he_passes():
    chaser, screen = guard("chaser", post(2, 8.6, 90), skills=skills()), fixture("screen", 7, 7, size=(12, 0.2))
    scene = Scene((HALL, *DREAMER, chaser, gas(14, 9.5), screen), waiting(14, 9.5), RehearsalOptions(), 20)
    assert "G1 Green guard is roused as G2 Green guard runs by, and turns alert." in scene.log


def test_an_alert_guard_walks_to_the_spot_looks_three_ways_and_returns():
    scene = outdoors(guard("g", post(5, 0, 90), skills=skills()))
    assert scene.statuses("g") == ["alert", "interested"]
    poses = [stance.pose for stance in scene.track("g")]
    assert [pose.at for pose in poses[:15]] == pytest.approx([5, 6, 7, 8, 9, 10, 10, 10, 10, 9, 8, 7, 6, 5, 5])
    assert len({pose.facing for pose in poses[6:9]}) == 3
    assert (poses[-1], scene.run.ending) == (poses[0], "away")


def test_a_guard_who_hears_him_goes_round_by_the_door():
    rooms = room("a", 0, 0, 4, 6, floor="metal"), room("b", 4, 0, 8, 6), opening("door", 4, 5)
    scene = Scene((*rooms, guard("g", post(5, 2, 90), skills=skills(hearing=50))), waiting(3, 2, 20))
    assert scene.log[0] == "G1 Green guard hears the thief in Hallway 1, and turns alert."
    places = [stance.pose.at for stance in scene.track("g")]
    assert next(at for at in places if at.real < 4).imag > 3.5
    assert min(abs(at - (3 + 2j)) for at in places) <= 1.5


def test_a_guard_who_sees_him_again_pursues_and_catches_him():
    scene = Scene((HALL, guard("g", post(2, 5, 90), skills=skills()), gas(8, 5)), waiting(8, 5))
    assert scene.statuses("g") == ["alert", "pursuit"]
    assert (scene.run.ending, len(scene.run.frames), scene.log[-1]) == (
        "caught",
        6,
        "G1 Green guard catches the thief in Hallway.",
    )


def test_a_pursuer_who_loses_him_gives_up():
    things, points = glimpsed(10, 0)
    scene = Scene(
        (*things, guard("g", post(2, 0, 90), skills=skills())),
        [points[0], points[0], points[0], (10, -1.6), *waiting(10, -1.6)],
    )
    assert (scene.statuses("g"), scene.run.ending) == (["alert", "pursuit", "alert", "interested"], "away")


def test_a_pursuer_follows_him_up_the_stairs():
    tower = room("foot", 0, 0, 6, 3, floor="metal"), room("head", 0, 0, 6, 3, floor="metal", level=1)
    items = *tower, Stairs(id="flight", at=(5, 1.5)), gas(4, 1.5), guard("g", post(0.5, 1.5, 90), skills=skills())
    scene = Scene(items, [(4, 1.5), *[(5.5, 1.5, 1), (4, 1.5, 1)] * 9])
    assert (scene.run.ending, scene.track("g")[-1].pose.level) == ("caught", 1)


def test_a_window_keeps_a_pursuer_off():
    items = room("cell", 0, 0, 4, 4), opening("window", 4, 2, "window"), guard("g", post(3.6, 2, 90)), gas(4.4, 2)
    scene = Scene(items, waiting(4.4, 2, 12))
    assert (scene.statuses("g"), scene.run.ending) == (["alert", "pursuit"], "away")
    assert sum("gives chase" in text for text in scene.log) == 1


def witness(x=6, **keys):
    """One who cannot miss a thief at 10, 0 under the brightest light."""
    return civilian("c", post(x, 0, 90), **keys), Light(id="bulb", kind="electric", at=(10, 0))


def test_a_civilian_panics_and_alerts_the_nearest_guard():
    scene = outdoors(*witness(), guard("near", post(-4, 0, 270)), guard("far", post(-8, 9, 270)))
    assert scene.statuses("c") == ["panicked"]
    assert (scene.statuses("near")[:2], scene.statuses("far")) == (["interested", "alert"], ["interested"])
    assert "G1 Green guard is told by C1 Guest, and turns alert." in scene.log
    assert play_many(*scene.given[:2], replace(NO_BOREDOM, runs=3), *scene.given[3:]).first_alarms == (
        ("c", "C1 Guest", "on the grounds", 1),
    )


def test_a_civilian_with_no_guard_to_run_to_stays():
    scene = outdoors(*witness())
    assert (scene.log[-1], scene.track("c")[-1].pose.at) == ("C1 Guest can reach no guard.", 6)


def test_an_obese_servant_is_slower_to_fetch_a_guard():
    slow, quick = (
        outdoors(*witness(kind="servant", trait=trait), guard("g", post(-8, 0, 270))) for trait in ("obese", None)
    )
    assert slow.first("g", "alert") > quick.first("g", "alert")


def test_an_alert_guard_warns_civilians_near_him_on_a_clear_line():
    others = civilian("near", post(5, 3, 180)), civilian("far", post(5, 9, 180)), civilian("hidden", post(2, 0, 270))
    scene = outdoors(guard("g", post(5, 0, 90)), *others, fixture("screen", 3, 0, size=(0.2, 3)))
    assert [scene.statuses(each.id) for each in others] == [["panicked"], ["bored"], ["bored"]]


def test_a_soldier_attacks_and_must_reach_him():
    scene = Scene(witness(trait="soldier"), waiting(10, 0))
    assert (scene.run.ending, len(scene.run.frames) > 4) == ("caught", True)
    assert scene.log == [
        "C1 Guest sees the thief on the grounds, panics and attacks.",
        "C1 Guest catches the thief on the grounds.",
    ]


def test_a_mage_need_only_have_him_in_sight():
    scene = Scene(witness(-5, trait="mage"), waiting(10, 0))
    assert (scene.run.ending, len(scene.run.frames)) == ("caught", 1)


def test_a_drunkard_drowns_footsteps():
    def ending(trait):
        listener = guard("g", post(2, 0, 270), skills=skills(hearing=50))
        return Scene((listener, civilian("c", post(1, 0, 270), trait=trait)), [(4, 0), (4, 1)]).run.ending

    assert (ending(None), ending("drunkard")) == ("caught", "unnoticed")


VETERAN = civilian("c", post(2, 2, 270), trait="veteran"), guard("g", post(2, 4, 270), skills=skills(alertness=0))


def test_a_veterans_panic_sends_a_guard_to_the_chosen_point():
    scene = Scene((HALL, *VETERAN), waiting(20, 8), replace(NO_BOREDOM, panic=PanicOrder(turn=2, at=(15, 8))))
    assert scene.first("c", "panicked") == 7
    assert any(stance.pose.at == pytest.approx(15 + 8j) for stance in scene.track("g"))


def test_a_veteran_overhead_is_further_from_the_point_than_one_beside_it():
    above = room("loft", 0, 0, 30, 10, level=1), civilian("above", post(15, 8, 270), trait="veteran", level=1)
    beside = civilian("beside", post(13, 8, 270), trait="veteran")
    scene = Scene((HALL, *above, beside), waiting(20, 8), replace(NO_BOREDOM, panic=PanicOrder(turn=2, at=(15, 8))))
    assert (scene.statuses("above"), scene.statuses("beside")) == (["bored"], ["bored", "panicked"])


@pytest.mark.parametrize(
    ("figures", "panic", "words"),
    [
        (VETERAN, PanicOrder(turn=2, at=(13, 8)), "within 6 inches of the thief"),
        (VETERAN, PanicOrder(turn=11, at=(15, 8)), "a turn from 1 to 10"),
        (VETERAN, PanicOrder(turn=2, at=(15, 8), veteran="g"), 'no veteran "g"'),
        (VETERAN[1:], PanicOrder(turn=2, at=(15, 8)), "no veteran to panic"),
    ],
)
def test_a_panic_against_the_rules_is_refused(figures, panic, words):
    with pytest.raises(MansionError, match=words):
        Scene((HALL, *figures), waiting(20, 8), RehearsalOptions(panic=panic))


def test_a_guard_who_is_knocked_out_takes_no_part():
    assert outdoors(guard("g", post(5, 0, 90)), left_out=frozenset({"g"})).run.ending == "unnoticed"
