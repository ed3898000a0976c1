"""`mansion advise --escape`, and the function behind it."""

import pytest

import mansion
from mansion import load, save
from scripted_playtests import HOUSE, chance_by_guards, script_games


@pytest.fixture(autouse=True)
def _house(run):
    save(HOUSE, "house.mansion")


def test_the_report_holds_both_kinds_of_figure_and_the_file_holds_the_changes(run, monkeypatch):
    played = script_games(monkeypatch, chance_by_guards)
    report = run(
        "advise", "house.mansion", "--escape", 0.7, "--spend", 100, "--turns", 9, "-o", "a.mansion", "--json"
    ).json
    fair = load("a.mansion")
    assert report["escaped_after"] == report["ways"][0]["escaped"] == pytest.approx(0.7, abs=0.1)
    assert report["escaped_before"] > 0.8
    assert (report["before"], report["after"]) == (1, mansion.find_heist(fair, turns=9)["unnoticed"])
    assert report["spent"] == sum(each["price"] for each in report["changes"]) == mansion.cost(fair)["total"] <= 100
    assert {batch.thief.turns for call in played for batch in call} == {9}
    assert mansion.advise(HOUSE, 100, escape=0.7, turns=9)["mansion"] == fair


def test_the_text_gives_each_change_its_reason_and_the_thief_has_the_playtests_time(run, monkeypatch):
    played = script_games(monkeypatch, chance_by_guards)
    text = run("advise", "house.mansion", "--escape", 0.4, "--thief", "green").out
    assert "Way 1. More guards, $" in text
    assert "He walks in Master bedroom in 100% of games" in text
    assert (played[0][0].thief.grade, played[0][0].thief.turns) == ("green", 40)


def test_real_games_are_played(run):
    report = run("advise", "house.mansion", "--escape", 0, "--turns", 1, "--runs", 1, "--json").json
    assert (report["escaped_before"], report["escaped_after"], report["changes"], report["ways"]) == (0, 0, [], [])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "a share of escapes to aim at"),
        (("--escape", 40), "such as 0.4 for 40%"),
        (("--escape", 0.4, "--spend", -1), "the sum to spend"),
        (("--escape", 0.4, "--mood", "alarm"), "plays whole games"),
        (("--escape", 0.4, "--runs", 0), "runs must be"),
        (("--escape", 0.4, "--way", 4), "way must be"),
        (("--escape", 0, "--turns", 1, "--runs", 1, "--way", 2), "there is no way 2"),
        (("--spend", 40, "--thief", "green"), "need a share"),
    ],
)
def test_bad_input_is_refused(run, arguments, words):
    assert words in run("advise", "house.mansion", *arguments).refusal
