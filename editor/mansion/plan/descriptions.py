"""Phrases that say where a spot or an item is, for use in messages."""

from mansion.geometry.plane import pair, point
from mansion.model.items import Fixture, Light, Opening
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.words import number


def describe_place(plan: Plan, spot: Spot) -> str:
    """A phrase for the place that a spot is in, such as "in Foyer" or "on the grounds"."""
    return f"in {plan.place_name(*spot)}" if plan.room_at(*spot) else "on the grounds"


def describe_coordinates(spot: Spot) -> str:
    """A spot's x and y, such as "(2, 3.5)"."""
    return f"({', '.join(map(number, pair(spot.at)))})"


def describe_point(plan: Plan, spot: Spot) -> str:
    """A phrase for a spot's place and coordinates, such as "in Foyer (2, 3.5)"."""
    return f"{describe_place(plan, spot)} {describe_coordinates(spot)}"


def describe_item(plan: Plan, item: Light | Fixture | Opening) -> str:
    """A phrase for an item and where it is, such as "the torch in Foyer (2, 3.5)"."""
    return f"the {item.label} {describe_point(plan, Spot(point(item.at), item.level))}"
