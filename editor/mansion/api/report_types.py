"""The shapes of the dictionaries that the public functions return, which are also what `--json` prints."""

from typing import Any, Literal, NotRequired, TypedDict

from numpy.typing import NDArray

from mansion.audit.finding import Severity
from mansion.model.mansion import Mansion


class FindingEntry(TypedDict):
    """A broken rule, or a piece of advice, and the ids of the items that it is about."""

    code: str
    severity: Severity
    message: str
    ids: list[str]


class CheckReport(TypedDict):
    """The findings, errors first."""

    findings: list[FindingEntry]


class BillEntry(TypedDict):
    """A line of the bill, in dollars. One whose price is not set costs 0, and is not `priced`."""

    what: str
    count: int
    each: float
    amount: float
    priced: bool
    ids: list[str]


class CostReport(TypedDict):
    """The bill, in dollars."""

    total: float
    budget: float | None
    lines: list[BillEntry]


class ProbeEntry(TypedDict):
    """Every layer at one point. The last four are given only when `turns` is."""

    at: list[float]
    level: int
    room: str | None
    light: int
    figure_light: int
    ambient: int
    footsteps: int
    seen: float
    heard: float
    risk: float
    watched: NotRequired[float]
    mean_risk: NotRequired[float]
    longest_gap: NotRequired[int]
    blind_spots: NotRequired[int]


class ProbeReport(TypedDict):
    """The points, in the order asked."""

    points: list[ProbeEntry]


class HeatmapReport(TypedDict):
    """One layer over the grounds. The rows of `values` run south from `origin`, the north-west corner in inches."""

    values: NDArray[Any]
    origin: tuple[float, float]
    cells_per_inch: int


class PoseEntry(TypedDict):
    """Where a figure is in one phase, and its bearing in degrees."""

    phase: int
    at: list[float]
    level: int
    facing: float
    room: str | None


class FigureEntry(TypedDict):
    """One figure's pose in each phase."""

    id: str
    steps: list[PoseEntry]


class TimelineReport(TypedDict):
    """The civilians, and then the guards."""

    figures: list[FigureEntry]


class PictureSize(TypedDict):
    """The width and height of a virtual tabletop map's picture."""

    pixels: list[int]
    squares: list[int]
    pixels_per_square: int


class ExportReport(TypedDict):
    """The files that were written, with a map's picture size, and warnings if there are any."""

    written: list[str]
    picture: NotRequired[PictureSize]
    warnings: NotRequired[list[str]]


class StepEntry(TypedDict):
    """Where the thief is in one phase, and the chance that he is seen or heard in it."""

    phase: int
    at: list[float]
    level: int
    moving: bool
    risk: float


class TurnEntry(TypedDict):
    """What the thief does in one turn, from its first phase on the grounds."""

    turn: int
    phase: int
    risk: float
    text: str


class ThreatEntry(TypedDict):
    """One figure's chance of noticing the thief, and the phase in which it is highest."""

    id: str
    chance: float
    sense: Literal["see", "hear"]
    phase: int
    text: str


class ClimbEntry(TypedDict):
    """A piece of furniture or an upper window that the thief climbs, and the odds of that roll."""

    phase: int
    id: str
    what: str
    odds: float


class WeakPointEntry(TypedDict):
    """An act of sabotage, and the thief's chance after it."""

    kind: str
    ids: list[str]
    unnoticed: float
    text: str


class HeistReport(TypedDict):
    """The thief's route and his chance of going `unnoticed`. `theft` is the phase in which he takes the treasure."""

    unnoticed: float
    speed: int
    steps: list[StepEntry]
    theft: int | None
    summary: str
    story: list[TurnEntry]
    threats: list[ThreatEntry]
    climbs: list[ClimbEntry]
    weak_points: NotRequired[list[WeakPointEntry]]
    arrows: NotRequired[WeakPointEntry | None]


class AlarmEntry(TypedDict):
    """Who first noticed the thief, where the thief was, and in what share of the runs."""

    id: str
    tag: str
    name: str
    """The figure's name without its tag, and with a number if another has the same."""
    place: str
    share: float


class EventEntry(TypedDict):
    """A line of the log, and the id of the figure that it is about."""

    phase: int
    id: str
    text: str


class RehearsalReport(TypedDict):
    """The share of runs with each ending, and its 95% interval. `computed` is the search's own chance."""

    runs: int
    unnoticed: float
    away: float
    caught: float
    intervals: dict[str, list[float]]
    computed: float
    alarms: list[AlarmEntry]
    log: list[EventEntry]


class ChangeEntry(TypedDict):
    """One change, its price, and the thief's chance with it and those before it."""

    kind: str
    text: str
    ids: list[str]
    price: float
    after: float
    purpose: NotRequired[str]


class WayEntry(TypedDict):
    """One way to a share of escapes, the share that it gave on fresh dice, and that share's 95% interval."""

    title: str
    spent: float
    escaped: float
    interval: list[float]
    reaches_aim: bool
    noise: bool
    changes: list[str]


class AdviceReport(TypedDict):
    """The changes, the thief's chance on the safest route before and after them, and the mansion with them made.

    Advice toward a share of escapes adds the playtest's shares, and all the `ways` that it found.
    """

    before: float
    after: float
    spent: float
    changes: list[ChangeEntry]
    summary: str
    escaped_before: NotRequired[float]
    escaped_after: NotRequired[float]
    ways: NotRequired[list[WayEntry]]
    mansion: Mansion
