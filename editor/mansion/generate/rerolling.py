"""Rolls the doors or the furniture of some rooms again, in any house."""

from collections.abc import Collection
from random import Random

from mansion.edit.contents import interior_of
from mansion.edit.items import remove_items
from mansion.generate.plans.openings import add_openings
from mansion.model.items import Fixture, Light
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of


def with_new_openings(mansion: Mansion, room_ids: Collection[str], seed: int, kept: Collection[str]) -> Mansion:
    """Replace the doors, arches and windows of some rooms, shared ones too, except those whose ids are `kept`."""
    old = {opening.id for opening, _ in interior_of(plan_of(mansion), room_ids).openings()}
    return add_openings(remove_items(mansion, old.difference(kept)), room_ids, Random(f"{seed}:openings"))


def furnishings_in(mansion: Mansion, room_ids: Collection[str]) -> set[str]:
    """The ids of what the furnisher could replace in some rooms: furniture, rugs and flames."""
    return {
        item.id
        for item in interior_of(plan_of(mansion), room_ids).contents()
        if (isinstance(item, Light) and item.kind != "electric")
        or (isinstance(item, Fixture) and item.kind in ("furniture", "rug"))
    }
