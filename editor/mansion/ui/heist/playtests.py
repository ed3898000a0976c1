"""The playtests of a window's mansion: which games have been played, and the job that plays the rest."""

from dataclasses import dataclass, field, replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from mansion.game.thieves import THIEF_GRADES, ThiefGrade
from mansion.heist.playtest.batches import Batch, fetch_game, game_seeds, play_batches
from mansion.heist.playtest.games import PlaytestThief
from mansion.heist.playtest.limits import USUAL_RUNS, require_playable
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.playtest.tally import Comparison, Tally, compare
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.processes import stop_idle_processes
from mansion.progress import Progress
from mansion.ui.heist.settings import remember, remembered
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.state.workspace import Workspace
from mansion.words import capitalized

_EDIT_PAUSE_MS = 600
_UPDATE_MS = 400
_IDLE_MS = 300_000
"""How long the processes are kept after the last game."""
_PLAYTESTS_KEPT = 12
_LEAST_SHOWN = 4
"""The fewest games that give a first figure."""
_GAMES_IN_A_BATCH = 10
"""Several playtests take turns by this many games, so that all their figures firm up together."""


@dataclass(eq=False)
class Playtest:
    """The games that one thief has played so far in one mansion, by their seeds."""

    mansion: Mansion
    thief: PlaytestThief
    games: dict[int, GameSummary] = field(default_factory=dict)

    @property
    def tally(self) -> Tally:
        return Tally(tuple(game for _, game in sorted(self.games.items())))


_Results = SimpleQueue[tuple[Playtest, GameSummary]]


class PlaytestController(QObject):
    """Plays games in the background once asked to, and again after each edit for as long as they are on show.

    Every playtest uses the same seeds, so that any two can be compared game by game. The latest few are kept, which
    makes undo, or a change back to an earlier thief, cost nothing.
    """

    changed = Signal()
    game_fetched = Signal(object, int)
    """Carries a whole `Game` that is to be watched, and the phase to start from."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace)
        self._workspace, self.queue = workspace, JobQueue(self, is_long=True)
        self.thief = remembered("playtest_thief", PlaytestThief())
        self.runs = self.runs_at_once = USUAL_RUNS
        self.error = ""
        self.shown: Playtest | None = None
        """The current playtest or, until that has its first games, the one before it."""
        self._kept: list[Playtest] = []
        self._current = self._playtest_of(workspace.document.committed, self.thief)
        self._before: Playtest | None = None
        self._is_wanted = self._is_on_show = self._wants_every_grade = False
        self._results = _Results()
        self._pause = QTimer(self, interval=_EDIT_PAUSE_MS, singleShot=True)
        self._pause.timeout.connect(self._resume)
        self._updates = QTimer(self, interval=_UPDATE_MS)
        self._updates.timeout.connect(self._take_results)
        self._idle = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._idle.timeout.connect(stop_idle_processes)
        self.queue.abandoned.connect(self.stop)
        workspace.document.opening.connect(self._forget)
        workspace.document.committed_changed.connect(self._notice_changes)

    @property
    def is_current(self) -> bool:
        """Whether the playtest on show is of the mansion and the thief as they are."""
        return self.shown is self._current

    @property
    def is_playing(self) -> bool:
        return bool(self.queue.title) or self._pause.isActive()

    @property
    def is_complete(self) -> bool:
        """Whether all the games that are asked for have been played."""
        return all(len(each.games) >= self.runs for each in self._wanted())

    @property
    def comparison(self) -> Comparison | None:
        """How the games went before and after the latest edits, if any have been played on both sides."""
        if not (self._before and self._before is not self._current and self.is_current):
            return None
        return compare(self._before.games.values(), self._current.games.values())

    def of_grade(self, grade: ThiefGrade) -> Playtest:
        """The playtest of the present mansion by a thief of that grade, which may have no games yet."""
        return self._playtest_of(self._current.mansion, replace(self.thief, grade=grade))

    def play(self) -> None:
        """Play the games that are still to be played or, if there are none, as many again."""
        if self.is_complete:
            self.runs = len(self._current.games) + self.runs_at_once
        self._is_wanted = True
        self._submit()

    def stop(self) -> None:
        self._is_wanted = False
        self._interrupt()
        self._take_results()

    def set_thief(self, **values: Any) -> None:
        self.thief = replace(self.thief, **values)
        remember("playtest_thief", self.thief)
        self._notice_changes()

    def set_on_show(self, is_on_show: bool) -> None:
        self._is_on_show = is_on_show
        self._resume()

    def want_every_grade(self, is_wanted: bool) -> None:
        """Set whether thieves of the other three grades play too."""
        if is_wanted != self._wants_every_grade:
            self._wants_every_grade = is_wanted
            self._interrupt()
            self._resume()

    def fetch(self, playtest: Playtest, seed: int, phase: int) -> None:
        """Play one game again in full, and signal it. Any playing waits meanwhile."""
        self._interrupt()
        work = partial(fetch_game, playtest.mansion, playtest.thief, seed)
        self.queue.submit(work, lambda game: self.game_fetched.emit(game, phase), "Fetching the game", self._fail)
        self._idle.start()

    def stop_processes_later(self) -> None:
        """Give back the processes' memory if they have no more games to play for a while."""
        self._idle.start()

    def _playtest_of(self, mansion: Mansion, thief: PlaytestThief) -> Playtest:
        known = (each for each in self._kept if each.thief == thief and each.mansion == mansion)
        found = next(known, None) or Playtest(mansion, thief)
        others = [each for each in self._kept if each is not found and (each.games or each.mansion is mansion)]
        self._kept = [found, *others[: _PLAYTESTS_KEPT - 1]]
        return found

    def _wanted(self) -> list[Playtest]:
        grades = map(self.of_grade, THIEF_GRADES) if self._wants_every_grade else ()
        return [*dict.fromkeys([self._current, *grades, *filter(None, [self._before])])]

    def _notice_changes(self) -> None:
        earlier, now = self._current, self._playtest_of(self._workspace.document.committed, self.thief)
        if now is earlier:
            return
        self._interrupt()
        if earlier.thief != now.thief:
            self._before = None
        elif len(earlier.games) >= self.runs_at_once / 2:
            self._before = earlier
        self._current, self.runs, self.error = now, self.runs_at_once, ""
        if self._is_wanted and self._is_on_show:
            self._pause.start()
        self._take_results()

    def _forget(self) -> None:
        self._kept, self._before, self.shown, self.error = [], None, None, ""
        self._current = Playtest(Mansion(), self.thief)
        self.stop()

    def _interrupt(self) -> None:
        self._pause.stop()
        self.queue.cancel()

    def _resume(self) -> None:
        if self._is_wanted and self._is_on_show and not (self.is_playing or self.is_complete or self.error):
            self._submit()
        self.changed.emit()

    def _submit(self) -> None:
        self._interrupt()
        self.error = ""
        self._take_results()
        seeds, wanted = game_seeds(0, self.runs), self._wanted()
        missing = {each: [seed for seed in seeds if seed not in each.games] for each in wanted}
        batches = [
            (each, Batch(each.mansion, each.thief, missing[each][first : first + _GAMES_IN_A_BATCH]))
            for first in range(0, self.runs, _GAMES_IN_A_BATCH)
            for each in wanted
        ]
        work = partial(_play, batches, self.runs, self._results)
        self.queue.submit(work, lambda _: self._take_results(), "Playtesting", self._fail)
        self._updates.start()
        self.changed.emit()

    def _fail(self, cause: str) -> None:
        self.error = capitalized(cause).removesuffix(".") + "."
        self._take_results()

    def _take_results(self) -> None:
        while not self._results.empty():
            playtest, game = self._results.get()
            playtest.games[game.seed] = game
            self._idle.start()
        if len(self._current.games) >= min(_LEAST_SHOWN, self.runs):
            self.shown = self._current
        if not self.queue.busy:
            self._updates.stop()
        self.changed.emit()


def _play(batches: list[tuple[Playtest, Batch]], runs: int, results: _Results, progress: Progress) -> None:
    """Wait on the processes, and put each game among the results as it ends. This runs on the queue's thread."""
    mansion, thief, _ = batches[0][1]
    require_playable(plan_of(mansion), thief.turns, runs)

    def pass_on(index: int, game: GameSummary) -> None:
        results.put((batches[index][0], game))

    play_batches([batch for _, batch in batches], progress, pass_on, never_here=True)
