"""What belongs to a room, and so is moved, copied and deleted with it."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from mansion.geometry.plane import Box, Pair, from_xy, point
from mansion.model.items import Fixture, Light, Note, Opening, Room, Stairs, levels_of
from mansion.model.routes import LevelPoint
from mansion.plan.plan import Plan

Content = Light | Fixture | Stairs | Note


class Interior:
    """Finds the items and points that lie in a set of rooms, whose ids are `ids`."""

    def __init__(self, plan: Plan, rooms: Iterable[Room]) -> None:
        self._plan = plan
        self.ids: set[str] = set()
        self._boxes: defaultdict[int, list[Box]] = defaultdict(list)
        for room in rooms:
            self.ids.add(room.id)
            self._boxes[room.level].append(Box.around(from_xy(room.outline)).grown(0.01))
        corners = [at for boxes in self._boxes.values() for box in boxes for at in box.corners]
        self._extent = Box.around(corners) if corners else Box(0, 0, -1, -1)

    def _may_hold(self, at: Pair) -> bool:
        """Whether a point is in the box round all the rooms, which quickly rules out most."""
        west, north, east, south = self._extent
        return west <= at[0] <= east and north <= at[1] <= south

    def room_at(self, place: LevelPoint) -> Room | None:
        """The room that a point is in, if it is one of these."""
        at, level = place
        if not (self._may_hold(at) and any(box.holds(point(at)) for box in self._boxes.get(level, ()))):
            return None
        room = self._plan.room_at(point(at), level)
        return room if room and room.id in self.ids else None

    def item_ids(self) -> set[str]:
        """The ids of the rooms' contents and openings."""
        return {item.id for item in self.contents()} | {opening.id for opening, _ in self.openings()}

    def contents(self) -> list[Content]:
        """The lights, fixtures, stairs and notes in these rooms. Stairs belong to the rooms at both ends."""
        mansion = self._plan.mansion
        loose: tuple[Content, ...] = (*mansion.lights, *mansion.fixtures, *mansion.stairs, *mansion.notes)
        near = [item for item in loose if self._may_hold(item.at)] if self.ids else []
        return [item for item in near if any(self.room_at((item.at, level)) for level in levels_of(item))]

    def openings(self) -> list[tuple[Opening, Collection[Room]]]:
        """Each opening in these rooms' walls, and the other rooms that share it. An island's own are not shared."""
        found: list[tuple[Opening, Collection[Room]]] = []
        for level in self._boxes:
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
