"""The `generate` command and its function."""

from pathlib import Path

import mansion
from mansion.storage.house_rules import save_house_rules


def test_the_command_writes_what_the_function_gives(run):
    save_house_rules(rules := {"openings.door.price": 7}, Path("ours.json"))
    words = "generate -o a.mansion --rooms 6 --levels 2 --budget 600 --seed 3 --house-rules ours.json --json"
    printed, house = run(*words.split()).json, mansion.load("a.mansion")
    assert house == mansion.generate_mansion(rooms=6, levels=2, budget=600, seed=3, house_rules=rules)
    assert (printed["name"], printed["spent"]) == (house.name, mansion.cost(house)["total"])


def test_only_a_share_of_escapes_calls_for_balancing(run, monkeypatch):
    aims = []
    monkeypatch.setattr(
        "mansion.api.generate.balance_mansion", lambda house, asked, _: aims.append(asked.escape) or house
    )
    assert "6 rooms on 2 levels" in run("generate", "-o", "a.mansion", "--rooms", 6, "--levels", 2).out
    run("generate", "-o", "a.mansion", "--rooms", 6, "--levels", 2, "--escape", 0.6)
    assert aims == [0.6]


def test_a_request_that_cannot_be_met_writes_nothing(run):
    assert "would be enough" in run("generate", "-o", "a.mansion", "--rooms", 6, "--budget", 20).refusal
    assert "needs at least 10 rooms" in run("generate", "-o", "a.mansion", "--rooms", 6, "--levels", 4).refusal
    assert not Path("a.mansion").exists()
