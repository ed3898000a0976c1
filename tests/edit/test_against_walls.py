"""Furniture stands against the wall that it nears, and a wall that runs through a piece is noticed and mended."""

from dataclasses import replace

import pytest
import shapely

from mansion.audit.check import findings
from mansion.edit.against_walls import dragged_motion_to_wall, motion_to_wall
from mansion.edit.items import add_items
from mansion.edit.moving import Motion, move_items, transform_item
from mansion.edit.straddling import move_clear_of_walls, straddling
from mansion.errors import MansionError
from mansion.generate.furnishing.survey import outline_of
from mansion.geometry.plane import pair, point, rotation
from mansion.model.furniture_sets import SETS, single_piece
from mansion.model.furniture_styles import STYLES, WALL_GAP
from mansion.plan.plan import plan_of
from named_items import fixture, item, mansion_of, opening, room
from odd_rooms import odd_room
from random_mansions import random_mansion

HALL = mansion_of(room("hall", 0, 0, 8, 6))
WALL_SETS = [each for each in (*SETS.values(), *map(single_piece, STYLES)) if each.backs_onto_wall]


def placed(mansion, pieces, at, step=0.5, **options):
    motion = motion_to_wall(plan_of(mansion).storey(0), pieces, at, step, **options)
    return motion and [transform_item(piece, motion) for piece in pieces]


def one(style, at, mansion=HALL, angle=0, **options):
    pieces = placed(mansion, [replace(single_piece(style).fixtures[0], angle=angle)], at, **options)
    return pieces and (pieces[0].at, pieces[0].angle)


@pytest.mark.parametrize("degrees", [0, 30, 90, 217.3])
@pytest.mark.parametrize(
    ("near", "centre", "angle"),
    [(4 + 0.6j, 4 + 1.1j, 0), (7.6 + 3j, 6.9 + 3j, 90), (4 + 4.6j, 4 + 4.9j, 180), (0.05 + 3j, 1.1 + 3j, 270)],
)
def test_a_bed_turns_its_back_to_a_wall_at_any_angle(degrees, near, centre, angle):
    at, found = one("bed", near * rotation(degrees), move_items(HALL, ["hall"], Motion(degrees=degrees)))
    assert at == pytest.approx(pair(centre * rotation(degrees)), abs=2e-3)
    assert found == pytest.approx((angle + degrees) % 360, abs=0.01)


@pytest.mark.parametrize("furniture", WALL_SETS, ids=lambda each: each.name)
def test_every_piece_and_set_that_backs_onto_a_wall_sits_flush(furniture):
    pieces = placed(HALL, furniture.fixtures, 7.8 + 3j)
    assert shapely.union_all([*map(outline_of, pieces)]).bounds[2] == pytest.approx(8 - WALL_GAP, abs=1e-3)
    assert pieces[0].angle == 90


def test_nothing_happens_far_from_walls_without_snapping_or_to_a_table():
    assert [one("bed", 4 + 3j), one("bed", 4 + 0.6j, step=0), one("table", 4 + 0.6j)] == [None] * 3


def test_a_piece_tucks_into_a_corner_and_keeps_its_wall():
    assert one("wardrobe", 1.1 + 0.4j) == ((0.85, 0.35), 0)
    assert one("bed", 0.8 + 0.9j) == ((0.85, 1.1), 0)
    assert one("bed", 0.8 + 0.9j, angle=270) == ((1.1, 0.85), 270)


def test_a_piece_stands_beside_a_door_but_under_a_window():
    assert one("wardrobe", 3.3 + 0.3j, add_items(HALL, opening("d", 4, 0))) == ((2.75, 0.35), 0)
    assert one("desk", 4 + 0.3j, add_items(HALL, opening("w", 4, 0, "window"))) == ((4, 0.475), 0)


def test_a_joint_is_no_corner_and_a_wall_has_two_faces():
    house = add_items(HALL, room("a", 0, 6, 4, 9), room("island", 3, 2, 6, 4, "vault"))
    assert one("shelf", 4 + 5.7j, house) == ((4, 5.65), 180)
    assert one("shelf", 2 + 6.2j, house) == ((2, 6.35), 0)
    assert one("shelf", 4.5 + 1.8j, house) == ((4.5, 1.65), 180)
    assert one("bench", 4 - 0.3j, house) == ((4, -0.325), 180)


def test_a_turn_is_kept_and_the_side_goes_flush():
    assert one("bed", 4 + 0.6j, angle=90, keep_angle=True) == ((4, 0.85), 90)
    assert one("bed", 4 + 0.6j, angle=40, keep_angle=True) is None


def test_a_piece_that_stands_sideways_slides_along_its_wall_and_turns_at_another():
    bed, storey = fixture("bed", 4, 0.85, size=(1.5, 2), angle=90, style="bed"), plan_of(HALL).storey(0)
    assert transform_item(bed, dragged_motion_to_wall(storey, [bed], -1, 0.5)).angle == 90
    assert transform_item(bed, dragged_motion_to_wall(storey, [bed], 4.2j, 0.5)).angle == 180


def test_scattered_pieces_are_no_set():
    pieces = [fixture("a", 1, 1, style="bed"), fixture("b", 6, 1, style="chest")]
    assert placed(HALL, pieces, 0) is None


@pytest.mark.parametrize("seed", range(16))
def test_in_a_room_of_any_shape_a_shelf_stays_within_the_walls(seed):
    house = mansion_of(odd_room("hallway", seed)[0])
    floor = shapely.Polygon(house.rooms[0].outline)
    spots = shapely.get_coordinates(floor.buffer(-0.35).exterior.segmentize(1.5)).tolist()
    shelves = [found[0] for at in spots if (found := placed(house, single_piece("shelf").fixtures, point(at)))]
    assert len(shelves) > len(spots) / 2
    for shelf in map(outline_of, shelves):
        assert floor.contains(shelf)
        assert WALL_GAP - 0.005 < floor.boundary.distance(shelf) < WALL_GAP + 0.015


def across(mansion):
    return [each for each in findings(plan_of(mansion)) if each.code == "item-across-wall"]


@pytest.mark.parametrize(
    "piece",
    [
        fixture("it", 7.7, 3, size=(1.5, 2), style="bed"),
        fixture("it", 7.9, 5.9, size=(2, 1), angle=33),
        fixture("it", 8.2, 3, "rug", size=(2, 1.5)),
        fixture("it", 9, 3, size=(3, 1)),
        fixture("it", -0.1, 3),
    ],
)
def test_a_piece_across_a_wall_is_remarked_and_moved_clear(piece):
    house = add_items(HALL, room("passage", 8, 0, 10.2, 6), piece)
    (finding,) = across(house)
    assert (finding.ids, finding.severity) == (("it",), "advice")
    mended = finding.fix.apply()
    assert not across(mended)
    assert plan_of(mended).room_of(item(mended, "it")) == plan_of(house).room_of(piece)
    assert abs(point(item(mended, "it").at) - point(piece.at)) < 1.7


def test_touching_a_wall_or_standing_in_an_arch_is_not_remarked():
    arch = opening("arch", 8, 3, "arch", width=3)
    assert not across(add_items(HALL, arch, fixture("flush", 0.5, 0.5), fixture("rug", 8, 3, "rug", size=(2, 2))))


def test_a_piece_too_large_for_its_level_is_refused_plainly():
    giant = fixture("giant", 4, 3, size=(9, 9), level=1)
    with pytest.raises(MansionError, match="no space for the furniture"):
        move_clear_of_walls(mansion_of(room("loft", 0, 0, 8, 6, level=1), giant), giant)


@pytest.mark.parametrize("seed", range(6))
def test_in_muddled_houses_each_move_leaves_its_piece_clear(seed):
    house = random_mansion(seed)
    for finding in (each for each in across(house) if item(house, each.ids[0]) in house.fixtures):
        mended = finding.fix.apply()
        piece = item(mended, finding.ids[0])
        assert not straddling(plan_of(mended).storey(piece.level), [piece])
