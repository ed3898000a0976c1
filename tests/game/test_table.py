"""A scene for each rule of what is on the table, for each of the Owner's overrulings, and for each house rule."""

import pytest

from mansion.errors import MansionError
from mansion.game import overruling
from mansion.game.orders import Order
from mansion.game.overruling import hold, move, set_health, set_laid, set_status
from mansion.game.thieves import KIT_ITEMS, THIEF_GRADES, kit_price
from mansion.model.items import Opening
from mansion.model.rules import default_rules, house_rule_ranges, is_rule_of_play
from scenes import EAST, NORTH, SOUTH, WEST, Scene, at, civilian, do, fixture, guard, light, room, thief, walk


def test_a_room_is_laid_in_the_phase_in_which_it_is_first_seen():
    scene = Scene(thief(12, 9, SOUTH)).play(t=Order(facing=NORTH))
    scene.play(t=walk((12, 5), (13, 4))).play(t=walk((15, 3), action="open"))
    assert [(each.phase, each.who) for each in scene.events("laid")] == [(1, "hall"), (16, "b")]


def test_a_room_is_laid_by_one_who_stands_right_at_its_opening():
    assert Scene(thief(15.9, 2.4), Opening(id="ab", kind="arch", at=(16, 3), width=5)).state.laid == {"hall", "b"}


def test_a_room_three_rooms_from_every_thief_is_taken_up_at_the_end_of_the_turn_and_remembered():
    scene = Scene(thief(23, 3, WEST)).play(t=walk((17, 3))).play(t=walk((15, 3)))
    assert [(each.phase, each.who) for each in scene.events("taken_up")] == [(12, "d")]
    assert (scene.known.laid, scene.known.explored) == ({"hall", "b", "c"}, {"hall", "b", "c", "d"})


def test_a_far_room_stays_while_it_is_in_sight():
    arches = (Opening(id=id, kind="arch", at=(x, 3)) for id, x in (("ab", 16), ("bc", 19), ("cd", 22)))
    scene = Scene(thief(10, 3), *arches)
    assert ("d" in scene.play().state.laid, "d" in scene.play(t=Order(facing=WEST)).state.laid) == (True, False)


def test_off_the_table_distracted_guards_resume_and_pursuers_turn_back():
    scene = Scene(thief(1, 1), guard(24, 5, id="idler"), guard(6, 5, id="seen"))
    scene.overrule(set_status, "idler", "distracted").overrule(set_status, "seen", "distracted").play()
    assert (scene.when("resumes"), scene["idler"].status, scene["seen"].status) == ([6], "interested", "distracted")
    scene = Scene(thief(1, 1), guard(24, 3)).overrule(set_status, "g", "pursuit").play()
    assert (scene.when("turns_back"), scene["g"].errand.stage) == ([6], "returning")


def test_a_figure_is_an_unknown_marker_until_a_sight_roll_finds_him():
    scene = Scene(thief(1, 3), guard(8, 3, EAST), light(8, 3), guard(17, 3, id="hidden"), guard(-2, 1, id="outside"))
    assert (scene.play().known.unknown_markers, scene.known.figures) == ((at(8, 3),), ())
    scene.dice["sight"] = 3
    assert (scene.play(1).known.unknown_markers, [each.id for each in scene.known.figures]) == ((), ["g"])
    assert scene.rolls("sight", "t") == [(phase, 3, 3) for phase in range(1, 8)]
    assert scene.overrule(move, "t", at(-2, 5)).known.unknown_markers == (at(-2, 1),)


def test_a_figure_whose_footsteps_he_hears_is_a_marker_for_a_turn():
    scene = Scene(thief(15.9, 3), guard(17, 3, to=(18.8, 3)), rules={"floors.dirt.footsteps": 3}, dice={"hearing": 6})
    assert (scene.play(1).rolls("hearing", "t"), scene.known.unknown_markers) == ([(1, 2, 4)], (scene["g"].pose.spot,))
    scene.overrule(hold, "g", True)
    assert [len(scene.play(1).known.unknown_markers) for _ in range(6)] == [1, 1, 1, 1, 1, 0]


@pytest.mark.parametrize(
    ("x", "facing", "lamp", "found"), [(2, EAST, 8, 1), (2, WEST, 8, 0), (6.9, EAST, 1, 0), (7, EAST, 1, 1)]
)
def test_the_treasure_is_found_in_his_view_if_it_is_lit_or_within_an_inch(x, facing, lamp, found):
    scene = Scene(thief(x, 3, facing), fixture("treasure", 8, 3, id="gem"), light(lamp, 3))
    assert scene.known.treasure == (at(8, 3) if found else None)


def test_a_figure_whom_the_owner_moves_walks_back_unless_he_is_held():
    scene = Scene(thief(1, 1), guard(8, 3)).overrule(move, "g", at(12, 3)).overrule(hold, "g", True)
    assert scene.play()["g"].pose.at == 12 + 3j
    assert scene.overrule(hold, "g", False).play()["g"].pose == (8 + 3j, 0, WEST)


def test_a_figure_steps_down_from_furniture_and_stays_in_a_room_with_no_way_out():
    scene = Scene(thief(1, 1), guard(5, 3), fixture("furniture", 12, 3, size=(3, 3)), room("cell", 27, 30))
    assert scene.overrule(move, "g", at(12, 3)).play()["g"].pose.at == pytest.approx(7 + 3j)
    assert scene.overrule(move, "g", at(28, 3)).play()["g"].pose.at == 28 + 3j


def test_a_pursuer_who_is_moved_by_hand_goes_on_from_there():
    scene = Scene(thief(1, 3), guard(15, 3)).overrule(set_status, "g", "pursuit").play(1).overrule(move, "g", at(3, 3))
    assert scene.play(2).when("engages") == [3]


def test_the_owner_can_take_an_ending_back():
    scene = Scene(thief(1, 1), light(2, 2)).overrule(set_health, "t", 0).overrule(overruling.switch, "lamp", False)
    assert (scene.when("ending"), scene.state.put_out) == ([0], {"lamp"})
    assert scene.overrule(set_health, "t", 3).play().state.ending is None


def test_the_owner_lays_rooms_swings_doors_and_changes_a_kit():
    scene = Scene(thief(15, 3), guard(24, 5)).overrule(set_laid, "d", True).overrule(overruling.swing_door, "ab")
    scene.overrule(overruling.set_identified, "g", True).overrule(overruling.set_kit, "t", ("mine",))
    assert (scene.state.laid, scene.known.figures[0].id, scene["t"].kit) == ({"hall", "b", "d"}, "g", ("mine",))
    assert scene.overrule(set_laid, "d", False).known.figures == ()


def test_a_veteran_panics_once_about_a_point_near_a_thief():
    scene = Scene(thief(1, 3), civilian(12, 3, trait="veteran"), guard(14, 3, EAST))
    with pytest.raises(MansionError, match="within 6 inches of a thief"):
        scene.overrule(overruling.fire_veteran, "v", at(7.1, 3))
    assert scene.overrule(overruling.fire_veteran, "v", at(7, 3)).play(1)["g"].cause == at(7, 3)
    with pytest.raises(MansionError, match="only once a game"):
        scene.overrule(overruling.fire_veteran, "v", at(7, 3))


def acts(order, *cast):
    """Gives, for some house rules, how a thief at 4, 3 fares with an order."""
    return lambda rules: Scene(thief(4, 3, kit=KIT_ITEMS), *cast, rules=rules).play(t=order)


def fights(foe, face=4):
    def played(rules):
        scene = Scene(
            thief(4, 3),
            foe,
            light(4, 3, "candle"),
            guard(10, 3, EAST, id="h"),
            civilian(4, 5, SOUTH, id="w"),
            rules=rules,
        )
        scene.dice.update(v_sight=6, blow=face, fireball=face)
        return scene.play(2)

    return played


def carries(rules):
    scene = Scene(thief(4, 3), guard(5, 3), rules=rules).overrule(set_health, "g", 0)
    return scene.play(t=do("lift")).play(t=walk((5, 3)))


def drinks(rules):
    return acts(do("healing_potion"))(rules).play(12)


SOLDIER, MAGE, LISTENER = civilian(5, 3, trait="soldier"), civilian(8, 3, trait="mage"), guard(5, 2, NORTH)
HOUSE_RULES = {
    **{
        f"thieves.{grade}.points": (30, lambda rules, grade=grade: Scene(thief(1, 1, grade=grade), rules=rules))
        for grade in THIEF_GRADES
    },
    "thieves.health": (4, acts(Order())),
    "thieves.view": (360, lambda rules: Scene(thief(12, 9, SOUTH), rules=rules)),
    "thieves.notice": (1, acts(Order(), guard(8, 3, EAST))),
    "actions.climb.target": (1, acts(walk((6, 3)), fixture("furniture", 6, 3))),
    "actions.take.within": (2, acts(do("take"), fixture("treasure", 6, 3, id="gem"))),
    "actions.snuff.within": (2, acts(do("snuff"), light(6, 3))),
    "actions.stop_generator.within": (2, acts(do("stop_generator"), fixture("generator", 6, 3))),
    "actions.door.within": (4, acts(do("open"))),
    "actions.lift.within": (0.5, carries),
    "actions.lift.speed_share": (1, carries),
    "actions.leave.within": (8, acts(do("leave"))),
    "actions.arrow.within": (1, acts(do("water_arrow"), light(6, 3))),
    "items.moss_arrow.within": (
        0,
        lambda rules: acts(do("moss_arrow", at(4, 3)), LISTENER)(rules).play(t=walk((5, 3))),
    ),
    "items.noisemaker_arrow.sound": (2, acts(do("noisemaker_arrow", at(9, 3)), LISTENER)),
    "items.noisemaker_arrow.turns": (2, acts(do("noisemaker_arrow", at(9, 3)))),
    "items.healing_potion.turns": (1, drinks),
    "table.take_up.rooms": (1, acts(walk((-1, 3)))),
    "table.treasure.within": (2, acts(Order(), fixture("treasure", 6, 3, id="gem"))),
    "table.relight.within": (5, acts(do("snuff"), light(5, 3), guard(9, 3, EAST))),
    "fights.blow.target": (4, fights(SOLDIER)),
    "fights.armour.share": (1, fights(SOLDIER, 6)),
    "fights.sound": (2, fights(SOLDIER)),
    "fights.fireball.dice": (1, fights(MAGE)),
    "fights.fireball.target": (5, fights(MAGE)),
    "fights.fireball.within": (2, fights(MAGE)),
    "fights.fireball.light": (6, fights(MAGE)),
}


def test_every_number_of_play_has_a_house_rule_and_a_scene_for_it():
    of_kit = {f"items.{item}.{number}" for item in KIT_ITEMS for number in ("price", "limit")}
    keys = set(filter(is_rule_of_play, default_rules()))
    assert {f"play.{key}" for key in (*HOUSE_RULES, *of_kit)} == keys <= house_rule_ranges().keys()


@pytest.mark.parametrize("key", HOUSE_RULES)
def test_a_house_rule_changes_the_game(key):
    def outcome(rules):
        scene = played(rules)
        return scene.game[1:], [scene.world.surroundings(state).light_at(at(4, 3)) for state in scene.game.states[:2]]

    value, played = HOUSE_RULES[key]
    assert outcome({f"play.{key}": value}) != outcome({})


def test_house_rules_set_the_price_and_the_limit_of_each_item():
    for item in KIT_ITEMS:
        rules = {f"play.items.{item}.price": 7, f"play.items.{item}.limit": 2}
        assert kit_price(Scene(thief(1, 1, kit=(item,) * 2), rules=rules).world.rules, (item,) * 2) == 14
        with pytest.raises(MansionError, match="the limit is 2"):
            Scene(thief(1, 1, kit=(item,) * 3), rules=rules)
