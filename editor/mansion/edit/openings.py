"""Finding doors, arches and windows a place in a wall."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace

import numpy as np

from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.geometry.plane import TOLERANCE, dot, pair, point
from mansion.geometry.segments import distances, nearest_on
from mansion.model.items import Opening, Room
from mansion.model.mansion import Mansion
from mansion.plan.layout import Wall
from mansion.plan.plan import Plan, plan_of
from mansion.plan.storey import MisplacedOpening, Storey
from mansion.plan.wall_runs import WallRun, run_of

_MAX_SLIDE = 2.0
"""How many inches an opening may be slid to keep it in a wall."""
_LEAST_WALL = 0.05
"""The inches of a round room's wall that are left on each side of the widest opening that it can take."""
_WINDOW_MARGIN = 0.25
"""The inches of wall left on each side of a window that is placed for the user."""


def free_stretches(storey: Storey, run: WallRun, ignore: Collection[str] = ()) -> Iterator[tuple[float, float]]:
    """The stretches of a run that hold no opening, in inches from its start. One that overlaps another counts too.

    On a closed run, they go round from the first opening back to it.
    """
    held = {gap.opening: gap.wall for wall in run.walls for gap in storey.gaps_in(wall)}
    for misfit in [each for each in storey.misplaced if each.other in held]:
        held[misfit.opening] = run.nearest_wall(point(misfit.opening.at))
    spans = sorted(
        (run.inches_to(point(opening.at), wall) - opening.width / 2, opening.width)
        for opening, wall in held.items()
        if opening.id not in ignore
    )
    first = low = spans[0][0] if spans and run.is_closed else 0.0
    for start, width in spans:
        yield low, start
        low = max(low, start + width)
    yield low, first + run.length


def _by_run(storey: Storey, walls: Iterable[Wall]) -> dict[WallRun, list[Wall]]:
    """The walls, grouped by the run that each is part of."""
    found = defaultdict(list)
    for wall in walls:
        found[run_of(storey.layout, wall)].append(wall)
    return found


def walls_near(storey: Storey, at: complex, within: float) -> list[Wall]:
    """The walls that come `within` that many inches of a point."""
    return [storey.layout.walls[index] for index in np.flatnonzero(distances(storey.layout.segments, at) <= within)]


def fit_opening(
    storey: Storey, walls: Iterable[Wall], near: complex, width: float, ignore: Collection[str] = (), step: float = 0
) -> complex | None:
    """The middle of the nearest free place in those walls that is wide enough, or None if there is none.

    The place is on the snap's `step` if that fits. Openings whose ids are in `ignore` do not count as in the way.
    """
    places = []
    for run, own in _by_run(storey, walls).items():
        wall = min(own, key=lambda wall: abs(nearest_on(wall.start, wall.end, near) - near))
        wanted = _wanted_places(run, wall, near, width, step)
        stretches = [*free_stretches(storey, run, ignore)]
        if run.is_closed and stretches == [(0, run.length)]:
            stretches = [(wanted[0] - run.length / 2 + _LEAST_WALL, wanted[0] + run.length / 2 - _LEAST_WALL)]
        for low, high in stretches:
            if high - low >= width - TOLERANCE:
                laps = round(((low + high) / 2 - wanted[0]) / run.length) if run.is_closed else 0
                offsets = (min(max(each + laps * run.length, low + width / 2), high - width / 2) for each in wanted)
                exact, place = map(run.point_at, offsets)
                places.append((abs(exact - near), place))
    return min(places, key=lambda entry: entry[0])[1] if places else None


def _wanted_places(run: WallRun, wall: Wall, near: complex, width: float, step: float) -> tuple[float, float]:
    """The place on a run that is nearest to a point, and the same on the snap's step, both in inches along it.

    A curve has no grid, so a coarse step snaps to the middle of one of its short walls.
    """
    is_curved = len(run.walls) > 1
    foot = complex(nearest_on(wall.start, wall.end, near)) if is_curved else near
    if is_curved and wall.length < min(width, 4 * step):
        return run.inches_to(foot, wall), run.inches_to(wall.middle, wall)
    along = dot(foot, wall.along)
    snapped = foot + wall.along * (round(along / step) * step - along) if step else foot
    return run.inches_to(foot, wall), run.inches_to(snapped, wall)


def place_for_opening(
    mansion: Mansion, opening: Opening, near: complex, within: float, step: float = 0
) -> complex | None:
    """Where an opening dropped `near` a point would go, if anywhere. A door or arch may take a window's place."""
    plan = plan_of(mansion)
    storey = plan.storey(opening.level)
    ignore = {opening.id}
    if opening.kind != "window":
        ignore |= {other.id for other in plan.openings(opening.level) if other.kind == "window"}
    return fit_opening(storey, walls_near(storey, near, within), near, opening.width, ignore, step)


def put_opening(mansion: Mansion, opening: Opening) -> Mansion:
    """Add or move an opening. A window in its way moves aside, or to another outside wall, or is removed."""
    known = opening.id in plan_of(mansion).items
    result = refit_openings(mansion, replace_items(mansion, opening) if known else add_items(mansion, opening))
    while opening.kind != "window" and (window := _window_under(result, opening)):
        walls = walls_near(plan_of(result).storey(window.level), point(window.at), TOLERANCE)
        rooms = [room for wall in walls for room in wall.rooms]
        result = move_window_outside(result, window, rooms) or remove_items(result, {window.id})
    return result


def _window_under(mansion: Mansion, door: Opening) -> Opening | None:
    """A window that overlaps a door or an arch, if any does."""
    pairs = ((misfit.opening, misfit.other) for misfit in plan_of(mansion).storey(door.level).misplaced if misfit.other)
    clashing = (each for both in pairs if door.id in (both[0].id, both[1].id) for each in both)
    return next((each for each in clashing if each.kind == "window"), None)


def refit_openings(before: Mansion, after: Mansion) -> Mansion:
    """Slide each opening that an edit has left across a joint, or on top of another, to the nearest free place.

    One that finds no place is left, and becomes a finding.
    """
    was = plan_of(before)
    for level in {opening.level for opening in after.openings}:
        broken = {misfit.opening for misfit in was.storey(level).misplaced}
        tried: set[str] = set()
        while True:
            misfits = [each for each in plan_of(after).storey(level).misplaced if each.fault != "adrift"]
            movable = (_opening_to_move(was, misfit) for misfit in misfits if misfit.opening not in broken)
            opening = next((each for each in movable if each.id not in tried), None)
            if opening is None:
                break
            tried.add(opening.id)
            after = slide_into_wall(after, opening, _MAX_SLIDE)
    return after


def _opening_to_move(was: Plan, misfit: MisplacedOpening) -> Opening:
    """Which opening of a clash gives way: a window before a door or an arch, and then the one that was edited."""
    rivals = filter(None, (misfit.opening, misfit.other))
    return max(rivals, key=lambda opening: (opening.kind == "window", was.items.get(opening.id) != opening))


def wall_lost_by(before: Plan, after: Plan, opening: Opening) -> Wall | None:
    """The wall that an opening lay on without fitting, if an edit has since left the opening on no wall at all."""
    was, now = (
        {each.fault for each in plan.storey(opening.level).misplaced if each.opening.id == opening.id}
        for plan in (before, after)
    )
    is_lost = was and "adrift" in now - was
    return before.layout(opening.level).nearest_wall(point(opening.at), 2 * TOLERANCE) if is_lost else None


def nearest_free_place(mansion: Mansion, opening: Opening, within: float) -> complex | None:
    """The nearest free place for an opening. Its own wall comes first, and then outside walls for a window."""
    storey, at = plan_of(mansion).storey(opening.level), point(opening.at)
    near = walls_near(storey, at, within)
    outside = [wall for wall in near if wall.is_outside and opening.kind == "window"]
    for walls in (walls_near(storey, at, 2 * TOLERANCE), outside, near):
        if (place := fit_opening(storey, walls, at, opening.width, {opening.id})) is not None:
            return place
    return None


def set_opening_width(mansion: Mansion, opening: Opening, width: float) -> Mansion:
    """Change an opening's width, and slide it along its wall if it does not fit where it is."""
    wider = replace(opening, width=width)
    return slide_into_wall(replace_items(mansion, wider), wider, within=0)


def slide_into_wall(mansion: Mansion, opening: Opening, within: float) -> Mansion:
    """Move an opening to the nearest free stretch of wall, if there is one `within` that many inches."""
    return move_opening(mansion, opening, nearest_free_place(mansion, opening, within))


def move_opening(mansion: Mansion, opening: Opening, place: complex | None) -> Mansion:
    """Move an opening to a place that was found for it, or change nothing if none was."""
    return mansion if place is None else replace_items(mansion, replace(opening, at=pair(place)))


def place_for_window(mansion: Mansion, room: Room, width: float) -> complex | None:
    """The middle of the room's longest free stretch of outside wall, in a wall with no opening if it has one."""
    if room.level < 0 or not room.indoors:
        return None
    storey = plan_of(mansion).storey(room.level)
    outside = (wall for wall in storey.layout.walls_of(room) if wall.is_outside)
    places = [
        (not any(map(storey.gaps_in, run.walls)), round(high - low, 3), run.point_at((low + high) / 2))
        for run in _by_run(storey, outside)
        for low, high in free_stretches(storey, run)
        if high - low >= width + 2 * _WINDOW_MARGIN - TOLERANCE
    ]
    return max(places, key=lambda entry: entry[:2])[2] if places else None


def add_window(mansion: Mansion, room: Room) -> Mansion:
    """Add a window to a room, if it has a free stretch of outside wall."""
    window = Opening(id=IdGenerator(mansion).fresh("window"), kind="window", at=(0, 0), level=room.level)
    place = place_for_window(mansion, room, window.width)
    return mansion if place is None else add_items(mansion, replace(window, at=pair(place)))


def move_window_outside(mansion: Mansion, window: Opening, rooms: Iterable[Room]) -> Mansion | None:
    """Move a window to a free outside wall of one of those rooms. Returns None if they have none."""
    without = remove_items(mansion, {window.id})
    for room in rooms:
        if (place := place_for_window(without, room, window.width)) is not None:
            return replace_items(mansion, replace(window, at=pair(place)))
    return None


def move_covered_windows(before: Mansion, after: Mansion, *, drop: bool) -> Mansion:
    """Move each outside window that an edit has covered to a free outside wall of its own room.

    With `drop`, one that finds no such wall goes; otherwise it stays, and becomes a finding.
    """
    was, now = plan_of(before), plan_of(after)
    for window in [opening for opening in after.openings if opening.kind == "window"]:
        old = was.storey(window.level).gaps.get(window.id)
        if not (old and old.wall.is_outside):
            continue
        storey = now.storey(window.level)
        gap = storey.gaps.get(window.id)
        if gap and gap.wall.is_outside:
            continue
        if not all(wall.is_outside for wall in walls_near(storey, point(window.at), window.width / 2 - TOLERANCE)):
            owners = [room for room in now.rooms(window.level) for own in old.wall.rooms if own.id == room.id]
            after = move_window_outside(after, window, owners) or (remove_items(after, {window.id}) if drop else after)
    return after
