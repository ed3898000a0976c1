"""One playing of a route, by a thief who keeps to its timetable whatever happens."""

from collections.abc import Iterator
from typing import NamedTuple

from mansion.game import alarm
from mansion.game.dice import Dice
from mansion.game.events import Event
from mansion.game.narration import Narrator
from mansion.game.orders import Orders, TimetableStep
from mansion.game.phase import Phase
from mansion.game.start import figures_at_start
from mansion.game.state import Ending, GameState, ThiefState
from mansion.game.step import step
from mansion.game.thieves import dealt_skills
from mansion.game.world import World
from mansion.heist.result import Heist
from mansion.plan.descriptions import describe_place
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot

_THIEF = " "
"""The thief's id, which no item of a mansion is likely to have."""


class LogEntry(NamedTuple):
    """A line of a rehearsal's log."""

    phase: int
    id: str
    """The id of the figure that the line is about."""
    spot: Spot
    text: str


class VeteranPanic(NamedTuple):
    """Which veteran panics, in which phase, and about which spot."""

    id: str
    phase: int
    about: Spot


class TimetableGames:
    """The games of one rehearsal, which differ only in their dice."""

    def __init__(self, world: World, heist: Heist, panic: VeteranPanic | None) -> None:
        self.world, self._panic, self.last_phase = world, panic, heist.steps[-1].phase
        self._orders: dict[int, Orders] = {
            each.phase: {_THIEF: TimetableStep(world.plan.pathfinder.off_wall(*each.spot), heist.speed * each.moving)}
            for each in heist.steps
        }
        skills = dealt_skills(world.rules, "professional")
        thief = ThiefState(_THIEF, Pose(*heist.steps[0].spot, 0), "professional", skills, health=1, is_gone=True)
        # The thief may be noticed in phase 0, so that one is played too.
        self._start = GameState(-1, (thief,), figures_at_start(world), world.treasure)
        self._narrator = Narrator(world.plan, [thief], "the thief")

    def play(self, dice: Dice) -> Iterator[tuple[GameState, tuple[Event, ...]]]:
        """The state and the events of each phase of one game."""
        state = self._start
        while not state.ending and state.phase < self.last_phase:
            state, events = step(self.world, state, self._orders.get(state.phase + 1, {}), dice)
            if (panic := self._panic) and panic.phase == state.phase:
                phase = Phase(self.world, state, state.phase, dice)
                alarm.frighten(phase, phase.figures[panic.id], panic.about, "veteran")
                state, more = phase.result()
                events += more
            yield state, events

    def log_of(self, state: GameState, events: tuple[Event, ...]) -> Iterator[LogEntry]:
        """The lines that tell one phase: what the figures do, up to the first contact."""
        for event in (each for each in events if each.kind not in ("roll", "noticed")):
            text = self._narrator.sentence(event)
            if event.kind == "engages" and event.spot:
                place = describe_place(self.world.plan, event.spot)
                text = f"{self._narrator.names[event.who]} catches the thief {place}."
            yield LogEntry(event.phase, event.who, state.figure(event.who).pose.spot, text)
            if event.kind == "engages":
                return


def ending_of(state: GameState) -> Ending:
    """How a rehearsal has ended, given its last state."""
    return state.ending or ("away" if state.is_noticed else "unnoticed")
