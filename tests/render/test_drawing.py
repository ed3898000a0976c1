"""What a plan must be, whatever it holds."""

from itertools import combinations

import pytest
import shapely

from mansion.heist.result import Step
from mansion.model.extent import footprint
from mansion.model.routes import CircleRoute
from mansion.plan.plan import plan_of
from mansion.render import thief
from mansion.render.level import DrawOptions, figure_layers, shown_routes, static_layers
from mansion.render.marks import Shape, Text
from mansion.render.routes import legible_turn_numbers
from named_items import civilian, guard, line, mansion_of, opening, post, room
from samples import sample


def box_of(shape):
    return shapely.box(*shape.path.boundingRect().getCoords())


@pytest.mark.parametrize("name", ["cottage", "manor", "grand-house", "house"])
def test_every_room_has_its_name_inside_it_and_clear_of_the_lights(name):
    plan = plan_of(sample(name))
    for level in plan.levels:
        labels = {key: each.marks() for key, each in static_layers(plan, level, DrawOptions())["labels"].items()}
        plates = {key: box_of(marks[0]) for key, marks in labels.items()}
        for each in plan.rooms(level):
            assert " ".join(mark.text for mark in labels[each.id][1:]) == plan.names[each.id] + " (decoy)" * each.decoy
            assert plan.layout(level).shape(each).contains(plates[each.id])
        assert not any(one.intersects(other) for one, other in combinations(plates.values(), 2))
        lights = shapely.MultiPoint([(at.real, at.imag) for each in plan.lights(level) for at in footprint(each)])
        assert not any(plate.intersects(lights) for plate in plates.values())


def test_a_cone_stops_at_a_shut_door_and_passes_an_open_one():
    def reach(is_open):
        rooms = room("a", 0, 0, 4, 4), room("b", 4, 0, 9, 4)
        plan = plan_of(mansion_of(*rooms, opening("d", 4, 2, open=is_open), guard("g", post(1, 2, 90))))
        (cone,) = figure_layers(plan, 0, DrawOptions(frozenset()), 0)["cones"]["g"].marks()
        return cone.path.boundingRect().right()

    assert (reach(False), reach(True)) == (pytest.approx(4), pytest.approx(9))


def test_a_route_is_numbered_by_turn_and_a_broken_one_is_not():
    def numbers(*doors):
        rooms = room("a", 0, 0, 6, 4), room("b", 6, 0, 12, 4)
        plan = plan_of(mansion_of(*rooms, *doors, guard("g", line((1, 2), (11, 2)))))
        route = shown_routes(plan, 0, DrawOptions())["g"]
        return [mark.text for mark in legible_turn_numbers(route, 20, 0.2) if isinstance(mark, Text)]

    assert (numbers(opening("d", 6, 2)), numbers()) == (["1", "2", "3", "4"], [])


def test_a_riskier_step_of_the_thiefs_route_is_drawn_wider():
    risks = (0, 0, 0.01, 0.1, 0.6)
    steps = tuple(Step(phase, complex(phase, 0), 0, True, risk) for phase, risk in enumerate(risks))
    strokes = [mark for mark in thief.thief_route(steps, 0) if isinstance(mark, Shape) and mark.path.length() == 1]
    assert [mark.path.boundingRect().right() for mark in sorted(strokes, key=lambda mark: mark.width)] == [1, 2, 3, 4]


def test_a_name_keeps_clear_of_a_circular_route():
    stroller = civilian("c", CircleRoute(centre=(5, 5), radius=1))
    plan = plan_of(mansion_of(room("a", 0, 0, 10, 10, name="Walled garden of the west wing"), stroller))
    plate = box_of(static_layers(plan, 0, DrawOptions())["labels"]["a"].marks()[0])
    assert not plate.intersects(shapely.Point(5, 5).buffer(1).exterior)
