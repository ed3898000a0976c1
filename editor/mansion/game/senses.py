"""The rolls by which anybody, figure or thief, sees or hears something in a game."""

from typing import NamedTuple

from mansion.game import noticing
from mansion.game.dice import Term
from mansion.game.phase import Phase
from mansion.game.state import FigureState, ThiefState
from mansion.game.surroundings import least_walk_length
from mansion.model.people import field_of_view, notice_modifier
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot


class Senses(NamedTuple):
    """How well one figure or thief notices things at this moment."""

    id: str
    pose: Pose
    view_degrees: float
    notice: int
    alertness: int
    hearing: int


def senses_of_figure(phase: Phase, figure: FigureState) -> Senses:
    """The senses of a figure. One who is distracted has no dice."""
    skills, view = phase.world.profiles[figure.id].skills, field_of_view(figure.status)
    if figure.status == "distracted":
        return Senses(figure.id, figure.pose, view, 0, 0, 0)
    return Senses(figure.id, figure.pose, view, notice_modifier(figure.status), skills.alertness, skills.hearing)


def senses_of_thief(phase: Phase, thief: ThiefState) -> Senses:
    """The senses of a thief."""
    view, notice = phase.rules["play.thieves.view"], phase.rules.whole("play.thieves.notice")
    return Senses(thief.id, thief.pose, view, notice, thief.skills.alertness, thief.skills.hearing)


def roll_to_see(phase: Phase, senses: Senses, about: str, spot: Spot) -> bool:
    """Whether he sees the thief, the figure or the body at a spot. He rolls if it is in his view."""
    around = phase.surroundings
    if not (senses.alertness and around.lines.in_view(senses.pose, senses.view_degrees, spot)):
        return False
    light = around.light_on(spot).level
    terms: tuple[tuple[Term, int], ...] = ("light", light), ("notice", senses.notice)
    return (
        phase.roll("sight", senses.id, about, senses.alertness, noticing.least_face(light + senses.notice), terms=terms)
        > 0
    )


def roll_to_hear(phase: Phase, senses: Senses, about: str, spot: Spot, sound: int, source: Term = "footsteps") -> bool:
    """Whether he hears a sound of that value from a spot. He rolls if it reaches him above the ambient sound."""
    if not (senses.hearing and sound):
        return False
    fading, ambient = sound_losses(phase, sound, spot, senses.pose.spot)
    if fading >= sound or not (level := int(noticing.heard_level(sound, fading, ambient))):
        return False
    terms: tuple[tuple[Term, int], ...]
    terms = (source, sound), ("distance", -fading), ("ambient", -ambient), ("notice", senses.notice)
    return (
        phase.roll("hearing", senses.id, about, senses.hearing, noticing.least_face(level + senses.notice), terms=terms)
        > 0
    )


def sound_losses(phase: Phase, sound: int, source: Spot, listener: Spot) -> tuple[int, int]:
    """What a sound loses on its way to a listener and, unless that is all of it, the ambient sound where he stands."""
    if not sound or least_walk_length(source, listener) > sound + 1:
        return sound, 0
    around = phase.surroundings
    fading = around.lines.fading(sound, source, listener)
    if fading >= sound:
        return sound, 0
    ambient, song = around.steady_ambient(listener), phase.rules.whole("traits.drunkard.sound")
    for drunkard in phase.standing(phase.world.drunkards):
        if song > ambient and least_walk_length(drunkard.pose, listener) <= song + 1:
            ambient = max(ambient, song - around.lines.fading(song, drunkard.pose.spot, listener))
    return fading, ambient
