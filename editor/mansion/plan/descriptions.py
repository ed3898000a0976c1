"""Places and things, as a sentence needs them."""

from mansion.geometry.plane import pair, point
from mansion.model.items import Fixture, Light, Opening
from mansion.plan.plan import Plan
from mansion.plan.walking import Spot
from mansion.words import number


def describe_place(plan: Plan, spot: Spot) -> str:
    """Such as "in Foyer"."""
    return f"in {plan.place_name(*spot)}" if plan.room_at(*spot) else "on the grounds"


def describe_point(plan: Plan, spot: Spot) -> str:
    """Such as "in Foyer (2, 3.5)"."""
    return f"{describe_place(plan, spot)} ({', '.join(map(number, pair(spot.at)))})"


def describe_item(plan: Plan, item: Light | Fixture | Opening) -> str:
    """Such as "the torch in Foyer (2, 3.5)"."""
    return f"the {item.label} {describe_point(plan, Spot(point(item.at), item.level))}"
