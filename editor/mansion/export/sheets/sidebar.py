"""What is printed beside a map: the key, the list of figures and the bill."""

from collections.abc import Iterable
from dataclasses import replace

from mansion.audit.bill import bill_of
from mansion.export.layout.typesetting import SMALL_SIZE, TextBlock, footnote, heading, paragraph, spacer, table_row
from mansion.geometry.plane import Box
from mansion.model.furniture_styles import style_of
from mansion.model.items import Figure, Fixture, Item, Light, Opening, Room, Stairs, levels_of
from mansion.plan.names import plain_name
from mansion.plan.plan import Plan
from mansion.plan.walking import polylines_on_level
from mansion.render import people
from mansion.render.fonts import elided, text_width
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


def _in_columns(entries: list[tuple[str, Group]], width: float) -> list[TextBlock]:
    longest = max(text_width(name, SMALL_SIZE) for name, _ in entries) + _SYMBOL + 0.07
    columns = max(2, int(width / max(1.02, longest)))
    each = width / columns
    rows: list[Marks] = [[] for _ in entries[::columns]]
    for index, (name, symbol) in enumerate(entries):
        words = Text(_SYMBOL + 0.05 + 0.5j * _ROW, elided(name, each - _SYMBOL - 0.07, SMALL_SIZE), SMALL_SIZE)
        rows[index // columns].append(Group([symbol, words], placement(index % columns * each)))
    return [TextBlock(marks, _ROW) for marks in rows]


def map_key(plan: Plan, items: Iterable[Item], width: float) -> list[TextBlock]:
    """A map's key, with one entry for each kind of thing among those items."""
    entries = dict(filter(None, (_key_entry(plan, item) for item in items)))
    symbols = [(name, swatch(item, _SYMBOL_BOX)) for name, item in entries.items()]
    lit = any(isinstance(item, Light) for item in entries.values())
    note = footnote("A light’s value is in brackets.", width) if lit else []
    return [heading("Key", width), *_in_columns(symbols, width), *note, spacer(0.1)] if symbols else []


def items_on(plan: Plan, level: int) -> list[Item]:
    """Every item that has a part on the level."""
    return [item for item in plan.mansion.items if level in levels_of(item)]


def figures_on(plan: Plan, level: int | None) -> list[Figure]:
    """The figures that set foot on a level, or every figure if it is None. Guards come first."""
    everyone: list[Figure] = [*plan.mansion.guards, *plan.mansion.civilians]
    if level is None:
        return everyone
    return [one for one in everyone if level in levels_of(one) or polylines_on_level(level, plan.lap(one).legs)]


def figure_list(plan: Plan, level: int, width: float) -> list[TextBlock]:
    """The list of the figures on one level, each with its symbol and name."""
    badges = people.badges(plan.mansion)
    here = figures_on(plan, level)
    if not here:
        return []
    place = placement(_SYMBOL_BOX.centre, _SYMBOL / 0.7)
    named = here[:_MOST_FIGURES]
    entries = [(plain_name(each), Group(people.figure_marks(0, 135, badges[each.id]), place)) for each in named]
    more = f"And {len(here) - _MOST_FIGURES} more. " if len(here) > _MOST_FIGURES else ""
    note = footnote(f"{more}Numbers along a route mark the ends of turns, where there is room.", width)
    return [heading("People", width), *_in_columns(entries, width), spacer(0.04), *note, spacer(0.1)]


def bill_table(plan: Plan, width: float) -> list[TextBlock]:
    """The bill as a table. The lines whose prices are not set become one sentence."""
    bill = bill_of(plan)
    edges = (width - 1.2, width - 1, width - 0.52, width)
    blocks = [heading("Bill", width)]
    blocks += [table_row(line.cells, edges) for line in bill.lines if line.priced]
    blocks += [spacer(0.04), table_row(("Total", "", "", dollars(bill.total)), edges, face="bold")]
    blocks += paragraph(capitalized(bill.balance) + ".", width, DANGER if bill.is_over else SOFT_INK, size=SMALL_SIZE)
    unpriced = dict.fromkeys(line.key.partition(".")[0] for line in bill.lines if not line.priced)
    if unpriced:
        blocks += footnote(f"Price not set for some {listed(unpriced)}.", width)
    return blocks
