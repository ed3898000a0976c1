"""Whole games between the playtest's thief and a mansion."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from mansion.fields.conditions import MAX_TURNS, require_choice, require_range
from mansion.game.contacts import EVERY_MAP
from mansion.game.dice import Dice
from mansion.game.events import Event
from mansion.game.game import Game
from mansion.game.knowledge import Knowledge, known
from mansion.game.orders import Order
from mansion.game.start import NewThief, require_one_treasure, start_game
from mansion.game.step import step
from mansion.game.thieves import THIEF_GRADES, Kit, ThiefGrade
from mansion.game.world import World
from mansion.geometry.plane import bearing
from mansion.heist.playtest.known_map import KnownMap
from mansion.heist.playtest.map_maker import MapMaker
from mansion.heist.playtest.player import ThiefPlayer
from mansion.model.rules import RULEBOOK, Rules
from mansion.plan.laps import Pose
from mansion.plan.plan import Plan

_START_MARGIN = 0.25
"""How many inches inside the edge of the grounds he starts."""


@dataclass(frozen=True, slots=True, kw_only=True)
class PlaytestThief:
    """The thief whom a mansion is tested against: his grade, his Contacts, his arrows and his time."""

    grade: ThiefGrade = "professional"
    contacts: int | None = None
    """The successes of his Contacts roll, or None if he rolls in each game."""
    water_arrows: int = RULEBOOK.whole("playtest.water_arrows")
    turns: int = RULEBOOK.whole("playtest.turns")

    def __post_init__(self) -> None:
        require_choice("grade of thief", self.grade, THIEF_GRADES)
        limits = [("water_arrows", 0, 100), ("turns", 1, MAX_TURNS)]
        for name, least, most in limits + ([] if self.contacts is None else [("contacts", 0, EVERY_MAP)]):
            require_range(name.replace("_", " "), getattr(self, name), least, most)
            object.__setattr__(self, name, int(getattr(self, name)))


class Player(Protocol):
    """Somebody who plots for a thief, given only what that thief knows."""

    def observe(self, knowledge: Knowledge, house: KnownMap) -> None: ...

    def order(self, knowledge: Knowledge, house: KnownMap) -> Order | None:
        """His plot for the turn or, if he is surprised, for the rest of it. With None he keeps to the one he has."""


class PlayedGame(NamedTuple):
    """A finished game, with the thief and the orders that play it again with the game's seed."""

    game: Game
    thief: NewThief
    orders: dict[int, Order]
    """Each of his orders, by the phase in which it began."""


class PlaytestGames:
    """Plays any number of games in one mansion, and keeps what they have in common. Use it from one thread only."""

    def __init__(self, plan: Plan) -> None:
        """Raises `MansionError` unless the mansion has one treasure."""
        require_one_treasure(plan)
        self.world = World(plan)
        self._maps = MapMaker(self.world)

    def play(
        self,
        thief: PlaytestThief,
        seed: int,
        new_player: Callable[[Rules, int, int], Player] = ThiefPlayer,
        pose: Pose | None = None,
    ) -> PlayedGame:
        """Play one game to its end. The seed decides the dice, his hunches and, without a `pose`, where he starts."""
        world, dice, id = self.world, Dice(seed), self._unused_id()
        arrow: Kit = ("water_arrow",)
        start = NewThief(id, pose or self._start_pose(seed), thief.grade, kit=arrow * thief.water_arrows)
        state, first_events = start_game(world, [start], dice, contacts=thief.contacts, last_turn=thief.turns)
        player, orders = new_player(world.rules, thief.turns, seed), dict[int, Order]()
        states, events = [state], list[Event](first_events)
        while not state.ending:
            knowledge = known(world, state)
            house = self._maps.map_for(knowledge)
            player.observe(knowledge, house)
            given = {}
            if (state.is_between_turns or state.thieves[0].is_surprised) and (order := player.order(knowledge, house)):
                given[id] = orders[state.phase + 1] = order
            state, more = step(world, state, given, dice)
            states.append(state)
            events += more
        return PlayedGame(Game(world.plan.mansion, tuple(states), tuple(events), seed), start, orders)

    def _unused_id(self) -> str:
        id = "t1"
        while id in self.world.plan.items:
            id += "'"
        return id

    def _start_pose(self, seed: int) -> Pose:
        """A pose by lot on the edge of the grounds, facing their middle."""
        box = self.world.plan.grounds.grown(-_START_MARGIN)
        along = Random(f"start {seed}").uniform(0, 4)
        start, end = box.corners[int(along) % 4], box.corners[(int(along) + 1) % 4]
        at = complex(start + (end - start) * (along % 1))
        at = complex(round(at.real, 2), round(at.imag, 2))
        return Pose(at, 0, round(bearing(box.centre - at)))
