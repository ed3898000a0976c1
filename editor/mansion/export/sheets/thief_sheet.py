"""The thief's handout: a map for each level that his contacts told him of."""

from functools import partial

from mansion.errors import MansionError
from mansion.export.layout.atlas import Atlas
from mansion.export.layout.page import Page
from mansion.export.layout.shared_drawing import Drawing
from mansion.export.layout.typesetting import Block, gap, heading, paragraph
from mansion.export.options import ExportOptions
from mansion.export.sheets.sidebar import key
from mansion.export.sheets.thief_briefing import ONE_MAP, ROOMS, Briefing, KnownLevel, briefing
from mansion.export.sheets.thief_map import is_among, thief_map
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.words import counted

_LEGIBLE = 0.18
"""The least scale at which a room's name can be read."""


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    if options.level is not None:
        plan.require_level(options.level)
    brief = briefing(plan, options.contacts, options.level or 0)
    shown = [known for known in brief.levels if options.contacts == ONE_MAP or options.level in (None, known.level)]
    if not shown:
        raise MansionError(f"with Contacts {options.contacts} the thief learns nothing of level {options.level}")
    found: list[Page] = []
    for known in shown:
        atlas = Atlas(
            options=options,
            world=brief.world,
            drawing=Drawing(partial(thief_map, known, brief.world)),
            title=brief.title,
            subtitle=f"For the thief · Contacts {options.contacts} · {known.name}",
            column=partial(_column, brief, known, options.contacts),
            moon=known.whole.mansion.moon if known.whole else None,
        )
        found += atlas.pages(_LEGIBLE) if options.contacts >= ROOMS else [atlas.overview()]
    return found


def _column(brief: Briefing, known: KnownLevel, contacts: int, width: float) -> list[Block]:
    treasure = (
        f"The treasure is in one of the {counted(brief.suspects, 'room')} marked “Treasure?”"
        + (", counting all levels." if len(brief.levels) > 1 else ".")
        if brief.suspects
        else "Nobody knows where the treasure is."
    )
    facts = [
        "The building’s outline, with its windows and outside doors.",
        f"Where the bedrooms are. {treasure}",
        f"The house has {counted(brief.guards or 0, 'guard')}. A cog marks any generator.",
        "The guards’ routes, as lines. A guard without a line keeps a post.",
        f"The whole map of {'one level' if contacts == ONE_MAP else 'every level'}.",
    ][:contacts]
    facts += ["The dashed line is the ground floor above."] * (known.level < 0 and not known.whole)
    blocks = [heading("What your contacts know", width)]
    blocks += [block for fact in facts for block in (*paragraph(fact, width, size=0.125), gap(0.07))]
    if known.whole:
        shown = [item for item in known.mapped if not (isinstance(item, Room) and is_among(item, known.suspects))]
        blocks += [gap(0.05), *key(known.whole, shown, width)]
    return blocks
