"""Spreads the money over the rooms: every room's essentials, then its light, then the rest a group at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from mansion.audit.bill import bill_of, price_of
from mansion.generate.furnishing.arrangement import Arrangement, Group
from mansion.generate.furnishing.lighting import FLAMES, best_flame, lights_needed
from mansion.model.items import Fixture
from mansion.model.kinds import LightKind
from mansion.model.limits import MAX_FURNITURE
from mansion.model.rules import Rules
from mansion.plan.plan import Plan

_ESSENTIAL, _FIRST_LIGHT, _REST_OF_ESSENTIAL, _FIRST_EXTRA, _BEST_LIGHT = range(5)
"""The rounds of buying. Each further extra of a room has a round of its own after these."""


@dataclass
class Basket:
    """What one room gets, and why it gets no more."""

    fixtures: list[Fixture] = field(default_factory=list)
    light: LightKind | None = None
    extra_lights: int = 0
    """How many more lights of that kind it gets than one."""
    is_short_of_money: bool = False
    is_at_limit: bool = False
    """Whether pieces were left out because the mansion holds as much furniture as it may."""


@dataclass(frozen=True, eq=False)
class _Purchase:
    """Something for one room that is bought whole or not at all."""

    round: int
    price: float
    basket: Basket
    fixtures: tuple[Fixture, ...] = ()
    light: LightKind | None = None
    """A light, which takes the place of any that the room was to get."""
    extra_lights: int = 0
    after: "_Purchase | None" = None
    """What must have been bought first."""

    @property
    def pieces(self) -> int:
        """How many pieces of furniture it adds."""
        return sum(fixture.traits.is_obstacle for fixture in self.fixtures)


def fill_baskets(plan: Plan, arrangements: list[Arrangement]) -> list[Basket]:
    """What each arranged room gets within the budget. A mansion that is over it gets only what costs nothing."""
    baskets = [Basket() for _ in arrangements]
    wanted = [
        purchase
        for arrangement, basket in zip(arrangements, baskets, strict=True)
        for purchase in _purchases(arrangement, basket, plan.rules)
    ]
    wanted.sort(key=lambda purchase: purchase.round)
    left = bill_of(plan).left
    money = math.inf if left is None else left
    pieces = MAX_FURNITURE - sum(fixture.traits.is_obstacle for fixture in plan.mansion.fixtures)
    bought: set[_Purchase | None] = {None}
    # Rugs pay the Owner, so what was too dear at first may be within reach on a further pass.
    while True:
        for each in wanted:
            if each.after in bought and each.price <= max(0, round(money, 6)) and each.pieces <= pieces:
                bought.add(each)
                money, pieces = money - each.price, pieces - each.pieces
                each.basket.fixtures += each.fixtures
                each.basket.light = each.light or each.basket.light
                each.basket.extra_lights += each.extra_lights
        if bought.isdisjoint(wanted):
            break
        wanted = [each for each in wanted if each not in bought]
    for each in wanted:
        if each.after in bought:
            each.basket.is_at_limit |= each.pieces > pieces
            each.basket.is_short_of_money |= each.pieces <= pieces
    return baskets


def _purchases(arrangement: Arrangement, basket: Basket, rules: Rules) -> Iterator[_Purchase]:
    if generator := arrangement.generator:
        yield _Purchase(_REST_OF_ESSENTIAL, price_of(generator, rules), basket, (generator,))
    extras = 0
    for group in arrangement.groups:
        if group.is_essential:
            yield from _group_purchases(group, _REST_OF_ESSENTIAL, basket, rules)
        else:
            yield from _group_purchases(group, _BEST_LIGHT + extras if extras else _FIRST_EXTRA, basket, rules)
            extras += 1
    if not arrangement.survey.has_light and not arrangement.shape.inside.is_empty:
        best = best_flame(arrangement, rules)
        prices = {kind: rules[f"lights.{kind}.price"] for kind in reversed(FLAMES[: FLAMES.index(best) + 1])}
        cheapest = min(prices, key=prices.__getitem__)
        yield (last := _Purchase(_FIRST_LIGHT, prices[cheapest], basket, light=cheapest))
        if best != cheapest:
            yield (last := _Purchase(_BEST_LIGHT, prices[best] - prices[cheapest], basket, light=best, after=last))
        for extra in range(1, lights_needed(arrangement, best, rules)):
            yield (last := _Purchase(_BEST_LIGHT + extra, prices[best], basket, extra_lights=1, after=last))


def _group_purchases(group: Group, round: int, basket: Basket, rules: Rules) -> Iterator[_Purchase]:
    """A group's purchases, each needing the one before: an essential's main piece, the other pieces, and the rug."""
    parts = (
        [(_ESSENTIAL, group.pieces[:1]), (round, group.pieces[1:])] if group.is_essential else [(round, group.pieces)]
    )
    last = None
    for when, fixtures in (*parts, (round, (group.rug,) if group.rug else ())):
        if fixtures:
            last = _Purchase(when, sum(price_of(each, rules) for each in fixtures), basket, fixtures, after=last)
            yield last
