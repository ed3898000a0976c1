"""One phase of a game, beside a repaint of the same mansion in the real window."""

from collections.abc import Iterator
from functools import partial
from statistics import median, quantiles

from benchmarks.mansions import MANSION_NAMES, movable_items, pick_evenly
from benchmarks.table import Row, format_duration, slowdown_row
from benchmarks.timing import time_once
from benchmarks.trial import Trial, in_a_new_application
from mansion.game.dice import Dice
from mansion.game.orders import Order
from mansion.game.overruling import overrule, set_status
from mansion.game.start import NewThief, start_game
from mansion.game.state import GameState
from mansion.game.step import step
from mansion.game.surroundings import least_walk_length
from mansion.game.world import World
from mansion.geometry.plane import bearing
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_GAMES = 8
_PHASES = 12
_PURSUERS = 3
_DICE = Dice()


def _start(world: World, *poses: Pose) -> GameState:
    return start_game(world, [NewThief(f"thief {place}", pose) for place, pose in enumerate(poses)], _DICE)[0]


def _door_poses(world: World, number: int) -> tuple[str, Pose, Pose]:
    """One of the shut doors, and poses half an inch to either side of it that face it."""
    doors = [each for each in movable_items(world.plan.mansion, "door") if each.is_shut_door and each.level == 0]
    gap = world.plan.storey(0).gaps[pick_evenly(doors, number, _GAMES).id]
    one, other = (Pose(gap.middle - across / 2, 0, bearing(across)) for across in (gap.swing, -gap.swing))
    return gap.opening.id, one, other


def _phases(world: World, state: GameState, goals: list[list[Spot]]) -> Iterator[float]:
    """The seconds for each phase in which the thieves walk to their goals, one a turn."""
    while state.phase < _PHASES and not state.ending:
        turn, orders = state.phase // 6, {}
        if state.is_between_turns:
            orders = {each.id: Order(path=(own[turn],)) for each, own in zip(state.thieves, goals, strict=True)}
        seconds, (state, _) = time_once(partial(step, world, state, orders, _DICE))
        yield seconds


def _quiet(world: World, number: int) -> Iterator[float]:
    """Two thieves walk along the north of the grounds, looking in at the windows."""
    box = world.plan.grounds
    starts = [complex(box.west + (box.width - 12) * (number + half) / _GAMES, box.north + 1) for half in (0, 0.5)]
    state = _start(world, *(Pose(at, 0, 90) for at in starts))
    return _phases(world, state, [[Spot(at + 5 + 2j, 0), Spot(at + 10.5 + 2j, 0)] for at in starts])


def _chase(world: World, number: int) -> Iterator[float]:
    """Two thieves go to and fro by a door, with every room laid and the nearest guards in pursuit."""
    _, one, other = _door_poses(world, number)
    state = _start(world, one, other)
    state = state._replace(laid=frozenset(room.id for room in world.plan.mansion.rooms))
    for id in sorted(world.guards, key=lambda id: least_walk_length(state.figure(id).pose, one))[:_PURSUERS]:
        state = overrule(world, state, set_status, id, "pursuit")[0]
    return _phases(world, state, [[other.spot, one.spot], [one.spot, other.spot]])


def _opening(world: World, number: int) -> Iterator[float]:
    """A thief opens a door, and walks through it. Only the first phase of each is timed."""
    door, one, other = _door_poses(world, number)
    state = _start(world, one)
    opening, (state, _) = time_once(partial(step, world, state, {"thief 0": Order(action="open", target=door)}, _DICE))
    state = state._replace(phase=6)
    yield max(opening, time_once(partial(step, world, state, {"thief 0": Order(path=(other.spot,))}, _DICE))[0])


def _playing(name: str) -> Iterator[Row]:
    trial = Trial(name)
    world = World(trial.document.plan)
    world.prepare_walks()  # as the window does when a game begins
    for work, play in (
        ("A quiet phase", _quiet),
        ("A phase of a chase", _chase),
        ("A phase after a door is opened", _opening),
    ):
        times, repaints = [], []
        for number in range(_GAMES):
            times += play(world, number)
            repaints.append(trial.repainting())
        row = slowdown_row(
            f"{work}, {name}", quantiles(times, n=20, method="inclusive")[-1], "repainting", median(repaints), 1
        )
        yield row._replace(note=f"median {format_duration(median(times))}, longest {format_duration(max(times))}")
    trial.leave()


def rows() -> Iterator[Row]:
    for name in MANSION_NAMES:
        yield from in_a_new_application(_playing, name)
