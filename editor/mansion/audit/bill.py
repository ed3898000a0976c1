"""What a mansion costs, line by line."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from mansion.caching import cached_per_level
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Opening, Room, Stairs
from mansion.model.mansion import LISTS
from mansion.model.people import gear_of
from mansion.model.rules import Rules, default_rules
from mansion.plan.plan import Plan
from mansion.words import dollars, spaced, titled


@dataclass(frozen=True)
class BillLine:
    """All the items that are charged at one price, in dollars. It is not `priced` if that price is not set."""

    key: str
    """The price's key in the rulebook."""
    each: float
    priced: bool
    ids: tuple[str, ...]

    @property
    def what(self) -> str:
        return price_name(self.key)

    @property
    def amount(self) -> float:
        return round(self.each * len(self.ids), 6) + 0.0

    @property
    def cells(self) -> tuple[str, str, str, str]:
        """What, how many, each and amount, as they are shown."""
        money = (dollars(self.each), dollars(self.amount)) if self.priced else ("not set", "–")
        return self.what, str(len(self.ids)), *money


@dataclass(frozen=True)
class Bill:
    """What a mansion costs, and its budget, in dollars."""

    lines: tuple[BillLine, ...]
    budget: float | None

    @cached_property
    def total(self) -> float:
        return round(sum(line.amount for line in self.lines), 6)

    @property
    def left(self) -> float | None:
        """The dollars left of the budget, below 0 if it is overspent, or None if there is no budget."""
        return None if self.budget is None else round(self.budget - self.total, 6)

    @property
    def is_over(self) -> bool:
        return (self.left or 0) < 0

    @property
    def balance(self) -> str:
        """How the total stands to the budget, in words."""
        if self.budget is None or self.left is None:
            return "no budget set"
        if self.is_over:
            return f"{dollars(-self.left)} over the budget of {dollars(self.budget)}"
        return f"{dollars(self.left)} left of {dollars(self.budget)}"


def price_name(key: str) -> str:
    """What the bill calls a price's key in the rulebook, such as "Gas light"."""
    group, kind = key.split(".")[:2]
    if kind == "price":
        return titled(group)
    if group == "lights" and kind in ("gas", "electric"):
        return f"{titled(kind)} light"
    if group == "traits":
        return f"Trait: {spaced(kind)}"
    return titled(kind) + {"floors": " floor", "guards": " guard"}.get(group, "")


def price_keys(item: Item) -> tuple[str, ...]:
    """The rulebook's keys for everything that an item is charged for."""
    if isinstance(item, (Fixture, Opening, Light, Guard)):
        return (f"{item.LIST}.{item.kind}.price",)
    if isinstance(item, Civilian) and item.trait == "drunkard":
        return ("traits.drunkard.price",)
    if not isinstance(item, (Room, Civilian)):
        return ("stairs.price",) if isinstance(item, Stairs) else ()
    charges = [f"{item.LIST}.{item.kind}"]
    if isinstance(item, Room):
        charges.append(f"floors.{item.flooring}")
    if isinstance(item, Room) and item.carpet:
        charges.append("carpet")
    if isinstance(item, Civilian) and item.trait:
        charges.append(f"traits.{item.trait}")
    if isinstance(item, Civilian) and item.trait != "soldier":  # whose gear comes with the trait
        charges += [f"gear.{piece}" for piece in gear_of(item)]
    return tuple(f"{charge}.price" for charge in charges)


def price_of(item: Item, rules: Rules) -> float:
    """The dollars that an item costs, with its floor, trait or gear."""
    return sum(rules[key] for key in price_keys(item))


def price_tag(item: Item, rules: Rules, count: int = 1) -> str:
    """What `count` of an item cost, or "not set" while its own price is blank and the rest comes to nothing."""
    price = count * price_of(item, rules)
    blank = any(rules.source(key) == "unset" for key in price_keys(item))
    return "not set" if blank and not price else dollars(price)


@cached_per_level
def _charges(items: tuple[Item, ...]) -> dict[str, tuple[str, ...]]:
    """The ids of the items that are charged under each key."""
    ids = defaultdict(list)
    for item in items:
        for key in price_keys(item):
            ids[key].append(item.id)
    return {key: tuple(group) for key, group in ids.items()}


def bill_of(plan: Plan) -> Bill:
    """The mansion's bill. Lines with a price come first, each group in the rulebook's order."""
    charges = {key: ids for name in LISTS for key, ids in _charges(getattr(plan.mansion, name)).items()}
    rules = plan.rules
    keys = [key for key in default_rules() if key in charges]
    lines = [BillLine(key, rules[key], rules.source(key) != "unset", charges[key]) for key in keys]
    return Bill(tuple(sorted(lines, key=lambda line: not line.priced)), plan.mansion.budget)
