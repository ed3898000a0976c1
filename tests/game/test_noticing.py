"""The overlays, the heist search and the rehearsal share one rule for noticing a thief."""

import pytest

import mansion
from mansion.game import noticing
from mansion.model.items import Light
from named_items import fixture, guard, mansion_of, opening, post, room

GUARDED = mansion_of(
    room("hall", 0, 0, 4, 4, floor="metal"),
    opening("door", 0, 2),
    fixture("prize", 2, 2, "treasure"),
    guard("g", post(3.5, 2, 270)),
    Light(id="lamp", kind="gas", at=(2, 2)),
)


def chances_unnoticed():
    return (
        1 - mansion.probe(GUARDED, [(2, 2)])["points"][0]["risk"],
        mansion.find_heist(GUARDED, turns=8)["unnoticed"],
        mansion.rehearse(GUARDED, turns=8, runs=10, boredom=False)["unnoticed"],
    )


@pytest.mark.parametrize(("face", "expected"), [(1, 0), (7, 1)])
def test_a_change_to_the_rule_reaches_all_three(monkeypatch, face, expected):
    monkeypatch.setattr(noticing, "least_face", lambda _: face)
    monkeypatch.setattr(noticing, "chances_by_level", noticing.chances_by_level.__wrapped__)
    assert chances_unnoticed() == pytest.approx([expected] * 3, abs=0.01)
