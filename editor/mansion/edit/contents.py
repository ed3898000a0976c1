"""What belongs to a room, and so is moved, copied and deleted with it."""

from collections.abc import Collection, Iterable

from mansion.geometry.plane import Box, Pair, point
from mansion.model.items import Fixture, Light, Note, Opening, Room, Stairs, levels_of
from mansion.model.routes import LevelPoint
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

Content = Light | Fixture | Stairs | Note


class Interior:
    """Finds the items and points that lie in a set of rooms, whose ids are `ids`."""

    def __init__(self, plan: Plan, rooms: Iterable[Room]) -> None:
        self._plan = plan
        rooms = [*rooms]
        self.ids = {room.id for room in rooms}
        self._levels = dict.fromkeys(room.level for room in rooms)
        corners = [point(at) for room in rooms for at in room.outline]
        self._extent = Box.around(corners).grown(0.01) if corners else Box(0, 0, -1, -1)

    def _may_hold(self, at: Pair) -> bool:
        """Whether a point is in the box round all the rooms, which quickly rules out most."""
        west, north, east, south = self._extent
        return west <= at[0] <= east and north <= at[1] <= south

    def room_at(self, place: LevelPoint) -> Room | None:
        """The room that a point is in, if it is one of these."""
        return self.rooms_at([place]).get(place)

    def rooms_at(self, places: Iterable[LevelPoint]) -> dict[LevelPoint, Room]:
        """The room of each of the points that is in one of these rooms, found in bulk."""
        near = {
            Spot(point(at), level): (at, level) for at, level in places if level in self._levels and self._may_hold(at)
        }
        return {near[spot]: room for spot, room in self._plan.rooms_at(near).items() if room and room.id in self.ids}

    def item_ids(self) -> set[str]:
        """The ids of the rooms' contents and openings."""
        return {item.id for item in self.contents()} | {opening.id for opening, _ in self.openings()}

    def contents(self) -> list[Content]:
        """The lights, fixtures, stairs and notes in these rooms. Stairs belong to the rooms at both ends."""
        mansion = self._plan.mansion
        loose: tuple[Content, ...] = (*mansion.lights, *mansion.fixtures, *mansion.stairs, *mansion.notes)
        near = [item for item in loose if self._may_hold(item.at)] if self.ids else []
        ends = [(item, (item.at, level)) for item in near for level in levels_of(item)]
        found = self.rooms_at(place for _, place in ends)
        return [*{item.id: item for item, place in ends if place in found}.values()]

    def openings(self) -> list[tuple[Opening, Collection[Room]]]:
        """Each opening in these rooms' walls, and the other rooms that share it. An island's own are not shared."""
        found: list[tuple[Opening, Collection[Room]]] = []
        for level in self._levels:
            storey = self._plan.storey(level)
            for gap in storey.gaps.values():
                owners = storey.layout.owners_of(gap.wall) if self._may_hold(gap.opening.at) else []
                if any(room.id in self.ids for room in owners):
                    found.append((gap.opening, [room for room in owners if room.id not in self.ids]))
            found += [(opening, ()) for opening, *_ in storey.misplaced if self.room_at((opening.at, level))]
        return found


def with_islands(plan: Plan, ids: Collection[str]) -> set[str]:
    """Those ids, and the ids of the islands of any rooms among them."""
    rooms = (room for room in plan.mansion.rooms if room.id in ids)
    return {*ids, *(island.id for room in rooms for island in plan.layout(room.level).islands_of(room))}


def interior_of(plan: Plan, ids: Collection[str]) -> Interior:
    """The `Interior` of the rooms among those ids."""
    return Interior(plan, (room for room in plan.mansion.rooms if room.id in ids))
