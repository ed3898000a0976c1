"""The words under the picture of a generated mansion, which say what sets it apart from those beside it."""

from collections.abc import Collection

from mansion.edit.polygons import outline_shape
from mansion.edit.towers import is_tower
from mansion.geometry.plane import Box, bearing, point
from mansion.model.extent import extent
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.ui.generate.jobs import Candidate
from mansion.words import capitalized, compass_point, counted, dollars

CAPTION_LINES = 3
_MOST_FEATURES = 3
_MIDDLE_INCHES = 2
_OPTIONAL_KINDS = ("hallway", "courtyard", "vault", "barracks", "generator_room")
"""The kinds of room that one house has and another lacks. A library or a ballroom is a named hallway."""


def caption(candidate: Candidate, beside: Collection[Candidate]) -> str:
    """A house's name and size, its most unusual rooms or else its ways in, and where its treasure lies.

    If it could not be built for the budget that was asked, the budget that it needs takes the place of its size.
    """
    mansion, plan = candidate.mansion, Plan(candidate.mansion)
    title = [mansion.name]
    if candidate.request.budget not in (None, mansion.budget):
        title.append(f"budget {dollars(mansion.budget or 0)}")
    elif box := extent(mansion, ["rooms"]):
        title.append(f"{box.width:.0f} × {box.height:.0f} inches")
    features = _unusual_features(mansion, [each.mansion for each in beside])
    return "\n".join([" · ".join(title), capitalized(", ".join(features)) or _ways_in(plan), _treasure(plan)])


def details(candidate: Candidate) -> str:
    """What is much the same in every house of one request, and the seed that builds this one again."""
    mansion = candidate.mansion
    people = f"{counted(len(mansion.guards), 'guard')} · {counted(len(mansion.civilians), 'civilian')}"
    return f"{people} · {dollars(candidate.price)} · seed {candidate.request.seed}"


def _features(mansion: Mansion) -> dict[str, float]:
    """The square inches of the towers and of each optional room, by name."""
    areas = {room.label.lower(): outline_shape(room).area for room in mansion.rooms if room.kind in _OPTIONAL_KINDS}
    if towers := [room for room in mansion.rooms if room.level == 0 and is_tower(room)]:
        areas[counted(len(towers), "tower").removeprefix("1 ")] = sum(outline_shape(room).area for room in towers)
    return areas


def _unusual_features(mansion: Mansion, others: list[Mansion]) -> list[str]:
    """The few features that are largest and that most of the other houses lack."""
    areas, elsewhere = _features(mansion), [*map(_features, others)]
    lacking = {name: sum(name not in each for each in elsewhere) for name in areas}
    return sorted(filter(lacking.get, areas), key=lambda name: -areas[name] * lacking[name])[:_MOST_FEATURES]


def _ways_in(plan: Plan) -> str:
    storey = plan.storey(0)
    kinds = [gap.opening.kind for room in plan.rooms(0) for gap in storey.gaps_of(room) if gap.wall.is_outside]
    windows = kinds.count("window")
    return f"Ways in: {counted(len(kinds) - windows, 'door')} and {counted(windows, 'window')}"


def _treasure(plan: Plan) -> str:
    """The level and the side of the house where the treasure lies, and the windows by which a thief might reach it."""
    house = extent(plan.mansion, ["rooms"])
    if not (plan.treasure_rooms and house):
        return "No treasure"
    room = plan.treasure_rooms[0]
    level = "in the cellar, " if room.level < 0 else "upstairs, " if room.level else "downstairs, "
    offset = Box.around(map(point, room.outline)).centre - house.centre
    side = compass_point(bearing(offset)) if abs(offset) > _MIDDLE_INCHES else "middle"
    windows = sum(gap.opening.kind == "window" for gap in plan.storey(room.level).gaps_of(room))
    way_in = counted(windows, "window") if windows else "no window"
    return f"Treasure {level if len(plan.levels) > 1 else 'in the '}{side}, {way_in}"
