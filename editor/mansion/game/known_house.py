"""One level of the house as the thieves know it: its outside, the rooms that they have seen, and what they were told.

Nothing in it has an id or a name of the Owner's, shapes have no corner where an unseen wall meets them, and every list
is in order of place. So it is the same value for any two mansions that the thieves cannot tell apart.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.caching import cached, cached_by_hash, cached_per_level
from mansion.game.briefing import Briefing, KnownLevel, briefing, is_among
from mansion.game.contacts import OUTLINE
from mansion.game.knowledge import Knowledge
from mansion.game.world import World
from mansion.geometry.plane import TOLERANCE, as_shape, point
from mansion.geometry.regions import canonical, region_shape
from mansion.model.items import Fixture, Light, Room, Stairs
from mansion.model.kinds import Floor, OpeningKind
from mansion.model.record import replace_unchecked
from mansion.plan.plan import Plan
from mansion.plan.storey import Gap
from mansion.plan.walking import Spot
from mansion.words import capitalized

Source = Literal["told", "mapped", "remembered", "laid"]
"""How the thieves know of a room: its outline or its whole map from their contacts, or by having seen it."""
Thing = Fixture | Light | Stairs

_ON_THE_OUTLINE = 10 * TOLERANCE


class KnownRoom(NamedTuple):
    """A room that the thieves know of."""

    floor: BaseGeometry
    source: Source
    name: str
    flooring: Floor | None = None
    """What its floor is made of, or None if they do not know."""
    carpet: bool = False
    indoors: bool = True


class KnownOpening(NamedTuple):
    """A door, window or arch that the thieves know of."""

    line: tuple[complex, ...]
    """The points that it runs through, from its hinge."""
    kind: OpeningKind
    swing: complex
    is_open: bool
    is_outer: bool
    is_on_table: bool


class KnownHouse(NamedTuple):
    """All that the thieves know of one level of the building."""

    level: int
    outline: BaseGeometry
    """The level as it is seen from outside. A cellar's is empty."""
    ground_outline: BaseGeometry
    rooms: tuple[KnownRoom, ...]
    openings: tuple[KnownOpening, ...]
    on_table: tuple[Thing, ...]
    """What is in the laid rooms and on the grounds. A light is `lit` if it shines now."""
    off_table: tuple[Thing, ...]
    """What they remember, or were told of."""
    suspects: tuple[BaseGeometry, ...]
    """The outlines of the rooms that may hold the treasure, until it is found."""
    beats: tuple[tuple[complex, ...], ...]
    """The lines that guards are said to walk. A post is a line of one point."""
    guards: int | None
    """How many guards the whole house is said to have."""


@cached
def _briefing(plan: Plan, contacts: int, mapped_level: int) -> Briefing:
    return briefing(plan, contacts, mapped_level)


def known_levels(world: World, knowledge: Knowledge) -> list[int]:
    """The levels that the thieves know to exist, from the lowest up."""
    plan = world.plan
    told = (each.level for each in _briefing(plan, knowledge.contacts, knowledge.mapped_level).levels)
    seen = (plan.items[id].level for id in knowledge.explored)
    return sorted({*told, *seen, *(thief.pose.level for thief in knowledge.thieves)})


def known_house(world: World, knowledge: Knowledge, level: int) -> KnownHouse:
    """What the thieves know of a level. It takes far longer than `known`, so ask only when it is to be drawn."""
    outline = _outline(world.plan, knowledge, level)
    ground_outline = _outline(world.plan, knowledge, 0) if level else outline
    # Without what changes in every phase, the last answer will nearly always do.
    lasting = knowledge._replace(phase=0, thieves=(), figures=(), unknown_markers=(), fireballs=())
    return _known_house(world, lasting, level, outline, ground_outline)


@cached
def _known_house(
    world: World, knowledge: Knowledge, level: int, outline: BaseGeometry, ground_outline: BaseGeometry
) -> KnownHouse:
    plan = world.plan
    brief = _briefing(plan, knowledge.contacts, knowledge.mapped_level)
    told = next((each for each in brief.levels if each.level == level), None)
    on_table, off_table = _things(world, knowledge, level, told, outline)
    beats = (tuple(map(_rounded, run)) for track in told.tracks for run in track.runs) if told else ()
    return KnownHouse(
        level=level,
        outline=outline,
        ground_outline=ground_outline,
        rooms=tuple(sorted([*_rooms(plan, knowledge, level, told), *_courtyards(knowledge, told)], key=_room_order)),
        openings=tuple(sorted(_openings(plan, knowledge, level, told, outline), key=repr)),
        on_table=on_table,
        off_table=off_table,
        suspects=tuple(map(_shape_of, told.suspects)) if told and not knowledge.treasure else (),
        beats=tuple(sorted(set(beats), key=repr)),
        guards=brief.guards,
    )


def _rounded(at: complex) -> complex:
    """A point without the rounding errors that depend on where other walls meet its own."""
    return complex(round(at.real, 4) + 0.0, round(at.imag, 4) + 0.0)


@cached_by_hash
def _shape_of(region: BaseGeometry) -> BaseGeometry:
    return canonical(region)


def _outline(plan: Plan, knowledge: Knowledge, level: int) -> BaseGeometry:
    """A level from outside. Open ground that it surrounds is hidden, unless they have seen it or were told of it."""
    if level < 0:
        return shapely.Polygon()
    storey = plan.storey(level)
    footprint = _shape_of(storey.layout.footprint)
    parts = shapely.get_parts(footprint)
    holes = [shapely.Polygon(ring) for part in parts for ring in part.interiors]
    if not holes or knowledge.contacts >= OUTLINE:
        return footprint
    eyes = [thief.pose.at for thief in knowledge.thieves if thief.pose.level == level]
    eyes += [gap.middle for gap in storey.gaps.values() if _opens(gap, knowledge.explored)]
    unseen = [hole for hole in holes if not any(hole.dwithin(as_shape(at), _ON_THE_OUTLINE) for at in eyes)]
    return canonical(shapely.union_all([footprint, *unseen]))


def _opens(gap: Gap, rooms: frozenset[str]) -> bool:
    return any(room.id in rooms for room in gap.wall.rooms)


def _rooms(plan: Plan, knowledge: Knowledge, level: int, told: KnownLevel | None) -> Iterator[KnownRoom]:
    layout = plan.layout(level)
    names = {_shape_of(shape): name for shape, name in told.room_names} if told else {}
    for room in layout.rooms:
        whole = _shape_of(shapely.Polygon(room.outline))
        source = _source(room, knowledge, told)
        if not source and whole in names:
            yield KnownRoom(whole, "told", names[whole])
        elif source:
            floor = _shape_of(region_shape(layout.drawn_floor(room)))
            if source != "mapped":
                # A dining room or a study is a hallway by kind, and the name that says so is the Owner's.
                name = "" if room.kind == "hallway" else capitalized(room.noun)
                yield KnownRoom(floor, source, name, room.flooring, room.carpet, room.indoors)
            elif told and is_among(room, told.suspects):
                yield KnownRoom(floor, source, names.get(whole, ""))
            else:
                yield KnownRoom(floor, source, names.get(whole, ""), room.flooring, room.carpet, room.indoors)


def _courtyards(knowledge: Knowledge, told: KnownLevel | None) -> list[KnownRoom]:
    """The courtyards that the outline from their contacts shows, with no walls between those that adjoin."""
    if not told or told.full_plan or told.level < 0 or knowledge.contacts < OUTLINE:
        return []
    parts = shapely.get_parts(canonical(told.enclosure.difference(told.building)))
    return [KnownRoom(part, "told", "", indoors=False) for part in parts if not part.is_empty]


def _room_order(room: KnownRoom) -> tuple[bool, float, str, bytes]:
    """Bare outlines come first and then the largest, so that none is drawn over a room that lies in it."""
    return room.source != "told", -room.floor.area, repr(room[1:]), room.floor.wkb


def _source(room: Room, knowledge: Knowledge, told: KnownLevel | None) -> Source | None:
    """How the thieves know what is in a room, if they do."""
    if room.id in knowledge.laid:
        return "laid"
    return "remembered" if room.id in knowledge.explored else "mapped" if told and told.full_plan else None


def _openings(
    plan: Plan, knowledge: Knowledge, level: int, told: KnownLevel | None, outline: BaseGeometry
) -> Iterator[KnownOpening]:
    told_of = {each.line for each in told.openings} if told and knowledge.contacts >= OUTLINE else set()
    edge = outline.boundary
    for gap in plan.storey(level).gaps.values():
        opening = gap.opening
        is_outer = len(gap.wall.rooms) == 1 and bool(edge.dwithin(as_shape(gap.middle), _ON_THE_OUTLINE))
        is_seen = is_outer or _opens(gap, knowledge.explored)
        if is_seen or gap.line in told_of or (told and told.full_plan):
            is_open = opening.kind == "door" and opening.open != (is_seen and opening.id in knowledge.doors_moved)
            line, is_on_table = tuple(map(_rounded, gap.line_from_hinge)), is_outer or _opens(gap, knowledge.laid)
            yield KnownOpening(line, opening.kind, _rounded(gap.swing), is_open, is_outer, is_on_table)


@cached_per_level
def _public_things(plan: Plan, level: int) -> list[tuple[Thing, Room | None]]:
    """Each thing on a level that a thief may see, with the room that it is in."""
    flights = (each for each in plan.mansion.stairs if level - each.level in (0, 1))
    things: list[Thing] = [*plan.lights(level), *(it for it in plan.fixtures(level) if it.traits.is_public), *flights]
    rooms = plan.rooms_at(Spot(point(each.at), level) for each in things)
    return [(each, rooms[Spot(point(each.at), level)]) for each in things]


def _things(
    world: World, knowledge: Knowledge, level: int, told: KnownLevel | None, outline: BaseGeometry
) -> tuple[tuple[Thing, ...], tuple[Thing, ...]]:
    """The things that are on the table, and the others that they know of."""
    conditions = replace(world.conditions_with(knowledge.put_out), power_off=knowledge.power_off)
    mapped = told.full_plan.items if told and told.full_plan else {}
    generators = told.generators if told else []
    on_table: list[Thing] = []
    off_table: list[Thing] = []
    for thing, room in _public_things(world.plan, level):
        is_outdoors = not room and level == 0 and not outline.contains(as_shape(point(thing.at)))
        if is_outdoors or (room and room.id in knowledge.laid):
            on_table.append(
                replace_unchecked(thing, lit=conditions.shines(thing)) if isinstance(thing, Light) else thing
            )
        elif room and room.id in knowledge.explored:
            is_out = isinstance(thing, Light) and thing.id in knowledge.put_out
            off_table.append(replace_unchecked(thing, lit=False) if is_out else thing)
        elif isinstance(on_map := mapped.get(thing.id), Thing):
            off_table.append(on_map)
        elif isinstance(thing, Fixture) and thing.traits.is_generator and point(thing.at) in generators:
            off_table.append(thing)
    return _anonymous(on_table), _anonymous(off_table)


def _anonymous(things: Iterable[Thing]) -> tuple[Thing, ...]:
    """The things without their ids and names, the largest first so that none hides another."""
    unnamed = (replace_unchecked(each, id="", name="") for each in things)
    return tuple(sorted(unnamed, key=lambda it: (-it.size[0] * it.size[1] if isinstance(it, Fixture) else 0, repr(it))))
