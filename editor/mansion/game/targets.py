"""What each action can be aimed at, and from how near."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from mansion.errors import MansionError
from mansion.game.state import Action, GameState, Target
from mansion.game.world import World
from mansion.geometry.plane import point
from mansion.geometry.segments import nearest_on
from mansion.model.items import Fixture, Light, Opening, item_points
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.words import did_you_mean, with_article

TargetKind = Literal["flame", "generator", "door", "figure", "treasure"]

TARGET_KINDS: dict[Action, TargetKind] = {
    "take": "treasure",
    "snuff": "flame",
    "water_arrow": "flame",
    "stop_generator": "generator",
    "open": "door",
    "shut": "door",
    "blackjack": "figure",
    "lift": "figure",
    "drop": "figure",
}
"""The kind of thing that each action needs. The other items of the kit may be aimed at anything, or at a point."""
AIMED_AT_POINTS: tuple[Action, ...] = "moss_arrow", "noisemaker_arrow"
_BESIDE_DOOR = 0.002


class Thing(NamedTuple):
    """Something that an action can be aimed at, and where it is."""

    id: str
    spot: Spot


def kind_of(world: World, id: str) -> TargetKind | None:
    """The kind of target that the mansion's item with that id is, if it is one."""
    match world.plan.items.get(id):
        case Light(kind=kind) if kind != "electric":
            return "flame"
        case Fixture() as fixture if fixture.traits.is_generator:
            return "generator"
        case Fixture() as fixture if fixture.traits.is_treasure:
            return "treasure"
        case Opening(kind="door"):
            return "door"
    return "figure" if id in world.profiles else None


def check_target(world: World, action: Action | None, target: Target) -> None:
    """Raise `MansionError` unless the action can ever be aimed at that target."""
    if target is None:
        if action in AIMED_AT_POINTS:
            raise MansionError(f'"{action}" needs a target')
    elif action is None:
        raise MansionError("the order has a target, but nothing to do to it")
    elif isinstance(target, Spot):
        world.plan.require_level(target.level)
    elif target not in world.plan.items:
        raise MansionError(f'nothing in the mansion has the id "{target}"{did_you_mean(target, world.plan.items)}')
    elif action in TARGET_KINDS and kind_of(world, target) != TARGET_KINDS[action]:
        noun = with_article(world.plan.items[target].noun)
        raise MansionError(f'"{action}" needs {with_article(TARGET_KINDS[action])}, and "{target}" is {noun}')


def spot_of_target(world: World, state: GameState, id: str, seen_from: Spot) -> Spot:
    """Where an item is now. Of a door it is the nearest point, on the side of the one who reaches for it."""
    item = world.plan.items[id]
    if id in world.profiles:
        return state.figure(id).pose.spot
    if kind_of(world, id) == "treasure" and state.treasure:
        return state.treasure
    if gap := world.plan.storey(item.level).gaps.get(id):
        middle, half = gap.middle, (gap.end - gap.start) * 0.49
        on_door = complex(nearest_on(middle - half, middle + half, seen_from.at))
        away = seen_from.at - on_door
        return Spot(on_door + away * min(1, _BESIDE_DOOR / abs(away)) if away else on_door, item.level)
    at, level = item_points(item)[0]
    return world.off_wall(Pose(point(at), level, 0)).spot


def things_for(world: World, state: GameState, action: Action, seen_from: Spot) -> Iterator[Thing]:
    """All on one level that are of the kind that an action needs, whatever their state."""
    suited = (id for id in world.plan.items if kind_of(world, id) == TARGET_KINDS[action])
    things = (Thing(id, spot_of_target(world, state, id, seen_from)) for id in suited)
    return (thing for thing in things if thing.spot.level == seen_from.level)
