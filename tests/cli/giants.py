"""Mansions just inside each limit, and files just past them, as plain data."""

import json
import math
import struct
import zlib

from mansion.model import limits
from mansion.model.rules import house_rule_ranges
from mansion.storage.pictures import pack

SIZE, ITEMS = limits.MAX_SIZE, limits.MAX_ITEMS


def file_of(**keys):
    return json.dumps({"format": "mansion", "version": 1, **keys}).encode()


def square(x, y, side):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side]]


def spots(count, side):
    """Evenly over a square."""
    row = math.ceil(math.sqrt(count))
    return [[(n % row + 0.5) * side / row, (n // row + 0.5) * side / row] for n in range(count)]


def named(prefix, items):
    return [{"id": f"{prefix}{n}", **item} for n, item in enumerate(items)]


def patrol(*points):
    return {"kind": "green", "route": {"kind": "back_and_forth", "points": points}}


def hall(side, **more):
    """One room with a door, a light, a guard and the treasure, so that every command has work. `more` is added."""
    lists = {
        "rooms": [{"kind": "master_bedroom", "outline": square(0, 0, side)}],
        "openings": [{"kind": "door", "at": [1, 0]}],
        "lights": [{"kind": "gas", "at": [1, 1]}],
        "fixtures": [{"kind": "treasure", "at": [2, 2]}],
        "guards": [patrol([0.1, 0.1], [side - 0.1, side - 0.1])],
    }
    return {name: named(name, lists.get(name, []) + more.get(name, [])) for name in lists | more}


SPARE = ITEMS - 5
"""The items that a hall has room for."""


def tower():
    upper = range(1, limits.MAX_LEVELS)
    rooms = [{"kind": "stairway", "level": level, "outline": square(0, 0, SIZE)} for level in upper]
    return hall(SIZE, rooms=rooms, stairs=[{"level": level - 1, "at": [5, 5]} for level in upper])


def warren(count):
    """So many rooms beside the hall, each with a door and a piece of furniture."""
    corners = [(3 + 3 * (n % 100), 3 * (n // 100)) for n in range(count)]
    return hall(
        3,
        rooms=[{"kind": "hallway", "outline": square(x, y, 3)} for x, y in corners],
        openings=[{"kind": "door", "at": [x, y + 1.5]} for x, y in corners],
        fixtures=[{"kind": "furniture", "at": [x + 1.5, y + 1.5]} for x, y in corners],
    )


def cogs(side):
    def cog(x, y):
        turns = [(2 * math.pi * n / limits.MAX_POINTS, 18 + n % 2) for n in range(limits.MAX_POINTS)]
        return [[x + radius * math.cos(angle), y + radius * math.sin(angle)] for angle, radius in turns]

    count = limits.MAX_CORNERS // limits.MAX_POINTS - 1
    return hall(3, rooms=[{"kind": "hallway", "outline": cog(x, y)} for x, y in spots(count, side)])


def heap(count):
    return hall(3, rooms=[{"kind": "hallway", "outline": square(x + 3, y, 40)} for x, y in askew(count)])


def pile(count):
    pieces = [{"kind": "furniture", "at": [10, 10], "size": [6, 6], "angle": 90 * n / count} for n in range(count)]
    return hall(20, fixtures=pieces)


def askew(count):
    """Close together, and no two in line."""
    return [[9 * n / count, 9 * (n * 0.618 % 1)] for n in range(count)]


def furnished(count):
    return hall(SIZE, fixtures=[{"kind": "furniture", "at": at} for at in spots(count, SIZE)])


def garrison(count):
    return hall(100, guards=[patrol(at, [50, 50]) for at in spots(count, 100)])


def mown(side):
    """Routes of the most waypoints, to and fro across a square. Each is about 61 times its side long."""
    return hall(100, guards=[patrol(*spots(limits.MAX_POINTS, side * (1 - n / 100))) for n in range(49)])


def library(count):
    return hall(100, notes=[{"at": at, "text": "word " * (limits.MAX_NOTE // 5)} for at in spots(count, 100)])


HEAPED = math.isqrt(2 * limits.MAX_OVERLAPS)
"""The most things that may all overlap each other."""
FULL_NOTES = limits.MAX_TEXT // limits.MAX_NOTE


def blank_png(width, height):
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    head = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((1 + math.ceil(width / 8)) * height))
    return b"\x89PNG\r\n\x1a\n" + chunk(head) + chunk(b"IDAT" + rows) + chunk(b"IEND")


def traced(picture):
    return [{"level": 0, "tracing": {"at": [0, 0], "width": 20, "image": pack(picture)}}]


INSIDE = {
    "house rules": lambda: (
        hall(20) | {"version": 2, "house_rules": {key: allowed.most for key, allowed in house_rule_ranges().items()}}
    ),
    "picture": lambda: hall(20) | {"levels": traced(blank_png(8000, limits.MAX_PICTURE_PIXELS // 8000))},
    "texts": lambda: hall(20, notes=[{"at": [3, 3], "name": "n" * limits.MAX_NAME, "text": "," * limits.MAX_NOTE}]),
    "size and levels": tower,
    "rooms": lambda: warren(limits.MAX_ROOMS - 1),
    "corners": lambda: cogs(350),
    "heaped rooms": lambda: heap(HEAPED),
    "heaped furniture": lambda: pile(HEAPED),
    "lights": lambda: hall(100, lights=[{"kind": "electric", "at": at} for at in spots(SPARE, 100)]),
    "furniture": lambda: furnished(limits.MAX_ROOM_FURNITURE),
    "clocks": lambda: hall(100, fixtures=[{"kind": "clock", "at": at} for at in spots(SPARE, 100)]),
    "guards": lambda: garrison(limits.MAX_GUARDS - 1),
    "waypoints": lambda: mown(22),
    "notes": lambda: library(FULL_NOTES - 1),
}


GUEST = {"kind": "guest", "route": {"kind": "stationary", "at": [1, 1], "facing": 0}}


def notes(*places):
    return named("note", [{"at": [x, 0], "level": level, "text": ""} for x, level in places])


PAST = {
    "the limit is 128 MB": lambda: 8 * 2**30,
    "the limit of 2,000,000 texts, brackets and commas": lambda: b"[" + b"[]," * 3_000_000,
    "nested deeper than the limit of 50": lambda: b"[" * 10_000_000,
    "a number has thousands of digits": lambda: b"9" * 10_000_000,
    "20,001 items, and the limit is 20,000": lambda: file_of(lights=[{}] * (ITEMS + 1)),
    "2,001 rooms, and the limit is 2,000": lambda: file_of(**warren(limits.MAX_ROOMS)),
    "2,001 pieces of furniture, and the limit is 2,000": lambda: file_of(**furnished(limits.MAX_FURNITURE + 1)),
    "201 pieces of furniture in one room": lambda: file_of(**furnished(limits.MAX_ROOM_FURNITURE + 1)),
    "501 civilians, and the limit is 500": lambda: file_of(**hall(9, civilians=[GUEST] * (limits.MAX_CIVILIANS + 1))),
    "501 guards, and the limit is 500": lambda: file_of(**garrison(limits.MAX_GUARDS)),
    "5,050 pairs of rooms that overlap, and the limit is 5,000": lambda: file_of(**heap(HEAPED + 1)),
    "5,050 pairs of pieces of furniture that overlap": lambda: file_of(**pile(HEAPED + 1)),
    "walls cross each other more often than the limit of 10,000": lambda: file_of(**cogs(2)),
    "inches of routes, and the limit is 50,000": lambda: file_of(**mown(23)),
    "characters of ids, names and notes, and the limit is 2,000,000": lambda: file_of(**library(FULL_NOTES)),
    'bytes in "extra", and the limit is 8,388,608': lambda: file_of(extra={"": "x" * limits.MAX_EXTRA_BYTES}),
    'commas in "extra", and the limit is 1,000,000': lambda: file_of(extra={"": [0] * limits.MAX_EXTRA_PARTS}),
    "corners and waypoints, and the limit is 50,000": lambda: file_of(
        guards=named("g", [patrol(*spots(1000, 50))] * 51)
    ),
    "200,000 corners": lambda: file_of(rooms=[{"outline": [0] * 1000}] * 200),
    '100,000 entries in "levels"': lambda: file_of(levels=[0] * 100_000),
    "at most 1,000 entries": lambda: file_of(guards=named("g", [patrol(*spots(1001, 50))])),
    "the limit is 400": lambda: file_of(notes=notes((0, 0), (SIZE + 0.5, 0))),
    "must be at most 1,000": lambda: file_of(notes=notes((1e300, 0))),
    "21 levels": lambda: file_of(notes=notes((0, limits.MAX_LEVELS))),
    "must be at most 100": lambda: file_of(notes=notes((0, 10**9))),
    "at most 500 characters": lambda: file_of(name="n" * 1_000_000),
    "at most 10,000 characters": lambda: file_of(notes=[{"id": "n", "at": [0, 0], "text": "n" * 10_001}]),
    "must be at most 1,000,000,000": lambda: file_of(budget=1e10),
    "from 0 to 24": lambda: file_of(house_rules={"lights.gas.value": 1e9}),
    "does not give its size": lambda: file_of(levels=traced(b"\xff\xd8" + b"\xff" * 1_000_000)),
    "8,001 × 8,000 pixels": lambda: file_of(levels=traced(blank_png(8001, 8000))),
}
"""What a refusal must say, and the file's contents or else its size."""
