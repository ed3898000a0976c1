"""The what-if switches that several commands share."""

from typing import Annotated, Any

from typer import Option

from mansion.fields.conditions import Conditions
from mansion.model.field_types import keyword

DEFAULT = Conditions()

Mood = Annotated[str, Option(help="calm, bored or alarm.", callback=keyword)]
Snuffed = Annotated[bool, Option("--snuffed", help="Every flame is out.")]
PowerOff = Annotated[bool, Option("--power-off", help="The generators are stopped.")]
Phase = Annotated[int, Option(help="The phase of the game, from 0.")]
Speed = Annotated[int, Option(help="The thief's Speed, 1 to 6.")]
Who = Annotated[str, Option(help="Who watches: all, guards or civilians.", callback=keyword)]
Turns = Annotated[int | None, Option(help="How many turns the layers over time span.", show_default="20")]


def switches(**given: Any) -> dict[str, Any]:
    """The switches as keywords for `Conditions`, less those that were not given."""
    return {name: value for name, value in given.items() if value is not None}
