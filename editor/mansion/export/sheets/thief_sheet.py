"""The thief's handout: a map for each level that his contacts told him of."""

from functools import partial

from mansion.errors import MansionError
from mansion.export.layout.map_pages import MapPages
from mansion.export.layout.page import Page
from mansion.export.layout.typesetting import TextBlock, heading, paragraph, spacer
from mansion.export.options import ExportOptions
from mansion.export.sheets.sidebar import map_key
from mansion.export.sheets.thief_map import thief_map
from mansion.game.briefing import Briefing, KnownLevel, briefing, is_among
from mansion.game.contacts import ONE_MAP, ROOMS
from mansion.model.items import Room
from mansion.plan.plan import Plan
from mansion.words import counted

_LEGIBLE_SCALE = 0.18
"""The least scale at which a room's name can be read."""


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the thief's handout. Raises `MansionError` if he learns nothing of the chosen level."""
    if options.level is not None:
        plan.require_level(options.level)
    brief = briefing(plan, options.contacts, options.level or 0)
    shown = [known for known in brief.levels if options.contacts == ONE_MAP or options.level in (None, known.level)]
    if not shown:
        raise MansionError(f"with Contacts {options.contacts} the thief learns nothing of level {options.level}")
    found: list[Page] = []
    for known in shown:
        map_pages = MapPages(
            options=options,
            world=brief.world,
            draw=partial(thief_map, known, brief.world),
            title=brief.title,
            subtitle=f"For the thief · Contacts {options.contacts} · {known.name}",
            sidebar=partial(_sidebar, brief, known, options.contacts),
            moon=known.full_plan.mansion.moon if known.full_plan else None,
        )
        found += map_pages.pages(_LEGIBLE_SCALE) if options.contacts >= ROOMS else [map_pages.overview()]
    return found


def _sidebar(brief: Briefing, known: KnownLevel, contacts: int, width: float) -> list[TextBlock]:
    treasure = "Nobody knows where the treasure is."
    if brief.suspects:
        scope = ", counting all levels" if len(brief.levels) > 1 else ""
        treasure = f"The treasure is in one of the {counted(brief.suspects, 'room')} marked “Treasure?”{scope}."
    facts = [
        "The building’s outline, with its windows and outside doors.",
        f"Where the bedrooms are. {treasure}",
        f"The house has {counted(brief.guards or 0, 'guard')}. A cog marks any generator.",
        "The guards’ routes, as lines. A guard without a line keeps a post.",
        f"The whole map of {'one level' if contacts == ONE_MAP else 'every level'}.",
    ][:contacts]
    if known.level < 0 and not known.full_plan:
        facts.append("The dashed line is the ground floor above.")
    blocks = [heading("What your contacts know", width)]
    blocks += [block for fact in facts for block in (*paragraph(fact, width, size=0.125), spacer(0.07))]
    if known.full_plan:
        shown = [item for item in known.mapped_items if not (isinstance(item, Room) and is_among(item, known.suspects))]
        blocks += [spacer(0.05), *map_key(known.full_plan, shown, width)]
    return blocks
