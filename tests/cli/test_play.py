"""`mansion play` and its file of orders."""

import json
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

import mansion
from mansion.game.orders import Order
from mansion.game.orders_file import GameOrders, orders_from_data, orders_to_data
from mansion.game.saved_game import encode_game, load_mansion_or_game
from mansion.game.start import NewThief
from mansion.game.thieves import ThiefSkills
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from samples import DATA, path_of, sample

COTTAGE, ORDERS = path_of("scripted-cottage"), DATA / "cottage-orders.json"
HEIST = json.loads(ORDERS.read_text())
THIEF = {"id": "t1", "at": [-3, 3.5], "kit": {"water_arrow": 1}}


@pytest.fixture
def play(run):
    def play(orders, *options, file=COTTAGE):
        Path("orders.json").write_text(json.dumps(orders))
        return run("play", file, "--orders", "orders.json", *options)

    return play


def test_a_game_is_played_to_its_ending(play):
    report = play({**HEIST, "turns": HEIST["turns"] + [{}] * 3}, "--json").json
    frames = report["frames"]
    assert (report["ending"], [frame["phase"] for frame in frames]) == ("away", [*range(21)])
    assert [frame["thieves"][0]["at"] for frame in frames[:3]] == [[-3, 3.5], [-2, 3.5], [-1, 3.5]]
    assert [frame["lights_out"] for frame in frames[3:5]] == [[], ["torch1"]]
    assert [frame["thieves"][0]["has_treasure"] for frame in frames[10:12]] == [False, True]
    assert (frames[0]["laid"], frames[-1]["thieves"][0]["kit"]) == (["bed", "parlour"], {"water_arrow": 2})
    heard = next(event for event in report["events"] if event.get("roll") == "hearing")
    assert (heard["who"], heard["about"], heard["needs"], len(heard["dice"])) == ("guard1", "t2", 5, 2)
    assert mansion.play(sample("scripted-cottage"), HEIST) == mansion.play(COTTAGE, ORDERS) == report


def test_a_person_is_told_the_story(play):
    told = play(HEIST).out
    assert "Turn 2\n  Phase 5: T1 takes the treasure.\n" in told
    assert told.endswith("Turn 4: The thieves get away with the treasure.\n")
    assert "Rolled" not in told
    assert "G1 hears T2 on 5+, two dice: footsteps 4, less 2 for distance. Rolled" in play(HEIST, "--rolls").out


def test_a_game_that_is_saved_and_resumed_equals_one_that_never_stopped(play):
    options = "--seed", 5, "--no-boredom", "--json"
    whole = play(HEIST, *options, "-o", "whole.game").json
    first = play({**HEIST, "turns": HEIST["turns"][:2]}, *options, "-o", "night.game").json
    rest = play({"turns": HEIST["turns"][2:]}, "--json", "-o", "night.game", file="night.game").json
    assert (first["ending"], first["frames"][-1]) == (None, rest["frames"][0])
    assert first["frames"] + rest["frames"][1:] == whole["frames"]
    assert first["events"] + rest["events"] == whole["events"]
    assert Path("night.game").read_bytes() == Path("whole.game").read_bytes()
    over = play({"turns": [{}]}, "--json", file="night.game").json
    assert (over["ending"], over["frames"], over["events"]) == (whole["ending"], whole["frames"][-1:], [])


def test_a_turn_that_a_game_was_saved_in_is_played_out_first(play):
    play(HEIST, "-o", "whole.game")
    whole = load_mansion_or_game(Path("whole.game"))
    cut = whole._replace(states=whole.states[:9], events=tuple(each for each in whole.events if each.phase < 9))
    Path("night.game").write_bytes(encode_game(cut))
    play({"turns": HEIST["turns"][2:]}, "-o", "night.game", file="night.game")
    assert load_mansion_or_game("night.game") == whole


@pytest.mark.parametrize(
    ("order", "message"),
    [
        ({"speed": 4}, "he can move at a Speed from 1 to 3, and not at 4"),
        ({"speed": 1, "path": [[-3, 8]]}, "his path is 4.5 inches long, and at Speed 1 he can walk only 4"),
        ({"path": [[-3, 9]], "do": "leave"}, "he can walk only 5 and still have a phase for his action"),
        ({"path": [[-3, 0], [-3, 9]]}, "his path is at least 9 inches long"),
        ({"path": [[-30, 0]]}, "the point -30, 0 is beyond the edge of the grounds"),
        ({"path": [[1, 1, 2]]}, "level 2"),
        ({"path": [1, 1]}, '"path" takes points as [x, y] or [x, y, level], and not 1'),
        ({"do": "moss_arrow", "target": [0, 0]}, "he has no moss arrow in his kit"),
        ({"do": "snuff", "target": "torch"}, 'nothing in the mansion has the id "torch"; did you mean'),
        ({"do": "snuff", "target": "door1"}, '"snuff" needs a flame, and "door1" is a door'),
        ({"do": "snuf"}, '"snuf" is not a known action'),
        ({"sped": 1}, '"sped" is not a known key; did you mean'),
        ({"facing": float("nan")}, '"facing" must be an ordinary number'),
        ({"replots": [{"phase": 1}]}, '"phase" must be at least 2, not 1'),
        ({"replots": [{"phase": 2}, {"phase": 2}]}, 'two of his "replots" are for phase 2'),
    ],
)
def test_an_impossible_order_names_the_turn_and_the_thief_and_nothing_is_written(play, order, message):
    refusal = play({"thieves": [THIEF], "turns": [{}, {"t1": order}]}, "-o", "night.game").refusal
    assert refusal.startswith('mansion: orders.json: turn 2, thief "t1": ')
    assert message in refusal
    assert not Path("night.game").exists()


@pytest.mark.parametrize(
    ("orders", "message"),
    [
        ([], "these are not orders"),
        ({"turns": []}, '"thieves" is missing'),
        ({"thieves": [THIEF]}, '"turns" is missing'),
        ({"thieves": [THIEF], "turns": [{"t2": {}}]}, 'turn 1, thief "t2": there is no such thief'),
        ({"thieves": [THIEF], "turns": [[]]}, "turn 1: "),
        ({"thieves": [THIEF], "turns": [{}] * 1001}, '"turns" may hold at most 1,000 entries'),
        ({"thieves": [THIEF], "last_turn": 1, "turns": [{}, {"t1": {"speed": 9}}]}, 'turn 2, thief "t1"'),
        ({"thieves": [THIEF, THIEF], "turns": []}, 'thief "t1": his id is already in use'),
        ({"thieves": [THIEF | {"id": str(n)} for n in range(5)], "turns": []}, "from 1 to 4 thieves, and not 5"),
        ({"thieves": [THIEF | {"kit": {"mine": 6}}], "turns": []}, "he has 6 of the mine, and the limit is 5"),
        ({"thieves": [THIEF | {"kit": {"mines": 1}}], "turns": []}, 'thief "t1": "mines" is not a known item'),
        ({"thieves": [THIEF | {"kind": "elite"}], "turns": []}, 'thief "t1": "elite" is not a known kind'),
    ],
)
def test_bad_orders_are_refused(play, orders, message):
    assert message in play(orders).refusal


def test_a_saved_game_keeps_its_thieves_and_counts_its_turns_on(play):
    play({"thieves": [THIEF], "turns": [{}, {}]}, "-o", "night.game")
    assert '"thieves" is for a new game' in play(HEIST, file="night.game").refusal
    for order in ({"speed": 9}, {"speed": "fast"}, {"path": [[-3, 12]]}):
        assert 'turn 3, thief "t1": ' in play({"turns": [{"t1": order}]}, file="night.game").refusal


def test_the_output_replaces_neither_the_orders_nor_a_mansion(play):
    assert "would replace this file" in play(HEIST, "-o", "orders.json").refusal
    assert "a saved game is not a mansion" in play(HEIST, "-o", "house.mansion").refusal
    with pytest.raises(mansion.MansionError, match="would replace this file"):
        mansion.play(COTTAGE, "orders.json", output="orders.json")


def test_a_game_that_cannot_be_saved_leaves_no_picture(play):
    assert "its folder does not exist" in play(HEIST, "-o", "no/night.game", "--players-view", "view.png").refusal
    assert not Path("view.png").exists()


def test_orders_come_back_from_their_data_exactly():
    thief = NewThief("t1", Pose(1 / 3 + 2j, 1, 0.1), "green", ThiefSkills(2, 2, 2, 1, 1, 2, 2), ("mine",) * 2, "Wren")
    walk = Order(2, (Spot(0.1 + 0.2j, 0), Spot(2 / 7 + 0j, 1)), "moss_arrow", Spot(1e-9 + 1j, 0), 1 / 3)
    phases = {"t1": Order()}, {}, {"t1": walk}, {}, {}, {}, {}, {"t1": Order(action="snuff", target="a")}, *[{}] * 4
    orders = GameOrders((thief,), phases, contacts=0, mapped_level=1, last_turn=40)
    assert orders_from_data(json.loads(json.dumps(orders_to_data(orders)))) == orders


def test_a_point_with_no_level_is_on_that_of_the_point_before():
    turns = [{"t1": {"path": [[0, 0], [0, 0, 1], [1, 0]]}}, {"t1": {"path": [[2, 0]], "target": [3, 0]}}]
    first, second = (each["t1"] for each in orders_from_data({"thieves": [THIEF], "turns": turns}).phases if each)
    assert [spot.level for spot in (*first.path, *second.path, second.target)] == [0, 1, 1, 1, 1]


def test_the_players_view_is_written_as_a_picture(play):
    assert play(HEIST, "--players-view", "end.png", "--json").json["written"] == ["end.png"]
    mansion.play(COTTAGE, HEIST, players_view="same.png")
    mansion.play(COTTAGE, {**HEIST, "turns": []}, players_view="start.png")
    end, same, start = (QImage(f"{name}.png") for name in ("end", "same", "start"))
    assert (end.width(), end.height()) == (1920, 1080)
    assert same == end != start
    with pytest.raises(mansion.MansionError, match=r"ends in \.png"):
        mansion.play(COTTAGE, HEIST, players_view="end.pdf")
