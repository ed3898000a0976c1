import json
import math
import struct
from pathlib import Path

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from mansion.errors import MansionError
from mansion.geometry.plane import pair, turn
from mansion.plan.plan import plan_of
from mansion.storage.files import checked_bytes
from mansion.storage.pictures import pack
from mansion.storage.vtt import converted, import_map
from mansion.storage.vtt_format import decode

REAL_MAPS = Path(__file__).parents[2].parent / "shared" / "uvtt"
PICTURE = pack(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", 100, 100))


def cells(*points):
    return [{"x": x, "y": y} for x, y in points]


def box(west, north, east, south):
    return (west, north), (east, north), (east, south), (west, south), (west, north)


def portal(start, end, closed=True):
    return {"bounds": cells(start, end), "closed": closed}


def map_of(*walls, origin=(0, 0), **more):
    resolution = {"map_origin": cells(origin)[0], "map_size": {"x": 10, "y": 10}, "pixels_per_grid": 10}
    return {
        "format": 0.3,
        "resolution": resolution,
        "line_of_sight": [cells(*wall) for wall in walls],
        "image": PICTURE,
        **more,
    }


def read(data):
    return sound(converted(decode(json.dumps(data).encode()), "map"))


def sound(imported):
    """Whatever is imported can be saved, and has no overlapping rooms and no stranded openings."""
    storey = plan_of(imported.mansion).storey(0)
    assert (storey.layout.overlaps, storey.strays) == ([], [])
    assert checked_bytes(imported.mansion)
    return imported


def areas(mansion):
    return sorted(round(shapely.Polygon(room.outline).area, 2) for room in mansion.rooms)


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


@pytest.mark.parametrize(
    ("name", "least_rooms", "portals", "lights"),
    [
        ("uvtt2fgu-sample", 2, 2, 2),
        ("headmasters-quarters", 1, 6, 0),
        ("litch-tomb", 6, 5, 2),
        ("azheim-meeting", 0, 0, 0),
    ],
)
def test_a_real_map_is_imported(name, least_rooms, portals, lights):
    if not REAL_MAPS.is_dir():
        pytest.skip("other people's maps are not part of the project")
    mansion, _ = sound(import_map(REAL_MAPS / f"{name}.dd2vtt"))
    assert len(mansion.rooms) >= least_rooms
    assert (sum(each.kind != "arch" for each in mansion.openings), len(mansion.lights)) == (portals, lights)
    assert mansion.level_info(0).tracing


def test_walls_portals_lights_and_the_picture_are_counted_from_the_origin():
    mansion, _ = read(TWO_ROOMS)
    assert [sorted(room.outline) for room in mansion.rooms] == [
        [(1, 1), (1, 6), (5, 1), (5, 6)],
        [(5, 1), (5, 6), (9, 1), (9, 6)],
    ]
    assert openings(mansion) == [("door", (5, 2.5), 1), ("window", (5, 4.5), 1)]
    assert [(light.kind, light.at) for light in mansion.lights] == [("gas", (2, 2))]
    assert (mansion.levels[0].tracing.at, mansion.levels[0].tracing.width) == ((0, 0), 10)


def test_a_gap_becomes_an_arch_and_a_crack_is_walled_up():
    mansion, left_out = read(map_of(((1, 0), (0, 0), (0, 4), (2, 4)), ((2.1, 4), (5, 4), (5, 0), (3, 0))))
    assert (areas(mansion), openings(mansion), left_out) == ([20], [("arch", (2, 0), 2)], [])


def test_a_wall_that_ends_in_a_room_is_kept_by_an_arch():
    mansion, left_out = read(map_of(box(0, 0, 20, 20), ((5, 0), (5, 4))))
    assert (areas(mansion), openings(mansion), left_out) == ([100, 300], [("arch", (5, 12), 16)], [])


def test_a_room_round_another_is_cut_in_two():
    mansion, _ = read(map_of(box(0, 0, 9, 9), box(3, 3, 6, 6)))
    assert (len(mansion.rooms), sum(areas(mansion))) == (3, 81)
    assert [(kind, width) for kind, _, width in openings(mansion)] == [("arch", 3)] * 2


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
    rim = [pair(20 * turn(step / 4)) for step in range(1441)]
    mansion, left_out = read(map_of(rim))
    assert (areas(mansion), left_out) == ([pytest.approx(400 * math.pi, rel=0.001)], [])


def test_what_is_left_out_is_reported():
    more = {"portals": [portal((30, 30), (31, 30))], "objects_line_of_sight": [cells((1, 1), (2, 2))], "image": "AAAA"}
    mansion, left_out = read(map_of(box(0, 0, 4, 4), ((20, 0), (23, 0)), **more))
    assert (areas(mansion), mansion.levels) == ([16], ())
    assert left_out == [
        "Left out 3 in of wall that bounds no room.",
        "Left out 1 door or window in no room’s wall.",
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
