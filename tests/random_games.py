"""Seeded games in the random mansions, with thieves who blunder about and an Owner who overrules at whim."""

import cmath
import math
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

from mansion.errors import MansionError
from mansion.game import overruling
from mansion.game.actions import aimed_at, why_not
from mansion.game.dice import Dice
from mansion.game.game import Game
from mansion.game.orders import Order, inches_left, plot_of, standing_spot, top_speed
from mansion.game.start import NewThief, start_game
from mansion.game.state import CIVILIAN_STATUSES, GUARD_STATUSES
from mansion.game.step import step
from mansion.game.targets import TARGET_KINDS, kind_of
from mansion.game.world import World
from mansion.model.items import Fixture
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from random_mansions import random_mansion

KIT = ("water_arrow",) * 3 + ("moss_arrow",) * 2 + ("noisemaker_arrow", "healing_potion", "flashbomb")


@cache
def random_world(seed):
    """The random mansion of a seed, with a treasure, and with traits for the civilians who are sober."""
    mansion, random = random_mansion(seed), Random(seed)
    treasure = Fixture(id="gem", kind="treasure", at=mansion.lights[0].at, level=mansion.lights[0].level)
    traits = (None, "soldier", "mage", "veteran")
    civilians = (
        replace(each, trait=each.trait or ("obese" if each.kind == "servant" else random.choice(traits)), sword=True)
        for each in mansion.civilians
    )
    return World(plan_of(replace(mansion, fixtures=(*mansion.fixtures, treasure), civilians=tuple(civilians))))


def spot_near(world, random, spot, inches):
    """A random spot where a thief can stand, or the given one if a few tries find none."""
    for _ in range(10):
        with suppress(MansionError):
            return standing_spot(
                world, Spot(spot.at + cmath.rect(inches * random.random(), random.random() * math.tau), spot.level)
            )
    return spot


def random_start(world, seed, thieves=2):
    """A game in phase 0, whose thieves stand near figures."""
    random = Random(seed)
    figures = [world.route_pose(id, 0).spot for id in world.profiles]
    homes = [spot for spot in figures if spot.level == 0 or world.room_at(spot)]
    party = [
        NewThief(f"t{n}", Pose(*spot_near(world, random, random.choice(homes), 4), random.randrange(360)), kit=KIT)
        for n in range(1, thieves + 1)
    ]
    state, events = start_game(world, party, Dice(seed))
    return Game(world.plan.mansion, (state,), events, seed)


def random_order(world, state, thief, random):
    """An order that a thief can be given: at times to do what he can where he stands, and mostly to walk and try."""
    here, actions = thief.pose.spot, [*dict.fromkeys([*TARGET_KINDS, *thief.kit])]
    actions = [each for each in actions if each != "water_arrow" or each in thief.kit]
    able = [
        each
        for each in actions
        if each in TARGET_KINDS and not why_not(world, state, thief, each, aimed_at(world, state, thief, each, None))
    ]
    if able and random.random() < 0.6:
        return Order(action=random.choice(able))
    for _ in range(5):
        speed, action = random.randint(1, top_speed(state, thief)), random.choice([None, random.choice(actions)])
        reach = inches_left(world, state, thief, speed, acting=True)
        sights = [each.pose.spot for each in state.figures] + [*world.switches.values(), state.treasure]
        sights += [end for flight in world.plan.pathfinder.flights for end in flight]
        near = [spot for spot in sights if abs(spot.at - here.at) < reach]
        goal = spot_near(
            world, random, *((random.choice(near), 0.5) if near and random.random() < 0.6 else (here, reach))
        )
        target = spot_near(world, random, goal, 3) if action in ("moss_arrow", "noisemaker_arrow") else None
        order = Order(speed, (goal,), action, target, random.choice([None, random.randrange(360)]))
        with suppress(MansionError):
            plot_of(world, state, thief, order)
            return order
    return Order(facing=random.randrange(360))


def random_orders(world, state, random):
    """Orders for the thieves who may be given them in that state."""
    free = (each for each in state.thieves if each.is_playing and (state.is_between_turns or each.is_surprised))
    return {thief.id: random_order(world, state, thief, random) for thief in free}


def overruled(world, game, random):
    """The game after a random overruling, or as it was if that is refused."""
    state, pick, flip = game.state, random.choice, random.random() < 0.5
    figure, thief = pick(state.figures), pick(state.thieves)
    spot = spot_near(world, random, thief.pose.spot, 2)
    doors = [id for id in world.plan.items if kind_of(world, id) == "door"]
    change = pick(
        [
            (overruling.move, pick([figure, thief]).id, spot),
            (overruling.hold, figure.id, flip),
            (overruling.set_status, figure.id, pick(GUARD_STATUSES + CIVILIAN_STATUSES)),
            (overruling.set_health, pick([figure, thief]).id, pick([0, 1.5, 5])),
            (overruling.set_kit, thief.id, KIT[:: pick([1, 2])]),
            (overruling.switch, pick([*world.switches]), flip),
            (overruling.swing_door, pick(doors)),
            (overruling.make_noise, spot, random.randint(1, 12)),
            (overruling.set_laid, pick(game.mansion.rooms).id, flip),
            (overruling.set_identified, figure.id, flip),
            (overruling.fire_veteran, figure.id, spot),
        ]
    )
    try:
        return game.after(*overruling.overrule(world, state, *change))
    except MansionError:
        return game


def played_on(world, game, random, barred=()):
    """The game one phase later, with random orders for all but the `barred` actions."""
    orders = {id: order for id, order in random_orders(world, game.state, random).items() if order.action not in barred}
    return game.after(*step(world, game.state, orders, Dice(game.seed)))


def random_game(seed, phases, *, whims=0.15):
    """A game of at most that many phases. `whims` is the chance of an overruling before each."""
    world, random = random_world(seed), Random(seed)
    game = random_start(world, seed, 1 + seed % 4)
    while game.state.phase < phases:
        game = overruled(world, game, random) if random.random() < whims else game
        if game.state.ending:
            break
        game = played_on(world, game, random)
    return game
