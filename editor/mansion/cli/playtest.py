"""The command that has the editor play whole games in a mansion."""

from typing import Annotated

from typer import Option

from mansion.api.playtest import USUAL_THIEF, playtest_report, tally_of, thief_of
from mansion.cli.arguments import File, Json, opened
from mansion.cli.terminal import print_table, progress_bar, say, say_json
from mansion.game.thieves import THIEF_GRADES
from mansion.heist.playtest import reasons
from mansion.heist.playtest.limits import USUAL_RUNS
from mansion.heist.playtest.tally import Tally
from mansion.plan.plan import Plan, plan_of
from mansion.words import counted, listed

_MOST_ROWS = 5

Grade = Annotated[str, Option(help=f"His grade: {listed(THIEF_GRADES, 'or')}.", metavar="GRADE")]
Contacts = Annotated[int | None, Option(help="His Contacts successes, 0 to 6, in place of a roll in each game.")]
WaterArrows = Annotated[int, Option(help="How many water arrows he carries.")]


def playtest(
    file: File,
    runs: Annotated[int, Option(help="How many games to play.")] = USUAL_RUNS,
    seed: Annotated[int, Option(help="The same seed plays the same games.")] = 0,
    thief: Grade = USUAL_THIEF.grade,
    contacts: Contacts = None,
    water_arrows: WaterArrows = USUAL_THIEF.water_arrows,
    turns: Annotated[int, Option(help="He must be gone by the end of this turn.")] = USUAL_THIEF.turns,
    log: Annotated[bool, Option("--log", help="Also list the games and, with --json, their orders.")] = False,
    as_json: Json = False,
) -> None:
    """Play whole games against a thief who scouts, hides and runs, and count how often he gets away."""
    with opened(file) as mansion, progress_bar("Playtesting") as progress:
        player = thief_of(thief, contacts, water_arrows, turns)
        tally = tally_of(mansion, player, runs, seed, progress)
    if as_json:
        say_json(playtest_report(tally, player, log))
        return
    _print_tally(plan_of(mansion), tally)
    if log:
        say("")
        rows = ((reasons.ENDING_NAMES[game.ending], str(game.turns), str(game.seed)) for game in tally.games)
        print_table(("Game", "Turns", "Seed"), rows)


def _print_tally(plan: Plan, tally: Tally) -> None:
    say(f"He gets away in {tally.escaped.text} of {counted(tally.runs, 'game')}: {tally.verdict}.", "bold")
    say(f"The brackets are 95% intervals. Half the games are over within {counted(tally.median_turns, 'turn')}.\n")
    print_table(("Ending", "Games"), ((name, tally.ended(key).text) for key, name in reasons.ENDING_NAMES.items()))
    tables = reasons.ways_in, reasons.tricks, reasons.places_noticed, reasons.guards, reasons.lights
    for heads, rows in (table(plan, tally) for table in tables):
        if rows := [row for row in rows if row.games]:
            say("")
            print_table(heads, (row.cells for row in rows[:_MOST_ROWS]))


COMMANDS = (playtest,)
