"""The chance that a thief at each site is seen or heard.

Working out many poses together is many times cheaper than one by one, so never loop over single phases. Use

    for risk in Noticing(plan, sites, conditions).risks(range(360), progress): ...

or, to keep the figures apart, `noticing.vigil(phases)`, which gives a tile for each figure and phase.
"""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property, partial
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from mansion.caching import Store, recent
from mansion.fields.acoustics import Acoustics, acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import figure_light
from mansion.fields.patches import EMPTY_PATCH, FieldPatch, Levels, store
from mansion.fields.sample_points import SamplePoints
from mansion.fields.sight import sight_of
from mansion.fields.sound import ambient_at, footsteps
from mansion.game.dice import SIDES, chance_to_notice
from mansion.geometry.plane import Floats, Mask
from mansion.model.items import Figure
from mansion.model.people import Status, field_of_view, notice_modifier, skills_of, status_in
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress, never_decreasing, no_progress, part

_SURE = SIDES + 1
"""A level that nobody can miss, whatever his Notice."""
_POSES_AT_ONCE = 15_000
_SITES_AT_ONCE = 6_000_000
"""In all the views of one stretch of phases, whose tiles are held together."""


class Watcher(NamedTuple):
    figure: Figure
    pose: Pose
    status: Status


@cache
def _chances(notice: int, dice: int, *, rolls_at_zero: bool) -> Floats:
    """The chance to notice at each level up to the sure one."""
    table: Floats = chance_to_notice(np.arange(_SURE + 1), notice, dice)
    table[0] *= rolls_at_zero
    return table


def chance_to_see(watcher: Watcher, light: Levels) -> Floats:
    table = _chances(notice_modifier(watcher.status), skills_of(watcher.figure).alertness, rolls_at_zero=True)
    return table.take(light, mode="clip")


def chance_to_hear(watcher: Watcher, level: Levels) -> Floats:
    table = _chances(notice_modifier(watcher.status), skills_of(watcher.figure).hearing, rolls_at_zero=False)
    return table.take(level, mode="clip")


class RiskField:
    """The watchers of one mansion, and a thief at each of some sites."""

    def __init__(self, plan: Plan, samples: SamplePoints, conditions: Conditions) -> None:
        self.plan, self.sites, self.conditions = plan, samples, conditions

    @cached_property
    def light(self) -> Levels:
        return figure_light(self.plan, self.sites, self.conditions)

    @cached_property
    def steps(self) -> Levels:
        return footsteps(self.plan, self.sites, self.conditions)

    def fadings(self, spots: Iterable[Spot], progress: Progress = no_progress) -> dict[Spot, FieldPatch]:
        """For each spot, the sites within reach, and how much of a footstep there is lost on the way."""
        samples = self.sites
        acoustics = acoustics_of(self.plan, int(self.steps.max(initial=0)))
        return _fadings(acoustics, samples).many(
            spots, lambda missing: acoustics.fading(missing, samples.level, samples.index, progress)
        )

    def vigil(self, phases: range) -> "Watchers":
        return Watchers(self, phases)

    def _stretch_length(self, phases: range) -> int:
        figures = max(1, len(self.plan.mansion.figures))
        in_a_phase = figures * self.sites.at.size
        if len(phases) > 1 and in_a_phase * len(phases) > _SITES_AT_ONCE:
            # Indoors a figure sees very little of a large mansion. A few phases show whether that is so here.
            views = self.vigil(phases[:: 1 + len(phases) // 3]).views()
            in_a_phase = max(in_a_phase // 100, sum(max(len(view.sites) for view in row) for row in views))
        return max(1, min(_POSES_AT_ONCE // figures, _SITES_AT_ONCE // max(1, in_a_phase)))

    def _stretches(self, phases: range, progress: Progress) -> Iterator[tuple["Watchers", Progress]]:
        step = self._stretch_length(phases)
        for first in range(0, len(phases), step):
            stretch = phases[first : first + step]
            yield (
                self.vigil(stretch),
                never_decreasing(part(progress, first / len(stretch), len(phases) / len(stretch))),
            )

    def watches(self, phases: range, progress: Progress = no_progress) -> Iterator[Mask]:
        """For each phase, the sites in someone's view."""
        for vigil, own in self._stretches(phases, progress):
            for patches in vigil.by_phase(vigil.views(own), own):
                found = np.zeros(self.sites.at.shape, dtype=bool)
                found.reshape(-1)[np.concatenate([patch.sites for patch in (EMPTY_PATCH, *patches)])] = True
                yield found

    def risks(
        self, phases: range, progress: Progress = no_progress, *, sees: bool = True, hears: bool = True
    ) -> Iterator[Floats]:
        """For each phase, the chance that anyone sees or hears him."""
        for vigil, own in self._stretches(phases, progress):
            chances = vigil.seeing(part(own, 0, 5)) if sees else []
            chances += vigil.hearing(part(own, 1 / 4, 5 / 4)) if hears else []
            for patches in vigil.by_phase(chances, own):
                samples, each = map(np.concatenate, zip(EMPTY_PATCH, *patches, strict=True))
                missed = np.ones(self.sites.at.shape)
                np.multiply.at(missed.reshape(-1), samples, 1.0 - each)
                yield 1 - missed


class Watchers:
    """The watchers over some phases. Each answer has a row for each watcher, and in it an entry for each phase."""

    def __init__(self, noticing: RiskField, phases: range) -> None:
        self._noticing, self.phases = noticing, phases
        plan, conditions = noticing.plan, noticing.conditions
        figures = [*filter(conditions.watches, plan.mansion.figures)]
        self.tracks = plan.tracks(figures, phases)
        self.watchers = [
            Watcher(figure, track[0], status_in(conditions.mood, figure))
            for figure, track in zip(figures, self.tracks, strict=True)
        ]

    def by_phase(self, rows: list[list[FieldPatch]], progress: Progress) -> Iterator[list[FieldPatch]]:
        for place in range(len(self.phases)):
            progress(place / len(self.phases))
            yield [row[place] for row in rows]

    def views(self, progress: Progress = no_progress) -> list[list[FieldPatch]]:
        """The sites in view."""
        widths = (field_of_view(watcher.status) for watcher in self.watchers)
        looks = [[(pose, view) for pose in track] for track, view in zip(self.tracks, widths, strict=True)]
        found = sight_of(self._noticing.plan, self._noticing.sites).in_view(chain(*looks), progress)
        return [[found[look] for look in row] for row in looks]

    def fadings(self, progress: Progress = no_progress) -> list[list[FieldPatch]]:
        """The sites within earshot, and how much of a footstep there is lost on the way."""
        spots = [[pose.spot for pose in track] for track in self.tracks]
        found = self._noticing.fadings(chain(*spots), progress)
        return [[found[spot] for spot in row] for row in spots]

    @cached_property
    def backgrounds(self) -> list[list[int]]:
        """The ambient sound where the watcher stands."""
        listeners = [
            (pose.spot, phase) for track in self.tracks for pose, phase in zip(track, self.phases, strict=True)
        ]
        levels = iter(ambient_at(self._noticing.plan, self._noticing.conditions, listeners))
        return [[*islice(levels, len(self.phases))] for _ in self.tracks]

    def seeing(self, progress: Progress = no_progress) -> list[list[FieldPatch]]:
        """The sites in view, and the chance that a thief there is seen."""
        light = self._noticing.light.ravel()

        def chances(watcher: Watcher, view: FieldPatch) -> FieldPatch:
            return FieldPatch(view.sites, chance_to_see(watcher, light[view.sites]))

        rows = zip(self.watchers, self.views(progress), strict=True)
        return [_each_once(partial(chances, watcher), row) for watcher, row in rows]

    def hearing(self, progress: Progress = no_progress) -> list[list[FieldPatch]]:
        """The sites where a thief may be heard, and the chance that he is."""
        steps = self._noticing.steps.ravel()

        def chances(watcher: Watcher, fading: FieldPatch, background: int) -> FieldPatch:
            level = steps[fading.sites] - fading.values - background
            audible = (level > 0).nonzero()[0]
            return FieldPatch(fading.sites[audible], chance_to_hear(watcher, level[audible]))

        rows = zip(self.watchers, self.fadings(progress), self.backgrounds, strict=True)
        return [_each_once(partial(chances, watcher), patches, noise) for watcher, patches, noise in rows]


def _each_once(make: Callable[..., FieldPatch], patches: list[FieldPatch], *others: list[int]) -> list[FieldPatch]:
    """Like `map`, but sparing the repeats that every lap brings."""
    keys = [*zip(map(id, patches), *others, strict=True)]
    made = {key: make(patch, *key[1:]) for key, patch in dict(zip(keys, patches, strict=True)).items()}
    return [made[key] for key in keys]


@recent(4)
def _fadings(acoustics: Acoustics, samples: SamplePoints) -> Store[FieldPatch]:
    return store(32)
