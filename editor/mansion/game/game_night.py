"""A game as the Owner runs it: plots that wait for the next phase, stops for the table, and real dice."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Concatenate, Literal, NamedTuple, ParamSpec

from mansion.errors import MansionError
from mansion.game.dice import Dice, Roll, RollKey
from mansion.game.events import Event, EventKind
from mansion.game.game import Game, WaitingOrder
from mansion.game.orders import Order, plot_of
from mansion.game.overruling import overrule
from mansion.game.phase import Phase
from mansion.game.state import GameState, ThiefState
from mansion.game.step import step
from mansion.game.world import World

P = ParamSpec("P")

RealDice = Literal["nobody", "thieves", "everybody"]
"""Whose rolls are thrown on the table. The editor makes the others."""

_PASSING: frozenset[EventKind] = frozenset(
    {"roll", "bored", "distracted", "resumes", "looks_about", "walks_back", "back_on_route", "vanishes", "heals"}
)
"""The kinds of event that can wait until play stops for some other reason."""


class DiceCall(NamedTuple):
    """A phase that cannot be finished until some dice have been thrown."""

    due: tuple[Roll, ...]
    """The rolls that are due if all of them fail. A success may bring others, or take some away."""
    thrown: Mapping[RollKey, tuple[int, ...]]
    whole_turn: bool
    """Whether play goes on after this phase."""


class GameNight(NamedTuple):
    """A game, with all that the Owner has entered for its next phase. Each step of undo is one of these."""

    game: Game
    on_table: GameState | None = None
    """The state that the table showed before play last went on, or None if the table is bare."""
    first_new_event: int = 0
    """How many of the game's events had happened by then."""
    call: DiceCall | None = None
    is_placing: bool = False
    """Whether the thieves are still choosing where to start."""
    told: frozenset[RollKey] = frozenset()
    """The rolls of which the table gave only the outcome, so that their faces are stand-ins."""

    @property
    def orders(self) -> Mapping[str, Order]:
        """The orders for the next phase, by the id of the thief."""
        return dict(self.game.orders)

    def may_plot(self, thief: ThiefState) -> bool:
        """Whether a thief may be given an order now."""
        return self.game.state.may_plot(thief) and not (self.call or self.is_placing)

    def with_table_set(self) -> "GameNight":
        """The night once the table has been made to match the game, so that nothing is news any longer."""
        return self._replace(on_table=self.game.state, first_new_event=len(self.game.events))


@dataclass(frozen=True, slots=True)
class _AwaitedDice(Dice):
    """Dice that show all ones for the rolls of some people, until those have been thrown."""

    awaited: frozenset[str] = frozenset()

    def faces(self, key: RollKey, count: int) -> tuple[int, ...]:
        is_awaited = key.who in self.awaited and len(self.thrown.get(key, ())) != count
        return (1,) * count if is_awaited else Dice.faces(self, key, count)


def with_order(world: World, night: GameNight, id: str, order: Order | None) -> GameNight:
    """The night with a thief's order for the next phase, or without one. Raises `MansionError` if it is impossible."""
    if order:
        state = night.game.state
        if not state.may_plot(state.thief(id)):
            raise MansionError("he cannot be plotted now")
        plot_of(world, state, state.thief(id), order)
    others = [each for each in night.game.orders if each.thief != id]
    orders = sorted([*others, WaitingOrder(id, order)] if order else others, key=lambda each: each.thief)
    return night._replace(game=night.game._replace(orders=tuple(orders)))


def overruled(
    world: World, night: GameNight, change: Callable[Concatenate[Phase, P], None], *args: P.args, **kwargs: P.kwargs
) -> GameNight:
    """The night after one of the Owner's changes. The order of a thief who has been moved or disarmed is dropped."""
    before = night.game.state
    state, events = overrule(world, before, change, *args, **kwargs)
    was, night = night.orders, night._replace(game=night.game.after(state, events), call=None)
    for id, order in was.items():
        if night.may_plot(thief := state.thief(id)) and thief.pose == before.thief(id).pose:
            with suppress(MansionError):
                night = with_order(world, night, id, order)
    return night


def taken_back_to(game: Game, phase: int) -> GameNight:
    """The night that goes on from an earlier phase of a game, as if the later ones had not been played."""
    events = tuple(event for event in game.events if event.phase <= phase)
    return GameNight(game._replace(states=game.states[: phase + 1], events=events, orders=()), game.state, len(events))


def faces_with(roll: Roll, successes: int) -> tuple[int, ...]:
    """Faces that stand for a roll of which the table has told only how many dice succeeded."""
    return (roll.needs,) * successes + (1,) * (len(roll.faces) - successes)


def stops_play(event: Event) -> bool:
    """Whether the table must know of an event before the next phase is played."""
    return event.kind not in _PASSING


def play_on(world: World, night: GameNight, real_dice: RealDice, *, whole_turn: bool) -> GameNight:
    """Play one phase, or on to the end of the turn or the first event that `stops_play`.

    It stops short, with a `call`, at a phase that needs real dice. Raises `MansionError` for an impossible order.
    """
    thrown = night.call.thrown if night.call else {}
    night = night._replace(call=None) if night.call else night.with_table_set()
    thieves = frozenset(thief.id for thief in night.game.state.thieves)
    awaited = {"nobody": frozenset[str](), "thieves": thieves, "everybody": thieves.union(world.profiles)}[real_dice]
    while True:
        game = night.game
        state, events = step(world, game.state, night.orders, _AwaitedDice(game.seed, thrown, awaited))
        rolls = (event.roll for event in events if event.roll and event.who in awaited)
        due = tuple(roll for roll in rolls if thrown.get(roll.key) != roll.faces)
        if certain := [roll for roll in due if roll.needs == 1]:
            thrown = {**thrown, **seeded_faces(game, certain)}
        elif due:
            return night._replace(call=DiceCall(due, thrown, whole_turn))
        else:
            night = night._replace(game=game.after(state, events))
            if not whole_turn or state.is_between_turns or any(map(stops_play, events)):
                return night


def seeded_faces(game: Game, rolls: Iterable[Roll]) -> dict[RollKey, tuple[int, ...]]:
    """The faces that the editor itself would throw for those rolls."""
    return {roll.key: Dice(game.seed).faces(roll.key, len(roll.faces)) for roll in rolls}
