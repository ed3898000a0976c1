"""What sound meets on one level: walls that stop it, shut openings that lengthen its way, and places where it bends."""

import math
from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import compress, pairwise
from typing import NamedTuple

import numpy as np

from mansion.caching import cached_per_level
from mansion.geometry.bounds import Bounds, bounds_of
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import HAIR, Floats, Ints, Mask, Points, Segments
from mansion.geometry.point_index import PointIndex
from mansion.geometry.ragged import next_in_group
from mansion.geometry.region_hash import RegionHash, combined_keys
from mansion.geometry.segments import segments_meet
from mansion.geometry.viewshed import Viewsheds
from mansion.model.items import Opening
from mansion.plan.storey import Storey


class SoundPaths(NamedTuple):
    """Paths that sound can take between numbered points, with their lengths in inches, muffling included."""

    start: Ints
    end: Ints
    length: Floats


def _muffling(opening: Opening, shut_door: float, window: float) -> float:
    if opening.kind == "window":
        return window
    return shut_door if opening.is_shut_door else 0


class SoundBarriers:
    """What sound meets on one level. `shut_door` and `window` are the inches that each adds to a path."""

    def __init__(self, storey: Storey, shut_door: float, window: float) -> None:
        self.storey = storey
        self._walls = Occluders(storey.solid)
        self._openings = storey.spans[~storey.faces_earth]
        openings = [span.gap.opening for span in compress(storey.gap_spans, ~storey.faces_earth)]
        muffling = np.array([_muffling(opening, shut_door, window) for opening in openings], dtype=float)
        self._continues = np.array([one is other for one, other in pairwise([None, *openings])], bool)[muffling > 0]
        """For each shut span, whether it is part of the same curved opening as the one before."""
        self._shut, self._muffling = self._openings[muffling > 0], muffling[muffling > 0]
        self._shut_bounds = bounds_of(self._shut)

    def region_keys(self, boxes: Bounds) -> Sequence[Hashable]:
        """For each box, a key that stands for all that sound meets in it. In a cellar, earth lies round the rooms."""
        if self.storey.level < 0:
            return combined_keys((self._region_hash, self.storey.layout.region_hash), boxes)
        return self._region_hash.region_keys(boxes)

    @cached_property
    def _region_hash(self) -> RegionHash:
        """The region hash of all that changes the length of a path."""
        kinds = np.append(np.zeros(len(self.storey.solid)), self._muffling + 0.5j * self._continues)
        kinds = kinds + 1j * self.storey.level
        rows = np.column_stack([np.concatenate([self.storey.solid, self._shut]), kinds])
        return RegionHash(np.hstack([self._walls.bounds, self._shut_bounds]), rows)

    def straight_paths(self, starts: Points, reach: Floats, *targets: PointIndex) -> list[SoundPaths]:
        """For each set of targets, the straight paths to them that are within reach, in order of start."""
        views, found = Viewsheds(starts, self._walls, reach), []
        for each in targets:
            start, end, length, wedge = views.lines(each)
            line, shut = views.candidate_shapes(wedge, self._shut, self._shut_bounds)
            met = segments_meet(starts[start[line]], each.at[end[line]], *self._shut.take(shut, axis=0).T)
            if self._continues.any():
                met = self._once_an_opening(line, shut, met)
            length = length + np.bincount(line, met * self._muffling[shut], len(length))
            within = length <= reach[start]
            found.append(SoundPaths(start[within], end[within], length[within]))
        return found

    @cached_property
    def _opening_numbers(self) -> Ints:
        return np.cumsum(~self._continues, dtype=np.intp) - 1

    @property
    def muffled_openings(self) -> tuple[Segments, Ints, Floats]:
        """The spans of shut doors and windows, the number of each one's opening, and the inches each opening adds."""
        return self._shut, self._opening_numbers, self._muffling[~self._continues]

    def _once_an_opening(self, line: Ints, shut: Ints, met: Mask) -> Mask:
        """Of the pairs of a line and a shut span that meet, keep one for each line and opening."""
        opening, meeting = self._opening_numbers, np.flatnonzero(met)
        _, firsts = np.unique(line[meeting] * len(opening) + opening[shut[meeting]], return_index=True)
        kept = np.zeros_like(met)
        kept[meeting[firsts]] = True
        return kept

    @cached_property
    def bends(self) -> Points:
        """The points at which a path may bend: on both sides of each jamb, and round each corner that juts."""
        pieces = np.concatenate([self.storey.solid, self._openings])
        joint, angle = pieces.ravel(), np.angle(pieces[:, ::-1] - pieces).ravel()
        order = np.lexsort((angle, joint.imag, joint.real))
        joint, angle, opens = joint[order], angle[order], order >= self.storey.solid.size
        clockwise = next_in_group(joint)
        width = (angle[clockwise] - angle) % math.tau
        places = (
            ((width > math.pi + 1e-6) | ((opens | opens[clockwise]) & (width < 2)), angle + width / 2),
            (opens & (width >= 2), angle + math.pi / 4),
            (opens[clockwise] & (width >= 2), angle + width - math.pi / 4),
        )
        return np.concatenate([joint[bends] + HAIR * np.exp(1j * towards[bends]) for bends, towards in places])


sound_barriers_of = cached_per_level(SoundBarriers)
