"""Suggested prices, and house rules in a file of their own."""

import json
from dataclasses import replace

import pytest

from mansion.audit.bill import bill_of
from mansion.errors import MansionError
from mansion.model.rules import default_rules, suggested_prices, with_suggested_prices
from mansion.plan.plan import plan_of
from mansion.storage.house_rules import load_house_rules, save_house_rules
from samples import path_of, sample

RULES = {"rooms.master_bedroom.price": 75, "sound.window": 1.5}
TEXT = json.dumps({"format": "mansion_house_rules", "version": 1, "house_rules": RULES}, indent=2) + "\n"


def test_exactly_the_blank_prices_have_a_suggestion_and_a_typed_one_stays():
    assert set(suggested_prices()) == {key for key, rule in default_rules().items() if rule.source == "unset"}
    assert with_suggested_prices({"rooms.vault.price": 0})["rooms.vault.price"] == 0


def test_the_manors_rooms_take_a_real_but_minor_share_of_its_budget():
    manor = replace(sample("manor"), house_rules=suggested_prices())
    lines = bill_of(plan_of(manor)).lines
    assert all(line.priced for line in lines)
    assert 0.15 < sum(line.amount for line in lines if line.key.startswith("rooms.")) / manor.budget < 0.3


def test_they_are_saved_as_documented_and_load_again(tmp_path):
    save_house_rules({key: float(value) for key, value in RULES.items()}, path := tmp_path / "ours.json")
    assert path.read_text("utf-8") == TEXT
    assert load_house_rules(path) == RULES


def test_they_load_from_a_mansion():
    assert load_house_rules(path_of("every-key")) == sample("every-key").house_rules != {}


@pytest.mark.parametrize(
    "contents",
    [
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TEXT.replace("75", '" 75"').replace(": 1,", ': "1.0",').encode(),
        TEXT.replace("master_bedroom", "Master Bedroom").replace("mansion_house_", "Mansion house ").encode(),
        TEXT.replace('"house_rules"', '" house_rules "').encode(),
    ],
)
def test_they_are_forgiven_as_a_mansion_is(tmp_path, contents):
    (path := tmp_path / "ours.json").write_bytes(contents)
    assert load_house_rules(path) == RULES


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the file is empty"),
        ("[]", "these are not house rules"),
        (TEXT[:-9], "stops short"),
        (TEXT.replace('"mansion_house_rules"', "0.3"), '"format" must be "mansion_house_rules", not 0.3'),
        (TEXT.replace(": 1,", ": 2,"), '"version" is 2.*newer'),
        (TEXT.replace('"version": 1,', ""), '"version" is missing'),
        (TEXT.replace('"house_rules"', '"houserules"'), 'did you mean "house_rules"'),
        ('{"format": "mansion_house_rules", "version": 1}', '"house_rules" is missing'),
        (TEXT.replace("window", "windw"), 'did you mean "sound.window"'),
        (TEXT.replace("1.5", "101"), "from 0 to 100"),
        (TEXT.replace("1.5", "NaN"), '"sound.window" must be an ordinary number'),
    ],
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, text, cause):
    (path := tmp_path / "ours.json").write_text(text, "utf-8")
    with pytest.raises(MansionError, match=f"ours.json: .*{cause}"):
        load_house_rules(path)
