"""The commands that write files."""

import io
from pathlib import Path
from typing import Annotated

import numpy as np
from typer import Argument, Option

from mansion.api.export import export_report, picture_sentence
from mansion.api.reports import heatmap_report
from mansion.cli.arguments import File, Json, Output, opened
from mansion.cli.switches import DEFAULT, Mood, Phase, PowerOff, Snuffed, Speed, Turns, Who, switches
from mansion.cli.terminal import complain, progress_bar, say, say_json, say_written
from mansion.errors import MansionError
from mansion.export.headless import start_qt
from mansion.export.options import PAPERS, SHEETS, VTT_OMISSIONS, ExportOptions, checked_options
from mansion.fields.conditions import Conditions
from mansion.model.field_types import keyword
from mansion.overlays import layers
from mansion.plan.plan import Plan, plan_of
from mansion.progress import no_progress
from mansion.render.missing_fonts import font_warnings
from mansion.render.styles import STYLES
from mansion.storage.atomic import write
from mansion.storage.files import save
from mansion.storage.format import SUFFIX
from mansion.storage.vtt import SUFFIXES, import_map
from mansion.words import counted, listed

_LAYERS = listed(layers.LAYERS, "or")

Style = Annotated[str, Option(help=f"{listed(STYLES, 'or')}. Ink is the cheapest to print.", callback=keyword)]
Numbers = Annotated[
    bool | None,
    Option(
        "--numbers/--no-numbers",
        help="Write the layer's value in every square. It is off for the layers over time, and on for the rest.",
        show_default=False,
    ),
]


def heatmap(
    file: File,
    layer: Annotated[str, Option(help=f"{_LAYERS}.", callback=keyword)],
    output: Output,
    level: Annotated[int, Option(help="The level; 0 is the ground floor.")] = 0,
    style: Style = ExportOptions.style,
    numbers: Numbers = None,
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    phase: Phase = DEFAULT.phase,
    speed: Speed = DEFAULT.speed,
    who: Who = DEFAULT.who,
    turns: Turns = None,
    as_json: Json = False,
) -> None:
    """Write one layer over the grounds, as a picture (.png) or as numbers (.npz)."""
    given = switches(mood=mood, snuffed=snuffed, power_off=power_off, phase=phase, speed=speed, who=who, turns=turns)
    with opened(file, output) as mansion, progress_bar("Working") as progress, font_warnings() as warnings:
        if (ending := output.suffix.lower()) not in (".png", ".npz"):
            raise MansionError(f"{output}: the name must end in .png or .npz")
        plan, conditions = plan_of(mansion), Conditions(**given)
        options = ExportOptions(overlay=layer, style=style, numbers=numbers, conditions=conditions)
        if ending == ".png":
            write(output, _encode_png(plan, layers.drawable_heatmap(plan, layer, level, conditions, progress), options))
        else:
            write(output, _encode_npz(layers.heatmap(plan, layer, level, conditions, progress)))
    say_written({"written": [str(output)]}, as_json)
    _warn(warnings)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        complain(f"warning: {warning}")


def _encode_npz(heat: layers.Heatmap) -> bytes:
    out = io.BytesIO()
    np.savez_compressed(out, **heatmap_report(heat))
    return out.getvalue()


def _encode_png(plan: Plan, heat: layers.Heatmap, options: ExportOptions) -> bytes:
    start_qt()
    from mansion.export.formats import writers
    from mansion.export.sheets import plan_sheet

    page = plan_sheet.heatmap_page(plan, heat, options)
    return writers.png_bytes(writers.page_image(page, options.theme, no_progress))


def export(
    file: File,
    output: Output,
    sheet: Annotated[str, Option(help=f"{listed(SHEETS, 'or')}.", callback=keyword)] = ExportOptions.sheet,
    paper: Annotated[str, Option(help=f"{listed(PAPERS, 'or')}.", callback=keyword)] = ExportOptions.paper,
    margin: Annotated[float, Option(help="Inches left blank at the paper's edge.")] = ExportOptions.margin,
    style: Style = ExportOptions.style,
    low_ink: Annotated[bool, Option("--low-ink", help="The same as --style ink.")] = False,
    level: Annotated[int | None, Option(help="Only this level; with --contacts 5, the one that is mapped.")] = None,
    contacts: Annotated[int | None, Option(help="For the thief: his successes, 1 to 6.")] = None,
    room: Annotated[list[str] | None, Option(help="For tiles: only this id, name or tile number. Repeat it.")] = None,
    light_rings: Annotated[bool, Option("--light-rings", help="For tiles: ring each light, inch by inch.")] = False,
    counters: Annotated[bool, Option("--counters", help="For tiles: add counters and markers.")] = False,
    secrets: Annotated[bool, Option("--secrets", help="For tiles and the poster: show the secrets.")] = False,
    furniture_outlines: Annotated[
        bool, Option("--furniture-outlines", help="For .dd2vtt: furniture blocks sight.")
    ] = False,
    overlay: Annotated[str | None, Option(help=f"For the plan: {_LAYERS}.", callback=keyword)] = None,
    numbers: Numbers = None,
    mood: Mood = DEFAULT.mood,
    snuffed: Snuffed = False,
    power_off: PowerOff = False,
    phase: Phase = DEFAULT.phase,
    speed: Speed = DEFAULT.speed,
    who: Who = DEFAULT.who,
    turns: Turns = None,
    as_json: Json = False,
) -> None:
    """Write a sheet as .pdf, .svg or .png, maps for a virtual tabletop as .dd2vtt, or the bill as .csv."""
    given = switches(mood=mood, snuffed=snuffed, power_off=power_off, phase=phase, speed=speed, who=who, turns=turns)
    with opened(file, output) as mansion, progress_bar("Exporting") as progress:
        options = checked_options(
            output,
            contacts,
            sheet=sheet,
            paper=paper,
            margin=margin,
            style=style,
            low_ink=low_ink,
            level=level,
            overlay=overlay,
            numbers=numbers,
            rooms=tuple(room or ()),
            light_rings=light_rings,
            counters=counters,
            secrets=secrets,
            furniture_outlines=furniture_outlines,
            conditions=Conditions(**given),
        )
        report = export_report(mansion, output, options, progress)
    say_written(report, as_json)
    if not as_json:
        if "picture" in report:
            say(f"{picture_sentence(report['picture'])}\n{VTT_OMISSIONS}")
        _warn(report.get("warnings", []))


def import_(
    file: Annotated[Path, Argument(help=f"A {listed(SUFFIXES, 'or')} map.", show_default=False, readable=False)],
    output: Output,
    as_json: Json = False,
) -> None:
    """Make a mansion from a Universal VTT map, and say what was guessed or left out."""
    if output.suffix.lower() != SUFFIX:
        raise MansionError(f"{output}: the name must end in {SUFFIX}")
    mansion, left_out = import_map(file)
    save(mansion, output)
    if as_json:
        say_json({"written": [str(output)], "left_out": left_out})
    else:
        made = (counted(len(getattr(mansion, f"{noun}s")), noun) for noun in ("room", "opening", "light"))
        note = " Every room is a hallway until you say otherwise." if mansion.rooms else ""
        say("\n".join([f"Wrote {output}", f"It has {listed(made)}.{note}", *left_out]))


import_.__name__ = "import"  # a command is named after its function, and Python keeps this word

COMMANDS = (heatmap, export, import_)
