"""What guards and civilians notice in a phase: thieves, bodies, noises, and lights that go out."""

from typing import NamedTuple

from mansion.game import alarm
from mansion.game.fights import cast_fireball
from mansion.game.phase import Phase
from mansion.game.senses import roll_to_hear, roll_to_see, senses_of_figure
from mansion.game.state import FigureState, Sound
from mansion.game.surroundings import SenseLines, least_walk_length
from mansion.model.items import Light
from mansion.model.people import field_of_view
from mansion.plan.walking import Spot


class _Intruder(NamedTuple):
    """A thief as the figures may notice him."""

    id: str
    spot: Spot
    footsteps: int


def roll_to_notice(phase: Phase) -> None:
    """Everyone rolls for each thief, body and noise, all with the status that he had before the first of them.

    Mages go first, since a fireball lights a thief for the rest.
    """
    world, moss, sounds = phase.world, phase.state.moss, phase.state.sounds
    thieves = [
        _Intruder(each.id, each.pose.spot, world.footsteps(each.pose.spot, each.moved_at, moss))
        for each in phase.playing_thieves()
    ]
    bodies = [figure for figure in phase.figures.values() if figure.health <= 0]
    lights, lines = _lights_gone_out(phase), phase.surroundings.lines
    for figure in phase.standing(world.watchers):
        if figure.foe or (phase.state.is_noticed and _is_past_caring(phase, figure)):
            continue
        has_a_thief = _notice_thieves(phase, lines, figure, thieves)
        for body in bodies:
            _notice_body(phase, figure, body)
        for light in lights:
            _notice_light(phase, figure, light)
        for sound in () if has_a_thief else sounds:
            _notice_sound(phase, figure, sound)


def _is_past_caring(phase: Phase, figure: FigureState) -> bool:
    """Whether he is a civilian who already runs for a guard or has told one, and so can be alarmed no further."""
    is_alarmed = figure.status == "panicked" and figure.cause is not None
    return is_alarmed and phase.world.profiles[figure.id].trait not in ("soldier", "mage")


def _notice_thieves(phase: Phase, lines: SenseLines, figure: FigureState, thieves: list[_Intruder]) -> bool:
    """Roll for each thief, and say whether any is noticed.

    The figure reacts to the nearest whom he sees, or else to the nearest whom he hears.
    """
    pose, noticed = figure.pose, []
    for id, spot, footsteps in thieves:
        is_in_view = pose.level == spot.level and lines.in_view(pose, field_of_view(figure.status), spot)
        if not (is_in_view or (footsteps and least_walk_length(pose, spot) <= footsteps + 1)):
            continue
        senses = senses_of_figure(phase, figure)
        if figure.status == "distracted":
            sees = is_in_view and phase.surroundings.light_on(spot).is_wholly_lit
        else:
            sees = is_in_view and roll_to_see(phase, senses, id, spot)
        if roll_to_hear(phase, senses, id, spot, footsteps) or sees:
            noticed.append((not sees, least_walk_length(pose, spot), id))
    if noticed:
        is_unseen, _, id = min(noticed)
        alarm.thief_noticed(phase, figure, phase.thieves[id], seen=not is_unseen)
        if not is_unseen and phase.world.profiles[figure.id].trait == "mage":
            cast_fireball(phase, phase.figures[figure.id], phase.thieves[id])
    return bool(noticed)


def _notice_body(phase: Phase, figure: FigureState, body: FigureState) -> None:
    now, is_guard = phase.figures[figure.id], phase.world.profiles[figure.id].is_guard
    if body.id in now.bodies_found or now.status == "pursuit" or (now.cause and not is_guard):
        return
    if roll_to_see(phase, senses_of_figure(phase, figure), body.id, body.pose.spot):
        phase.put_figure(now := now._replace(bodies_found=now.bodies_found | {body.id}))
        alarm.alarm_figure(phase, now, body.pose.spot, "body", body.id)
        if is_guard:
            phase.log("whistles", figure.id, body.id)
            phase.whistlers.append(figure.id)


def _lights_gone_out(phase: Phase) -> list[Light]:
    """The lights that have gone out in this phase."""
    world, before, now = phase.world, phase.before.put_out, phase.state.put_out
    if now <= before:
        return []
    already_dark = {light.id for light in world.lights_out(before)}
    return [light for light in world.lights_out(now) if light.id not in already_dark]


def _notice_light(phase: Phase, figure: FigureState, light: Light) -> None:
    spot, is_on_duty = phase.world.switches[light.id], figure.status != "distracted"
    is_in_view = phase.surroundings.lines.in_view(figure.pose, field_of_view(figure.status), spot)
    if is_in_view and is_on_duty and phase.world.profiles[figure.id].is_guard:
        alarm.alert(phase, phase.figures[figure.id], spot, "light", light.id)


def _notice_sound(phase: Phase, figure: FigureState, sound: Sound) -> None:
    """Whoever hears a noise reacts as if he had heard a thief there, so it draws off a pursuer who has lost his."""
    now = phase.figures[figure.id]
    is_pursuer = now.status == "pursuit" and not phase.is_on_stairs(now)
    if now.cause == sound.spot or _is_past_caring(phase, now) or (alarm.is_hurrying(now) and not is_pursuer):
        return
    if not roll_to_hear(phase, senses_of_figure(phase, figure), "", sound.spot, sound.value, "sound"):
        return
    if is_pursuer:
        phase.log("investigates", now.id, spot=sound.spot, detail="sound")
        alarm.start_errand(phase, now, "pursuit", sound.spot, "going")
    else:
        alarm.alarm_figure(phase, now, sound.spot, "sound")


def relight(phase: Phase) -> None:
    """Let guards set going each light or generator within their reach that was out before this phase."""
    world, within = phase.world, phase.rules["play.table.relight.within"]
    for id in sorted(phase.state.put_out & phase.before.put_out):
        spot, lines = world.switches[id], phase.surroundings.lines
        able = (guard for guard in phase.standing(world.guards) if guard.status != "distracted" and not guard.foe)
        if guard := next((each for each in able if lines.can_reach(each.pose.spot, spot, within)), None):
            phase.state = phase.state._replace(put_out=phase.state.put_out - {id})
            phase.log("relights", guard.id, id, spot)
