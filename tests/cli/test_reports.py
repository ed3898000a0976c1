"""check, cost, probe, heatmap and timeline say what the manual promises."""

import csv
import json
import re
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtGui import QImage

import mansion
from mansion.edit.items import add_items
from named_items import fixture, guard, line, mansion_of, post, room
from samples import DATA, path_of, sample

WORKED = path_of("worked")
EXPECTED = json.loads((DATA / "worked.expected.json").read_bytes())
AT_ONCE = {"light", "figure_light", "ambient", "footsteps", "seen", "heard", "risk"}
OVER_TIME = {"watched", "mean_risk", "longest_gap", "blind_spots"}
NASTY = "[bold]<b>\x1b]0;title\x07\x9b2J:smile:[/x]"


def saved(*items, **settings):
    mansion.save(mansion_of(*items, **settings), "plan.mansion")
    return "plan.mansion"


def test_a_legal_mansion_passes_whatever_the_advice(run):
    mansion.save(add_items(sample("worked"), room("sealed", 20, 0, 24, 5)), "plan.mansion")
    told, listed = run("check", "plan.mansion"), run("check", "plan.mansion", "--json")
    assert (told.status, listed.status, told.out.splitlines()[-1]) == (0, 0, "Worked example is legal.")
    assert {finding["severity"] for finding in listed.json["findings"]} == {"advice"}


def test_a_broken_rule_is_status_1_from_check_alone(run):
    file = saved(*(room(id, 4 * n, 0, 4 * n + 4, 5, "vault") for n, id in enumerate("ab")))
    told, listed = run("check", file), run("check", file, "--json")
    assert (told.status, listed.status, run("cost", file).status) == (1, 1, 0)
    (finding,) = (each for each in listed.json["findings"] if each["code"] == "room-limit")
    assert (finding["severity"], finding["ids"]) == ("error", ["a", "b"])
    assert f"error room-limit: {finding['message']}\n" in told.out


def test_the_bill_adds_up_in_every_form(run):
    bill = run("cost", WORKED, "--json").json
    assert (bill["total"], bill["budget"]) == (EXPECTED["total"], 500)
    assert sum(each["count"] * each["each"] for each in bill["lines"]) == bill["total"]
    assert {"what": "Window", "count": 2, "each": 0, "amount": 0, "priced": False, "ids": ["east", "west"]} in bill[
        "lines"
    ]
    assert run("cost", WORKED).out.endswith("Total $370: $130 left of $500.\n")
    rows = [(row["what"], int(row["amount"])) for row in csv.DictReader(run("cost", WORKED, "--csv").out.splitlines())]
    lines = [(each["what"], each["amount"]) for each in bill["lines"]]
    assert rows == [*lines, ("Total", 370), ("Budget", 500), ("Left", 130)]


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_a_spreadsheet_is_given_no_formula(run, name):
    table = run("cost", saved(fixture("a", 0, 0, name=name)), "--csv").out
    assert next(csv.DictReader(table.splitlines()))["items"] == f"'{name.strip()}"


@pytest.mark.parametrize("case", EXPECTED["probes"], ids=lambda case: case["why"])
def test_probe_gives_the_worked_values(run, case):
    flags = [f"--{name.replace('_', '-')}" for name in ("snuffed", "power_off") if name in case]
    report = run(
        "probe", WORKED, "--at={},{}".format(*case["at"]), "--mood", case.get("mood", "calm"), *flags, "--json"
    )
    assert report.json["points"][0][case["layer"]] == pytest.approx(case["value"], abs=1e-6)


def test_probe_keeps_the_order_of_points_across_levels(run):
    file = saved(room("low", 0, 0, 4, 4), room("high", 0, 0, 4, 4, level=1))
    points = run("probe", file, "--at=1,1,1", "--at=-2,1", "--at", "1, 1.5", "--speed", 2, "--json").json["points"]
    assert [[each[key] for key in ("at", "level", "room", "footsteps")] for each in points] == [
        [[1, 1], 1, "high", 4],
        [[-2, 1], 0, None, 2],
        [[1, 1.5], 0, "low", 2],
    ]
    assert points[0].keys() == {"at", "level", "room"} | AT_ONCE


def test_probe_follows_the_phase_the_watchers_and_the_turns(run):
    file = saved(room("hall", 0, 0, 8, 8), guard("g", post(4, 4, sweep=180)))

    def north(*flags):
        return run("probe", file, "--at=4,1", "--mood", " Alarm", *flags, "--json").json["points"][0]

    seen = [north(*flags)["seen"] for flags in ([], ["--phase", 6], ["--who", "guards"], ["--who", "civilians"])]
    assert seen == pytest.approx([11 / 36, 0, 11 / 36, 0])
    over_time = north("--turns", 4)
    assert (over_time.keys() - north().keys(), over_time["watched"], over_time["longest_gap"]) == (OVER_TIME, 0.5, 6)


def test_probe_for_a_person(run):
    told = run("probe", WORKED, "--at=3.5,1").out
    assert told.startswith("3.5, 1: Foyer, Ground floor")
    assert re.search(r"^Chance of being seen +97%$", told, re.MULTILINE)


@pytest.mark.parametrize("layer", sorted(AT_ONCE | OVER_TIME))
def test_a_heatmap_holds_what_probe_gives_at_each_centre(run, layer):
    assert run("heatmap", WORKED, "--layer", layer, "--turns", 1, "-o", "a.npz", "--json").json == {
        "written": ["a.npz"]
    }
    with np.load("a.npz") as file:
        values, origin, fine = file["values"], file["origin"], file["cells_per_inch"]
    assert fine == 4 if layer == "light" else fine >= 2
    assert (origin.tolist(), values.shape) == ([-4, -4], (18 * fine, 20 * fine))
    cells = np.argwhere(np.ones_like(values))[::53]
    points = mansion.probe(sample("worked"), (origin + (cells[:, ::-1] + 0.5) / fine).tolist(), turns=1)["points"]
    assert values[*cells.T] == pytest.approx([each[layer] for each in points], abs=1e-6)


def test_a_heatmap_as_a_picture(run):
    pictures = []
    for flags in ([], ["--snuffed"]):
        assert run("heatmap", WORKED, "--layer", "Light", "-o", "свет.PNG", *flags).out == "Wrote свет.PNG\n"
        pictures.append(QImage("свет.PNG"))
    assert pictures[0].width() > 500
    assert pictures[0] != pictures[1]


def test_the_timeline(run):
    file = saved(room("hall", 0, 0, 8, 8), guard("g", line((1, 1), (2, 1)), kind="elite", name="Bob"))
    step = {"level": 0, "room": "hall"}
    steps = [
        step | {"phase": n, "at": [x, 1], "facing": way} for n, (x, way) in enumerate([(1, 90), (2, 270), (1, 90)])
    ]
    assert run("timeline", file, "--phases", 2, "--json").json == {"figures": [{"id": "g", "steps": steps}]}
    assert re.search(r"^G1 Bob\n(.*\n){3}1 +Hallway +west +2 +1 +0\n", run("timeline", file, "--phases", 2).out)
    assert run("timeline", saved(), "--phases", 2).out == "Untitled mansion has no civilians or guards.\n"


def test_python_gets_what_the_commands_print(run):
    worked = mansion.load(WORKED)
    assert run("check", WORKED, "--json").json == mansion.check(worked)
    assert run("cost", WORKED, "--json").json == mansion.cost(worked)
    assert run("probe", WORKED, "--at=1,2", "--snuffed", "--json").json == mansion.probe(worked, [(1, 2)], snuffed=True)
    assert run("timeline", WORKED, "--phases", 3, "--json").json == mansion.timeline(worked, 3)


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("cost --csv --json", "not both"),
        ("probe --at=here", '--at takes X,Y or X,Y,LEVEL, not "here"'),
        ("probe --at=1", "a point is x and y .* not 1$"),
        ("probe --at=nan,1", "not nan,1"),
        ("probe --at=1,1,0.5", "a whole level, not 1,1,0.5"),
        ("probe --at=1001,1", "within 1,000 inches"),
        ("probe --at=1,1,7", "there is no level 7"),
        ("probe --at=1,1 --mood alarmed", 'did you mean "alarm"'),
        ("probe --at=1,1 --who thieves", "use all, guards or civilians"),
        ("probe --at=1,1 --speed 7", "speed must be .* from 1 to 6"),
        ("probe --at=1,1 --phase -1", "phase must be .* from 0"),
        ("probe --at=1,1 --turns 201", "turns must be .* to 200"),
        ("heatmap --layer lihgt -o a.png", 'did you mean "light"'),
        ("heatmap --layer light -o a.gif", r"must end in \.png or \.npz"),
        ("heatmap --layer light -o a.npz --level 1", "there is no level 1"),
        ("heatmap --layer light -o nowhere/a.npz", "its folder does not exist"),
        ("timeline --phases 100001", "to 100,000"),
        ("timeline --phases 100000", "past the limit of 200,000 positions"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause_and_writes_nothing(run, command, cause):
    assert re.search(rf"^mansion: .*worked\.mansion: .*{cause}", run(*command.split(), WORKED).refusal)
    assert [*Path().iterdir()] == []


@pytest.mark.parametrize("command", ["chek", "probe", "probe --at=1,1 --speed fast", "cost --cvs"])
def test_a_mistyped_command_points_to_the_help(run, command):
    assert "--help" in run(*command.split(), WORKED).refusal


def test_running_out_of_memory_is_a_refusal(run, monkeypatch):
    monkeypatch.setattr("mansion.cli.reports.findings", lambda plan: np.empty(2**60, np.uint8))
    assert run("check", WORKED).refusal.endswith(
        "worked.mansion: the job is past the limit of this computer's memory\n"
    )


def test_the_input_is_never_the_output(run):
    Path("plan.png").write_bytes(WORKED.read_bytes())
    assert "would replace this file" in run("heatmap", "plan.png", "--layer", "light", "-o", "./plan.png").refusal
    assert mansion.load("plan.png") == sample("worked")


@pytest.mark.parametrize("command", ["check", "cost --csv", "probe --at=1,1", "timeline --phases 0"])
def test_names_stay_text_in_the_terminal(run, command):
    file = saved(room("a", 0, 0, 4, 4, name=NASTY), guard(NASTY, post(1, 1), name=NASTY), name=NASTY)
    told = run(*command.split(), file).out
    assert re.search(r"\[bold]<b> ]0.title 2J:smile:\[/x]", told)
    assert told.replace("\n", "").isprintable()


def test_names_stay_text_in_a_refusal_and_whole_in_json(run):
    file = Path(saved(guard(NASTY, post(1, 1))))
    listed = run("timeline", file, "--phases", 0, "--json")
    assert (listed.json["figures"][0]["id"], listed.out.strip().isprintable()) == (NASTY, True)
    file.write_text(file.read_text("utf-8").replace("green", "grean"), "utf-8")
    assert run("check", file).refusal == (
        'mansion: plan.mansion: guard "[bold]<b> ]0;title 2J:smile:[/x]": '
        '"grean" is not a known kind; did you mean "green"?\n'
    )
