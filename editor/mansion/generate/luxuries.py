"""Spends spare money on what makes a house grander, and does least to stop a thief."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from mansion.audit.bill import bill_of, price_of
from mansion.edit.items import IdGenerator, add_items, remove_items, replace_items
from mansion.generate.door_graph import DoorGraph
from mansion.generate.plans.flooring import WOOD_THROUGHOUT, lay_floors
from mansion.geometry.plane import pair, point
from mansion.model.items import Fixture, Item, Light, Room
from mansion.model.kinds import Floor, LightKind
from mansion.model.mansion import Mansion
from mansion.plan.plan import Plan

_LAMPS_FROM_THE_DOOR = 0.6
_LAMPS_FROM_THE_WALL = 0.35
_LEAST_AREA: dict[LightKind, float] = {"torch": 18, "gas": 34}
"""The square inches that a room must have to keep some shadow under each kind of light."""

_Offer = Mapping[str, Item | None]
"""Items that are bought together, by id. An item that is to be taken away is None."""


def add_luxuries(mansion: Mansion, up_to: float) -> Mansion:
    """Improve floors and lights, the farthest from the treasure first, while the bill stays within `up_to` dollars."""
    plan = Plan(mansion)
    money, items = up_to - bill_of(plan).total, dict(plan.items)

    def price(item: Item | None) -> float:
        return price_of(item, plan.rules) if item else 0

    for offer in _Luxuries(plan, items):
        if 0 < (rise := sum(price(better) - price(items.get(id)) for id, better in offer.items())) <= round(money, 6):
            money -= rise
            for id, better in offer.items():
                if better:
                    items[id] = better
                else:
                    del items[id]
    changed = [item for id, item in items.items() if plan.items.get(id) is not item]
    kept = replace_items(remove_items(mansion, plan.items.keys() - items.keys()), *changed)
    return add_items(kept, *(item for item in changed if item.id not in plan.items))


def _as_offers(items: Iterable[Item]) -> Iterable[_Offer]:
    """An offer for each item, but only one for all the corridors of a level, which would look patched otherwise."""
    offers = defaultdict[str | int, dict[str, Item]](dict)
    for item in items:
        offers[item.level if isinstance(item, Room) and item.kind == "corridor" else item.id][item.id] = item
    return offers.values()


class _Luxuries:
    """The offers for one house, the most tasteful first."""

    def __init__(self, plan: Plan, items: dict[str, Item]) -> None:
        """`items` is kept up to date by the buyer, so that an offer can build on an earlier one."""
        self._plan, self._items, self._graph = plan, items, DoorGraph(plan)
        self._order = {room.id: place for place, room in enumerate(self._graph.nearest_first[::-1])}
        self._has_power = any(each.traits.is_generator for each in plan.mansion.fixtures)

    def __iter__(self) -> Iterator[_Offer]:
        lamps = [*self._door_lamps()]
        offers: tuple[Iterator[Item], ...] = (
            self._suitable_floors(WOOD_THROUGHOUT),
            self._suitable_floors(0.5),
            iter(lamps),
            self._suitable_floors(1),
            self._brighter("torch"),
            self._brighter("gas"),
            self._electric(every=4),
            self._floors("wood", ("dirt",), is_for_show=False),
            self._floors("marble", ("wood",), is_for_show=True),
            self._electric(every=2),
            self._floors("marble", ("wood",), is_for_show=False),
            self._electric(every=1),
        )
        for group in offers:
            yield from _as_offers(group)
        # Rugs and carpets pay the Owner, so to do without them is the last way to spend.
        yield from ({room.id: replace(room, carpet=False)} for room in self._rooms())
        fixtures = [each for each in self._items.values() if isinstance(each, Fixture)]
        yield from ({each.id: None} for each in fixtures if each.traits.covers_floor)

    def _rooms(self) -> list[Room]:
        rooms = (each for each in self._items.values() if isinstance(each, Room))
        return sorted(rooms, key=lambda room: self._order[room.id])

    def _lights(self) -> list[tuple[Light, Room | None]]:
        """Each light with its room, from those on the grounds to those by the treasure."""
        lights = [(each, self._plan.room_of(each)) for each in self._items.values() if isinstance(each, Light)]
        return sorted(lights, key=lambda both: self._order[both[1].id] if both[1] else -1)

    def _suitable_floors(self, lavishness: float) -> Iterator[Room]:
        floors = {room.id: room.floor for room in lay_floors(self._plan.mansion, lavishness).rooms}
        yield from (replace(room, floor=floors[room.id]) for room in self._rooms())

    def _floors(self, floor: Floor, in_place_of: tuple[str, ...], is_for_show: bool) -> Iterator[Room]:
        for room in self._rooms():
            is_seen = room.kind in ("hallway", "corridor", "stairway", "toilet") and not room.carpet
            if room.indoors and room.flooring in in_place_of and (is_seen or not is_for_show):
                yield replace(room, floor=floor)

    def _door_lamps(self) -> Iterator[Light]:
        """A torch on each side of each outside door that has no light yet."""
        plan, ids = self._plan, IdGenerator(self._plan.mansion)
        outdoors = [point(light.at) for light, room in self._lights() if not room]
        for gap in self._graph.outside_doors:
            out, along = -_LAMPS_FROM_THE_WALL * gap.wall.inward, _LAMPS_FROM_THE_DOOR * gap.wall.along
            for at in (gap.start - along + out, gap.end + along + out):
                if not plan.room_at(at, 0) and all(abs(at - other) > 1 for other in outdoors):
                    yield Light(id=ids.fresh("lamp"), kind="torch", at=pair(at))

    def _brighter(self, kind: LightKind) -> Iterator[Light]:
        for light, room in self._lights():
            if not room or self._plan.layout(room.level).shape(room).area >= _LEAST_AREA[kind]:
                yield replace(light, kind=kind)

    def _electric(self, every: int) -> Iterator[Light]:
        """Electric light for the grounds and the rooms that guests see, in place of one flame in `every`."""
        shown = ("hallway", "foyer", "corridor", "courtyard", "stairway", "kitchen", "generator_room")
        lights = [light for light, room in self._lights() if self._has_power and (not room or room.kind in shown)]
        yield from (replace(light, kind="electric") for light in lights[::every])
