"""The game that a window is running: its history, its file, and the phase on show."""

from collections.abc import Callable, Mapping
from typing import Concatenate, ParamSpec, get_args

from PySide6.QtCore import QObject, Signal

from mansion.edit.history import History
from mansion.errors import MansionError
from mansion.game import overruling
from mansion.game.dice import RollKey
from mansion.game.game import Game
from mansion.game.game_night import GameNight, RealDice, overruled, play_on, taken_back_to, with_order
from mansion.game.narration import Narrator
from mansion.game.orders import Order
from mansion.game.phase import Phase
from mansion.game.placing import with_thief_placed
from mansion.game.plotting import Plotter
from mansion.game.state import GameState
from mansion.game.world import World
from mansion.geometry.plane import bearing
from mansion.model.rules import turn_of
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from mansion.ui.state import preferences
from mansion.ui.state.document import Origin

P = ParamSpec("P")


class GameController(QObject):
    """Holds a window's game, and makes every change to it as a step that can be undone. For the GUI thread only.

    `world`, `night`, `game`, `shown` and `narrator` may be read only while `is_running`.
    """

    changed = Signal()
    """The game, the plots, the chosen thief or the phase on show is different."""
    committed_changed = Signal()
    """The game itself has changed, or has been saved or closed."""
    opened = Signal()
    """Another game has begun. `changed` follows."""
    closed = Signal()
    refused = Signal(str)
    """Something could not be done, for the reason given."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.is_running = False
        self.origin: Origin | None = None
        stored = preferences.settings().value("real_dice")
        self.real_dice: RealDice = next((each for each in get_args(RealDice) if each == stored), "nobody")
        self.replayed_phase: int | None = None
        """The phase on show in a replay, or None while the game is shown as it stands."""
        self.is_only_watched = False
        """Whether the game is a playtest's that nobody has changed, so that its replay leads back to the editor."""
        self.thief_id = ""
        """The id of the thief whom a click gives orders to."""
        self.speeds: dict[str, int | None] = {}
        """The Speed that each thief has chosen, by his id. One who has not takes the slowest that gets there."""
        self.undone: GameState | None = None
        """The state that undo has left, which the table may still show, until play goes on."""
        self._saved: Game | None = None

    def open(self, game: Game, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        """Go on with a game."""
        world = World(plan_of(game.mansion), boredom=game.boredom)
        if not game.state.ending:
            world.prepare_walks()  # or the first alarm would keep the table waiting
        self.begin(world, GameNight(game, first_new_event=len(game.events)), origin, unsaved=unsaved)

    def begin(self, world: World, night: GameNight, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        """Run a game in a world that has already been made for it."""
        self.world, self.history, self.origin = world, History(night), origin
        self.narrator = Narrator(world.plan, night.game.state.thieves)
        self.is_running, self.replayed_phase, self.thief_id = True, None, night.game.state.thieves[0].id
        self._saved, self.speeds = None if unsaved else night.game, {}
        self.undone = None
        self.opened.emit()
        self._announce()

    def close(self) -> None:
        if self.is_running:
            self.is_running, self.origin = False, None
            self.closed.emit()
            self.committed_changed.emit()

    @property
    def night(self) -> GameNight:
        return self.history.present

    @property
    def game(self) -> Game:
        return self.night.game

    @property
    def committed(self) -> Game:
        """The game under the name by which saving and recovery know their document."""
        return self.game

    @property
    def shown(self) -> GameState:
        """The state on show: the one that has been reached or, in a replay, an earlier one."""
        return self.game.states[-1 if self.replayed_phase is None else self.replayed_phase]

    @property
    def is_replaying(self) -> bool:
        return self.replayed_phase is not None

    @property
    def is_modified(self) -> bool:
        return self.is_running and not self.night.is_placing and self.game != self._saved

    def mark_saved(self, origin: Origin) -> None:
        self.origin, self._saved = origin, self.game
        self.committed_changed.emit()

    def _announce(self) -> None:
        self.is_only_watched = False
        playing = [thief.id for thief in self.game.state.thieves if thief.is_playing]
        choice = [thief.id for thief in self.game.state.thieves if self.night.may_plot(thief)] or playing
        if choice and self.thief_id not in choice:
            self.thief_id = choice[0]
        self.changed.emit()
        self.committed_changed.emit()

    def apply(self, label: str, change: Callable[[GameNight], GameNight]) -> bool:
        """Make a change as one step of undo. The result is False if it raised `MansionError`, and so was refused."""
        try:
            night = change(self.night)
        except MansionError as error:
            self.refused.emit(str(error))
            return False
        if night != self.night:
            if night.on_table is not self.night.on_table or night.game.state.phase != self.game.state.phase:
                self.undone = None
            self.history.record(label, night)
            self.replayed_phase = None
            self._announce()
        return True

    def undo(self) -> None:
        self._retrace(self.history.undo)

    def redo(self) -> None:
        self._retrace(self.history.redo)

    def _retrace(self, move: Callable[[], None]) -> None:
        left, was_placing = self.undone or self.game.state, self.night.is_placing
        move()
        is_bare = was_placing or self.night.is_placing
        self.undone, self.replayed_phase = None if is_bare or left == self.game.state else left, None
        self._announce()

    def choose_thief(self, id: str) -> None:
        if id != self.thief_id:
            self.thief_id = id
            self.changed.emit()

    def choose_next_thief(self) -> None:
        if ids := [thief.id for thief in self.shown.thieves if thief.is_playing or thief.id == self.thief_id]:
            self.choose_thief(ids[(ids.index(self.thief_id) + 1) % len(ids)])

    def set_real_dice(self, whose: RealDice) -> None:
        """Say whose dice are thrown on the table, from the phase that may be waiting for them on."""
        self.real_dice = whose
        preferences.settings().setValue("real_dice", whose)
        if self.is_running:
            self.throw({})

    def replay(self, phase: int | None) -> None:
        """Show an earlier phase, or with None the game as it stands."""
        if phase != self.replayed_phase:
            self.replayed_phase = phase
            self.changed.emit()

    def play_on_from_here(self) -> None:
        """Leave a replay, and go on with the game from the phase on show."""
        self.apply("going back", lambda night: taken_back_to(night.game, self.shown.phase)._replace(told=night.told))

    def plotter(self, id: str) -> Plotter:
        """What makes a thief's orders now, at the Speed that he has chosen."""
        return Plotter(self.world, self.game.state, self.game.state.thief(id), self.speeds.get(id))

    def plot(self, id: str, order: Order | None) -> None:
        """Give a thief his order for the next phase, or take it back."""
        self._replot(id, lambda _: order)

    def _replot(self, id: str, change: Callable[[Order], Order | None]) -> None:
        self.choose_thief(id)
        self.apply("the plot", lambda night: with_order(self.world, night, id, change(night.orders.get(id, Order()))))

    def walk_on(self, id: str, goal: Spot) -> None:
        """Add to a thief's walk as much of the way to a spot as he can go in this turn."""
        plotter = self.plotter(id)
        self._replot(id, lambda order: plotter.along(plotter.way_to(order, goal)))

    def face(self, id: str, at: complex) -> None:
        """Have a thief face a point when his walk ends."""
        self._replot(id, lambda order: order._replace(facing=bearing(at - self.plotter(id).end_of(order).at)))

    def choose_speed(self, speed: int | None) -> None:
        """Set the chosen thief's Speed, for the plot that he has and for those to come."""
        self.speeds[id := self.thief_id] = speed
        if id in self.night.orders and not self.night.call:
            self._replot(id, self.plotter(id).at_this_speed)

    def play(self, *, whole_turn: bool) -> None:
        """Start the game, play its next phase, or play on until the turn ends or something happens."""
        if self.night.is_placing:
            self.apply("the start", lambda night: night._replace(is_placing=False))
        else:
            label = f"the play in turn {turn_of(self.game.state.phase + 1)}"
            self.apply(label, lambda night: play_on(self.world, night, self.real_dice, whole_turn=whole_turn))

    def move(self, id: str, spot: Spot) -> None:
        """Put a thief on his starting spot or, once the game has started, put anybody anywhere."""
        if self.night.is_placing:
            self.apply("the placing", lambda night: with_thief_placed(self.world, night, id, spot))
        else:
            self.overrule(overruling.move, id, spot)

    def throw(self, faces: Mapping[RollKey, tuple[int, ...]], *, stand_ins: bool = False) -> None:
        """Take the faces of some rolls that are due, or `stand_ins` for their outcomes. Play on if no more are due."""
        if call := self.night.call:
            told = self.night.told.union(faces if stand_ins else ())
            night = self.night._replace(call=call._replace(thrown={**call.thrown, **faces}), told=told)
            self.apply("the roll", lambda _: play_on(self.world, night, self.real_dice, whole_turn=call.whole_turn))

    def overrule(self, change: Callable[Concatenate[Phase, P], None], *args: P.args, **kwargs: P.kwargs) -> bool:
        """Make one of the changes in `game/overruling.py`. A phase that was waiting for dice is given up."""
        return self.apply("the overruling", lambda night: overruled(self.world, night, change, *args, **kwargs))
