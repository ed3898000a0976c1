"""A game's quick answers, and every roll that it makes, agree with the plain references."""

from copy import copy
from dataclasses import replace
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest

from mansion.fields.acoustics import acoustics_of
from mansion.fields.sound_distances import SoundDistances
from mansion.game import table, watching
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from random_games import played_on, random_start, random_world
from reference.level import cell_centres, faded
from reference.light import figure_light, light
from reference.noticing import in_view
from reference.sound import Soundscape, footsteps

SEEDS = (2, 4, 1001)
"""Level and turned, with cellars and upper floors, and with islands and curved walls."""
GAMES = (6, 1000)
"""Seeds whose games have a drunkard, and many rolls of both kinds."""
STATUSES = {"bored": (90, -1), "interested": (90, 0), **dict.fromkeys(("panicked", "alert", "pursuit"), (180, 1))}
"""The field of view and the Notice of each status that rolls."""


@cache
def reference(seed, doors_moved=frozenset(), put_out=frozenset()):
    """The references for a mansion that has been built with its doors, lights and generators as a game left them."""
    mansion = random_world(seed).plan.mansion
    fixtures = tuple(each for each in mansion.fixtures if each.id not in put_out)
    has_power = any(each.kind == "generator" for each in fixtures)
    lights = tuple(each for each in mansion.lights if each.id not in put_out and (has_power or each.kind != "electric"))
    if put_out:
        # The ways of sound take long to find, and stay as they are.
        made = copy(reference(seed, doors_moved, frozenset()))
        made.mansion = replace(made.mansion, fixtures=fixtures, lights=lights)
        made.levels = {number: copy(level) for number, level in made.levels.items()}
        for level in made.levels.values():
            level.mansion = made.mansion
        return made
    openings = tuple(replace(each, open=each.open != (each.id in doors_moved)) for each in mansion.openings)
    return Soundscape(replace(mansion, openings=openings), random_world(seed).plan.levels)


def some_spots(seed, count):
    """Spots on each level, of which half are on the half-inch lattice, where walls and corners are."""
    world, random = random_world(seed), Random(seed)
    for level in world.plan.levels:
        cells = cell_centres(world.plan.grounds.grown(-3), 2).ravel() + 0.25 + 0.25j
        chosen = (
            complex(at) + random.choice((0, complex(random.random(), random.random())))
            for at in random.sample([*cells], count)
        )
        spots = (world.off_wall(Pose(at, level, 0)).spot for at in chosen)
        yield level, [spot.at for spot in spots if level >= 0 or world.room_at(spot)]


def surroundings(seed):
    return random_world(seed).surroundings(random_start(random_world(seed), seed).state)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_light_on_a_spot_and_on_a_figure(seed):
    around = surroundings(seed)
    for number, places in some_spots(seed, 40):
        level, spots = reference(seed).levels[number], [Spot(at, number) for at in places]
        assert [*map(around.light_at, spots)] == light(level, places).tolist()
        assert [around.light_on(spot).level for spot in spots] == figure_light(level, places).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_lines_of_sight(seed):
    lines = surroundings(seed).lines
    for number, places in some_spots(seed, 30):
        for eye, facing, view in zip(places, (0, 45, 90, 200, 315), (90, 180, 45, 360, 90), strict=False):
            ours = [lines.in_view(Pose(eye, number, facing), view, Spot(at, number)) for at in places]
            assert ours == in_view(reference(seed).levels[number], places, eye, facing, view).tolist()


@pytest.mark.parametrize("seed", SEEDS)
def test_the_ways_of_sound(seed):
    distances, spots = SoundDistances(acoustics_of(random_world(seed).plan)), [*some_spots(seed, 20)]
    for (start_level, starts), (level, ends) in product(spots, spots):
        for start, reach in zip(starts, (5, 12), strict=False):
            ours = [distances.between(Spot(start, start_level), Spot(end, level), reach) for end in ends]
            theirs = reference(seed).paths(start, start_level, np.array(ends), level, reach)
            assert ours == pytest.approx(np.where(theirs <= reach + 2e-3, theirs, np.inf), abs=2e-3)


def rooms_in_view(level, pose, view, least):
    """The ids of the rooms with an opening of which `least` points out of 61 are in view from outside them."""
    sides = [(hole, *side) for hole in level.holes if not hole.is_shut_door for side in hole.beside]
    sides = [(hole, room, inward) for hole, room, inward in sides if ((hole.start - pose.at) / inward).real > -0.002]
    shares = np.linspace(0.001, 0.999, 61)
    at = np.array([hole.start + (hole.end - hole.start) * shares + inward * 0.002 for hole, _, inward in sides])
    counts = in_view(level, at, pose.at, pose.facing, view).sum(axis=1) if sides else ()
    return {room.id for (_, room, _), count in zip(sides, counts, strict=True) if count >= least}


@pytest.mark.parametrize("seed", SEEDS)
def test_rooms_are_seen_into_only_by_a_clear_line_and_always_by_a_quarter_of_an_opening(seed):
    lines, random, seen = surroundings(seed).lines, Random(seed), 0
    for number, places in some_spots(seed, 12):
        for at in places:
            pose, view = Pose(at, number, random.uniform(0, 360)), random.choice((90, 90, 270))
            level = reference(seed).levels[number]
            # A wider view takes in the slivers that fall between the reference's points.
            plain, glimpsed = rooms_in_view(level, pose, view, 16), rooms_in_view(level, pose, view + 2, 1)
            assert plain <= lines.room_views(number).rooms_seen(pose, view, ()) <= glimpsed
            seen += len(plain)
    assert seen


def senses(world, someone):
    """The field of view, the Notice and the skills of a thief or a figure."""
    if hasattr(someone, "skills"):
        return 90, 0, someone.skills
    return *STATUSES[someone.status], world.profiles[someone.id].skills


def sight_roll(seed, state, watcher, target):
    """The dice and the least face of his roll to see another, or None if there is none."""
    (view, notice, skills), (eye, number, facing) = senses(random_world(seed), watcher), watcher.pose
    level = reference(seed, state.doors_moved, state.put_out).levels[number]
    if number == target.pose.level and in_view(level, target.pose.at, eye, facing, view):
        return as_roll(skills.alertness, figure_light(level, target.pose.at) + notice)
    return None


def hearing_roll(seed, state, listener, walker, speed):
    """The dice and the least face of his roll to hear another walk at that Speed, or None if there is none."""
    made, (_, notice, skills) = (
        copy(reference(seed, state.doors_moved, state.put_out)),
        senses(random_world(seed), listener),
    )
    (ear, ear_level, _), (at, number, _) = listener.pose, walker.pose
    if not speed or any(patch.level == number and abs(patch.at - at) <= 1.5 for patch in state.moss):
        return None
    steps = footsteps(made.levels[number], np.array([at]), speed)[0]
    if not (arriving := faded(steps, made.paths(ear, ear_level, np.array([at]), number, steps))[0]):
        return None
    standing = {each.id: each.pose for each in state.figures if not each.is_down}
    made.mansion = replace(
        made.mansion, civilians=tuple(each for each in made.mansion.civilians if each.id in standing)
    )
    heard = arriving - made.ambient(np.array([ear]), ear_level, standing)[0]
    return as_roll(skills.hearing, heard + notice) if heard > 0 else None


def as_roll(dice, level):
    return (dice, max(1, 7 - level)) if level > 0 else None


def figures_rolls(seed, phase, state):
    """Each roll that the figures owe the thieves, and for bodies. One who runs for a guard has stopped looking."""
    for figure in (each for each in state.figures if each.health and not each.foe and each.status in STATUSES):
        is_fleeing = (
            figure.cause
            and figure.status == "panicked"
            and phase.world.profiles[figure.id].trait not in ("soldier", "mage")
        )
        for thief in (each for each in state.thieves if each.is_playing):
            yield "sight", figure, thief, sight_roll(seed, state, figure, thief), not is_fleeing
            yield "hearing", figure, thief, hearing_roll(seed, state, figure, thief, thief.moved_at), not is_fleeing
        for body in (each for each in state.figures if each.is_down):
            yield "sight", figure, body, sight_roll(seed, state, figure, body), False


def thieves_rolls(seed, phase, state):
    """Each roll that the thieves owe the figures. Once one of them has made a figure out, the others need not."""
    for thief, figure in product((each for each in state.thieves if each.is_playing), state.figures):
        if figure.id not in state.on_table:
            speed = phase.world.profiles[figure.id].skills.speed * (phase.has_moved(figure) and not figure.is_down)
            yield "hearing", thief, figure, hearing_roll(seed, state, thief, figure, speed), True
        elif figure.id not in state.identified:
            yield (
                "sight",
                thief,
                figure,
                sight_roll(seed, state, thief, figure),
                figure.id not in phase.state.identified,
            )


@pytest.mark.parametrize("seed", GAMES)
def test_each_roll_to_notice_has_the_dice_and_the_target_of_the_references(seed, monkeypatch):
    compared = []

    def checking(roll, due):
        def checked(phase):
            (state, earlier), _ = phase.result(), roll(phase)
            rolls = (each.roll for each in phase.events[len(earlier) :] if each.roll and each.about)
            made = {each.key[1:4]: (len(each.faces), each.needs) for each in rolls}
            # The references know no fireballs.
            for kind, who, about, wanted, is_owed in () if phase.state.fireballs else due(seed, phase, state):
                ours = made.pop((kind, who.id, about.id), None)
                assert ours == wanted or not (ours or is_owed), (state.phase, kind, who.id, about.id)
                compared.extend([kind] * bool(ours))
            assert not made or phase.state.fireballs

        return checked

    monkeypatch.setattr(watching, "roll_to_notice", checking(watching.roll_to_notice, figures_rolls))
    monkeypatch.setattr(table, "roll_for_thieves", checking(table.roll_for_thieves, thieves_rolls))
    world, random = random_world(seed), Random(seed)
    game = random_start(world, seed, thieves=4)
    doors, (lamp, *_, generator) = world.plan.mansion.openings, world.switches
    game = game.after(
        game.state._replace(
            doors_moved=frozenset(each.id for each in doors[::2] if each.kind == "door"),
            put_out=frozenset({lamp, generator}),
            moss=(game.state.thieves[0].pose.spot,),
        ),
        (),
    )
    while game.state.phase < 18:
        game = played_on(world, game, random, barred=("open", "shut"))
    assert world.drunkards
    assert min(map(compared.count, ("sight", "hearing"))) > 5
