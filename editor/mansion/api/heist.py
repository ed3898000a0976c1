"""The functions that rob a mansion."""

from collections.abc import Sequence
from typing import TypedDict, Unpack, cast

from mansion.api.keywords import is_numbers, require_known
from mansion.api.report_types import HeistReport, RehearsalReport, WeakPointEntry
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.geometry.plane import pair
from mansion.heist.rehearsal.rehearse import PanicOrder, RehearsalOptions, RehearsalTally, play_many, play_once
from mansion.heist.rehearsal.timetable_game import LogEntry
from mansion.heist.result import Heist
from mansion.heist.search.safest_route import safest_route
from mansion.heist.search.sketched_route import score_sketch, sketch_named
from mansion.heist.thief import Thief
from mansion.heist.weak_points import WeakPoint, WeakPoints, weak_points_of
from mansion.model.mansion import Mansion
from mansion.model.people import Mood
from mansion.plan.names import numbered_names
from mansion.plan.plan import Plan, plan_of
from mansion.progress import Progress, no_progress

_DEFAULT_THIEF = Thief()


class Terms(TypedDict, total=False):
    """The thief and the what-if switches, as on the command line."""

    turns: int
    max_speed: int
    climb: int
    upper_windows: bool
    mood: Mood
    snuffed: bool
    power_off: bool


def find_heist(
    mansion: Mansion, *, route: str | None = None, weak_points: bool = False, **terms: Unpack[Terms]
) -> HeistReport:
    """The thief's safest route or, given the id of a sketched `route`, that one with its odds."""
    require_known("find_heist", terms, Terms)
    plan, (thief, conditions) = plan_of(mansion), split_options(**terms)
    weak = weak_points_of(plan, thief, conditions, no_progress) if weak_points else None
    return heist_report(route_of(plan, route, thief, conditions, no_progress), weak)


def rehearse(
    mansion: Mansion,
    *,
    runs: int = RehearsalOptions().runs,
    seed: int = 0,
    boredom: bool = True,
    route: str | None = None,
    panic: Sequence[float] | None = None,
    veteran: str | None = None,
    **terms: Unpack[Terms],
) -> RehearsalReport:
    """Play the heist's route with dice. `panic` is a veteran's turn, x and y; `log` is of the first run."""
    require_known("rehearse", terms, Terms)
    plan, (thief, conditions) = plan_of(mansion), split_options(**terms)
    options = RehearsalOptions(runs=runs, seed=seed, boredom=boredom, panic=panic_of(panic, veteran))
    heist = route_of(plan, route, thief, conditions, no_progress)
    given = plan, heist, options, conditions, no_progress
    return rehearsal_report(plan, heist, play_many(*given), play_once(*given).log)


def split_options(
    turns: int = _DEFAULT_THIEF.turns,
    max_speed: int = _DEFAULT_THIEF.speed,
    climb: int = _DEFAULT_THIEF.climb,
    upper_windows: bool = False,
    mood: str = Conditions().mood,
    snuffed: bool = False,
    power_off: bool = False,
) -> tuple[Thief, Conditions]:
    """The thief and the conditions that some options describe. A bad value raises `MansionError`."""
    thief = Thief(speed=max_speed, climb=climb, turns=turns, upper_windows=upper_windows)
    return thief, Conditions(mood=cast(Mood, mood), snuffed=snuffed, power_off=power_off)


def panic_of(panic: Sequence[float] | None, veteran: str | None) -> PanicOrder | None:
    """The veteran's panic that a turn, x and y describe, or None if none is asked for."""
    if panic is None and veteran is None:
        return None
    if panic is None or not is_numbers(panic) or len(panic) != 3:
        raise MansionError("a veteran's panic needs a turn and a point: TURN,X,Y")
    return PanicOrder(turn=cast(int, panic[0]), at=(panic[1], panic[2]), veteran=veteran)


def route_of(plan: Plan, sketch: str | None, thief: Thief, conditions: Conditions, progress: Progress) -> Heist:
    """The sketched route with that id, scored, or else the safest route. Any thread or process may call it."""
    if sketch is None:
        return safest_route(plan, thief, conditions, progress)
    return score_sketch(plan, sketch_named(plan, sketch), thief, conditions, progress)


def heist_report(heist: Heist, weak: WeakPoints | None) -> HeistReport:
    """A route, and any weak points, as plain data."""

    def entry_of(point: WeakPoint) -> WeakPointEntry:
        return {"kind": point.kind, "ids": [*point.ids], "unnoticed": point.unnoticed, "text": point.text}

    report: HeistReport = {
        "unnoticed": heist.unnoticed,
        "speed": heist.speed,
        "steps": [
            {"phase": phase, "at": [*pair(at)], "level": level, "moving": moving, "risk": risk}
            for phase, at, level, moving, risk in heist.steps
        ],
        "theft": heist.theft,
        "summary": heist.summary,
        "story": [
            {"turn": turn, "phase": first, "risk": risk, "text": text} for turn, first, risk, text in heist.story
        ],
        "threats": [
            {"id": each.id, "chance": each.chance, "sense": each.sense, "phase": each.step.phase, "text": each.text}
            for each in heist.threats
        ],
        "climbs": [{"phase": phase, "id": id, "what": what, "odds": odds} for phase, id, what, odds in heist.climbs],
    }
    if weak:
        report["weak_points"] = [*map(entry_of, weak.points)]
        report["arrows"] = entry_of(weak.arrows) if weak.arrows else None
    return report


def rehearsal_report(plan: Plan, heist: Heist, tally: RehearsalTally, log: Sequence[LogEntry]) -> RehearsalReport:
    """Many runs of a route, and the log of the first, as plain data."""
    names = numbered_names(plan.mansion.figures)
    shares = {"unnoticed": tally.unnoticed, "away": tally.away, "caught": tally.caught}
    return {
        "runs": tally.runs,
        "unnoticed": tally.unnoticed.share,
        "away": tally.away.share,
        "caught": tally.caught.share,
        "intervals": {name: [each.low, each.high] for name, each in shares.items()},
        "computed": heist.unnoticed,
        "alarms": [
            {
                "id": id,
                "tag": plan.tags[id],
                "name": names[id],
                "place": at,
                "share": share,
            }
            for id, _, at, share in tally.first_alarms
        ],
        "log": [{"phase": event.phase, "id": event.id, "text": event.text} for event in log],
    }
