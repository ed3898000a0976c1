"""Keeps each figure's lap through the edits that happen nowhere near it."""

import weakref
from collections.abc import Callable, Sequence
from typing import ClassVar

from mansion.caching import cached
from mansion.geometry.bounds import Bounds, as_bounds, overlapping_pairs
from mansion.geometry.plane import Box
from mansion.geometry.shortest_path import margin_searched
from mansion.model.items import Figure, Room
from mansion.model.limits import MAX_COORDINATE
from mansion.model.routes import KitchenRound
from mansion.plan.laps import Lap, lap_of
from mansion.plan.walking import Pathfinder, walk_length

_EVERYWHERE = Box.about(0, 10 * MAX_COORDINATE)
_SLACK = 0.1
"""Inches. It is more than moving a waypoint off a wall can shift it."""


def _dependency_boxes(lap: Lap) -> list[Box]:
    """Boxes that hold all that the lap depends on."""
    if lap.breaks:
        return [_EVERYWHERE]
    boxes = [Box.about(lap.start.at, _SLACK)]
    for leg in lap.legs:
        start, end = leg[0].at, leg[-1].at
        margin = margin_searched(start, end, walk_length(leg)) if len(leg) > 2 else _SLACK
        boxes.append(Box.around((start, end)).grown(margin))
    return boxes


class LapCache:
    """The figures' laps for one pathfinder, which takes over from the previous cache those that no change is near.

    A lap that is worked out again and comes out equal stays the same object, so caches keyed on it still match.
    """

    _latest: ClassVar[Callable[[], "LapCache | None"]] = lambda: None
    """A weak reference to the cache that was made last."""

    def __init__(self, pathfinder: Pathfinder, guest_bedrooms: Sequence[Room]) -> None:
        self._pathfinder, self._guest_bedrooms = pathfinder, guest_bedrooms
        self._known: dict[str, tuple[Lap, list[Box]]] = {}
        self._stale: dict[str, Lap] = {}
        earlier, LapCache._latest = LapCache._latest(), weakref.ref(self)
        if earlier and (changes := earlier._pathfinder.changes(pathfinder)) is not None:
            self._inherit(earlier._known.copy(), changes)

    def _inherit(self, known: dict[str, tuple[Lap, list[Box]]], changes: Bounds) -> None:
        """Keep the known laps that no changed box touches, and mark the rest as stale."""
        owners = [lap for lap, boxes in known.values() for _ in boxes]
        bounds = as_bounds(box for _, boxes in known.values() for box in boxes)
        touched = [owners[place] for place in overlapping_pairs(bounds, changes)[0].tolist()]
        # A kitchen round also depends on which rooms are bedrooms.
        touched += [lap for lap, _ in known.values() if isinstance(lap.figure.route, KitchenRound)]
        self._stale = {lap.figure.id: lap for lap in touched}
        self._known = {each: entry for each, entry in known.items() if each not in self._stale}

    def of(self, figure: Figure) -> Lap:
        """The figure's lap, which is worked out if it is not known or the figure has changed."""
        lap, _ = self._known.get(figure.id, (None, None))
        if lap is None or (lap.figure is not figure and lap.figure != figure):
            lap = lap_of(figure, self._pathfinder, self._guest_bedrooms)
            if lap == (before := self._stale.get(figure.id)):
                lap = before
            self._known[figure.id] = lap, _dependency_boxes(lap)
        return lap


@cached
def lap_cache_of(pathfinder: Pathfinder, guest_bedrooms: Sequence[Room]) -> LapCache:
    """The shared `LapCache` for a pathfinder and the guest bedrooms that kitchen rounds visit."""
    return LapCache(pathfinder, guest_bedrooms)
