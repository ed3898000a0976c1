"""The commands that rob a mansion."""

from typing import Annotated

from typer import Option

from mansion.api import heist as api
from mansion.cli.arguments import File, Json, opened, parse_numbers
from mansion.cli.switches import DEFAULT, Mood, PowerOff, Snuffed
from mansion.cli.terminal import print_table, progress_bar, say, say_json
from mansion.heist.rehearsal.rehearse import RehearsalOptions, play_many, play_once
from mansion.heist.result import Heist
from mansion.heist.story import folded_story
from mansion.heist.thief import Thief
from mansion.heist.weak_points import WeakPoints, weak_points_of
from mansion.model.rules import turn_of
from mansion.plan.plan import Plan, plan_of
from mansion.progress import between
from mansion.words import percent

THIEF, REHEARSAL = Thief(), RehearsalOptions()

Turns = Annotated[int, Option(help="He must be gone by the end of this turn.")]
MaxSpeed = Annotated[int, Option(help="His Speed, 1 to 6. Each up to it is tried.")]
Climb = Annotated[int, Option(help="His Climb dice.")]
UpperWindows = Annotated[bool, Option("--upper-windows", help="He may climb in and out by upper windows.")]
Route = Annotated[str | None, Option(help="A sketched thief’s route, in place of the safest.", metavar="ID")]


def heist(
    file: File,
    turns: Turns = THIEF.turns,
    max_speed: MaxSpeed = THIEF.speed,
    climb: Climb = THIEF.climb,
    upper_windows: UpperWindows = False,
    route: Route = None,
    weak_points: Annotated[bool, Option("--weak-points", help="Also find what sabotage would gain him.")] = False,
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    as_json: Json = False,
) -> None:
    """Find the best case: the safest way in and out for a thief who knows every timetable."""
    with opened(file) as mansion, progress_bar("Searching") as progress:
        plan = plan_of(mansion)
        terms = api.split_options(turns, max_speed, climb, upper_windows, mood, snuffed, power_off)
        found = api.route_of(plan, route, *terms, between(progress, 0, 0.2 if weak_points else 1))
        weak = weak_points_of(plan, *terms, between(progress, 0.2, 1)) if weak_points else None
    if as_json:
        say_json(api.heist_report(found, weak))
    else:
        _print_heist(plan, found, weak)


def _print_heist(plan: Plan, found: Heist, weak: WeakPoints | None) -> None:
    say(found.summary, "bold")
    if not found.steps:
        return
    rows = ((each.turns, each.text, percent(each.risk)) for each in folded_story(plan, found))
    print_table(("Turn", "What happens", "Risk"), rows, text_columns=2)
    if found.threats:
        say("\nWho is most likely to notice him", "bold")
        say("\n".join(f"Turn {turn_of(threat.step.phase)}: {threat.text}" for threat in found.threats))
    if weak:
        say(f"\n{weak.summary}", "bold")
        if points := [*weak.points, *filter(None, [weak.arrows])]:
            print_table(("Sabotage", "His chance"), ((point.text, percent(point.unnoticed)) for point in points))


def rehearse(
    file: File,
    runs: Annotated[int, Option(help="How many times to play the route.")] = REHEARSAL.runs,
    seed: Annotated[int, Option(help="The same seed rolls the same dice.")] = REHEARSAL.seed,
    no_boredom: Annotated[bool, Option("--no-boredom", help="No guard grows bored or is distracted.")] = False,
    panic: Annotated[str | None, Option(help="Make a veteran panic about a point.", metavar="TURN,X,Y")] = None,
    veteran: Annotated[str | None, Option(help="Which veteran, if not the nearest.", metavar="ID")] = None,
    log: Annotated[bool, Option("--log", help="Also tell what happens in the first run.")] = False,
    turns: Turns = THIEF.turns,
    max_speed: MaxSpeed = THIEF.speed,
    upper_windows: UpperWindows = False,
    route: Route = None,
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    as_json: Json = False,
) -> None:
    """Play the heist's route with dice, among guards who tire and react."""
    with opened(file) as mansion, progress_bar("Rehearsing") as progress:
        panic_order = api.panic_of(None if panic is None else parse_numbers(panic, "--panic", "TURN,X,Y"), veteran)
        options = RehearsalOptions(runs=runs, seed=seed, boredom=not no_boredom, panic=panic_order)
        thief, conditions = api.split_options(turns, max_speed, THIEF.climb, upper_windows, mood, snuffed, power_off)
        plan = plan_of(mansion)
        found = api.route_of(plan, route, thief, conditions, between(progress, 0, 0.2))
        tally = play_many(plan, found, options, conditions, between(progress, 0.2, 0.98))
        first = play_once(plan, found, options, conditions, between(progress, 0.98, 1))
    if as_json:
        say_json(api.rehearsal_report(plan, found, tally, first.log))
        return
    say(f"By the search: {found.summary}")
    say(tally.summary, "bold")
    if tally.first_alarms:
        rows = ((each.name, each.place, percent(each.share)) for each in tally.first_alarms)
        print_table(("Who raised the alarm", "Where he was", "Runs"), rows, text_columns=2)
    if log or runs == 1:
        say("\nThe first run", "bold")
        say("\n".join([*(f"Turn {turn_of(event.phase)}: {event.text}" for event in first.log), first.summary]))


COMMANDS = (heist, rehearse)
