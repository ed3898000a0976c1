"""Dining rooms that are too narrow for a table of the usual width."""

import pytest

from mansion.generate.furnishing.furnish import furnish
from mansion.model.items import Room
from named_items import mansion_of, opening

L_SHAPE = ((0, 0), (6, 0), (6, 3), (3, 3), (3, 6), (0, 6))
STRIP = ((0, 0), (3, 0), (3, 7), (0, 7))


@pytest.mark.parametrize("outline", [L_SHAPE, STRIP])
def test_a_dining_room_three_inches_wide_seats_four(outline):
    dining = Room(id="dining", kind="hallway", name="Dining room", outline=outline)
    styles = [each.style for each in furnish(mansion_of(dining, opening("door", 2, 0)), None, 0).mansion.fixtures]
    assert (styles.count("table"), styles.count("chair")) == (1, 4)
