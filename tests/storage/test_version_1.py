"""`every-key.mansion` is frozen. Whatever later versions change, it must open and give these results."""

import json
import math

import pytest

import mansion
from mansion.storage.schema import schema
from samples import path_of, sample
from storage.mutations import slots


def test_it_uses_every_key():
    records = [schema(), *schema()["$defs"].values()]
    used = {key for _, key in slots(json.loads(path_of("every-key").read_bytes()))}
    # An edition that is the default is not written, and the release that wrote this file refused `$schema`.
    version_1_keys = {key for record in records for key in record["properties"]} - {"decoy", "dismissed_advice"}
    assert version_1_keys - used == {"rules_edition", "$schema"}


def test_its_bill():
    bill = mansion.cost(sample("every-key"))
    assert (bill["total"], bill["budget"]) == (350, 900.5)
    assert {line["what"]: line["amount"] for line in bill["lines"] if line["priced"]} == {
        "Carpet": -5,
        "Vault": 150,
        "Marble floor": 25,
        "Torch": 20,
        "Furniture": 5,
        "Guest": 10,
        "Servant": 20,
        "Green guard": 25,
        "Elite guard": 100,
    }


def test_its_errors():
    findings = mansion.check(sample("every-key"))["findings"]
    assert sorted((each["code"], *each["ids"][:1]) for each in findings if each["severity"] == "error") == [
        ("bedrooms-short", "mage"),
        ("guest-rooms-short", "mage"),
        ("master-bedroom-missing",),
        ("opening-off-wall", "door"),
        ("route-blocked", "mage"),
        ("route-blocked", "rover"),
        ("route-wrong-rooms", "cook"),
        ("route-wrong-rooms", "mage"),
        ("stairs-misplaced", "down"),
        ("stairs-missing",),
        ("toilet-missing",),
        ("treasure-missing", "hall"),
    ]


def test_its_fields():
    carpet, dirt = mansion.probe(sample("every-key"), [(3, 1, 1), (1, 2)])["points"]
    assert (carpet["room"], carpet["footsteps"], dirt["room"], dirt["footsteps"]) == ("hall", 0, None, 3)
    assert dirt["light"] == 0, "the torch is out"
    # The footsteps reach the bored cook as 3, the bored mage as 2, and the sentry's two dice as 2.
    assert dirt["heard"] == pytest.approx(1 - (4 / 6) * (5 / 6) * (4 / 6) ** 2)


def test_its_timeline():
    steps = {figure["id"]: figure["steps"] for figure in mansion.timeline(sample("every-key"), 6)["figures"]}
    walked = 2 * (1 + 3) / 6  # an offset of two phases at Speed 1, round a circle of radius 1
    assert steps["mage"][0]["at"] == pytest.approx([2 + math.sin(walked), 2 - math.cos(walked)], abs=1e-4)
    assert [step["facing"] for step in steps["sentry"]] == [45] * 6 + [135]
