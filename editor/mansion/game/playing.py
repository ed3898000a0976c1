"""Playing a game from orders that were all written beforehand."""

from mansion.errors import MansionError
from mansion.game.dice import Dice
from mansion.game.game import Game
from mansion.game.orders import Order, check_order, standing_spot, walk_of
from mansion.game.orders_file import GameOrders
from mansion.game.start import start_game
from mansion.game.state import ThiefState
from mansion.game.step import step
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE
from mansion.model.rules import PHASES_PER_TURN, turn_of
from mansion.plan.walking import walk_length
from mansion.progress import Progress, no_progress
from mansion.storage.files import errors_prefixed_with
from mansion.words import counted, number


def new_game(world: World, orders: GameOrders, seed: int) -> Game:
    """The game in phase 0 that the orders set up. Raises `MansionError` if it cannot be played."""
    if not orders.thieves:
        raise MansionError('"thieves" is missing, and a new game needs at least one')
    state, events = start_game(
        world,
        orders.thieves,
        Dice(seed),
        contacts=orders.contacts,
        mapped_level=orders.mapped_level,
        last_turn=orders.last_turn,
    )
    return Game(world.plan.mansion, (state,), events, seed, world.boredom)


def play_orders(world: World, game: Game, orders: GameOrders, progress: Progress = no_progress) -> Game:
    """The game after the turns listed, or at its ending. A turn that it was saved in is first played out as plotted.

    Raises `MansionError`, naming the turn and the thief, for an order that could never be carried out.
    """
    states, events, dice = [*game.states], [*game.events], Dice(game.seed)
    rest_of_turn = range(-game.state.phase % PHASES_PER_TURN)
    phases = (*({} if later else dict(game.orders) for later in rest_of_turn), *orders.phases)
    for played, given in enumerate(phases, game.state.phase + 1):
        for id, order in given.items():
            with errors_prefixed_with(f'turn {turn_of(played)}, thief "{id}"'):
                _check_possible(world, game.state.thief(id), order)
    for index, given in enumerate(phases):
        if states[-1].ending:
            break
        progress(index / len(phases))
        state, happened = step(world, states[-1], given, dice)
        states.append(state)
        events += happened
    return game._replace(states=tuple(states), events=tuple(events), orders=()) if phases else game


def _check_possible(world: World, thief: ThiefState, order: Order) -> None:
    """Raise `MansionError` for an order that is impossible wherever the thief stands when he gets it."""
    check_order(world, thief, order)
    if order.path:
        speed = order.speed or thief.skills.speed
        inches = walk_length(walk_of(world, standing_spot(world, order.path[0]), order.path[1:]))
        if inches > (reach := world.rules.stride(speed) * PHASES_PER_TURN) + TOLERANCE:
            raise MansionError(
                f"his path is at least {counted(inches, 'inch', 'inches')} long, "
                f"and at Speed {speed} he can walk only {number(reach)}"
            )
