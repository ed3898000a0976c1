"""The words that go with a heatmap."""

from mansion.overlays.layers import Heatmap, Measure
from mansion.words import counted, number, percent


def conditions_caption(heat: Heatmap) -> str:
    """The switches that bear on this layer."""
    conditions, layer = heat.conditions, heat.layer
    people = layer.measure not in ("light", "sound")
    dice = layer.measure == "chance"
    parts = {
        f"over {counted(conditions.turns, 'turn')}": layer.over_time,
        f"phase {conditions.phase}": not layer.over_time and (people or (layer.name == "ambient" and conditions.phase)),
        f"{conditions.mood} mood": people,
        f"{conditions.who} only": people and conditions.who != "all",
        f"{len(conditions.left_out)} left out": (people or layer.name == "ambient") and conditions.left_out,
        f"thief at Speed {conditions.speed}": layer.name == "footsteps" or (dice and layer.name != "seen"),
        "flames snuffed": conditions.snuffed and (dice or layer.measure == "light"),
        "power off": conditions.power_off and (dice or layer.measure == "light" or layer.name == "ambient"),
    }
    return ", ".join(words for words, applies in parts.items() if applies)


def overall_caption(heat: Heatmap) -> str:
    return f"{percent(heat.share_above_zero())} of the floor {heat.layer.meaning}"


def value_caption(measure: Measure, value: float) -> str:
    return percent(value) if measure in ("chance", "share", "blind") else number(value, 1)
