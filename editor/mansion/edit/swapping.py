"""Two rooms change places. The walls, doors and windows stay."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mansion.caching import cached
from mansion.edit.groups import Thing, corners_taken, groups_of, is_obstacle, is_rug, position_of, things_by_room
from mansion.edit.items import remove_items, replace_items
from mansion.edit.moving import Motion, transform_item
from mansion.edit.rehousing import RoomFloor
from mansion.edit.routes import with_points
from mansion.edit.swapping_stairs import swaps_with_stairs
from mansion.geometry.plane import TOLERANCE, Box, pair, point
from mansion.model.extent import footprint
from mansion.model.items import Civilian, Guard, Room, item_points
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of


@cached
def swap_rooms(mansion: Mansion, one: Room, other: Room) -> Mansion:
    """Exchange two rooms' kinds, names, floors and contents. Furniture that fits nowhere in its new room is removed.

    A stairway takes its stairs along, and so the stairways at their other ends change places too, to stay in line.
    """
    before = plan_of(mansion)
    pairs, flights = swaps_with_stairs(before, one, other)
    moves = [(room, _in_place_of(room, place)) for both in pairs for room, place in (both, both[::-1])]
    owned = things_by_room(before, (old for old, _ in moves))
    result = replace_items(mansion, *(new for _, new in moves), *flights)
    result = replace_items(result, *_walks_to_the_trophy(before, result, moves))
    emptied = plan_of(result)
    for old, new in moves:
        floor = RoomFloor(emptied, new, ())
        # People are placed first, since it is furniture that can be done without.
        groups = sorted(groups_of(owned[old.id]), key=lambda group: not isinstance(group[0], Civilian | Guard))
        placed = [each for group in groups for each in floor.put_down(group, _shift_between(old, new, group))]
        homeless = [each for each in owned[old.id] if each.id not in {thing.id for thing in placed}]
        middle = emptied.walk_map(new.level).free_spot(new)
        kept = [
            replace(transform_item(each, Motion(middle - position_of(each))), level=new.level)
            for each in homeless
            if not (is_obstacle(each) or is_rug(each))
        ]
        result = remove_items(
            replace_items(result, *placed, *kept), {each.id for each in homeless} - {each.id for each in kept}
        )
    return result


def _in_place_of(room: Room, place: Room) -> Room:
    return replace(
        room, outline=place.outline, level=place.level, floor=room.floor if room.level == place.level else room.flooring
    )


def _shift_between(old: Room, new: Room, group: list[Thing]) -> complex:
    """The shift that leaves a group as far across the new room as it was across the old, and so by the same wall."""
    box = Box.around(np.concatenate([*map(corners_taken, group)]))
    source, target = (Box.around(footprint(room)) for room in (old, new))

    def along(start: float, size: float, source_start: float, source_size: float, target_size: float) -> float:
        slack = source_size - size
        return (target_size - size) * ((start - source_start) / slack if slack > TOLERANCE else 0.5)

    east = along(box.west, box.width, source.west, source.width, target.width)
    south = along(box.north, box.height, source.north, source.height, target.height)
    return target.origin + complex(east, south) - box.origin


def _walks_to_the_trophy(before: Plan, after: Mansion, moves: list[tuple[Room, Room]]) -> Iterator[Civilian]:
    """Such a walk's ends follow their rooms. Other lines keep to the walls, and so stay as they are."""
    bare = plan_of(replace(after, fixtures=()))
    middles = {old.id: (pair(bare.walk_map(new.level).free_spot(new)), new.level) for old, new in moves}
    for civilian in after.civilians:
        if civilian.route.kind == "view_trophy":
            stops = item_points(civilian)
            for end in (0, -1):
                if room := before.room_at(point(stops[end][0]), stops[end][1]):
                    stops[end] = middles.get(room.id, stops[end])
            if stops != item_points(civilian):
                yield with_points(replace(civilian, level=stops[0][1]), stops)
