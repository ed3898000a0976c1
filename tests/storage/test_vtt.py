"""Importing Universal VTT maps."""

import json
import math
import random
import struct
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mansion import check
from mansion.errors import MansionError
from mansion.geometry.plane import pair, point, rotation
from mansion.plan.plan import plan_of
from mansion.storage.files import encode_and_verify
from mansion.storage.pictures import pack
from mansion.storage.vtt import import_map
from mansion.storage.vtt.format import decode
from mansion.storage.vtt.importing import convert

REAL_MAPS = Path(__file__).parents[2].parent / "shared" / "uvtt"
CASES = Path(__file__).parents[1] / "data" / "vtt"
PICTURE = pack(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 100, 100))


def cells(*points):
    return [{"x": x, "y": y} for x, y in points]


def box(west, north, east, south):
    return (west, north), (east, north), (east, south), (west, south), (west, north)


def portal(start, end, closed=True):
    return {"bounds": cells(start, end), "closed": closed}


def map_of(*walls, origin=(0, 0), **more):
    resolution = {"map_origin": cells(origin)[0], "map_size": {"x": 50, "y": 50}, "pixels_per_grid": 10}
    return {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": [cells(*wall) for wall in walls],
        "image": PICTURE,
        **more,
    }


def read(data):
    return sound(convert(decode(json.dumps(data).encode()), "map"))


def sound(imported):
    """Whatever is imported can be saved, and has no overlapping rooms and no stranded openings."""
    storey = plan_of(imported.mansion).storey(0)
    assert (storey.layout.overlaps, storey.misplaced) == ([], [])
    assert encode_and_verify(imported.mansion)
    return imported


def areas(mansion):
    return sorted(round(plan_of(mansion).layout(0).shape(room).area, 2) for room in mansion.rooms)


def openings(mansion):
    return [(each.kind, each.at, each.width) for each in mansion.openings]


TWO_ROOMS = map_of(
    box(3, 2, 11, 7),
    ((7, 2), (7, 3)),
    ((7, 4), (7, 4), (7, 5)),
    ((7, 6), (7, 7)),
    origin=(2, 1),
    portals=[portal((7, 3), (7, 4)), portal((7, 5), (7, 6), closed=False)],
    lights=[{"position": {"x": 4, "y": 3}, "range": 5.8}],
)


def item_counts(mansion):
    """How many rooms, doors, windows, arches and pieces of furniture it has."""
    kinds = [each.kind for each in mansion.openings]
    return len(mansion.rooms), *map(kinds.count, ("door", "window", "arch")), len(mansion.fixtures)


def furniture(mansion):
    return sorted((piece.at, piece.size, piece.angle) for piece in mansion.fixtures)


# Each map's item_counts, and how the sentences of its report begin.
MAPS = {
    CASES / "overshoot": ((4, 0, 0, 0, 0), ["Trimmed 2 wall ends"]),
    CASES / "booths": ((1, 0, 0, 0, 4), ["Made furniture of 4 pieces of wall"]),
    CASES / "pillars": ((1, 0, 0, 0, 6), ["Made furniture of 6 pillars"]),
    CASES / "narrow-portals": ((1, 1, 2, 0, 0), ["Took 2 narrow doors for windows"]),
    CASES / "door-in-frame": ((1, 1, 0, 0, 0), ["Left out 1 door or window drawn on top of another."]),
    CASES / "wide-mouth": ((1, 0, 0, 1, 0), ["Closed 1 gap in a wall as an arch."]),
    CASES / "outside-picture": ((3, 0, 0, 0, 0), ["2 rooms lie off the picture."]),
    REAL_MAPS / "azheim-meeting": ((0, 0, 0, 0, 0), ["The map has no walls"]),
    REAL_MAPS / "headmasters-quarters": ((1, 0, 6, 0, 0), ["Took 6 narrow doors for windows"]),
    REAL_MAPS / "uvtt2fgu-sample": (
        (2, 1, 1, 0, 0),
        ["Took 1 see-through opening for a window", "Left out 1 outline", "Left out the lights"],
    ),
    REAL_MAPS / "tavern-geometry": (
        (3, 5, 7, 0, 6),
        [
            "Took 7 narrow doors for windows",
            "Made furniture of 1 pillar or thick wall",
            "Made furniture of 5 pieces of wall",
            "Left out the lights",
            "The map has no picture",
        ],
    ),
    # Six rooms, of which three are islands in the corridor that runs round them.
    REAL_MAPS / "litch-tomb": (
        (6, 5, 0, 0, 2),
        [
            "Kept 2 rooms with no opening",
            "Made furniture of 2 pieces of wall",
            "Walled up",
            "Trimmed",
            "Merged",
            "Left out",
            "Left out the lights",
        ],
    ),
}


@pytest.fixture(params=MAPS, ids=lambda path: path.name)
def sample_map(request):
    if not (path := request.param.with_suffix(".dd2vtt")).parent.is_dir():
        pytest.skip("other people's maps are not part of the project")
    return path


def test_a_map_gets_its_rooms_openings_and_furniture_and_each_guess_is_reported(sample_map):
    counts, beginnings = MAPS[sample_map.with_suffix("")]
    mansion, report = sound(import_map(sample_map))
    assert item_counts(mansion) == counts
    assert [sentence[: len(start)] for sentence, start in zip(report, beginnings, strict=True)] == beginnings
    source = json.loads(sample_map.read_bytes())
    assert (len(mansion.lights), bool(mansion.levels)) == (len(source["lights"]), bool(source["image"]))
    assert not {"opening-off-wall", "rooms-overlap"} & {each["code"] for each in check(mansion)["findings"]}


def moved(data, angle, shift, seed):
    """The walls and portals turned and shifted, with the walls cut into single pieces in any order and direction."""
    shuffler = random.Random(seed)

    def move(*ends):
        places = [pair(complex(cell["x"], cell["y"]) * rotation(angle) + shift) for cell in ends]
        return cells(*places[:: shuffler.choice((1, -1))])

    walls = [move(*ends) for line in data["line_of_sight"] for ends in pairwise(line)]
    portals = [each | {"bounds": move(*each["bounds"])} for each in data["portals"]]
    return data | {
        key: shuffler.sample(each, len(each)) for key, each in (("line_of_sight", walls), ("portals", portals))
    }


@pytest.mark.parametrize(
    ("angle", "shift"), [(0, 0.37 - 5.13j), (90, 0), (180, 40), (45, 0), (17.3, 3.3j), (251, -7.77)]
)
def test_a_map_that_is_turned_shifted_and_reordered_is_the_same_building(sample_map, angle, shift):
    data = json.loads(sample_map.read_bytes()) | {"image": ""}
    before, after = read(data), read(moved(data, angle, shift, seed=angle))
    assert item_counts(after.mansion) == item_counts(before.mansion)
    assert sum(areas(after.mansion)) == pytest.approx(sum(areas(before.mansion)), abs=0.1)
    assert after.left_out == before.left_out


def test_the_order_of_the_walls_changes_nothing_at_all(sample_map):
    data = json.loads(sample_map.read_bytes()) | {"image": ""}
    assert read(moved(data, 0, 0, seed=1)) == read(data)


def test_walls_portals_lights_and_the_picture_are_counted_from_the_origin():
    mansion, _ = read(TWO_ROOMS)
    assert [sorted(room.outline) for room in mansion.rooms] == [
        [(1, 1), (1, 6), (5, 1), (5, 6)],
        [(5, 1), (5, 6), (9, 1), (9, 6)],
    ]
    assert openings(mansion) == [("door", (5, 2.5), 1), ("window", (5, 4.5), 1)]
    assert [(light.kind, light.at) for light in mansion.lights] == [("gas", (2, 2))]
    assert (mansion.levels[0].tracing.at, mansion.levels[0].tracing.width) == ((0, 0), 50)


def test_a_gap_becomes_an_arch_and_a_crack_is_walled_up():
    mansion, left_out = read(map_of(((1, 0), (0, 0), (0, 4), (2, 4)), ((2.1, 4), (5, 4), (5, 0), (3, 0))))
    assert (areas(mansion), openings(mansion), left_out) == (
        [20],
        [("arch", (2, 0), 2)],
        ["Closed 1 gap in a wall as an arch.", "Walled up 1 crack under ¼ in wide."],
    )


def test_a_wall_that_ends_in_a_room_becomes_furniture():
    mansion, _ = read(map_of(box(0, 0, 20, 20), ((5, 0), (5, 4), (7, 4))))
    assert (areas(mansion), openings(mansion)) == ([400], [])
    assert furniture(mansion) == [((5, 2), (4, 0.2), 90), ((6, 4), (2, 0.2), 0)]


def test_a_pillar_becomes_furniture_of_its_own_size_and_angle():
    pillar = [pair(point(corner) * rotation(30) + 5 + 5j) for corner in box(-1, -0.5, 1, 0.5)]
    mansion, _ = read(map_of(box(0, 0, 10, 10), pillar))
    assert (areas(mansion), furniture(mansion)) == ([100], [(pytest.approx((5, 5), abs=1e-4), (2, 1), 30)])


HALL = box(0, 0, 12, 10)
ROUND_PILLAR = [pair(6 + 5j + 0.8 * rotation(15 * step)) for step in range(25)]
DRAWINGS = {
    "a partition with a doorway at its end": (map_of(HALL, ((6, 0), (6, 7))), (2, 0, 0, 1, 0)),
    "a partition with a wide arch": (map_of(HALL, ((6, 0), (6, 3)), ((6, 7), (6, 10))), (2, 0, 0, 1, 0)),
    "booths that face each other": (
        map_of(HALL, *(((x, y), (x, y + 2)) for x in (3, 5, 7) for y in (0, 8))),
        (1, 0, 0, 0, 6),
    ),
    "booths in a hall with a mouth": (
        map_of(((0, 4), (0, 0), (12, 0), (12, 10), (0, 10), (0, 7)), *(((x, 0), (x, 3)) for x in (4, 6, 8))),
        (1, 0, 0, 1, 3),
    ),
    "a room that lacks a corner": (map_of(HALL, ((4, 0), (4, 3)), ((0, 4), (3, 4))), (2, 0, 0, 1, 0)),
    "a doorway with one short jamb": (
        map_of(box(0, 0, 12, 3), ((6, 0), (6, 0.1)), ((6, 1.5), (6, 3))),
        (2, 0, 0, 1, 0),
    ),
    "a round pillar": (map_of(HALL, ROUND_PILLAR), (1, 0, 0, 0, 1)),
    "a pillar against a wall": (map_of(HALL, box(5, 0, 6, 1)), (1, 0, 0, 0, 1)),
    "a pillar in a partition": (map_of(HALL, box(4, 4, 6, 6), ((5, 0), (5, 4)), ((5, 6), (5, 10))), (2, 0, 0, 0, 1)),
    "a buttress": (map_of(HALL, box(5, -1, 6, 0)), (1, 0, 0, 0, 1)),
    "a closet with a door": (map_of(HALL, box(0, 0, 2, 2), portals=[portal((2, 0.5), (2, 1.5))]), (2, 1, 0, 0, 0)),
    "walls that overshoot far toward the next house": (
        map_of(box(0, 0, 4, 9), box(6, 0, 10, 9), ((0, 3), (4.6, 3)), ((0, 6), (4.6, 6))),
        (4, 0, 0, 0, 0),
    ),
    "a road between two walls": (map_of(((0, 0), (20, 0)), ((0, 3), (20, 3))), (0, 0, 0, 0, 0)),
    "a corridor that runs off the map": (
        map_of(((-4, 4), (0, 4), (0, 0), (12, 0), (12, 10), (0, 10), (0, 6), (-4, 6)), ((6, 0), (6, 10))),
        (2, 0, 0, 1, 0),
    ),
    "a shallow recess outside": (map_of(HALL, ((4, 0), (4, -1.5)), ((5, 0), (5, -1.5))), (1, 0, 0, 0, 0)),
    "double doors in one frame": (
        map_of(HALL, portals=[portal((4, 0), (6.2, 0), False), portal((4.1, 0), (5.1, 0)), portal((5.1, 0), (6.1, 0))]),
        (1, 2, 0, 0, 0),
    ),
}


@pytest.mark.parametrize("angle", [0, 90, 33])
@pytest.mark.parametrize("name", DRAWINGS)
def test_a_common_way_of_drawing_is_read_as_it_was_meant(name, angle):
    data, counts = DRAWINGS[name]
    assert item_counts(read(moved({"portals": []} | data, angle, 1.1, seed=0)).mansion) == counts


def test_a_wall_that_doubles_back_on_itself_still_closes_its_crack_at_any_angle():
    data = map_of(HALL, ((6, 9.9), (6, 0.1), (6, 3), (6, 0.1), (6, 7)), portals=[])
    assert {item_counts(read(moved(data, angle, 0, seed=0)).mansion) for angle in range(0, 180, 7)} == {(2, 0, 0, 0, 0)}


def test_more_pillars_than_a_room_may_hold_cost_only_the_furniture():
    pillars = (box(x, y, x + 1, y + 1) for x in range(1, 31, 2) for y in range(1, 31, 2))
    mansion, (sentence,) = read(map_of(box(0, 0, 31, 31), *pillars))
    assert item_counts(mansion) == (1, 0, 0, 0, 0)
    assert "225 pieces of furniture in one room" in sentence


def test_a_room_that_the_picture_cuts_is_told_from_one_that_it_misses():
    _, report = read(map_of(box(0, 0, 50, 4), box(48, 10, 54, 14), box(50, 20, 54, 24)))
    assert report == ["1 room lies off the picture.", "1 room lies partly off the picture."]


def test_a_room_round_another_holds_it_as_an_island():
    mansion, _ = read(map_of(box(0, 0, 9, 9), box(3, 3, 6, 6)))
    assert (len(mansion.rooms), sum(areas(mansion))) == (2, 81)
    assert plan_of(mansion).layout(0).islands_of(mansion.rooms[0]) == [mansion.rooms[1]]
    assert not mansion.openings


def test_a_wall_drawn_twice_becomes_one_and_keeps_its_door():
    mansion, left_out = read(
        map_of(box(0, 0, 8, 4), ((4, 0), (4, 4)), ((4.1, 0), (4.1, 4)), portals=[portal((4.05, 1), (4.05, 2))])
    )
    assert (len(mansion.rooms), sum(areas(mansion))) == (2, 32)
    assert [len(gap.wall.rooms) for gap in plan_of(mansion).storey(0).gaps.values()] == [2]
    assert any("sliver" in words for words in left_out)


def test_lines_that_nearly_coincide_lose_no_room():
    mansion, _ = read(map_of(box(0, 0, 8, 4), ((4, 0), (4, 4)), box(0.0005, 0.0003, 6, 3.9997)))
    assert areas(mansion) == [8, 8, 16]


def test_a_cave_with_too_many_corners_is_smoothed():
    rim = [pair(20 + 20j + 20 * rotation(step / 4)) for step in range(1441)]
    mansion, left_out = read(map_of(rim))
    assert (areas(mansion), left_out) == (
        [pytest.approx(400 * math.pi, rel=0.001)],
        ["Smoothed the walls of 1 room with too many corners."],
    )


def test_what_is_left_out_is_reported():
    more = {"portals": [portal((30, 30), (31, 30))], "objects_line_of_sight": [cells((1, 1), (2, 2))], "image": "AAAA"}
    mansion, left_out = read(map_of(box(0, 0, 4, 4), ((20, 0), (23, 0)), **more))
    assert (areas(mansion), mansion.levels) == ([16], ())
    assert left_out == [
        "Left out 1 door or window in no room’s wall.",
        "Left out 3 in of wall that bounds no room.",
        "Left out 1 outline of objects; place furniture where it matters.",
        "Left out the picture, which is not a PNG, JPEG or WebP picture.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_map_saved_by_another_editor_reads_the_same(tmp_path, encoding):
    text = json.dumps(TWO_ROOMS, indent=1).replace("\n", "\r\n").replace('"portals"', '" Portals"')
    (tmp_path / "map.uvtt").write_bytes(text.encode(encoding))
    assert import_map(tmp_path / "map.uvtt") == read(TWO_ROOMS)


@pytest.mark.parametrize(
    ("make", "refusal"),
    [
        (lambda: "", "line 1: the file is empty"),
        (lambda: json.dumps(TWO_ROOMS)[:200], "cut off"),
        (lambda: "[" * 1000, "nested deeper"),
        (list, "not a Universal VTT map"),
        (lambda: {"format": "mansion"}, "a mansion already"),
        (lambda: map_of(box(0, 0, 4, 4), ((0, "a"),)), 'entry 2 of "line_of_sight": "y" must be a number, not "a"'),
        (lambda: map_of(portals=[{}]), 'entry 1 of "portals": "bounds" is missing'),
        (lambda: map_of(((0, float("nan")),)), '"y" must be an ordinary number'),
        (lambda: map_of(box(0, 0, 500, 4)), "500 cells from side to side, and the limit is 400"),
        (lambda: map_of(box(900, 0, 904, 4), origin=(-900, 0)), "too far"),
        (lambda: map_of([(0, 0)] * 20_002), "20,001 wall segments, and the limit is 20,000"),
        (lambda: map_of(*(((0, n / 10), (99, 99 - n / 10)) for n in range(900))), "cross each other more often"),
        (lambda: map_of(*(((n % 60, n // 60), (n % 60 + 0.5, n // 60)) for n in range(2600))), "5,200 loose ends"),
    ],
)
def test_a_bad_map_is_refused_by_name_and_cause(tmp_path, make, refusal):
    data = make()
    (tmp_path / "bad.dd2vtt").write_text(data if isinstance(data, str) else json.dumps(data))
    with pytest.raises(MansionError, match=f"bad.dd2vtt: .*{refusal}"):
        import_map(tmp_path / "bad.dd2vtt")


def places_in(data):
    for key in data if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places_in(data[key])


@settings(max_examples=150)
@given(st.data())
def test_any_odd_value_is_imported_or_refused(choices):
    data = json.loads(json.dumps(TWO_ROOMS))
    places = [*places_in(data)]
    owner, key = places[choices.draw(st.integers(0, len(places) - 1))]
    owner[key] = choices.draw(st.sampled_from([None, True, "", [], {}, [[]], 1e308, 10**30]) | st.floats() | st.text())
    try:
        read(data)
    except MansionError as error:
        assert "Input should" not in str(error), "the validator's own words reached the user"  # noqa: PT017


INCHES = st.integers(0, 8) | st.integers(0, 80).map(lambda tenths: tenths / 10) | st.floats(0, 8)
SPOTS = st.tuples(INCHES, INCHES)


@settings(max_examples=60)
@given(st.lists(st.lists(SPOTS, max_size=6), max_size=5), st.lists(st.builds(portal, SPOTS, SPOTS), max_size=3))
def test_any_scribble_makes_sound_rooms(walls, portals):
    mansion, _ = read(map_of(box(0, 0, 8, 8), *walls, portals=portals))
    assert 48 < sum(areas(mansion)) < 64.5
