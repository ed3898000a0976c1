"""Sketching routes, and playing them."""

import pytest

from driver import named, wait_until
from mansion.model.items import Stairs
from named_items import civilian, fixture, guard, line, mansion_of, opening, post, room
from samples import sample


@pytest.fixture
def house(user):
    """Kitchen, bedroom, hallway and trophy room in a row, with a door between each two."""
    kinds = ("kitchen", "bedroom", "hallway", "trophy_room")
    rooms = [room(kind, index * 5, 0, index * 5 + 5, 6, kind) for index, kind in enumerate(kinds)]
    doors = [opening(f"door{x}", x, 5) for x in (5, 10, 15)]
    user.open(mansion_of(*rooms, *doors, opening("front", 12, 6), fixture("gold", 19, 1, "treasure")))
    return user


def route_errors(user):
    return [code for code in user.errors if code.startswith(("route-", "no-conversation", "nothing-"))]


@pytest.mark.parametrize(
    ("who", "option", "clicks", "stroke", "kind"),
    [
        ("Guest", "Conversation", [], [(6, 2), (8, 2)], "stationary"),
        ("Guest", "Circle", [], [(17, 3), (18.5, 3)], "single_room"),
        ("Noble guest", "Two rooms", [(7, 2), (12, 2)], [], "adjacent_rooms"),
        ("Guest", "To the trophy", [(7, 2), (17, 2)], [], "view_trophy"),
        ("Guest", "To the trophy", [], [(7, 2), (10, 5), (15, 5), (17, 2)], "view_trophy"),
        ("Servant", "Kitchen round", [(2, 2)], [], "kitchen_staff"),
        ("Green", "Post", [], [(12, 2), (14, 2)], "stationary"),
        ("Elite", "Back and forth", [(2, 2), (12, 9), (12, 9)], [], "back_and_forth"),
        ("Professional", "Circuit", [(-2, -2), (22, -2), (22, 8), (-2, 8), (-2, -2)], [], "circular"),
        ("Experienced", "Circuit", [], [(11, 1), (14, 1), (14, 4), (11, 4), (11, 1)], "circular"),
    ],
)
def test_each_kind_of_route_is_drawn_with_the_mouse(house, who, option, clicks, stroke, kind):
    house.pick(who, "People")
    house.click_on(option)
    for at in clicks:
        house.click(*at)
    if stroke:
        house.drag(*stroke)
    assert {each.route.kind for each in house.mansion.figures} == {kind}
    assert len(house.mansion.figures) == (2 if option == "Conversation" else 1)
    assert route_errors(house) == []
    house.press("Ctrl+Z")
    assert not house.mansion.figures


@pytest.mark.parametrize(
    ("who", "offered"),
    [
        ("Servant", ["Circle", "Kitchen round"]),
        ("Guest", ["Conversation", "Circle", "Two rooms", "To the trophy"]),
        ("Green", ["Post", "Back and forth", "Circuit"]),
    ],
)
def test_routes_are_offered_only_to_those_who_may_take_them(house, who, offered):
    house.pick(who, "People")
    assert [each.text() for each in house.window.page.levels.options.children() if hasattr(each, "text")] == offered


def test_a_patrol_goes_upstairs_when_the_level_changes_in_the_middle_of_it(user):
    rooms = [room(f"r{level}", 0, 0, 8, 5, "stairway", level=level) for level in (0, 1)]
    user.open(mansion_of(*rooms, Stairs(id="s", at=(4, 2))))
    user.press("G")
    user.click_on("Back and forth")
    user.click(1, 1)
    user.press("PgUp")
    user.click(7, 4)
    user.press("Return")
    assert user.mansion.guards[0].route.points == ((1, 1, None), (7, 4, 1))
    assert route_errors(user) == []


def test_waypoints_and_the_start_are_dragged_by_their_handles(user):
    user.open(mansion_of(room("a", 0, 0, 14, 8), guard("g", line((2, 4), (12, 4)))))
    user.click(7, 4)
    user.drag((12, 4), (12, 6))
    assert user.item("g").route.points[1] == (12, 6, None)
    user.press("Ctrl+Z")
    start = next(each.at for each in user.canvas.tool.handles(1 / user.canvas.zoom) if each.label == "Move start")
    user.drag((start.real, start.imag), (7, 4))
    assert user.item("g").route.offset == 6


def test_the_skill_editor_shows_the_points_left(user):
    user.open(mansion_of(room("a", 0, 0, 6, 6), guard("g", post(3, 3))))
    user.click(3, 3)
    facts = user.window.inspector.facts
    assert "0 of 10 skill points left" in facts.text()
    user.type("Hearing", "1")
    assert "1 of 10 skill points left" in facts.text()
    assert "guard-skills" in user.errors
    user.type("Speed", "3")
    assert "Moves 6 inches a turn" in facts.text()
    assert "guard-skills" not in user.errors
    user.choose("Grade", "Elite")
    assert "0 of 20 skill points left" in facts.text()


def test_a_trait_shows_its_effect_and_obese_is_only_for_those_fast_enough(user):
    user.open(mansion_of(room("a", 0, 0, 6, 6), civilian("c", post(3, 3))))
    user.click(3, 3)
    assert named(user.window, "Trait").findText("Obese") < 0
    user.choose("Trait", "Mage")
    assert "fireball" in user.window.inspector.facts.text()
    user.choose("Kind", "Servant")
    user.choose("Trait", "Obese")
    assert "Speed 1" in user.window.inspector.facts.text()


def test_a_route_is_drawn_anew_from_the_inspector(user):
    user.open(mansion_of(room("a", 0, 0, 9, 6), guard("g", post(3, 3), name="Hobb")))
    user.click(3, 3)
    user.choose("Draw a new route", "Back-and-forth patrol")
    user.drag((1, 1), (8, 1))
    assert [(each.name, each.route.kind) for each in user.mansion.guards] == [("Hobb", "back_and_forth")]


def test_the_roster_says_at_once_which_rooms_are_needed(house):
    roster = house.panel("People")
    house.press("C")
    house.drag((6, 2), (8, 2))
    assert roster.needs.text() == "These people need 1 bedroom (1 built) and 1 guest room (0 built)."


def test_figures_are_left_out_and_singled_out(user):
    user.open(
        mansion_of(
            room("a", 0, 0, 9, 6),
            *(guard(name, post(x, 3), name=name) for name, x in zip("abc".upper(), (1, 4, 7), strict=True)),
        )
    )
    roster = user.panel("People")
    user.click_row(roster.table, "G2 B", x=10)
    assert user.view.state.conditions.left_out == {"B"}
    user.click_row(roster.table, "G3 C")
    user.click_on("Single out")
    assert user.view.state.conditions.left_out == {"A", "B"}
    user.click_on(roster.everyone)
    assert not user.view.state.conditions.left_out


def test_the_timeline_steps_by_phase_and_turn_and_plays_between_phases(user):
    user.open(sample("manor"))
    phases = []
    for key in (".", ".", ">", ">", ",", "<", "<", "<"):
        user.press(key)
        phases.append(user.view.state.conditions.phase)
    assert phases == [1, 2, 6, 12, 11, 6, 0, 0]
    still = user.picture()
    user.press("P")
    wait_until(lambda: user.view.state.moment > 1 and user.view.state.moment % 1)
    user.press("P")
    assert user.view.state.moment == user.view.state.conditions.phase >= 1
    assert user.picture() != still
    assert not user.document.is_modified
