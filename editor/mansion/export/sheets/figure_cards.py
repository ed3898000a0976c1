"""One card for each figure: all that the Owner needs to play it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from mansion.audit.patrol_distractions import distractions_on_route
from mansion.export.layout.typesetting import BODY_SIZE, HAIRLINE, TextBlock, paragraph, side_by_side, spacer, stacked
from mansion.game.boredom import boredom_check_of
from mansion.game.distractions import Distraction
from mansion.geometry.plane import Box
from mansion.model import people as rules
from mansion.model.items import Civilian, Figure, Guard
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.plan.squares import describe_square
from mansion.render import paths, people, routes
from mansion.render.fonts import Typeface, elided, text_width
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import INK, SOFT_INK
from mansion.words import capitalized, compass_point, counted, listed, number, percent, spaced, titled

_PADDING = 0.12
_CHECKBOX = 0.1
_TURN_TEXT = 0.108
_GUARDS_STATUSES: tuple[Status, ...] = ("interested", "bored", "distracted", "alert", "pursuit")
_CIVILIANS_STATUSES: tuple[Status, ...] = ("bored", "panicked")
_CACHED_FIGURES = 256
"""How many figures' slow facts are cached, so that a preview on other paper need only set the type again."""

_distractions = lru_cache(maxsize=_CACHED_FIGURES)(distractions_on_route)


def figure_card(plan: Plan, figure: Figure, badge: people.Badge, turns: int, width: float) -> TextBlock:
    """A figure's card. Its table of places runs for `turns`, or for one lap if that is longer."""
    inner = width - 2 * _PADDING
    half = inner / 2 - 0.1
    left = [_skills(figure, half), _health(figure), spacer(0.04)]
    right = [*_statuses(figure, half), spacer(0.04)]
    below = _boredom(plan, figure, inner) if isinstance(figure, Guard) else _belongings(plan, figure, inner)
    blocks = [
        _title(plan, figure, badge, inner),
        side_by_side([stacked(left), stacked(right)], inner - half),
        *below,
        TextBlock([Shape(paths.line(0.05j, inner + 0.05j), stroke=HAIRLINE, width=0.008)], 0.1),
        *_turn_table(plan, figure, turns, inner),
    ]
    body = stacked(blocks, complex(_PADDING, _PADDING))
    border = paths.rectangle(Box(0.01, 0.01, width - 0.01, body.height + 1.8 * _PADDING), 0.08)
    return TextBlock([Shape(border, None, badge.colour, 0.016), *body.marks], body.height + 3 * _PADDING)


def _title(plan: Plan, figure: Figure, badge: people.Badge, width: float) -> TextBlock:
    route = rules.route_name(figure.route.kind, guard=isinstance(figure, Guard))
    what = f"{capitalized(figure.noun)} · {route} · {plan.mansion.level_name(plan.pose(figure, 0).level)}"
    what = elided(what, width * 0.55, BODY_SIZE)
    name = elided(plan.name_of(figure), width - 0.6 - text_width(what, BODY_SIZE), 0.2, "serif")
    symbol = people.figure_marks(0.15 + 0.13j, 135, badge, 0.15)
    words = [Text(0.4 + 0.13j, name, 0.2, face="serif"), Text(width + 0.13j, what, BODY_SIZE, SOFT_INK, align=1)]
    return TextBlock([*symbol, *words], 0.36)


def _skills(figure: Figure, width: float) -> TextBlock:
    each = width / len(rules.SKILLS)
    marks: Marks = []
    for index, skill in enumerate(rules.skill_names(figure)):
        middle, words = each * (index + 0.5), spaced(skill).title().split()
        size = min(0.095, 0.095 * (each - 0.02) / max(text_width(word, 0.095) for word in words))
        marks.append(Text(middle + 0.1j, str(getattr(rules.skills_of(figure), skill)), 0.22, face="bold", align=0.5))
        marks += [Text(middle + 0.28j + 0.1j * row, word, size, SOFT_INK, align=0.5) for row, word in enumerate(words)]
    return TextBlock(marks, 0.5 if isinstance(figure, Guard) else 0.4)


def _checkbox(at: complex, side: float = _CHECKBOX) -> Shape:
    return Shape(paths.rectangle(Box.about(at, side / 2), 0.015), stroke=INK, width=0.009)


def _with_checkbox(text: str, width: float, size: float = BODY_SIZE, face: Typeface = "sans") -> TextBlock:
    """A block of words after a box to tick."""
    words = stacked(paragraph(text, width - _CHECKBOX - 0.06, face=face, size=size), _CHECKBOX + 0.06)
    return TextBlock([_checkbox(_CHECKBOX / 2 + 0.65j * size), *words.marks], words.height)


def _health(figure: Figure) -> TextBlock:
    health = rules.health_of(figure)
    moves = f"Moves {counted(rules.inches_a_turn(figure), 'inch', 'inches')} a turn"
    title = Text(0.1j, "Health", BODY_SIZE, face="bold")
    boxes = [_checkbox(0.52 + 0.1j + 0.21 * index, 0.16) for index in range(health)]
    return TextBlock([title, *boxes, Text(0.6 + 0.21 * health + 0.1j, moves, BODY_SIZE)], 0.2)


def _statuses(figure: Figure, width: float) -> Iterator[TextBlock]:
    for index, status in enumerate(_GUARDS_STATUSES if isinstance(figure, Guard) else _CIVILIANS_STATUSES):
        notice = "no roll to notice" if status == "distracted" else f"Notice {_signed(rules.notice_modifier(status))}"
        start = " (at the start)" if index == 0 else ""
        yield _with_checkbox(f"{titled(status)}{start}: view {number(rules.field_of_view(status))}°, {notice}", width)
    if isinstance(figure, Civilian):
        reaction = "attacks" if figure.trait in ("soldier", "mage") else "runs to alert the nearest guard"
        yield from paragraph(f"In a panic, {reaction}.", width)


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def _belongings(plan: Plan, civilian: Civilian, width: float) -> Iterator[TextBlock]:
    uses = {"sword": "a sword (for close fighting)", "armour": "armour (halves the damage taken)"}
    yield from paragraph(f"Equipment: {listed(uses[piece] for piece in rules.gear_of(civilian)) or 'none'}.", width)
    if civilian.trait:
        effect = f"{titled(civilian.trait)}: {rules.trait_effect(civilian.trait, plan.rules)}"
        yield from [_with_checkbox(effect, width)] if civilian.trait == "veteran" else paragraph(effect, width)


def _boredom(plan: Plan, guard: Guard, width: float) -> Iterator[TextBlock]:
    if not (boredom := boredom_check_of(guard, plan.lap(guard))):
        return
    skills = rules.skills_of(guard)
    roll = f"roll {counted(skills.boredom_tolerance, 'die', 'dice')}"
    failure = f"grows bored unless one shows {boredom.target}+ (a chance of {percent(boredom.chance)})"
    yield from paragraph(f"* Boredom check {boredom.when}: {roll}; {failure}.", width, face="bold")
    passed = _distractions(plan, guard)
    dice = counted(skills.conscientious, "Conscientious die", "Conscientious dice")
    yield from paragraph(f"Once bored, rolls {dice} near:" if passed else "Nothing on the way is a distraction.", width)
    for each, place in passed.items():
        where = f"{capitalized(each.name)} within {number(each.within, 1)} in, first in {place}"
        resists = f"resists with {_roll_text(each, 'resist')} (fails {percent(each.chance(guard))})"
        text = f"{where}: {resists}; resumes with {_roll_text(each, 'resume')}."
        yield stacked(paragraph(text, width - 0.16), 0.16)


def _roll_text(distraction: Distraction, roll: str) -> str:
    dice, target = distraction.needs(roll)
    return f"{counted(dice, 'die', 'dice')} of {target}{'+' if target < 6 else ''}"


@lru_cache(maxsize=_CACHED_FIGURES)
def _places(plan: Plan, figure: Figure, last: int) -> list[str]:
    """Where a figure is and which way it faces, in words, at the start and at the end of each turn up to `last`."""
    poses = plan.poses(figure, [turn * PHASES_PER_TURN for turn in range(last + 1)])
    return [f"{describe_square(plan, at, level)}, facing {compass_point(facing)}" for at, level, facing in poses]


def _turn_table(plan: Plan, figure: Figure, turns: int, width: float) -> list[TextBlock]:
    lap = plan.lap(figure)
    start, *later = _places(plan, figure, max(turns, len(routes.turn_ends(lap))) if lap.phases else 0)
    if not lap.phases:
        blocked = " The route is blocked." if lap.breaks else ""
        checked = (turn for turn in range(1, turns + 1) if _checks_boredom(plan, figure, turn))
        checks = [_with_checkbox(f"turn {turn} *", 0.8) for turn in checked]
        each_row = int(width / 0.8)
        check_rows = (side_by_side(checks[first : first + each_row], 0.8) for first in range(0, len(checks), each_row))
        return [*paragraph(f"every turn: {start}.{blocked}", width), *check_rows]
    lines = [f"start: {start}"]
    for turn, place in enumerate(later, 1):
        lines.append(f"turn {turn}: {place}{' *' if _checks_boredom(plan, figure, turn) else ''}")
    longest = max(text_width(line, _TURN_TEXT, _typeface(line)) for line in lines) + _CHECKBOX + 0.12
    columns = max(2, min(3, int(width / longest)))
    each, rows = width / columns, math.ceil(len(lines) / columns)
    entries = [_with_checkbox(line, each - 0.05, _TURN_TEXT, _typeface(line)) for line in lines]
    return [side_by_side([stacked(entries[first : first + rows]) for first in range(0, len(lines), rows)], each)]


def _typeface(line: str) -> Typeface:
    return "bold" if line.endswith("*") else "sans"


def _checks_boredom(plan: Plan, figure: Figure, turn: int) -> bool:
    """Whether a boredom check falls in that turn, or at its very end."""
    boredom = boredom_check_of(figure, plan.lap(figure)) if isinstance(figure, Guard) else None
    if not boredom or not boredom.every:  # a patrol that is blocked never comes to an end
        return False
    start, end = (each * PHASES_PER_TURN + figure.route.offset + 1e-6 for each in (turn - 1, turn))
    return end // boredom.every > start // boredom.every
