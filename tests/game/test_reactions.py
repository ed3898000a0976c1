"""A scene for each rule of how guards and civilians notice, react and fight."""

from mansion.game import overruling
from mansion.game.overruling import hold, set_health, set_status
from scenes import EAST, NORTH, SOUTH, WEST, Scene, at, civilian, do, fixture, guard, light, thief, walk


def statuses(scene, id="g"):
    return [state.figure(id).status for state in scene.game.states]


def fight(*cast, foe=None, **options):
    """A thief who touches a foe, after the phase in which they engage."""
    foe = foe or guard(5, 3)
    scene = Scene(thief(4, 3), foe, *cast, **options).overrule(hold, foe.id, True)
    scene.overrule(set_status, foe.id, "pursuit" if foe.LIST == "guards" else "panicked")
    return scene.play(1).overrule(hold, foe.id, False)


def test_a_guard_who_sees_a_thief_turns_alert_and_pursues_when_he_sees_him_again():
    scene = Scene(thief(2, 3), light(2, 3), guard(8, 3), dice={"g_sight": 3}).play()
    assert statuses(scene)[:3] == ["interested", "alert", "pursuit"]
    assert scene.rolls("sight", "g")[:2] == [(1, 2, 3), (2, 2, 2)]


def test_two_thieves_are_rolled_for_alike_and_the_nearer_is_looked_into():
    scene = Scene(thief(4, 3), thief(2, 3, id="u"), light(3, 3), guard(8, 3), dice={"g_sight": 6}).play(1)
    assert (scene.rolls("sight", "g"), scene["g"].status, scene["g"].cause) == ([(1, 2, 3)] * 2, "alert", at(4, 3))


def test_no_roll_is_made_that_cannot_succeed_and_notice_finds_a_thief_in_the_dark():
    scene = Scene(thief(2, 3), guard(8, 3)).play(1).overrule(hold, "g", True).overrule(set_status, "g", "alert")
    assert scene.play(1).rolls("sight", "g") == [(2, 2, 6)]


def test_a_guard_who_sees_a_light_go_out_goes_to_it_relights_it_looks_about_and_walks_back():
    scene = Scene(thief(1, 1, kit=("water_arrow",)), light(8, 5), guard(8, 1, SOUTH), guard(12, 5, EAST, id="h"))
    scene.play(24, t=do("water_arrow", "lamp"))
    told = [(each.phase, each.kind) for each in scene.game.events if each.who == "g" and not each.roll and each.phase]
    assert told == [(1, "alert"), (5, "relights"), (7, "looks_about"), (10, "walks_back"), (15, "back_on_route")]
    assert (scene.state.put_out, scene.state.is_noticed, set(statuses(scene, "h"))) == (set(), False, {"interested"})


def test_a_light_going_out_and_a_first_glimpse_together_start_no_pursuit():
    scene = Scene(thief(3, 3), light(4, 3), light(2, 3, id="other"), guard(8, 3), dice={"g_sight": 6})
    scene.play(1, t=do("snuff", "lamp"))
    assert (scene["g"].status, scene["g"].cause, scene.rolls("sight", "g")) == ("alert", at(3, 3), [(1, 2, 3)])


def test_a_guard_who_passes_a_stopped_generator_starts_it():
    scene = Scene(thief(5, 1), fixture("generator", 6, 1), guard(11, 1.5, to=(3, 1.5)))
    assert scene.play(t=do("stop_generator")).when("relights") == [5]


def test_a_guard_whistles_at_a_body_once_and_a_civilian_panics_at_it():
    cast = guard(5, 3, EAST, id="victim"), guard(9, 3), guard(13, 1, NORTH, id="h"), civilian(5, 5.9, NORTH)
    scene = Scene(thief(4, 3), light(5, 3), *cast).play(t=do("blackjack")).play(t=walk((-1, 3)))
    scene.dice["sight"] = 6
    alarms = [(each.who, each.detail) for each in scene.play(24).game.events if each.kind in ("alert", "panics")]
    assert alarms == [("v", "body"), ("g", "body"), ("h", "whistle")]
    assert (scene.when("whistles", "g"), scene.state.is_noticed) == ([13], False)


def test_a_noisemaker_draws_whoever_hears_it_for_one_turn():
    scene = Scene(thief(1, 1, kit=("noisemaker_arrow",)), guard(13, 5, EAST), guard(10, 2, NORTH, id="h"))
    scene.dice["g_hearing"] = 6
    scene.play(12, t=do("noisemaker_arrow", at(10, 5)))
    assert scene.rolls("hearing", "h") == [(1, 2, 1)]
    assert (scene.game.states[1].figure("g").cause, scene.state.is_noticed) == (at(10, 5), False)
    assert [bool(state.sounds) for state in scene.game.states[:8]] == [False, *[True] * 6, False]


def test_a_noise_draws_off_a_pursuer_who_has_no_thief_in_sight():
    scene = Scene(thief(1, 1), guard(12, 3)).overrule(set_status, "g", "pursuit")
    scene.overrule(overruling.make_noise, at(12, 5), 8).play(1)
    assert (scene["g"].status, scene["g"].errand.goal) == ("pursuit", at(12, 5))


def test_a_guard_comes_as_near_as_he_can_to_a_thief_on_furniture_or_a_noise_beyond_the_grounds():
    for x, reached in ((5, 7), (0.5, 2.5)):
        scene = Scene(thief(x, 1), fixture("furniture", x, 1, size=(3, 3)), guard(12, 1)).overrule(
            set_status, "g", "pursuit"
        )
        assert min(state.figures[0].pose.at.real for state in scene.play(12).game.states) == reached
    scene = Scene(thief(-3, 5, kit=("noisemaker_arrow",)), guard(-2, 1, NORTH), dice={"hearing": 6})
    assert scene.play(t=do("noisemaker_arrow", at(-7, 1)))["g"].pose.at == scene.world.plan.grounds.west + 1j


def test_a_pursuer_goes_round_to_a_thief_on_furniture_beyond_a_wall():
    scene = Scene(thief(15.5, 1), fixture("furniture", 15.5, 1), guard(18, 1)).overrule(set_status, "g", "pursuit")
    assert scene.overrule(overruling.set_laid, "b", True).play(9)["g"].foe == "t"


def test_a_guard_roused_by_a_pursuer_heads_for_him_for_his_conscientious_turns():
    scene = Scene(thief(-3, 1), guard(3, 3), guard(6, 1, id="h"), guard(15, 1, id="far")).overrule(
        overruling.set_laid, "hall", True
    )
    scene.overrule(set_status, "h", "distracted").overrule(set_status, "far", "distracted")
    scene.overrule(set_status, "g", "pursuit").overrule(hold, "g", True).play(14)
    assert (scene.when("alert", "h"), scene.when("looks_about", "h")) == ([1], [14])
    assert abs(scene["h"].pose.at - scene["g"].pose.at) <= 1
    assert scene["far"].status == "distracted"


def test_a_distracted_guard_makes_no_roll_but_sees_a_thief_who_is_wholly_lit():
    for x, status in ((2, "alert"), (4.1, "distracted")):
        scene = Scene(thief(x, 3), light(2, 3, "candle"), guard(8, 3), dice={"sight": 6})
        scene.overrule(set_status, "g", "distracted").play(1)
        assert (scene["g"].status, scene.rolls("sight", "g")) == (status, [])


def test_a_guard_grows_bored_is_distracted_and_resumes():
    scene = Scene(thief(1, 1, WEST), guard(12, 1, EAST), fixture("clock", 14, 1), boredom=True).play(24)
    scene.dice["resume"] = 5
    scene.play()
    assert (scene.rolls("boredom"), scene.rolls("resist")) == ([(18, 1, 5)], [(18, 2, 5)])
    assert [scene.when(kind)[0] for kind in ("bored", "distracted", "resumes")] == [18, 18, 30]


def test_a_civilian_runs_to_the_nearest_guard_who_warns_others():
    cast = civilian(4, 3), guard(14, 3, EAST), civilian(14, 5, EAST, id="w")
    scene = Scene(thief(2, 3), light(2, 3), *cast, dice={"v_sight": 6}).play(18)
    assert [(each.who, each.detail) for each in scene.events("panics")] == [("v", "sees"), ("w", "warned")]
    assert [(each.detail, each.spot) for each in scene.events("alert")] == [("told", at(2, 3))]


def test_the_engaged_strike_at_once_and_each_five_wounds():
    scene = fight(dice={"t_blow": 5, "g_blow": 6}).play(9)
    assert (scene.rolls("blow", "t"), scene.rolls("blow", "g")) == tuple(
        [(n, dice, 5) for n in (1, 2, 3)] for dice in (2, 1)
    )
    assert (scene["t"].health, scene["g"].health, scene.when("down")) == (7, 0, [3])
    assert not fight(dice={"blow": 4}).events("wounded")


def test_only_a_pursuer_engages_and_not_through_a_wall_or_a_window():
    for status, x, y, fights in (
        ("pursuit", 11, 4.6, 1),
        ("alert", 11, 4.6, 0),
        ("pursuit", 12, 6.4, 0),
        ("pursuit", 11, 6.4, 0),
    ):
        scene = Scene(thief(x, y), guard(12, 5.6)).overrule(set_status, "g", status).overrule(hold, "g", True)
        assert len(scene.play(1).events("engages")) == fights


def test_a_soldier_attacks_and_his_armour_halves_his_wounds():
    scene = Scene(
        thief(2, 3, grade="green"), light(2, 3), civilian(5, 3, trait="soldier"), dice={"sight": 6, "t_blow": 6}
    )
    assert (scene.play().when("engages"), scene["v"].health) == ([4], 1.5)


def test_a_civilian_with_a_sword_fights_only_a_thief_who_comes_to_him():
    for sword in (True, False):
        scene = fight(foe=civilian(5, 3, sword=sword)).play(5)
        assert scene.play(t=walk((4.5, 3))).when("engages") == ([7] if sword else [])


def test_an_engaged_thief_walks_away_only_as_a_turn_begins_and_is_struck_unanswered():
    scene = (
        Scene(thief(2, 3), guard(5, 2), dice={"g_blow": 5})
        .overrule(set_status, "g", "pursuit")
        .overrule(hold, "g", True)
    )
    scene.play(t=walk((8, 3)))
    assert (scene["t"].pose.at, scene.failures, scene["t"].health) == (4 + 3j, ["he is engaged until the next turn"], 5)
    scene.play(t=walk((4, 5), (1, 5)))
    assert (scene.rolls("blow")[-1], scene.rolls("blow", "t")[-1][0], scene["t"].health) == ((7, 1, 5), 6, 4)
    assert scene["t"].pose.at == 1 + 5j


def test_a_mage_casts_one_fireball_a_turn_which_lights_and_wounds_all_within_an_inch():
    cast = civilian(9, 3, trait="mage"), civilian(2, 4, SOUTH, id="near"), civilian(2, 1.9, NORTH, id="far")
    scene = Scene(thief(2, 3), light(2, 3, "candle"), *cast, dice={"v_sight": 6, "fireball": 4}).play(1)
    assert [scene[id].health for id in ("t", "near", "far")] == [7, 0, 3]
    assert scene.world.surroundings(scene.state).light_at(at(2, 3)) == 3
    assert scene.world.surroundings(scene.play(1).state).light_at(at(2, 3)) == 2
    assert scene.play(10).rolls("fireball") == [(1, 3, 4), (7, 3, 4)]


def test_a_guard_who_hears_a_fight_turns_alert():
    scene = fight(guard(10, 3, EAST, id="h"), guard(13, 3, EAST, id="far"), dice={"hearing": 4})
    assert (scene.rolls("hearing"), scene["h"].status, scene["far"].status) == ([(1, 2, 4)], "alert", "interested")


def test_a_thief_who_goes_down_drops_the_treasure_and_the_last_to_fall_ends_the_game():
    scene = Scene(
        thief(3, 3), thief(3, 1, id="u"), fixture("treasure", 3, 3, id="gem"), guard(7, 3), dice={"g_blow": 6}
    )
    scene.play(t=do("take")).play(t=walk((5, 3))).overrule(set_health, "t", 1).overrule(
        set_status, "g", "pursuit"
    ).play()
    assert (scene["t"].is_down, scene["t"].has_treasure, scene.state.treasure) == (True, False, at(5, 3))
    assert scene.overrule(hold, "g", True).play(t=do("take"), u=walk((5, 3), action="take"))["u"].has_treasure
    assert (scene.state.ending, scene.overrule(set_health, "u", 0).state.ending) == (None, "caught")
