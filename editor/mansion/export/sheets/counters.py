"""The counters: the Owner's secret ones, and then the markers and aids that everyone may see."""

from functools import partial

from mansion.export.layout.page import Page, Paper
from mansion.export.layout.typesetting import fill_columns
from mansion.export.sheets.counter_faces import BASE, GAP, figure_counter, item_counter
from mansion.export.sheets.markers import marker_blocks
from mansion.export.sheets.play_aids import light_template, turn_track
from mansion.export.sheets.sidebar import figures_on
from mansion.game.secrecy import without_secrets
from mansion.model.people import field_of_view
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths, people
from mansion.render.marks import Group, Marks, placement
from mansion.words import number

_PITCH = BASE.width + GAP
_VIEWS = [field_of_view("alert"), field_of_view("interested"), field_of_view("distracted")]


def pages(plan: Plan, paper: Paper) -> list[Page]:
    """The pages of counters and markers to cut out."""
    return _secret_pages(plan, paper) + _public_pages(without_secrets(plan), paper)


def _public_pages(plan: Plan, paper: Paper) -> list[Page]:
    area = paper.above_footer
    blocks = [*marker_blocks(plan.rules, area.width), light_template(plan.rules, area.width), turn_track(area.width)]

    def draw(marks: Marks, progress: Progress) -> Marks:
        return [*marks, *paper.footer("Markers. They hold no secret.")]

    return [Page(paper.size, partial(draw, marks)) for marks in fill_columns(blocks, [area])]


def _secret_pages(plan: Plan, paper: Paper) -> list[Page]:
    """One-inch counters for the figures, the treasure and the lights that stand on no tile."""
    mansion, badges = plan.mansion, people.badges(plan.mansion)
    counters = [
        *(figure_counter(badges[each.id], plan.name_of(each), _VIEWS) for each in figures_on(plan, None)),
        *map(item_counter, plan.treasures),
        *(item_counter(light) for light in mansion.lights if not plan.room_of(light)),
    ]
    body = paper.body
    columns, rows = (int((side - BASE.width) / _PITCH) + 1 for side in (body.width, body.height))

    def draw(pageful: list[Marks], progress: Progress) -> Marks:
        marks: Marks = []
        for index, counter in enumerate(pageful):
            at = body.origin + _PITCH * complex(index % columns, index // columns)
            marks.append(Group(counter, placement(at, origin=BASE.origin), paths.rectangle(BASE)))
        views = ", ".join(f"{number(view)}°" for view in _VIEWS[::-1])
        subtitle = f"Counters. The point shows the facing, and the wedges views of {views}."
        return [*marks, *paper.header(mansion.title, subtitle, secret=True), *paper.footer("Counters")]

    each_page = columns * rows
    pagefuls = (counters[first : first + each_page] for first in range(0, len(counters), each_page))
    return [Page(paper.size, partial(draw, pageful)) for pageful in pagefuls]
