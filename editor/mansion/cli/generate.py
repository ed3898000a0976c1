"""The command that builds a whole mansion."""

from pathlib import Path
from typing import Annotated

from typer import Option

from mansion.api.generate import generated
from mansion.audit.bill import bill_of
from mansion.cli.arguments import Json, Output
from mansion.cli.terminal import progress_bar, say, say_json, say_written
from mansion.generate.request import USUAL_ROOMS
from mansion.plan.plan import plan_of
from mansion.storage.files import save
from mansion.storage.house_rules import load_house_rules
from mansion.words import counted, dollars


def generate(
    output: Output,
    rooms: Annotated[int, Option(help="The rooms on all levels, corridors and stairways included.")] = USUAL_ROOMS,
    levels: Annotated[
        int | None, Option(help="The levels, a cellar included.", show_default="to suit the size")
    ] = None,
    budget: Annotated[
        float | None,
        Option(help="It spends 85 to 100% of this.", metavar="DOLLARS", show_default="to suit the size"),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same mansion.")] = 0,
    escape: Annotated[
        float | None,
        Option(help="Playtest it until the thief gets away in this share of games, from 0 to 1.", metavar="SHARE"),
    ] = None,
    house_rules: Annotated[
        Path | None,
        Option(help="A house rules file, or a mansion, to take the prices from.", metavar="FILE", readable=False),
    ] = None,
    as_json: Json = False,
) -> None:
    """Build a whole mansion: planned, furnished, lit and staffed, within a budget."""
    rules = load_house_rules(house_rules) if house_rules else {}
    with progress_bar("Building") as progress:
        mansion = generated(rooms, levels, budget, seed, escape, rules, progress)
    save(mansion, output)
    plan = plan_of(mansion)
    counts = {
        "rooms": len(mansion.rooms),
        "levels": len(plan.levels),
        "guards": len(mansion.guards),
        "civilians": len(mansion.civilians),
    }
    spent = bill_of(plan).total
    if as_json:
        money = {"budget": mansion.budget, "spent": spent}
        return say_json({"name": mansion.name, "seed": seed} | counts | money | {"written": [str(output)]})
    size = "{} on {}, {} and {}".format(*(counted(count, nouns[:-1]) for nouns, count in counts.items()))
    say(f"{mansion.title}: {size}, for {dollars(spent)} of {dollars(mansion.budget or 0)}.", "bold")
    return say_written({"written": [str(output)]}, as_json=False)


COMMANDS = (generate,)
