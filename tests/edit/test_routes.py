"""Sketching routes and dragging their handles."""

import pytest

from mansion.edit import routes
from mansion.errors import MansionError
from mansion.model.items import ThiefRoute
from mansion.model.routes import CircleRoute
from named_items import civilian, guard, line, mansion_of, post

WALKER = guard("g", line((0, 0), (10, 0), (10, 10, 0)))


def test_a_waypoint_keeps_its_level_when_moved():
    climber = guard("g", line((0, 0), (1, 1, 1)))
    assert routes.move_waypoint(mansion_of(climber), climber, 1, 2 + 3j).guards[0].route == line((0, 0), (2, 3, 1))


def test_a_circle_and_a_thief_have_handles_too():
    maid, thief = civilian("c", CircleRoute(centre=(1, 1), radius=1)), ThiefRoute(id="t", points=((0, 0), (1, 0)))
    assert routes.move_waypoint(mansion_of(maid), maid, 0, 5).civilians[0].route == CircleRoute(centre=(5, 0), radius=1)
    assert routes.add_waypoint(mansion_of(thief), thief, 1j, 0).thief_routes[0].points[1] == (0, 1, None)


@pytest.mark.parametrize(
    ("kind", "at", "index"), [("back_and_forth", 4 + 5j, 1), ("circular", 4 + 5j, 3), ("circular", 11 + 5j, 2)]
)
def test_a_waypoint_is_added_in_the_nearest_stretch(kind, at, index):
    walker = guard("g", line(*WALKER.route.points, kind=kind))
    assert routes.add_waypoint(mansion_of(walker), walker, at, 0).guards[0].route.points[index][:2] == (
        at.real,
        at.imag,
    )


def test_a_post_takes_no_waypoint():
    sentry = guard("g", post(1, 1))
    with pytest.raises(MansionError, match="no waypoints"):
        routes.add_waypoint(mansion_of(sentry), sentry, 0, 0)


def test_a_line_keeps_two_points():
    result = routes.remove_waypoint(mansion_of(WALKER), WALKER, 1)
    assert result.guards[0].route == line((0, 0), (10, 10))
    with pytest.raises(MansionError, match="two points"):
        routes.remove_waypoint(result, result.guards[0], 0)


def test_dragging_the_start_keeps_the_direction_of_walking():
    # Speed 2 covers 5 inches in 6 phases, so the 20 inches there and back take 24.
    for offset, expected in ((1, 6), (20, 18)):
        walker = guard("g", line((0, 0), (10, 0)))
        mansion = routes.set_route_fields(mansion_of(walker), walker, offset=offset)
        assert routes.start_route_near(mansion, mansion.guards[0], 5, 0).guards[0].route.offset == expected


def test_a_conversation_is_a_facing_pair():
    result = routes.add_conversation(mansion_of(), civilian("guest1", post(0, 0)), 1 + 1j, 3 + 1j)
    assert result.civilians == (civilian("guest1", post(1, 1, 90)), civilian("guest2", post(3, 1, 270)))


def test_a_shaky_stroke_becomes_a_few_waypoints():
    stroke = [complex(step / 2, 0.1 * (step % 2)) for step in range(11)] + [5 + step * 1j for step in range(1, 5)]
    assert routes.waypoints_of_stroke(stroke) == [0, 5, 5 + 4j]
