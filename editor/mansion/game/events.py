"""What happens in a game, as records. `narration.py` makes sentences of them."""

from typing import Literal, NamedTuple

from mansion.game.dice import Roll
from mansion.plan.walking import Spot

EventKind = Literal[
    "roll",
    # what a guard or a civilian does
    "bored",
    "distracted",
    "resumes",
    "alert",
    "investigates",
    "pursuit",
    "whistles",
    "panics",
    "finds_no_guard",
    "looks_about",
    "loses_thief",
    "walks_back",
    "turns_back",
    "back_on_route",
    "relights",
    # what a thief does
    "acts",
    "failed",
    "heals",
    "surprised",
    # fights
    "engages",
    "fireball",
    "wounded",
    "down",
    # the table
    "laid",
    "taken_up",
    "appears",
    "vanishes",
    "heard",
    "identified",
    "treasure_found",
    # the game
    "noticed",
    "overruled",
    "ending",
]

Alarm = Literal[
    "sees", "hears", "told", "warned", "passed", "whistle", "light", "body", "sound", "fight", "veteran", "owner"
]
"""Why a figure is alarmed. With `sees` and `hears` it is a thief that he has noticed."""


class Event(NamedTuple):
    """One thing that happened in a phase."""

    phase: int
    kind: EventKind
    who: str = ""
    """The id of the figure or the thief that it happened to, or of the room that was laid or taken up."""
    about: str = ""
    """The id of any other that it concerns."""
    spot: Spot | None = None
    detail: str = ""
    """An `Alarm`, an `Action`, a status, a kind of distraction or an `Ending`, as suits the kind."""
    reason: str = ""
    """For `failed` and `overruled`, the end of a sentence, such as "it is already out"."""
    wounds: float = 0
    roll: Roll | None = None
