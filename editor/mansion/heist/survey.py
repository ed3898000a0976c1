"""The exhaustive search of one mansion under one set of conditions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mansion.errors import MansionError
from mansion.fields.conditions import Conditions
from mansion.heist.access import treasure_spot
from mansion.heist.lattice import CELLS_PER_INCH, Lattice, boxes_of
from mansion.heist.search import ROUNDING, Trace, cheapest
from mansion.heist.thief import Thief
from mansion.heist.watch import Footfalls, Watch, chance_unnoticed
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.plan import Plan
from mansion.progress import Progress, part
from mansion.words import counted

MAX_STATES = 20_000_000
"""Cells times phases. Each takes 32 bytes."""
_EQUAL = 1e-9
"""Exposures this close differ only by rounding."""


class Attempt(NamedTuple):
    """The best route at one Speed."""

    speed: int
    trace: Trace
    exposure: float

    @property
    def unnoticed(self) -> float:
        return float(chance_unnoticed(self.exposure))

    @property
    def footfalls(self) -> Footfalls:
        return footfalls_of(self.trace, self.speed)

    def is_safer_than(self, other: "Attempt") -> bool:
        return self.unnoticed > 0 and self.exposure < other.exposure - _EQUAL


def footfalls_of(trace: Trace, speed: int) -> Footfalls:
    return Footfalls(trace.phases, trace.cells, trace.moving * speed)


def require_room(plan: Plan, thief: Thief) -> None:
    """Refuses a search that would not fit in memory, before any of it is made."""
    cells = round(sum(box.width * box.height for box in boxes_of(plan).values())) * CELLS_PER_INCH**2
    if cells * len(thief.phases) > MAX_STATES:
        turns = (MAX_STATES // cells - 1) // PHASES_PER_TURN
        remedy = f"ask for at most {counted(turns, 'turn')}, or make" if turns > 0 else "make"
        raise MansionError(
            f"the search is too large for memory: {cells:,} cells over {len(thief.phases):,} phases is past the limit "
            f"of {MAX_STATES:,} places in time; {remedy} the mansion smaller"
        )


class Survey:
    """Making one follows every figure through the game, which is slow only the first time among the same walls."""

    def __init__(self, plan: Plan, thief: Thief, conditions: Conditions, progress: Progress) -> None:
        treasure_spot(plan)
        require_room(plan, thief)
        self.plan, self.thief, self.conditions = plan, thief, conditions
        self.lattice = Lattice(plan, thief)
        self.watch = Watch(plan, self.lattice.places, conditions, thief.phases, thief.speed, progress)

    def attempts(self, speeds: Sequence[int], progress: Progress) -> Iterator[Attempt]:
        """One for each of those Speeds at which there is a way."""
        count = len(speeds) + 0.5
        seen = self.watch.seen(part(progress, 0, 2 * count))
        for index, speed in enumerate(speeds):
            own = part(progress, index + 0.5, count)
            moves = self.lattice.moves(speed)
            if trace := cheapest(moves, seen, self.watch.heard(speed, part(own, 0, 2)), part(own, 1, 2)):
                yield Attempt(speed, trace, float(self.watch.along(footfalls_of(trace, speed)).sum()))

    def best(self, progress: Progress) -> Attempt | None:
        """Among equals, the slowest Speed."""
        attempts = [*self.attempts(self.thief.speeds, progress)]
        least = min((attempt.trace.cost for attempt in attempts), default=0)
        return next((attempt for attempt in attempts if attempt.trace.cost <= least * (1 + ROUNDING)), None)
