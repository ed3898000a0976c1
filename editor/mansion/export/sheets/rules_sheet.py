"""The rules of the game, for everyone at the table.

Thieves read it, so it is made from the mansion's name and its rules of play alone. It lists every kind of thing whether
or not the mansion has one, and gives no price, since a house rule for one would hint at what was bought.
"""

from collections.abc import Iterator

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
from mansion.export.sheets.house_rules import house_rules
from mansion.export.sheets.rules_text import HOUSE, OURS, LitSquares, RuleTable, Statement, Topic, topics
from mansion.geometry.plane import Box
from mansion.model.rules import Rules
from mansion.plan.plan import Plan
from mansion.render import paths
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import ACCENT, FLAME, INK, SOFT_INK, faded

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
    """What lies between the header and the footer on each page of the rules."""
    columns, changed = paper.columns, _rules_of_play(plan)
    width = columns[0].width
    blocks = [_topic(topic, width) for topic in topics(Rules(changed))]
    if changed:
        listed = paragraph(" ".join(house_rules(changed)), width, size=SMALL_SIZE)
        blocks += [heading(f"House rules{HOUSE}", width), *listed]
    return fill_columns(blocks, columns)


def _rules_of_play(plan: Plan) -> dict[str, float]:
    return {key: value for key, value in sorted(plan.mansion.house_rules.items()) if not key.endswith(".price")}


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
        yield Shape(paths.rectangle(box), faded(FLAME, 0.55) if index < lit else SOFT_INK, INK, 0.006, square=True)
