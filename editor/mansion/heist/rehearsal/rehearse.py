"""A rehearsal: played once to watch, or many times for the odds."""

import pickle
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from mansion import processes
from mansion.errors import MansionError
from mansion.fields.conditions import MAX_TURNS, Conditions, FigureSnapshot, require_range
from mansion.game.dice import MAX_SEED, Dice
from mansion.game.state import Ending, GameState
from mansion.game.surroundings import least_walk_length
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE, Pair, point
from mansion.heist.rehearsal.timetable_game import LogEntry, TimetableGames, VeteranPanic, ending_of
from mansion.heist.result import Heist
from mansion.heist.shares import Share
from mansion.model.rules import RULEBOOK, turn_of
from mansion.plan.descriptions import describe_place
from mansion.plan.plan import Plan
from mansion.plan.tracks import require_few_poses
from mansion.progress import Progress, no_progress, part
from mansion.words import counted, number

MAX_RUNS = 100_000
_LEAST_WORK = 1_000_000
"""The runs times phases times figures below which a rehearsal is over before processes have started."""
_ENDED = {"unnoticed": "gets away unnoticed", "away": "is noticed, but gets away", "caught": "is caught"}


@dataclass(frozen=True, slots=True, kw_only=True)
class PanicOrder:
    """The veteran's one panic. It fires in the first phase of the turn in which the point is near enough the thief."""

    turn: int
    at: Pair
    """The point that he panics about, in inches, on the level that the thief is on."""
    veteran: str | None = None
    """His id, or else the veteran nearest the point."""

    def __post_init__(self) -> None:
        require_range("the turn of the panic", self.turn, 1, MAX_TURNS)
        object.__setattr__(self, "turn", int(self.turn))


@dataclass(frozen=True, slots=True, kw_only=True)
class RehearsalOptions:
    """How to rehearse: the number of runs, the seed of the dice, boredom and a veteran's panic."""

    runs: int = 300
    seed: int = 0
    boredom: bool = True
    """Whether guards may grow bored and be distracted."""
    panic: PanicOrder | None = None

    def __post_init__(self) -> None:
        for name, least, most in (("runs", 1, MAX_RUNS), ("seed", -MAX_SEED, MAX_SEED)):
            require_range(name, getattr(self, name), least, most)
            object.__setattr__(self, name, int(getattr(self, name)))


@dataclass(frozen=True, slots=True)
class GameRecord:
    """All that happened in one run, for playing back."""

    ending: Ending
    summary: str
    frames: tuple[tuple[FigureSnapshot, ...], ...]
    """Every figure in each phase from 0 to the one in which the run ends. The thief is where his route says."""
    log: tuple[LogEntry, ...]


class FirstAlarm(NamedTuple):
    """Who first noticed the thief, and where the thief was."""

    id: str
    name: str
    place: str
    share: float
    """The share of all runs in which it was so."""


@dataclass(frozen=True, slots=True)
class RehearsalTally:
    """How many runs ended in each way, and who raised the alarm."""

    runs: int
    unnoticed: Share
    away: Share
    """The runs in which the thief was noticed, but not caught."""
    caught: Share
    first_alarms: tuple[FirstAlarm, ...]
    """Who first noticed the thief and where, the most frequent first."""

    @property
    def summary(self) -> str:
        return (
            f"In {counted(self.runs, 'run')}: unnoticed {self.unnoticed.text}, "
            f"noticed but away {self.away.text}, caught {self.caught.text}."
        )


def play_once(
    plan: Plan, heist: Heist, options: RehearsalOptions, conditions: Conditions, progress: Progress
) -> GameRecord:
    """Play and record the first of the runs that `play_many` plays. Any thread or process may call it."""
    games = _games(plan, heist, options, conditions)
    states: list[GameState] = []
    log: list[LogEntry] = []
    for state, events in games.play(_dice(options, 0)):
        progress(state.phase / (games.last_phase + 1))
        states.append(state)
        log += games.log_of(state, events)
    ending = ending_of(states[-1])
    summary = f"The thief {_ENDED[ending]} in turn {turn_of(states[-1].phase)}."
    frames = tuple(tuple(figure.snapshot for figure in state.figures) for state in states)
    return GameRecord(ending, summary, frames, tuple(log))


def play_many(
    plan: Plan, heist: Heist, options: RehearsalOptions, conditions: Conditions, progress: Progress
) -> RehearsalTally:
    """Play a route `options.runs` times, and count the endings. Any thread or process may call it."""
    games, runs = _games(plan, heist, options, conditions), options.runs
    work = runs * (games.last_phase + 1) * (len(plan.mansion.figures) + 1)
    if processes.CORES == 1 or work < _LEAST_WORK:
        outcomes = [_outcome(games, _dice(options, run), part(progress, run, runs)) for run in range(runs)]
    else:
        rehearsal = pickle.dumps((plan.mansion, heist, options, conditions))
        jobs = [(rehearsal, run) for run in range(runs)]
        outcomes = processes.results_in_order(_outcome_in_process, jobs, progress, processes.CORES)
    endings = Counter(ending for ending, _ in outcomes)
    notices = Counter(notice for _, each in outcomes for notice in each)
    first_alarms = (FirstAlarm(id, plan.names[id], place, count / runs) for (id, place), count in notices.most_common())
    unnoticed, away, caught = (Share.of(endings[ending], runs) for ending in ("unnoticed", "away", "caught"))
    return RehearsalTally(runs, unnoticed, away, caught, tuple(first_alarms))


_Outcome = tuple[Ending, list[tuple[str, str]]]
"""How a run ended, and the id of whoever first noticed the thief in it, with the place."""


def _outcome(games: TimetableGames, dice: Dice, progress: Progress) -> _Outcome:
    notices = []
    for state, events in games.play(dice):
        progress(state.phase / (games.last_phase + 1))
        for event in events:
            if event.kind == "noticed" and event.spot:
                notices.append((event.who, describe_place(games.world.plan, event.spot)))
    return ending_of(state), notices


def _outcome_in_process(job: tuple[bytes, int]) -> _Outcome:
    rehearsal, run = job
    games, options = _unpacked(rehearsal)
    return _outcome(games, _dice(options, run), no_progress)


@lru_cache(maxsize=1)
def _unpacked(rehearsal: bytes) -> tuple[TimetableGames, RehearsalOptions]:
    mansion, heist, options, conditions = pickle.loads(rehearsal)
    return _games(Plan(mansion), heist, options, conditions), options


def _dice(options: RehearsalOptions, run: int) -> Dice:
    return Dice(f"{options.seed}:{run}")


def _games(plan: Plan, heist: Heist, options: RehearsalOptions, conditions: Conditions) -> TimetableGames:
    if not heist.steps:
        raise MansionError(f"there is no route to rehearse. {heist.summary}")
    require_few_poses(plan.mansion, heist.steps[-1].phase + 1)
    veteran_panic = _veteran_panic(plan, heist, options.panic, conditions) if options.panic else None
    return TimetableGames(World(plan, conditions, boredom=options.boredom, is_rehearsal=True), heist, veteran_panic)


def _veteran_panic(plan: Plan, heist: Heist, panic: PanicOrder, conditions: Conditions) -> VeteranPanic:
    watching = filter(conditions.watches, plan.mansion.civilians)
    veterans = [each for each in watching if each.trait == "veteran" and panic.veteran in (None, each.id)]
    if not veterans:
        which = f'"{panic.veteran}"' if panic.veteran else "to panic"
        raise MansionError(f"there is no veteran {which}")
    at, within = point(panic.at), RULEBOOK["traits.veteran.within"]
    if not (steps := [step for step in heist.steps if turn_of(step.phase) == panic.turn]):
        first, last = (turn_of(heist.steps[end].phase) for end in (0, -1))
        raise MansionError(f"the thief is not there in turn {panic.turn}: panic in a turn from {first} to {last}")
    if not (step := next((step for step in steps if abs(step.at - at) <= within + TOLERANCE), None)):
        raise MansionError(
            f"the veteran's point must be within {number(within)} inches of the thief, who starts turn {panic.turn} "
            f"at {number(steps[0].at.real)}, {number(steps[0].at.imag)}"
        )
    about = plan.pathfinder.off_wall(at, step.level)
    nearest = min(veterans, key=lambda each: least_walk_length(plan.pose(each, step.phase).spot, about))
    return VeteranPanic(nearest.id, step.phase, about)
