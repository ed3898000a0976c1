"""Keeps each figure's lap through the edits that happen nowhere near it."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from mansion.caching import recent, short_memory
from mansion.geometry.bounds import overlapping
from mansion.geometry.detours import margin_searched
from mansion.geometry.plane import Box
from mansion.model.items import Figure, Room
from mansion.model.limits import MAX_COORDINATE
from mansion.model.routes import KitchenRound
from mansion.plan.laps import Lap, lap_of
from mansion.plan.walking import Ways, walk_length

_EVERYWHERE = Box.about(0, 10 * MAX_COORDINATE)


def _decided_within(lap: Lap) -> Box:
    """A box that holds all that the lap depends on."""
    if lap.breaks:
        return _EVERYWHERE
    boxes = [Box.about(lap.start.at, 1)]
    for leg in lap.legs:
        start, end = leg[0].at, leg[-1].at
        boxes.append(Box.around((start, end)).grown(margin_searched(start, end, walk_length(leg))))
    return Box.around(np.concatenate([box.corners for box in boxes]))


class Laps:
    """The laps along one set of ways."""

    def __init__(self, ways: Ways, guest_bedrooms: Sequence[Room], earlier: "Laps | None") -> None:
        self._ways, self._guest_bedrooms = ways, guest_bedrooms
        self._known: dict[str, tuple[Lap, Box]] = earlier._untouched(ways) if earlier else {}

    def _untouched(self, ways: Ways) -> dict[str, tuple[Lap, Box]]:
        # A kitchen round also depends on which rooms are bedrooms.
        known = [entry for entry in self._known.copy().values() if not isinstance(entry[0].figure.route, KitchenRound)]
        if not known or (changes := self._ways.changes(ways)) is None:
            return {}
        touched = set(overlapping(np.array([box for _, box in known], dtype=float).T, changes)[0].tolist())
        return {lap.figure.id: (lap, box) for place, (lap, box) in enumerate(known) if place not in touched}

    def of(self, figure: Figure) -> Lap:
        lap, _ = self._known.get(figure.id, (None, None))
        if lap is None or (lap.figure is not figure and lap.figure != figure):
            lap = lap_of(figure, self._ways, self._guest_bedrooms)
            self._known[figure.id] = lap, _decided_within(lap)
        return lap


_LATEST: deque[Laps] = short_memory(1)


@recent(8)
def laps_along(ways: Ways, guest_bedrooms: Sequence[Room]) -> Laps:
    laps = Laps(ways, guest_bedrooms, next(iter(_LATEST.copy()), None))
    _LATEST.append(laps)
    return laps
