"""The plain data that `play` returns, which is what `mansion play --json` prints."""

from typing import NotRequired, TypedDict


class PlacedEntry(TypedDict):
    """Where a thief or a figure stands, and the bearing that he faces."""

    id: str
    at: list[float]
    level: int
    facing: float


class ThiefEntry(PlacedEntry):
    """A thief in one phase. `kit` counts the items that he has left."""

    health: float
    has_treasure: bool
    has_left: bool
    kit: dict[str, int]


class FigureEntry(PlacedEntry):
    """A guard or a civilian in one phase. With no health, his status is "down"."""

    status: str
    health: float


class FrameEntry(TypedDict):
    """The game when a phase is over. `lights_out` and `laid` hold the ids of lights and of rooms."""

    phase: int
    thieves: list[ThiefEntry]
    figures: list[FigureEntry]
    lights_out: list[str]
    laid: list[str]


class GameEventEntry(TypedDict):
    """One thing that happened. In a `roll`, `hits` of the `dice` had to show `needs` or more."""

    phase: int
    kind: str
    who: str | None
    about: str | None
    text: str
    roll: NotRequired[str]
    dice: NotRequired[list[int]]
    needs: NotRequired[int]
    hits: NotRequired[int]


class PlayReport(TypedDict):
    """The starting phase and each one played, what happened in them, and the ending if there is one."""

    ending: str | None
    seed: int
    contacts: int
    frames: list[FrameEntry]
    events: list[GameEventEntry]
