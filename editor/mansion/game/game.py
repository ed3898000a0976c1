"""A whole game as one immutable value: its mansion, and every phase that has been played."""

from typing import NamedTuple

from mansion.game.events import Event
from mansion.game.orders import Order
from mansion.game.state import GameState
from mansion.model.mansion import Mansion


class WaitingOrder(NamedTuple):
    """The order that a thief, named by his id, has been given for the next phase."""

    thief: str
    order: Order


class Game(NamedTuple):
    """A game that is being played, or is over. Undo is a list of earlier ones, and a `.game` file holds one."""

    mansion: Mansion
    states: tuple[GameState, ...]
    """The state when each phase was over, from phase 0, with whatever the Owner then overruled."""
    events: tuple[Event, ...]
    seed: int = 0
    boredom: bool = True
    """Whether guards roll for boredom."""
    orders: tuple[WaitingOrder, ...] = ()
    """What has been plotted and not yet begun."""

    @property
    def state(self) -> GameState:
        """The state that has been reached."""
        return self.states[-1]

    def after(self, state: GameState, events: tuple[Event, ...]) -> "Game":
        """The game with the result of a `step`, or of an overruling, which replaces the state of its phase.

        No orders wait in it.
        """
        earlier = self.states[:-1] if state.phase == self.state.phase else self.states
        return self._replace(states=(*earlier, state), events=self.events + events, orders=())
