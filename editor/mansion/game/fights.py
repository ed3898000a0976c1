"""Engaging, striking, fireballs and going down."""

from collections import defaultdict

from mansion.game import alarm
from mansion.game.errands import facing
from mansion.game.events import Event
from mansion.game.phase import Phase
from mansion.game.senses import roll_to_hear, senses_of_figure
from mansion.game.state import Errand, FigureState, ThiefState
from mansion.model.rules import turn_of
from mansion.plan.walking import Spot

Wounds = defaultdict[str, float]
"""The wounds that each figure or thief is about to take, by id, before armour."""


def foes_of(phase: Phase, thief: ThiefState) -> list[FigureState]:
    """The figures who have engaged a thief."""
    return [figure for figure in phase.figures.values() if figure.foe == thief.id]


def cast_fireball(phase: Phase, mage: FigureState, thief: ThiefState) -> None:
    """Let a mage who sees a thief cast his one fireball of the turn. It gives light now, and wounds with the blows."""
    if mage.last_fireball < turn_of(phase.number):
        phase.put_figure(mage._replace(last_fireball=turn_of(phase.number)))
        phase.state = phase.state._replace(fireballs=(*phase.state.fireballs, thief.pose.spot))
        phase.log("fireball", mage.id, thief.id, thief.pose.spot)


def engage(phase: Phase) -> None:
    """End each fight whose two sides no longer touch, and begin one wherever a fighter touches a thief."""
    world, thieves = phase.world, phase.playing_thieves()
    for figure in [each for each in phase.figures.values() if each.cause and each.id not in phase.busy]:
        if figure.foe:
            foe = phase.thieves[figure.foe]
            if foe.is_playing and not figure.is_down and world.touches(figure.pose.spot, foe.pose.spot):
                continue
            phase.put_figure(figure := figure._replace(foe=""))
        for thief in thieves:
            if _would_fight(phase, figure, thief) and world.touches(figure.pose.spot, thief.pose.spot):
                alarm.mark_noticed(phase, figure, thief)
                phase.put_figure(figure._replace(foe=thief.id, pose=facing(figure.pose, thief.pose.at)))
                phase.log("engages", figure.id, thief.id, thief.pose.spot)
                break


def _would_fight(phase: Phase, figure: FigureState, thief: ThiefState) -> bool:
    profile = phase.world.profiles[figure.id]
    if figure.is_down or profile.is_guard:
        return figure.status == "pursuit" and not figure.is_down
    # One who merely has a sword fights only a thief who comes to him. A rehearsal has no fights for him to lose.
    is_cornered = "sword" in profile.gear and bool(thief.moved_at) and not phase.world.is_rehearsal
    return profile.trait == "soldier" or is_cornered


def strike_parting_blows(phase: Phase, thief: ThiefState) -> None:
    """Let each foe of a thief who walks away strike him once, unanswered. That takes the foe's phase."""
    wounds = Wounds(float)
    for figure in foes_of(phase, thief):
        wounds[thief.id] += _blow(phase, figure.id, thief.id, phase.world.profiles[figure.id].skills.weapon)
        phase.put_figure(figure._replace(foe=""))
        phase.busy.add(figure.id)
    _take_wounds(phase, wounds)


def strike_blows(phase: Phase) -> None:
    """Let all who are engaged strike at once, and fireballs burst. A thief strikes the most wounded of his foes."""
    wounds, fights = Wounds(float), []
    for thief in phase.playing_thieves():
        if foes := foes_of(phase, thief):
            fights.append(thief)
            for figure in foes:
                wounds[thief.id] += _blow(phase, figure.id, thief.id, phase.world.profiles[figure.id].skills.weapon)
            weakest = min(foes, key=lambda figure: figure.health)
            wounds[weakest.id] += _blow(phase, thief.id, weakest.id, thief.skills.weapon)
    for cast in [event for event in phase.events if event.kind == "fireball"] if phase.state.fireballs else ():
        _burst(phase, cast.who, phase.thieves[cast.about], wounds)
    _take_wounds(phase, wounds)
    for thief in fights:
        _hear_fight(phase, thief)


def _blow(phase: Phase, who: str, at: str, weapon: int) -> int:
    return phase.roll("blow", who, at, weapon, phase.rules.whole("play.fights.blow.target"))


def _burst(phase: Phase, mage: str, target: ThiefState, wounds: Wounds) -> None:
    dice, needs = (phase.rules.whole(f"play.fights.fireball.{each}") for each in ("dice", "target"))
    hits, within = phase.roll("fireball", mage, target.id, dice, needs), phase.rules["play.fights.fireball.within"]
    everyone: list[ThiefState | FigureState] = [*phase.playing_thieves(), *phase.standing(phase.figures)]
    for each in everyone:
        if phase.surroundings.lines.can_reach(target.pose.spot, each.pose.spot, within):
            wounds[each.id] += hits


def _hear_fight(phase: Phase, thief: ThiefState) -> None:
    sound, spot = phase.rules.whole("play.fights.sound"), thief.pose.spot
    for guard in phase.standing(phase.world.guards):
        senses = senses_of_figure(phase, guard)
        if not alarm.is_hurrying(guard) and roll_to_hear(phase, senses, thief.id, spot, sound, "sound"):
            alarm.alert(phase, guard, spot, "fight", thief.id)


def _take_wounds(phase: Phase, wounds: Wounds) -> None:
    for id, count in wounds.items():
        if count:
            is_armoured = id in phase.figures and "armour" in phase.world.profiles[id].gear
            damage = count * phase.rules["play.fights.armour.share"] if is_armoured else count
            phase.events.append(Event(phase.number, "wounded", id, wounds=damage))
            set_health(phase, id, (phase.figures.get(id) or phase.thieves[id]).health - damage)


def set_health(phase: Phase, id: str, health: float) -> None:
    """Give a figure or a thief that much health. With none he goes down, and drops whatever he carries."""
    health = max(0.0, round(health, 6))
    if id in phase.figures:
        figure = phase.figures[id]._replace(health=health)
        phase.put_figure(figure if health else figure._replace(foe="", errand=None, cause=None))
    elif health:
        phase.put_thief(phase.thieves[id]._replace(health=health))
    else:
        thief = phase.thieves[id]
        phase.put_thief(thief._replace(health=0.0, plot=None, has_treasure=False, body="", heals_in=0))
        for figure in foes_of(phase, thief):
            phase.put_figure(_after_winning(figure, thief.pose.spot))
    if not health:
        phase.log("down", id, spot=(phase.figures.get(id) or phase.thieves[id]).pose.spot)


def _after_winning(figure: FigureState, spot: Spot) -> FigureState:
    """The figure, looking about for more thieves."""
    status = "alert" if figure.status == "pursuit" else figure.status
    return figure._replace(foe="", status=status, errand=Errand("looking", figure.pose.spot, spot))
