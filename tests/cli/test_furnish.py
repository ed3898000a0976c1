"""The `furnish` command and function."""

from pathlib import Path

import pytest

import mansion
from named_items import mansion_of, room

HOUSE = mansion_of(room("bed", 0, 0, 5, 5, "bedroom", name="[red]Blue"), room("box", 5, 0, 6, 1, "kitchen"))


@pytest.fixture
def file(run):
    mansion.save(HOUSE, "bare.mansion")
    return "bare.mansion"


def test_the_command_writes_what_the_function_gives(run, file):
    printed = run("furnish", file, "-o", "out.mansion", "--room", "bed", "--seed", 3, "--json").json
    report = mansion.furnish(HOUSE, rooms=["bed"], seed=3)
    assert mansion.load("out.mansion") == report.pop("mansion") != HOUSE
    assert printed == report | {"written": ["out.mansion"]}
    assert [each["id"] for each in printed["rooms"]] == ["bed"]


def test_a_person_is_told_the_price_and_what_fell_short(run, file):
    out = run("furnish", file, "-o", "out.mansion").out
    assert f"for ${mansion.cost(mansion.load('out.mansion'))['total']:.0f}." in out
    assert "[red]Blue" in out
    assert "Kitchen: No stove fits" in out


def test_bad_input_writes_nothing(run, file):
    assert 'did you mean "bed"' in run("furnish", file, "-o", "out.mansion", "--room", "beds").refusal
    assert "would replace" in run("furnish", file, "-o", file).refusal
    assert not Path("out.mansion").exists()
    assert mansion.load(file) == HOUSE


@pytest.mark.parametrize("arguments", [{"rooms": "bed"}, {"rooms": 3}, {"rooms": [3]}, {"seed": 1.5}, {"seed": True}])
def test_the_function_refuses_bad_arguments(arguments):
    with pytest.raises(mansion.MansionError, match="must be"):
        mansion.furnish(HOUSE, **arguments)
