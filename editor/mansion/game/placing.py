"""The start of a game night, while the thieves choose where to stand."""

from collections.abc import Sequence
from itertools import count

from mansion.game.dice import Dice
from mansion.game.game import Game
from mansion.game.game_night import GameNight
from mansion.game.start import NewThief, start_game
from mansion.game.world import World
from mansion.geometry.plane import bearing
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_INSIDE_EDGE = 0.5


def usual_starts(world: World, thieves: int) -> dict[str, Pose]:
    """An id and a pose for each of that many thieves: in a row at the south-west corner of the grounds."""
    grounds = world.plan.grounds.grown(-_INSIDE_EDGE)
    ids = (id for number in count(1) if (id := f"t{number}") not in world.plan.items)
    return {next(ids): facing_house(world, Spot(complex(grounds.west + at, grounds.south), 0)) for at in range(thieves)}


def facing_house(world: World, spot: Spot) -> Pose:
    """The pose of a thief who stands at a spot, and looks towards the middle of the grounds."""
    return Pose(*spot, bearing(world.plan.grounds.centre - spot.at))


def new_night(
    world: World, thieves: Sequence[NewThief], seed: int, contacts: int | None = None, mapped_level: int = 0
) -> GameNight:
    """A game in which the thieves have yet to be placed. `contacts` is their successes, or None to roll for them."""
    state, events = start_game(world, thieves, Dice(seed), contacts=contacts, mapped_level=mapped_level)
    return GameNight(Game(world.plan.mansion, (state,), events, seed, world.boredom), is_placing=True)


def with_thief_placed(world: World, night: GameNight, id: str, spot: Spot) -> GameNight:
    """The game begun afresh with one thief elsewhere, so that what he saw from the old place is forgotten."""
    game, state, pose = night.game, night.game.state, facing_house(world, spot)
    thieves = [
        NewThief(each.id, pose if each.id == id else each.pose, each.grade, each.skills, each.kit, each.name)
        for each in state.thieves
    ]
    were_rolled = any(event.roll for event in game.events)
    return new_night(world, thieves, game.seed, None if were_rolled else state.contacts, state.mapped_level)
