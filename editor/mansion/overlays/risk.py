"""The chance that a thief at each sample point is seen or heard.

Working out many poses together is many times cheaper than one by one, so ask for a whole range of phases.
"""

from collections.abc import Callable, Iterator
from functools import cached_property, partial
from itertools import chain

import numpy as np

from mansion.caching import cached_by_region
from mansion.fields.acoustics import Acoustics, acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import figure_light
from mansion.fields.footsteps import footsteps
from mansion.fields.patches import EMPTY_PATCH, FieldPatch, Levels
from mansion.fields.sample_points import SamplePoints
from mansion.fields.sight import points_in_view
from mansion.fields.sound import ambient_along, noise_makers
from mansion.game.noticing import Watcher, heard_level, watchers_in
from mansion.geometry.plane import Floats, Mask
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress, between, never_decreasing, no_progress

_POSES_AT_ONCE = 15_000
_POINTS_AT_ONCE = 6_000_000
"""Sample points in all the views of one stretch of phases, whose patches are held together."""

Patches = list[list[FieldPatch]]
"""A row for each watcher, and in it a patch for each phase."""


@cached_by_region(megabytes=32)
def _fading_to(
    listeners: list[Spot], acoustics: Acoustics, reach: int, samples: SamplePoints, *, progress: Progress
) -> list[FieldPatch]:
    return acoustics.fading(listeners, reach, samples.level, samples.index, progress)


class RiskField:
    """The watchers of one mansion, and a thief at each of some sample points. Arrays have the shape of the points."""

    def __init__(self, plan: Plan, samples: SamplePoints, conditions: Conditions) -> None:
        self.plan, self.samples, self.conditions = plan, samples, conditions

    @cached_property
    def light(self) -> Levels:
        """The light on the thief."""
        return figure_light(self.plan, self.samples, self.conditions)

    @cached_property
    def footsteps(self) -> Levels:
        """The level of the thief's footsteps."""
        return footsteps(self.plan, self.samples, self.conditions)

    def _stretch_length(self, phases: range) -> int:
        """How many phases to work out together, so that memory holds their patches."""
        figures = max(1, len(self.plan.mansion.figures))
        in_a_phase = figures * self.samples.at.size
        if len(phases) > 1 and in_a_phase * len(phases) > _POINTS_AT_ONCE:
            # Indoors a figure sees very little of a large mansion. A few phases show whether that is so here.
            views = Watchers(self, phases[:: 1 + len(phases) // 3]).views()
            in_a_phase = max(in_a_phase // 100, sum(max(len(view.indices) for view in row) for row in views))
        return max(1, min(_POSES_AT_ONCE // figures, _POINTS_AT_ONCE // max(1, in_a_phase)))

    def _by_phase(
        self, phases: range, patches_of: Callable[["Watchers", Progress], Patches], progress: Progress
    ) -> Iterator[list[FieldPatch]]:
        """For each phase, every watcher's patches."""
        step, progress = self._stretch_length(phases), never_decreasing(progress)
        for first in range(0, len(phases), step):
            stretch = phases[first : first + step]
            stretch_progress = between(progress, first / len(phases), (first + len(stretch)) / len(phases))
            rows = patches_of(Watchers(self, stretch), stretch_progress)
            for index in range(len(stretch)):
                stretch_progress(index / len(stretch))
                yield [EMPTY_PATCH, *(row[index] for row in rows)]

    def watched(self, phases: range, progress: Progress = no_progress) -> Iterator[Mask]:
        """For each phase, whether each point is in someone's view."""
        for patches in self._by_phase(phases, Watchers.views, progress):
            found = np.zeros(self.samples.at.shape, dtype=bool)
            found.reshape(-1)[np.concatenate([patch.indices for patch in patches])] = True
            yield found

    def risks(
        self, phases: range, progress: Progress = no_progress, *, sees: bool = True, hears: bool = True
    ) -> Iterator[Floats]:
        """For each phase, the chance that anyone sees or hears a thief at each point."""

        def chances(watchers: Watchers, stretch_progress: Progress) -> Patches:
            seeing = watchers.seeing(between(stretch_progress, 0, 0.2)) if sees else []
            return seeing + (watchers.hearing(between(stretch_progress, 0.2, 1)) if hears else [])

        for patches in self._by_phase(phases, chances, progress):
            indices, each = map(np.concatenate, zip(*patches, strict=True))
            missed = np.ones(self.samples.at.shape)
            np.multiply.at(missed.reshape(-1), indices, 1.0 - each)
            yield 1 - missed


class Watchers:
    """The watchers of a `RiskField` over some phases, with what each sees and hears kept apart."""

    def __init__(self, field: RiskField, phases: range) -> None:
        self._field, self._plan, self._phases = field, field.plan, phases
        self.watchers = watchers_in(field.plan, field.conditions)
        if field.conditions.figures is None:
            self.tracks = field.plan.tracker.tracks([field.plan.lap(each.figure) for each in self.watchers], phases)
        else:
            poses = {each.id: each.pose for each in field.conditions.figures}
            self.tracks = [[poses[each.figure.id]] * len(phases) for each in self.watchers]

    @cached_property
    def _spots(self) -> list[list[Spot]]:
        return [[pose.spot for pose in track] for track in self.tracks]

    def views(self, progress: Progress = no_progress) -> Patches:
        """For each watcher and phase, the sample points in view."""
        samples, widths = self._field.samples, (watcher.view_degrees for watcher in self.watchers)
        views = [[(pose, width) for pose in track] for track, width in zip(self.tracks, widths, strict=True)]
        found = points_in_view(chain(*views), self._plan.walk_map(samples.level), samples, progress=progress)
        return [[found[view] for view in row] for row in views]

    def fadings(self, progress: Progress = no_progress) -> Patches:
        """The points within earshot, and how much of a footstep there is lost on the way."""
        field, reach = self._field, int(self._field.footsteps.max(initial=0))
        found = _fading_to(chain(*self._spots), acoustics_of(self._plan), reach, field.samples, progress=progress)
        return [[found[spot] for spot in row] for row in self._spots]

    @cached_property
    def ambient(self) -> Levels:
        """Shape (watchers, phases): the ambient sound where each stands."""
        plan, makers = self._plan, noise_makers(self._plan, self._field.conditions)
        return ambient_along(self._spots, self._phases, makers, acoustics_of(plan), plan.tracker)

    def seeing(self, progress: Progress = no_progress) -> Patches:
        """The points in view, and the chance that a thief there is seen."""
        light = self._field.light.ravel()

        def chances(watcher: Watcher, view: FieldPatch) -> FieldPatch:
            return FieldPatch(view.indices, watcher.chance_to_see(light[view.indices]))

        rows = zip(self.watchers, self.views(progress), strict=True)
        return [_map_distinct(partial(chances, watcher), row) for watcher, row in rows]

    def hearing(self, progress: Progress = no_progress) -> Patches:
        """The points at which a thief may be heard, and the chance that he is."""
        steps = self._field.footsteps.ravel()

        def chances(watcher: Watcher, fading: FieldPatch, ambient: int) -> FieldPatch:
            level = heard_level(steps[fading.indices], fading.values, ambient)
            audible = (level > 0).nonzero()[0]
            return FieldPatch(fading.indices[audible], watcher.chance_to_hear(level[audible]))

        rows = zip(self.watchers, self.fadings(progress), self.ambient.tolist(), strict=True)
        return [_map_distinct(partial(chances, watcher), patches, ambient) for watcher, patches, ambient in rows]


def _map_distinct(make: Callable[..., FieldPatch], patches: list[FieldPatch], *others: list[int]) -> list[FieldPatch]:
    """Like `map`, but calling `make` only once for the repeats that every lap brings."""
    keys = [*zip(map(id, patches), *others, strict=True)]
    made = {key: make(patch, *key[1:]) for key, patch in dict(zip(keys, patches, strict=True)).items()}
    return [made[key] for key in keys]
