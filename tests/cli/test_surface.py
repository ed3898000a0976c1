"""Other people's scripts rest on the API, the commands and their JSON, so all three are pinned in `surface.txt`.

Add to that file when you add to them. Changing or removing a line breaks somebody's script.
A key that appears only when it applies is pinned by a use that brings it out, on a line of its own.
"""

import inspect
from dataclasses import fields, is_dataclass
from pathlib import Path

from typer.main import get_command

import mansion
from mansion.api.heist import Terms
from mansion.api.reports import Switches
from mansion.cli.main import app
from samples import DATA, path_of
from scripted_playtests import HOUSE, chance_by_guards, script_games

PINNED = Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines()
FILES = {"FILE": path_of("worked"), "BROKEN": path_of("every-key"), "SCRIPTS": path_of("seven-scripts")}
FILES |= {"COTTAGE": path_of("scripted-cottage"), "ORDERS": DATA / "cottage-orders.json"}
USES = [
    "check BROKEN",
    "cost FILE",
    "probe FILE --at=1,1 --turns 1",
    "timeline FILE --phases 0",
    "heatmap FILE --layer light -o a.npz",
    "export FILE -o a.pdf",
    "export SCRIPTS -o a.pdf",
    "export FILE -o a.dd2vtt",
    "import a.dd2vtt -o a.mansion",
    "heist FILE --turns 8 --mood alarm --weak-points",
    "rehearse FILE --turns 8 --mood alarm --runs 20",
    "playtest FILE --turns 2 --runs 1 --log",
    "advise FILE --turns 8 --spend 30 -o b.mansion",
    "advise empty.mansion --turns 8 --escape 0.4 --runs 10",
    "furnish SCRIPTS -o c.mansion",
    "generate --rooms 4 -o d.mansion",
    "play COTTAGE --orders ORDERS -o a.game",
]


def pinned(section):
    return [line.removeprefix(f"{section} ") for line in PINNED if line.startswith(f"{section} ")]


def api():
    for name in mansion.__all__:
        if is_dataclass(thing := getattr(mansion, name)):
            yield f"record {name}: {', '.join(each.name for each in fields(thing))}"
        if name in ("Mansion", "MansionError"):
            yield f"class {name}({thing.__base__.__name__})"
        elif inspect.isclass(thing):
            assert is_dataclass(thing)
        else:
            bare = [each.replace(annotation=each.empty) for each in inspect.signature(thing).parameters.values()]
            yield f"{name}{inspect.Signature(bare)}"
    for keywords in (Switches, Terms):
        yield f"**{keywords.__name__.lower()}: {', '.join(keywords.__annotations__)}"


def flags():
    for name, command in get_command(app).commands.items():
        for each in command.params:
            yield f"{name} {'/'.join(each.opts)} [{'required' if each.required else each.default}]"


def keys(data, path):
    """Each object's place in the data, and its keys."""
    if isinstance(data, list):
        for entry in data:
            yield from keys(entry, f"{path}[]")
    elif isinstance(data, dict):
        yield f"{path}: {', '.join(sorted(data))}"
        for key, value in data.items():
            if key not in ("kit", "orders"):  # the items that a thief has left, and a file of orders
                yield from keys(value, f"{path}.{key}")


def test_the_api():
    assert sorted(api()) == sorted(pinned("api"))


def test_the_commands_and_their_flags():
    assert sorted(flags()) == sorted(pinned("flag"))


def test_the_json_keys(run, monkeypatch):
    monkeypatch.setattr("mansion.render.fonts.has_glyph", lambda character, face: character != "館")
    mansion.save(HOUSE, "empty.mansion")
    script_games(monkeypatch, chance_by_guards)
    found = set()
    for use in USES:
        words = [FILES.get(word, word) for word in use.split()]
        found.update(keys(run(*words, "--json").json, words[0]))
    assert {use.split()[0] for use in USES} == get_command(app).commands.keys()
    assert sorted(found) == sorted(pinned("json"))
