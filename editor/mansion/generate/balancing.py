"""Brings a built mansion to a share of escapes, by playing it with more or fewer Weapon dice at the treasure."""

from mansion.audit.bill import bill_of
from mansion.generate.building import finished
from mansion.generate.request import Request
from mansion.generate.staffing.difficulty import LOG_ODDS_A_DIE, MOST_DICE, dice_for
from mansion.generate.staffing.staff import Staffing
from mansion.heist.playtest.batches import Batch, game_seeds, play_batches
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.mansion import Mansion
from mansion.progress import Progress, no_progress, part

_ROUNDS = 8
_GAMES_A_ROUND = 24


def balance_mansion(mansion: Mansion, request: Request, progress: Progress = no_progress) -> Mansion:
    """The mansion that `build_mansion` gave for a request, with the people who bring it nearest to its `escape`."""
    staffing = Staffing(mansion, request.seed)
    money = bill_of(staffing.plan).left or 0
    dice = dice_for(request.escape, staffing.graph)
    for index in range(_ROUNDS):
        batch = Batch(mansion, PlaytestThief(), game_seeds(request.seed, _GAMES_A_ROUND, index * _GAMES_A_ROUND))
        [games] = play_batches([batch], part(progress, index, _ROUNDS))
        miss = sum(game.escaped for game in games) / len(games) - request.escape
        dice = min(max(1, dice - round(4 * miss / LOG_ODDS_A_DIE / (index + 1))), MOST_DICE)
        mansion = finished(staffing.staffed(money, dice))
    return mansion
