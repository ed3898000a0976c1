"""The tables of styles, drawings, sets and recipes agree with each other."""

from itertools import combinations
from typing import get_args

import pytest
import shapely

from mansion.generate.furnishing.hallway_recipes import HALLWAY_RECIPES
from mansion.generate.furnishing.recipes import RECIPES
from mansion.generate.furnishing.survey import outline_of
from mansion.model.furniture_sets import SETS
from mansion.model.furniture_styles import STYLES
from mansion.model.kinds import RoomKind
from mansion.render.furniture import DRAWINGS, furniture_marks
from named_items import fixture


def test_every_style_has_a_drawing():
    assert DRAWINGS.keys() == STYLES.keys()


@pytest.mark.parametrize("style", STYLES)
def test_a_drawing_has_detail_and_keeps_to_its_rectangle(style):
    width, depth = STYLES[style].size
    marks = furniture_marks(fixture("piece", 0, 0, size=(width, depth), style=style))
    assert len(marks) > 1
    for box in (mark.path.boundingRect() for mark in marks):
        assert max(-box.left(), box.right()) <= width / 2 + 0.01
        assert max(-box.top(), box.bottom()) <= depth / 2 + 0.01


def test_every_kind_of_room_has_a_recipe():
    assert RECIPES.keys() == {*get_args(RoomKind), *HALLWAY_RECIPES}


@pytest.mark.parametrize("name", SETS)
def test_a_set_is_centred_and_its_pieces_stand_apart(name):
    outlines = [outline_of(piece.as_fixture("piece", 10 + 20j, 90, 0)) for piece in SETS[name].pieces]
    width, depth = SETS[name].size
    box = (10 - depth / 2, 20 - width / 2, 10 + depth / 2, 20 + width / 2)
    assert shapely.union_all(outlines).bounds == pytest.approx(box, abs=1e-5)
    assert not any(one.intersects(other) for one, other in combinations(outlines, 2))
