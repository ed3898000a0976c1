"""A generated house's decoys are lit so that the treasure's room is not the brightest."""

from mansion.audit.decoys import findings
from mansion.generate.decoys import with_decoys
from mansion.model.items import Light
from mansion.plan.plan import Plan
from named_items import fixture, mansion_of, room

HOUSE = mansion_of(
    *(room(id, 5 * index, 0, 5 * index + 5, 5, "hallway") for index, id in enumerate("abc")),
    room("trophies", 15, 0, 20, 5, "trophy_room"),
    fixture("gold", 17, 2, "treasure"),
    *(Light(id=f"candle{index}", kind="candle", at=(5 * index + 1, 1)) for index in range(3)),
    Light(id="lamp", kind="gas", at=(16, 1)),
)


def kinds_of_light(mansion):
    return sorted(light.kind for light in mansion.lights)


def test_a_decoy_is_lit_as_brightly():
    hidden = with_decoys(HOUSE, lambda mansion: True)
    assert (kinds_of_light(hidden), [*findings(Plan(hidden))]) == (["candle", "candle", "gas", "gas"], [])


def test_the_treasure_is_dimmed_where_that_is_too_dear():
    hidden = with_decoys(HOUSE, lambda mansion: kinds_of_light(mansion).count("gas") < 2)
    assert (kinds_of_light(hidden), [*findings(Plan(hidden))]) == (["candle"] * 4, [])


def test_the_lights_stay_where_no_change_can_be_afforded():
    kept = with_decoys(HOUSE, lambda mansion: False)
    assert (kept.lights, sum(each.decoy for each in kept.rooms)) == (HOUSE.lights, 2)
    assert [each.code for each in findings(Plan(kept))] == ["treasure-room-obvious"]
