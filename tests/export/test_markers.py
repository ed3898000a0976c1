"""The markers, the light template and the turn track that follow the counters."""

from dataclasses import replace

import pytest

from mansion import probe
from mansion.export.sheets.play_aids import light_template
from mansion.geometry.plane import pair
from mansion.model.items import Light
from mansion.plan.plan import plan_of
from mansion.render.marks import Text
from named_items import guard, mansion_of, opening, post, room

BARE = mansion_of(room("a", 0, 0, 4, 5))


def test_every_mansion_gets_the_same_markers(printed):
    busy = mansion_of(
        *BARE.rooms,
        opening("door", 0, 2),
        *(guard(f"g{index}", post(1, 1)) for index in range(15)),
        *(Light(id=f"l{index}", kind="torch", at=(2, 2)) for index in range(15)),
    )
    few, many = (printed(each, "tiles", counters=True) for each in (BARE, busy))
    # Only the second has a page of figures, after its tile.
    assert all((few.pixels(page, 40) == many.pixels(page + 1, 40)).all() for page in (1, 2))
    text = " ".join(few.texts[-2:])
    words = ("Thief", "Unknown", "Destination", "Snuffed", "Open", "Body", "Bored", "Pursuing", "Phase", "template")
    assert [each for each in words if each not in text] == []
    assert "SECRET" not in text


@pytest.mark.parametrize(("paper", "margin"), [("a4", 0.35), ("letter", 1.25)])
def test_the_rings_are_an_inch_apart_on_any_paper(printed, paper, margin):
    pdf = printed(BARE, "tiles", counters=True, paper=paper, margin=margin)
    page = next(index for index, text in enumerate(pdf.texts) if "Light template" in text)
    depths = [south / 72 - margin for _, _, _, south in pdf.paths(page)[:8]]
    assert depths == pytest.approx([8, 7, 6, 5, 4, 3, 2, 1], abs=0.02)


def test_the_template_gives_the_light_that_a_probe_finds():
    house = replace(BARE, rooms=(), house_rules={"lights.torch.value": 7})
    marks = light_template(plan_of(house).rules, 7.5).marks
    numbers = [mark for mark in marks if isinstance(mark, Text) and mark.text.isdigit()]
    for index, kind in enumerate(("candle", "torch", "gas", "electric")):
        lane = numbers[8 * index : 8 * index + 8]
        lit = replace(house, lights=(Light(id="l", kind=kind, at=(0, 0)),), rooms=(room("a", -1, -1, 9, 9),))
        found = probe(lit, [pair(mark.at) for mark in lane])["points"]
        assert [point["light"] for point in found] == [int(mark.text) for mark in lane]
