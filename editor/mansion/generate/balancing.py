"""Brings a built mansion to a share of escapes, by playing it with stronger and weaker staffs."""

from collections import Counter

import numpy as np

from mansion.generate.building import LEAST_SPENT, completed, keeps_to_the_money, spends_enough
from mansion.generate.decoys import with_decoys
from mansion.generate.luxuries import add_luxuries
from mansion.generate.request import Request
from mansion.generate.staffing.difficulty import STRENGTHS, expected_log_odds, expected_share, strength_for
from mansion.generate.staffing.staff import Staffing
from mansion.heist.advice.changes import apply_changes
from mansion.heist.advice.fair.aim import NEAR_ENOUGH, Aim
from mansion.heist.advice.fair.curve import Curve
from mansion.heist.advice.fair.search import balance
from mansion.heist.playtest.batches import Batch, game_seeds, play_batches
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, cancel_only, no_progress, part

_ROUNDS = 10
_GAMES_A_ROUND = 24
_LEAST_GAMES = 72
"""How many games a staff must have played before the search may end early on it."""
_CLOSE = 0.05
"""The expected miss at which the search ends early."""
_LEAST_HOPE = 0.02
"""The chance that any staff comes that close, below which the search is given up."""
_WORTH_OF_THE_ESTIMATE = 2
"""How many games the estimate counts for."""


def balance_mansion(mansion: Mansion, request: Request, progress: Progress = no_progress) -> Mansion:
    """The mansion that `build_mansion` gave for a request, brought as near to the request's `escape` as it can be.

    It tries other people in the same house. Only if none will do does it change lights, floors and windows too. It
    plays up to 240 games for the first, and the result is the same on any number of cores.
    """
    staffed, miss = _best_staffed(mansion, request, between(progress, 0, 0.7))
    return staffed if miss <= NEAR_ENOUGH else _altered(staffed, request, between(progress, 0.7, 1))


def _best_staffed(mansion: Mansion, request: Request, progress: Progress) -> tuple[Mansion, float]:
    """The mansion with the staff that comes nearest to the aim, and how far from it that is expected to be."""
    staffing, aim = Staffing(mansion, request.seed), request.escape
    escapes_if_weakest = round(_WORTH_OF_THE_ESTIMATE * expected_share(STRENGTHS[0], staffing.graph))
    slopes = np.diff([expected_log_odds(strength, staffing.graph) for strength in STRENGTHS]).tolist()
    curve = Curve(slopes, escapes_if_weakest, _WORTH_OF_THE_ESTIMATE)
    # A staff is known by its rank among the `STRENGTHS`.
    rank = first = STRENGTHS.index(strength_for(aim, staffing.graph))
    houses, played = {rank: mansion}, Counter[int]()
    for index in range(_ROUNDS):
        own = part(progress, index, _ROUNDS)
        if rank not in houses:
            houses[rank] = completed(staffing, STRENGTHS[rank], cancel_only(own))
        seeds = game_seeds(request.seed, _GAMES_A_ROUND, index * _GAMES_A_ROUND)
        [games] = play_batches([Batch(houses[rank], PlaytestThief(), seeds)], own)
        curve.learn(rank, sum(game.escaped for game in games), len(games))
        played[rank] += len(games)
        misses = curve.misses(aim)
        # A staff that has been played is better known than the curve can tell, so it is left only for a clear gain.
        rank = min(range(len(STRENGTHS)), key=lambda each: misses[each] - 0.01 * (each in played))
        is_hopeless = curve.chance_of_reaching(aim, _CLOSE) < _LEAST_HOPE
        if played[rank] >= _LEAST_GAMES and (misses[rank] <= _CLOSE or is_hopeless):
            break
    affordable = (each for each in played if spends_enough(houses[each]))
    best = min(affordable, key=misses.__getitem__, default=first)
    # If no staff will do, the first is kept unless another is clearly better, as it leaves money and beds for advice.
    if misses[best] > NEAR_ENOUGH and misses[first] <= misses[best] + NEAR_ENOUGH:
        best = first
    return houses[best], float(misses[best])


def _altered(mansion: Mansion, request: Request, progress: Progress) -> Mansion:
    """The mansion with the advice toward the aim taken, unless that would leave too much unspent."""
    aim = Aim(escape=request.escape, seed=request.seed, may_build=False)
    altered = apply_changes(mansion, balance(Plan(mansion), aim, progress))
    if not spends_enough(altered):
        altered = add_luxuries(altered, (LEAST_SPENT + 0.03) * request.money)
    return with_decoys(altered, keeps_to_the_money) if spends_enough(altered) else mansion
