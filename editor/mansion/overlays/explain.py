"""Why a layer has its value at one point, in words."""

from itertools import groupby

import numpy as np

from mansion.fields.acoustics import acoustics_of
from mansion.fields.conditions import Conditions
from mansion.fields.figure_light import SQUARES, light_from_squares, square_levels
from mansion.fields.footsteps import floor_multiplier, footsteps, is_on_moss
from mansion.fields.light import light_sources
from mansion.fields.patches import EMPTY_PATCH, inches_of_fading
from mansion.fields.sample_points import SamplePoints, samples_at
from mansion.fields.sound import noises
from mansion.geometry.bounds import bounds_around, near_bounds
from mansion.geometry.plane import point
from mansion.model.items import Fixture, Light
from mansion.model.people import skills_of
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.overlays.coverage import coverage_of
from mansion.overlays.risk import RiskField, Watchers
from mansion.plan.plan import Plan, rectangles_of
from mansion.plan.walking import Spot
from mansion.progress import Progress, no_progress
from mansion.words import counted, listed, number, percent

_DICE = ("no dice", "one die", "two dice", "three dice", "four dice", "five dice", "six dice")
_VERBS = {"seen": "sees", "heard": "hears", "risk": "sees or hears"}


def explain(plan: Plan, layer: str, spot: Spot, conditions: Conditions) -> str:
    """Why a layer has its value at a spot, in words. The layer must be of one phase, and not over time."""
    sample = samples_at(plan, spot.level, [spot.at])
    if layer in _VERBS:
        return _noticed(plan, sample, conditions, layer)
    reasons = {"light": _light, "figure_light": _figure_light, "ambient": _ambient, "footsteps": _footsteps}
    return reasons[layer](plan, sample, conditions)


def _light(plan: Plan, sample: SamplePoints, conditions: Conditions) -> str:
    pieces, furniture = plan.furniture(sample.level)
    best, reason = (-1, 0.0), "light 0: no light reaches here"
    for kind, group in groupby(light_sources(plan, sample.level, conditions), lambda found: type(found[1])):
        origins, alike = zip(*group, strict=True)
        near = near_bounds(bounds_around(sample.at[0]), kind.bounds(alike)).tolist()
        if not (shining := [alike[index] for index in near]):
            continue
        rays = kind.trace(shining, sample.index, plan.storey(sample.level).occluders, furniture)
        for line, level in enumerate(rays.levels(shining).tolist()):
            if (found := (level, -rays.length[line])) > best:
                best, origin = found, origins[near[rays.source[line]]]
                name = origin.label if isinstance(origin, Light) else "moonlight"
                reason = f"light {level}: {name} at {number(rays.length[line], 1)} in"
                if shade := [f"the {pieces[index].label}" for index in sorted(rays.shaded_by[rays.shaded == line])]:
                    reason += f", halved by {listed(shade)}"
    return reason


def _figure_light(plan: Plan, sample: SamplePoints, conditions: Conditions) -> str:
    squares = square_levels(plan, sample, conditions)[0, 0]
    lit = int(np.count_nonzero(squares))
    if lit >= RULEBOOK["base.fully_lit"]:
        verdict = "so the brightest counts in full"
    elif lit >= RULEBOOK["base.partly_lit"]:
        verdict = f"so the brightest, {squares.max()}, is halved"
    else:
        verdict = "too few to count"
    return f"light on a figure {light_from_squares(squares)}: {lit} of {SQUARES} squares lit, {verdict}"


def _ambient(plan: Plan, sample: SamplePoints, conditions: Conditions) -> str:
    spot = Spot(complex(sample.at[0, 0]), sample.level)
    near = [noise for noise in noises(plan, conditions) if abs(noise.spot.at - spot.at) < noise.value + 1]
    lengths = [acoustics_of(plan).path_length(noise.spot, spot, noise.value) for noise in near]
    levels = [int(max(0, noise.value - inches_of_fading(length))) for noise, length in zip(near, lengths, strict=True)]
    if not (level := max(levels, default=0)):
        return "ambient sound 0: nothing is heard here"
    noise, length = near[levels.index(level)], lengths[levels.index(level)]
    name = noise.maker.label if isinstance(noise.maker, Fixture) else f"{plan.name_of(noise.maker)}, a drunkard,"
    straight = noise.spot.level == spot.level and length - abs(noise.spot.at - spot.at) < 0.05
    how = "" if straight else ", counting corners, stairs, shut doors and windows"
    return f"ambient sound {level}: {name} at {number(length, 1)} in{how}"


def _footsteps(plan: Plan, sample: SamplePoints, conditions: Conditions) -> str:
    at = complex(sample.at[0, 0])
    room = plan.room_at(at, sample.level)
    if not sample.has_floor[0, 0]:
        reason = "there is no floor here"
    elif is_on_moss(plan.rules, sample, conditions).any():
        reason = "on moss"
    elif rectangles_of(plan.rugs(sample.level)).contain(at).any():
        reason = "on a rug"
    elif room and room.carpet:
        reason = "on carpet"
    else:
        floor = room.flooring if room else "dirt"
        reason = f"Speed {conditions.speed} × {floor_multiplier(plan.rules, room)} on {floor}"
    return f"footsteps {footsteps(plan, sample, conditions)[0, 0]}: {reason}"


def _dice(count: int) -> str:
    return _DICE[count] if count < len(_DICE) else f"{count} dice"


def _noticed(plan: Plan, sample: SamplePoints, conditions: Conditions, layer: str) -> str:
    field = RiskField(plan, sample, conditions)
    watchers = Watchers(field, range(conditions.phase, conditions.phase + 1))
    silent = [[EMPTY_PATCH]] * len(watchers.watchers)
    seeing = watchers.seeing() if layer != "heard" else silent
    hearing, fadings = (watchers.hearing(), watchers.fadings()) if layer != "seen" else (silent, silent)
    found = []
    for row, watcher in enumerate(watchers.watchers):
        name, skills = plan.name_of(watcher.figure), skills_of(watcher.figure)
        for chance in seeing[row][0].values.tolist():
            why = f"{_dice(skills.alertness)}, light {field.light.item()}"
            found.append((chance, f"{name} sees {percent(chance)}: {why}"))
        if chance := hearing[row][0].values.max(initial=0):
            arrives = field.footsteps.item() - fadings[row][0].values.item()
            over = f" over ambient {noise}" if (noise := watchers.ambient[row, 0]) else ""
            why = f"{_dice(skills.hearing)}, footsteps {arrives}{over}"
            found.append((chance, f"{name} hears {percent(chance)}: {why}"))
    if not found:
        return f"Nobody {_VERBS[layer]} a thief here"
    return ". ".join(words for _, words in sorted(found, key=lambda entry: -entry[0]))


def describe_phases(phases: float) -> str:
    """A number of phases, as turns once it is one or more."""
    return counted(phases / PHASES_PER_TURN, "turn") if phases >= PHASES_PER_TURN else counted(phases, "phase")


def treasure_headline(plan: Plan, conditions: Conditions, progress: Progress = no_progress) -> str:
    """A sentence on how well the treasure is watched, or nothing if there is no treasure."""
    if not plan.treasures:
        return ""
    treasure = plan.treasures[0]
    share, gap = coverage_of(plan, samples_at(plan, treasure.level, [point(treasure.at)]), conditions, progress)
    if not share.item():
        return f"Nobody sees the treasure in {counted(conditions.turns, 'turn')}."
    if not gap.item():
        return "The treasure is always in someone’s view."
    watched, unseen = percent(share.item()), describe_phases(gap.item())
    return f"The treasure is watched {watched} of the time, and unwatched for up to {unseen} in a row."
