"""Ambient sound, and a thief's footsteps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, groupby, repeat
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from mansion.caching import recent
from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.patches import FieldPatch, Levels, remembered, strongest
from mansion.fields.sample_points import SamplePoints
from mansion.geometry.bounds import bounds_around, bounds_of
from mansion.geometry.plane import point, points
from mansion.geometry.point_index import MARGIN, PointIndex
from mansion.model.items import Civilian, Fixture, Room
from mansion.model.rules import Rules
from mansion.plan.layout import Layout
from mansion.plan.plan import Plan, rectangles_of
from mansion.plan.walking import Spot


class Noise(NamedTuple):
    maker: Fixture | Civilian
    spot: Spot
    value: int


def steady_noises(plan: Plan, conditions: Conditions) -> list[Noise]:
    """Generators and clocks."""
    layouts = {level: plan.layout(level) for level in plan.levels}
    steady = _steady(plan.mansion.fixtures, layouts, plan.rules)
    return [noise for noise in steady if not (conditions.power_off and noise.maker.kind == "generator")]


@recent(4)
def _steady(fixtures: tuple[Fixture, ...], layouts: dict[int, Layout], rules: Rules) -> list[Noise]:
    return [
        Noise(fixture, Spot(layouts[fixture.level].off_wall(point(fixture.at)), fixture.level), value)
        for fixture in fixtures
        if (value := rules.whole(f"fixtures.{fixture.kind}.sound"))
    ]


def drunkards_in(plan: Plan, conditions: Conditions) -> list[Civilian]:
    """The drunkards who have not been left out."""
    return [each for each in plan.mansion.civilians if each.trait == "drunkard" and conditions.includes(each)]


def _songs(plan: Plan, conditions: Conditions, phases: Sequence[int]) -> list[list[Noise]]:
    """The drunkards' noises in each of those phases."""
    value = plan.rules.whole("traits.drunkard.sound")
    drunkards = drunkards_in(plan, conditions) if value else []
    tracks = [*zip(drunkards, plan.tracks(drunkards, phases), strict=True)]
    return [[Noise(each, track[place].spot, value) for each, track in tracks] for place in range(len(phases))]


def noises(plan: Plan, conditions: Conditions) -> list[Noise]:
    return steady_noises(plan, conditions) + _songs(plan, conditions, [conditions.phase])[0]


def _by_value(heard: Iterable[Noise]) -> dict[int, list[Spot]]:
    spots = defaultdict(list)
    for value, spot in dict.fromkeys((noise.value, noise.spot) for noise in heard):
        spots[value].append(spot)
    return spots


def _levels(plan: Plan, value: int, level: int, targets: PointIndex, spots: list[Spot]) -> list[FieldPatch]:
    """Of a noise of that value at each of the spots."""
    return [
        FieldPatch(samples, value - lost) for samples, lost in acoustics_of(plan, value).fading(spots, level, targets)
    ]


def ambient(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    heard = [(value, spot) for value, spots in _by_value(noises(plan, conditions)).items() for spot in spots]
    heard = [(value, spot) for value, spot in heard if not plan.storey(spot.level).is_earth(spot.at)]
    boxes = bounds_around(points(spot.at for _, spot in heard), np.array([value + 2 * MARGIN for value, _ in heard]))
    # What sound meets is the same whatever its reach.
    around = zip(repeat(samples.level), acoustics_of(plan, 0).region_keys(boxes), samples.region_keys(boxes))

    def carried(missing: list[tuple[int, Spot]]) -> Iterator[FieldPatch]:
        for value, alike in groupby(missing, itemgetter(0)):
            yield from _levels(plan, value, samples.level, samples.index, [spot for _, spot in alike])

    return strongest(remembered(heard, around, carried), samples.at.shape)


def _heard_at(plan: Plan, spots: Sequence[Spot], heard: Sequence[Noise]) -> dict[tuple[int, Spot], FieldPatch]:
    """For the value and spot of each noise, its levels at some distinct spots."""
    parts: defaultdict[tuple[int, Spot], list[FieldPatch]] = defaultdict(list)
    for level in {spot.level for spot in spots}:
        here = np.flatnonzero([spot.level == level for spot in spots])
        targets = PointIndex(points(spots[index].at for index in here.tolist()))
        for value, sources in _by_value(heard).items():
            for source, patch in zip(sources, _levels(plan, value, level, targets, sources), strict=True):
                parts[value, source].append(patch._replace(sites=here[patch.sites]))
    return {noise: FieldPatch(*map(np.concatenate, zip(*patches, strict=True))) for noise, patches in parts.items()}


def ambient_at(plan: Plan, conditions: Conditions, listeners: Sequence[tuple[Spot, int]]) -> list[int]:
    """The ambient sound at each of some settled spots, each in its own phase."""
    if not listeners:
        return []
    numbers = {spot: number for number, spot in enumerate(dict.fromkeys(spot for spot, _ in listeners))}
    by_phase = defaultdict(list)
    for place, (_, phase) in enumerate(listeners):
        by_phase[phase].append(place)
    steady, drunkard_noises = steady_noises(plan, conditions), _songs(plan, conditions, [*by_phase])
    patches = _heard_at(plan, [*numbers], [*steady, *chain(*drunkard_noises)])

    def loudest(heard: list[Noise]) -> Levels:
        return strongest((patches[noise.value, noise.spot] for noise in heard), (len(numbers),))

    spot = np.array([numbers[spot] for spot, _ in listeners])
    found = loudest(steady)[spot]
    for places, sung in zip(by_phase.values(), drunkard_noises, strict=True):
        found[places] = np.maximum(found[places], loudest(sung)[spot[places]])
    levels: list[int] = found.tolist()
    return levels


def floor_multiplier(rules: Rules, room: Room | None) -> int:
    """The grounds are dirt."""
    floor = rules.whole(f"floors.{room.flooring if room else 'dirt'}.footsteps")
    return floor * rules.whole("carpet.footsteps") if room and room.carpet else floor


def footsteps(plan: Plan, samples: SamplePoints, conditions: Conditions) -> Levels:
    # OUTSIDE is the last index, so the grounds come last.
    floors = np.array([floor_multiplier(plan.rules, room) for room in (*samples.layout.rooms, None)], dtype=np.int16)
    field: Levels = floors[samples.rooms] * samples.has_floor * np.int16(conditions.speed)
    rugs = rectangles_of(plan.fixtures(samples.level, "rug"))
    rug, site = samples.index.candidates(bounds_of(rugs.corners(), MARGIN))
    covered = site[rugs.contain(samples.index.at[site], rug)]
    np.multiply.at(field.reshape(-1), covered, plan.rules.whole("fixtures.rug.footsteps"))
    return field
