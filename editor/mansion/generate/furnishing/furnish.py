"""Furnishes and lights the rooms of a mansion."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from mansion.audit.bill import price_of
from mansion.edit.contents import interior_of
from mansion.edit.items import IdGenerator, add_items
from mansion.errors import MansionError
from mansion.generate.furnishing.arrangement import Arrangement
from mansion.generate.furnishing.detours import drop_nearest_group, first_detour
from mansion.generate.furnishing.lighting import place_lights
from mansion.generate.furnishing.recipes import RECIPES, purpose_of
from mansion.generate.furnishing.spending import Basket, fill_baskets
from mansion.generate.furnishing.survey import LevelSurveyor, RoomSurvey
from mansion.model.extent import check_limits
from mansion.model.items import Fixture, Light, Room
from mansion.model.limits import MAX_FURNITURE
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan, plan_of
from mansion.progress import Progress, no_progress
from mansion.words import counted, did_you_mean, dollars, listed, spaced

ALREADY_FURNISHED = "It has all that it needs or has space for."
"""The shortfall of a room that has furniture and can take no more."""


@dataclass(frozen=True)
class FurnishedRoom:
    """What one room gained."""

    room: Room
    name: str
    """What to call the room."""
    items: tuple[Fixture | Light, ...]
    price: float
    shortfall: str
    """Sentences on why the room is left bare or thin, or "" if it is not."""
    is_bare: bool
    """Whether the room still has no furniture."""


@dataclass(frozen=True)
class Furnishing:
    """A furnished mansion, with what was done in each room that was asked for."""

    mansion: Mansion
    rooms: tuple[FurnishedRoom, ...]

    @property
    def items(self) -> list[Fixture | Light]:
        """Everything that was added."""
        return [item for room in self.rooms for item in room.items]

    @property
    def price(self) -> float:
        """What the bill rises by."""
        return round(sum(room.price for room in self.rooms), 6)

    @property
    def done(self) -> list[FurnishedRoom]:
        """The rooms that gained anything."""
        return [room for room in self.rooms if room.items]

    @property
    def summary(self) -> str:
        """One sentence that says how much was added, and at what price."""
        if not self.items:
            return "Nothing was added." if self.rooms else "There is no bare room to furnish."
        return f"{counted(len(self.items), 'item')} in {counted(len(self.done), 'room')}, for {dollars(self.price)}."


def furnish(
    mansion: Mansion,
    room_ids: Iterable[str] | None = None,
    seed: int = 0,
    room_seeds: Mapping[str, int] | None = None,
    progress: Progress = no_progress,
) -> Furnishing:
    """Furnish the rooms with those ids, or else every room that has no furniture. The same seed gives the same result.

    Nothing that is there is moved or removed, no figure's lap changes, and the budget is kept. An id that is not
    a room's raises `MansionError`. `room_seeds` gives single rooms, by id, a seed in place of `seed`.
    """
    plan = plan_of(mansion)
    surveys = _surveys(plan, room_ids)
    seeds = {survey.room.id: seed for survey in surveys} | dict(room_seeds or {})
    arrangements: list[Arrangement] = []
    for survey in surveys:
        progress(len(arrangements) / len(surveys))
        random = _random(seeds[survey.room.id], survey.room, "furniture")
        arrangements.append(Arrangement(survey, RECIPES[purpose_of(survey.room)], random))
    while True:
        progress(1)
        furnishing = _buy(plan, arrangements, seeds)
        if not (detour := first_detour(plan, arrangements, [room.items for room in furnishing.rooms])):
            return furnishing
        drop_nearest_group(arrangements, detour)


def furnishings_in(mansion: Mansion, room_ids: Collection[str]) -> set[str]:
    """The ids of what the furnisher could replace in some rooms: furniture, rugs and flames."""
    return {
        item.id
        for item in interior_of(plan_of(mansion), room_ids).contents()
        if (isinstance(item, Light) and item.kind != "electric")
        or (isinstance(item, Fixture) and item.kind in ("furniture", "rug"))
    }


def _random(seed: int, room: Room, purpose: str) -> np.random.Generator:
    """Chance of a room's own, so that it is arranged alike whichever other rooms are furnished with it."""
    return np.random.default_rng(Random(f"{seed}:{room.id!a}:{purpose}").getrandbits(64))


def _surveys(plan: Plan, room_ids: Iterable[str] | None) -> list[RoomSurvey]:
    """The rooms to furnish, in the file's order."""
    known = {room.id: room for room in plan.mansion.rooms}
    asked = dict.fromkeys(known if room_ids is None else room_ids)
    for id in asked:
        if id not in known:
            raise MansionError(f'there is no room with the id "{id}"{did_you_mean(id, known) if known else ""}')
    rooms = [room for id, room in known.items() if id in asked]
    surveyors = {level: LevelSurveyor(plan, level) for level in {room.level for room in rooms}}
    chosen = [room for room in rooms if room_ids is not None or surveyors[room.level].is_bare(room)]
    return [surveyors[room.level].survey(room) for room in chosen]


def _buy(plan: Plan, arrangements: list[Arrangement], seeds: Mapping[str, int]) -> Furnishing:
    """The mansion with as much of the arrangements as its budget allows."""
    ids, rooms = IdGenerator(plan.mansion), []
    for arrangement, basket in zip(arrangements, fill_baskets(plan, arrangements), strict=True):
        room = arrangement.survey.room
        items: list[Fixture | Light] = [
            replace(each, id=ids.fresh(each.style or each.kind)) for each in basket.fixtures
        ]
        if basket.light:
            count, random = 1 + basket.extra_lights, _random(seeds[room.id], room, "light")
            lights = place_lights(arrangement, basket.light, count, basket.fixtures, plan.rules, random)
            items += (replace(light, id=ids.fresh(light.kind)) for light in lights)
        price = round(sum(price_of(item, plan.rules) for item in items), 6)
        is_bare = not (arrangement.survey.furniture or any(each.traits.is_obstacle for each in basket.fixtures))
        rooms.append(
            FurnishedRoom(room, plan.name_of(room), tuple(items), price, _shortfall(arrangement, basket), is_bare)
        )
    furnished = add_items(plan.mansion, *(item for room in rooms for item in room.items))
    check_limits(furnished)
    return Furnishing(furnished, tuple(rooms))


def _shortfall(arrangement: Arrangement, basket: Basket) -> str:
    """Why a room is left bare or thin, in sentences."""
    reasons = []
    if arrangement.missing:
        reasons.append(f"No {listed(map(spaced, arrangement.missing), 'or')} fits and leaves the way clear.")
    elif not any(group.pieces for group in arrangement.groups):
        has_some = bool(arrangement.survey.furniture)
        reasons.append(ALREADY_FURNISHED if has_some else "No furniture fits and leaves the way clear.")
    if basket.is_short_of_money:
        reasons.append("The budget ran out.")
    if basket.is_at_limit:
        reasons.append(f"The mansion has reached the limit of {MAX_FURNITURE:,} pieces of furniture.")
    return " ".join(reasons)
