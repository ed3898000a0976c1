"""Findings of one kind fold into a line, and advice can be dismissed."""

import json

import pytest

from mansion.audit.check import findings
from mansion.audit.finding import split_dismissed
from mansion.audit.folding import by_kind, summary_of
from mansion.edit.dismissing import bring_back, dismiss
from mansion.errors import MansionError
from mansion.plan.plan import plan_of
from mansion.storage.format import decode, encode
from named_items import fixture, mansion_of, room

ROOMS = [room(f"r{x}", 4 * x, 0, 4 * x + 4, 4, carpet=True, name=name) for x, name in enumerate("ABCDEFGH")]
RUGS = [fixture(f"rug{x}", x, 2, "rug") for x in (1, 3, 6)]
CARPETED = mansion_of(*ROOMS, *RUGS)
FOUND = findings(plan_of(CARPETED))


def test_a_line_counts_its_findings_and_names_the_first_few_places():
    lines = {group[0].code: summary_of(plan_of(CARPETED), group) for group in by_kind(FOUND)}
    assert lines["rug-idle"] == "3 rugs silence nothing: A (2) and B."
    assert lines["no-way-in"] == "8 rooms have no way in: A, B, C, D, E and 3 more."
    assert lines["treasure-missing"].startswith("There is no treasure.")


def test_only_advice_can_be_dismissed():
    standing, dismissed = split_dismissed(dismiss(CARPETED, (each.key for each in FOUND)), FOUND)
    assert ({each.severity for each in standing}, {each.severity for each in dismissed}) == ({"error"}, {"advice"})


def test_dismissed_advice_is_saved_in_version_2_until_it_is_brought_back():
    quiet = dismiss(CARPETED, [("rug-idle", "rug3")])
    data = json.loads(encode(quiet))
    assert (data["version"], data["dismissed_advice"], decode(encode(quiet))) == (2, [["rug-idle", "rug3"]], quiet)
    assert json.loads(encode(bring_back(quiet, quiet.dismissed_advice)))["version"] == 1
    for wrong in ({"version": 1}, {"dismissed_advice": [[]]}, {"dismissed_advice": ["rug-idle"]}):
        with pytest.raises(MansionError, match="dismissed_advice"):
            decode(json.dumps(data | wrong).encode())
