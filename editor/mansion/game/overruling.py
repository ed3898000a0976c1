"""What the Owner may change by hand between two phases. `overrule` makes any of these changes to a state."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec

from mansion.errors import MansionError
from mansion.game import alarm, fights, table
from mansion.game.actions import is_open
from mansion.game.dice import Dice
from mansion.game.errands import facing, sent_back
from mansion.game.events import Event
from mansion.game.orders import standing_spot
from mansion.game.phase import Phase
from mansion.game.state import CIVILIAN_STATUSES, GUARD_STATUSES, MAX_HEALTH, MAX_SOUND, FigureState, GameState, Sound
from mansion.game.step import end_if_over
from mansion.game.surroundings import is_within, least_walk_length
from mansion.game.thief_moves import carry_along
from mansion.game.thieves import Kit, check_kit
from mansion.game.world import World
from mansion.model.items import Light
from mansion.model.people import Status
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.words import number

P = ParamSpec("P")


def overrule(
    world: World, state: GameState, change: Callable[Concatenate[Phase, P], None], *args: P.args, **kwargs: P.kwargs
) -> tuple[GameState, tuple[Event, ...]]:
    """Make one of this module's changes, as in `overrule(world, state, hold, "g1", True)`. No time passes.

    Raises `MansionError` if it cannot be made. It may end the game, or take its ending back.
    """
    phase = Phase(world, state, state.phase, Dice())
    change(phase, *args, **kwargs)
    carry_along(phase)
    for figure in [each for each in phase.figures.values() if each.foe]:
        if not (figure.cause and world.touches(figure.pose.spot, phase.thieves[figure.foe].pose.spot)):
            phase.put_figure(figure._replace(foe=""))
    table.lay_rooms(phase)
    table.place_markers(phase)
    table.look_at_things(phase)
    end_if_over(phase)
    return phase.result()


def _log(phase: Phase, who: str, what: str, spot: Spot | None = None) -> None:
    phase.events.append(Event(phase.number, "overruled", who, spot=spot, reason=what))


def move(phase: Phase, id: str, spot: Spot, bearing: float | None = None) -> None:
    """Put a figure or a thief on a spot. A figure goes on with his errand from there, or walks back to his route."""
    mover = phase.figures.get(id) or phase.thieves[id]
    spot = standing_spot(phase.world, spot)
    pose = Pose(*spot, facing(mover.pose, spot.at).facing if bearing is None else bearing % 360)
    _log(phase, id, "is moved by the Owner", spot)
    if isinstance(mover, FigureState):
        figure = mover._replace(pose=pose)
        if errand := figure.errand:
            figure = figure._replace(errand=errand._replace(start=spot, phases=0))
        phase.put_figure(figure if errand or figure.is_down else sent_back(phase, figure))
        _free_carriers(phase, id)
    else:
        plot = mover.plot and mover.plot._replace(walk=(), inches=0, climbs=())
        phase.put_thief(mover._replace(pose=pose, plot=plot, is_off_course=True))


def _free_carriers(phase: Phase, body: str) -> None:
    for thief in [each for each in phase.thieves.values() if each.body == body]:
        phase.put_thief(thief._replace(body=""))


def hold(phase: Phase, id: str, is_held: bool) -> None:
    """Keep a figure where he is, or let him go on."""
    phase.put_figure(phase.figures[id]._replace(is_held=is_held))
    _log(phase, id, "is held by the Owner" if is_held else "is let go by the Owner")


def set_status(phase: Phase, id: str, status: Status) -> None:
    """Give a figure a status. An alert guard looks about, a pursuer makes for the nearest thief, the calm go home."""
    figure, is_guard = phase.figures[id], phase.world.profiles[id].is_guard
    if figure.is_down:
        raise MansionError("a figure that is down has no status; give it some health first")
    if status not in (GUARD_STATUSES if is_guard else CIVILIAN_STATUSES):
        raise MansionError(f'{"a guard" if is_guard else "a civilian"} cannot have the status "{status}"')
    here = figure.pose.spot
    thieves = (thief.pose.spot for thief in phase.playing_thieves())
    nearest = min(thieves, key=lambda spot: least_walk_length(here, spot), default=here)
    _log(phase, id, f"is {'put in pursuit' if status == 'pursuit' else f'made {status}'} by the Owner")
    calm = figure._replace(status=status, cause=None, foe="", distraction="")
    if status == "pursuit":
        alarm.start_errand(phase, figure, status, nearest, "going")
    elif status == "alert":
        alarm.start_errand(phase, calm, status, here, "looking")
    elif status == "panicked":
        alarm.frighten(phase, calm, nearest, "owner")
    else:
        phase.put_figure(sent_back(phase, calm) if figure.errand else calm)


def set_health(phase: Phase, id: str, health: float) -> None:
    """Give a figure or a thief that much health. One who was down gets up, and a figure walks back to his route."""
    was = phase.figures.get(id) or phase.thieves[id]
    if not 0 <= health <= MAX_HEALTH:
        raise MansionError(f"health must be from 0 to {MAX_HEALTH}, not {number(health)}")
    _log(phase, id, f"is given health {number(health)} by the Owner")
    fights.set_health(phase, id, health)
    if isinstance(was, FigureState) and was.is_down and health:
        status: Status = "interested" if phase.world.profiles[id].is_guard else "bored"
        phase.put_figure(sent_back(phase, phase.figures[id]._replace(status=status)))
        _free_carriers(phase, id)


def set_kit(phase: Phase, id: str, kit: Kit) -> None:
    """Change what a thief carries, as when he finds or hands over an item."""
    check_kit(phase.rules, kit)
    phase.put_thief(phase.thieves[id]._replace(kit=kit))
    _log(phase, id, "has his kit changed by the Owner")


def switch(phase: Phase, id: str, is_on: bool) -> None:
    """Light or put out a light, or start or stop a generator."""
    put_out, item = phase.state.put_out, phase.world.plan.items[id]
    if isinstance(item, Light) and not item.lit:
        raise MansionError("a light that is unlit in the mansion stays so in a game")
    phase.state = phase.state._replace(put_out=put_out - {id} if is_on else put_out | {id})
    _log(phase, id, f"is {'set going' if is_on else 'put out'} by the Owner", phase.world.switches[id])


def swing_door(phase: Phase, id: str) -> None:
    """Open a door that is shut, or shut one that is open."""
    phase.state = phase.state._replace(doors_moved=phase.state.doors_moved ^ {id})
    _log(phase, id, f"is {'opened' if is_open(phase.world, phase.state, id) else 'shut'} by the Owner")


def make_noise(phase: Phase, spot: Spot, value: int) -> None:
    """Make a sound at a spot in the next phase. Whoever hears it reacts as if to a thief there."""
    if not 1 <= value <= MAX_SOUND:
        raise MansionError(f"a sound must be from 1 to {MAX_SOUND}, not {value}")
    sound = Sound(standing_spot(phase.world, spot), value, phase.number + 1)
    phase.state = phase.state._replace(sounds=(*phase.state.sounds, sound))
    _log(phase, "", f"The Owner makes a sound of {value}", sound.spot)


def set_laid(phase: Phase, room: str, is_laid: bool) -> None:
    """Lay a room, or take it up. One that a thief can see into is laid again when he stirs."""
    if is_laid != (room in phase.state.laid):
        (table.lay if is_laid else table.take_up)(phase, room)


def set_identified(phase: Phase, id: str, is_known: bool) -> None:
    """Make a figure known to the thieves, or an unknown marker again."""
    known = phase.state.identified
    phase.state = phase.state._replace(identified=known | {id} if is_known else known - {id})
    _log(phase, id, f"is made {'known' if is_known else 'unknown'} by the Owner")


def fire_veteran(phase: Phase, id: str, spot: Spot) -> None:
    """Make a veteran panic about a point near a thief, which he does once a game."""
    within, veteran = phase.rules["traits.veteran.within"], phase.figures[id]
    if phase.world.profiles[id].trait != "veteran" or veteran.is_down:
        raise MansionError(f"{phase.world.plan.names[id]} is {'down' if veteran.is_down else 'no veteran'}")
    if id in phase.state.veterans_fired:
        raise MansionError("a veteran panics only once a game")
    if not any(is_within(thief.pose.spot, spot, within) for thief in phase.playing_thieves()):
        raise MansionError(f"the veteran’s point must be within {number(within)} inches of a thief")
    phase.state = phase.state._replace(veterans_fired=phase.state.veterans_fired | {id})
    alarm.frighten(phase, veteran._replace(cause=None), standing_spot(phase.world, spot), "veteran")
