"""Where a large room is cut, and what its tiles say of their floor."""

import random
from dataclasses import replace

import pytest
import shapely
from shapely import affinity

from mansion.export.layout.seams import OPENING, SeamObstacle, seam_positions
from mansion.export.layout.tile_cutting import cut_into_tiles
from mansion.export.sheets.tile_tags import kept_whole, way_tags
from mansion.geometry.plane import pair, rotation
from mansion.model.items import Room
from mansion.plan.plan import plan_of
from named_items import mansion_of, opening, room

A4 = 7.57 + 10.74j


def random_hall(seed):
    """A corridor, a hall or a bent room, perhaps on the slant, with openings of many widths in a third of its walls."""
    dice = random.Random(seed)
    width, depth = dice.randint(24, 60) / 2, dice.choice([2, 3, dice.randint(16, 44) / 2])
    corners = [0, width, complex(width, depth), 1j * depth]
    if seed % 3 == 0:
        corners[3:] = [complex(4, depth), complex(4, depth + 9), 1j * (depth + 9)]
    turn = rotation(dice.choice([0, 0, 90, dice.uniform(0, 360)]))
    corners = [at * turn + 0j for at in corners]
    items = [Room(id="hall", kind="hallway", outline=tuple(map(pair, corners)))]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        reached = dice.uniform(0.2, 4)
        while reached + (wide := dice.choice([0.5, 1, 1, 1.5, 3])) < abs(end - start) - 0.2:
            at = start + (end - start) / abs(end - start) * (reached + wide / 2)
            items.append(opening(f"o{len(items)}", *pair(at), dice.choice(["door", "arch", "window"]), width=wide))
            reached += wide + dice.uniform(1, 4)
    return plan_of(mansion_of(*items))


@pytest.mark.parametrize("seed", range(30))
def test_no_seam_cuts_an_opening_or_its_tag(seed):
    plan = random_hall(seed)
    (hall,) = plan.mansion.rooms
    tiles, floor = cut_into_tiles(hall, A4, whole=kept_whole(plan, hall)), shapely.Polygon(hall.outline)
    assert len(tiles) > 1
    assert sum(tile.shape.area for tile in tiles) == pytest.approx(floor.area)
    for tile in tiles:
        west, north, east, south = affinity.rotate(tile.shape, tile.angle).bounds
        short, long = sorted((east - west, south - north))
        assert short <= A4.real + 1e-5
        assert long <= A4.imag + 1e-5
    things = [shapely.LineString([*map(pair, gap.line)]) for gap in plan.storey(0).gaps.values()]
    things += [shapely.box(*tag.box) & floor for tag in way_tags(plan, hall)]
    assert len(things) >= len(plan.mansion.openings) > 2
    assert all(any(tile.shape.buffer(0.002).covers(thing) for tile in tiles) for thing in things)


@pytest.mark.parametrize(
    ("high", "spans", "ends"),
    [
        (18, [], [0, 9, 18]),
        (17, [(7.5, 9.5)], [0, 7, 17]),
        (19, [(8.6, 9.4), (9.6, 10.4)], [0, 9.5, 19]),
        (20, [(9.5, 10.5)], [0, 6, 13, 20]),
    ],
)
def test_a_seam_moves_along_the_grid_then_off_it_and_then_costs_a_tile(high, spans, ends):
    _, found = seam_positions(0, high, 10, tuple(SeamObstacle(*each, OPENING) for each in spans))
    assert found in (ends, [high - each for each in ends[::-1]])


def test_an_arch_wider_than_the_paper_is_cut_only_once():
    cost, _ = seam_positions(0, 20, 10, (SeamObstacle(2, 17, OPENING),))
    assert cost // OPENING == 1


def test_each_tile_says_its_floor_in_the_mansions_own_numbers(printed):
    rooms = room("a", 0, 0, 14, 3, floor="marble"), room("b", 0, 3, 3, 6, floor="metal", carpet=True)
    house = mansion_of(*rooms, room("c", 3, 3, 6, 6))
    text = printed(house, "tiles").text
    assert [text.count(words) for words in ("Marble ×3", "Carpet ×0", "Dirt ×1")] == [2, 1, 1]
    assert "Marble ×5" in printed(replace(house, house_rules={"floors.marble.footsteps": 5}), "tiles").text
