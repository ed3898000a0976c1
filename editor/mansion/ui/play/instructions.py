"""What the Owner must do on the table to make it match the game."""

from collections.abc import Iterator
from typing import NamedTuple

import shapely

from mansion.caching import cached_by_hash
from mansion.export.sheets.tile_references import tile_numbers
from mansion.game.actions import is_open
from mansion.game.narration import Narrator
from mansion.game.state import GameState
from mansion.game.world import World
from mansion.geometry.plane import as_shape, bearing, from_xy
from mansion.model.items import Light, Room
from mansion.plan.laps import Pose
from mansion.plan.squares import describe_square, square_name, squares_of
from mansion.plan.walking import Spot
from mansion.words import compass_point, counted, listed, number


class Instruction(NamedTuple):
    """One thing to do on the table, and where."""

    text: str
    spot: Spot | None = None


class _Piece(NamedTuple):
    """A miniature or a marker on the table. A marker has no facing, and a body lies."""

    name: str
    spot: Spot
    facing: str = ""


def instructions(world: World, narrator: Narrator, before: GameState | None, now: GameState) -> list[Instruction]:
    """How to change a table that shows one state, or is bare, so that it shows another."""
    first = [] if before or now.phase else [contacts_instruction(now)]
    untouched = now._replace(believed_out=frozenset(), doors_moved=frozenset(), moss=())
    return [
        *first,
        *_tiles(world, narrator, before.laid if before else frozenset(), now),
        *_things(world, before or untouched, now),
        *_way_out(world, narrator, before, now),
        *_moves(world, now.laid, _pieces(narrator, before) if before else {}, _pieces(narrator, now)),
    ]


def contacts_instruction(state: GameState) -> Instruction:
    """Which map the thieves are handed at the start."""
    successes = counted(state.contacts, "success", "successes")
    sheet = "hand over the thief’s map for that many" if state.contacts else "they get no map"
    return Instruction(f"Contacts, {successes}: {sheet}.")


def _middle(room: Room) -> Spot:
    return Spot(squares_of(room).centre, room.level)


def _tiles(world: World, narrator: Narrator, laid: frozenset[str], now: GameState) -> Iterator[Instruction]:
    plan, numbers = world.plan, tile_numbers(world.plan.mansion.rooms)
    on_table = [room for room in plan.mansion.rooms if room.id in laid & now.laid]
    for room in plan.mansion.rooms:
        if room.id in laid - now.laid:
            yield Instruction(f"Take up tile {numbers[room.id]} ({plan.names[room.id]}).", _middle(room))
    waiting = [room for room in plan.mansion.rooms if room.id in now.laid - laid]
    while waiting:
        # A tile that touches one on the table goes first, so that each has something to be laid against.
        pairs = [(new, old) for new in waiting for old in on_table if new.level == old.level]
        room, beside = min(pairs, key=lambda pair: _how_far(world, *pair), default=(waiting[0], None))
        if beside:
            place = f"{_way(beside, room)} of {numbers[beside.id]}"
            if gap := _how_far(world, room, beside)[0]:
                place = f"{counted(gap, 'inch', 'inches')} {place}"
        elif on_table:
            place = f"apart, on {plan.mansion.level_name(room.level)}"
        else:
            thief = min(now.thieves, key=lambda each: abs(each.pose.at - _middle(room).at))
            place = f"{compass_point(bearing(_middle(room).at - thief.pose.at))} of {narrator.tags[thief.id]}"
        yield Instruction(f"Lay tile {numbers[room.id]} ({plan.names[room.id]}), {place}.", _middle(room))
        waiting.remove(room)
        on_table.append(room)


def _how_far(world: World, one: Room, other: Room) -> tuple[float, float]:
    """The inches between two rooms of a level, and then how little wall they share."""
    shape, beside = map(world.plan.layout(one.level).shape, (one, other))
    return round(shape.distance(beside), 1), -shape.intersection(beside).length


def _way(origin: Room, room: Room) -> str:
    """The compass point at which one room lies from another. Side by side they are due north, south, east or west."""
    one, other = squares_of(origin), squares_of(room)
    across = (other.west >= one.east) - (other.east <= one.west)
    down = (other.north >= one.south) - (other.south <= one.north)
    return compass_point(bearing(complex(across, down) or other.centre - one.centre))


@cached_by_hash
def _at(world: World, laid: frozenset[str], spot: Spot) -> str:
    """A place after a verb: "at Foyer, square 3-2" or, off the tiles, "at 2 in north of Foyer, square 3-1"."""
    plan = world.plan
    room, tiles = plan.room_at(*spot), [each for each in plan.rooms(spot.level) if each.id in laid]
    if (room and room.id in laid) or not tiles:
        return f"{'at ' if room else ''}{describe_square(plan, *spot)}"
    # Nobody can measure from a room that is not on the table.
    lines = shapely.shortest_line([*map(plan.layout(spot.level).shape, tiles)], as_shape(spot.at))
    nearest = int(shapely.length(lines).argmin())
    wall, tile = complex(from_xy(lines[nearest].coords)[0]), tiles[nearest]
    steps = [step for step in ((spot.at - wall).real, (spot.at - wall).imag * 1j) if round(abs(step), 1)]
    way = listed(f"{number(abs(step), 1)} in {compass_point(bearing(step))}" for step in steps)
    return f"at {f'{way} of ' if steps else ''}{plan.names[tile.id]}, square {square_name(tile, wall)}"


def _way_out(world: World, narrator: Narrator, before: GameState | None, now: GameState) -> Iterator[Instruction]:
    """How far the treasure has yet to go. The players' window leaves out the edge, which would betray secrets."""
    grounds = world.plan.grounds
    for thief in (each for each in now.thieves if each.has_treasure and not now.ending):
        was, (at, level) = before.thief(thief.id) if before else None, thief.pose.spot
        if was and was.has_treasure and (was.pose.spot == thief.pose.spot or world.room_at(thief.pose.spot)):
            continue
        edges = [complex(side, at.imag) for side in (grounds.west, grounds.east)]
        edges += [complex(at.real, side) for side in (grounds.north, grounds.south)]
        edge = min(edges, key=lambda each: abs(each - at))
        way = f"{number(abs(edge - at), 1)} in {compass_point(bearing(edge - at))}"
        words = f"Tell {narrator.tags[thief.id]} to reach the edge of the grounds. The nearest is {way}"
        yield Instruction(f"{words}{', on the ground' if level else ''}.", Spot(edge, 0))


def _things(world: World, before: GameState, now: GameState) -> Iterator[Instruction]:
    plan = world.plan
    for id in sorted(before.believed_out ^ now.believed_out):
        spot, is_light = world.switches[id], isinstance(plan.items[id], Light)
        how = ("out" if is_light else "stopped") if id in now.believed_out else "going again"
        yield Instruction(f"The {plan.items[id].label} {_at(world, now.laid, spot)} is {how}.", spot)
    for id in sorted(before.doors_moved ^ now.doors_moved):
        level = plan.items[id].level
        if gap := plan.storey(level).gaps.get(id):
            verb = "Open" if is_open(world, now, id) else "Shut"
            yield Instruction(
                f"{verb} the door at {describe_square(plan, gap.middle, level)}.", Spot(gap.middle, level)
            )
    for spot in now.moss[len(before.moss) :]:
        yield Instruction(f"Put moss {_at(world, now.laid, spot)}.", spot)
    for spot in before.moss[len(now.moss) :]:
        yield Instruction(f"Take off the moss {_at(world, now.laid, spot)}.", spot)


def _pieces(narrator: Narrator, state: GameState) -> dict[str, _Piece]:
    """What stands on the table, by the id of whom it stands for."""

    def miniature(id: str, pose: Pose, is_down: bool) -> _Piece:
        name = narrator.tags[id]
        return _Piece(f"{name}’s body", pose.spot) if is_down else _Piece(name, pose.spot, compass_point(pose.facing))

    def marker(id: str, spot: Spot) -> _Piece:
        return _Piece(f"unknown marker ({narrator.tags[id]})", spot)

    found = {each.id: marker(each.id, each.spot) for each in state.heard}
    if state.treasure and state.treasure_found and not any(thief.has_treasure for thief in state.thieves):
        found[""] = _Piece("the treasure", state.treasure)
    for figure in (each for each in state.figures if each.id in state.on_table):
        id, pose = figure.id, figure.pose
        found[id] = miniature(id, pose, figure.is_down) if id in state.identified else marker(id, pose.spot)
    return found | {each.id: miniature(each.id, each.pose, each.is_down) for each in state.thieves if not each.is_gone}


def _moves(
    world: World, laid: frozenset[str], before: dict[str, _Piece], now: dict[str, _Piece]
) -> Iterator[Instruction]:
    """What comes onto the table, then what leaves it, and last what only moves."""

    def at(piece: _Piece) -> str:
        return _at(world, laid, piece.spot) + (f", facing {piece.facing}" if piece.facing else "")

    for id, piece in now.items():
        if id not in before:
            yield Instruction(f"Put {piece.name} {at(piece)}.", piece.spot)
        elif before[id].name != piece.name:
            yield Instruction(f"Swap {before[id].name} for {piece.name}, {at(piece)}.", piece.spot)
    if gone := [piece for id, piece in before.items() if id not in now]:
        yield Instruction(f"Take off {listed(piece.name for piece in gone)}.", gone[0].spot)
    for id, piece in now.items():
        if (was := before.get(id, piece)) != piece and was.name == piece.name and at(was) != (place := at(piece)):
            yield Instruction(f"Move {piece.name} to {place.removeprefix('at ')}.", piece.spot)
