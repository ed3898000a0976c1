"""A figure has one name, and no figure, square or section of a map is named like another."""

from mansion.export.layout.sections import sections_of
from mansion.geometry.plane import Box
from mansion.model.items import Civilian, Guard, Room
from mansion.model.mansion import Mansion
from mansion.model.routes import Post
from mansion.plan.plan import plan_of
from mansion.plan.squares import square_name
from mansion.render.people import badges

POST = Post(at=(1, 1), facing=0)
HALL = Room(id="hall", kind="foyer", outline=((0, 0), (30, 0), (30, 9), (0, 9)))
GUARDS = Guard(id="a", kind="green", route=POST), Guard(id="b", kind="elite", name="Jenkins", route=POST)
PLAN = plan_of(Mansion(rooms=(HALL,), guards=GUARDS, civilians=(Civilian(id="c", kind="servant", route=POST),)))


def test_a_figures_name_starts_with_the_tag_on_its_symbol():
    assert [PLAN.names[each] for each in "abc"] == ["G1 Green guard", "G2 Jenkins", "C1 Servant"]
    assert {id: badge.tag for id, badge in badges(PLAN.mansion).items()} == PLAN.tags


def test_figures_squares_and_sections_share_no_name():
    squares = {square_name(HALL, complex(x + 0.5, y + 0.5)) for x in range(30) for y in range(9)}
    sections = [each.name for each in sections_of(Box(0, 0, 30, 9), 3 + 3j, 0)]
    assert (sections[:2], sections[10], sections[-1]) == (["A", "B"], "K", "AD")
    assert len({*squares, *sections, *PLAN.tags.values()}) == 270 + 30 + 3
