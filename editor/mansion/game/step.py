"""One phase of any game. A rehearsal, a game night and a playtest differ only in where the orders come from."""

from mansion.errors import MansionError
from mansion.game import alarm, boredom, errands, fights, table, thief_moves, watching
from mansion.game.dice import Dice
from mansion.game.events import Event
from mansion.game.orders import Orders
from mansion.game.phase import Phase
from mansion.game.state import MAX_GAME_TURNS, Ending, GameState
from mansion.game.world import World
from mansion.model.rules import PHASES_PER_TURN


def step(world: World, state: GameState, orders: Orders, dice: Dice) -> tuple[GameState, tuple[Event, ...]]:
    """Play one phase. Orders are taken between two turns, and from a thief who is surprised.

    Raises `MansionError` if the game is over, or for an order that could never be carried out.
    """
    if state.ending:
        raise MansionError("the game is over")
    phase = Phase(world, state, state.phase + 1, dice)
    if state.sounds or state.fireballs:
        sounds = tuple(sound for sound in state.sounds if sound.last_phase >= phase.number)
        phase.state = phase.state._replace(sounds=sounds, fireballs=())
    thief_moves.take_orders(phase, orders)
    if world.is_rehearsal:
        _rehearse(phase)
    else:
        _play(phase)
    return phase.result()


def _move_figures(phase: Phase) -> None:
    errands.move_figures(phase)
    if phase.world.boredom:
        boredom.roll_for_boredom(phase)


def _play(phase: Phase) -> None:
    """Everyone moves, actions take effect, everyone rolls to notice, the word is passed, and blows are struck."""
    thief_moves.move_thieves(phase)
    _move_figures(phase)
    thief_moves.take_actions(phase)
    thief_moves.carry_along(phase)
    watching.relight(phase)

    watching.roll_to_notice(phase)
    table.lay_rooms(phase)
    table.place_markers(phase)
    table.roll_for_thieves(phase)
    table.look_at_things(phase)

    alarm.pass_the_word(phase)
    fights.engage(phase)
    fights.strike_blows(phase)
    table.identify_by_touch(phase)

    if phase.state.is_between_turns:
        thief_moves.end_plots(phase)
        table.take_up_far_rooms(phase)
        table.recall_guards_off_table(phase)
        table.place_markers(phase)
    end_if_over(phase)


def _rehearse(phase: Phase) -> None:
    """Play the figures' part alone, against a thief who keeps to a timetable. The first contact catches him."""
    if phase.number:
        _move_figures(phase)
    if phase.playing_thieves():
        watching.roll_to_notice(phase)
        alarm.pass_the_word(phase)
        fights.engage(phase)
        if any(event.kind in ("engages", "fireball") for event in phase.events):
            phase.state = phase.state._replace(ending="caught")


def end_if_over(phase: Phase) -> None:
    """End the game if it has come to one of its endings."""
    ending = _ending(phase)
    if ending != phase.state.ending:
        phase.state = phase.state._replace(ending=ending)
        if ending:
            phase.log("ending", detail=ending)


def _ending(phase: Phase) -> Ending | None:
    state, thieves = phase.state, phase.thieves.values()
    if any(thief.has_treasure and phase.world.is_at_edge(thief.pose.spot) for thief in thieves):
        return "away" if state.is_noticed else "unnoticed"
    if all(thief.is_down for thief in thieves):
        return "caught"
    is_late = state.phase >= min(state.last_turn or MAX_GAME_TURNS, MAX_GAME_TURNS) * PHASES_PER_TURN
    return "empty_handed" if is_late or not phase.playing_thieves() else None
