"""The key, the roll call and the bill, as they are printed."""

from collections.abc import Iterable
from dataclasses import replace

from mansion.audit.bill import bill_of
from mansion.export.layout.typesetting import SMALL, Block, gap, heading, paragraph, row
from mansion.geometry.plane import Box
from mansion.model.items import Figure, Fixture, Item, Light, Opening, Room, Stairs, levels_of
from mansion.plan.plan import Plan
from mansion.render import people, routes
from mansion.render.fonts import elided, text_width
from mansion.render.furniture import style_of
from mansion.render.marks import Group, Marks, Text, placement
from mansion.render.swatches import swatch
from mansion.render.theme import DANGER, SOFT_INK
from mansion.words import capitalized, dollars, listed, number, titled

_ROW, _SYMBOL = 0.225, 0.19
_SYMBOL_BOX = Box.about(complex(_SYMBOL, _ROW) / 2, _SYMBOL / 2)
_MOST_FIGURES = 16


def _key_entry(plan: Plan, item: Item) -> tuple[str, Item] | None:
    if isinstance(item, Room):
        garden = not item.indoors and item.flooring == "dirt"
        return ("Carpet" if item.carpet else "Garden" if garden else titled(item.flooring)), item
    if isinstance(item, Opening):
        return ("Open door" if item.kind == "door" and item.open else titled(item.kind)), item
    if isinstance(item, Light):
        return f"{titled(item.kind)} ({number(plan.rules[f'lights.{item.kind}.value'])})", replace(item, lit=True)
    if isinstance(item, Fixture):
        return titled(item.style if style_of(item) else item.kind), item
    return ("Stairs", item) if isinstance(item, Stairs) else None


def _in_columns(entries: list[tuple[str, Group]], width: float) -> list[Block]:
    longest = max(text_width(name, SMALL) for name, _ in entries) + _SYMBOL + 0.07
    columns = max(2, int(width / max(1.02, longest)))
    each = width / columns
    rows: list[Marks] = [[] for _ in entries[::columns]]
    for index, (name, symbol) in enumerate(entries):
        words = Text(_SYMBOL + 0.05 + 0.5j * _ROW, elided(name, each - _SYMBOL - 0.07, SMALL), SMALL)
        rows[index // columns].append(Group([symbol, words], placement(index % columns * each)))
    return [Block(marks, _ROW) for marks in rows]


def key(plan: Plan, items: Iterable[Item], width: float) -> list[Block]:
    """One entry for each kind of thing among those items."""
    entries = dict(filter(None, (_key_entry(plan, item) for item in items)))
    symbols = [(name, swatch(item, _SYMBOL_BOX)) for name, item in entries.items()]
    lit = any(isinstance(item, Light) for item in entries.values())
    note = paragraph("A light’s value is in brackets.", width, SOFT_INK, size=SMALL) * lit
    return [heading("Key", width), *_in_columns(symbols, width), *note, gap(0.1)] if symbols else []


def figures_on(plan: Plan, level: int | None) -> list[Figure]:
    """Guards first: those who set foot on a level or, for None, everyone."""
    everyone: list[Figure] = [*plan.mansion.guards, *plan.mansion.civilians]
    return [
        each
        for each in everyone
        if level is None or level in levels_of(each) or routes.polylines_on_level(level, plan.lap(each).legs)
    ]


def roll_call(plan: Plan, level: int, width: float) -> list[Block]:
    """Who is who on one level."""
    badges = people.badges(plan.mansion)
    here = figures_on(plan, level)
    if not here:
        return []
    place = placement(_SYMBOL_BOX.centre, _SYMBOL / 0.7)
    entries = [
        (plan.name_of(each), Group(people.figure_marks(0, 135, badges[each.id]), place))
        for each in here[:_MOST_FIGURES]
    ]
    more = f"And {len(here) - _MOST_FIGURES} more. " * (len(here) > _MOST_FIGURES)
    note = paragraph(f"{more}Numbers along a route mark the end of each turn.", width, SOFT_INK, size=SMALL)
    return [heading("People", width), *_in_columns(entries, width), gap(0.04), *note, gap(0.1)]


def bill_table(plan: Plan, width: float, *, whole: bool) -> list[Block]:
    """Unless it is `whole`, the lines whose prices are not set become one sentence."""
    bill = bill_of(plan)
    edges = (width - 1.2, width - 1, width - 0.52, width)
    blocks = [heading("Bill", width)]
    blocks += [row(line.cells, edges) for line in bill.lines if line.priced or whole]
    blocks += [gap(0.04), row(("Total", "", "", dollars(bill.total)), edges, face="bold")]
    blocks += paragraph(capitalized(bill.balance) + ".", width, DANGER if bill.is_over else SOFT_INK, size=SMALL)
    if not whole and (blank := dict.fromkeys(line.key.partition(".")[0] for line in bill.lines if not line.priced)):
        blocks += paragraph(f"Price not set for some {listed(blank)}.", width, SOFT_INK, size=SMALL)
    return blocks
