"""Where one click puts a guest's partner."""

import pytest

from mansion.geometry.plane import Box, point
from named_items import mansion_of, room


@pytest.mark.parametrize("at", [(1.5, 1.5), (1.5, 2), (1, 1), (2.5, 0.5)])
def test_the_partner_stands_clear_of_the_walls(user, at):
    user.open(mansion_of(room("parlour", 0, 0, 3, 3)))
    user.pick("Guest", "People")
    user.click(*at)
    _, partner = user.mansion.civilians
    assert Box(0.4, 0.4, 2.6, 2.6).holds(point(partner.route.at))
    assert "no-conversation" not in user.errors
