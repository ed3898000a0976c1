"""The players' picture shows all that the thieves know, and nothing else."""

import random
from dataclasses import replace

import pytest
import shapely

from mansion.game import overruling
from mansion.game.dice import Dice
from mansion.game.knowledge import known
from mansion.game.known_house import known_levels
from mansion.game.orders import Order
from mansion.game.start import NewThief, start_game
from mansion.game.step import step
from mansion.game.world import World
from mansion.geometry.plane import as_shape
from mansion.model.items import Light, Note, Stairs
from mansion.model.mansion import LevelInfo
from mansion.overlays.explain import explain
from mansion.overlays.players_view import players_view
from mansion.plan.laps import Pose
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from mansion.render.players import players_image
from named_items import civilian, fixture, guard, line, mansion_of, opening, post, room

SEEN = (
    room("foyer", 0, 0, 6, 5, "foyer", floor="marble"),
    room("parlour", 0, 5, 6, 10, carpet=True),
    room("gallery", 6, 0, 9, 10, "corridor"),
    opening("front", 0, 2.5),
    opening("to_gallery", 6, 2.5, "arch"),
    opening("to_parlour", 3, 5),
    opening("to_wing", 9, 1),
    opening("to_study", 9, 9, "arch"),
    opening("back", 24, 1),
    opening("pane", 0, 7.5, "window"),
    *(opening(f"window{x}{level}", x, 0, "window", level=level) for x in (10.5, 22) for level in (0, 1)),
    Light(id="porch", kind="gas", at=(-1, 8)),
    Light(id="torch", kind="torch", at=(1, 3)),
    Light(id="lamp", kind="gas", at=(4, 7)),
    Light(id="spill", kind="gas", at=(9.7, 9.2)),
    fixture("rug", 3, 2.5, "rug", size=(3, 2)),
    fixture("mat", 4, 3, "rug", size=(3, 2)),
    fixture("sofa", 2, 7, size=(1, 2), style="sofa"),
    guard("sentry", post(5, 6, 90)),
    civilian("maid", post(7.5, 2, 0), "servant"),
)
"""What the thieves come to see, but for the lamp `spill`, of which they see only the light."""
TURNS = (
    Order(1, (Spot(-0.5 + 2.5j, 0),), "open", "front", 90),
    Order(1, (Spot(1.5 + 2.5j, 0),), "snuff", "torch", 90),
    Order(1, (Spot(3 + 4.3j, 0),), "open", "to_parlour", 180),
    Order(1, (), "moss_arrow", Spot(3 + 3j, 0), 90),
)


def with_secrets(seed):
    """A mansion in which all but `SEEN` and the outline is drawn by lot, and so are the names and the order."""
    rng = random.Random(seed)
    x, y, upper = rng.uniform(12, 16), rng.uniform(3, 7), rng.uniform(12, 20)
    kinds = ["bedroom", "vault", "kitchen", "courtyard", "toilet"]

    def somewhere():
        return rng.uniform(x + 1, 23), rng.uniform(1, 9)

    items = [
        *SEEN,
        room("wing", 9, 0, x, y, rng.choice(kinds), decoy=rng.random() < 0.5),
        room("study", 9, y, x, 10, rng.choice(kinds)),
        room("far", x, 0, 24, 10, rng.choice(kinds), floor=rng.choice(["wood", "dirt"])),
        room("loft", 0, 0, upper, 10, level=1),
        room("attic", upper, 0, 24, 10, level=1),
        room("cellar", 18, -rng.uniform(1, 9), rng.uniform(25, 35), 9, level=-1 - seed % 2),
        opening("inner", x, y / 2, rng.choice(["door", "arch", "window"])),
        Stairs(id="stairs", at=somewhere()),
        fixture("gem", *somewhere(), "treasure"),
        fixture("generator", *somewhere(), "generator"),
        *(fixture(f"piece{each}", *somewhere(), angle=rng.uniform(0, 90)) for each in range(rng.randrange(4))),
        fixture("desk", rng.uniform(10.6, 11.4), 8.5),
        Light(id="by_window", kind=rng.choice(["candle", "torch"]), at=(rng.uniform(21, 23), 0.5)),
        Light(id="upstairs", kind="electric", at=(rng.uniform(1, 9), 1), level=1),
        *(guard(f"guard{each}", line((23, 1), (23, rng.uniform(2, 9)))) for each in range(seed % 3)),
        guard("outdoors", post(rng.uniform(26, 32), rng.uniform(3, 7))),
        civilian("cook", post(*somewhere())),
        Note(id="note", at=(rng.uniform(1, 5), 2), text=f"Secret {seed}"),
    ]
    rng.shuffle(items)
    named = (replace(each, name=f"Name {rng.random()}") for each in items)
    return mansion_of(*named, name=f"House {seed}", moon=270, levels=(LevelInfo(level=0, name=f"Level {seed}"),))


def begin(seed, at=-3 + 2.5j, contacts=0):
    world = World(plan_of(with_secrets(seed)), boredom=False)
    thief = NewThief("t1", Pose(at, 0, 90), kit=("moss_arrow",))
    return world, start_game(world, [thief], Dice(1), contacts=contacts)[0]


def played(seed):
    """The world, and the state at the start and after each turn."""
    world, state = begin(seed)
    states = [state]
    for order in TURNS:
        for orders in ({"t1": order}, *[{}] * 5):
            state, _ = step(world, state, orders, Dice(1))
        states.append(state)
    return world, states


def pictures(world, states):
    views = [players_view(world, state, 0) for state in states]
    views += [players_view(world, states[-1], level) for level in (-1, 1)]
    return [players_image(view, 640, 360) for view in views]


@pytest.fixture(scope="module")
def first():
    world, states = played(0)
    return world, states, pictures(world, states)


def light_at(view, at):
    return max((band.level for band in view.light if band.area.contains(as_shape(at))), default=0)


@pytest.mark.parametrize("seed", range(1, 7))
def test_mansions_that_differ_only_in_secrets_give_the_same_pixels_turn_after_turn(first, seed):
    world, states = played(seed)
    assert [one == other for one, other in zip(pictures(world, states), first[2], strict=True)] == [True] * 7
    assert known_levels(world, known(world, states[-1])) == [0, 1]


def test_each_turn_shows_what_they_have_learnt(first):
    world, states, drawn = first
    assert all(one != other for place, one in enumerate(drawn) for other in drawn[:place])
    start, end = (players_view(world, state, 0) for state in (states[0], states[-1]))
    assert (start.house.outline.area, len(start.house.openings)) == (240, 5)
    assert [(each.name, each.source) for each in end.house.rooms if each.name] == [
        ("Corridor", "laid"),
        ("Foyer", "laid"),
    ]
    assert [each.lit for each in end.house.on_table if each.at == (1, 3)] == [False]
    assert sum(each.is_open for each in end.house.openings) == 2


def test_the_light_in_a_laid_room_is_the_games_own_even_from_a_room_that_is_not_laid(first):
    world, states, _ = first
    view, rng = players_view(world, states[-1], 0), random.Random(0)
    for at in (complex(rng.uniform(0, 9), rng.uniform(0, 10)) for _ in range(100)):
        assert light_at(view, at) == world.surroundings(states[-1]).light_at(Spot(at, 0))
    assert (light_at(view, 8.5 + 9j), light_at(view, 9.5 + 9j)) == (5, 0)


def test_light_from_the_window_of_an_unseen_room_shows_only_to_a_thief_on_that_side():
    for thief_at, is_seen in ((-3 + 2.5j, False), (26 - 3j, True)):
        world, state = begin(0, thief_at)
        lamp = complex(*world.plan.items["by_window"].at)
        outside = 22 + (22 - lamp) / 2
        true_light = world.surroundings(state).light_at(Spot(outside, 0))
        assert ("far" in state.laid, true_light > 0) == (False, True)
        assert light_at(players_view(world, state, 0), outside) == true_light * is_seen


def test_a_remembered_room_is_unlit_and_empty_and_keeps_what_they_last_saw(first):
    world, states, drawn = first
    state, _ = overruling.overrule(world, states[-1], overruling.swing_door, "to_parlour")
    state, _ = overruling.overrule(world, state, overruling.set_laid, "parlour", False)
    view = players_view(world, state, 0)
    assert [each.source for each in view.house.rooms if each.carpet] == ["remembered"]
    assert (len(view.house.off_table), light_at(view, 4.5 + 7j)) == (2, 0)
    for change in ((overruling.switch, "lamp", False), (overruling.move, "sentry", Spot(4 + 9j, 0))):
        state, _ = overruling.overrule(world, state, *change)
    assert players_image(players_view(world, state, 0), 640, 360) == players_image(view, 640, 360) != drawn[-3]


def test_contacts_add_what_the_thiefs_sheet_has():
    world, state = begin(1)
    state = state._replace(laid=frozenset(), explored=frozenset())
    views = [players_view(world, state._replace(contacts=contacts), 0) for contacts in range(7)]
    houses = [view.house for view in views]
    assert [any(room.name for room in each.rooms) for each in houses] == [False] * 2 + [True] * 5
    assert [each.guards for each in houses] == [None] * 3 + [3] * 4
    assert [len(each.beats) > 0 for each in houses] == [False] * 4 + [True] * 3
    assert [each.kind for each in houses[3].off_table] == ["generator"]
    assert {each.source for each in houses[5].rooms} == {"mapped"}
    assert shapely.union_all([each.floor for each in houses[5].rooms]).area == pytest.approx(240)
    assert "treasure" not in [getattr(each, "kind", "") for each in houses[6].off_table]
    assert "Vault" not in [each.name for each in houses[6].rooms]
    assert len({view.light for view in views}) == 1


def test_a_yard_within_the_house_is_roof_until_they_see_it():
    ring = [room("n", 0, 0, 9, 3), room("s", 0, 6, 9, 9), room("w", 0, 3, 3, 6), room("e", 6, 3, 9, 6)]
    things = opening("door", 3, 4.5), fixture("well", 4.5, 4.5), fixture("gem", 8, 8, "treasure")
    world = World(plan_of(mansion_of(*ring, *things)))
    for at, expected in ((-2 + 4j, (81, 0, 0)), (1 + 4j, (72, 1, 1))):
        state, _ = start_game(world, [NewThief("t1", Pose(at, 0, 90))], Dice(), contacts=0)
        house = players_view(world, state, 0).house
        assert (house.outline.area, len(house.openings), len(house.on_table)) == expected


def test_the_outline_from_their_contacts_shows_a_courtyard_and_its_door():
    items = room("hall", 0, 0, 4, 4), room("yard", 4, 0, 8, 4, "courtyard"), opening("door", 4, 2)
    world = World(plan_of(mansion_of(*items, fixture("gem", 1, 1, "treasure"))))
    for contacts in (0, 1):
        state, _ = start_game(world, [NewThief("t1", Pose(-2 + 2j, 0, 90))], Dice(), contacts=contacts)
        house = players_view(world, state, 0).house
        assert ([each.floor.bounds for each in house.rooms], len(house.openings)) == (
            [(4, 0, 8, 4)] * contacts,
            contacts,
        )


def test_an_electric_light_on_the_table_goes_out_with_a_generator_that_they_cannot_see():
    rooms = room("hall", 0, 0, 4, 4), room("shed", 4, 0, 8, 4)
    things = Light(id="bulb", kind="electric", at=(2, 2)), fixture("generator", 6, 2, "generator")
    world = World(plan_of(mansion_of(*rooms, *things, fixture("gem", 7, 1, "treasure"))))
    state, _ = start_game(world, [NewThief("t1", Pose(1 + 1j, 0, 90))], Dice(), contacts=0)
    for is_on in (False, True):
        state, _ = overruling.overrule(world, state, overruling.switch, "generator", is_on)
        view = players_view(world, state, 0)
        assert ([each.lit for each in view.house.on_table], bool(view.light)) == ([is_on], is_on)
        assert not known(world, state._replace(laid=frozenset())).power_off


def test_a_fireball_lights_the_players_picture_and_the_owners_overlay():
    world, state = begin(0, at=4 + 1j)
    state = state._replace(put_out=frozenset({"torch"}), fireballs=(burst := Spot(4.5 + 1j, 0),))
    bands = players_view(world, state, 0).light
    assert [band.level for band in bands if band.area.contains(as_shape(burst.at))] == [3]
    assert explain(world.plan, "light", Spot(4 + 1j, 0), world.conditions_in(state)) == "light 3: a fireball at 0.5 in"
