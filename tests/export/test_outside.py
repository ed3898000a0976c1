"""The sheet of the grounds, and that it tells nothing of the inside."""

from dataclasses import replace

import pytest
import shapely

from mansion.edit.items import add_items
from mansion.errors import MansionError
from mansion.export.options import ExportOptions
from mansion.export.sheets.outside_sheet import poster_of
from mansion.game.secrecy import seen_from_outside
from mansion.model.items import Light, Note
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from named_items import fixture, guard, line, mansion_of, opening, room
from samples import path_of, sample

SEEN = (
    opening("front", 2, 0),
    opening("window", 9, 2, "window"),
    Light(id="porch", kind="torch", at=(3, -1)),
    fixture("barrel", -1, 2, style="barrel"),
)
PLAIN = mansion_of(room("all", 0, 0, 9, 6), *SEEN)


def test_two_mansions_that_differ_only_inside_give_the_same_sheet(printed):
    ring = [
        room("east", 6, 0, 9, 6, "courtyard"),
        room("north", 3, 0, 6, 2, "vault", name="Hoard", floor="metal"),
        room("south", 3, 4, 6, 6, decoy=True),
        room("west", 0, 0, 3, 6, "kitchen"),
    ]
    other = mansion_of(
        *ring,
        room("cellar", -20, 0, 9, 6, level=-1),
        *(replace(each, id=f"new {each.id}", name="Secret") for each in SEEN[::-1]),
        opening("inner", 3, 1),
        opening("onto the well", 3, 3),
        Light(id="in the well", kind="gas", at=(4, 3)),
        Light(id="on the wall", kind="gas", at=(0, 4)),
        fixture("table", 0.4, 4, size=(2, 1)),
        fixture("gold", -1, -1, "treasure"),
        guard("far", line((-30, -9), (40, -9))),
        Note(id="note", at=(-1, 1), text="The key is under the mat"),
        house_rules={"floors.metal.footsteps": 9},
    )
    assert printed(other, "outside").undated == printed(PLAIN, "outside").undated


@pytest.mark.parametrize("gone", SEEN, ids=lambda each: each.id)
def test_what_is_outside_is_shown(printed, gone):
    without = mansion_of(*(each for each in PLAIN.items if each != gone))
    assert printed(without, "outside", paper="a3").undated != printed(PLAIN, "outside", paper="a3").undated


def test_the_roof_is_at_table_scale_and_the_sheets_name_each_other(printed):
    pdf = printed(PLAIN, "outside", paper="a3")
    sizes = [(east - west, south - north) for west, north, east, south in pdf.paths(0)]
    assert pytest.approx((9 * 72, 6 * 72), abs=0.1) in sizes
    key, first, _ = printed(PLAIN, "outside").texts
    assert "2 sheets" in key
    assert all(words in first for words in ("Sheet B covers this edge", "2 in 5 cm"))


@pytest.mark.parametrize(("name", "sheets"), [("cottage", 4), ("manor", 8), ("grand-house", 12)])
def test_few_sheets_cover_the_walls_and_two_inches_round_them(name, sheets):
    outside = seen_from_outside(plan_of(sample(name)))
    poster, house = poster_of(outside, ExportOptions()), outside.layout(0).footprint
    assert len(poster.sections) <= sheets
    assert shapely.union_all([shapely.box(*each.box) for each in poster.sections]).covers(house.buffer(2) - house)


@pytest.mark.parametrize("name", ["round-tower", "rounded-slant", "courtyard-in-hall", "manor"])
def test_every_outer_opening_is_still_in_a_wall(name):
    plan = plan_of(add_items(sample(name), opening("curved", 2.986, 0)) if name == "round-tower" else sample(name))
    outer = [gap for gap in plan.storey(0).gaps.values() if len(gap.wall.rooms) == 1]
    assert len(seen_from_outside(plan).storey(0).gaps) == len(outer)


def test_the_command_writes_it_even_for_an_empty_mansion_and_refuses_another_level(run, printed, tmp_path):
    assert run("export", path_of("cottage"), "--sheet", "outside", "-o", tmp_path / "a.pdf")[0] == 0
    assert len(printed(Mansion(), "outside").sizes) == 1
    with pytest.raises(MansionError, match="on level 0 and not level 1"):
        printed(sample("manor"), "outside", level=1)
