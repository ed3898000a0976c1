"""The light level: the brightest of every lamp and moonbeam, each stopped by walls and halved by furniture."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from typing import NamedTuple, get_args

import numpy as np

from mansion.caching import cached, cached_by_region
from mansion.fields.conditions import Conditions
from mansion.fields.patches import FieldPatch, Levels, inches_of_fading, split_into_patches, strongest
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.bounds import Bounds, bounds_around, bounds_of, pairs_by_owner
from mansion.geometry.occluders import Occluders
from mansion.geometry.plane import (
    GRAZE,
    HAIR,
    TOLERANCE,
    Box,
    Floats,
    Ints,
    Points,
    cross,
    dot,
    heading,
    pair,
    point,
    points,
)
from mansion.geometry.point_index import MARGIN, PointIndex
from mansion.geometry.rectangles import Rectangles
from mansion.geometry.viewshed import Viewsheds
from mansion.model.items import Light, Opening
from mansion.model.kinds import LightKind
from mansion.model.record import replace_unchecked
from mansion.model.rules import RULEBOOK
from mansion.parallel import map_in_batches
from mansion.plan.plan import Plan
from mansion.plan.storey import Storey

_HALVING = RULEBOOK["furniture.light_share"]
_AT_ONCE = 100
_FIREBALL = Light(id="fireball", kind="torch", at=(0, 0), name="a fireball")
"""What names a fireball among the light sources. It is in no mansion."""


class Rays(NamedTuple):
    """The lines from some light sources to the sample points that they reach, in order of source."""

    source: Ints
    sample: Ints
    length: Floats
    """Shape (lines,), like `source` and `sample`: the inches of each line."""
    shaded: Ints
    shaded_by: Ints
    """With `shaded`, every pair of a line and a piece of furniture that it crosses."""

    def levels(self, sources: Sequence["LightSource"]) -> Levels:
        """The light level at the end of each line."""
        values = np.array([source.value for source in sources])[self.source]
        halvings = np.bincount(self.shaded, minlength=len(self.sample))
        shares = (_HALVING ** np.arange(halvings.max(initial=0) + 1))[halvings]
        levels: Levels = (np.maximum(0, values - inches_of_fading(self.length)) * shares).astype(np.int16)
        return levels


def _columns(sources: Sequence["LightSource"]) -> Points:
    """Shape (fields, sources): the fields of some sources of one kind, as complex numbers."""
    return np.fromiter(chain(*sources), np.complex128).reshape(len(sources), -1).T


class Lamp(NamedTuple):
    """A light that shines all round, with its level in the first inch."""

    at: complex
    value: int

    @property
    def box(self) -> Box:
        """The box that the lamp can light at most."""
        return Box.about(self.at, self.value + 2 * TOLERANCE)

    @staticmethod
    def bounds(lamps: Sequence["LightSource"]) -> Bounds:
        """The box that each lamp can light at most."""
        at, value = _columns(lamps)
        return bounds_around(at, value.real + 2 * MARGIN)

    @staticmethod
    def trace(lamps: Sequence["LightSource"], targets: PointIndex, walls: Occluders, furniture: Rectangles) -> Rays:
        """Trace the lines from the lamps to the targets that they reach."""
        at, value = _columns(lamps)
        views = Viewsheds(at, walls, value.real + 2 * TOLERANCE)
        lamp, sample, length, wedge = views.lines(targets)
        line, piece = views.candidate_shapes(wedge, furniture.corners(), furniture.bounds)
        start = at[lamp[line]]
        shaded = furniture.crossed_by(start, targets.at[sample[line]], piece) & ~furniture.contain(start, piece)
        return Rays(lamp, sample, length, line[shaded], piece[shaded])


class Moonbeam(NamedTuple):
    """The parallel moonlight through a window that runs from `start` to `end`."""

    start: complex
    end: complex
    direction: complex
    value: int

    @staticmethod
    def bounds(beams: Sequence["LightSource"]) -> Bounds:
        """The box that each moonbeam can light at most."""
        start, end, direction, value = _columns(beams)
        return bounds_of(np.array([start, end, start + direction * value, end + direction * value]).T, 2 * MARGIN)

    @staticmethod
    def trace(beams: Sequence["LightSource"], targets: PointIndex, walls: Occluders, furniture: Rectangles) -> Rays:
        """Trace the lines from the windows to the targets that the beams reach."""
        bounds = Moonbeam.bounds(beams)
        beam, sample = targets.candidates(bounds)
        start, end, direction, _ = _columns(beams)[:, beam]
        pane, offsets = end - start, targets.at[sample] - start
        slant = cross(pane, direction)
        across, length = cross(offsets, direction) / slant, cross(pane, offsets) / slant
        lit = np.flatnonzero((across >= -GRAZE) & (across <= 1 + GRAZE) & (length > 0))
        ends, nudge = targets.at[sample], direction * HAIR / 2
        entries = ends - direction * length
        # A ray at the beam's very edge is stopped by a jamb, but not where two windows meet.
        lit = lit[walls.are_clear((entries - nudge)[lit], ends[lit], pairs_by_owner(beam[lit], bounds, walls.bounds))]
        # What stands outside against the glass casts no shadow.
        line, piece = pairs_by_owner(beam[lit], bounds, furniture.bounds)
        shaded = furniture.crossed_by((entries + nudge)[lit[line]], ends[lit[line]], piece)
        return Rays(beam[lit], sample[lit], length[lit], line[shaded], piece[shaded])


LightSource = Lamp | Moonbeam


def light_sources(plan: Plan, level: int, conditions: Conditions) -> list[tuple[Light | Opening, LightSource]]:
    """All that shines on a level: the lamps and any fireballs, and then the moonbeams."""
    storey, rules = plan.storey(level), plan.rules
    values = {kind: rules.whole(f"lights.{kind}.value") for kind in get_args(LightKind)}
    lights = [light for light in plan.lights(level) if values[light.kind] and conditions.shines(light)]
    if level < 0:
        lights = [light for light in lights if not storey.is_earth(point(light.at))]
    places = storey.layout.off_walls(points(complex(*light.at) for light in lights)).tolist()
    found: list[tuple[Light | Opening, LightSource]]
    found = [(light, Lamp(at, values[light.kind])) for light, at in zip(lights, places, strict=True)]
    for at in (spot.at for spot in conditions.fireballs if spot.level == level):
        fireball = replace_unchecked(_FIREBALL, at=pair(at), level=level)
        found.append((fireball, Lamp(at, rules.whole("play.fights.fireball.light"))))
    if plan.mansion.moon is not None and (value := rules.whole("moon.value")):
        found += _moonbeams(storey, plan.mansion.moon, value)
    return found


@cached
def _moonbeams(storey: Storey, moon: float, value: int) -> list[tuple[Opening, Moonbeam]]:
    """The beam through each outside window that faces the moon. A curved window has one for each straight part."""
    direction = -heading(moon)
    return [
        (gap.opening, Moonbeam(start, end, direction, value))
        for gap, wall, start, end in storey.gap_spans
        if gap.opening.kind == "window" and gap.wall.is_outside and not storey.gives_onto_earth(gap)
        if dot(direction, wall.inward) > 1e-6
    ]


def _by_kind(sources: Iterable[LightSource]) -> list[list[LightSource]]:
    return [[*alike] for _, alike in groupby(sources, type)]


def reach_of(sources: list[LightSource]) -> Bounds:
    """The box that each source can light at most."""
    return np.hstack([alike[0].bounds(alike) for alike in _by_kind(sources)])


@cached_by_region(reach_of)
def _light_from_each(
    sources: list[LightSource], samples: SamplePoints, walls: Occluders, furniture: Rectangles
) -> Iterator[FieldPatch]:
    """What each source gives by itself: it fades with distance, is stopped by walls and is halved by furniture."""

    def trace(alike: list[LightSource]) -> list[FieldPatch]:
        rays = alike[0].trace(alike, samples.index, walls, furniture)
        return split_into_patches(rays.source, len(alike), rays.sample, rays.levels(alike))

    for alike in _by_kind(sources):
        yield from map_in_batches(trace, alike, _AT_ONCE)


def light_by_source(
    plan: Plan, samples: SamplePoints, conditions: Conditions
) -> list[tuple[Light | Opening, FieldPatch]]:
    """What each lamp, and the moon through each window, gives by itself."""
    sources = light_sources(plan, samples.level, conditions)
    walls, (_, furniture) = plan.storey(samples.level).occluders, plan.furniture(samples.level)
    patches = _light_from_each([source for _, source in sources], samples, walls, furniture)
    return [(item, patches[source]) for item, source in sources]


def light(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """The light level at each sample point, which is that of the brightest lamp or moonbeam there."""
    return strongest((patch for _, patch in light_by_source(plan, samples, conditions)), samples.at.shape)
