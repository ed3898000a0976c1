"""Whom the playtest's thief has seen or heard, and what he makes of them."""

from typing import NamedTuple

from mansion.game.knowledge import Knowledge
from mansion.heist.playtest.known_map import KnownMap
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.walking import Spot


class Sighting(NamedTuple):
    """Somebody as the thief last saw or heard him."""

    spot: Spot
    phase: int
    is_moving: bool
    id: str = ""
    """The figure's id, or "" for an unknown marker, of which he knows nothing more."""
    facing: float | None = None
    is_guard: bool = False
    status: Status = "interested"

    @property
    def is_hunting(self) -> bool:
        """Whether he is a guard who is looking for a thief."""
        return self.status in ("alert", "pursuit")


class Sightings:
    """The thief's memory of people. One who stood still is remembered for good, and one who walked for a turn."""

    def __init__(self) -> None:
        self._figures: dict[str, Sighting] = {}
        self._markers: list[Sighting] = []
        self.has_met_anybody = False
        self.last_alarm: int | None = None
        """The last phase in which he saw a guard hunting or a civilian in a panic."""

    def observe(self, knowledge: Knowledge) -> None:
        """Take in one phase."""
        phase, stood = knowledge.phase, {each.spot for each in self._markers}
        for figure in knowledge.figures:
            last, spot = self._figures.pop(figure.id, None), figure.pose.spot
            if not figure.is_down:
                is_moving = last.spot != spot if last else spot not in stood
                facing = figure.pose.facing
                self._figures[figure.id] = Sighting(
                    spot, phase, is_moving, figure.id, facing, figure.is_guard, figure.status
                )
                if figure.status in ("alert", "pursuit", "panicked"):
                    self.last_alarm = phase
        shown = {*knowledge.unknown_markers, *(figure.pose.spot for figure in knowledge.figures)}
        remembered = [each for each in self._markers if not each.is_moving and each.spot not in shown]
        self._markers = remembered + [Sighting(spot, phase, spot not in stood) for spot in knowledge.unknown_markers]
        self.has_met_anybody |= bool(shown)

    def present(self, knowledge: Knowledge, house: KnownMap) -> list[Sighting]:
        """Those whom he reckons with now. He forgets one who has gone from a room that is still on the table."""
        laid = {house.room_numbers[cells[0]] for id in knowledge.laid if len(cells := house.cells_of[id])}

        def holds(sighting: Sighting) -> bool:
            age = knowledge.phase - sighting.phase
            if sighting.is_moving or sighting.is_hunting:
                return age <= PHASES_PER_TURN * (1 if sighting.is_hunting else 0.5)
            cell = house.cell_at(sighting.spot)
            return not age or bool(house.is_known[cell] and house.room_numbers[cell] not in laid)

        self._figures = {id: each for id, each in self._figures.items() if holds(each)}
        self._markers = [*filter(holds, self._markers)]
        unseen_posts = [spot for spot in house.guard_posts if not house.is_known[house.cell_at(spot)]]
        posts = [Sighting(spot, knowledge.phase, False, is_guard=True) for spot in unseen_posts]
        return [*self._figures.values(), *self._markers, *posts]
