"""A mansion without its secrets.

What a thief may see is drawn from this copy alone, so no secret can move a crop, a label or a page break.
"""

from dataclasses import replace

import shapely

from mansion.caching import cached
from mansion.edit.items import add_items
from mansion.geometry.plane import TOLERANCE, as_shape
from mansion.geometry.regions import without_joints
from mansion.model.items import Fixture, Item, Light, Room
from mansion.model.mansion import LevelInfo, Mansion
from mansion.model.record import replace_unchecked
from mansion.plan.plan import Plan, plan_of

_BLOCK = Room(id="block", kind="hallway", outline=((0, 0), (1, 0), (0, 1)))
_ON_THE_OUTLINE = 0.01
"""The inches within which an opening is in the outermost wall."""


@cached
def without_secrets(plan: Plan) -> Plan:
    """The plan of only what thieves may see.

    What is kept is listed, not what is dropped, so anything that a mansion gains later starts as a secret.
    """
    mansion = plan.mansion
    return plan_of(
        Mansion(
            name=mansion.name,
            moon=mansion.moon,
            house_rules={key: value for key, value in mansion.house_rules.items() if _is_public(key)},
            rooms=tuple(replace(room, decoy=False) if room.decoy else room for room in mansion.rooms),
            openings=mansion.openings,
            stairs=mansion.stairs,
            lights=mansion.lights,
            fixtures=tuple(fixture for fixture in mansion.fixtures if fixture.traits.is_public),
            levels=tuple(LevelInfo(level=info.level, name=info.name) for info in mansion.levels if info.name),
        )
    )


@cached
def seen_from_outside(plan: Plan) -> Plan:
    """The plan of only what is seen from the grounds: the house as blank blocks, its outer openings, and what is out.

    Courtyards are behind walls, and so are part of a block. Ids, names and the order of items are not kept.
    """
    public = without_secrets(plan)
    parts = shapely.get_parts(without_joints(public.layout(0).footprint))
    house = without_joints(shapely.union_all([shapely.Polygon(part.exterior) for part in parts]))
    # A block may have more corners than a room is allowed.
    blocks = [replace_unchecked(_BLOCK, outline=tuple(part.exterior.coords[:-1])) for part in shapely.get_parts(house)]
    outer = (gap for gap in public.storey(0).gaps.values() if len(gap.wall.rooms) == 1)
    openings = [gap.opening for gap in outer if house.boundary.dwithin(as_shape(gap.middle), _ON_THE_OUTLINE)]
    placed: tuple[Light | Fixture, ...] = (*public.lights(0), *public.fixtures(0))
    outdoors = [each for each in placed if not house.dwithin(shapely.Point(each.at), TOLERANCE)]
    items: list[Item] = [*blocks, *openings, *outdoors]
    unnamed = sorted((replace_unchecked(each, id="", name="") for each in items), key=repr)
    numbered = (replace_unchecked(each, id=str(index)) for index, each in enumerate(unnamed))
    return plan_of(add_items(Mansion(name=plan.mansion.name, moon=plan.mansion.moon), *numbered))


def _is_public(house_rule: str) -> bool:
    """Whether a house rule is printed on the table: the lights' values, the floors' footsteps, a thief's view."""
    return house_rule.startswith("lights.") or house_rule.endswith((".footsteps", ".thieves.view"))
