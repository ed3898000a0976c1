"""The page that the Owner runs the game from: turns against figures, with the rolls that are due."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from mansion.export.layout.page import Page, Paper
from mansion.export.layout.typesetting import HAIRLINE, TextBlock, footnote, stacked
from mansion.export.options import ExportOptions
from mansion.export.sheets.rule_wording import face_needed
from mansion.export.sheets.timetable import Place, boredom_check, boredom_phases, places
from mansion.geometry.plane import Box, heading
from mansion.model.items import Figure
from mansion.model.people import skills_of
from mansion.plan.names import plain_name
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render import paths, people
from mansion.render.fonts import elided, text_width, wrapped
from mansion.render.marks import Group, Marks, Shape, Text, placement
from mansion.render.theme import FLAME, INK, SOFT_INK, faded
from mansion.words import counted

_TURN_WIDTH, _LEAST_ROLLS_WIDTH = 0.36, 1.25
_LEAST_COLUMN, _MOST_COLUMN = 0.7, 1.5
_HEAD, _LEAST_ROW, _MOST_ROW = 0.52, 0.265, 0.42
_ROOMY_COLUMN, _ROOMY_ROW = 0.88, 0.3
_PADDING = 0.045
_SMALL, _LARGE = 0.088, 0.118
_GUIDE = (
    "A cell gives the tile, the square (across-down) and the facing at the end of the turn. Strike it out when it is "
    "played: a figure who is delayed just falls behind in its own column. In a boxed cell an interested guard rolls "
    "for boredom, with the dice at the head of the column. Also due: sight and hearing in every phase, a bored guard’s "
    "roll to resist each distraction that comes near, and a distracted guard’s roll to resume in every turn."
)


def turn_pages(plan: Plan, figures: Sequence[Figure], options: ExportOptions) -> list[Page]:
    """The table of turns: one page, unless there are too many figures or turns for it. With no figures it has none."""
    if not figures:
        return []
    turns = range(options.conditions.turns + 1)
    papers = (Paper.of(options, landscape=turned) for turned in (False, True))
    tables = min((_tables(plan, figures, turns, paper) for paper in papers), key=len)

    def draw(index: int, progress: Progress) -> Marks:
        table = tables[index]
        caption = f"Page {index + 1} of {len(tables)}" if len(tables) > 1 else ""
        header = table.paper.header(plan.mansion.title, "Turn by turn", secret=True)
        return [*header, *table.marks(), *table.paper.footer(caption)]

    return [Page(table.paper.size, partial(draw, index)) for index, table in enumerate(tables)]


def _guide(paper: Paper) -> TextBlock:
    return stacked(footnote(_GUIDE, paper.body.width))


def _rows_height(paper: Paper) -> float:
    return paper.body.height - _HEAD - _guide(paper).height - 0.08


def _shares(count: int, most: float) -> list[slice]:
    """The fewest parts, about equal and none longer than `most`, that a count can be cut into."""
    each = math.ceil(count / math.ceil(count / max(1, int(most))))
    return [slice(first, first + each) for first in range(0, count, each)]


def _tables(plan: Plan, figures: Sequence[Figure], turns: range, paper: Paper) -> list["_Table"]:
    across = _shares(len(figures), (paper.body.width - _TURN_WIDTH - _LEAST_ROLLS_WIDTH) / _LEAST_COLUMN)
    down = _shares(len(turns), _rows_height(paper) / _LEAST_ROW)
    return [_Table(plan, paper, figures[some], turns[rows], turns[-1]) for rows in down for some in across]


@dataclass(frozen=True)
class _Table:
    """One page's part of the table. Its marks are made from the body's top left corner."""

    plan: Plan
    paper: Paper
    figures: Sequence[Figure]
    turns: range
    last_turn: int

    @cached_property
    def column_width(self) -> float:
        return min(_MOST_COLUMN, (self.paper.body.width - _TURN_WIDTH - _LEAST_ROLLS_WIDTH) / len(self.figures))

    @cached_property
    def row_height(self) -> float:
        return min(_MOST_ROW, _rows_height(self.paper) / len(self.turns))

    def _cell(self, column: int, row: int) -> Box:
        """A figure's cell. The column after the last figure's is that of the rolls."""
        west, north = _TURN_WIDTH + column * self.column_width, _HEAD + row * self.row_height
        east = west + self.column_width if column < len(self.figures) else self.paper.body.width
        return Box(west, north, east, north + self.row_height)

    def marks(self) -> Marks:
        foot = _HEAD + len(self.turns) * self.row_height
        marks = [*self._ruling(foot), *self._heads()]
        for row, turn in enumerate(self.turns):
            at = complex(_TURN_WIDTH / 2, self._cell(0, row).centre.imag)
            marks.append(Text(at, str(turn) if turn else "Start", 0.14 if turn else 0.11, face="bold", align=0.5))
            for column, figure in enumerate(self.figures):
                marks += self._figure_cell(figure, turn, self._cell(column, row))
            marks += self._rolls(turn, self._cell(len(self.figures), row))
        marks.append(Group(_guide(self.paper).marks, placement(1j * (foot + 0.06))))
        return [Group(marks, placement(self.paper.body.origin))]

    def _ruling(self, foot: float) -> Marks:
        width, rows = self.paper.body.width, [self._cell(0, row) for row in range(len(self.turns))]
        wests = [self._cell(column, 0).west for column in range(len(self.figures) + 1)]
        light = [(west, west + 1j * foot) for west in wests] + [
            (1j * row.south, width + 1j * row.south) for row in rows
        ]
        heavy = [_HEAD, *(row.south for row, turn in zip(rows, self.turns, strict=True) if turn % 5 == 0)]
        return [
            Shape(paths.polylines(light), stroke=HAIRLINE, width=0.004),
            Shape(paths.polylines([(1j * y, width + 1j * y) for y in heavy]), stroke=SOFT_INK, width=0.01),
        ]

    def _heads(self) -> Marks:
        badges, room = people.badges(self.plan.mansion), self.column_width - _PADDING
        marks: Marks = [Text(complex(_TURN_WIDTH / 2, _HEAD - 0.08), "Turn", 0.11, SOFT_INK, "bold", 0.5)]
        for column, figure in enumerate(self.figures):
            middle = self._cell(column, 0).centre.real
            marks += people.figure_marks(middle + 0.125j, 90, badges[figure.id], 0.12)
            marks.append(Text(middle + 0.33j, elided(plain_name(figure), room, 0.1, "bold"), 0.1, INK, "bold", 0.5))
            if check := boredom_check(self.plan, figure):
                roll = f"{counted(skills_of(figure).boredom_tolerance, 'die', 'dice')}, {face_needed(check.target)}"
                marks.append(Text(middle + 0.445j, roll, 0.095, SOFT_INK, align=0.5))
        west = self._cell(len(self.figures), 0).west + _PADDING
        title = Text(west + 0.33j, "Boredom rolls due", 0.11, face="bold")
        return [*marks, title, Text(west + 0.445j, "who (in which phase)", 0.095, SOFT_INK)]

    def _figure_cell(self, figure: Figure, turn: int, box: Box) -> Marks:
        marks: Marks = []
        if boredom_phases(self.plan, figure, turn):
            marks.append(Shape(paths.rectangle(box.grown(-0.014), 0.03), faded(FLAME, 0.22), INK, 0.009))
        if turn != self.turns[0] and not self.plan.lap(figure).phases:
            return [*marks, Text(complex(box.west + _PADDING, box.centre.imag), "stays", _SMALL, SOFT_INK)]
        # With few figures there is room for larger type.
        zoom = max(1, min(box.width / _ROOMY_COLUMN, box.height / _ROOMY_ROW))
        words = _place_marks(places(self.plan, figure, self.last_turn)[turn], Box(*(side / zoom for side in box)))
        return [*marks, Group(words, placement(0, zoom))]

    def _rolls(self, turn: int, box: Box) -> Marks:
        due = {self.plan.tags[each.id]: boredom_phases(self.plan, each, turn) for each in self.figures}
        rolls = [f"{tag}({','.join(map(str, due[tag]))})" for tag in sorted(due, key=due.__getitem__) if due[tag]]
        room = box.width - _PADDING
        for size in (0.11, _SMALL, 0.07):
            lines = wrapped(" ".join(rolls), room, size, "bold")
            if len(lines) * size * 1.1 <= box.height:
                break
        else:
            lines = ["See the boxed cells."]
        first = complex(box.west + _PADDING, box.centre.imag - 0.55 * size * (len(lines) - 1))
        return [Text(first + 1.1j * size * row, line, size, face="bold") for row, line in enumerate(lines) if line]


def _place_marks(place: Place, box: Box) -> Marks:
    """A place in two lines, with an arrow for the facing."""
    start, room = complex(box.west + _PADDING, box.centre.imag), box.width - 1.5 * _PADDING
    square = elided(place.square, room - 0.17, _LARGE, "bold")
    middle, way = start + max(0.3, text_width(square, _LARGE, "bold") + 0.1) + 0.055j, heading(place.facing)
    arrow = [(middle - way * 0.05, middle + way * 0.05), paths.arrowhead(middle + way * 0.05, way, 0.04)]
    return [
        Text(start - 0.06j, elided(place.tile, room, _SMALL), _SMALL),
        Text(start + 0.055j, square, _LARGE, face="bold"),
        Shape(paths.polylines(arrow), stroke=INK, width=0.011),
    ]
