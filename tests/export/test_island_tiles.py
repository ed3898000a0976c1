"""What tiles and tabletop maps make of islands and curved openings."""

import json
from dataclasses import replace

import pytest
import shapely

from mansion.edit.items import add_items
from mansion.export.formats.vtt import vtt_map
from mansion.export.formats.writers import page_image
from mansion.export.layout.tile_cutting import cut_into_tiles
from mansion.export.options import ExportOptions
from mansion.export.sheets import tiles_sheet
from mansion.plan.plan import plan_of
from mansion.progress import no_progress
from mansion.storage.vtt.importing import import_map
from named_items import fixture, mansion_of, opening, room
from samples import sample

HALL = room("hall", 0, 0, 7, 7, floor="marble")


def hall_tile(*items):
    (page,) = tiles_sheet.pages(
        plan_of(mansion_of(*items)), ExportOptions(sheet="tiles", rooms=("hall",), counters=False)
    )
    return page_image(page, "paper", no_progress, 50)


def test_the_outer_tile_tells_nothing_of_its_islands():
    vault = room("a", 2, 2, 5, 5, "vault", floor="metal"), fixture("chest", 3, 3)
    two_rooms = room("b", 2, 2, 3, 5, "toilet"), room("c", 3, 2, 5, 5, "courtyard")
    assert hall_tile(HALL, *vault) == hall_tile(*two_rooms, HALL)
    assert hall_tile(HALL, *vault) != hall_tile(HALL)


def test_a_part_that_is_all_island_is_no_tile():
    hall = room("hall", 0, 0, 15, 15)
    floor = plan_of(mansion_of(hall, room("yard", 4, 4, 11, 11))).layout(0).shape(hall)
    tiles = cut_into_tiles(hall, 5 + 5j, floor)
    assert len(tiles) == 8
    assert shapely.union_all([tile.floor for tile in tiles]).equals(floor)


def exported(mansion, path):
    path.write_bytes(vtt_map(plan_of(mansion), 0, ExportOptions(), no_progress))
    return path


@pytest.mark.parametrize("order", [1, -1])
def test_an_island_comes_back_from_a_tabletop_map(tmp_path, order):
    mansion = sample("vault-in-hall")
    back = import_map(exported(replace(mansion, rooms=mansion.rooms[::order]), tmp_path / "a.dd2vtt")).mansion
    assert sorted(shapely.area(plan_of(back).layout(0).shapes)) == [16, 20, 20, 128]
    assert [each.kind for each in back.openings] == ["door"] * 4


def test_a_curved_door_is_one_portal_that_meets_the_walls(tmp_path):
    path = exported(add_items(sample("round-tower"), opening("door", 2.986, 0)), tmp_path / "a.dd2vtt")
    contents = json.loads(path.read_text())
    ((portal,), (wall,)) = contents["portals"], contents["line_of_sight"]
    assert portal["bounds"] in ([wall[0], wall[-1]], [wall[-1], wall[0]])
    back = import_map(path).mansion
    assert (len(back.rooms), [*plan_of(back).storey(0).gaps]) == (1, ["door1"])
    assert (len(back.rooms[0].outline), back.openings[0].width) == (32, 1)
