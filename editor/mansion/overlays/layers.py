"""Every field that can be probed, drawn or exported, by name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mansion.fields.conditions import Conditions, require_choice
from mansion.fields.figure_light import figure_light
from mansion.fields.footsteps import footsteps
from mansion.fields.light import light
from mansion.fields.sample_points import SamplePoints, sample_grid
from mansion.fields.sound import ambient
from mansion.geometry.plane import Box, Ints
from mansion.geometry.rectangles import Rectangles
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.coverage import coverage_of, mean_risk
from mansion.overlays.light_bands import LightBands, is_too_intricate, light_bands
from mansion.overlays.risk import RiskField
from mansion.plan.layout import OUTSIDE
from mansion.plan.plan import Plan
from mansion.progress import Progress, no_progress

Values = NDArray[Any]
Compute = Callable[[Plan, SamplePoints, Conditions, Progress], Values]
Measure = Literal["light", "sound", "chance", "share", "phases", "blind"]

USUAL_TOP = 8
"""Where the scale of light or of ambient sound ends, unless a value outgrows it."""


@dataclass(frozen=True)
class Layer:
    """A field that can be probed, drawn or exported. Its `measure` picks the colour scale and the unit."""

    name: str
    title: str
    measure: Measure
    compute: Compute
    meaning: str
    """What to call a cell whose value is above zero, such as "lit"."""
    cells_per_inch: int = 2
    over_time: bool = False
    """Whether it sums up many turns, and not one phase."""


def _without_progress(field: Callable[[Plan, SamplePoints, Conditions], Values]) -> Compute:
    return lambda plan, samples, conditions, progress: field(plan, samples, conditions)


def _risk_in_phase(*, sees: bool = True, hears: bool = True) -> Compute:
    def risk(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Values:
        phases = range(conditions.phase, conditions.phase + 1)
        return next(RiskField(plan, samples, conditions).risks(phases, progress, sees=sees, hears=hears))

    return risk


def _watched(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Values:
    return coverage_of(plan, samples, conditions, progress).share


def _longest_gap(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Values:
    return coverage_of(plan, samples, conditions, progress).longest_gap


def _blind_spots(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Values:
    return np.where(_watched(plan, samples, conditions, progress), 0, 1).astype(np.int16)


LAYERS = {
    layer.name: layer
    for layer in (
        Layer("light", "Light", "light", _without_progress(light), "lit", cells_per_inch=4),
        Layer("figure_light", "Light on a figure", "light", _without_progress(figure_light), "lit"),
        Layer("ambient", "Ambient sound", "sound", _without_progress(ambient), "noisy", cells_per_inch=4),
        Layer("footsteps", "Footsteps", "sound", _without_progress(footsteps), "audible", cells_per_inch=4),
        Layer("seen", "Chance of being seen", "chance", _risk_in_phase(hears=False), "at risk"),
        Layer("heard", "Chance of being heard", "chance", _risk_in_phase(sees=False), "at risk"),
        Layer("risk", "Chance of being seen or heard", "chance", _risk_in_phase(), "at risk"),
        Layer("watched", "Share of time watched", "share", _watched, "ever seen", over_time=True),
        Layer("mean_risk", "Mean risk a phase", "chance", mean_risk, "at risk", over_time=True),
        Layer("longest_gap", "Longest unwatched gap", "phases", _longest_gap, "with a gap", over_time=True),
        Layer("blind_spots", "Blind spots", "blind", _blind_spots, "blind", over_time=True),
    )
}


def layer_named(name: str) -> Layer:
    """The layer of that name. An unknown name raises `MansionError`."""
    require_choice("layer", name, tuple(LAYERS))
    return LAYERS[name]


@dataclass(frozen=True, eq=False)
class Heatmap:
    """One layer over the grounds of one level."""

    name: str
    level: int
    box: Box
    values: Values
    """Shape (rows, columns): the layer's value in each cell of the box. Rows run south."""
    rooms: Ints
    """Each cell's room, as an index into the level's rooms."""
    top: float
    """The value at the end of the colour scale."""
    conditions: Conditions
    furniture: Rectangles
    """The level's furniture, on which no number is written."""
    bands: LightBands | None = None
    """The light layer as shapes, if it is to be drawn and is not too intricate. Other floors are drawn from cells."""

    @property
    def layer(self) -> Layer:
        return LAYERS[self.name]

    def share_above_zero(self) -> float:
        """The share of the floor inside rooms where the value is above zero."""
        inside = self.values[self.rooms != OUTSIDE]
        return float(np.count_nonzero(inside) / max(1, inside.size))

    def by_room(self, rooms: int) -> list[tuple[float, float, float]]:
        """For each room, the share of its floor above zero, the mean and the highest value."""
        inside = self.rooms != OUTSIDE
        room, values = self.rooms[inside], self.values[inside].astype(float)
        cells = np.maximum(1, np.bincount(room, minlength=rooms))
        highest = np.zeros(rooms)
        np.maximum.at(highest, room, values)
        share, mean = (np.bincount(room, weights, rooms) / cells for weights in (values > 0, values))
        return [*zip(share.tolist(), mean.tolist(), highest.tolist(), strict=True)]


def heatmap(
    plan: Plan, name: str, level: int, conditions: Conditions, progress: Progress = no_progress, box: Box | None = None
) -> Heatmap:
    """Work out one layer over a level's grounds, or over a box of whole inches. Any thread or process may call it."""
    layer = layer_named(name)
    plan.require_level(level)
    cells = sample_grid(level, plan.layout(level), box or plan.grounds, layer.cells_per_inch)
    values = layer.compute(plan, cells, conditions, progress)
    if layer.measure in ("light", "sound"):
        # The scale holds still while things move, unless a value outgrows it.
        usual = conditions.speed * plan.rules["floors.metal.footsteps"] if name == "footsteps" else USUAL_TOP
        top = max(usual, float(values.max()), 1)
    else:
        top = conditions.turns * PHASES_PER_TURN if layer.measure == "phases" else 1
    return Heatmap(name, level, cells.box, values, cells.rooms, top, conditions, plan.furniture(level)[1])


def drawable_heatmap(
    plan: Plan, name: str, level: int, conditions: Conditions, progress: Progress = no_progress
) -> Heatmap:
    """A `heatmap` with all that drawing it needs. Any thread may call it."""
    heat = heatmap(plan, name, level, conditions, progress)
    if name != "light" or is_too_intricate(plan, level, conditions):
        return heat
    return replace(heat, bands=light_bands(plan, level, conditions, progress))
