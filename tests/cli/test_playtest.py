"""`mansion playtest`, and the function behind it. No test pins how well the thief plays."""

import json

import pytest

import mansion
from mansion.api.play import Played, play_report
from mansion.api.playtest import thief_of
from mansion.game.world import World
from mansion.heist.playtest.batches import play_whole_game
from mansion.plan.plan import plan_of
from named_items import fixture, guard, mansion_of, post, room
from samples import path_of, sample

ENDINGS = ("unnoticed", "away", "caught", "empty_handed")


@pytest.mark.parametrize(("grade", "contacts", "turns"), [("professional", None, 40), ("green", 6, 4)])
def test_each_logged_game_replays_to_the_same_ending_and_frames(run, tmp_path, grade, contacts, turns):
    options = ["--thief", grade, "--turns", turns, *(["--contacts", contacts] if contacts else [])]
    report = run("playtest", path_of("cottage"), "--runs", 2, "--seed", 3, *options, "--log", "--json").json
    assert [report[each] for each in ENDINGS] == [
        sum(game["ending"] == each for game in report["games"]) / 2 for each in ENDINGS
    ]
    assert report["escaped"] == report["unnoticed"] + report["away"]
    for logged in report["games"]:
        (tmp_path / "orders.json").write_text(json.dumps(logged["orders"]))
        replay = run("play", path_of("cottage"), "--orders", "orders.json", "--seed", logged["seed"], "--json").json
        game = play_whole_game(sample("cottage"), thief_of(grade, contacts, 2, turns), logged["seed"]).game
        assert replay == play_report(Played(World(plan_of(game.mansion)), game, game.states, game.events, False))
        assert replay["ending"] == logged["ending"]


def test_the_text_and_the_function_give_the_same_figures(run):
    report = mansion.playtest(sample("cottage"), runs=2, turns=6)
    assert "games" not in report
    told = run("playtest", path_of("cottage"), "--runs", 2, "--turns", 6, "--log").out
    assert f"He gets away in {report['escaped']:.0%} (" in told
    assert f"of 2 games: {report['verdict']}." in told
    assert all(head in told for head in ("Empty-handed", "Way in", "Seed"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"runs": 0}, "runs"),
        ({"runs": 10_001}, "10,?000"),
        ({"runs": "9"}, "runs"),
        ({"thief": "legend"}, 'did you mean "legendary"'),
        ({"contacts": 7}, "contacts"),
        ({"water_arrows": -1}, "water arrows"),
        ({"turns": 201}, "turns"),
        ({"seed": 0.5}, "seed"),
    ],
)
def test_a_bad_value_is_refused(options, cause):
    with pytest.raises(mansion.MansionError, match=cause):
        mansion.playtest(sample("cottage"), **options)


def test_too_much_work_is_refused_before_any_is_done():
    gold, crowd = fixture("gold", 1, 1, "treasure"), [guard(f"g{each}", post(2, 2)) for each in range(30)]
    with pytest.raises(mansion.MansionError, match="limit of 10,000,000"):
        mansion.playtest(mansion_of(room("a", 0, 0, 4, 4), gold, *crowd), runs=10_000)
    with pytest.raises(mansion.MansionError, match="limit of 250,000"):
        mansion.playtest(mansion_of(room("a", 0, 0, 300, 300), gold))
