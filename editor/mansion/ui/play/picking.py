"""What is under the pointer in a game."""

from mansion.game.movement.access import wall_climbs
from mansion.game.state import GameState
from mansion.game.surroundings import is_within
from mansion.game.world import World
from mansion.geometry.segments import nearest_on
from mansion.plan.walking import Spot
from mansion.render.game import thief_places
from mansion.render.game_playback import figure_poses
from mansion.render.people import RADIUS

_NEAR_DOOR = 0.15
_NEAR_FLIGHT = 0.7


def thing_at(world: World, state: GameState, spot: Spot, reach: float) -> str:
    """The id of the thief, figure, light, generator, door or treasure at a spot, or "". A thief comes before all."""
    thieves = thief_places(state.thieves, figure_poses(state))
    things = {figure.id: figure.pose.spot for figure in state.figures} | world.switches
    if state.treasure and not any(thief.has_treasure for thief in state.thieves):
        things[world.plan.treasures[0].id] = state.treasure
    gaps = world.plan.storey(spot.level).gaps.items()
    doors = {
        id: Spot(complex(nearest_on(gap.start, gap.end, spot.at)), spot.level)
        for id, gap in gaps
        if gap.opening.kind == "door"
    }
    for places, radius in ((thieves, RADIUS + 0.05), (things, RADIUS), (doors, _NEAR_DOOR)):
        near = (id for id, place in places.items() if is_within(place, spot, max(radius, reach)))
        if found := min(near, key=lambda id: abs(places[id].at - spot.at), default=""):
            return found
    return ""


def flight_at(world: World, spot: Spot, level: int) -> tuple[str, Spot] | None:
    """For stairs or an upper window at a spot, the words for taking them from a level, and where they lead."""
    ways = [("take the stairs", each) for each in world.plan.pathfinder.flights]
    ways += [("climb", each) for each in wall_climbs(world.plan).values()]
    for words, ends in ways:
        if any(is_within(end, spot, _NEAR_FLIGHT) for end in ends):
            here, there = sorted(ends, key=lambda end: abs(end.level - level))
            return f"{words} {'up' if there.level > here.level else 'down'}", there
    return None
