"""Every kind of fixture is complete, and a new one starts as a secret."""

from typing import get_args

import pytest

import mansion
from anonymous_items import fixture, plan_with, room
from mansion.game.secrecy import without_secrets
from mansion.model.fixture_kinds import FIXTURE_KINDS, FixtureKind, FixtureTraits
from mansion.model.rules import default_rules
from mansion.render.level import SECRET_LAYERS, layer_of
from mansion.render.symbols import fixture_symbol
from mansion.ui.tools.catalogue import ENTRIES

KINDS = get_args(FixtureKind)


def test_the_table_has_a_row_for_each_kind():
    assert {*FIXTURE_KINDS} == {*KINDS}


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_has_its_numbers_in_the_rulebook(kind):
    keys = {f"fixtures.{kind}.price", f"fixtures.{kind}.sound"}
    if FIXTURE_KINDS[kind].covers_floor:
        keys.add(f"fixtures.{kind}.footsteps")
    if FIXTURE_KINDS[kind].distracts:
        rolls = (f"{roll}.{part}" for roll in ("resist", "resume") for part in ("dice", "target"))
        keys.update(f"distractions.{kind}.{key}" for key in ("within", *rolls))
    assert keys <= default_rules().keys()


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_billed_probed_drawn_and_in_the_palette(kind):
    one = fixture(kind, 2, 2)
    plan = plan_with(room(0, 0, 4, 4), one)
    assert any(one.id in line["ids"] for line in mansion.cost(plan.mansion)["lines"])
    assert mansion.probe(plan.mansion, [(2, 2.5)])["points"][0]["ambient"] == plan.rules[f"fixtures.{kind}.sound"]
    assert fixture_symbol(one)
    assert any(getattr(entry.sample, "kind", None) == kind for entry in ENTRIES.values())


@pytest.mark.parametrize("kind", KINDS)
def test_a_kind_is_a_secret_unless_its_row_says_otherwise(kind, monkeypatch):
    monkeypatch.setitem(FIXTURE_KINDS, kind, FixtureTraits())
    one = fixture(kind, 2, 2)
    assert without_secrets(plan_with(room(0, 0, 4, 4), one)).mansion.fixtures == ()
    assert layer_of(one) in SECRET_LAYERS
