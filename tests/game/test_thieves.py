"""A scene for each rule of how thieves move and act."""

import pytest

from mansion.errors import MansionError
from mansion.game import overruling
from mansion.game.orders import Order
from mansion.game.thieves import KIT_ITEMS, THIEF_GRADES, ThiefSkills, dealt_skills, kit_price
from mansion.model.items import Opening, Stairs
from mansion.model.rules import RULEBOOK
from scenes import EAST, NORTH, SOUTH, WEST, Scene, at, civilian, do, fixture, guard, light, thief, walk

TABLE = fixture("furniture", 5, 3, id="table", size=(2, 2))


def xs(scene):
    return [round(state.thieves[0].pose.at.real, 3) for state in scene.game.states]


def test_points_are_dealt_one_at_a_time():
    assert [sum(dealt_skills(RULEBOOK, grade)) for grade in THIEF_GRADES] == [12, 16, 20, 24]
    assert dealt_skills(RULEBOOK, "professional") == (3, 3, 2, 2, 2, 2, 2)
    assert kit_price(RULEBOOK, KIT_ITEMS) == 50 + 125 + 250 + 250 + 25 + 300 + 200 + 500 + 200 + 350 + 500 + 150


@pytest.mark.parametrize(
    ("someone", "message"),
    [
        (thief(1, 1, skills=ThiefSkills(3, 3, 3, 2, 2, 2, 2)), "come to 17 points"),
        (thief(1, 1, skills=ThiefSkills(4, 2, 2, 2, 2, 2, 2)), "more than 1 above"),
        (thief(1, 1, skills=ThiefSkills(3, 3, 3, 3, 0, 2, 2)), "his Sneak is 0"),
        (thief(10, 1, level=1), "has no floor"),
        (thief(1, 1, id="hall"), "already in use"),
    ],
)
def test_a_thief_who_breaks_the_rules_is_refused(someone, message):
    with pytest.raises(MansionError, match=message):
        Scene(someone)


def test_thieves_share_the_best_contacts_roll():
    scene = Scene(thief(1, 1), thief(2, 1, id="u", grade="legendary"), dice={"t_contacts": 3, "u_contacts": 4})
    assert (scene.rolls("contacts"), scene.state.contacts) == ([(0, 2, 4), (0, 3, 4)], 3)


def test_he_walks_at_his_chosen_speed_then_acts_then_stands_facing_as_he_likes():
    scene = Scene(thief(1, 1, NORTH), light(3, 2)).play(t=walk((3, 1), speed=1, action="snuff", facing=SOUTH))
    assert xs(scene) == [1, 1.667, 2.333, 3, 3, 3, 3]
    assert [state.thieves[0].pose.facing for state in scene.game.states] == [NORTH, EAST, EAST, *[SOUTH] * 4]
    assert (scene.when("acts"), scene.play()["t"].pose.at) == ([4], 3 + 1j)


def test_points_are_joined_round_walls_and_by_windows_and_stairs():
    scene = Scene(thief(12, 7), Stairs(id="flight", at=(3, 3))).play(t=walk((11, 5)))
    assert (scene["t"].pose.at, scene.failures) == (11 + 5j, [])
    scene.play(t=walk((6, 3))).play(t=walk((3, 3, 1)))
    assert [state.thieves[0].pose.level for state in scene.game.states[-2:]] == [0, 1]
    with pytest.raises(MansionError, match=r"turn 1, thief .t.: his path is 5\.\d+ inches long"):
        Scene(thief(-0.5, 0.1)).play(t=walk((0.5, 0.1), speed=1))


@pytest.mark.parametrize(("face", "reached"), [(5, 7), (4, 3.95)])
def test_furniture_takes_one_climb_roll_and_a_failure_ends_his_move(face, reached):
    scene = Scene(thief(2.5, 3), TABLE, dice={"climb": face}).play(t=walk((7, 3)))
    assert (scene.rolls("climb"), xs(scene)[-1]) == ([(2, 2, 5)], reached)


def test_a_surprise_gives_no_second_try_at_a_climb():
    scene = Scene(thief(3.5, 3), TABLE, guard(3, 1, NORTH), light(3, 1), dice={"t_sight": 6})
    scene.play(1, t=walk((7, 3), facing=NORTH))
    assert scene["t"].is_surprised
    scene.dice["climb"] = 6
    assert xs(scene.play(5, t=walk((7, 3))))[-1] == 3.95
    assert xs(scene.play(t=walk((7, 3))))[-1] == 7


def test_orders_that_a_failed_climb_has_overtaken_take_him_as_far_as_he_can_go():
    scene = Scene(thief(3, 3), TABLE).play(t=walk((9, 3)))
    scene.dice["climb"] = 6
    assert xs(scene.play(t=walk((15, 3))))[-1] == 9.95
    assert scene.failures[-1] == "the turn ended before his path did"


@pytest.mark.parametrize(("face", "levels"), [(5, [0, 0, 0, 1, 1]), (4, [0] * 5)])
def test_an_upper_window_takes_the_same_roll_and_three_inches(face, levels):
    scene = Scene(thief(2, -0.25), dice={"climb": face}).play(t=walk((2, 1, 1)))
    assert [state.thieves[0].pose.level for state in scene.game.states[:5]] == levels
    assert scene.rolls("climb") == [(1, 2, 5)]


@pytest.mark.parametrize(
    ("someone", "order", "reason"),
    [
        (thief(23.5, 1), do("take"), None),
        (thief(23.4, 1), do("take", "gem"), "it is more than 0.5 inches away"),
        (thief(2, 1), do("snuff", "lamp"), None),
        (thief(2, 1), do("snuff", at(1.2, 1)), None),
        (thief(2.1, 1), do("snuff"), "there is no flame within his reach"),
        (thief(-0.01, 1), do("snuff", "lamp"), "it is more than 1 inch away"),
        (thief(13, 1), do("water_arrow", "lamp"), None),
        (thief(13.1, 1), do("water_arrow", "lamp"), "it is more than 12 inches away"),
        (thief(9, 5), do("water_arrow", "lamp"), "he has no clear line to it"),
        (thief(1, 1, level=1), do("water_arrow", "lamp"), "it is on another level"),
        (thief(1, 1), do("water_arrow", "cold"), "it is already out"),
        (thief(15, 3), do("open", "ab"), None),
        (thief(14.9, 3), do("open", "ab"), "it is more than 1 inch away"),
        (thief(15, 3), do("shut", "ab"), "it is already shut"),
        (thief(15.5, 5), do("stop_generator"), "a wall or a door is in the way"),
        (thief(17.2, 5), do("stop_generator"), None),
        (thief(-3.5, 1), do("leave"), None),
        (thief(-3.4, 1), do("leave"), "he is not at the edge of the grounds"),
        (thief(1, 1), do("drop"), "he carries no body"),
        (thief(10, 5), do("lift", "g"), "it is no body"),
    ],
)
def test_what_an_action_needs(someone, order, reason):
    things = light(1, 1), light(2, 2, id="cold", lit=False), fixture("generator", 16.2, 5), TABLE, guard(11, 5, EAST)
    scene = Scene(someone._replace(kit=("water_arrow",)), *things).play(1, t=order)
    assert (scene.failures, scene.when("acts")) == (([reason], []) if reason else ([], [1]))
    assert scene["t"].kit == (() if order.action == "water_arrow" and not reason else ("water_arrow",))


def test_the_treasure_is_taken_only_in_its_room():
    scene = Scene(thief(15.9, 3), fixture("treasure", 16.2, 3, id="gem"), Opening(id="ab", kind="arch", at=(16, 3)))
    assert scene.play(t=do("take")).failures == ["it is in another room"]


def test_the_electric_lights_go_out_with_the_last_generator():
    generators = fixture("generator", 1, 1, id="one"), fixture("generator", 2, 1, id="two")
    scene = Scene(thief(1.5, 1), *generators, light(8, 3, "electric"))
    assert scene.world.surroundings(scene.play(t=do("stop_generator")).state).light_at(at(8, 3)) == 8
    around = scene.world.surroundings(scene.play(t=do("stop_generator")).state)
    assert (around.light_at(at(8, 3)), around.steady_ambient(at(3, 1))) == (0, 0)


def test_a_door_stays_as_he_leaves_it_and_one_that_he_walks_through_is_shut_again():
    scene = Scene(thief(15, 3), light(17, 3))
    lit = [
        scene.world.surroundings(scene.play(t=order).state).light_at(at(15, 3))
        for order in (do("open"), Order(), do("shut"), walk((17, 3)))
    ]
    assert lit == [3, 3, 0, 0]


def test_moss_silences_footsteps_near_a_point_for_the_game():
    scene = Scene(thief(2, 3, kit=("moss_arrow",)), guard(5, 2, NORTH)).play(t=do("moss_arrow", at(4.5, 3)))
    scene.play(12).play(t=walk((8, 3)))
    assert scene.rolls("hearing", "g") == [(23, 2, 6)]


def test_a_potion_heals_after_two_turns_and_other_items_are_only_counted():
    scene = Scene(thief(1, 1, kit=("mine", "healing_potion", "mine"))).overrule(overruling.set_health, "t", 2)
    assert scene.play(t=do("healing_potion")).play(t=do("mine"))["t"][4:6] == (2, ("mine",))
    assert (scene.play(1)["t"].health, scene.when("heals")) == (10, [13])


@pytest.mark.parametrize(
    ("victim", "status", "x", "reason"),
    [
        (guard(5, 3, EAST), "interested", 4, None),
        (guard(5, 3, 230), "distracted", 4, None),
        (civilian(5, 3, EAST, id="g"), "bored", 4, None),
        (guard(5, 3, EAST), "interested", 3.9, "their bases do not touch"),
        (guard(5, 3, 230), "bored", 4, "he is in the victim’s view"),
        (guard(5, 3, EAST), "alert", 4, "the victim is alert"),
        (civilian(5, 3, EAST, id="g"), "panicked", 4, "the victim is panicked"),
        (guard(5, 3, EAST), "pursuit", 4, "the victim is in pursuit"),
    ],
)
def test_the_blackjack(victim, status, x, reason):
    scene = Scene(thief(x, 3), victim).overrule(overruling.set_status, "g", status).overrule(overruling.hold, "g", True)
    scene.play(1, t=do("blackjack", "g"))
    assert (scene.failures, scene["g"].is_down) == ([reason] if reason else [], not reason)


def test_a_blackjack_fails_when_the_guard_has_walked_on():
    scene = Scene(thief(2, 3), guard(5, 3, to=(15, 3))).play(t=walk((4, 3), action="blackjack", target="g"))
    assert scene.failures == ["their bases do not touch"]


def test_a_body_is_carried_half_as_far_and_stays_where_it_is_dropped():
    scene = Scene(thief(4, 3), guard(5, 3, EAST)).play(t=do("blackjack")).play(t=do("lift"))
    with pytest.raises(MansionError, match="at Speed 3, with a body he can walk only 3"):
        scene.play(t=walk((8, 3)))
    scene.play(t=walk((6, 3), action="drop")).play(t=walk((12, 3)))
    assert (scene.when("acts"), scene["g"].pose.at, scene["t"].pose.at) == ([1, 7, 17], 6 + 3j, 12 + 3j)


def test_an_obese_body_takes_two_thieves_who_keep_together():
    scene = Scene(thief(4, 3), thief(5, 1, id="u"), civilian(5, 3, EAST, kind="servant", trait="obese"))
    scene.play(t=do("blackjack")).play(t=do("lift"), u=walk((5, 2)))
    assert scene.failures == []
    scene.play(t=walk((7, 3)), u=walk((8, 2))).play(t=walk((10, 3)))
    assert (scene["v"].pose.at, scene["t"].body, scene["u"].body) == (9.5 + 3j, "", "")
    assert scene.play(t=do("lift")).failures == ["an obese body takes two thieves"]


def test_a_thief_who_is_surprised_may_plot_afresh_within_the_turns_distance():
    scene = Scene(thief(1, 3), thief(1, 5, WEST, id="u"), guard(12, 3, EAST), light(12, 3)).play(1, t=walk((7, 3)))
    scene.dice["sight"] = 6
    assert scene.play(1).when("surprised") == [2]
    with pytest.raises(MansionError, match="he can walk only 4"):
        scene.play(1, t=walk((8, 3)))
    scene.play(4, t=walk((3, 1), (1, 1)), u=walk((2, 5)))
    assert (scene["t"].pose.at, scene.failures) == (1 + 1j, ["he is not surprised, and must keep to his plot"])
    assert scene.play(t=Order(facing=EAST)).when("surprised") == [2]


@pytest.mark.parametrize(("face", "ending"), [(1, "unnoticed"), (6, "away")])
def test_the_treasure_escapes_half_an_inch_from_the_edge(face, ending):
    scene = Scene(thief(2, 3), fixture("treasure", 2, 3, id="gem"), civilian(1, 2.5, NORTH), dice={"hearing": face})
    scene.play(t=do("take")).play(t=walk((-3.4, 3)))
    assert (scene.state.ending, scene.state.treasure) == (None, at(-3.4, 3))
    assert scene.play(t=walk((-3.5, 3))).state.ending == ending
    assert scene.known.ending == "away"


def test_the_thieves_go_empty_handed_when_the_rest_give_up_or_the_turns_run_out():
    scene = Scene(thief(-4, 3), thief(1, 1, id="u")).play(t=do("leave"))
    assert scene.play(t=walk((-3, 3))).failures == ["he has left"]
    assert scene.overrule(overruling.set_health, "u", 0).state.ending == "empty_handed"
    assert Scene(thief(1, 1), last_turn=2).play(99).when("ending") == [12]
