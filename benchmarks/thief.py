"""How well the playtest's thief plays, and whether his share of escapes tells designs apart. Nothing here is timed.

Every figure is of the games with the same seeds, so a row and its neighbour differ by less than their intervals.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Literal, NamedTuple

from benchmarks.table import Row
from mansion.edit.moving import Motion, move_items
from mansion.fields.conditions import Conditions
from mansion.heist.playtest.batches import game_seeds
from mansion.heist.playtest.games import PlaytestGames, PlaytestThief
from mansion.heist.search.safest_route import safest_route
from mansion.heist.thief import Thief
from mansion.model.mansion import Mansion
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.processes import map_in_processes
from mansion.progress import no_progress
from mansion.words import percent
from reference.thieves import BlindDash, follower_of
from samples import sample

_GAMES = 200
_FEWER_GAMES = 100


class _Trial(NamedTuple):
    """A mansion, by the name of an example and what is done to it, and who robs it."""

    example: str
    design: str = "whole"
    thief: PlaytestThief = PlaytestThief()
    player: Literal["sensible", "dash", "timetable"] = "sensible"


def _design(trial: _Trial) -> Mansion:
    whole = sample(trial.example)
    if trial.design == "shifted":
        return move_items(whole, [item.id for item in whole.items], Motion(0.25 + 0.125j))
    if trial.design == "empty":
        return replace(whole, guards=(), civilians=())
    if trial.design == "dim":
        # In a house with no light at all he could not find the treasure, so the nearest light stays.
        treasure = plan_of(whole).treasures[0]
        nearest = min(whole.lights, key=lambda it: (it.level != treasure.level, math.dist(it.at, treasure.at)))
        return replace(whole, lights=(nearest,), moon=None)
    if trial.design == "doubled":
        twins = (
            replace(each, id=f"{each.id} twin", route=replace(each.route, offset=each.route.offset + 9))
            for each in whole.guards
        )
        return replace(whole, guards=(*whole.guards, *twins))
    return replace(whole, guards=whole.guards[-int(trial.design) :]) if trial.design.isdigit() else whole


@cache
def _games_and_player(trial: _Trial):
    games = PlaytestGames(plan := plan_of(_design(trial)))
    if trial.player == "timetable":
        heist = safest_route(plan, Thief(turns=trial.thief.turns), Conditions(), no_progress)
        return games, (follower_of(games.world, heist), Pose(*heist.steps[0].spot, 0))
    return games, (BlindDash,) if trial.player == "dash" else ()


def _escapes(job: tuple[_Trial, int]) -> bool:
    trial, seed = job
    games, player = _games_and_player(trial)
    return games.play(trial.thief, seed, *player).game.state.ending in ("unnoticed", "away")


@cache
def _results(trial: _Trial, games: int) -> list[bool]:
    jobs = [(trial, seed) for seed in game_seeds(0, games)]
    return [escaped for _, escaped in sorted(map_in_processes(_escapes, jobs, lambda: None))]


def _share(trial: _Trial, games: int = _FEWER_GAMES) -> float:
    """The share of escapes. The plain examples are played more often, and their first games serve for the rest."""
    return sum(_results(trial, _GAMES if trial == _Trial(trial.example) else games)[:games]) / games


def _series(work: str, trials: dict[str, _Trial]) -> Row:
    """A row whose target is that no trial gives fewer escapes than the one before."""
    shares = [*map(_share, trials.values())]
    text = ", ".join(f"{name} {percent(share)}" for name, share in zip(trials, shares, strict=True))
    return Row(work, text, target="rising", met=shares == sorted(shares) and shares[0] < shares[-1])


def rows() -> Iterator[Row]:
    """The thief beside simpler ones in each example, and then the manor with other thieves and other defences."""
    for example in ("cottage", "manor", "grand-house"):
        name, ours = example.replace("-", " "), _share(_Trial(example), _GAMES)
        dash, timetable = (_share(_Trial(example, player=each)) for each in ("dash", "timetable"))
        theirs, beside = f"{percent(dash)}, {percent(timetable)}", "a blind dash, the search’s timetable"
        yield Row(
            f"Escapes, {name}", percent(ours), beside, theirs, target="above both", met=ours > max(dash, timetable)
        )
        unguarded = _share(_Trial(example, "empty"))
        yield Row(
            f"Escapes with nobody at home, {name}", percent(unguarded), target="at least 90%", met=unguarded >= 0.9
        )

    def against(example: str, **thief) -> _Trial:
        return _Trial(example, thief=PlaytestThief(**thief))

    grades = "green", "professional", "experienced", "legendary"
    yield _series("Escapes by grade", {grade: against("manor", grade=grade) for grade in grades})
    for example in ("manor", "grand-house"):
        name = example.replace("-", " ")
        yield _series(f"Escapes by Contacts, {name}", {f"{n}:": against(example, contacts=n) for n in (0, 2, 6)})
        yield _series(f"Escapes by arrows, {name}", {f"{n}:": against(example, water_arrows=n) for n in (0, 2, 8)})
    guards = {"8:": "doubled", "4:": "whole", "2:": "2", "1:": "1", "0:": "empty"}
    yield _series("Escapes by guards", {name: _Trial("manor", design) for name, design in guards.items()})
    yield _series("Escapes by light", {"all lit": _Trial("manor"), "one light": _Trial("manor", "dim")})
    moved, still = (_share(_Trial("manor", design)) for design in ("shifted", "whole"))
    yield Row(
        "Escapes off the grid", percent(moved), "on it", percent(still), target="noise", met=abs(moved - still) < 0.14
    )
