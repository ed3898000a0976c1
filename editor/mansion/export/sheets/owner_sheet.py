"""The Owner's secret pack: the maps, the table of turns, the figures' cards, the house's lists and the rules."""

from collections.abc import Iterable, Iterator

from mansion.audit.check import findings
from mansion.audit.finding import Finding, split_dismissed
from mansion.audit.folding import by_kind, summary_of
from mansion.caching import cached
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.tables import table
from mansion.export.layout.typesetting import TextBlock, fill_columns, footnote, heading, paragraph, spacer, stacked
from mansion.export.options import ExportOptions
from mansion.export.sheets import rules_sheet
from mansion.export.sheets.figure_cards import figure_card
from mansion.export.sheets.house_rules import house_rules, is_owners_price
from mansion.export.sheets.owner_map import map_pages
from mansion.export.sheets.sidebar import bill_table, figures_on
from mansion.export.sheets.tile_references import tile_name, tile_numbers
from mansion.export.sheets.turn_table import turn_pages
from mansion.geometry.plane import point
from mansion.model.items import Fixture, Light, Note, Opening, Room, Stairs
from mansion.plan.decoys import suspected_rooms
from mansion.plan.plan import Plan
from mansion.plan.squares import describe_square
from mansion.render import people
from mansion.render.marks import Marks
from mansion.render.theme import DANGER, INK
from mansion.words import listed, number, titled

_TILES_IN_A_TABLE = 28
"""The most rows under one header. A table is never split between columns."""

_findings = cached(findings)


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the Owner's pack, with those that he needs in every turn first."""
    paper, title, turns = Paper.of(options), plan.mansion.title, options.conditions.turns
    lists = _figures_and_house(plan, paper, options.level, turns)
    return [
        *(page for level in options.levels(plan) for page in map_pages(plan, level, options)),
        *turn_pages(plan, figures_on(plan, options.level), options),
        *paper.pages(title, "The figures and the house", lists, secret=True),
        *paper.pages(title, rules_sheet.subtitle(plan), rules_sheet.bodies(plan, paper), secret=True),
    ]


@cached
def _figures_and_house(plan: Plan, paper: Paper, level: int | None, turns: int) -> list[Marks]:
    badges, width = people.badges(plan.mansion), paper.columns[0].width
    cards = [figure_card(plan, each, badges[each.id], turns, width) for each in figures_on(plan, level)]
    note = footnote("A figure starts in its first status. Under each are its view and its Notice.", width)
    figures = [heading("Figures", width), *note, spacer(0.05), *cards, spacer(0.05)] if cards else []
    return fill_columns([*figures, *_house(plan, width)], paper.columns)


def _house(plan: Plan, width: float) -> list[TextBlock]:
    def section(title: str, entries: Iterable[tuple[str, str]]) -> list[TextBlock]:
        # A long entry is left as lines, so that it can run on into the next column.
        blocks = []
        for text, colour in entries:
            lines = paragraph(text, width, colour)
            blocks += [stacked(lines), spacer(0.05)] if len(lines) < 12 else [*lines, spacer(0.05)]
        return [heading(title, width), *blocks, spacer(0.1)] if blocks else []

    groups = by_kind(split_dismissed(plan.mansion, _findings(plan))[0])
    found = [(_finding_text(plan, each), DANGER if each[0].severity == "error" else INK) for each in groups]
    prices = {key: value for key, value in plan.mansion.house_rules.items() if is_owners_price(key)}
    return [
        *section("The treasure", ((each, INK) for each in _treasure_facts(plan))),
        *section("Notes", ((f"{_place_of(plan, note)}: {note.text}", INK) for note in plan.mansion.notes)),
        *section("Findings", found or [("The mansion breaks no rule.", INK)]),
        *_tile_index(plan, width),
        stacked(bill_table(plan, width)),
        spacer(0.15),
        *section("House prices", ((rule, INK) for rule in house_rules(prices))),
    ]


def _place_of(plan: Plan, thing: Fixture | Light | Note | Opening | Stairs) -> str:
    return describe_square(plan, point(thing.at), thing.level)


def _treasure_facts(plan: Plan) -> Iterator[str]:
    yield from (f"{_place_of(plan, each)}." for each in plan.treasures)
    if suspects := [tile_name(plan, room) for room in suspected_rooms(plan)]:
        yield f"A thief’s contacts say that it may be in {listed(suspects, 'or')}."


def _finding_text(plan: Plan, group: list[Finding]) -> str:
    """Findings of one kind in words. A lone one gives the place of its thing, since paper cannot be clicked."""
    first, *others = group
    thing = plan.items.get(first.ids[0]) if first.ids and not others else None
    place = f" ({_place_of(plan, thing)})" if isinstance(thing, Fixture | Light | Opening | Stairs) else ""
    return f"{first.severity.title()}{place}: {summary_of(plan, group)}"


def _tile_index(plan: Plan, width: float) -> list[TextBlock]:
    """The rooms in the order of their tiles' numbers, since a tag on a tile gives only the number."""
    numbers = tile_numbers(plan.mansion.rooms)

    def floor(room: Room) -> str:
        name, key = ("carpet", "carpet") if room.carpet else (room.flooring, f"floors.{room.flooring}")
        return f"{titled(name)} × {number(plan.rules[f'{key}.footsteps'])}"

    rows = [
        [f"#{numbers[room.id]}", plan.names[room.id], plan.mansion.level_name(room.level), floor(room)]
        for room in sorted(plan.mansion.rooms, key=lambda room: int(numbers[room.id]))
    ]
    header, firsts = ["Tile", "Room", "Level", "Footsteps"], range(0, len(rows), _TILES_IN_A_TABLE)
    tables = (table(header, rows[first : first + _TILES_IN_A_TABLE], width, "<<<>") for first in firsts)
    return [heading("Tiles", width), *(stacked([*each, spacer(0.15)]) for each in tables)] if rows else []
