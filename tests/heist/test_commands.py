"""`heist`, `rehearse` and `advise`, and the functions behind them."""

import json

import pytest
from typer.testing import CliRunner

from mansion import load, save
from mansion.api.advice import advise
from mansion.api.heist import find_heist, rehearse
from mansion.cli.main import app
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.heist.result import Heist, Step, TurnStory
from mansion.heist.story import folded_story
from mansion.heist.thief import Thief
from mansion.heist.weak_points import weak_points_of
from mansion.model.items import Light, ThiefRoute
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from named_items import civilian, fixture, guard, mansion_of, opening, post, room

MANSION = mansion_of(
    room("hall", 0, 0, 8, 3, name="[red]Hall", carpet=True),
    opening("front", 0, 1.5),
    fixture("prize", 3, 1.5, "treasure"),
    Light(id="candle", kind="candle", at=(3, 1.5)),
    guard("sentry", post(7.5, 1.5, 270)),
    civilian("major", post(7.5, 2.5, 90), trait="veteran"),
    ThiefRoute(id="mine", points=((-3.75, 1.5), (3, 1.5), (-3.75, 1.5)), speed=2),
)


@pytest.fixture
def run(tmp_path):
    save(MANSION, tmp_path / "hall.mansion")

    def run(command, *options):
        arguments = [command, str(tmp_path / "hall.mansion"), "--turns", "5", *map(str, options)]
        output = CliRunner().invoke(app, arguments, catch_exceptions=False, env={"COLUMNS": "200"}).stdout
        return json.loads(output) if "--json" in options else output

    return run


def test_heist(run):
    report = run("heist", "--json", "--weak-points")
    assert report == find_heist(MANSION, turns=5, weak_points=True)
    assert 0 < report["unnoticed"] < report["arrows"]["unnoticed"] == 1
    assert report["steps"][0].keys() >= {"phase", "at", "level", "risk"}
    assert run("heist", "--json", "--snuffed", "--max-speed", 2)["unnoticed"] == 1
    assert run("heist", "--json", "--route", "mine")["speed"] == 2
    assert all(words in run("heist", "--weak-points") for words in ("may see him in [red]Hall", "Snuff the candle"))


def test_a_weak_point_holds_the_route_that_it_opens():
    found = weak_points_of(plan_of(MANSION), Thief(turns=5), Conditions(), no_progress)
    for point in (*found.points, found.arrows):
        assert found.unnoticed < point.heist.unnoticed == pytest.approx(point.unnoticed)
        assert point.heist.theft


def test_the_story_folds_a_run_of_waits_but_not_the_theft():
    steps = tuple(Step(phase, 1 + 1j, 0, moving=phase > 36, risk=0) for phase in range(1, 43))
    story = tuple(TurnStory(turn, 6 * turn - 5, 0.5, f"Told {turn}.") for turn in range(1, 8))
    lines = folded_story(plan_of(MANSION), Heist(speed=1, steps=steps, theft=27, summary="", story=story))
    assert [each.turns for each in lines] == ["1", "2–4", "5", "6", "7"]
    assert lines[1] == ("2–4", steps[6], 0.875, "He waits 3 turns in [red]Hall.")
    assert lines[3].text == "Told 6."


def test_rehearse(run):
    report = run("rehearse", "--json", "--runs", 40, "--seed", 3, "--no-boredom", "--panic", "1,0,0")
    assert report == rehearse(MANSION, turns=5, runs=40, seed=3, boredom=False, panic=(1, 0, 0))
    assert (report["runs"], report["unnoticed"] + report["away"] + report["caught"]) == (40, pytest.approx(1))
    assert report["log"][0]["id"] == "major"
    assert all(
        words in run("rehearse", "--runs", 20, "--log") for words in ("In 20 runs", "Green guard", "The first run")
    )


def test_advise(run, tmp_path):
    report = run("advise", "--json", "--spend", 30, "-o", tmp_path / "better.mansion")
    better = load(tmp_path / "better.mansion")
    assert (
        find_heist(better, turns=5)["unnoticed"] == report["after"] == report["changes"][-1]["after"] < report["before"]
    )
    assert advise(MANSION, 30, turns=5)["mansion"] == better
    assert report["changes"][0]["text"] in run("advise", "--spend", 30)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("heist", "--max-speed", 7), "from 1 to 6"),
        (("heist", "--route", "mien"), 'did you mean "mine"'),
        (("heist", "--mood", "cross"), "not a known mood"),
        (("rehearse", "--runs", 0), "runs must be"),
        (("rehearse", "--panic", "1,x"), "takes TURN,X,Y"),
        (("rehearse", "--panic", "1,nan,0"), "within 6 inches"),
        (("rehearse", "--veteran", "major"), "needs a turn and a point"),
        (("rehearse", "--turns", 1), "no route to rehearse"),
        (("advise", "--spend", -5), "the sum to spend"),
    ],
)
def test_bad_input_is_refused_with_the_name_of_the_file(run, arguments, words):
    with pytest.raises(MansionError, match=f"hall.mansion: .*{words}"):
        run(*arguments)


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="speed"):
        find_heist(MANSION, speed=2)
