"""The commands that read a mansion and print something about it."""

from typing import Annotated, Any

from typer import Exit, Option

from mansion.api import reports as api
from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.audit.finding import split_dismissed
from mansion.audit.folding import by_kind, summary_of
from mansion.cli.arguments import File, Json, opened, parse_numbers
from mansion.cli.switches import DEFAULT, Mood, Phase, PowerOff, Snuffed, Speed, Turns, Who, switches
from mansion.cli.terminal import emit, print_table, say, say_json
from mansion.errors import MansionError
from mansion.export.formats.bill_csv import bill_csv
from mansion.overlays.layers import LAYERS
from mansion.plan.plan import plan_of
from mansion.render.captions import value_caption
from mansion.words import compass_point, counted, dollars, number


def check(
    file: File,
    as_json: Json = False,
    in_full: Annotated[bool, Option("--all", help="Give each piece of advice a line, even if dismissed.")] = False,
) -> None:
    """List the rules that a mansion breaks, and give advice. Exits with 1 if a rule is broken."""
    with opened(file) as mansion:
        if as_json:
            say_json(report := api.check(mansion))
            raise Exit(1 if any(finding["severity"] == "error" for finding in report["findings"]) else 0)
        plan = plan_of(mansion)
        found = findings(plan)
    standing, dismissed = (found, []) if in_full else split_dismissed(mansion, found)
    errors = [each for each in standing if each.severity == "error"]
    advice = [each for each in standing if each.severity == "advice"]
    groups = [[each] for each in advice] if in_full else by_kind(advice)
    for error in errors:
        say(f"error {error.code}: {error.message}", "red")
    for group in groups:
        say(f"advice {group[0].code}: {summary_of(plan, group)}")
    if dismissed or len(groups) < len(advice):
        aside = f", with the {len(dismissed)} dismissed" if dismissed else ""
        say(f"--all lists each piece of advice{aside}.", "dim")
    say(f"{mansion.title} has {counted(len(errors), 'error')}." if errors else f"{mansion.title} is legal.", "bold")
    raise Exit(1 if errors else 0)


def cost(
    file: File,
    as_json: Json = False,
    csv: Annotated[bool, Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """Print the bill."""
    with opened(file) as mansion:
        if csv and as_json:
            raise MansionError("choose --csv or --json, not both")
        if as_json:
            say_json(api.cost(mansion))
        elif csv:
            emit(bill_csv(plan_of(mansion)))
        else:
            bill = bill_of(plan_of(mansion))
            print_table(("What", "Count", "Each", "Amount"), (line.cells for line in bill.lines))
            say(f"Total {dollars(bill.total)}: {bill.balance}.", "bold")


def probe(
    file: File,
    at: Annotated[list[str], Option(help="X,Y or X,Y,LEVEL in inches. Repeat it for more points.", metavar="POINT")],
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    phase: Phase = DEFAULT.phase,
    speed: Speed = DEFAULT.speed,
    who: Who = DEFAULT.who,
    turns: Turns = None,
    as_json: Json = False,
) -> None:
    """Give the exact light, sound and risk at some points. With --turns, also their coverage over time."""
    given = switches(mood=mood, snuffed=snuffed, power_off=power_off, phase=phase, speed=speed, who=who, turns=turns)
    with opened(file) as mansion:
        report = api.probe(mansion, (parse_numbers(each, "--at", "X,Y or X,Y,LEVEL") for each in at), **given)
    if as_json:
        say_json(report)
        return
    for point in report["points"]:
        (x, y), level = point["at"], point["level"]
        place = f"{plan_of(mansion).place_name(complex(x, y), level)}, {mansion.level_name(level)}"
        values: dict[str, Any] = {**point}
        layers = [layer for layer in LAYERS.values() if layer.name in point]
        rows = ((layer.title, value_caption(layer.measure, values[layer.name])) for layer in layers)
        print_table((f"{number(x, 4)}, {number(y, 4)}: {place}", ""), rows)


def timeline(
    file: File,
    phases: Annotated[int, Option(help="The last phase to list.", show_default=False)],
    as_json: Json = False,
) -> None:
    """List where each civilian and guard is in every phase."""
    with opened(file) as mansion:
        report = api.timeline(mansion, phases)
    if as_json:
        say_json(report)
        return
    plan = plan_of(mansion)
    for figure in report["figures"]:
        say(plan.names[figure["id"]], "bold")
        rows = []
        for step in figure["steps"]:
            place, facing = plan.place_name(complex(*step["at"]), step["level"]), compass_point(step["facing"])
            rows.append((str(step["phase"]), place, facing, *map(number, (*step["at"], step["level"]))))
        print_table(("Phase", "Place", "Facing", "x", "y", "Level"), rows, text_columns=3)
    if not report["figures"]:
        say(f"{mansion.title} has no civilians or guards.")


COMMANDS = (check, cost, probe, timeline)
