"""Random edits of every kind, for Hypothesis: `edited(data.draw, mansion)`.

Each edit takes `draw` and a mansion, and calls the edit functions as the window's tools do.
"""

from dataclasses import replace
from typing import get_args

from hypothesis import strategies as st

from mansion.audit.check import findings
from mansion.caching import cached_per_level
from mansion.edit import (
    arranging,
    bay_windows,
    clipboard,
    levels,
    openings,
    reshaping,
    rooms,
    routes,
    towers,
    wall_dragging,
)
from mansion.edit.against_walls import dragged_motion_to_wall, motion_to_wall
from mansion.edit.cutting import cut_overlaps, cut_to_fit
from mansion.edit.dropping import move_on_from
from mansion.edit.inserting_space import Strip, insert_space
from mansion.edit.items import IdGenerator, add_items, set_fields
from mansion.edit.moving import Motion, move_each, move_items
from mansion.edit.polygons import outline_of
from mansion.edit.snapping import Snap
from mansion.edit.straddling import move_clear_of_walls
from mansion.edit.swapping import swap_rooms
from mansion.edit.tracing import turn_tracing
from mansion.errors import MansionError
from mansion.generate.furnishing.furnish import furnish
from mansion.geometry.plane import from_xy, pair, point, rotation
from mansion.model import kinds
from mansion.model.extent import check_limits
from mansion.model.fixture_kinds import FixtureKind
from mansion.model.furniture_sets import SETS
from mansion.model.items import Civilian, Fixture, Guard, Light, Note, Opening, Room, Stairs, ThiefRoute, item_points
from mansion.model.mansion import Tracing
from mansion.model.routes import CircleRoute, KitchenRound, LineRoute, Post
from mansion.model.rules import house_rule_ranges, with_suggested_prices
from mansion.plan.plan import plan_of
from mansion.storage.format import decode, encode

# Mostly on the half-inch grid, where corners and walls meet exactly.
inches = st.integers(-12, 12).map(lambda halves: halves / 2) | st.sampled_from([0.0004, 0.1, -1 / 3, 2.37])
shifts = st.builds(complex, inches, inches)
sizes = st.sampled_from([1, 0.5, 2, 3.5, 6])
angles = st.sampled_from([0, 90, 180, 270, 45, 17.5])
names = st.text(max_size=8) | st.sampled_from(["<b>R&D</b>", "书房", 'the "snug"\n'])

ONE_PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="
"""A PNG in base64."""

EDITS = []


def edit(function):
    EDITS.append(function)
    return function


@cached_per_level
def reopens_unchanged(mansion):
    """Whether a mansion survives its file. Hypothesis comes back to the same ones often, so answers are kept."""
    return decode(encode(mansion)) == mansion


def edited(draw, mansion):
    """The mansion after one random edit, or the same one if the edit is refused."""
    try:
        result = draw(st.sampled_from(EDITS))(draw, mansion)
        check_limits(result)
    except MansionError:
        return mansion
    return result


def pick(draw, choices):
    if not (choices := [*choices]):
        raise MansionError("there is nothing to edit")
    return choices[draw(st.integers(0, len(choices) - 1))]


def pick_kind(draw, literal):
    return pick(draw, get_args(literal))


def some_ids(draw, mansion):
    pools = [pool for pool in (mansion.rooms, mansion.items) if pool]
    return [*dict.fromkeys(pick(draw, pick(draw, pools)).id for _ in range(draw(st.integers(1, 4))))]


def a_level(draw, mansion):
    return pick(draw, sorted(plan_of(mansion).levels, key=abs))


def a_place(draw, mansion):
    """Near a room's corner, so that edits run into each other."""
    return point(pick(draw, [at for room in mansion.rooms for at in room.outline] or [(0, 0)])) + draw(shifts)


def id_and_level(draw, mansion):
    return {"id": IdGenerator(mansion).fresh("new"), "level": a_level(draw, mansion)}


def waypoints(draw, mansion):
    return tuple(
        (*pair(a_place(draw, mansion)), pick(draw, [None, *plan_of(mansion).levels]))
        for _ in range(draw(st.integers(2, 4)))
    )


def a_route(draw, mansion):
    at = pair(a_place(draw, mansion))
    post = Post(at=at, facing=draw(angles), sweep=pick(draw, [0, 90, 180]))
    line = LineRoute(kind=pick_kind(draw, kinds.LineKind), points=waypoints(draw, mansion))
    return pick(draw, [line, post, CircleRoute(centre=at, radius=draw(sizes)), KitchenRound(at=at)])


@edit
def build_room(draw, mansion):
    shared = id_and_level(draw, mansion)
    corner = Snap().corner(a_place(draw, mansion), plan_of(mansion).layout(shared["level"]))
    if draw(st.booleans()):
        outline = outline_of(corner + draw(shifts) for _ in range(draw(st.integers(3, 5))))
    else:
        outline = rooms.rectangle_outline(corner, corner + complex(draw(sizes), draw(sizes)))
    return rooms.add_room(mansion, Room(kind=pick_kind(draw, kinds.RoomKind), outline=outline, **shared))


@edit
def build_island(draw, mansion):
    outer = pick(draw, mansion.rooms)
    middle = plan_of(mansion).walk_map(outer.level).free_spot(outer)
    outline = rooms.rectangle_outline(middle - 0.5 - 0.5j, middle + 0.5 + 0.5j)
    shared = id_and_level(draw, mansion) | {"level": outer.level}
    return rooms.add_room(mansion, Room(kind=pick_kind(draw, kinds.RoomKind), outline=outline, **shared))


@edit
def build_tower(draw, mansion):
    outline = towers.tower_outline(a_place(draw, mansion), draw(sizes), pick(draw, [towers.ROUND, towers.OCTAGONAL]))
    return rooms.add_room(
        mansion, Room(kind=pick_kind(draw, kinds.RoomKind), outline=outline, **id_and_level(draw, mansion))
    )


@edit
def resize_tower(draw, mansion):
    if not any(map(towers.is_tower, mansion.rooms)):
        mansion = build_tower(draw, mansion)
    return towers.resize_tower(mansion, pick(draw, filter(towers.is_tower, mansion.rooms)), draw(sizes))


@edit
def add_bay_window(draw, mansion):
    bay = bay_windows.place_for_bay(mansion, a_level(draw, mansion), a_place(draw, mansion), step=0.5)
    return bay_windows.add_bay(mansion, bay)


@edit
def build_stairway(draw, mansion):
    corner = a_place(draw, mansion)
    room = Room(
        kind="stairway", outline=rooms.rectangle_outline(corner, corner + 2 + 3j), **id_and_level(draw, mansion)
    )
    return rooms.add_stairway(mansion, room, room.level + pick(draw, [1, -1]))


@edit
def place_opening(draw, mansion):
    opening = Opening(
        kind=pick_kind(draw, kinds.OpeningKind), at=(0, 0), width=draw(sizes), **id_and_level(draw, mansion)
    )
    at = openings.place_for_opening(mansion, opening, a_place(draw, mansion), within=3, step=0.5)
    return mansion if at is None else openings.put_opening(mansion, replace(opening, at=pair(at)))


@edit
def widen_opening(draw, mansion):
    return openings.set_opening_width(mansion, pick(draw, mansion.openings), draw(sizes))


@edit
def place_thing(draw, mansion):
    shared = {"at": pair(a_place(draw, mansion)), **id_and_level(draw, mansion)}
    things = [
        Fixture(kind=pick_kind(draw, FixtureKind), size=(draw(sizes), 1), angle=draw(angles), **shared),
        Light(kind=pick_kind(draw, kinds.LightKind), **shared),
        Stairs(**shared),
        Note(text=draw(names), **shared),
    ]
    return add_items(mansion, pick(draw, things))


@edit
def place_figure(draw, mansion):
    shared = {"route": a_route(draw, mansion), **id_and_level(draw, mansion)}
    civilian = Civilian(
        kind=pick_kind(draw, kinds.CivilianKind), trait=pick(draw, [None, *get_args(kinds.Trait)]), **shared
    )
    return add_items(mansion, pick(draw, [Guard(kind=pick_kind(draw, kinds.Grade), **shared), civilian]))


@edit
def place_conversation(draw, mansion):
    here = a_place(draw, mansion)
    guest = Civilian(kind="guest", route=Post(at=pair(here), facing=0), **id_and_level(draw, mansion))
    return routes.add_conversation(mansion, guest, here, here + draw(shifts))


@edit
def sketch_thief(draw, mansion):
    return add_items(mansion, ThiefRoute(points=waypoints(draw, mansion), **id_and_level(draw, mansion)))


@edit
def move(draw, mansion):
    return move_items(mansion, some_ids(draw, mansion), Motion(draw(shifts)))


@edit
def move_flush(draw, mansion):
    room = pick(draw, mansion.rooms)
    shift = Snap().flush_shift([from_xy(room.outline)], draw(shifts), plan_of(mansion).layout(room.level), {room.id})
    return move_items(mansion, {room.id}, Motion(shift))


@edit
def turn_or_mirror(draw, mansion):
    motion = Motion(degrees=draw(angles), mirrored=draw(st.booleans()), pivot=a_place(draw, mansion))
    return move_items(mansion, some_ids(draw, mansion), motion)


@edit
def delete(draw, mansion):
    return rooms.delete_with_contents(mansion, some_ids(draw, mansion))


@edit
def paste(draw, mansion):
    piece = clipboard.copy_items(mansion, some_ids(draw, mansion))
    return clipboard.paste_items(mansion, piece, draw(shifts), pick(draw, [0, 1, -1]))[0]


@edit
def align(draw, mansion):
    return move_each(mansion, arranging.aligning(mansion, some_ids(draw, mansion), pick_kind(draw, arranging.Edge)))


@edit
def distribute(draw, mansion):
    motions = arranging.distributing(mansion, some_ids(draw, mansion), across=draw(st.booleans()))
    return move_each(mansion, motions)


@edit
def drag_wall(draw, mansion):
    level = a_level(draw, mansion)
    return wall_dragging.drag_wall(mansion, level, pick(draw, plan_of(mansion).layout(level).walls), draw(inches))


@edit
def edit_corner(draw, mansion):
    room = pick(draw, mansion.rooms)
    index = pick(draw, range(len(room.outline)))
    near = point(room.outline[index]) + draw(shifts)
    match pick(draw, ["move", "add", "remove"]):
        case "move":
            return reshaping.move_corner(mansion, room, index, near)
        case "add":
            return reshaping.add_corner(mansion, room, near)
    return reshaping.remove_corner(mansion, room, index)


@edit
def resize(draw, mansion):
    return reshaping.stretch_room(mansion, pick(draw, mansion.rooms), draw(sizes), draw(st.none() | inches))


@edit
def split(draw, mansion):
    room = pick(draw, mansion.rooms)
    middle = complex(from_xy(room.outline).mean())
    return reshaping.split_room(mansion, room, middle, middle + draw(shifts))


@edit
def merge(draw, mansion):
    walls = plan_of(mansion).layout(a_level(draw, mansion)).walls
    pairs = [wall.rooms for wall in walls if len(wall.rooms) == 2]
    return reshaping.merge_rooms(mansion, *pick(draw, [*pairs, (pick(draw, mansion.rooms), pick(draw, mansion.rooms))]))


@edit
def insert_level(draw, mansion):
    return levels.insert_level_above(mansion, a_level(draw, mansion) - pick(draw, [0, 1]))[0]


@edit
def duplicate_level(draw, mansion):
    return levels.duplicate_level(mansion, a_level(draw, mansion))[0]


@edit
def delete_level(draw, mansion):
    return levels.delete_level(mansion, a_level(draw, mansion))


@edit
def edit_route(draw, mansion):
    item = pick(draw, [*mansion.figures, *mansion.thief_routes])
    index, at = pick(draw, range(len(item_points(item)))), a_place(draw, mansion)
    match pick(draw, ["move", "add", "remove"]):
        case "move":
            return routes.move_waypoint(mansion, item, index, at)
        case "add":
            return routes.add_waypoint(mansion, item, at, a_level(draw, mansion))
    return routes.remove_waypoint(mansion, item, index)


@edit
def drag_start(draw, mansion):
    return routes.start_route_near(mansion, pick(draw, mansion.figures), a_place(draw, mansion), a_level(draw, mansion))


@edit
def rename(draw, mansion):
    if draw(st.booleans()):
        return levels.set_level_info(mansion, a_level(draw, mansion), name=draw(names))
    return set_fields(mansion, [pick(draw, mansion.items)], name=draw(names))


@edit
def refit_room(draw, mansion):
    choices = {
        "kind": pick_kind(draw, kinds.RoomKind),
        "floor": pick_kind(draw, kinds.Floor),
        "carpet": draw(st.booleans()),
    }
    return set_fields(mansion, [pick(draw, mansion.rooms)], **choices)


@edit
def flip_switch(draw, mansion):
    item = pick(draw, [*mansion.openings, *mansion.lights])
    flag = "lit" if isinstance(item, Light) else pick(draw, ["open", "flip_hinge", "flip_swing"])
    return set_fields(mansion, [item], **{flag: not getattr(item, flag)})


@edit
def change_settings(draw, mansion):
    house_rules = {**mansion.house_rules, pick(draw, house_rule_ranges()): draw(sizes)}
    return replace(mansion, moon=draw(st.none() | angles), budget=draw(st.none() | sizes), house_rules=house_rules)


@edit
def take_suggested_prices(draw, mansion):
    return replace(mansion, house_rules=with_suggested_prices(mansion.house_rules))


@edit
def turn_picture(draw, mansion):
    level = a_level(draw, mansion)
    tracing = mansion.level_info(level).tracing or Tracing(at=(0, 0), width=draw(sizes), image=ONE_PIXEL)
    traced = levels.set_level_info(mansion, level, tracing=tracing)
    return turn_tracing(traced, level, draw(angles), a_place(draw, mansion))


@edit
def place_set(draw, mansion):
    ids, level, at = IdGenerator(mansion), a_level(draw, mansion), a_place(draw, mansion)
    pieces = [each.as_fixture(ids.fresh("new"), at, 0, level) for each in pick(draw, SETS.values()).pieces]
    motion = motion_to_wall(plan_of(mansion).storey(level), pieces, 0, 0.5, keep_angle=draw(st.booleans()))
    return move_items(add_items(mansion, *pieces), [each.id for each in pieces], motion or Motion())


@edit
def drag_furniture(draw, mansion):
    piece = pick(draw, mansion.fixtures)
    motion = dragged_motion_to_wall(plan_of(mansion).storey(piece.level), [piece], draw(shifts), 0.5)
    return move_items(mansion, [piece.id], motion or Motion())


@edit
def move_piece_clear(draw, mansion):
    return move_clear_of_walls(mansion, pick(draw, (each for each in mansion.fixtures if each.is_rectangle)))


@edit
def furnish_room(draw, mansion):
    return furnish(mansion, [pick(draw, mansion.rooms).id], draw(st.integers(0, 3))).mansion


@edit
def apply_fix(draw, mansion):
    return pick(draw, (finding.fix for finding in findings(plan_of(mansion)) if finding.fix)).apply()


@edit
def drop_and_choose(draw, mansion):
    room, other = pick(draw, mansion.rooms), pick(draw, mansion.rooms)
    onto = Motion(point(other.outline[0]) - point(room.outline[0]) + draw(shifts))
    drop = move_on_from(mansion, None, {room.id: onto})
    again = move_on_from(drop.after, drop, {pick(draw, [room, other]).id: Motion(draw(shifts), draw(angles))})
    return cut_to_fit(again.undone_in(again.after), again.after, [room.id])


@edit
def cut_old_overlaps(draw, mansion):
    room = pick(draw, mansion.rooms)
    return cut_overlaps(move_on_from(mansion, None, {room.id: Motion(draw(shifts))}).after, [room.id])


@edit
def swap(draw, mansion):
    one = pick(draw, mansion.rooms)
    return swap_rooms(mansion, one, pick(draw, (room for room in mansion.rooms if room != one)))


@edit
def insert_or_take_out_space(draw, mansion):
    strip = Strip(a_place(draw, mansion), rotation(draw(angles)), draw(sizes) * pick(draw, [1, -1]))
    return insert_space(mansion, strip, pick(draw, [plan_of(mansion).levels, [a_level(draw, mansion)]]))
