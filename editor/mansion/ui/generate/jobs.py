"""The work on a whole generated mansion, which is done in other processes."""

from typing import NamedTuple

from mansion.audit.bill import bill_of
from mansion.export.headless import start_qt
from mansion.generate.balancing import balance_mansion
from mansion.generate.building import nearest_possible
from mansion.generate.request import Request
from mansion.heist.playtest.batches import play_games
from mansion.heist.playtest.games import PlaytestThief
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.progress import Progress, between, no_progress

_FRESH_GAMES = 100


class Candidate(NamedTuple):
    """A mansion to choose. If none can be built for the request's budget, its own budget is one that will do."""

    request: Request
    mansion: Mansion
    price: float
    picture: bytes
    """A PNG file."""


def candidate_job(pixels: complex, request: Request) -> Candidate:
    """Build a mansion, and draw it in a picture of that width and height."""
    mansion = nearest_possible(request, no_progress)
    plan = Plan(mansion)
    start_qt()
    from mansion.render.thumbnails import thumbnails_png  # only once Qt has started

    return Candidate(request, mansion, bill_of(plan).total, thumbnails_png(plan, pixels))


class Balanced(NamedTuple):
    """A balanced mansion, and in how many of some games on fresh dice the thief got away."""

    mansion: Mansion
    escapes: int
    games: int


def balance_job(mansion: Mansion, request: Request, progress: Progress) -> Balanced:
    """Balance a mansion, and then measure it."""
    balanced = balance_mansion(mansion, request, between(progress, 0, 0.8))
    games = play_games(balanced, PlaytestThief(), _FRESH_GAMES, request.seed + 1, between(progress, 0.8, 1))
    return Balanced(balanced, sum(game.escaped for game in games), len(games))
