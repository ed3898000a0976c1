"""One card for each figure: its skills, its state, and the rolls that it may have to make."""

import math
from collections.abc import Iterator
from functools import lru_cache

from mansion.audit.patrol_distractions import distractions_on_route
from mansion.export.layout.tables import table
from mansion.export.layout.typesetting import (
    BODY_SIZE,
    SMALL_SIZE,
    TextBlock,
    paragraph,
    side_by_side,
    spacer,
    stacked,
)
from mansion.export.sheets.rule_wording import dice_needed, face_needed, signed
from mansion.export.sheets.timetable import CACHED_FIGURES, boredom_check, boredom_phases, compass_letters, places
from mansion.geometry.plane import Box
from mansion.model import people as rules
from mansion.model.items import Civilian, Figure, Guard
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.names import plain_name
from mansion.plan.plan import Plan
from mansion.render import paths, people, routes
from mansion.render.fonts import elided, text_width
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import INK, SOFT_INK
from mansion.words import capitalized, counted, listed, number, percent, spaced, titled

_PADDING = 0.09
_CHECKBOX = 0.1
_CAPTION = 0.095
_GUARDS_STATUSES: tuple[Status, ...] = ("interested", "bored", "distracted", "alert", "pursuit")
_CIVILIANS_STATUSES: tuple[Status, ...] = ("bored", "panicked")

_distractions = lru_cache(maxsize=CACHED_FIGURES)(distractions_on_route)


def figure_card(plan: Plan, figure: Figure, badge: people.Badge, turns: int, width: float) -> TextBlock:
    """A figure's card. If its lap outlasts the `turns` of the table of turns, the card gives the rest."""
    inner = width - 2 * _PADDING
    own = _boredom(plan, figure, inner) if isinstance(figure, Guard) else _belongings(plan, figure, inner)
    blocks = [
        *_title(plan, figure, badge, inner),
        _skills(figure, inner),
        _statuses(figure, inner),
        *own,
        *_later_turns(plan, figure, turns, inner),
    ]
    body = stacked(blocks, complex(_PADDING, _PADDING))
    border = paths.rectangle(Box(0.01, 0.01, width - 0.01, body.height + 1.8 * _PADDING), 0.08)
    return TextBlock([Shape(border, None, badge.colour, 0.014), *body.marks], body.height + 2.9 * _PADDING)


def _title(plan: Plan, figure: Figure, badge: people.Badge, width: float) -> list[TextBlock]:
    """The figure's symbol, name and health, over what it is and how it moves."""
    health, lap = rules.health_of(figure), plan.lap(figure)
    boxes = [_checkbox(width - 0.07 - 0.16 * index + 0.09j, 0.13) for index in range(health)]
    label = Text(width - 0.16 * health - 0.03 + 0.09j, "Health", _CAPTION, SOFT_INK, align=1)
    name = Text(0.38 + 0.09j, elided(plain_name(figure), label.at.real - 0.7, 0.16, "serif"), 0.16, face="serif")
    facts = [capitalized(figure.noun), rules.route_name(figure.route.kind, guard=isinstance(figure, Guard))]
    facts.append(f"moves {number(rules.inches_a_turn(figure))} in")
    facts += [f"{counted(lap.phases / PHASES_PER_TURN, 'turn')} a lap"] if lap.length else []
    facts += ["the route is blocked"] if lap.breaks else []
    symbol = people.figure_marks(0.14 + 0.15j, 90, badge, 0.14)
    about = stacked(paragraph(" · ".join(facts), width - 0.38, SOFT_INK, size=0.1), 0.38)
    return [TextBlock([*symbol, name, label, *boxes], 0.19), about, spacer(0.04)]


def _skills(figure: Figure, width: float) -> TextBlock:
    """The points in each skill, over its name. A skill has the same place on every card."""
    names = {skill: spaced(skill).title() for skill in rules.SKILLS}
    size = min(_CAPTION, 0.88 * width / text_width("".join(names.values()), 1))
    spare = (width - sum(text_width(name, size) for name in names.values())) / len(names)
    marks: Marks = []
    west = 0.0
    for skill, name in names.items():
        each = text_width(name, size) + spare
        if skill in rules.skill_names(figure):
            points = str(getattr(rules.skills_of(figure), skill))
            marks.append(Text(west + each / 2 + 0.08j, points, 0.17, face="bold", align=0.5))
            marks.append(Text(west + each / 2 + 0.225j, name, size, SOFT_INK, align=0.5))
        west += each
    return TextBlock(marks, 0.34)


def _checkbox(at: complex, side: float = _CHECKBOX) -> Shape:
    return Shape(paths.rectangle(Box.about(at, side / 2), 0.015), stroke=INK, width=0.009)


def _statuses(figure: Figure, width: float) -> TextBlock:
    """A box to tick for each status, the first of which it starts in, with its field of view and Notice."""
    each = width / len(_GUARDS_STATUSES)
    size = min(BODY_SIZE, (each - 0.17) / text_width("Interested", 1))

    def box(status: Status) -> TextBlock:
        notice = "no roll" if status == "distracted" else signed(rules.notice_modifier(status))
        senses = Text(0.13 + 0.195j, f"{number(rules.field_of_view(status))}°, {notice}", size * 0.85, SOFT_INK)
        return TextBlock([_checkbox(_CHECKBOX / 2 + 0.07j), Text(0.13 + 0.07j, titled(status), size), senses], 0.32)

    return side_by_side([*map(box, _GUARDS_STATUSES if isinstance(figure, Guard) else _CIVILIANS_STATUSES)], each)


def _belongings(plan: Plan, civilian: Civilian, width: float) -> Iterator[TextBlock]:
    uses = {"sword": "a sword (for close fighting)", "armour": "armour (halves the damage taken)"}
    sentences = [] if civilian.trait in ("soldier", "mage") else ["In a panic, runs to alert the nearest guard."]
    if gear := rules.gear_of(civilian):
        sentences.append(f"Equipment: {listed(uses[piece] for piece in gear)}.")
    if sentences:
        yield from paragraph(" ".join(sentences), width, size=SMALL_SIZE)
    if civilian.trait:
        effect = f"{titled(civilian.trait)}: {rules.trait_effect(civilian.trait, plan.rules)}"
        indent = _CHECKBOX + 0.03 if civilian.trait == "veteran" else 0
        words = stacked(paragraph(effect, width - indent, size=SMALL_SIZE), indent)
        yield TextBlock([_checkbox(_CHECKBOX / 2 + 0.07j), *words.marks], words.height) if indent else words


def _boredom(plan: Plan, guard: Guard, width: float) -> Iterator[TextBlock]:
    if not (check := boredom_check(plan, guard)):
        return
    dice = counted(rules.skills_of(guard).boredom_tolerance, "die", "dice")
    roll = f"Boredom {check.when}: {dice}, needs {face_needed(check.target)} (fails {percent(check.chance)})."
    yield from paragraph(roll, width, face="bold", size=SMALL_SIZE)
    rows = [
        [
            f"{titled(each.kind)}, {number(each.within, 1)} in",
            place,
            dice_needed(each, "resist"),
            percent(each.chance(guard)),
            dice_needed(each, "resume"),
        ]
        for each, place in _distractions(plan, guard).items()
    ]
    if rows:
        yield from table(
            ["Once bored, near", "First in", "To resist", "Fails", "To resume"], rows, width, "<<<^<", 0.098
        )
    else:
        yield from paragraph("Nothing on the way is a distraction.", width, size=SMALL_SIZE)


def _later_turns(plan: Plan, figure: Figure, turns: int, width: float) -> list[TextBlock]:
    """The places in the turns of the first lap that come after the table of turns."""
    last = len(routes.turn_ends(plan.lap(figure)))
    if last <= turns:
        return []
    lines = [
        f"{turn}: {place.tile} {place.square} {compass_letters(place.facing)}"
        + (", boredom roll" if boredom_phases(plan, figure, turn) else "")
        for turn, place in enumerate(places(plan, figure, last))
        if turn > turns
    ]
    columns = max(2, int(width / (max(text_width(line, _CAPTION) for line in lines) + 0.05)))
    each, rows = width / columns, math.ceil(len(lines) / columns)
    entries = [stacked(paragraph(line, each - 0.04, size=_CAPTION)) for line in lines]
    title = paragraph("Later turns: tile, square and facing", width, SOFT_INK, "bold", 0.1)
    listing = side_by_side([stacked(entries[first : first + rows]) for first in range(0, len(lines), rows)], each)
    return [spacer(0.04), *title, listing]
