"""The Heist panel's settings, as they are remembered from one run to the next."""

import json
from dataclasses import asdict, replace
from typing import TypeVar

from mansion.heist.playtest.games import PlaytestThief
from mansion.heist.thief import Thief
from mansion.ui.state.preferences import settings

T = TypeVar("T", Thief, PlaytestThief)


def remember(key: str, thief: T) -> None:
    """Store a thief under a key."""
    settings().setValue(f"heist/{key}", json.dumps(asdict(thief)))


def remembered(key: str, usual: T) -> T:
    """The thief who is stored under a key, or the usual one if none is, or what is stored makes no sense."""
    try:
        return replace(usual, **json.loads(str(settings().value(f"heist/{key}", "{}"))))
    except (TypeError, ValueError):
        return usual


def remember_choice(key: str, choice: str) -> None:
    """Store which of several things is chosen."""
    settings().setValue(f"heist/{key}", choice)


def remembered_choice(key: str, choices: list[str]) -> str:
    """The choice that is stored under a key, or else the first."""
    stored = settings().value(f"heist/{key}")
    return next((each for each in choices if each == stored), choices[0])


def remember_number(key: str, value: float) -> None:
    """Store a number under a key."""
    settings().setValue(f"heist/{key}", repr(float(value)))


def remembered_number(key: str, usual: float, most: float) -> float:
    """The number from 0 to `most` that is stored under a key, or else the usual one."""
    try:
        stored = float(str(settings().value(f"heist/{key}")))
    except ValueError:
        return usual
    return stored if 0 <= stored <= most else usual
