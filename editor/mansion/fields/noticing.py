"""The chance that a thief at each site is seen or heard in one phase."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from mansion.caching import Store, recent
from mansion.fields.acoustics import Acoustics, acoustics_of, earshot_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import figure_light
from mansion.fields.light import Levels, inches_of_fading
from mansion.fields.sight import sight_of
from mansion.fields.sites import Sites, Tile
from mansion.fields.sound import drunkards_noises, footsteps, loudness_at, steady_noises
from mansion.geometry.plane import Floats, Mask
from mansion.model.dice import SIDES, to_notice
from mansion.model.items import Figure
from mansion.model.people import Status, notice_of, skills_of, status_in, view_of
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot

_SURE = SIDES + 1
"""A level that nobody can miss, whatever his Notice."""
_UNHEARD = 1000


class Watcher(NamedTuple):
    figure: Figure
    pose: Pose
    status: Status


def watchers(plan: Plan, conditions: Conditions, phase: int) -> Iterator[Watcher]:
    for figure in filter(conditions.watches, plan.mansion.figures):
        yield Watcher(figure, plan.pose(figure, phase), status_in(conditions.mood, figure))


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

    def __init__(self, plan: Plan, sites: Sites, conditions: Conditions, reach: int = 0) -> None:
        """A `reach` beyond the loudest footstep lets several Speeds share their distances."""
        self.plan, self.sites, self.conditions = plan, sites, conditions
        self._reach = reach
        self._sight = sight_of(plan, sites)
        self._steady = steady_noises(plan, conditions)
        self._steady_at: dict[Spot, int] = {}

    @cached_property
    def light(self) -> Levels:
        return figure_light(self.plan, self.sites, self.conditions)

    @cached_property
    def steps(self) -> Levels:
        return footsteps(self.plan, self.sites, self.conditions)

    @cached_property
    def _acoustics(self) -> Acoustics:
        return acoustics_of(self.plan, max(self._reach, int(self.steps.max(initial=0))))

    def in_view(self, watcher: Watcher) -> Tile:
        return self._sight.in_view(watcher.pose, view_of(watcher.status))

    def fading(self, spot: Spot) -> Tile:
        """How much of a footstep at each site is lost on its way to the spot."""

        def tile() -> Tile:
            window, lengths = earshot_of(self._acoustics, self.sites).distances(spot)
            return Tile(window, np.minimum(inches_of_fading(lengths), _UNHEARD).astype(np.int16))

        return _fadings(self._acoustics, self.sites).get(spot, tile)

    def background(self, spot: Spot, phase: int) -> int:
        """The ambient sound where a listener stands."""
        if spot not in self._steady_at:
            self._steady_at[spot] = loudness_at(self.plan, spot, self._steady)
        return max(self._steady_at[spot], loudness_at(self.plan, spot, _drunkards(self.plan, phase)))

    def seeing(self, watcher: Watcher) -> Tile:
        window, in_view = self.in_view(watcher)
        return Tile(window, chance_to_see(watcher, self.light[window]) * in_view)

    def hearing(self, watcher: Watcher, phase: int) -> Tile:
        spot = watcher.pose.spot
        window, lost = self.fading(spot)
        arriving = self.steps[window] - lost
        if arriving.max(initial=0) > 0:
            arriving -= self.background(spot, phase)
        return Tile(window, chance_to_hear(watcher, arriving))

    def watched(self, phase: int) -> Mask:
        found = np.zeros(self.sites.at.shape, dtype=bool)
        for watcher in watchers(self.plan, self.conditions, phase):
            window, in_view = self.in_view(watcher)
            found[window] |= in_view
        return found

    def seen(self, phase: int) -> Floats:
        return self._anyone(map(self.seeing, watchers(self.plan, self.conditions, phase)))

    def heard(self, phase: int) -> Floats:
        return self._anyone(self.hearing(watcher, phase) for watcher in watchers(self.plan, self.conditions, phase))

    def risk(self, phase: int) -> Floats:
        return 1 - (1 - self.seen(phase)) * (1 - self.heard(phase))

    def _anyone(self, chances: Iterator[Tile]) -> Floats:
        missed = np.ones(self.sites.at.shape)
        for window, chance in chances:
            missed[window] *= 1 - chance
        return 1 - missed


_drunkards = recent(2)(drunkards_noises)


@recent(6)
def _fadings(acoustics: Acoustics, sites: Sites) -> Store[Tile]:
    return Store(64 * 2**20, lambda tile: tile.values.nbytes + 500)
