"""The command that furnishes a mansion."""

from typing import Annotated

from typer import Option

from mansion.api import furnish as api
from mansion.cli.arguments import File, Json, Output, opened
from mansion.cli.terminal import print_table, say, say_json, say_written
from mansion.storage.files import save
from mansion.words import dollars


def furnish(
    file: File,
    output: Output,
    room: Annotated[
        list[str] | None,
        Option(help="A room to furnish. Give it once for each.", metavar="ID", show_default="every bare room"),
    ] = None,
    seed: Annotated[int, Option(help="The same seed gives the same arrangement.")] = 0,
    as_json: Json = False,
) -> None:
    """Fill rooms with furniture, a rug and a light, within the budget."""
    with opened(file, output) as mansion:
        report = api.furnish(mansion, rooms=room or (), seed=seed)
    save(report["mansion"], output)
    if as_json:
        return say_json({key: value for key, value in report.items() if key != "mansion"} | {"written": [str(output)]})
    say(report["summary"], "bold")
    if report["rooms"]:
        rows = ((each["name"], str(len(each["added"])), dollars(each["price"])) for each in report["rooms"])
        print_table(("Room", "Items", "Price"), rows)
    for each in report["rooms"]:
        if each["shortfall"]:
            say(f"{each['name']}: {each['shortfall']}")
    return say_written({"written": [str(output)]}, as_json=False)


COMMANDS = (furnish,)
