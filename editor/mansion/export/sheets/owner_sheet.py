"""The Owner's secret pack: maps, a card for each figure, the bill, the findings and the rules in force."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from mansion.audit.check import findings
from mansion.audit.finding import Finding
from mansion.caching import cached
from mansion.export.layout.map_pages import MapPages
from mansion.export.layout.map_view import map_extent
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.shared_marks import SharedMarks
from mansion.export.layout.typesetting import TextBlock, fill_columns, footnote, heading, paragraph, spacer, stacked
from mansion.export.options import ExportOptions
from mansion.export.sheets import rules_sheet
from mansion.export.sheets.figure_cards import figure_card
from mansion.export.sheets.house_rules import house_rules
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.sidebar import bill_table, figure_list, figures_on, items_on, map_key
from mansion.export.sheets.tile_references import tile_numbers
from mansion.geometry.plane import point
from mansion.model.items import Fixture, Light, Opening, Stairs
from mansion.model.limits import MAX_NAME
from mansion.plan.plan import Plan, plan_of
from mansion.plan.squares import describe_square
from mansion.progress import Progress
from mansion.render import people, routes
from mansion.render.level import flatten_layers
from mansion.render.marks import Mark, Marks, Text
from mansion.render.theme import DANGER, INK

_GUTTER = 0.3
_LEGIBLE_SCALE = 0.25
"""The least scale at which the names and symbols can be read."""
_LEAST_TYPE = 5.5 / 72
"""The smallest readable size of the numbers along a route, in inches."""

_findings = cached(findings)


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the Owner's pack: the maps, the figures' cards, and then the bill, findings and rules."""
    paper, levels = Paper.of(options), options.levels(plan)
    maps = [page for level in levels for page in _map_pages(plan, level, options).pages(_legible_scale(plan, level))]
    return [
        *maps,
        *_text_pages(plan, paper, "Figures", _cards(plan, paper, options.level, options.conditions.turns)),
        *_text_pages(plan, paper, "The bill, the findings and the rules", _bill_and_rules(plan, paper)),
        *paper.pages(plan.mansion.title, rules_sheet.subtitle(plan), rules_sheet.bodies(plan, paper), secret=True),
    ]


def _legible_scale(plan: Plan, level: int) -> float:
    laps = map(plan.lap, plan.mansion.figures)
    turns = [turn for lap in laps for turn, pose in routes.turn_ends(lap) if pose.level == level]
    marks = routes.turn_number(str(max(turns)), 0, 0, INK) if turns else []
    return max([_LEGIBLE_SCALE, *(_LEAST_TYPE / mark.size for mark in marks if isinstance(mark, Text))])


def _map_pages(plan: Plan, level: int, options: ExportOptions) -> MapPages:
    mansion = plan.mansion

    def column(width: float) -> list[TextBlock]:
        note = footnote("The number after a room’s name is its tile’s.", width)
        return [*map_key(plan, items_on(plan, level), width), *figure_list(plan, level, width), *note]

    return MapPages(
        options=options,
        world=map_extent(plan),
        marks=SharedMarks(partial(_map_marks, plan, level)),
        title=mansion.title,
        subtitle=f"Owner’s map · {mansion.level_name(level)}",
        sidebar=column,
        moon=mansion.moon,
        secret=True,
    )


def _map_marks(plan: Plan, level: int) -> list[Mark]:
    numbers = tile_numbers(plan.mansion.rooms)
    names = {id: f"{plan.names[id][: MAX_NAME // 2]} #{number}" for id, number in numbers.items()}
    rooms = tuple(replace(room, name=names[room.id]) for room in plan.mansion.rooms)
    return flatten_layers(printed_layers(plan_of(replace(plan.mansion, rooms=rooms)), level))


def _text_pages(plan: Plan, paper: Paper, subject: str, bodies: list[Marks]) -> list[Page]:
    def draw(index: int, progress: Progress) -> Marks:
        header = paper.header(plan.mansion.title, subject, secret=True)
        return [*header, *bodies[index], *paper.footer(f"{subject}: page {index + 1} of {len(bodies)}")]

    return [Page(paper.size, partial(draw, index)) for index in range(len(bodies))]


@cached
def _cards(plan: Plan, paper: Paper, level: int | None, turns: int) -> list[Marks]:
    badges = people.badges(plan.mansion)
    cards = [figure_card(plan, each, badges[each.id], turns, paper.body.width) for each in figures_on(plan, level)]
    return fill_columns(cards, [paper.body])


def _finding_text(plan: Plan, finding: Finding) -> str:
    """A finding in words, with the place of the thing that it is about, since paper cannot be clicked."""
    thing = plan.items.get(finding.ids[0]) if finding.ids else None
    place = ""
    if isinstance(thing, Fixture | Light | Opening | Stairs):
        place = f" ({describe_square(plan, point(thing.at), thing.level)})"
    return f"{finding.severity.title()}{place}: {finding.message}"


@cached
def _bill_and_rules(plan: Plan, paper: Paper) -> list[Marks]:
    body = paper.body
    width = (body.width - _GUTTER) / 2

    def section(title: str, entries: Iterable[tuple[str, str]]) -> list[TextBlock]:
        # A long entry is left as lines, so that it can run on into the next column.
        blocks = []
        for text, colour in entries:
            lines = paragraph(text, width, colour)
            blocks += [stacked(lines), spacer(0.05)] if len(lines) < 12 else [*lines, spacer(0.05)]
        return [spacer(0.15), heading(title, width), *blocks] if blocks else []

    def placed(at: tuple[float, float], level: int) -> str:
        return describe_square(plan, point(at), level)

    found = [(_finding_text(plan, each), DANGER if each.severity == "error" else INK) for each in _findings(plan)]
    blocks = [
        *bill_table(plan, width, whole=True),
        *section("The treasure", ((f"{placed(each.at, each.level)}.", INK) for each in plan.treasures)),
        *section("Notes", ((f"{placed(note.at, note.level)}: {note.text}", INK) for note in plan.mansion.notes)),
        *section("Findings", found or [("The mansion breaks no rule.", INK)]),
        *section("House rules", ((rule, INK) for rule in house_rules(plan.mansion.house_rules) or ["None."])),
    ]
    return fill_columns(blocks, [body._replace(east=body.west + width), body._replace(west=body.east - width)])
