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
from mansion.fields.sight import sight_of
from mansion.fields.sites import Sites
from mansion.fields.sound import backgrounds, footsteps
from mansion.fields.tiles import NOWHERE, Levels, Tile, store
from mansion.geometry.plane import Floats, Mask
from mansion.model.dice import SIDES, to_notice
from mansion.model.items import Figure
from mansion.model.people import Status, notice_of, skills_of, status_in, view_of
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.progress import Progress, part, rising, unwatched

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
    table: Floats = to_notice(np.arange(_SURE + 1), notice, dice)
    table[0] *= rolls_at_zero
    return table


def chance_to_see(watcher: Watcher, light: Levels) -> Floats:
    table = _chances(notice_of(watcher.status), skills_of(watcher.figure).alertness, rolls_at_zero=True)
    return table.take(light, mode="clip")


def chance_to_hear(watcher: Watcher, level: Levels) -> Floats:
    table = _chances(notice_of(watcher.status), skills_of(watcher.figure).hearing, rolls_at_zero=False)
    return table.take(level, mode="clip")


class Noticing:
    """The watchers of one mansion, and a thief at each of some sites."""

    def __init__(self, plan: Plan, sites: Sites, conditions: Conditions) -> None:
        self.plan, self.sites, self.conditions = plan, sites, conditions

    @cached_property
    def light(self) -> Levels:
        return figure_light(self.plan, self.sites, self.conditions)

    @cached_property
    def steps(self) -> Levels:
        return footsteps(self.plan, self.sites, self.conditions)

    def fadings(self, spots: Iterable[Spot], progress: Progress = unwatched) -> dict[Spot, Tile]:
        """For each spot, the sites within reach, and how much of a footstep there is lost on the way."""
        sites = self.sites
        acoustics = acoustics_of(self.plan, int(self.steps.max(initial=0)))
        return _fadings(acoustics, sites).many(
            spots, lambda missing: acoustics.fading(missing, sites.level, sites.targets, progress)
        )

    def vigil(self, phases: range) -> "Vigil":
        return Vigil(self, phases)

    def _stretch_length(self, phases: range) -> int:
        figures = max(1, len(self.plan.mansion.figures))
        in_a_phase = figures * self.sites.at.size
        if len(phases) > 1 and in_a_phase * len(phases) > _SITES_AT_ONCE:
            # Indoors a figure sees very little of a large mansion. A few phases show whether that is so here.
            views = self.vigil(phases[:: 1 + len(phases) // 3]).views()
            in_a_phase = max(in_a_phase // 100, sum(max(len(view.sites) for view in row) for row in views))
        return max(1, min(_POSES_AT_ONCE // figures, _SITES_AT_ONCE // max(1, in_a_phase)))

    def _stretches(self, phases: range, progress: Progress) -> Iterator[tuple["Vigil", Progress]]:
        step = self._stretch_length(phases)
        for first in range(0, len(phases), step):
            stretch = phases[first : first + step]
            yield self.vigil(stretch), rising(part(progress, first / len(stretch), len(phases) / len(stretch)))

    def watches(self, phases: range, progress: Progress = unwatched) -> Iterator[Mask]:
        """For each phase, the sites in someone's view."""
        for vigil, own in self._stretches(phases, progress):
            for tiles in vigil.by_phase(vigil.views(own), own):
                found = np.zeros(self.sites.at.shape, dtype=bool)
                found.reshape(-1)[np.concatenate([tile.sites for tile in (NOWHERE, *tiles)])] = True
                yield found

    def risks(
        self, phases: range, progress: Progress = unwatched, *, sees: bool = True, hears: bool = True
    ) -> Iterator[Floats]:
        """For each phase, the chance that anyone sees or hears him."""
        for vigil, own in self._stretches(phases, progress):
            chances = vigil.seeing(part(own, 0, 5)) if sees else []
            chances += vigil.hearing(part(own, 1 / 4, 5 / 4)) if hears else []
            for tiles in vigil.by_phase(chances, own):
                sites, each = map(np.concatenate, zip(NOWHERE, *tiles, strict=True))
                missed = np.ones(self.sites.at.shape)
                np.multiply.at(missed.reshape(-1), sites, 1.0 - each)
                yield 1 - missed


class Vigil:
    """The watchers over some phases. Each answer has a row for each watcher, and in it an entry for each phase."""

    def __init__(self, noticing: Noticing, phases: range) -> None:
        self._noticing, self.phases = noticing, phases
        plan, conditions = noticing.plan, noticing.conditions
        figures = [*filter(conditions.watches, plan.mansion.figures)]
        self.tracks = plan.tracks(figures, phases)
        self.watchers = [
            Watcher(figure, track[0], status_in(conditions.mood, figure))
            for figure, track in zip(figures, self.tracks, strict=True)
        ]

    def by_phase(self, rows: list[list[Tile]], progress: Progress) -> Iterator[list[Tile]]:
        for place in range(len(self.phases)):
            progress(place / len(self.phases))
            yield [row[place] for row in rows]

    def views(self, progress: Progress = unwatched) -> list[list[Tile]]:
        """The sites in view."""
        widths = (view_of(watcher.status) for watcher in self.watchers)
        looks = [[(pose, view) for pose in track] for track, view in zip(self.tracks, widths, strict=True)]
        found = sight_of(self._noticing.plan, self._noticing.sites).in_view(chain(*looks), progress)
        return [[found[look] for look in row] for row in looks]

    def fadings(self, progress: Progress = unwatched) -> list[list[Tile]]:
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
        levels = iter(backgrounds(self._noticing.plan, self._noticing.conditions, listeners))
        return [[*islice(levels, len(self.phases))] for _ in self.tracks]

    def seeing(self, progress: Progress = unwatched) -> list[list[Tile]]:
        """The sites in view, and the chance that a thief there is seen."""
        light = self._noticing.light.ravel()

        def chances(watcher: Watcher, view: Tile) -> Tile:
            return Tile(view.sites, chance_to_see(watcher, light[view.sites]))

        rows = zip(self.watchers, self.views(progress), strict=True)
        return [_each_once(partial(chances, watcher), row) for watcher, row in rows]

    def hearing(self, progress: Progress = unwatched) -> list[list[Tile]]:
        """The sites where a thief may be heard, and the chance that he is."""
        steps = self._noticing.steps.ravel()

        def chances(watcher: Watcher, fading: Tile, background: int) -> Tile:
            level = steps[fading.sites] - fading.values - background
            audible = (level > 0).nonzero()[0]
            return Tile(fading.sites[audible], chance_to_hear(watcher, level[audible]))

        rows = zip(self.watchers, self.fadings(progress), self.backgrounds, strict=True)
        return [_each_once(partial(chances, watcher), tiles, noise) for watcher, tiles, noise in rows]


def _each_once(make: Callable[..., Tile], tiles: list[Tile], *others: list[int]) -> list[Tile]:
    """Like `map`, but sparing the repeats that every lap brings."""
    keys = [*zip(map(id, tiles), *others, strict=True)]
    made = {key: make(tile, *key[1:]) for key, tile in dict(zip(keys, tiles, strict=True)).items()}
    return [made[key] for key in keys]


@recent(4)
def _fadings(acoustics: Acoustics, sites: Sites) -> Store[Tile]:
    return store(32)
