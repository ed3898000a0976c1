"""Chooses a generated mansion's decoys, and lights them so that the treasure's room does not stand out."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from mansion.audit.decoys import Guessing
from mansion.edit.decoys import choose_decoys
from mansion.edit.items import replace_items
from mansion.model.items import Light, Room
from mansion.model.mansion import Mansion
from mansion.plan.decoys import chosen_decoys, doubt, treasure_room
from mansion.plan.plan import Plan

_MOST_DOUBT = 1
"""The highest `doubt` of a room whose light is worth changing to make a decoy of it."""
_ROOMS_TRIED = 6


def with_decoys(mansion: Mansion, is_affordable: Callable[[Mansion], bool]) -> Mansion:
    """The mansion with the decoys beside which the treasure's room stands out least.

    If it still stands out, and an affordable change to one room's lights would hide it better, that change is made.
    """
    best, tells = _with_best_decoys(mansion)
    if tells:
        for relit in filter(is_affordable, _relit(best)):
            other, others_tells = _with_best_decoys(relit)
            if others_tells < tells:
                return other
    return best


def _with_best_decoys(mansion: Mansion) -> tuple[Mansion, int]:
    """The mansion with its best decoys, and in how many ways the treasure's room differs from both of them."""
    plan = Plan(mansion)
    if not (true_room := treasure_room(plan)):
        return choose_decoys(mansion, ()), 0
    guessing = Guessing(plan, true_room)
    decoys = guessing.best_decoys()
    return choose_decoys(mansion, {room.id for room in decoys}), len(guessing.tells(decoys))


def _relit(mansion: Mansion) -> Iterator[Mansion]:
    """The mansion with a believable room as brightly lit as the treasure's, or that one as dimly lit as a decoy."""
    plan = Plan(mansion)

    def value(light: Light) -> float:
        return plan.rules[f"lights.{light.kind}.value"]

    def lights_in(room: Room | None) -> list[Light]:
        """A room's lights, the brightest first."""
        return sorted((each for each in mansion.lights if plan.room_of(each) == room), key=value, reverse=True)

    if not (by_treasure := lights_in(treasure_room(plan))):
        return
    believable = sorted(
        (room for room in mansion.rooms if doubt(plan, room) <= _MOST_DOUBT), key=lambda room: not room.decoy
    )
    dimmer = [own[0] for own in map(lights_in, believable) if own and value(own[0]) < value(by_treasure[0])]
    for light in dimmer[:_ROOMS_TRIED]:
        yield replace_items(mansion, replace(light, kind=by_treasure[0].kind))
    for light in (own[0] for own in map(lights_in, chosen_decoys(plan)) if own):
        brighter = (each for each in by_treasure if value(each) > value(light))
        yield replace_items(mansion, *(replace(each, kind=light.kind) for each in brighter))
