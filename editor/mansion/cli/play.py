"""The command that plays a game from a file of orders."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from mansion.api.play import Played, play_from, play_report, write_outputs
from mansion.cli.arguments import Json
from mansion.cli.terminal import print_table, progress_bar, say, say_json
from mansion.game.narration import ENDINGS, Narrator
from mansion.game.state import ThiefState
from mansion.model.rules import PHASES_PER_TURN, turn_of
from mansion.words import number


def play(
    file: Annotated[Path, Argument(help="A .mansion file, or a .game to go on with.", readable=False)],
    orders: Annotated[
        Path, Option(help="The thieves, and what they do in each turn.", metavar="ORDERS.json", readable=False)
    ],
    seed: Annotated[int | None, Option(help="The same seed rolls the same dice. A saved game has its own.")] = None,
    no_boredom: Annotated[bool, Option("--no-boredom", help="No guard grows bored or is distracted.")] = False,
    output: Annotated[
        Path | None, Option("--output", "-o", help="Save the game.", metavar="OUT.game", readable=False)
    ] = None,
    players_view: Annotated[
        Path | None, Option(help="Draw what the thieves know at the end.", metavar="OUT.png", readable=False)
    ] = None,
    rolls: Annotated[bool, Option("--rolls", help="Also tell each roll of the dice.")] = False,
    as_json: Json = False,
) -> None:
    """Play a game's turns from a file of orders."""
    with progress_bar("Playing") as progress:
        played = play_from(file, orders, seed, False if no_boredom else None, progress)
    written = [*map(str, write_outputs(played, output, players_view))]
    if as_json:
        say_json({**play_report(played), **({"written": written} if written else {})})
        return
    _tell(played, rolls)
    for path in written:
        say(f"Wrote {path}")


def _tell(played: Played, with_rolls: bool) -> None:
    plan, state = played.world.plan, played.game.state
    narrator = Narrator(plan, state.thieves)
    told = (each for each in played.events if each.kind != "ending" and (with_rolls or not each.roll))
    for turn, events in groupby(told, lambda event: event.phase and turn_of(event.phase)):
        say(f"Turn {turn}" if turn else "At the start", "bold")
        say("\n".join(f"  {_phase_label(each.phase)}{narrator.sentence(each)}" for each in events) + "\n")
    rows = (
        (narrator.names[each.id], plan.place_name(*each.pose.spot), _doing(each), number(each.health))
        for each in state.thieves
    )
    alarmed = (
        (narrator.names[each.id], plan.place_name(*each.pose.spot), narrator.doing(each), number(each.health))
        for each in state.figures
        if each.errand or each.is_down or each.status == "distracted"
    )
    print_table(("Who", "Where", "Doing", "Health"), [*rows, *alarmed], text_columns=3)
    goes_on = f"The game goes on with turn {state.phase // PHASES_PER_TURN + 1}."
    say(f"\n{f'Turn {turn_of(state.phase)}: {ENDINGS[state.ending]}' if state.ending else goes_on}", "bold")


def _phase_label(phase: int) -> str:
    return f"Phase {(phase - 1) % PHASES_PER_TURN + 1}: " if phase else ""


def _doing(thief: ThiefState) -> str:
    if not thief.is_playing:
        return "down" if thief.is_down else "gone"
    return "carrying the treasure" if thief.has_treasure else "carrying a body" if thief.body else ""


COMMANDS = (play,)
