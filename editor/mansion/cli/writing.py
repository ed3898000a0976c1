"""The commands that write files."""

import io
from typing import Annotated

import numpy as np
from typer import Option

from mansion.api.reports import heatmap_report
from mansion.api.writing import export_files
from mansion.cli.arguments import (
    File,
    Json,
    Mood,
    Output,
    Phase,
    PowerOff,
    Snuffed,
    Speed,
    Turns,
    Who,
    opened,
    switches,
)
from mansion.cli.reports import USUAL
from mansion.cli.terminal import progress_bar, say_written
from mansion.errors import MansionError
from mansion.export.headless import start_qt
from mansion.export.options import PAPERS, SHEETS, Options
from mansion.fields import layers
from mansion.fields.conditions import Conditions
from mansion.model.values import keyword
from mansion.plan.plan import Plan, plan_of
from mansion.progress import unwatched
from mansion.storage.atomic import write
from mansion.words import listed

_LAYERS = listed(layers.LAYERS, "or")


def heatmap(
    file: File,
    layer: Annotated[str, Option(help=f"{_LAYERS}.", callback=keyword)],
    output: Output,
    level: Annotated[int, Option(help="The level; 0 is the ground floor.")] = 0,
    mood: Mood = USUAL.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    phase: Phase = USUAL.phase,
    speed: Speed = USUAL.speed,
    who: Who = USUAL.who,
    turns: Turns = None,
    as_json: Json = False,
) -> None:
    """Write one layer over the grounds, as a picture (.png) or as numbers (.npz)."""
    given = switches(mood=mood, snuffed=snuffed, power_off=power_off, phase=phase, speed=speed, who=who, turns=turns)
    with opened(file, output) as mansion, progress_bar("Working") as progress:
        if (encode := {".png": _picture, ".npz": _numbers}.get(output.suffix.lower())) is None:
            raise MansionError(f"{output}: the name must end in .png or .npz")
        plan = plan_of(mansion)
        write(output, encode(plan, layers.heatmap(plan, layer, level, Conditions(**given), progress)))
    say_written([output], as_json)


def _numbers(plan: Plan, heat: layers.Heatmap) -> bytes:
    out = io.BytesIO()
    np.savez_compressed(out, **heatmap_report(heat))
    return out.getvalue()


def _picture(plan: Plan, heat: layers.Heatmap) -> bytes:
    start_qt()
    from mansion.export import plan_sheet, writers

    return writers.png(writers.picture(plan_sheet.heatmap_page(plan, heat), "paper", unwatched))


def export(
    file: File,
    output: Output,
    sheet: Annotated[str, Option(help=f"{listed(SHEETS, 'or')}.", callback=keyword)] = Options.sheet,
    paper: Annotated[str, Option(help=f"{listed(PAPERS, 'or')}.", callback=keyword)] = Options.paper,
    margin: Annotated[float, Option(help="Inches left blank at the paper's edge.")] = Options.margin,
    low_ink: Annotated[bool, Option("--low-ink", help="Grey lines, and no filled floors.")] = False,
    level: Annotated[int | None, Option(help="Only this level.")] = None,
    overlay: Annotated[str | None, Option(help=f"For the plan: {_LAYERS}.", callback=keyword)] = None,
    mood: Mood = USUAL.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    phase: Phase = USUAL.phase,
    speed: Speed = USUAL.speed,
    who: Who = USUAL.who,
    turns: Turns = None,
    as_json: Json = False,
) -> None:
    """Write a sheet as .pdf, .svg or .png."""
    given = switches(mood=mood, snuffed=snuffed, power_off=power_off, phase=phase, speed=speed, who=who, turns=turns)
    with opened(file, output) as mansion, progress_bar("Exporting") as progress:
        options = Options(
            sheet=sheet,
            paper=paper,
            margin=margin,
            low_ink=low_ink,
            level=level,
            overlay=overlay,
            conditions=Conditions(**given),
        )
        paths = export_files(mansion, output, options, progress)
    say_written(paths, as_json)


COMMANDS = (heatmap, export)
