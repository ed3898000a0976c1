"""What the thieves know of a game. The players' window and the playtest's thief are handed this, never the state."""

from typing import NamedTuple

from mansion.game.state import Ending, GameState, ThiefState
from mansion.game.world import World
from mansion.model.people import Status
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot


class KnownFigure(NamedTuple):
    """A figure on the table that the thieves have identified."""

    id: str
    pose: Pose
    is_guard: bool
    status: Status
    is_down: bool
    foe: str
    """The id of the thief whom he has engaged."""


class Knowledge(NamedTuple):
    """All that has happened in a game as far as the thieves can tell. They share what they know."""

    phase: int
    ending: Ending | None
    """The ending, where getting away is `away` whether or not they were noticed."""
    thieves: tuple[ThiefState, ...]
    figures: tuple[KnownFigure, ...]
    unknown_markers: tuple[Spot, ...]
    """Where somebody stands whom they have not identified, or was last heard, from north to south."""
    treasure: Spot | None
    laid: frozenset[str]
    explored: frozenset[str]
    """The ids of the rooms that are laid, and of those that they remember."""
    put_out: frozenset[str]
    """The ids of the lights and the generators that they have seen to be out."""
    doors_moved: frozenset[str]
    moss: tuple[Spot, ...]
    fireballs: tuple[Spot, ...]
    contacts: int
    mapped_level: int
    power_off: bool = False
    """Whether an electric light on the table shows them that the power is off."""


def known(world: World, state: GameState) -> Knowledge:
    """What the thieves know in that state."""
    figures, markers = [], [each.spot for each in state.heard if each.id not in state.on_table]
    for figure in (each for each in state.figures if each.id in state.on_table):
        if figure.id in state.identified:
            is_guard = world.profiles[figure.id].is_guard
            figures.append(KnownFigure(figure.id, figure.pose, is_guard, figure.status, figure.is_down, figure.foe))
        else:
            markers.append(figure.pose.spot)
    return Knowledge(
        phase=state.phase,
        ending="away" if state.ending == "unnoticed" else state.ending,
        thieves=state.thieves,
        figures=tuple(figures),
        # The order of the mansion's figures would tell civilians from guards.
        unknown_markers=tuple(sorted(markers, key=lambda spot: (spot.level, spot.at.imag, spot.at.real))),
        treasure=state.treasure if state.treasure_found else None,
        laid=state.laid,
        explored=state.explored,
        put_out=state.believed_out,
        doors_moved=state.doors_moved,
        moss=state.moss,
        fireballs=state.fireballs,
        contacts=state.contacts,
        mapped_level=state.mapped_level,
        power_off=bool(state.put_out) and _sees_power_off(world, state),
    )


def _sees_power_off(world: World, state: GameState) -> bool:
    if not world.surroundings(state).conditions.power_off:
        return False
    electric = (each for each in world.plan.mansion.lights if each.kind == "electric" and each.lit)
    return any(world.room_at(world.switches[each.id]) in {"", *state.laid} for each in electric)
