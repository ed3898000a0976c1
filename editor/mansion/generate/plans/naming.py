"""Names for a house, and for the rooms whose kinds do not tell them apart."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from mansion.edit.items import replace_items
from mansion.edit.polygons import outline_shape
from mansion.edit.towers import is_tower
from mansion.geometry.plane import Box, bearing, point
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.words import compass_point, spaced

_STARTS = (
    "Alder Ash Barrow Birch Black Bracken Briar Cold Crow Dun Elder Elm Fern Fox Grey Harrow Hart Hawk Hazel Heron "
    "Kings Lark Linden Marl Moor Nether Oak Otter Raven Rook Rush Stag Stan Swan Thorn Whit Winter Withy Wren Yew"
)
_ENDS = "bourne brook combe court croft dale field ford gate hurst leigh mere stead wick wood"
_BEDROOMS = "Blue Rose Green Yellow White Red Ivory Lilac Amber Oak Cedar Walnut Tapestry Peacock Damask Chintz Silver"
_UPPER_WORDS = ((), ("upper",), ("upper", "top"), ("middle", "upper", "top"))
"""For namesakes on one, two, three and four levels, the words for all but the lowest."""


def house_name(rooms: int, random: Random) -> str:
    """A name for a house of that many rooms, such as "Thornwick Hall"."""
    titles = "Cottage Lodge" if rooms < 10 else "House Grange Manor" if rooms < 28 else "Hall Manor Park Abbey"
    start, end, title = (random.choice(words.split()) for words in (_STARTS, _ENDS, titles))
    return f"{start}{end} {title}"


def name_rooms(mansion: Mansion, ids: Collection[str], random: Random) -> Mansion:
    """Name the bedrooms, corridors, gardens and foyers among the rooms with those ids, and tell namesakes apart."""
    taken = {room.name for room in mansion.rooms}
    bedrooms = [name for word in _BEDROOMS.split() if (name := f"{word} bedroom") not in taken]
    random.shuffle(bedrooms)
    named = []
    for room in (room for room in mansion.rooms if room.id in ids and not room.name):
        if room.kind == "bedroom" and is_tower(room):
            named.append(replace(room, name="Tower bedroom"))
        elif room.kind == "courtyard" and _is_on_the_edge(mansion, room):
            named.append(replace(room, name="Walled garden"))
        elif room.kind == "bedroom" and bedrooms:
            named.append(replace(room, name=bedrooms.pop()))
        elif room.kind == "foyer":
            named.append(replace(room, name="Great hall" if len(mansion.rooms) > 30 else "Entrance hall"))
        elif room.kind == "corridor" and room.level == 0 and _is_wide(room):
            named.append(replace(room, name="Inner hall"))
        elif room.kind == "corridor":
            noun = "cellar passage" if room.level < 0 else "gallery" if room.level == 1 else "passage"
            corridors = [each for each in mansion.rooms if (each.kind, each.level) == ("corridor", room.level)]
            named.append(replace(room, name=f"{_quarter(room, corridors)} {noun}".strip().capitalize()))
    return _told_apart(replace_items(mansion, *named), ids)


def _told_apart(mansion: Mansion, ids: Collection[str]) -> Mansion:
    """The house with a word for its level, and then for its place, before each name that several rooms share."""
    mansion = replace_items(
        mansion, *(_prefixed(room, _level_word(room, namesakes)) for room, namesakes in _namesakes(mansion, ids))
    )
    renamed = []
    for room, namesakes in _namesakes(mansion, ids):
        if room.kind != "corridor":
            level = [each for each in mansion.rooms if each.level == room.level]
            word = _quarter(room, level)
            if all(_quarter(each, level) != word for each in namesakes if each is not room):
                renamed.append(_prefixed(room, word))
        elif room is max(namesakes, key=_length):  # a corridor's name has its place in it already
            renamed.append(_prefixed(room, "long"))
    return replace_items(mansion, *renamed)


def _namesakes(mansion: Mansion, ids: Collection[str]) -> list[tuple[Room, list[Room]]]:
    """Each of the rooms with those ids that shares its name, and all the rooms that have that name."""
    by_name = defaultdict(list)
    for room in mansion.rooms:
        by_name[_name(room)].append(room)
    return [(room, rooms) for rooms in by_name.values() if len(rooms) > 1 for room in rooms if room.id in ids]


def _name(room: Room) -> str:
    return (room.name or spaced(room.kind)).casefold()


def _prefixed(room: Room, word: str) -> Room:
    return replace(room, name=f"{word} {_name(room)}".capitalize()) if word else room


def _level_word(room: Room, namesakes: Sequence[Room]) -> str:
    """The word that tells a room from its namesakes on other levels. The lowest above ground needs none."""
    levels = sorted({each.level for each in namesakes if each.level >= 0})
    if room.level < 0:
        return "cellar" if levels else ""
    if room.level == levels[0]:
        return ""
    if len(levels) > len(_UPPER_WORDS):
        return f"level {room.level}"
    return _UPPER_WORDS[len(levels) - 1][levels.index(room.level) - 1]


def _length(room: Room) -> float:
    box = Box.around(map(point, room.outline))
    return max(box.width, box.height)


def _is_wide(room: Room) -> bool:
    return not outline_shape(room).buffer(-1.9).is_empty


def _is_on_the_edge(mansion: Mansion, room: Room) -> bool:
    return any(len(wall.rooms) == 1 for wall in Plan(mansion).layout(room.level).walls_of(room))


def _quarter(room: Room, rooms: Sequence[Room]) -> str:
    """Where a room lies among some rooms, such as "north", or "" if it is in the middle."""
    whole = Box.around(point(at) for each in rooms for at in each.outline)
    offset = Box.around(map(point, room.outline)).centre - whole.centre
    if abs(offset) < 3:
        return ""
    return compass_point(bearing(offset))
