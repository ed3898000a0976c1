"""What the furnisher promises, on seeded rooms of odd shapes and on whole houses."""

from dataclasses import replace
from functools import cache
from itertools import combinations
from random import Random

import numpy as np
import pytest
import shapely

import mansion as public
from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.edit.items import add_items
from mansion.errors import MansionError
from mansion.generate.furnishing.arrangement import Arrangement
from mansion.generate.furnishing.detours import first_detour
from mansion.generate.furnishing.furnish import furnish
from mansion.generate.furnishing.hallway_recipes import HALLWAY_RECIPES
from mansion.generate.furnishing.recipes import RECIPES, purpose_of
from mansion.generate.furnishing.survey import LevelSurveyor, outline_of, rectangle
from mansion.geometry.plane import as_shape, heading, pair, point, rotation
from mansion.model.furniture_styles import STYLES, WALL_GAP
from mansion.model.items import Fixture, Light, Stairs
from mansion.model.routes import CircleRoute
from mansion.plan.layout import Layout
from mansion.plan.plan import plan_of
from named_items import fixture, guard, line, mansion_of, opening, room
from odd_rooms import PURPOSES, odd_room
from random_mansions import random_mansion
from samples import sample

ROOMS = [(purpose, seed) for purpose in PURPOSES for seed in range(2)]
every_room = pytest.mark.parametrize(("purpose", "seed"), ROOMS)
MAIN_PIECES = {
    "master_bedroom": "bed",
    "bedroom": "bed",
    "guest_room": "bed",
    "barracks": "bed",
    "kitchen": "stove",
    "toilet": "privy",
    "bathroom": "bath",
    "vault": "safe",
    "trophy_room": "display_case",
    "dining room": "table",
    "drawing room": "fireplace",
    "library": "shelf",
    "study": "desk",
    "ballroom": "piano",
}


@cache
def furnished(purpose, seed):
    bare = mansion_of(*odd_room(purpose, seed))
    return bare, furnish(bare, None, seed)


def pieces(result):
    return [item for item in result.items if item.kind == "furniture"]


def floor_of(mansion):
    return shapely.Polygon(mansion.rooms[0].outline)


def stripped(name, **changes):
    house = sample(name)
    return replace(house, lights=(), fixtures=[each for each in house.fixtures if not each.is_rectangle], **changes)


def assert_does_no_harm(before, result):
    old, new = plan_of(before), plan_of(result.mansion)
    assert {*result.mansion.items} == {*before.items, *result.items}
    assert {(each.code, *each.ids) for each in findings(new)} <= {(each.code, *each.ids) for each in findings(old)}
    assert bill_of(new).total == pytest.approx(bill_of(old).total + result.price)
    for figure in before.figures:
        was, now = old.lap(figure).track(range(60)), new.lap(figure).track(range(60))
        assert now.at == pytest.approx(was.at, abs=1e-5)
        assert new.lap(figure).length == pytest.approx(old.lap(figure).length)


@every_room
def test_a_room_gets_what_its_kind_needs_and_breaks_no_rule(purpose, seed):
    bare, result = furnished(purpose, seed)
    assert_does_no_harm(bare, result)
    assert pieces(result)
    if purpose in MAIN_PIECES and not result.rooms[0].shortfall:
        assert MAIN_PIECES[purpose] in {piece.style for piece in pieces(result)}
    assert sum(outline_of(piece).area for piece in pieces(result)) < 0.36 * floor_of(bare).area


def test_hardly_any_room_goes_short():
    assert sum(bool(furnished(*case)[1].rooms[0].shortfall) for case in ROOMS) <= len(ROOMS) / 40


@every_room
def test_pieces_stand_inside_the_walls_and_apart(purpose, seed):
    bare, result = furnished(purpose, seed)
    outlines = [*map(outline_of, pieces(result))]
    assert floor_of(bare).buffer(-WALL_GAP + 0.005).contains(shapely.union_all(outlines))
    assert not any(one.intersects(other) for one, other in combinations(outlines, 2))


@every_room
def test_backs_are_to_the_wall(purpose, seed):
    bare, result = furnished(purpose, seed)
    for piece in pieces(result):
        if piece.style in ("bed", "wardrobe", "shelf", "stove", "fireplace", "sideboard", "dresser", "privy", "bath"):
            back = point(piece.at) + heading(piece.angle) * piece.size[1] / 2
            gap = floor_of(bare).boundary.distance(rectangle(back, (piece.size[0], 1e-6), piece.angle))
            is_curved = len(bare.rooms[0].outline) >= 8
            assert gap < WALL_GAP + (0.31 if is_curved else 0.001), piece


@every_room
def test_no_seat_faces_a_wall(purpose, seed):
    bare, result = furnished(purpose, seed)
    for seat in (piece for piece in pieces(result) if piece.style in ("chair", "armchair", "sofa")):
        assert floor_of(bare).contains(as_shape(point(seat.at) - heading(seat.angle) * (seat.size[1] / 2 + 0.6)))


@every_room
def test_openings_stairs_and_treasure_are_clear(purpose, seed):
    bare, result = furnished(purpose, seed)
    everything = shapely.union_all([*map(outline_of, pieces(result))])
    tall = shapely.union_all([outline_of(piece) for piece in pieces(result) if STYLES[piece.style].is_tall])
    for gap in plan_of(bare).storey(0).gaps.values():
        span = shapely.LineString([(gap.start.real, gap.start.imag), (gap.end.real, gap.end.imag)])
        if gap.opening.kind == "window":
            assert not tall.intersects(span.buffer(0.7, cap_style="flat"))
        else:
            assert not everything.intersects(span.buffer(0.99, cap_style="flat"))
    assert not any(everything.intersects(rectangle(point(each.at), (1, 2.8), each.angle)) for each in bare.stairs)
    assert all(everything.distance(shapely.Point(each.at)) > 0.75 for each in bare.fixtures)


@every_room
def test_a_way_joins_all_doors(purpose, seed):
    bare, result = furnished(purpose, seed)
    free = floor_of(bare).difference(shapely.union_all([*map(outline_of, pieces(result))])).buffer(-0.35)
    places = [shapely.Point(each.at) for each in (*bare.openings, *bare.fixtures) if each.kind != "window"]
    assert any(shapely.dwithin(patch, places, 0.5).all() for patch in shapely.get_parts(free))


@every_room
def test_one_flame_leaves_some_shadow(purpose, seed):
    bare, result = furnished(purpose, seed)
    (light,) = result.mansion.lights
    assert light.kind != "electric"
    assert floor_of(bare).contains(shapely.Point(light.at))
    corners = shapely.get_coordinates(floor_of(bare).buffer(-0.05)).tolist()
    assert min(spot["light"] for spot in public.probe(result.mansion, corners)["points"]) == 0


@every_room
def test_a_room_has_at_most_one_rug_and_carpet_has_none(purpose, seed):
    bare, result = furnished(purpose, seed)
    rugs = [item for item in result.items if item.kind == "rug"]
    assert len(rugs) <= 1
    if rugs:
        assert floor_of(bare).contains(outline_of(rugs[0]))
        carpeted = replace(bare, rooms=[replace(bare.rooms[0], carpet=True)])
        assert "rug" not in {item.kind for item in furnish(carpeted, None, seed).items}


@pytest.mark.parametrize("seed", range(5))
def test_no_rug_silences_the_approach_to_the_treasure(seed):
    house = mansion_of(
        room("bedroom", 0, 0, 6, 6, "master_bedroom"),
        room("passage", 6, 2, 20, 4, "corridor"),
        opening("door", 6, 3),
        fixture("gem", 3, 3, "treasure"),
    )
    (rug,) = (item for item in furnish(house, None, seed).items if item.kind == "rug")
    assert outline_of(rug).bounds[0] >= 9


@pytest.mark.parametrize("name", ["manor", "cottage", "four-levels"])
def test_a_stripped_house_is_refurnished_without_harm(name):
    house = stripped(name)
    assert_does_no_harm(house, result := furnish(house, None, 1))
    assert result.items


@pytest.mark.parametrize("seed", range(8))
def test_a_muddled_house_is_furnished_without_harm(seed):
    house = random_mansion(seed)
    assert_does_no_harm(house, furnish(house, [each.id for each in house.rooms], seed))


@pytest.mark.parametrize(("seed", "purpose"), [*enumerate(PURPOSES)])
def test_no_lap_changes(purpose, seed):
    bare, random = mansion_of(*odd_room(purpose, seed)), Random(seed)
    inner = shapely.get_coordinates(floor_of(bare).buffer(-0.7)).tolist()
    walkers = guard("in", line(random.choice(inner), (9, 9))), guard("over", line(*random.sample(inner, 2)))
    house = add_items(bare, *walkers)
    assert_does_no_harm(house, furnish(house, None, seed))


def test_a_circle_is_kept_clear():
    walker = public.Civilian(id="c", kind="guest", route=CircleRoute(centre=(4, 4), radius=2))
    house = mansion_of(room("garden", 0, 0, 8, 8, "courtyard"), walker)
    ring = shapely.Point(4, 4).buffer(2).exterior
    assert min(ring.distance(outline_of(piece)) for piece in pieces(furnish(house))) > 0.45


def test_a_piece_that_makes_another_way_shorter_is_noticed():
    block = fixture("block", 5, 3, size=(2, 3))
    plan = plan_of(mansion_of(room("hall", 0, 0, 10, 6), block, guard("g", line((1, 3.01), (9, 3.01)))))
    survey = LevelSurveyor(plan, 0).survey(plan.mansion.rooms[0])
    arrangements = [Arrangement(survey, RECIPES["hallway"], np.random.default_rng(0))]
    assert first_detour(plan, arrangements, [[fixture("near", 5, 0.9, size=(3, 0.8))]])
    assert not first_detour(plan, arrangements, [[fixture("far", 1, 0.5, size=(1, 0.5))]])


def test_a_seed_repeats_and_another_differs():
    house = stripped("cottage", budget=None)
    assert furnish(house, None, 5) == furnish(house, None, 5)
    assert len({furnish(house, None, seed).mansion.fixtures for seed in (-1, 0, 1, 2**70)}) == 4


def test_only_bare_rooms_are_furnished_unless_named():
    bed = fixture("bed1", 3, 1.1, size=(1.5, 2), style="Bed")
    own = bed, Light(id="lamp", kind="gas", at=(5.5, 4.5), lit=False), fixture("mat", 3, 4, "rug")
    house = mansion_of(room("used", 0, 0, 6, 6, "bedroom"), room("bare", 6, 0, 12, 6, "bedroom"), *own)
    assert [each.room.id for each in furnish(house).rooms] == ["bare"]
    result = furnish(house, ["used"])
    assert_does_no_harm(house, result)
    assert {item.kind for item in result.items} == {"furniture"}
    assert "bed" not in {piece.style for piece in result.items}
    assert all(outline_of(piece).distance(outline_of(bed)) > 0.1 for piece in result.items)


def three_bedrooms(**settings):
    return mansion_of(*(room(f"r{n}", 6 * n, 0, 6 * n + 6, 6, "bedroom", carpet=True) for n in range(3)), **settings)


@pytest.mark.parametrize(("money", "each"), [(15, ["bed"]), (45, ["bed", "candle"])])
def test_essentials_come_first_in_every_room(money, each):
    result = furnish(three_bedrooms(budget=money - 15))  # the carpets pay $15
    assert [[item.noun for item in one.items] for one in result.rooms] == [each] * 3
    assert {one.shortfall for one in result.rooms} == {"The budget ran out."}


@pytest.mark.parametrize("seed", range(10))
def test_the_budget_is_kept_under_any_prices(seed):
    random = Random(seed)
    keys = ("fixtures.furniture", "fixtures.rug", "lights.candle", "lights.torch", "lights.gas")
    rules = {f"{key}.price": random.choice([-7, 0, 0.1, 3.33, 12, 60]) for key in keys}
    items = [item for n in range(3) for item in odd_room(random.choice(PURPOSES), seed * 3 + n, 14 * n)]
    house = mansion_of(*items, house_rules=rules, budget=random.uniform(0, 200))
    before, after = bill_of(plan_of(house)), bill_of(plan_of(furnish(house, None, seed).mansion))
    assert after.total <= max(before.total, house.budget)


def test_the_limit_on_furniture_is_kept(monkeypatch):
    monkeypatch.setattr("mansion.generate.furnishing.spending.MAX_FURNITURE", 4)
    result = furnish(three_bedrooms())
    assert len(pieces(result)) == 4
    assert all("limit" in each.shortfall for each in result.rooms)


@pytest.mark.parametrize("side", [0.1, 0.5, 1.5])
def test_a_room_that_is_too_small_says_so(side):
    (result,) = furnish(mansion_of(room("box", 0, 0, side, side, "bedroom"))).rooms
    assert result.shortfall == "No bed fits and leaves the way clear."


def test_rooms_that_coincide_are_left_bare():
    assert not furnish(mansion_of(room("a", 0, 0, 5, 5), room("b", 0, 0, 5, 5))).items


@pytest.mark.parametrize("has_holes", [False, True])
def test_the_walls_of_a_room_within_a_room_are_walls(has_holes, monkeypatch):
    house = mansion_of(room("hall", 0, 0, 12, 9, name="Library"), room("in", 3, 3, 9, 6, "vault"), opening("d", 4, 6))
    hole = shapely.box(3, 3, 9, 6)
    if has_holes:
        shapes = {"hall": shapely.box(0, 0, 12, 9).difference(hole), "in": hole}
        monkeypatch.setattr(Layout, "shape", lambda _, each: shapes[each.id])
    away = []
    for seed in range(4):
        outer, inner = furnish(house, None, seed).rooms
        assert all(hole.contains(shapely.Point(item.at)) for item in inner.items)
        outlines = [outline_of(item) for item in outer.items if isinstance(item, Fixture)]
        assert not any(each.intersects(shapely.box(3.5, 6, 4.5, 7)) for each in outlines)
        away += [hole.distance(each) for each in outlines]
    assert min(away) == pytest.approx(WALL_GAP)


def test_the_head_of_the_stairs_is_clear():
    flight = Stairs(id="up", at=(0.7, 1.2))
    result = furnish(mansion_of(room("landing", 0, 0, 5, 5, "stairway", level=1), flight))
    assert all(outline_of(piece).distance(shapely.box(0.2, 0.3, 1.2, 2.1)) > 0.1 for piece in pieces(result))
    assert {item.level for item in result.items} == {1}


@pytest.mark.parametrize(
    ("kind", "name", "purpose"),
    [
        *(("hallway", name.upper(), name) for name in HALLWAY_RECIPES),
        ("corridor", "West cellar passage", "cellar"),
        ("stairway", "Cellar steps", "cellar"),
        ("hallway", "Cellar storeroom", "storeroom"),
        ("hallway", "Old library", "library"),
        ("hallway", "The Dining-Room (east)", "dining room"),
        ("hallway", "Understudy’s hall", "hallway"),
        ("bedroom", "Study", "bedroom"),
    ],
)
def test_a_hallway_is_known_by_its_name(kind, name, purpose):
    assert purpose_of(room("r", 0, 0, 4, 4, kind, name=name)) == purpose


def test_an_unknown_room_is_refused():
    with pytest.raises(MansionError, match='no room with the id "r9"'):
        furnish(three_bedrooms(), ["r0", "r9"])


@pytest.mark.parametrize("angle", [0, 35])
@pytest.mark.parametrize(
    ("kind", "outline", "count"),
    [
        ("corridor", [0, 20, 20 + 2j, 2j], 3),
        ("corridor", [0, 12, 12 + 12j, 10 + 12j, 10 + 2j, 2j], 3),
        ("hallway", [0, 20, 20 + 16j, 16j], 3),
    ],
)
def test_a_long_or_large_room_gets_several_lights_well_apart(kind, outline, count, angle):
    hall = replace(room("hall", 0, 0, 1, 1, kind), outline=[pair(at * rotation(angle)) for at in outline])
    lights = furnish(mansion_of(hall)).mansion.lights
    assert len(lights) >= count
    assert all(shapely.Polygon(hall.outline).contains(shapely.Point(light.at)) for light in lights)
    assert min(abs(point(one.at) - point(other.at)) for one, other in combinations(lights, 2)) > 3.5


def test_a_generator_room_gets_one_generator_if_the_budget_allows():
    def generators(mansion):
        return [each for each in furnish(mansion, ["plant"]).mansion.fixtures if each.kind == "generator"]

    house = mansion_of(room("plant", 0, 0, 4, 5, "generator_room"), house_rules={"fixtures.generator.price": 100})
    assert len(generators(house)) == len(generators(furnish(house).mansion)) == 1
    assert not generators(replace(house, budget=99))
    result = furnish(house)
    assert all(outline_of(piece).distance(shapely.Point(generators(house)[0].at)) > 0.5 for piece in pieces(result))


def test_a_room_with_its_own_seed_changes_alone():
    def places(result):
        return [[item.at for item in each.items] for each in result.rooms]

    before, after = (places(furnish(three_bedrooms(), None, 0, seeds)) for seeds in ({}, {"r1": 1}))
    assert [one == other for one, other in zip(before, after, strict=True)] == [True, False, True]
