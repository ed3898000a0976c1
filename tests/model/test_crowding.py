"""The limits on crowding refuse heaps, and no mansion that is merely large."""

from dataclasses import replace

import pytest

from mansion.edit.moving import Motion, transform_item
from mansion.errors import MansionError
from mansion.model.extent import check_limits
from mansion.model.limits import MAX_ROOM_FURNITURE
from named_items import fixture, mansion_of, room
from samples import sample


@pytest.mark.parametrize("degrees", [0, 45])
def test_five_palaces_side_by_side(degrees):
    motions = [Motion(shift=110 * (n % 2) + 110j * (n // 2), degrees=degrees) for n in range(5)]
    copies = [
        replace(transform_item(item, motion), id=f"{item.id}-{n}")
        for n, motion in enumerate(motions)
        for item in sample("palace").items
    ]
    check_limits(mansion_of(*copies))


def test_rooms_on_different_levels_neither_overlap_nor_cross():
    def heap(levels):
        return mansion_of(*(room(f"{n}", n / 9, n / 9, 40 + n / 9, 40 + n / 9, level=n % levels) for n in range(200)))

    check_limits(heap(20))
    with pytest.raises(MansionError, match="19,900 pairs of rooms that overlap"):
        check_limits(heap(1))


def test_the_grounds_of_each_level_count_as_one_room():
    row = [fixture(f"{n}", n + 0.5, 0.5) for n in range(MAX_ROOM_FURNITURE + 1)]
    check_limits(mansion_of(*row, room("shed", 0, 0, 1, 1)))
    check_limits(mansion_of(*row[1:], replace(row[0], level=1)))
    with pytest.raises(MansionError, match="201 pieces of furniture in one room, or out of doors"):
        check_limits(mansion_of(*row, room("loft", 0, 0, 1, 1, level=1)))
