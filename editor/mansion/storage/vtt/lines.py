"""A map's walls as a network of lines: where they meet, where they end and what they enclose."""

from collections import Counter
from typing import NamedTuple

import numpy as np
import shapely

from mansion.errors import MansionError
from mansion.geometry.plane import TOLERANCE, Mask, Segments, as_shapes, cross, from_xy, unit
from mansion.geometry.segments import as_lines, segments
from mansion.model.crowding import meet_too_often

GRID = 1e-5
"""Points are rounded to this, so that lines which nearly meet do."""
MAX_CROSSINGS = 100_000
MAX_LOOSE_ENDS = 5_000

Link = tuple[complex, complex]
"""A straight line that is added to the map, from its first point to its second."""


class LooseEnd(NamedTuple):
    """The end of a wall that joins nothing."""

    at: complex
    direction: complex
    """The unit vector in which the wall would go on."""
    wall: shapely.LineString
    """The wall from here back to its first junction, or to its other end."""
    is_freestanding: bool
    """Whether the other end of that wall is loose too."""


def segments_of(shapes: object) -> Segments:
    """The straight pieces of a shapely line, or of several."""
    xy, line = shapely.get_coordinates(shapely.get_parts(np.asarray(shapes, dtype=object)), return_index=True)
    at = from_xy(xy)
    pieces: Segments = np.stack([at[:-1], at[1:]], axis=-1)[line[:-1] == line[1:]]
    return pieces


def _through_nearby_ends(lines: Segments) -> list[shapely.LineString]:
    """Each line bent through the ends that all but lie on it, so that a slanted wall drawn twice is one line."""
    shapes, ends = as_lines(lines), np.unique(lines)
    stops = [[a, b] for a, b in lines.tolist()]
    for line, end in shapely.STRtree(as_shapes(ends)).query(shapes, "dwithin", 2 * GRID).T.tolist():
        stops[line].append(complex(ends[end]))
    return [shapely.LineString([(at.real, at.imag) for at in _from_first(line)]) for line in stops]


def _from_first(places: list[complex]) -> list[complex]:
    """The different places, in order of their distance from the first."""
    return sorted({*places}, key=lambda at: abs(at - places[0]))


def split_at_junctions(lines: Segments) -> Segments:
    """The lines cut wherever they meet, each piece once, in an order that does not depend on the order given."""
    lines = np.sort(lines.round(9))
    lines = lines[lines[:, 0] != lines[:, 1]]
    if meet_too_often(as_lines(lines), "intersects", MAX_CROSSINGS):
        raise MansionError(f"the walls cross each other more often than the limit of {MAX_CROSSINGS:,}")
    shapes = _through_nearby_ends(lines)
    pieces = np.sort(segments_of(shapely.union_all(shapes, grid_size=GRID)))
    return pieces[np.lexsort(pieces.T)]


def with_links(lines: Segments, links: list[Link]) -> Segments:
    """The lines with the links added. Each link runs on a little, so that rounding cannot leave it short of a wall."""
    if not links:
        return lines
    added = segments(piece for a, b in links for piece in ((a, b), (b, b + unit(b - a) * 10 * GRID)))
    joined = split_at_junctions(np.concatenate([lines, added]))
    _, place, count = np.unique(joined.ravel(), return_inverse=True, return_counts=True)
    is_excess = (count[place].reshape(-1, 2) == 1).any(axis=1) & (np.abs(joined[:, 0] - joined[:, 1]) < 20 * GRID)
    trimmed: Segments = joined[~is_excess]
    return trimmed


def faces_of(lines: Segments) -> list[shapely.Polygon]:
    """Each space that the lines enclose."""
    return [*shapely.get_parts(shapely.polygonize(as_lines(lines)))]


def polylines(lines: Segments) -> list[shapely.LineString]:
    """The lines joined end to end, from each junction or loose end to the next."""
    return [*shapely.get_parts(shapely.line_merge(shapely.multilinestrings(as_lines(lines))))] if len(lines) else []


def loose_ends(lines: Segments) -> dict[complex, LooseEnd]:
    """Each end that joins nothing, by its place."""
    lines_at = Counter(lines.ravel().tolist())
    ends = {}
    for wall in polylines(lines):
        corners = from_xy(wall.coords).tolist()
        for at, *behind in (corners, corners[::-1]):
            previous = next((corner for corner in behind if abs(corner - at) > TOLERANCE), None)
            if lines_at[at] == 1 and previous is not None:
                ends[at] = LooseEnd(at, unit(at - previous), wall, lines_at[behind[-1]] == 1)
    if len(ends) > MAX_LOOSE_ENDS:
        raise MansionError(f"the walls have {len(ends):,} loose ends, and the limit is {MAX_LOOSE_ENDS:,}")
    return ends


def lying_on(lines: Segments, others: Segments) -> Mask:
    """Which of the lines have their middle on one of the others."""
    found = np.zeros(len(lines), dtype=bool)
    found[shapely.STRtree(as_lines(others)).query(as_shapes(lines.mean(axis=1)), "dwithin", TOLERANCE)[0]] = True
    return found


def first_hit(start: complex, direction: complex, lines: Segments) -> complex | None:
    """Where a ray first meets a line, or the first end of a line that it passes within the tolerance."""
    local = (lines - start) / direction
    a, b = local[local[:, 0].imag * local[:, 1].imag < 0].T
    reaches = np.append(cross(a, b) / (b.imag - a.imag), np.inf)
    nearest = reaches[reaches > TOLERANCE].min()
    corners = np.flatnonzero((np.abs(local.imag) <= TOLERANCE) & (local.real > TOLERANCE))
    corner_reaches = local.real.flat[corners]
    if len(corners) and corner_reaches.min() <= nearest + TOLERANCE:
        return complex(lines.flat[corners[corner_reaches.argmin()]])
    return complex(start + direction * nearest) if np.isfinite(nearest) else None
