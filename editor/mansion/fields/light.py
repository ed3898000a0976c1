"""The light level: the brightest of every lamp and moonbeam, each stopped by walls and halved by furniture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mansion.caching import Store, digest, recent
from mansion.fields.conditions import Conditions
from mansion.fields.sites import Sites, Tile
from mansion.geometry.blocks import Blocks
from mansion.geometry.plane import (
    GRAZE,
    HAIR,
    TOLERANCE,
    Box,
    Floats,
    Mask,
    Points,
    Segments,
    cross,
    dot,
    heading,
    point,
    rounded_up,
)
from mansion.geometry.segments import clear, in_box
from mansion.geometry.viewshed import Viewshed
from mansion.model.items import Light, Opening
from mansion.model.rules import BOOK, Rules
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey

Levels = NDArray[np.int16]

_HALVING = BOOK["furniture.light_share"]


def inches_of_fading(distance: Any) -> Any:
    """How much a light or a sound has lost at a distance: nothing in its first inch, and 1 in each further one."""
    return np.maximum(0, rounded_up(distance) - 1)


class Rays(NamedTuple):
    """The lines from a source to the points that it reaches."""

    reached: Mask
    lengths: Floats
    shaded_by: Mask
    """A row for each line, and a column for each block."""


@dataclass(frozen=True)
class Lamp:
    at: complex
    value: int

    @cached_property
    def box(self) -> Box:
        return Box.about(self.at, self.value + 2 * TOLERANCE)

    def trace(self, targets: Points, walls: Segments, furniture: Blocks) -> Rays:
        lengths = np.abs(targets - self.at)
        reached = lengths <= self.value + 2 * TOLERANCE
        reached[reached] = Viewshed(self.at, walls).sees(targets[reached])
        return Rays(reached, lengths[reached], furniture.met(self.at, targets[reached]) & ~furniture.under(self.at))


@dataclass(frozen=True)
class Moonbeam:
    start: complex
    end: complex
    direction: complex
    value: int

    @cached_property
    def box(self) -> Box:
        far = self.direction * self.value
        return Box.around((self.start, self.end, self.start + far, self.end + far)).grown(2 * TOLERANCE)

    def trace(self, targets: Points, walls: Segments, furniture: Blocks) -> Rays:
        pane, offsets = self.end - self.start, targets - self.start
        slant = cross(pane, self.direction)
        across, lengths = cross(offsets, self.direction) / slant, cross(pane, offsets) / slant
        reached = (across >= -GRAZE) & (across <= 1 + GRAZE) & (lengths > 0)
        entries, nudge = targets - self.direction * lengths, self.direction * HAIR / 2
        # A ray at the beam's very edge is stopped by a jamb, but not where two windows meet.
        reached[reached] = clear(entries[reached] - nudge, targets[reached], walls)
        # What stands outside against the glass casts no shadow.
        return Rays(reached, lengths[reached], furniture.met(entries[reached] + nudge, targets[reached]))


Source = Lamp | Moonbeam


def levels_along(rays: Rays, value: int) -> Levels:
    levels = np.zeros(rays.reached.shape, dtype=np.int16)
    levels[rays.reached] = np.maximum(0, value - inches_of_fading(rays.lengths)) * _HALVING ** rays.shaded_by.sum(1)
    return levels


def sources(plan: Plan, level: int, conditions: Conditions) -> list[tuple[Light | Opening, Source]]:
    storey = plan.storey(level)
    lamps = _lamps(storey, plan.rules)
    found: list[tuple[Light | Opening, Source]] = []
    for light in filter(conditions.shines, plan.lights(level)):
        if (key := (light.at, light.kind)) not in lamps:
            at = storey.layout.settle(point(light.at))
            lamps[key] = Lamp(at, 0 if storey.is_earth(at) else plan.rules.whole(f"lights.{light.kind}.value"))
        found.append((light, lamps[key]))
    if plan.mansion.moon is not None:
        found += _moonbeams(storey, plan.mansion.moon, plan.rules.whole("moon.value"))
    return found


@recent(8)
def _lamps(storey: Storey, rules: Rules) -> dict[object, Lamp]:
    """A store of the lamps that have been settled among these walls."""
    return {}


@recent(8)
def _moonbeams(storey: Storey, moon: float, value: int) -> list[tuple[Opening, Moonbeam]]:
    direction = -heading(moon)
    return [
        (gap.opening, Moonbeam(gap.start, gap.end, direction, value))
        for gap in storey.gaps.values()
        if gap.opening.kind == "window" and gap.wall.is_outside and not storey.is_buried(gap)
        if dot(direction, gap.wall.inward) > 1e-6
    ]


_TILES: Store[Levels] = Store(48 * 2**20, lambda levels: levels.nbytes + 500)
"""Each source's light, keyed on just the walls and furniture within its reach."""


class _Lighting:
    """The tiles of light on some sites, among one set of walls and furniture."""

    def __init__(self, storey: Storey, furniture: Blocks, sites: Sites) -> None:
        self._walls, self._furniture, self._sites = storey.opaque, furniture, sites
        self._in_use: dict[Source, Tile] = {}

    def field(self, shining: list[Source]) -> Levels:
        self._in_use = tiles = {source: self._in_use.get(source) or self._tile(source) for source in shining}
        field = np.zeros(self._sites.at.shape, dtype=np.int16)
        for window, levels in tiles.values():
            np.maximum(field[window], levels, out=field[window])
        return field

    def _tile(self, source: Source) -> Tile:
        window = self._sites.window(source.box)
        targets = self._sites.at[window]
        if not (targets.size and source.value):
            return Tile(window, np.zeros(targets.shape, dtype=np.int16))
        walls = self._walls[in_box(self._walls, source.box)]
        furniture = self._furniture[self._furniture.near(source.box)]
        key = (source, targets.shape, digest(targets, walls, furniture.rows))
        return Tile(
            window, _TILES.get(key, lambda: levels_along(source.trace(targets, walls, furniture), source.value))
        )


@recent(8)
def _lighting(storey: Storey, furniture: Blocks, sites: Sites) -> _Lighting:
    return _Lighting(storey, furniture, sites)


def light(plan: Plan, sites: Sites, conditions: Conditions) -> Levels:
    lighting = _lighting(plan.storey(sites.level), plan.furniture(sites.level)[1], sites)
    return lighting.field([source for _, source in sources(plan, sites.level, conditions)])
