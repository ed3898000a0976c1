"""Sight by the baseline, and the dice of seeing and hearing. `poses` gives each figure's point, level and facing."""

import numpy as np
import shapely

from reference.level import clear_of, faded, shapely_lines, shapely_points
from reference.light import figure_light
from reference.sound import footsteps

DICE = {"guest": 1, "servant": 1, "noble_guest": 2, "green": 2, "professional": 3, "experienced": 3, "elite": 4}
"""Alertness and Hearing, which are equal unless the Owner deals a guard's points himself."""


def _watchers(mansion, mood):
    """Each figure's id, field of view, Notice, Alertness and Hearing."""
    view = 180 if mood == "alarm" else 90
    for civilian in mansion.civilians:
        dice = 1 if civilian.trait == "drunkard" else DICE[civilian.kind]
        yield civilian.id, view, 1 if mood == "alarm" else -1, dice, dice
    for guard in mansion.guards:
        dice = (guard.skills.alertness, guard.skills.hearing) if guard.skills else (DICE[guard.kind],) * 2
        yield guard.id, view, {"bored": -1, "calm": 0, "alarm": 1}[mood], *dice


def _chance_all_dice_miss(level, notice, dice):
    return (1 - np.clip((level + notice) / 6, 0, 1)) ** dice


def in_view(level, at, eye, facing, view):
    """Which points are in a field of view `view` degrees wide, on a clear line."""
    eye, targets = level.off_wall(eye), level.off_wall(at).ravel()
    ahead = complex(np.sin(np.radians(facing)), -np.cos(np.radians(facing)))
    visible = (abs(np.angle((targets - eye) / ahead)) <= np.radians(view / 2) + 1e-7) | (abs(targets - eye) < 1e-9)
    visible &= not level.is_earth(eye)
    near = np.flatnonzero(visible)
    rays = shapely_lines(eye, targets[near])
    visible[near] = clear_of(rays, level.opaque)
    ray, piece = level.furniture.query(rays, "intersects")
    pieces = level.furniture.geometries[piece]
    stood_on = shapely.intersects(pieces, shapely_points(eye)) | shapely.intersects(
        pieces, shapely_points(targets[near[ray]])
    )
    visible[near[ray[~stood_on]]] = False
    return visible.reshape(np.shape(at))


def watched(level, at, poses, *, mood="calm"):
    """Whether each point is in some figure's view, lit or not."""
    visible = np.zeros(np.shape(at), dtype=bool)
    for figure, view, *_ in _watchers(level.mansion, mood):
        eye, number, facing = poses[figure]
        if number == level.number:
            visible |= in_view(level, at, eye, facing, view)
    return visible


def seen(level, at, poses, *, mood="calm", **switches):
    """The chance that someone sees a thief at each point."""
    light = figure_light(level, at, **switches)
    missed = np.ones(np.shape(at))
    for figure, view, notice, alertness, _ in _watchers(level.mansion, mood):
        eye, number, facing = poses[figure]
        if number == level.number:
            missed *= np.where(
                in_view(level, at, eye, facing, view), _chance_all_dice_miss(light, notice, alertness), 1
            )
    return 1 - missed


def heard(soundscape, at, number, poses, *, mood="calm", speed=3, power_off=False):
    """The chance that someone hears a thief who moves at each point of the level `number`."""
    steps = footsteps(soundscape.levels[number], at, speed)
    audible = steps > 0
    missed = np.ones(np.shape(at))
    for figure, _, notice, _, hearing in _watchers(soundscape.mansion, mood):
        ear, ear_level, _ = poses[figure]
        arriving = faded(steps[audible], soundscape.paths(ear, ear_level, at[audible], number, steps[audible]))
        level = arriving - soundscape.ambient(np.array([ear]), ear_level, poses, power_off=power_off)
        missed[audible] *= np.where(level > 0, _chance_all_dice_miss(level, notice, hearing), 1)
    return 1 - missed
