"""The manual's examples work as they are printed."""

import re
import shutil
from pathlib import Path

import mansion
from mansion.assets import manual
from mansion.overlays.layers import LAYERS
from samples import path_of


def page(name):
    return manual().with_name(name).read_text("utf-8")


def block(name, language):
    return re.search(f"```{language}\n(.*?)```", page(name), re.DOTALL)[1]


def test_the_file_and_its_refusal(run):
    (file := Path("lodge.mansion")).write_text(text := block("format.md", "json"))
    assert run("cost", file, "--json").json["total"] == 5 + 10 + 30 + 25
    file.write_text(text.replace("foyer", "foyar"))
    assert run("check", file).refusal in page("format.md")


def test_the_commands(run):
    shutil.copy(path_of("manor"), "manor.mansion")
    for line in block("commands.md", "").splitlines():
        assert run(*line.partition(" > ")[0].split()[1:]).status == 0, line


def test_the_orders(run):
    Path("orders.json").write_text(block("commands.md", "json"))
    report = run("play", path_of("cottage"), "--orders", "orders.json", "--json").json
    assert report["ending"] in ("unnoticed", "away")
    assert "failed" not in {event["kind"] for event in report["events"]}


def test_the_scripts(run):
    shutil.copy(path_of("manor"), "manor.mansion")
    for script in re.findall("```python\n(.*?)```", page("commands.md"), re.DOTALL):
        exec(script)
    assert mansion.load("dark-night.mansion").moon is None
    assert mansion.cost(mansion.load("lodge.mansion"))["total"] == 10 + 25


def test_every_name_and_layer_is_there():
    assert [name for name in (*mansion.__all__, *LAYERS) if f"`{name}" not in page("commands.md")] == []
