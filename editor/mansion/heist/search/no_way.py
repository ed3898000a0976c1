"""Why there is no way to the treasure and back."""

import math

import numpy as np

from mansion.audit.unjoined_walls import describe, misses_in
from mansion.game.movement.access import treasure_spot
from mansion.game.movement.cell_graph import CellGraph
from mansion.game.movement.lattice import Lattice, Moves
from mansion.geometry.plane import Floats
from mansion.heist.search.route_search import require_search_fits
from mansion.heist.thief import Thief
from mansion.model.rules import turn_of
from mansion.plan.layout import OUTSIDE
from mansion.plan.plan import Plan
from mansion.words import capitalized, counted, listed

_ROOMS_NAMED = 4


def _phases_from_treasure(moves: Moves) -> Floats:
    return CellGraph(moves, np.ones_like(moves.inches), moves.flight_phases).towards(moves.goal)[0]


def why_no_way(plan: Plan, thief: Thief) -> str:
    """What blocks him even if nobody is watching, or nothing if there is a way.

    Raises `MansionError` unless there is exactly one treasure, or if the search would not fit in memory.
    """
    treasure = treasure_spot(plan)
    require_search_fits(plan, thief)
    lattice = Lattice(plan, thief.speed, upper_windows=thief.upper_windows)
    moves = lattice.moves(thief.speed)
    if not len(moves.goal):
        place = plan.place_name(*treasure)
        return f"There is no way: nobody can stand within reach of the treasure ({place})."
    phases = _phases_from_treasure(moves)
    if math.isfinite(nearest := phases[moves.edge].min()):
        needed = turn_of(2 * int(nearest))
        if needed <= thief.turns:
            return ""
        takes = f"at Speed {thief.speed} the treasure and back takes {counted(needed, 'turn')}"
        return f"There is no way within {counted(thief.turns, 'turn')}: {takes}."
    names = _places_reached(lattice, phases)
    if len(names) > _ROOMS_NAMED + 1:
        names[_ROOMS_NAMED:] = [f"{len(names) - _ROOMS_NAMED} other rooms"]
    sealed = (
        f"There is no way in: {listed(names)} {'is' if len(names) == 1 else 'are'} joined to the grounds by no door, "
        "arch, ground-level window or stairs that he can pass."
    )
    if miss := next((each for each in misses_in(plan) if {*map(plan.name_of, each.rooms)} & {*names}), None):
        sealed += f" {capitalized(describe(plan, miss))}."
    climbing = Lattice(plan, thief.speed, upper_windows=True).moves(thief.speed)
    by_window = np.isfinite(_phases_from_treasure(climbing)[moves.edge]).any()
    return f"{sealed} {'An upper window would let him in' if by_window else 'No thief can reach the treasure'}."


def _places_reached(lattice: Lattice, phases: Floats) -> list[str]:
    """The names of the places from which the treasure can be reached, the nearest first."""
    plan, places = lattice.plan, lattice.places
    reached = np.argsort(phases, kind="stable")[: np.count_nonzero(np.isfinite(phases))]
    indices = places.gather(lambda samples: samples.rooms)[reached].tolist()
    found = dict.fromkeys(zip(places.levels[reached].tolist(), indices, strict=True))
    return ["a walled-in yard" if room == OUTSIDE else plan.name_of(plan.rooms(level)[room]) for level, room in found]
