"""The state of a game between two phases, as one frozen value. It holds nothing that the mansion already says.

A `.game` file stores these records by their field names, so a field keeps its name, and a new one needs a default.
"""

from typing import Literal, NamedTuple

from mansion.fields.conditions import FigureSnapshot
from mansion.game.thieves import Kit, KitItem, ThiefGrade, ThiefSkills
from mansion.model.people import Status
from mansion.model.rules import PHASES_PER_TURN
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot, Walk

MAX_GAME_TURNS = 1000
"""The turn after which the turns have run out in any game."""
MAX_PHASES = MAX_GAME_TURNS * PHASES_PER_TURN
MAX_HEALTH = 100
MAX_SOUND = 24
GUARD_STATUSES: tuple[Status, ...] = "distracted", "bored", "interested", "alert", "pursuit"
CIVILIAN_STATUSES: tuple[Status, ...] = "bored", "panicked"

Ending = Literal["unnoticed", "away", "caught", "empty_handed"]
Deed = Literal["take", "snuff", "stop_generator", "open", "shut", "blackjack", "lift", "drop", "leave"]
Action = Literal[Deed, KitItem]
"""What a thief may spend a phase on."""
Target = str | Spot | None
"""What an action is aimed at: an id, a spot, or else the nearest thing that suits it."""
ErrandStage = Literal["going", "arrived", "looking", "returning", "fetching", "following", "standing"]


class Errand(NamedTuple):
    """What a figure is doing off its route.

    A guard is `going` to a spot, has `arrived` there in pursuit, is `looking` about, is `returning` to his route, or is
    `following` a pursuer. A civilian is `fetching` a guard, or `standing` for good.
    """

    stage: ErrandStage
    start: Spot
    """Where he was when this walk began."""
    goal: Spot
    """The spot that he walks to, or faces."""
    phases: int = 0
    """How many phases he has spent on this walk, or in this stage."""
    leader: str = ""
    """The id of the pursuer whom he follows."""
    until: int = 0
    """The last phase in which he follows him."""


class FigureState(NamedTuple):
    """A guard or a civilian in a game."""

    id: str
    pose: Pose
    phases_walked: int
    """How many phases of his route he has done. The count stands still while he is off it."""
    status: Status
    health: float
    errand: Errand | None = None
    cause: Spot | None = None
    """The spot that he is alarmed about."""
    foe: str = ""
    """The id of the thief whom he has engaged."""
    distraction: str = ""
    """The kind of thing that last distracted him."""
    resisted: frozenset[str] = frozenset()
    """The kinds of distraction near him that he has already rolled against."""
    bodies_found: frozenset[str] = frozenset()
    last_fireball: int = 0
    """The last turn in which he cast a fireball."""
    is_held: bool = False
    """Whether the Owner keeps him where he is."""

    @property
    def is_down(self) -> bool:
        return self.health <= 0

    @property
    def snapshot(self) -> FigureSnapshot:
        return FigureSnapshot(self.id, self.pose, self.status)


class Climb(NamedTuple):
    """A piece of furniture or an upper window on a thief's walk, and the inches along it at which he must roll."""

    inches: float
    id: str


class Plot(NamedTuple):
    """What a thief has yet to do in this turn."""

    speed: int
    walk: Walk = ()
    """His whole walk, or nothing once it has ended."""
    inches: float = 0
    """How far along it he has come."""
    climbs: tuple[Climb, ...] = ()
    action: Action | None = None
    target: Target = None
    facing: float | None = None
    """The way that he turns when his walk ends."""


class ThiefState(NamedTuple):
    """A thief in a game."""

    id: str
    pose: Pose
    grade: ThiefGrade
    skills: ThiefSkills
    health: float
    kit: Kit = ()
    name: str = ""
    plot: Plot | None = None
    moved_at: int = 0
    """The Speed at which he moved in this phase, or 0 if he stood still."""
    has_treasure: bool = False
    body: str = ""
    """The id of the figure whose body he carries."""
    heals_in: int = 0
    """The phase in which his potion takes effect, or 0 if he has drunk none."""
    has_acted: bool = False
    """Whether he has spent this turn's action."""
    has_slipped: bool = False
    """Whether he has failed a climb in this turn."""
    is_surprised: bool = False
    """Whether he may plot the rest of this turn afresh."""
    is_off_course: bool = False
    """Whether the game kept him from the end of his last walk, so that orders written before it may not fit."""
    is_gone: bool = False
    """Whether he has left the grounds or, in a rehearsal, has not yet come."""

    @property
    def is_down(self) -> bool:
        return self.health <= 0

    @property
    def is_playing(self) -> bool:
        """Whether he is on the grounds and on his feet."""
        return self.health > 0 and not self.is_gone


class Sound(NamedTuple):
    """A noise that figures may hear and come to, such as a noisemaker's."""

    spot: Spot
    value: int
    last_phase: int


class HeardFigure(NamedTuple):
    """Where and when a thief last heard a figure that is off the table."""

    id: str
    spot: Spot
    phase: int


class GameState(NamedTuple):
    """Everything about a game when a phase is over. Phase 0 is the start."""

    phase: int
    thieves: tuple[ThiefState, ...]
    figures: tuple[FigureState, ...]
    """In the order of the mansion's `figures`."""
    treasure: Spot | None
    """Where the treasure is. A mansion that is only rehearsed may have none."""
    ending: Ending | None = None
    last_turn: int | None = None
    """The turn after which the thieves go empty-handed, if there is a limit."""
    is_noticed: bool = False
    """Whether anybody has seen or heard a thief."""

    put_out: frozenset[str] = frozenset()
    """The ids of the lights that have been put out, and of the generators that have been stopped."""
    doors_moved: frozenset[str] = frozenset()
    """The ids of the doors that stand otherwise than in the mansion: open for shut, or shut for open."""
    moss: tuple[Spot, ...] = ()
    sounds: tuple[Sound, ...] = ()
    fireballs: tuple[Spot, ...] = ()
    """Where fireballs burst in this phase."""
    veterans_fired: frozenset[str] = frozenset()

    contacts: int = 0
    """The best number of successes in the thieves' Contacts rolls."""
    mapped_level: int = 0
    """The level whose whole map five successes give."""
    laid: frozenset[str] = frozenset()
    """The ids of the rooms that are on the table."""
    explored: frozenset[str] = frozenset()
    """The ids of the rooms that have ever been laid."""
    on_table: frozenset[str] = frozenset()
    """The ids of the figures in laid rooms, and of those on the grounds that are on a clear line from a thief."""
    identified: frozenset[str] = frozenset()
    """The ids of the figures that are no longer unknown markers."""
    heard: tuple[HeardFigure, ...] = ()
    believed_out: frozenset[str] = frozenset()
    """`put_out` as far as the thieves have seen."""
    treasure_found: bool = False

    @property
    def phases_left_in_turn(self) -> int:
        """The phases still to play in the present turn, which is all six between two turns."""
        return PHASES_PER_TURN - self.phase % PHASES_PER_TURN

    @property
    def is_between_turns(self) -> bool:
        return self.phase % PHASES_PER_TURN == 0

    def may_plot(self, thief: ThiefState) -> bool:
        """Whether a thief may be given an order for the next phase: between turns, or if he is surprised."""
        return thief.is_playing and not self.ending and (self.is_between_turns or thief.is_surprised)

    def thief(self, id: str) -> ThiefState:
        return next(each for each in self.thieves if each.id == id)

    def figure(self, id: str) -> FigureState:
        return next(each for each in self.figures if each.id == id)
