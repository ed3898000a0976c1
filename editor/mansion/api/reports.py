"""The functions that tell something about a mansion."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, TypedDict, Unpack, cast

from mansion.api.keywords import is_numbers, require_known
from mansion.api.report_types import CheckReport, CostReport, HeatmapReport, ProbeEntry, ProbeReport, TimelineReport
from mansion.audit.bill import bill_of
from mansion.audit.check import findings
from mansion.errors import MansionError
from mansion.fields.conditions import Conditions, Who, require_range
from mansion.fields.sample_points import samples_at
from mansion.geometry.plane import pair
from mansion.model.limits import MAX_COORDINATE
from mansion.model.mansion import Mansion
from mansion.model.people import Mood
from mansion.overlays import layers
from mansion.plan.plan import Plan, plan_of
from mansion.plan.tracks import require_few_poses
from mansion.progress import no_progress

MAX_PHASES = 100_000


class Switches(TypedDict, total=False):
    """The what-if switches, as on the command line."""

    mood: Mood
    snuffed: bool
    power_off: bool
    phase: int
    speed: int
    who: Who
    turns: int


def _tidy(value: float) -> float:
    """A whole number as an int, so that JSON shows 370 and not 370.0."""
    return int(value) if value == int(value) else value


def _room_id(plan: Plan, at: complex, level: int) -> str | None:
    room = plan.room_at(at, level)
    return room.id if room else None


def check(mansion: Mansion) -> CheckReport:
    """The rules that a mansion breaks, and advice."""
    return {
        "findings": [
            {"code": each.code, "severity": each.severity, "message": each.message, "ids": list(each.ids)}
            for each in findings(plan_of(mansion))
        ]
    }


def cost(mansion: Mansion) -> CostReport:
    """The bill. A line whose price is not set costs 0, and has `priced` false."""
    bill = bill_of(plan_of(mansion))
    report: CostReport = {"total": _tidy(bill.total), "budget": None, "lines": []}
    if bill.budget is not None:
        report["budget"] = _tidy(bill.budget)
    for line in bill.lines:
        each, amount, ids = _tidy(line.each), _tidy(line.amount), list(line.ids)
        report["lines"].append(
            {"what": line.what, "count": len(ids), "each": each, "amount": amount, "priced": line.priced, "ids": ids}
        )
    return report


def probe(mansion: Mansion, points: Iterable[Sequence[float]], **switches: Unpack[Switches]) -> ProbeReport:
    """Every layer at each `(x, y)` or `(x, y, level)`. The layers over time are given only with `turns`."""
    require_known("probe", switches, Switches)
    plan, conditions = plan_of(mansion), Conditions(**switches)
    found: list[dict[str, Any]] = []
    for given in points:
        if not is_numbers(given):
            raise MansionError(f"each point is (x, y) or (x, y, level), not {given!r}")
        numbers = len(given) in (2, 3) and all(math.isfinite(each) and abs(each) <= MAX_COORDINATE for each in given)
        if not numbers or (given[2:] and given[2] != int(given[2])):
            wanted = f"x and y within {MAX_COORDINATE:,} inches of 0, and perhaps a whole level"
            raise MansionError(f"a point is {wanted}, not {','.join(f'{each:g}' for each in given)}")
        level = int(given[2]) if given[2:] else 0
        plan.require_level(level)
        found.append({"at": [*given[:2]], "level": level, "room": _room_id(plan, complex(*given[:2]), level)})
    for level in {entry["level"] for entry in found}:
        entries = [entry for entry in found if entry["level"] == level]
        samples = samples_at(plan, level, [complex(*entry["at"]) for entry in entries])
        for layer in layers.LAYERS.values():
            if "turns" in switches or not layer.over_time:
                values = layer.compute(plan, samples, conditions, no_progress)[0].tolist()
                for entry, value in zip(entries, values, strict=True):
                    entry[layer.name] = round(value, 12)
    return {"points": cast(list[ProbeEntry], found)}


def heatmap(mansion: Mansion, layer: str, level: int = 0, **switches: Unpack[Switches]) -> HeatmapReport:
    """One layer over the grounds: `values` (an array whose rows run south), `origin` and `cells_per_inch`."""
    require_known("heatmap", switches, Switches)
    return heatmap_report(layers.heatmap(plan_of(mansion), layer, level, Conditions(**switches)))


def heatmap_report(heat: layers.Heatmap) -> HeatmapReport:
    """A heatmap as plain data."""
    return {"values": heat.values, "origin": pair(heat.box.origin), "cells_per_inch": heat.layer.cells_per_inch}


def timeline(mansion: Mansion, phases: int) -> TimelineReport:
    """Where each figure is, and which way it faces, in phases 0 to `phases`."""
    plan = plan_of(mansion)
    require_range("phases", phases, 0, MAX_PHASES)
    phases = int(phases)
    require_few_poses(plan.mansion, phases + 1)
    report: TimelineReport = {"figures": [{"id": figure.id, "steps": []} for figure in mansion.figures]}
    for figure, entry in zip(mansion.figures, report["figures"], strict=True):
        for phase, (at, level, facing) in enumerate(map(plan.lap(figure).pose, range(phases + 1))):
            xy, room = [round(axis, 4) + 0.0 for axis in pair(at)], _room_id(plan, at, level)
            bearing = round(facing, 4) % 360
            entry["steps"].append({"phase": phase, "at": xy, "level": level, "facing": bearing, "room": room})
    return report
