"""Names for a house, and for the rooms whose kinds do not tell them apart."""

from collections import Counter
from collections.abc import Collection
from dataclasses import replace
from random import Random

from mansion.edit.items import replace_items
from mansion.edit.polygons import outline_shape
from mansion.edit.towers import is_tower
from mansion.geometry.plane import Box, bearing, point
from mansion.model.items import Room
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan
from mansion.words import compass_point

_STARTS = (
    "Ash Black Briar Cold Crow Elder Fox Grey Harrow Hazel Holly Lark Moor Nether Raven Rook Thorn Willow Winter Yew"
)
_ENDS = "bourne brook combe court croft dale field ford gate hurst leigh mere stead wick wood"
_BEDROOMS = "Blue Rose Green Yellow White Red Ivory Lilac Amber Oak Cedar Walnut Tapestry Peacock Damask Chintz Silver"


def house_name(rooms: int, random: Random) -> str:
    """A name for a house of that many rooms, such as "Thornwick Hall"."""
    titles = "Cottage Lodge" if rooms < 10 else "House Grange Manor" if rooms < 28 else "Hall Manor Park Abbey"
    start, end, title = (random.choice(words.split()) for words in (_STARTS, _ENDS, titles))
    return f"{start}{end} {title}"


def name_rooms(mansion: Mansion, ids: Collection[str], random: Random) -> Mansion:
    """Name the bedrooms, corridors, gardens and foyers among the rooms with those ids."""
    taken = {room.name for room in mansion.rooms}
    bedrooms = [name for word in _BEDROOMS.split() if (name := f"{word} bedroom") not in taken]
    random.shuffle(bedrooms)
    counts = Counter((room.kind, room.level) for room in mansion.rooms)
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
            noun = "tunnel" if room.level < 0 else "gallery" if room.level == 1 else "passage"
            quarter = _quarter(mansion, room) if counts["corridor", room.level] > 1 else ""
            named.append(replace(room, name=f"{quarter} {noun}".strip().capitalize()))
    return replace_items(mansion, *named)


def _is_wide(room: Room) -> bool:
    return not outline_shape(room).buffer(-1.9).is_empty


def _is_on_the_edge(mansion: Mansion, room: Room) -> bool:
    return any(len(wall.rooms) == 1 for wall in Plan(mansion).layout(room.level).walls_of(room))


def _quarter(mansion: Mansion, room: Room) -> str:
    """Where a corridor lies among those of its level, such as "north", or "" if it is in the middle."""
    corridors = (each for each in mansion.rooms if (each.kind, each.level) == (room.kind, room.level))
    whole = Box.around(point(at) for each in corridors for at in each.outline)
    offset = Box.around(map(point, room.outline)).centre - whole.centre
    if abs(offset) < 3:
        return ""
    return compass_point(bearing(offset))
