"""Ambient sound: the loudest of the generators, clocks and drunkards."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from mansion.caching import cached, cached_by_region
from mansion.fields.acoustics import Acoustics, acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.patches import FieldPatch, Levels, strongest
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.bounds import Bounds, bounds_around
from mansion.geometry.plane import point, points
from mansion.geometry.point_index import MARGIN, PointIndex
from mansion.model.items import Civilian, Fixture
from mansion.model.rules import Rules
from mansion.plan.laps import Lap
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan
from mansion.plan.tracks import Tracker
from mansion.plan.walking import Spot


class Noise(NamedTuple):
    """A sound of some value, made at a spot by a fixture or a drunkard."""

    maker: Fixture | Civilian
    spot: Spot
    value: int


class NoiseMakers(NamedTuple):
    """All that makes ambient sound in a mansion."""

    steady: tuple[Noise, ...]
    """The noises of the fixtures, and of drunkards whom a game has placed."""
    drunkards: tuple[Lap, ...]
    drunkard_value: int

    def drunkard_noises(self, tracker: Tracker, phases: Sequence[int]) -> list[list[Noise]]:
        """For each of the phases, the drunkards' noises."""
        makers = [lap.figure for lap in self.drunkards if isinstance(lap.figure, Civilian)]
        tracks = [*zip(makers, tracker.tracks(self.drunkards, phases), strict=True)]
        return [
            [Noise(maker, track[index].spot, self.drunkard_value) for maker, track in tracks]
            for index in range(len(phases))
        ]


def noise_makers(plan: Plan, conditions: Conditions) -> NoiseMakers:
    """What makes a noise under the conditions: no generator with the power off, and nobody who is left out."""
    layouts = {level: plan.layout(level) for level in plan.levels}
    steady = _fixture_noises(plan.mansion.fixtures, layouts, plan.rules, conditions.power_off)
    if conditions.left_out:
        steady = tuple(noise for noise in steady if noise.maker.id not in conditions.left_out)
    value = plan.rules.whole("traits.drunkard.sound")
    drunkards = [each for each in plan.mansion.civilians if each.trait == "drunkard" and conditions.includes(each)]
    if value and conditions.figures is not None:
        spots = {each.id: each.pose.spot for each in conditions.figures}
        singing = (Noise(each, spots[each.id], value) for each in drunkards if each.id in spots)
        return NoiseMakers((*steady, *singing), (), value)
    return NoiseMakers(steady, tuple(map(plan.lap, drunkards)) if value else (), value)


@cached
def _fixture_noises(
    fixtures: tuple[Fixture, ...], layouts: dict[int, Layout], rules: Rules, power_off: bool
) -> tuple[Noise, ...]:
    running = (each for each in fixtures if not (power_off and each.traits.is_generator))
    return tuple(
        Noise(fixture, Spot(layouts[fixture.level].off_wall(point(fixture.at)), fixture.level), value)
        for fixture in running
        if (value := rules.whole(f"fixtures.{fixture.kind}.sound"))
    )


def noises(plan: Plan, conditions: Conditions) -> list[Noise]:
    """Every noise in the phase of the conditions."""
    makers = noise_makers(plan, conditions)
    return [*makers.steady, *makers.drunkard_noises(plan.tracker, [conditions.phase])[0]]


_Sound = tuple[int, Spot]
"""The value and the spot of a noise, which are all that decide where it is heard."""


def _sounds(heard: Iterable[Noise]) -> list[_Sound]:
    """The different sounds among the noises, with those of one value together."""
    return sorted(dict.fromkeys((noise.value, noise.spot) for noise in heard), key=itemgetter(0))


def _propagate(sounds: list[_Sound], acoustics: Acoustics, level: int, to: PointIndex) -> Iterator[FieldPatch]:
    """The level of each sound at the points that it reaches."""
    for value, alike in groupby(sounds, itemgetter(0)):
        for indices, lost in acoustics.fading([spot for _, spot in alike], value, level, to):
            yield FieldPatch(indices, value - lost)


def _reach(sounds: list[_Sound]) -> Bounds:
    return bounds_around(points(spot.at for _, spot in sounds), np.array([value + 2 * MARGIN for value, _ in sounds]))


@cached_by_region(_reach)
def _sound_from_each(sounds: list[_Sound], acoustics: Acoustics, samples: SamplePoints) -> Iterator[FieldPatch]:
    return _propagate(sounds, acoustics, samples.level, samples.index)


def ambient(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    """The ambient sound level at each sample point, which is that of the loudest noise there."""
    patches = _sound_from_each(_sounds(noises(plan, conditions)), acoustics_of(plan), samples)
    return strongest(patches.values(), samples.at.shape)


def _heard_at(spots: Sequence[Spot], sounds: list[_Sound], acoustics: Acoustics) -> dict[_Sound, FieldPatch]:
    """The level of each sound at some distinct spots, which may lie on several levels."""
    parts: dict[_Sound, list[FieldPatch]] = {sound: [] for sound in sounds}
    for level in {spot.level for spot in spots}:
        here = np.flatnonzero([spot.level == level for spot in spots])
        listeners = PointIndex(points(spots[index].at for index in here.tolist()))
        for sound, (indices, levels) in zip(sounds, _propagate(sounds, acoustics, level, listeners), strict=True):
            parts[sound].append(FieldPatch(here[indices], levels))
    return {sound: FieldPatch(*map(np.concatenate, zip(*patches, strict=True))) for sound, patches in parts.items()}


def ambient_along(
    tracks: Sequence[Sequence[Spot]], phases: range, makers: NoiseMakers, acoustics: Acoustics, tracker: Tracker
) -> Levels:
    """Shape (tracks, phases): the ambient sound where each listener stands. No spot may be on a wall."""
    if not tracks:
        return np.zeros((0, len(phases)), dtype=np.int16)
    numbers = {spot: number for number, spot in enumerate(dict.fromkeys(chain(*tracks)))}
    by_phase = makers.drunkard_noises(tracker, phases)
    patches = _heard_at([*numbers], _sounds(chain(makers.steady, *by_phase)), acoustics)

    def loudest(heard: Iterable[Noise]) -> Levels:
        return strongest((patches[noise.value, noise.spot] for noise in heard), (len(numbers),))

    spots = np.array([[numbers[spot] for spot in track] for track in tracks])
    levels: Levels = loudest(makers.steady)[spots]
    if makers.drunkards:
        for column, heard in enumerate(by_phase):
            levels[:, column] = np.maximum(levels[:, column], loudest(heard)[spots[:, column]])
    return levels
