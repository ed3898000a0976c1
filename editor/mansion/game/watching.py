"""What guards and civilians notice in a phase: thieves, bodies, noises, and lights that go out."""

from mansion.game import alarm
from mansion.game.fights import cast_fireball
from mansion.game.phase import Phase
from mansion.game.senses import roll_to_hear, roll_to_see, senses_of_figure
from mansion.game.state import FigureState, ThiefState
from mansion.game.surroundings import least_walk_length
from mansion.model.people import field_of_view


def roll_to_notice(phase: Phase) -> None:
    """Everyone rolls for each thief, body and noise. Mages go first, since a fireball lights a thief for the rest."""
    world = phase.world
    for thief in phase.playing_thieves():
        _notice_thief(phase, thief)
    for body in [figure for figure in phase.figures.values() if figure.health <= 0]:
        for figure in phase.standing(world.watchers):
            _notice_body(phase, figure, body)
    for sound in phase.state.sounds:
        for figure in phase.standing(world.watchers):
            if figure.cause != sound.spot and not alarm.is_hurrying(figure):
                senses = senses_of_figure(phase, figure)
                if roll_to_hear(phase, senses, "", sound.spot, sound.value, "sound"):
                    alarm.alarm_figure(phase, figure, sound.spot, "sound")


def _notice_thief(phase: Phase, thief: ThiefState) -> None:
    world, spot, in_view = phase.world, thief.pose.spot, phase.surroundings.lines.in_view
    footsteps = world.footsteps(spot, thief.moved_at, phase.state.moss)
    for figure in phase.standing(world.watchers):
        is_in_view = in_view(figure.pose, field_of_view(figure.status), spot)
        if figure.foe or not (is_in_view or (footsteps and least_walk_length(figure.pose, spot) <= footsteps + 1)):
            continue
        trait = world.profiles[figure.id].trait
        # Nothing more can come of it for one who already runs for a guard, or has told one.
        if figure.status == "panicked" and figure.cause and trait not in ("soldier", "mage") and phase.state.is_noticed:
            continue
        senses = senses_of_figure(phase, figure)
        if figure.status == "distracted":
            sees = is_in_view and phase.surroundings.light_on(spot).is_wholly_lit
        else:
            sees = roll_to_see(phase, senses, thief.id, spot)
        if roll_to_hear(phase, senses, thief.id, spot, footsteps) or sees:
            alarm.thief_noticed(phase, figure, thief, seen=sees)
        if sees and trait == "mage":
            cast_fireball(phase, phase.figures[figure.id], thief)


def _notice_body(phase: Phase, figure: FigureState, body: FigureState) -> None:
    is_guard = phase.world.profiles[figure.id].is_guard
    if body.id in figure.bodies_found or figure.status == "pursuit" or (figure.cause and not is_guard):
        return
    if roll_to_see(phase, senses_of_figure(phase, figure), body.id, body.pose.spot):
        phase.put_figure(figure := figure._replace(bodies_found=figure.bodies_found | {body.id}))
        alarm.alarm_figure(phase, figure, body.pose.spot, "body", body.id)
        if is_guard:
            phase.log("whistles", figure.id, body.id)
            phase.whistlers.append(figure.id)


def notice_lights_going_out(phase: Phase) -> None:
    """Turn alert each guard who has in his view a light that has gone out in this phase."""
    world, before, now = phase.world, phase.before.put_out, phase.state.put_out
    if now <= before:
        return
    already_dark, lines = world.lights_out(before), phase.surroundings.lines
    for light in (each for each in world.lights_out(now) if each not in already_dark):
        spot = world.spot_of(light)
        for guard in phase.standing(world.guards):
            if guard.status != "distracted" and lines.in_view(guard.pose, field_of_view(guard.status), spot):
                alarm.alert(phase, guard, spot, "light", light.id)


def relight(phase: Phase) -> None:
    """Let guards set going each light or generator within their reach that was out before this phase."""
    world, within = phase.world, phase.rules["play.table.relight.within"]
    for id in sorted(phase.state.put_out & phase.before.put_out):
        spot, lines = world.switches[id], phase.surroundings.lines
        able = (guard for guard in phase.standing(world.guards) if guard.status != "distracted" and not guard.foe)
        if guard := next((each for each in able if lines.can_reach(each.pose.spot, spot, within)), None):
            phase.state = phase.state._replace(put_out=phase.state.put_out - {id})
            phase.log("relights", guard.id, id, spot)
