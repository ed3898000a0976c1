"""What the Owner must do on the table to make it match the game."""

from collections.abc import Iterator
from typing import NamedTuple

from mansion.export.sheets.tile_references import tile_numbers
from mansion.game.actions import is_open
from mansion.game.narration import Narrator
from mansion.game.state import GameState
from mansion.game.world import World
from mansion.geometry.plane import bearing
from mansion.model.items import Light, Room
from mansion.plan.laps import Pose
from mansion.plan.squares import describe_square, squares_of
from mansion.plan.walking import Spot
from mansion.words import compass_point, counted, listed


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
    first = [] if before or now.phase else [_hand_out(now)]
    untouched = now._replace(believed_out=frozenset(), doors_moved=frozenset(), moss=())
    return [
        *first,
        *_tiles(world, narrator, before.laid if before else frozenset(), now),
        *_things(world, before or untouched, now),
        *_moves(world, _pieces(narrator, before) if before else {}, _pieces(narrator, now)),
    ]


def _hand_out(state: GameState) -> Instruction:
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


def _at(world: World, spot: Spot) -> str:
    """A place after a verb: "at Foyer, square 3-2" or, outdoors, "2 in north of Foyer, square 3-1"."""
    return f"{'at ' if world.plan.room_at(*spot) else ''}{describe_square(world.plan, *spot)}"


def _things(world: World, before: GameState, now: GameState) -> Iterator[Instruction]:
    plan = world.plan
    for id in sorted(before.believed_out ^ now.believed_out):
        spot, is_light = world.switches[id], isinstance(plan.items[id], Light)
        how = ("out" if is_light else "stopped") if id in now.believed_out else "going again"
        yield Instruction(f"The {plan.items[id].label} {_at(world, spot)} is {how}.", spot)
    for id in sorted(before.doors_moved ^ now.doors_moved):
        level = plan.items[id].level
        if gap := plan.storey(level).gaps.get(id):
            verb = "Open" if is_open(world, now, id) else "Shut"
            yield Instruction(
                f"{verb} the door at {describe_square(plan, gap.middle, level)}.", Spot(gap.middle, level)
            )
    for spot in now.moss[len(before.moss) :]:
        yield Instruction(f"Put moss {_at(world, spot)}.", spot)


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


def _moves(world: World, before: dict[str, _Piece], now: dict[str, _Piece]) -> Iterator[Instruction]:
    """What comes onto the table, then what leaves it, and last what only moves."""

    def at(piece: _Piece) -> str:
        return _at(world, piece.spot) + (f", facing {piece.facing}" if piece.facing else "")

    for id, piece in now.items():
        if id not in before:
            yield Instruction(f"Put {piece.name} {at(piece)}.", piece.spot)
        elif before[id].name != piece.name:
            yield Instruction(f"Swap {before[id].name} for {piece.name}, {at(piece)}.", piece.spot)
    if gone := [piece for id, piece in before.items() if id not in now]:
        yield Instruction(f"Take off {listed(piece.name for piece in gone)}.", gone[0].spot)
    for id, piece in now.items():
        if id in before and before[id].name == piece.name and at(before[id]) != at(piece):
            yield Instruction(f"Move {piece.name} to {at(piece).removeprefix('at ')}.", piece.spot)
