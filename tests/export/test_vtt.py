import json
from dataclasses import replace
from itertools import pairwise

import pytest
import shapely

from mansion import export_sheets, load
from mansion.api.export import import_map
from mansion.export.options import VTT_OMISSIONS
from mansion.geometry.plane import pair, point, rotation
from mansion.geometry.segments import as_lines
from mansion.model.extent import extent
from mansion.plan.plan import plan_of
from mansion.storage.pictures import picture_size, unpack
from named_items import mansion_of, opening, room
from samples import path_of, sample


def exported(mansion, folder, **options):
    return [
        json.loads((folder / path).read_text("ascii"))
        for path in export_sheets(mansion, folder / "map.dd2vtt", **options)["written"]
    ]


def test_a_map_has_every_key_that_readers_need(tmp_path):
    (written,) = exported(sample("cottage"), tmp_path)
    assert written["format"] == 0.3
    assert written["resolution"] == {
        "map_origin": {"x": 0, "y": 0},
        "map_size": {"x": 16, "y": 13},
        "pixels_per_grid": 100,
    }
    assert picture_size(unpack(written["image"])) == (1600, 1300)
    assert [portal["closed"] for portal in written["portals"]] == [True] * 5 + [False] * 7
    assert written["portals"][0]["bounds"] == [{"x": 9.5, "y": 11}, {"x": 10.5, "y": 11}]
    assert [light["range"] for light in written["lights"]] == [6, 4, 2]
    assert (written["objects_line_of_sight"], written["environment"]["baked_lighting"]) == ([], False)
    assert len(exported(sample("cottage"), tmp_path, furniture_outlines=True)[0]["objects_line_of_sight"]) == 11


def test_levels_line_up_and_a_large_picture_is_made_smaller(tmp_path):
    mansion = mansion_of(room("a", 0, 0, 96, 4), room("b", 50, 0, 54, 4, level=1))
    paths = export_sheets(mansion, tmp_path / "v1.2.dd2vtt")["written"]
    assert [path.rpartition("v1")[2] for path in paths] == ["-2-1.dd2vtt", "-2-2.dd2vtt"]
    below, above = exported(mansion, tmp_path)
    assert below["resolution"] == above["resolution"]
    assert picture_size(unpack(above["image"])) == (4000, 320)


def turned(mansion, angle):
    def spun(at):
        return pair(point(at) * rotation(angle))

    rooms = tuple(replace(each, outline=tuple(map(spun, each.outline))) for each in mansion.rooms)
    return mansion_of(*rooms, *(replace(each, at=spun(each.at)) for each in mansion.openings))


ARCHES = mansion_of(
    room("a", 0, 0, 8, 5),
    room("b", 0, 5, 4, 9),
    room("c", 4, 5, 8, 9),
    opening("from a corner", 1, 0, "arch", width=2),
    opening("left of a joint", 3, 5, "arch", width=2),
    opening("right of it", 5, 5, "arch", width=2),
    opening("by a door", 4, 7, "arch"),
    opening("door", 4, 8),
)


@pytest.mark.parametrize(
    ("mansion", "level"),
    [
        (sample("cottage"), 0),
        (sample("manor"), 1),
        (sample("grand-house"), 0),
        (sample("house"), 0),
        (turned(sample("cottage"), 37), 0),
        (ARCHES, 0),
    ],
)
@pytest.mark.parametrize("with_our_key", [True, False])
def test_our_own_map_imports_back_to_the_same_walls(tmp_path, mansion, level, with_our_key):
    (written,) = exported(mansion, tmp_path, level=level)
    if not with_our_key:
        del written["mansion_editor"]
    (tmp_path / "back.dd2vtt").write_text(json.dumps(written))
    back, left_out = import_map(tmp_path / "back.dd2vtt")
    assert_same_level(mansion, level, back)
    expected = ("Left out the lights",) if with_our_key else ("Left out the lights", "Closed", "Took")
    assert [words for words in left_out if not words.startswith(expected)] == []


def test_what_another_map_would_leave_to_a_guess_comes_back_exactly(tmp_path):
    mansion = mansion_of(
        room("a", 0, 0, 8, 5),
        room("b", 0, 5, 8, 9),
        room("sealed closet", 8, 0, 9, 1),
        opening("a whole wall", 4, 5, "arch", width=8),
        opening("narrow door", 4, 0, width=0.75),
    )
    (path,) = export_sheets(mansion, tmp_path / "map.dd2vtt")["written"]
    assert_same_level(mansion, 0, import_map(path).mansion)


@pytest.mark.parametrize(
    "mansion",
    [sample("cottage"), sample("manor"), ARCHES, mansion_of(room("a", 0, 0, 4, 4), room("b", 4, 4, 8, 8))],
)
def test_walls_are_joined_into_lines_that_share_no_end(tmp_path, mansion):
    (written,) = exported(mansion, tmp_path, level=0)
    lines = [[(cell["x"], cell["y"]) for cell in line] for line in written["line_of_sight"]]
    ends = [end for line in lines for end in {line[0], line[-1]}]
    assert len(ends) == len({*ends})
    pieces = [frozenset(piece) for line in lines for piece in pairwise(line)]
    assert all(len(piece) == 2 for piece in pieces)
    assert len(pieces) == len({*pieces}) == len(plan_of(mansion).storey(0).solid)


def assert_same_level(mansion, level, back):
    before, after = plan_of(mansion).storey(level), plan_of(back).storey(0)
    shift = (
        after.layout.footprint.bounds[0]
        - before.layout.footprint.bounds[0]
        + 1j * (after.layout.footprint.bounds[1] - before.layout.footprint.bounds[1])
    )
    old, new = (shapely.union_all(as_lines(each)) for each in (before.solid + shift, after.solid))
    assert old.buffer(0.002).contains(new)
    assert new.buffer(0.002).contains(old)
    assert len(after.layout.rooms) == len(before.layout.rooms)
    assert sorted((gap.opening.kind, round(gap.opening.width, 2)) for gap in after.gaps.values()) == sorted(
        (gap.opening.kind, round(gap.opening.width, 2)) for gap in before.gaps.values()
    )
    assert [light.kind for light in back.lights] == [
        light.kind for light in plan_of(mansion).lights(level) if light.lit
    ]
    assert back.fixtures == ()


def test_the_commands_say_what_each_way_drops(run, tmp_path):
    status, said = run("export", path_of("cottage"), "-o", tmp_path / "a.dd2vtt", "--furniture-outlines")
    assert (status, VTT_OMISSIONS in said) == (0, True)
    status, said = run("import", tmp_path / "a.dd2vtt", "-o", tmp_path / "a.mansion")
    assert (status, "5 rooms, 13 openings and 3 lights" in said, "11 outlines of objects" in said) == (0, True, True)
    assert extent(load(tmp_path / "a.mansion")) == (2, 2, 14, 11)
    report = json.loads(run("import", tmp_path / "a.dd2vtt", "-o", tmp_path / "b.mansion", "--json")[1])
    assert (report["written"], len(report["left_out"])) == ([str(tmp_path / "b.mansion")], 2)
    assert run("import", tmp_path / "a.dd2vtt", "-o", tmp_path / "a.dd2vtt")[0] == 2
