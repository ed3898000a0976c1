"""One card for each figure: all that the Owner needs to play it."""

import math
from collections.abc import Iterator
from functools import lru_cache

from mansion.audit.patrol_distractions import distractions_on_route
from mansion.export.layout.typesetting import BODY, HAIRLINE, Block, gap, paragraph, side_by_side, stacked
from mansion.export.sheets.tile_references import whereabouts
from mansion.game.boredom import boredom_check_of
from mansion.game.distractions import Distraction
from mansion.geometry.plane import Box
from mansion.model import people as rules
from mansion.model.items import Civilian, Figure, Guard
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.render import paths, people, routes
from mansion.render.fonts import Face, elided, text_width
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import INK, SOFT_INK
from mansion.words import capitalized, compass_point, counted, listed, number, percent, spaced, titled

_PADDING = 0.12
_BOX = 0.1
_TURN_TEXT = 0.108
_GUARDS_STATUSES: tuple[Status, ...] = ("interested", "bored", "distracted", "alert", "pursuit")
_CIVILIANS_STATUSES: tuple[Status, ...] = ("bored", "panicked")
_REMEMBERED = 256
"""Figures whose slow facts are kept, so that a preview on other paper need only set the type again."""

_distractions = lru_cache(maxsize=_REMEMBERED)(distractions_on_route)


def card(plan: Plan, figure: Figure, badge: people.Badge, turns: int, width: float) -> Block:
    """Its table runs for `turns`, or for one lap if that is longer."""
    inner = width - 2 * _PADDING
    half = inner / 2 - 0.1
    left = [_skills(figure, half), _health(figure), gap(0.04)]
    right = [*_statuses(figure, half), gap(0.04)]
    below = _boredom(plan, figure, inner) if isinstance(figure, Guard) else _belongings(plan, figure, inner)
    blocks = [
        _title(plan, figure, badge, inner),
        side_by_side([stacked(left), stacked(right)], inner - half),
        *below,
        Block([Shape(paths.line(0.05j, inner + 0.05j), stroke=HAIRLINE, width=0.008)], 0.1),
        *_table(plan, figure, turns, inner),
    ]
    body = stacked(blocks, complex(_PADDING, _PADDING))
    edge = Shape(
        paths.rectangle(Box(0.01, 0.01, width - 0.01, body.height + 1.8 * _PADDING), 0.08), None, badge.colour, 0.016
    )
    return Block([edge, *body.marks], body.height + 3 * _PADDING)


def _title(plan: Plan, figure: Figure, badge: people.Badge, width: float) -> Block:
    route = rules.route_name(figure.route.kind, guard=isinstance(figure, Guard))
    what = f"{capitalized(figure.noun)} · {route} · {plan.mansion.level_name(plan.pose(figure, 0).level)}"
    what = elided(what, width * 0.55, BODY)
    name = elided(plan.name_of(figure), width - 0.6 - text_width(what, BODY), 0.2, "serif")
    return Block(
        [
            *people.figure_marks(0.15 + 0.13j, 135, badge, 0.15),
            Text(0.4 + 0.13j, name, 0.2, face="serif"),
            Text(width + 0.13j, what, BODY, SOFT_INK, align=1),
        ],
        0.36,
    )


def _skills(figure: Figure, width: float) -> Block:
    each = width / len(rules.SKILLS)
    marks: Marks = []
    for index, skill in enumerate(rules.skill_names(figure)):
        middle, words = each * (index + 0.5), spaced(skill).title().split()
        size = min(0.095, 0.095 * (each - 0.02) / max(text_width(word, 0.095) for word in words))
        marks.append(Text(middle + 0.1j, str(getattr(rules.skills_of(figure), skill)), 0.22, face="bold", align=0.5))
        marks += [Text(middle + 0.28j + 0.1j * row, word, size, SOFT_INK, align=0.5) for row, word in enumerate(words)]
    return Block(marks, 0.5 if isinstance(figure, Guard) else 0.4)


def _tick_box(at: complex, side: float = _BOX) -> Shape:
    return Shape(paths.rectangle(Box.about(at, side / 2), 0.015), stroke=INK, width=0.009)


def _ticked(text: str, width: float, size: float = BODY, face: Face = "sans") -> Block:
    """Words after a box to tick."""
    words = stacked(paragraph(text, width - _BOX - 0.06, face=face, size=size), _BOX + 0.06)
    return Block([_tick_box(_BOX / 2 + 0.65j * size), *words.marks], words.height)


def _health(figure: Figure) -> Block:
    health = rules.health_of(figure)
    moves = f"Moves {counted(rules.inches_a_turn(figure), 'inch', 'inches')} a turn"
    return Block(
        [
            Text(0.1j, "Health", BODY, face="bold"),
            *(_tick_box(0.52 + 0.1j + 0.21 * index, 0.16) for index in range(health)),
            Text(0.6 + 0.21 * health + 0.1j, moves, BODY),
        ],
        0.2,
    )


def _statuses(figure: Figure, width: float) -> Iterator[Block]:
    for index, status in enumerate(_GUARDS_STATUSES if isinstance(figure, Guard) else _CIVILIANS_STATUSES):
        notice = "no roll to notice" if status == "distracted" else f"Notice {_signed(rules.notice_modifier(status))}"
        start = " (at the start)" * (index == 0)
        yield _ticked(f"{titled(status)}{start}: view {number(rules.field_of_view(status))}°, {notice}", width)
    if isinstance(figure, Civilian):
        fights = figure.trait in ("soldier", "mage")
        yield from paragraph(
            "In a panic, attacks." if fights else "In a panic, runs to alert the nearest guard.", width
        )


def _signed(value: int) -> str:
    return f"{value:+}".replace("-", "−") if value else "0"


def _belongings(plan: Plan, civilian: Civilian, width: float) -> Iterator[Block]:
    uses = {"sword": "a sword (for close fighting)", "armour": "armour (halves the damage taken)"}
    yield from paragraph(f"Equipment: {listed(uses[piece] for piece in rules.gear_of(civilian)) or 'none'}.", width)
    if civilian.trait:
        effect = f"{titled(civilian.trait)}: {rules.trait_effect(civilian.trait, plan.rules)}"
        yield from [_ticked(effect, width)] if civilian.trait == "veteran" else paragraph(effect, width)


def _boredom(plan: Plan, guard: Guard, width: float) -> Iterator[Block]:
    if not (boredom := boredom_check_of(guard, plan.lap(guard))):
        return
    skills = rules.skills_of(guard)
    yield from paragraph(
        f"* Boredom check {boredom.when}: roll {counted(skills.boredom_tolerance, 'die', 'dice')}; grows bored "
        f"unless one shows {boredom.target}+ (a chance of {percent(boredom.chance)}).",
        width,
        face="bold",
    )
    passed = _distractions(plan, guard)
    dice = counted(skills.conscientious, "Conscientious die", "Conscientious dice")
    yield from paragraph(f"Once bored, rolls {dice} near:" if passed else "Nothing on the way is a distraction.", width)
    for each, place in passed.items():
        text = (
            f"{capitalized(each.name)} within {number(each.within, 1)} in, first in {place}: resists with "
            f"{_roll(each, 'resist')} (fails {percent(each.chance(guard))}); resumes with {_roll(each, 'resume')}."
        )
        yield stacked(paragraph(text, width - 0.16), 0.16)


def _roll(distraction: Distraction, roll: str) -> str:
    dice, target = distraction.needs(roll)
    return f"{counted(dice, 'die', 'dice')} of {target}{'+' * (target < 6)}"


@lru_cache(maxsize=_REMEMBERED)
def _places(plan: Plan, figure: Figure, last: int) -> list[str]:
    """At the start, and at the end of each turn."""
    poses = plan.poses(figure, [turn * PHASES_PER_TURN for turn in range(last + 1)])
    return [f"{whereabouts(plan, at, level)}, facing {compass_point(facing)}" for at, level, facing in poses]


def _table(plan: Plan, figure: Figure, turns: int, width: float) -> list[Block]:
    lap = plan.lap(figure)
    start, *later = _places(plan, figure, max(turns, len(routes.turn_ticks(lap))) if lap.phases else 0)
    if not lap.phases:
        blocked = " The route is blocked." * bool(lap.breaks)
        checks = [_ticked(f"turn {turn} *", 0.8) for turn in range(1, turns + 1) if _checks_boredom(plan, figure, turn)]
        each_row = int(width / 0.8)
        return [
            *paragraph(f"every turn: {start}.{blocked}", width),
            *(side_by_side(checks[first : first + each_row], 0.8) for first in range(0, len(checks), each_row)),
        ]
    lines = [f"start: {start}"]
    lines += [
        f"turn {turn}: {place}{' *' * _checks_boredom(plan, figure, turn)}" for turn, place in enumerate(later, 1)
    ]
    longest = max(text_width(line, _TURN_TEXT, _face(line)) for line in lines) + _BOX + 0.12
    columns = max(2, min(3, int(width / longest)))
    each, rows = width / columns, math.ceil(len(lines) / columns)
    entries = [_ticked(line, each - 0.05, _TURN_TEXT, _face(line)) for line in lines]
    return [side_by_side([stacked(entries[first : first + rows]) for first in range(0, len(lines), rows)], each)]


def _face(line: str) -> Face:
    return "bold" if line.endswith("*") else "sans"


def _checks_boredom(plan: Plan, figure: Figure, turn: int) -> bool:
    """Whether a check falls in that turn, or at its very end."""
    boredom = boredom_check_of(figure, plan.lap(figure)) if isinstance(figure, Guard) else None
    if not boredom or not boredom.every:  # a patrol that is blocked never comes to an end
        return False
    before, after = (
        (each * PHASES_PER_TURN + figure.route.offset + 1e-6) // boredom.every for each in (turn - 1, turn)
    )
    return after > before
