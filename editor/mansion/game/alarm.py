"""What guards and civilians set out to do when they are alarmed, and how they pass the word."""

from mansion.game.events import Alarm
from mansion.game.noticing import heard_level
from mansion.game.phase import Phase
from mansion.game.senses import sound_losses
from mansion.game.state import Errand, ErrandStage, FigureState, ThiefState
from mansion.game.surroundings import is_within
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.walking import Spot

WARNING = RULEBOOK["reactions.warning"]
_ROUSING = RULEBOOK["reactions.rousing"]
_WHISTLE = RULEBOOK.whole("reactions.whistle")


def is_hurrying(figure: FigureState) -> bool:
    """Whether a figure is still on his way to the spot that alarmed him, or to a guard."""
    return bool(figure.cause and figure.errand and figure.errand.stage in ("going", "arrived", "fetching"))


def start_errand(phase: Phase, figure: FigureState, status: Status, cause: Spot, stage: ErrandStage) -> None:
    """Give a figure a status, and send him on an errand about a spot."""
    phase.put_figure(figure._replace(status=status, cause=cause, errand=Errand(stage, figure.pose.spot, cause)))


def mark_noticed(phase: Phase, figure: FigureState, thief: ThiefState) -> None:
    """Record that the thieves can no longer get away unnoticed."""
    if not phase.state.is_noticed:
        phase.state = phase.state._replace(is_noticed=True)
        phase.log("noticed", figure.id, thief.id, thief.pose.spot)


def thief_noticed(phase: Phase, figure: FigureState, thief: ThiefState, *, seen: bool) -> None:
    """Make a figure react to a thief whom he has seen, or else heard."""
    spot = thief.pose.spot
    mark_noticed(phase, figure, thief)
    if figure.status == "alert" and seen:
        phase.log("pursuit", figure.id, thief.id, spot, "sees")
        phase.whistlers.append(figure.id)
        start_errand(phase, figure, "pursuit", spot, "going")
    elif figure.status != "pursuit":
        alarm_figure(phase, figure, spot, "sees" if seen else "hears", thief.id)
    elif not phase.is_on_stairs(figure):
        start_errand(phase, figure, "pursuit", spot, "going")


def alarm_figure(phase: Phase, figure: FigureState, spot: Spot, why: Alarm, about: str = "") -> None:
    """Turn a guard alert, or make a civilian panic, about a spot."""
    (alert if phase.world.profiles[figure.id].is_guard else frighten)(phase, figure, spot, why, about)


def alert(phase: Phase, guard: FigureState, spot: Spot, why: Alarm, about: str = "") -> None:
    """Send a guard to investigate a spot, unless he is still on his way to another."""
    if not is_hurrying(guard):
        phase.log("investigates" if guard.status == "alert" else "alert", guard.id, about, spot, why)
        start_errand(phase, guard, "alert", spot, "going")


def frighten(phase: Phase, civilian: FigureState, spot: Spot, why: Alarm, about: str = "") -> None:
    """Make a civilian panic about a spot. A soldier attacks, a mage stands ready and others fetch a guard."""
    trait = phase.world.profiles[civilian.id].trait
    if not civilian.cause:
        phase.log("panics", civilian.id, about, spot, why)
    if trait == "mage":
        start_errand(phase, civilian, "panicked", spot, "standing")
    elif trait == "soldier" and not phase.is_on_stairs(civilian):
        start_errand(phase, civilian, "panicked", spot, "going")
    elif not civilian.cause:
        start_errand(phase, civilian, "panicked", spot, "fetching")


def pass_the_word(phase: Phase) -> None:
    """Let each alarmed guard warn the civilians near him, and rouse the guards whom he passes or whistles to."""
    world = phase.world
    for guard, cause in [(guard, guard.cause) for guard in phase.standing(world.guards) if guard.cause]:
        here, lines = guard.pose.spot, phase.surroundings.lines
        for civilian in phase.standing(world.civilians):
            if not civilian.cause and lines.is_near(here, civilian.pose.spot, WARNING):
                frighten(phase, civilian, cause, "warned", guard.id)
        if guard.status == "pursuit" or guard.id in phase.whistlers:
            for other in phase.standing(world.guards):
                if not other.cause and (why := _what_rouses(phase, guard, other)):
                    _rouse(phase, other, guard, cause, why)


def _what_rouses(phase: Phase, guard: FigureState, other: FigureState) -> Alarm | None:
    here, there = guard.pose.spot, other.pose.spot
    if guard.status == "pursuit" and other.status == "distracted" and is_within(here, there, _ROUSING):
        return "passed"
    if guard.id in phase.whistlers and heard_level(_WHISTLE, *sound_losses(phase, _WHISTLE, here, there)):
        return "whistle"
    return None


def _rouse(phase: Phase, guard: FigureState, rouser: FigureState, cause: Spot, why: Alarm) -> None:
    """Turn a guard alert. He heads for a pursuer for as many turns as his Conscientious skill."""
    alert(phase, guard, cause, why, rouser.id)
    if rouser.status == "pursuit":
        until = phase.number + phase.world.profiles[guard.id].skills.conscientious * PHASES_PER_TURN
        following = Errand("following", guard.pose.spot, rouser.pose.spot, leader=rouser.id, until=until)
        phase.put_figure(phase.figures[guard.id]._replace(errand=following))
