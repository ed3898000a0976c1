"""The quick ways of editing many items agree with the plain ones."""

import random
from dataclasses import replace

import numpy as np
import pytest
import shapely

from mansion.edit.clipboard import copy_items, paste_items
from mansion.edit.contents import Interior
from mansion.edit.items import add_items
from mansion.edit.moving import Motion, transform_item, transform_points
from mansion.errors import MansionError
from mansion.geometry.plane import Box, as_shapes, point
from mansion.model.extent import bounding_box, footprint
from mansion.model.items import Room, is_plainly_simple, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.plan.storey import Storey
from mansion.storage.format import decode, encode
from named_items import fixture
from random_mansions import random_mansion
from samples import sample

MANSIONS = [sample("manor"), *map(random_mansion, range(4))]
MOTIONS = [Motion(), Motion(0.1 - 7j), Motion(1j, 33, pivot=2 + 3j), Motion(0, 90, mirrored=True)]


@pytest.mark.parametrize("motion", MOTIONS)
def test_an_item_moved_unchecked_is_the_one_that_the_checks_would_give(motion):
    for item in (item for mansion in MANSIONS for item in mansion.items):
        quick, checked = transform_item(item, motion), transform_points(item, [motion] * len(item_points(item)))
        assert (quick, hash(quick)) == (checked, hash(checked))
        assert encode(add_items(Mansion(), quick)) == encode(add_items(Mansion(), checked))


@pytest.mark.parametrize("shift", [1000, -1010, 1000j, -1010j, complex("nan")])
def test_a_move_off_the_table_is_refused(shift):
    with pytest.raises(MansionError, match='"at" must be'):
        transform_item(fixture("bed", 5, 3), Motion(shift))


@pytest.mark.parametrize("mansion", MANSIONS)
def test_pasted_items_pass_the_checks(mansion):
    ids = [item.id for item in mansion.items]
    result, added = paste_items(mansion, copy_items(mansion, ids), 100, 0)
    assert added
    assert not {*added} & {*ids}
    assert [replace(item) for item in result.items] == result.items


@pytest.mark.parametrize("mansion", MANSIONS)
def test_the_rooms_found_in_bulk_are_those_found_one_by_one(mansion):
    plan, rooms = plan_of(mansion), random.Random(0).sample(mansion.rooms, (len(mansion.rooms) + 1) // 2)
    places = [place for item in mansion.items for place in item_points(item)]
    expected = {(at, level): room for at, level in places if (room := plan.room_at(point(at), level)) in rooms}
    assert Interior(plan, rooms).rooms_at(places) == expected != {}


@pytest.mark.parametrize("mansion", MANSIONS)
def test_the_box_round_items_is_the_box_round_their_footprints(mansion):
    for items in (mansion.items, *([item] for item in mansion.items)):
        assert bounding_box(items) == Box.around(np.concatenate([*map(footprint, items)]))


@pytest.mark.parametrize("mansion", MANSIONS)
def test_a_copy_that_is_kept_in_memory_is_the_one_that_its_bytes_give(mansion):
    piece = copy_items(mansion, [item.id for item in mansion.items[::2]])
    assert decode(encode(piece)) == piece


@pytest.mark.parametrize("mansion", MANSIONS)
def test_the_first_opening_of_a_wall_is_cut_as_any_other_would_be(mansion, monkeypatch):
    def cuts():
        storey = Storey(0, plan_of(mansion).layout(0), plan_of(mansion).openings(0))
        return storey.gaps, storey.gap_spans, storey.misplaced, [*map(storey.spans_in, storey.layout.walls)]

    quick = cuts()
    monkeypatch.setattr(Storey, "_cut_bare_wall", lambda *_: False)
    assert quick == cuts()


def test_four_corners_are_judged_as_any_outline_would_be(monkeypatch):
    dice = random.Random(0)
    depths = (1, 0.01, 0.003, 0.001)
    outlines = [[(dice.randint(0, 3), dice.randint(0, 3) * depth) for _ in range(4)] for depth in depths * 200]

    def verdict(outline):
        try:
            return Room(id="room", kind="foyer", outline=outline)
        except MansionError as error:
            return str(error)

    quick = [*map(verdict, outlines)]
    assert sum(map(is_plainly_simple, outlines)) > 20
    monkeypatch.setattr("mansion.model.items.is_plainly_simple", lambda _: False)
    assert quick == [*map(verdict, outlines)]


@pytest.mark.parametrize("mansion", MANSIONS)
@pytest.mark.parametrize("within", [0, 0.001])
def test_the_room_of_a_point_is_the_first_that_shapely_finds(mansion, within):
    layout, dice = plan_of(mansion).layout(0), np.random.default_rng(0)
    near = layout.outlines.at[:, None] + np.array([0, 0.0005, -0.0008 - 0.0008j, 0.002j, 0.5 + 0.5j, -1, 2j])
    at = np.append(near, near + dice.normal(size=near.shape))
    holds = shapely.dwithin(layout.shapes[:, None], as_shapes(at), within)
    assert (layout.room_indices(at, within) == np.where(holds.any(axis=0), holds.argmax(axis=0), -1)).all()
