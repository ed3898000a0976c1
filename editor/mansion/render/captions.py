"""The words that go with a heatmap."""

from mansion.overlays.layers import Heatmap, Measure
from mansion.words import counted, number, percent


def conditions_caption(heat: Heatmap) -> str:
    """The conditions that bear on a heatmap's layer, in words, such as "phase 2, calm mood"."""
    conditions, layer = heat.conditions, heat.layer
    involves_figures = layer.measure not in ("light", "sound")
    is_chance = layer.measure == "chance"
    parts = {
        f"over {counted(conditions.turns, 'turn')}": layer.over_time,
        f"phase {conditions.phase}": not layer.over_time
        and (involves_figures or (layer.name == "ambient" and conditions.phase)),
        f"{conditions.mood} mood": involves_figures,
        f"{conditions.who} only": involves_figures and conditions.who != "all",
        f"{len(conditions.left_out)} left out": (involves_figures or layer.name == "ambient") and conditions.left_out,
        f"thief at Speed {conditions.speed}": layer.name == "footsteps" or (is_chance and layer.name != "seen"),
        "flames snuffed": conditions.snuffed and (is_chance or layer.measure == "light"),
        "power off": conditions.power_off and (is_chance or layer.measure == "light" or layer.name == "ambient"),
    }
    return ", ".join(words for words, applies in parts.items() if applies)


def overall_caption(heat: Heatmap) -> str:
    """How much of the floor a heatmap covers, in words, such as "40% of the floor lit"."""
    return f"{percent(heat.share_above_zero())} of the floor {heat.layer.meaning}"


def value_caption(measure: Measure, value: float) -> str:
    """One value of a heatmap as text: a percentage for a chance or a share, and otherwise a number."""
    return percent(value) if measure in ("chance", "share", "blind") else number(value, 1)
