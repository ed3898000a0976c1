"""The rules of the game, for everyone at the table.

Thieves read it, so it is made from the mansion's name and its rules of play alone. It lists every kind of thing whether
or not the mansion has one. It leaves out the Owner's prices, since a house rule for one would hint at what he bought.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.export.layout.page import Page, Paper
from mansion.export.layout.tables import table
from mansion.export.layout.typesetting import (
    BODY_SIZE,
    SMALL_SIZE,
    TextBlock,
    fill_columns,
    heading,
    paragraph,
    side_by_side,
    spacer,
    stacked,
)
from mansion.export.options import ExportOptions
from mansion.export.sheets.house_rules import house_rules, is_owners_price
from mansion.export.sheets.rule_wording import HOUSE, OURS, LitSquares, RuleTable, Statement, Topic
from mansion.export.sheets.stealth_rules import stealth_topics
from mansion.export.sheets.thief_rules import thief_topics
from mansion.geometry.plane import Box
from mansion.model.rules import Rules
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.theme import ACCENT, EMBLEM, FLAME, INK, SOFT_INK, faded

_SIDES = 2
_MOST_ZOOM = 1.15
_LEAST_WIDTH = 3.35
"""The narrowest column that holds the tables uncut, in inches before the zoom."""
_INDENT = 0.12
_BASE = 0.44
"""The side of a base in the picture of the lit squares, in inches of paper."""


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the rules sheet."""
    paper = Paper.of(options)
    return paper.pages(plan.mansion.title, subtitle(plan), bodies(plan, paper))


def subtitle(plan: Plan) -> str:
    """The heading of the rules, with what their signs mean."""
    house = f" · {HOUSE} a house rule" if _rules_of_play(plan) else ""
    return f"The rules of Thief, by curufea · {OURS} our ruling, not the book’s{house}"


def bodies(plan: Plan, paper: Paper) -> list[Marks]:
    """What lies between the header and the footer on each page, in the largest type that fits on two sides."""
    return _bodies(tuple(_rules_of_play(plan).items()), paper)


@lru_cache(maxsize=8)
def _bodies(house: tuple[tuple[str, float], ...], paper: Paper) -> list[Marks]:
    largest = min(_MOST_ZOOM, paper.columns[0].width / _LEAST_WIDTH)
    for zoom in np.linspace(largest, LEAST_TYPE / SMALL_SIZE, 12).tolist():
        columns = [Box(*(side / zoom for side in column)) for column in paper.columns]
        if len(found := fill_columns(_blocks(dict(house), columns[0].width), columns)) <= _SIDES:
            break
    return [[Group(body, placement(0, zoom))] for body in found]


def _blocks(changed: dict[str, float], width: float) -> list[TextBlock]:
    blocks = [_topic(topic, width) for topic in topics(Rules(changed))]
    if changed:
        listed = paragraph(" ".join(house_rules(changed)), width, size=SMALL_SIZE)
        blocks += [heading(f"House rules{HOUSE}", width), *listed]
    return blocks


def topics(rules: Rules) -> list[Topic]:
    """All the rules, in the order in which they are printed."""
    return [*stealth_topics(rules), *thief_topics(rules)]


def _rules_of_play(plan: Plan) -> dict[str, float]:
    return {key: value for key, value in sorted(plan.mansion.house_rules.items()) if not is_owners_price(key)}


def _topic(topic: Topic, width: float) -> TextBlock:
    return stacked([heading(topic.title, width), *(_part(part, width) for part in topic.parts), spacer(0.1)])


def _part(part: Statement | RuleTable | LitSquares, width: float) -> TextBlock:
    if isinstance(part, RuleTable):
        return stacked([*table(part.header, part.rows, width - _INDENT, part.align), spacer(0.07)], _INDENT)
    if isinstance(part, LitSquares):
        bases = [_base(part.side, *example) for example in part.examples]
        return stacked([side_by_side(bases, (width - _INDENT) / len(bases))], _INDENT)
    middle = 0.03 + 0.65j * BODY_SIZE
    dagger, bullet = Text(middle, OURS, BODY_SIZE, ACCENT, "bold", 0.5), Shape(paths.circle(middle, 0.014), INK)
    words = stacked(paragraph(part.text, width - _INDENT), _INDENT)
    return TextBlock([dagger if part.is_ours else bullet, *words.marks], words.height + 0.035)


def _base(side: int, lit: int, count: str, name: str) -> TextBlock:
    """A base with some of its squares lit from the north-west, and its caption."""
    words = complex(_BASE + 0.07, _BASE / 2 + 0.02)
    caption = [Text(words - 0.07j, name, BODY_SIZE, face="bold"), Text(words + 0.08j, count, BODY_SIZE, SOFT_INK)]
    return TextBlock([*_squares(side, lit), *caption], _BASE + 0.1)


def _squares(side: int, lit: int) -> Iterator[Shape]:
    corners = sorted((complex(x, y) for y in range(side) for x in range(side)), key=abs)
    for index, corner in enumerate(corners):
        box = Box.around((corner * _BASE / side + 0.02j, (corner + 1 + 1j) * _BASE / side + 0.02j))
        yield Shape(paths.rectangle(box), FLAME if index < lit else faded(EMBLEM, 0.8), INK, 0.006, square=True)
