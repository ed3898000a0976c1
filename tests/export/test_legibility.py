"""Nothing on a map hides what must be read."""

from itertools import combinations

import numpy as np
import pytest
import shapely

from mansion.export.layout.sections import section_key, sections_of, with_whole_names
from mansion.export.layout.shared_marks import SharedMarks, mark_bounds
from mansion.export.layout.tile_cutting import cut_into_tiles
from mansion.export.sheets.light_rings import light_rings
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.thief_map import thief_map
from mansion.export.sheets.tile_marks import tile_marks
from mansion.game.briefing import briefing
from mansion.geometry.plane import Box, as_shape, point
from mansion.geometry.segments import as_lines
from mansion.plan.plan import plan_of
from mansion.render import floors, routes
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, Shape, Text
from mansion.render.theme import GUARD_COLOURS
from named_items import guard, line, mansion_of, opening, room
from samples import sample


def lines_of(shape):
    return shapely.MultiLineString([[(at.x(), at.y()) for at in run] for run in shape.path.toSubpathPolygons()])


def words_of(marks):
    return [mark for mark in marks if isinstance(mark, Text)]


def ink_of(text):
    return shapely.box(*mark_bounds(text).grown(-0.2 * text.size))


@pytest.mark.parametrize("name", ["house", "manor"])
def test_the_key_to_the_sections_hides_no_word(name):
    plan = plan_of(sample(name))
    under = flatten_layers(printed_layers(plan, 0))
    sections = sections_of(plan.grounds, 7.25 + 10.25j, 0.5)
    seams, *badges = section_key(sections, under, 0.3)
    words = shapely.union_all([*map(ink_of, words_of(under))])
    assert lines_of(seams).length > plan.grounds.width
    assert not lines_of(seams).intersects(words)
    for section, badge, label in zip(sections, badges[::2], badges[1::2], strict=True):
        assert (label.text, section.box.holds(label.at)) == (section.name, True)
        assert not lines_of(badge).convex_hull.intersects(words)


def names_in(marks, shift=0j):
    for mark in marks:
        if isinstance(mark, Group):
            yield from names_in(mark.marks, complex(mark.transform.dx(), mark.transform.dy()))
        elif isinstance(mark, Text) and mark.face == "serif":
            yield mark, shapely.transform(ink_of(mark), lambda xy: xy + np.array([shift.real, shift.imag]))


@pytest.mark.parametrize("name", ["house", "manor"])
@pytest.mark.parametrize("overlap", [0.5, 2])
def test_every_name_is_whole_in_some_section_and_cut_in_none(name, overlap):
    plan = plan_of(sample(name))
    under = flatten_layers(printed_layers(plan, 0))
    boxes = [each.box for each in sections_of(plan.grounds, 9 + 8j, overlap)]
    drawing, shown = SharedMarks(lambda: under), set()
    for box in boxes:
        for line_of_name, ink in names_in(with_whole_names(drawing.within(box), box, boxes)):
            assert not ink.overlaps(shapely.box(*box)), line_of_name.text
            if ink.within(shapely.box(*box)):
                shown.add(line_of_name)
    assert shown == {each for each, _ in names_in(under)}


@pytest.mark.parametrize(("house", "name"), [("manor", "Mrs Dunn"), ("grand-house", "Cook")])
@pytest.mark.parametrize("level", [0, 1])
def test_a_servants_turn_numbers_stand_apart(house, name, level):
    plan = plan_of(sample(house))
    (servant,) = (each for each in plan.mansion.civilians if each.name == name)
    places = [place for _, _, place in routes.turn_number_positions(plan.lap(servant), level)]
    assert min(abs(a - b) for a, b in combinations(places, 2)) > 2 * routes.DISC_RADIUS + 0.09


@pytest.mark.parametrize("name", ["house", "manor"])
@pytest.mark.parametrize(("scale", "share"), [(1, 0.9), (0.3, 0.85), (0.16, 0.5)])
def test_on_paper_a_turn_number_keeps_off_walls_lights_and_other_numbers(name, scale, share):
    plan = plan_of(sample(name))
    numbers = [each for each in words_of(flatten_layers(printed_layers(plan, 0, scale=scale))) if each.text.isdigit()]
    places, radius = [each.at for each in numbers], 0.7 * numbers[0].size
    ends = [pose for each in plan.mansion.figures for _, pose in routes.turn_ends(plan.lap(each)) if pose.level == 0]
    assert share * len(ends) <= len(places) <= len(ends)
    assert min(each.size for each in numbers) * scale * 72 >= 5
    assert min(abs(a - b) for a, b in combinations(places, 2)) >= 2 * radius
    assert min(abs(at - point(light.at)) for at in places for light in plan.lights(0)) > 0.21 + radius
    walls = shapely.union_all(as_lines(plan.layout(0).segments))
    assert min(walls.distance(as_shape(at)) for at in places) > radius


def test_a_thief_sees_both_guards_on_one_route_and_the_rooms_name_beside_it():
    beat = line((1, 2.5), (9, 2.5))
    brief = briefing(plan_of(mansion_of(room("r", 0, 0, 10, 5, "bedroom"), guard("a", beat), guard("b", beat))), 4, 0)
    marks = thief_map(brief.levels[0], brief.world)
    one, other = (lines_of(each) for each in marks if isinstance(each, Shape) and each.stroke in GUARD_COLOURS)
    assert 0.07 < one.distance(other) < 0.2
    (name,) = (each for each in words_of(marks) if "Bedroom" in each.text)
    assert not ink_of(name).intersects(one.union(other))


def tile_words(*items):
    return words_of(tile_marks(plan_of(mansion_of(*items)), cut_into_tiles(items[0], 9 + 9j)[0], [], []))


@pytest.mark.parametrize("floor", ["marble", "metal"])
def test_a_floors_pattern_does_not_strike_out_the_names_of_squares(floor):
    hall = room("hall", 0, 0, 6, 5, floor=floor)
    pattern = lines_of(floors.floor(hall.outline, floor, False, False)[1])
    names = [each for each in tile_words(hall) if each.text in ("2-1", "5-2", "1-4", "6-5")]
    assert len(names) == 4
    assert not any(ink_of(each).intersects(pattern) for each in names)


def test_a_door_does_not_strike_out_the_names_of_squares():
    items = room("hall", 0, 0, 6, 5), opening("door", 3, 0)
    (gap,) = plan_of(mansion_of(*items)).storey(0).gaps.values()
    swing = Box.around((gap.start, gap.end, gap.hinge + gap.swing))
    names = [each for each in tile_words(*items) if each.text in ("3-1", "4-1")]
    assert swing.holds(3 + 0.5j)
    assert [swing.holds(each.at) for each in names] == [False, False]


def test_a_rings_number_is_not_left_under_a_doors_tag():
    plan = plan_of(sample("manor"))
    (drawing_room,) = (each for each in plan.rooms(0) if each.name == "Drawing room")
    numbers = words_of(light_rings(plan, 0, shapely.Polygon(drawing_room.outline).buffer(-0.1)))
    doors = [gap.middle for gap in plan.storey(0).gaps.values() if gap.opening.kind == "door"]
    assert min(abs(each.at - door) for each in numbers for door in doors) > 0.45
