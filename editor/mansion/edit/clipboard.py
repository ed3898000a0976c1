"""Copying items out of one mansion and into another. What is copied is itself a small mansion."""

from collections.abc import Collection

from mansion.edit.contents import interior_of, with_islands
from mansion.edit.decoys import without_second_decoys
from mansion.edit.items import IdGenerator, add_items, remove_items, renumber_levels
from mansion.edit.moving import Motion, transform_item
from mansion.edit.openings import move_covered_windows, refit_openings, slide_into_wall
from mansion.model.items import Opening
from mansion.model.mansion import Mansion
from mansion.model.record import replace_unchecked
from mansion.plan.plan import plan_of


def copy_items(mansion: Mansion, ids: Collection[str], *, contents: bool = True) -> Mansion:
    """Make a mansion of those items alone. If `contents`, a room brings its islands, openings and contents."""
    wanted = set(ids)
    if contents:
        wanted = with_islands(plan_of(mansion), ids)
        wanted |= interior_of(plan_of(mansion), wanted).item_ids()
    return add_items(Mansion(), *(item for item in mansion.items if item.id in wanted))


def paste_items(mansion: Mansion, copied: Mansion, shift: complex, levels: int) -> tuple[Mansion, list[str]]:
    """Add a copy of the `copied` items, shifted and raised by `levels`. Returns the mansion and the new ids."""
    ids = IdGenerator(mansion)
    items = without_second_decoys(mansion, copied.items)
    shifted = (transform_item(item, Motion(shift)) if shift else item for item in items)
    raised = (renumber_levels(item, lambda level: level + levels) if levels else item for item in shifted)
    copies = [replace_unchecked(item, id=ids.fresh_like(item)) for item in raised if item]
    result = add_items(mansion, *copies)
    if copied.rooms:
        result = move_covered_windows(mansion, result, drop=False)
        result = move_covered_windows(add_items(Mansion(), *copies), result, drop=False)
        # A copied room brings the doors that it shared. Where the wall has that door already, one is enough.
        places = [((each.level, each.at, each.kind), each.id) for each in result.openings]
        old = {place for place, _ in places[: len(mansion.openings)]}
        result = remove_items(result, {each for place, each in places[len(mansion.openings) :] if place in old})
    else:
        for opening in (item for item in copies if isinstance(item, Opening)):
            result = slide_into_wall(result, opening, within=2)
    result = refit_openings(mansion, result)
    kept = plan_of(result).items
    return result, [item.id for item in copies if item.id in kept]
