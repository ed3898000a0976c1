"""The most that one playtest may ask for."""

from mansion.errors import MansionError
from mansion.fields.conditions import require_range
from mansion.game.movement.lattice import count_cells
from mansion.game.start import require_one_treasure
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.plan.tracks import require_few_poses

USUAL_RUNS = 200
MAX_RUNS = 10_000
MAX_FIGURE_TURNS = 10_000_000
"""The most for games times turns times figures, the thief among them."""
MAX_CELLS = 250_000
"""The most cells in the thief's map, over all levels."""


def require_playable(plan: Plan, turns: int, runs: int) -> None:
    """Raise `MansionError` unless that many games of that many turns can be played in the mansion."""
    require_range("runs", runs, 1, MAX_RUNS)
    require_one_treasure(plan)
    require_few_poses(plan.mansion, turns * PHASES_PER_TURN)
    if (cells := count_cells(plan)) > MAX_CELLS:
        raise MansionError(
            f"the grounds are too large to playtest: {cells:,} half-inch cells, over all levels, "
            f"is past the limit of {MAX_CELLS:,}"
        )
    if runs * turns * (figures := len(plan.mansion.figures) + 1) > MAX_FIGURE_TURNS:
        raise MansionError(
            f"{runs:,} games of {turns} turns with {figures:,} figures is past the limit of "
            f"{MAX_FIGURE_TURNS:,} for all three multiplied; ask for fewer games"
        )
