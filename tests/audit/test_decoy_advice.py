"""Advice on a treasure's room that a thief could pick out from its decoys."""

from itertools import combinations

import pytest

from mansion.audit.decoys import GUESSES, Guessing, findings
from mansion.edit.decoys import choose_decoys
from mansion.model.items import Light
from mansion.plan.decoys import chosen_decoys, doubt, treasure_room
from mansion.plan.plan import plan_of
from named_items import fixture, guard, line, mansion_of, opening, post, room
from samples import sample


def row_of_rooms(*items, decoys="bc"):
    rooms = [room(id, 5 * index, 0, 5 * index + 5, 5, name=id.upper()) for index, id in enumerate("abcde")]
    return plan_of(choose_decoys(mansion_of(*rooms, fixture("gold", 2, 2, "treasure"), *items), decoys))


def test_rooms_that_are_alike_need_no_advice():
    assert [*findings(row_of_rooms())] == []


@pytest.mark.parametrize(
    ("items", "tell"),
    [
        ([opening("w1", 7, 0, "window"), opening("w2", 12, 0, "window")], "has the fewest windows"),
        ([guard("g1", post(1, 1)), guard("g2", post(22, 1))], "is nearest to a guard and is nearest to a patrol"),
        ([guard("g1", line((22, -1), (22, -9), (2, -9), (2, -1)))], "is nearest to a patrol"),
        ([opening("d1", 10, 2)], "has the fewest ways in"),
        ([Light(id=f"l{x}", kind="gas", at=(x, 1)) for x in (1, 21)], "has the brightest light"),
    ],
)
def test_each_tell_is_named_and_the_fix_ends_it(items, tell):
    (found,) = findings(row_of_rooms(*items))
    assert f"can tell A from its decoys, B and C: it {tell}." in found.message
    assert [*findings(plan_of(found.fix.apply()))] == []


def test_no_fix_is_offered_where_no_other_room_would_do():
    (found,) = findings(row_of_rooms(guard("g", post(1, 1))))
    assert (found.code, found.ids, found.fix) == ("treasure-room-obvious", ("a", "b", "c"), None)


def test_ticks_that_do_nothing_are_reported():
    found = [*findings(row_of_rooms(decoys="abcd"))]
    assert [(each.code, each.ids) for each in found] == [("decoy-unused", ("a",)), ("decoy-unused", ("d",))]
    assert [each.id for each in found[0].fix.apply().rooms if each.decoy] == ["b", "c"]


@pytest.mark.parametrize("name", ["manor", "house"])
def test_no_believable_pair_leaves_fewer_tells_than_the_one_offered(name):
    plan = plan_of(sample(name))
    guessing = Guessing(plan, treasure_room(plan))
    rooms = [each for each in plan.mansion.rooms if each != treasure_room(plan) and doubt(plan, each) < 4]
    fewest = min(len(guessing.tells(pair)) for pair in combinations(rooms, 2))
    assert len(guessing.tells(guessing.best_decoys())) == fewest


@pytest.mark.parametrize("name", ["cottage", "manor", "grand-house"])
def test_guessing_does_no_better_than_chance_in_the_examples(name):
    plan = plan_of(sample(name))
    hits = Guessing(plan, treasure_room(plan)).hits(chosen_decoys(plan))
    by_windows_and_guards = [hit for guess, hit in zip(GUESSES, hits, strict=True) if "near" in guess.tell] + [hits[0]]
    assert max(*by_windows_and_guards, hits.mean()) <= 1 / 3
    assert hits.max() <= 1 / 2
