"""A house's massing: the rectangles that it is put together from, before they are cut into rooms."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mansion.geometry.plane import Box

Role = Literal["foyer", "stairway", "corridor", "courtyard", "room", "annex", "tower"]
"""What a part is for. A "room" opens off a foyer, stairway or corridor, and an "annex" may open off a room.

A "tower" is round or eight-sided, and takes its floor from the parts that it overlaps.
"""
Axis = Literal["x", "y"]
Floors = Literal["all", "ground", "others"]
Side = Literal["west", "north", "east", "south"]

NARROWEST_ROOM = 3
CORRIDOR_WIDTH = 2
EVERYWHERE = Box(-1000, -1000, 1000, 1000)


class Part(NamedTuple):
    """A rectangle of a house, on whole inches. The house faces south, and its axis is the line x = 0."""

    box: Box
    role: Role = "room"
    axis: Axis | None = None
    """The direction in which it is a row that may be cut into several rooms, or None if it is one room."""
    is_grand: bool = False
    """Whether its rooms should be large."""
    floors: Floors = "all"
    end: Side | None = None
    """The side that stands free, and so may be canted or rounded."""

    @property
    def is_circulation(self) -> bool:
        return self.role in ("foyer", "stairway", "corridor")

    def mirrored(self) -> "Part":
        """The same part on the other side of the house's axis."""
        west, north, east, south = self.box
        end: Side | None = "west" if self.end == "east" else "east" if self.end == "west" else self.end
        return self._replace(box=Box(-east, north, -west, south), end=end)


def corner_tower(x: int, y: int) -> Part:
    """A tower on a south-east corner."""
    return Part(Box(x - 2, y - 2, x + 3, y + 3), "tower")


def span(box: Box, axis: Axis) -> tuple[int, int]:
    """Where a box starts and ends along an axis."""
    return (int(box.west), int(box.east)) if axis == "x" else (int(box.north), int(box.south))


def with_span(box: Box, axis: Axis, low: int, high: int) -> Box:
    """A box that starts and ends elsewhere along an axis."""
    return box._replace(west=low, east=high) if axis == "x" else box._replace(north=low, south=high)


def overlap(one: Box, other: Box) -> Box:
    """The box that two others share. Its width or height is 0 if they only touch, and negative if they are apart."""
    return Box(*map(max, one[:2], other[:2]), *map(min, one[2:], other[2:]))


@dataclass
class Massing:
    """The parts of a house, and how much of it the smaller levels may take."""

    parts: list[Part] = field(default_factory=list)
    extents: list[Box] = field(default_factory=lambda: [EVERYWHERE])
    """The boxes that a level may be confined to, each within the one before. The ground floor has the first."""

    def add(self, *parts: Part) -> None:
        """Add parts. A row gives way to what is there already, and may so become several rows."""
        for part in parts:
            self.parts += [*self._free_stretches(part, part.axis)] if part.axis else [part]

    def add_pair(self, *parts: Part) -> None:
        """Add parts of the east side, and their mirror images."""
        self.add(*parts, *(part.mirrored() for part in parts))

    def _free_stretches(self, row: Part, axis: Axis) -> Iterator[Part]:
        rivals = (part for part in self.parts if {part.floors, row.floors} != {"ground", "others"})
        shared = (overlap(row.box, part.box) for part in rivals)
        start, end = span(row.box, axis)
        for low, high in [*sorted(span(box, axis) for box in shared if box.width > 0 and box.height > 0), (end, end)]:
            if low > start:
                yield row._replace(box=with_span(row.box, axis, start, low))
            start = max(start, high)

    def parts_on(self, level: int, extent: Box) -> list[Part]:
        """The parts that a level has within an extent. Off the ground floor, the foyer's place is a room."""
        found = []
        for part in self.parts:
            box = overlap(part.box, extent)
            is_here = part.floors in ("all", "others" if level else "ground")
            if is_here and (box == part.box if part.role == "tower" else min(box.width, box.height) > 0):
                role = "room" if level and part.role == "foyer" else part.role
                found.append(part._replace(box=box, role=role, end=part.end if box == part.box else None))
        return [_without_dead_ends(part, found) for part in found]


def _without_dead_ends(part: Part, parts: Sequence[Part]) -> Part:
    """A part as it is or, if it is a corridor, without the ends that run on beyond all the parts that it touches."""
    if part.role != "corridor" or not part.axis:
        return part
    shared = (overlap(part.box, other.box) for other in parts if other is not part)
    spans = [span(box, part.axis) for box in shared if min(box.width, box.height) >= 0]
    ends = [end for both in spans for end in both]
    return part._replace(box=with_span(part.box, part.axis, min(ends), max(ends))) if ends else part


def grown(core: Sequence[Part], additions: Sequence[Part], size: int, has_stairs: bool) -> Massing:
    """A core with `size` steps of growth. A step builds the next addition or, with stairs, raises the last one."""
    if not has_stairs:
        return Massing([*core, *additions[:size]])
    raised, is_one_low = divmod(size, 2)
    low = (part._replace(floors="ground") for part in additions[raised : raised + is_one_low])
    return Massing([*core, *additions[:raised], *low])
