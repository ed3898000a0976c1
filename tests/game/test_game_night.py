"""Plots made by pointing, stops for the table, real dice, and overlays of a game as it stands."""

import random
from itertools import starmap

import pytest

from mansion.errors import MansionError
from mansion.fields.sample_points import samples_at
from mansion.game import overruling
from mansion.game.dice import chance_to_roll
from mansion.game.game import WaitingOrder
from mansion.game.game_night import GameNight, faces_with, overruled, play_on, seeded_faces, taken_back_to, with_order
from mansion.game.orders import Order, plot_of
from mansion.game.placing import new_night, usual_starts, with_thief_placed
from mansion.game.plotting import Plotter, strides_of
from mansion.game.world import World
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from samples import sample
from scenes import EAST, WEST, Scene, at, civilian, do, fixture, guard, light, thief, walk


def night_of(scene, **orders):
    return GameNight(scene.game._replace(orders=tuple(starmap(WaitingOrder, orders.items()))))


def plotter_of(scene, speed=None):
    return Plotter(scene.world, scene.state, scene["t"], speed)


@pytest.mark.parametrize(
    ("goal", "chosen", "speed", "end"), [(4, None, 1, 4), (6, None, 2, 6), (15, None, 3, 7), (15, 1, 1, 5)]
)
def test_a_walk_takes_the_slowest_speed_that_gets_there_and_ends_with_his_reach(goal, chosen, speed, end):
    plotter = plotter_of(Scene(thief(1, 3)), chosen)
    order = plotter.along(plotter.way_to(Order(), at(goal, 3)))
    assert (order.speed, order.path[-1].at.real) == (speed, pytest.approx(end, abs=0.01))


def test_wherever_the_owner_points_the_order_is_possible_and_ends_where_it_was_shown_to():
    world, chance = World(plan_of(sample("manor"))), random.Random(1)
    night, played = new_night(world, [thief(-2, 4)], 1)._replace(is_placing=False), 0
    for _ in range(40):
        state, goal = night.game.state, at(chance.randrange(46) / 2, chance.randrange(26) / 2, chance.randrange(2))
        plotter = Plotter(world, state, state.thief("t"))
        if goal.level and not world.room_at(goal):
            continue
        order = plotter.along(plotter.way_to(Order(), goal))
        plot = plot_of(world, state, state.thief("t"), order)
        after = play_on(world, with_order(world, night, "t", order), "nobody", whole_turn=False).game.state
        if not plot.climbs:
            played += 1
            assert after.thief("t").pose.spot == strides_of(world, state, state.thief("t"), plot)[0].spot
        night = overruled(world, night, overruling.move, "t", plotter.end_of(order).spot)
    assert played > 15


def test_an_action_brings_the_walk_that_it_needs_or_says_why_not():
    scene = Scene(thief(1, 3, kit=("water_arrow",)), light(5, 3), light(12, 3, id="far"), guard(3, 5, WEST))
    plotter = plotter_of(scene)
    assert plotter.doing(Order(), "water_arrow", "far").path == ()
    assert plotter.doing(walk((1, 1)), "water_arrow", "far").path == (at(1, 1),)
    with pytest.raises(MansionError, match="too far for this turn"):
        plotter.doing(Order(), "snuff", "far")
    with pytest.raises(MansionError, match="in the victim’s view"):
        plotter.doing(Order(), "blackjack", "g")
    order = plotter.doing(walk((1, 0.5), (4, 0.5)), "snuff", "lamp")  # which leaves no time, and so is given up
    assert order.path[-1].at == pytest.approx(4 + 3j, abs=0.11)
    assert scene.play(t=order).state.put_out == {"lamp"}


def test_a_turn_stops_at_the_first_phase_that_the_table_must_know_of():
    scene = Scene(thief(13.5, 3))
    night = play_on(scene.world, night_of(scene, t=walk((18, 3))), "nobody", whole_turn=True)
    assert (night.game.state.phase, night.game.events[-1].kind, night.orders) == (3, "laid", {})
    assert play_on(scene.world, night, "nobody", whole_turn=True).game.state.phase == 6
    assert play_on(scene.world, night, "nobody", whole_turn=False).game.state.phase == 4


def test_real_dice_that_fall_as_the_seed_would_give_the_very_same_game():
    scene = Scene(thief(5, 3), light(6, 3), guard(10, 3), guard(14, 1, id="h"), civilian(12, 5))
    seeded = thrown = night_of(scene)
    calls = 0
    while seeded.game.state.phase < 18 and not seeded.game.state.ending:
        seeded = play_on(scene.world, seeded, "nobody", whole_turn=True)
        thrown = play_on(scene.world, thrown, "everybody", whole_turn=True)
        while call := thrown.call:
            faces, calls = {**call.thrown, **seeded_faces(thrown.game, call.due[:1])}, calls + 1
            thrown = play_on(
                scene.world, thrown._replace(call=call._replace(thrown=faces)), "everybody", whole_turn=True
            )
        assert thrown.game == seeded.game
    assert calls > 10


def test_only_the_thieves_are_asked_if_only_they_throw():
    scene = Scene(thief(5, 3), light(7.5, 3), guard(10, 3))
    asked = {
        whose: play_on(scene.world, night_of(scene), whose, whole_turn=True).call.due
        for whose in ("thieves", "everybody")
    }
    assert [[roll.key.who for roll in due] for due in asked.values()] == [["t"], ["g", "t"]]
    roll = asked["thieves"][0]
    assert [roll._replace(faces=faces_with(roll, hits)).successes for hits in range(4)] == [0, 1, 2, 3]


def test_an_overruling_keeps_the_orders_that_still_fit():
    scene = Scene(thief(1, 3, kit=("moss_arrow",)), thief(1, 5, id="u"))
    night = night_of(scene, t=do("moss_arrow", at(3, 3)), u=walk((3, 5)))
    assert [*overruled(scene.world, night, overruling.set_health, "u", 4).orders] == ["t", "u"]
    assert [*overruled(scene.world, night, overruling.move, "u", at(9, 5)).orders] == ["t"]
    assert [*overruled(scene.world, night, overruling.set_kit, "t", ()).orders] == ["u"]


def test_a_thief_who_is_placed_again_forgets_what_he_saw():
    world = Scene(thief(1, 1)).world
    night = new_night(world, [thief(20, 3)], 5, contacts=4)
    state = with_thief_placed(world, night, "t", at(5, 3)).game.state
    assert (night.game.state.explored, state.explored, state.contacts) == ({"c"}, {"hall"}, 4)
    assert all(world.is_at_edge(pose.spot) for pose in usual_starts(world, 4).values())


def test_going_back_gives_the_game_as_it_was():
    scene = Scene(thief(13.5, 3), guard(17, 1)).play(2, t=walk((18, 3)))
    earlier = scene.game
    assert taken_back_to(scene.play(4).game, 2).game == earlier


@pytest.mark.parametrize(("layer", "kind"), [("seen", "sight"), ("heard", "hearing")])
def test_the_overlays_give_the_chance_of_the_rolls_that_the_game_then_makes(layer, kind):
    people = guard(14, 1, EAST), guard(9, 3, id="down"), guard(7, 3.2, id="idle"), civilian(8, 1, trait="drunkard")
    scene = Scene(thief(5, 3), light(7, 3), light(6, 4, id="out"), *people, fixture("generator", 20, 1))
    scene.overrule(overruling.set_health, "down", 0).overrule(overruling.switch, "out", False)
    for id, spot in (("g", at(7.5, 3)), ("v", at(20, 5))):
        scene.overrule(overruling.move, id, spot).overrule(overruling.hold, id, True)
    scene.overrule(overruling.set_status, "g", "alert").play(1, t=walk((6, 3)))
    scene.overrule(overruling.set_status, "idle", "distracted")
    plan, conditions = scene.world.surroundings(scene.state).plan, scene.world.conditions_in(scene.state)
    [(_, dice, needs)] = scene.rolls(kind, "g")
    value = LAYERS[layer].compute(plan, samples_at(plan, 0, [6 + 3j]), conditions, no_progress).item()
    assert 0 < value == pytest.approx(chance_to_roll(needs, dice))


def test_the_footsteps_overlay_is_silent_on_moss():
    scene = Scene(thief(1, 3, kit=("moss_arrow",))).play(1, t=do("moss_arrow", at(5, 3)))
    plan, places = scene.world.plan, [6.5 + 3j, 6.6 + 3j]
    values = LAYERS["footsteps"].compute(
        plan, samples_at(plan, 0, places), scene.world.conditions_in(scene.state), no_progress
    )
    assert (
        values.ravel().tolist()
        == [scene.world.footsteps(at(each.real, 3), 3, scene.state.moss) for each in places]
        == [0, 3]
    )
