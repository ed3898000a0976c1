"""Every field that can be probed, drawn or exported, by name."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from mansion.fields.conditions import Conditions, require_choice
from mansion.fields.figure_light import figure_light
from mansion.fields.footsteps import footsteps
from mansion.fields.light import light
from mansion.fields.sample_points import SamplePoints, grounds_grid
from mansion.fields.sound import ambient
from mansion.geometry.plane import Box, Ints
from mansion.model.rules import PHASES_PER_TURN
from mansion.overlays.coverage import coverage_of, mean_risk
from mansion.overlays.risk import RiskField
from mansion.plan.layout import OUTSIDE
from mansion.plan.plan import Plan
from mansion.progress import Progress, no_progress

Values = NDArray[Any]
Compute = Callable[[Plan, SamplePoints, Conditions, Progress], Values]
Measure = Literal["light", "sound", "chance", "share", "phases", "blind"]


@dataclass(frozen=True)
class Layer:
    name: str
    title: str
    measure: Measure
    compute: Compute
    meaning: str
    """What the share of cells above zero is the share of."""
    cells_per_inch: int = 2
    over_time: bool = False


def _at_once(field: Callable[[Plan, SamplePoints, Conditions], Values]) -> Compute:
    return lambda plan, samples, conditions, progress: field(plan, samples, conditions)


def _this_phase(*, sees: bool = True, hears: bool = True) -> Compute:
    def risk(plan: Plan, samples: SamplePoints, conditions: Conditions, progress: Progress) -> Values:
        phases = range(conditions.phase, conditions.phase + 1)
        return next(RiskField(plan, samples, conditions).risks(phases, progress, sees=sees, hears=hears))

    return risk


LAYERS = {
    layer.name: layer
    for layer in (
        Layer("light", "Light", "light", _at_once(light), "lit", cells_per_inch=4),
        Layer("figure_light", "Light on a figure", "light", _at_once(figure_light), "lit"),
        Layer("ambient", "Ambient sound", "sound", _at_once(ambient), "noisy", cells_per_inch=4),
        Layer("footsteps", "Footsteps", "sound", _at_once(footsteps), "audible", cells_per_inch=4),
        Layer("seen", "Chance of being seen", "chance", _this_phase(hears=False), "at risk"),
        Layer("heard", "Chance of being heard", "chance", _this_phase(sees=False), "at risk"),
        Layer("risk", "Chance of being seen or heard", "chance", _this_phase(), "at risk"),
        Layer(
            "watched",
            "Share of time watched",
            "share",
            lambda *job: coverage_of(*job).share,
            "ever seen",
            over_time=True,
        ),
        Layer("mean_risk", "Mean risk a phase", "chance", mean_risk, "at risk", over_time=True),
        Layer(
            "longest_gap",
            "Longest unwatched gap",
            "phases",
            lambda *job: coverage_of(*job).longest_gap,
            "with a gap",
            over_time=True,
        ),
        Layer(
            "blind_spots",
            "Blind spots",
            "blind",
            lambda *job: (coverage_of(*job).share == 0).astype(np.int16),
            "blind",
            over_time=True,
        ),
    )
}


def layer_named(name: str) -> Layer:
    require_choice("layer", name, tuple(LAYERS))
    return LAYERS[name]


@dataclass(frozen=True, eq=False)
class Heatmap:
    """One layer over the grounds of one level."""

    name: str
    level: int
    box: Box
    values: Values
    rooms: Ints
    """Each cell's room, as an index into the level's rooms."""
    top: float
    """The value at the end of the colour scale."""
    conditions: Conditions

    @property
    def layer(self) -> Layer:
        return LAYERS[self.name]

    def share_above_zero(self) -> float:
        """Of the floor inside rooms."""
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


def heatmap(plan: Plan, name: str, level: int, conditions: Conditions, progress: Progress = no_progress) -> Heatmap:
    layer = layer_named(name)
    plan.require_level(level)
    cells = grounds_grid(plan, level, layer.cells_per_inch)
    values = layer.compute(plan, cells, conditions, progress)
    if layer.measure in ("light", "sound"):
        # The scale holds still while things move, unless a value outgrows it.
        usual = conditions.speed * plan.rules["floors.metal.footsteps"] if name == "footsteps" else 8
        top = max(usual, float(values.max()), 1)
    else:
        top = conditions.turns * PHASES_PER_TURN if layer.measure == "phases" else 1
    return Heatmap(name, level, cells.box, values, cells.rooms, top, conditions)
