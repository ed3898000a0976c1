"""The thief's handout: a map for each level that his contacts told him of."""

from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.errors import MansionError
from mansion.export.atlas import Atlas
from mansion.export.briefing import ONE_MAP, ROOMS, Briefing, KnownLevel, Patrol, briefing
from mansion.export.contacts import is_bedroom
from mansion.export.drawing import Drawing, printed_layers
from mansion.export.options import Options
from mansion.export.page import Page
from mansion.export.panels import key
from mansion.export.typesetting import HAIRLINE, Block, gap, heading, paragraph
from mansion.geometry.plane import TOLERANCE, Box, from_xy, pair
from mansion.model.items import Fixture, Room
from mansion.plan.plan import Plan
from mansion.render import floors, paths, symbols, walls
from mansion.render.labels import Obstacle, label
from mansion.render.level import flattened
from mansion.render.marks import Mark, Shape, Text, sprite
from mansion.render.obstacles import Standing, things
from mansion.render.theme import CLOTH, CREAM, GUARD_COLOURS, INK, PAPER, SOFT_INK, faded
from mansion.words import counted, sentence

_SUSPECT, _SUSPECT_EDGE = "#fbe9a6", "#8f6b00"
_LEGIBLE = 0.18
"""The least scale at which a room's name can be read."""
_NAMELESS = ("trophy_room", "vault", "hallway")
"""The treasure's rule names the first two. Hallways go without too, or having no name would be as good as one."""


def pages(plan: Plan, options: Options) -> list[Page]:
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
            drawing=Drawing(partial(_map, known, brief.world)),
            title=brief.title,
            subtitle=f"For the thief · Contacts {options.contacts} · {known.name}",
            column=partial(_column, brief, known, options.contacts),
            moon=known.whole.mansion.moon if known.whole else None,
        )
        found += atlas.pages(_LEGIBLE) if options.contacts >= ROOMS else [atlas.overview()]
    return found


def _map(known: KnownLevel, world: Box) -> list[Mark]:
    suspects = [Shape(paths.outline(shape), _SUSPECT) for shape in known.suspects]
    edges = [
        Shape(paths.outline(shape.buffer(-0.28, join_style="mitre")), None, _SUSPECT_EDGE, 0.05, (0.2, 0.12))
        for shape in known.suspects
    ]
    if known.whole:
        drawing = printed_layers(known.whole, known.level, {"ground", "labels", "overlaps"})
        shown = (room.id for room in known.whole.rooms(known.level) if not _is_among(room, known.suspects))
        drawing["floors"] = {"": sprite(list, suspects)} | {each: drawing["floors"][each] for each in shown}
        drawing["grid"] = {"": sprite(floors.grid, world)}
        under = [*flattened(drawing), *edges]
    else:
        under = [*_outside(known, world, suspects), *edges]
        for at in known.generators:
            under += symbols.fixture(Fixture(id="generator", kind="generator", at=pair(at)))
    return [*under, *_patrols(known.patrols), *_names(known)]


def _is_among(room: Room, shapes: list[BaseGeometry]) -> bool:
    own = shapely.Polygon(room.outline)
    return any(own.hausdorff_distance(shape) <= 2 * TOLERANCE for shape in shapes)


def _outside(known: KnownLevel, world: Box, suspects: list[Shape]) -> list[Mark]:
    """The building as it is seen from outside, with the few rooms that he knows of."""
    gaps = shapely.union_all(
        [
            shapely.LineString([pair(each.start), pair(each.end)]).buffer(0.01, cap_style="flat")
            for each in known.doorways
        ]
    )
    marks: list[Mark] = [
        Shape(paths.outline(known.building), CREAM if known.level >= 0 else None),
        *(Shape(paths.outline(shape), faded(CLOTH, 0.45)) for shape in known.bedrooms),
        *suspects,
        *floors.grid(world),
        *(Shape(paths.outline(shape), None, SOFT_INK, 0.05, square=True) for shape in known.bedrooms + known.suspects),
    ]
    if known.level < 0:
        return [*marks, Shape(paths.outline(known.enclosure), None, HAIRLINE, 0.08, (0.25, 0.15))]
    for shape, width in ((known.enclosure, walls.INNER), (known.building, walls.OUTER)):
        runs = shapely.union_all(shapely.get_rings(shapely.get_parts(shape))).difference(gaps)
        marks.append(Shape(paths.outline(shapely.line_merge(runs)), stroke=INK, width=width, square=True))
    for kind, start, end, inward in known.doorways:
        marks.append(Shape(paths.line(start, end), stroke=PAPER, width=0.06, square=True))
        marks += walls.opening_marks(kind, start, end, inward, walls.OUTER, is_open=False)
    return marks


def _patrols(patrols: list[Patrol]) -> list[Mark]:
    lines: list[Mark] = []
    discs: list[Mark] = []
    for guard, runs in patrols:
        colour, track, at = GUARD_COLOURS[guard % len(GUARD_COLOURS)], paths.polylines(runs), runs[0][0]
        lines += [Shape(track, stroke=faded(PAPER, 0.6), width=0.14), Shape(track, stroke=colour, width=0.07)]
        discs += [
            Shape(paths.circle(at, 0.36), colour, PAPER, 0.03),
            Text(at, f"G{guard + 1}", 0.34 if guard < 9 else 0.28, PAPER, "bold", 0.5),
        ]
    return lines + discs


def _names(known: KnownLevel) -> list[Mark]:
    """By kind alone, because a name that the Owner gave may say anything."""
    named = [(shape, "Bedroom. Treasure?" if shape in known.bedrooms else "Treasure?") for shape in known.suspects]
    named += [(shape, "Bedroom") for shape in known.bedrooms if shape not in known.suspects]
    obstacles = [
        Obstacle(Box.about(at, 0.4), 2) for at in (*known.generators, *(each.runs[0][0] for each in known.patrols))
    ]
    obstacles += things(tuple(item for item in known.mapped if isinstance(item, Standing)))
    named += [
        (shapely.Polygon(room.outline), sentence(room.noun))
        for room in known.mapped
        if isinstance(room, Room)
        and not (is_bedroom(room) or room.kind in _NAMELESS or _is_among(room, known.suspects))
    ]
    marks: list[Mark] = []
    for shape, name in named:
        outline = tuple(map(pair, from_xy(shapely.get_coordinates(shape))[:-1].tolist()))
        marks += label(name, outline, [each for each in obstacles if each.box.meets(Box(*shape.bounds))])
    return marks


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
        shown = [item for item in known.mapped if not (isinstance(item, Room) and _is_among(item, known.suspects))]
        blocks += [gap(0.05), *key(known.whole, shown, width)]
    return blocks
