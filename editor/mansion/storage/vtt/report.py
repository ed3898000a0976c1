"""The sentences of an import's report: one for each kind of guess or loss that occurred, with its count."""

import shapely

from mansion.model.limits import MAX_POINTS
from mansion.plan.storey import Storey
from mansion.storage.vtt.format import VttMap
from mansion.storage.vtt.furniture import Furniture
from mansion.storage.vtt.gaps import ClosedWalls
from mansion.storage.vtt.openings import PlacedOpenings
from mansion.storage.vtt.rooms import Spaces
from mansion.words import counted, number

Sentences = dict[str, object]
"""Each sentence that might be reported, and a value that is true if it applies."""

_MARGIN = 0.25
"""How far a room may reach past the picture's edge and still count as on it."""


def on_rooms(spaces: Spaces, kept: int, has_walls: bool) -> Sentences:
    """The sentences on rooms that were smoothed or left out, where `kept` is how many were made."""
    tangled = len(spaces.rooms) - kept
    return {
        "The map has no walls, so no rooms were made.": not has_walls,
        "The map’s walls enclose no room.": has_walls and not spaces.rooms,
        f"Smoothed the walls of {counted(spaces.smoothed, 'room')} with too many corners.": spaces.smoothed,
        f"Left out {counted(tangled, 'room')} too tangled to edit; the limit is {MAX_POINTS:,} corners.": tangled,
    }


def on_sealed_rooms(storey: Storey) -> Sentences:
    """Point out the rooms that have no opening where others have one, since walls do not say which side is floor."""
    entered = {room.id for gap in storey.gaps.values() for room in gap.wall.rooms}
    sealed = len(storey.layout.rooms) - len(entered) if entered else 0
    return {f"Kept {counted(sealed, 'room')} with no opening, which may be solid rock or open air.": sealed}


def on_openings(openings: PlacedOpenings) -> Sentences:
    """The sentences on doors, windows and arches that were guessed or left out."""
    gaps, narrow = (openings.placed[origin] for origin in ("gap", "narrow portal"))
    see_through = openings.placed["open portal"]
    repeated, stranded = (
        counts["door"] + counts["window"] + counts["open portal"] + counts["narrow portal"]
        for counts in (openings.repeated, openings.stranded)
    )
    portal = "door or window", "doors or windows"
    return {
        f"Closed {counted(gaps, 'gap in a wall as an arch', 'gaps in walls as arches')}.": gaps,
        f"Took {counted(narrow, 'narrow door for a window', 'narrow doors for windows')}, "
        "since Dungeondraft saves its windows as doors about ¾ in wide.": narrow,
        f"Took {counted(see_through, 'see-through opening for a window', 'see-through openings for windows')}; "
        "an open door is saved the same way.": see_through,
        f"Left out {counted(repeated, *portal)} drawn on top of another.": repeated,
        f"Left out {counted(stranded, *portal)} in no room’s wall.": stranded,
    }


def on_furniture(furniture: Furniture) -> Sentences:
    """The sentences on pillars and walls that became furniture."""
    pillars, stubs = len(furniture.pillars), len(furniture.stubs)
    return {
        f"Made furniture of {counted(pillars, 'pillar or thick wall', 'pillars or thick walls')}: "
        "a small or narrow space with no way in is taken to be solid.": pillars,
        f"Made furniture of {counted(stubs, 'piece')} of wall standing inside a room.": stubs,
    }


def on_walls(closed: ClosedWalls, spaces: Spaces, furniture: Furniture) -> Sentences:
    """The sentences on walls that were mended, trimmed or left out."""
    uneven, lost = len(spaces.solids) - len(furniture.pillars), round(furniture.inches_lost, 1)
    return {
        f"Made no room of {counted(uneven, 'small, uneven space')} with no way in.": uneven,
        f"Walled up {counted(closed.cracks, 'crack')} under ¼ in wide.": closed.cracks,
        f"Trimmed {counted(closed.overshoots, 'wall end')} that overshot by under ¼ in.": closed.overshoots,
        f"Merged {counted(spaces.slivers, 'sliver')} between walls into whatever lay alongside.": spaces.slivers,
        f"Left out {number(lost)} in of wall that bounds no room.": lost,
    }


def on_contents(source: VttMap) -> Sentences:
    """The sentences on objects and lights that were left out or simplified."""
    outlines = len(source.objects_line_of_sight)
    return {
        f"Left out {counted(outlines, 'outline')} of objects; place furniture where it matters.": outlines,
        "Left out the lights’ colours and exact ranges: "
        "each became the kind that reaches most nearly as far.": source.lights,
    }


def on_picture(source: VttMap, spaces: Spaces) -> Sentences:
    """Say how many rooms the picture does not show. A map that is cropped keeps all of its walls."""
    width, height = source.resolution.map_size.x, source.resolution.map_size.y
    inner, outer = (shapely.box(-by, -by, width + by, height + by) for by in (-_MARGIN, _MARGIN))
    wholly = sum(not inner.intersects(room) for room in spaces.rooms)
    partly = sum(inner.intersects(room) and not outer.contains(room) for room in spaces.rooms)
    return {
        f"{counted(wholly, 'room lies', 'rooms lie')} off the picture.": wholly,
        f"{counted(partly, 'room lies', 'rooms lie')} partly off the picture.": partly,
    }
