"""The command that proposes changes to a mansion."""

from pathlib import Path
from typing import Annotated

from typer import Context, Option

from mansion.api import advice as api
from mansion.api.heist import split_options
from mansion.api.playtest import USUAL_THIEF
from mansion.cli.arguments import File, Json, opened
from mansion.cli.heist import THIEF, MaxSpeed, UpperWindows
from mansion.cli.playtest import Contacts, Grade, WaterArrows
from mansion.cli.switches import DEFAULT, Mood, PowerOff, Snuffed
from mansion.cli.terminal import print_table, progress_bar, say, say_json
from mansion.heist.advice.advise import Advice, advice_for
from mansion.heist.advice.changes import apply_changes
from mansion.heist.advice.fair.aim import USUAL_RUNS
from mansion.heist.advice.fair.ways import FairAdvice, fair_advice
from mansion.plan.plan import plan_of
from mansion.progress import between
from mansion.storage.files import save
from mansion.words import dollars, percent

Escape = Annotated[
    float | None, Option(help="The share of playtest games that he should win, such as 0.4.", metavar="SHARE")
]
Spend = Annotated[float | None, Option(help="The most to spend. The budget is kept in any case.", metavar="DOLLARS")]
Output = Annotated[
    Path | None, Option("--output", "-o", help="Write the mansion with the changes made.", readable=False)
]
Turns = Annotated[int, Option(help=f"He must be gone by the end of this turn; with --escape, {USUAL_THIEF.turns}.")]


def advise(
    context: Context,
    file: File,
    escape: Escape = None,
    spend: Spend = None,
    output: Output = None,
    way: Annotated[int, Option(help="Which of the ways to take, where 1 is the best.")] = 1,
    runs: Annotated[int, Option(help="How many fresh games confirm each way. Fewer are quicker.")] = USUAL_RUNS,
    seed: Annotated[int, Option(help="The same seed plays the same games.")] = 0,
    thief: Grade = USUAL_THIEF.grade,
    contacts: Contacts = None,
    water_arrows: WaterArrows = USUAL_THIEF.water_arrows,
    turns: Turns = THIEF.turns,
    max_speed: MaxSpeed = THIEF.speed,
    upper_windows: UpperWindows = False,
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    as_json: Json = False,
) -> None:
    """Propose changes that make a fair game (--escape), or that cut the thief's best chance within a sum."""
    source = context.get_parameter_source("turns")
    given_turns = turns if source and source.name == "COMMANDLINE" else None
    found: Advice | FairAdvice
    with opened(file, output) as mansion, progress_bar("Trying changes") as progress:
        terms = split_options(turns, max_speed, THIEF.climb, upper_windows, mood, snuffed, power_off)
        if aim := api.aim_of(spend, escape, way, runs, seed, thief, contacts, water_arrows, given_turns, *terms):
            found = fair_advice(plan_of(mansion), aim, between(progress, 0, 0.95))
            changes = chosen.changes if (chosen := api.chosen_way(found, way)) else ()
            if as_json:
                report = api.fair_advice_report(mansion, found, way, terms[0], between(progress, 0.95, 1))
        else:
            found = advice_for(plan_of(mansion), api.sum_of(spend), *terms, progress)
            changes, report = tuple(found.changes), api.advice_report(mansion, found)
    if output:
        save(apply_changes(mansion, changes), output)
    if as_json:
        printable = {key: value for key, value in report.items() if key != "mansion"}
        say_json(printable | {"written": [str(output)]} if output else printable)
        return
    say(found.summary, "bold")
    if isinstance(found, FairAdvice):
        _print_ways(found)
    elif changes:
        rows = ((tip.change.text, dollars(tip.price), percent(tip.after)) for tip in found.priced_changes)
        print_table(("Change", "Price", "His chance"), rows)
    if output:
        say(f"\nWrote {output}, with way {way}" if aim and changes else f"Wrote {output}")


def _print_ways(advice: FairAdvice) -> None:
    for number, way in enumerate(advice.ways, 1):
        say(f"\nWay {number}. {way.title}, {way.cost}: {way.outcome}", "bold")
        rows = ((each.text, each.purpose, dollars(price)) for each, price in zip(way.changes, way.prices, strict=True))
        print_table(("Change", "Why", "Price"), rows, text_columns=2)


COMMANDS = (advise,)
