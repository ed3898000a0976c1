"""The route played with dice: once to watch, or many times for figures."""

from functools import partial

from mansion.fields.conditions import MAX_TURNS
from mansion.geometry.plane import Pair, pair
from mansion.heist.rehearsal.game import LogEntry
from mansion.heist.rehearsal.rehearse import MAX_RUNS, GameRecord, PanicOrder, RehearsalOptions, RehearsalTally
from mansion.heist.rehearsal.rehearse import play_many, play_once
from mansion.heist.result import Heist
from mansion.heist.thief import turn_of
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import Tab
from mansion.ui.heist.tools import PanicTool
from mansion.ui.jobs.tasks import rehearsal
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import across, button, down, holding, label
from mansion.ui.widgets.controls import Counter, Switch
from mansion.words import number, percent

_INVITATION = "Play the route with dice, among guards who tire, investigate and give chase."
_OUT_OF_STEP = " The search’s {} needs guards who keep time. Bored ones fall out of step, and he does not adapt."


class RehearsalTab(Tab):
    def __init__(self, space: Workspace, robbery: HeistController) -> None:
        super().__init__(space, robbery, "What happened", _INVITATION)
        self.runs, self.seed = Counter("Runs", least=1, most=MAX_RUNS, step=100), Counter("Seed", most=9999)
        self.runs.show_value(RehearsalOptions().runs)
        self.boredom = Switch("Boredom", labelled=True)
        self.boredom.show_value(RehearsalOptions().boredom)
        self.panics = Switch("Veteran panics in turn", labelled=True)
        self.turn = Counter("Turn of the panic", least=1, most=MAX_TURNS)
        self._panic_at: Pair | None = None
        self.where = button("Where…", self._ask_where)
        self.panics.entered.connect(lambda _: None if self._panic_at else self._ask_where())
        self._veteran = holding(across(self.panics, self.turn, self.where))
        buttons = across(button("Watch one run", self.watch), button("Play them all", self.count))
        settings = across(label("Runs"), self.runs, label("Seed"), self.seed, self.boredom)
        self.setLayout(down(buttons, settings, self._veteran, self.summary, self.lines, margin=6))
        self.lines.picked.connect(self._visit)
        space.document.opening.connect(self._forget_panic)
        robbery.changed.connect(self._offer_panic)

    def _offer_panic(self) -> None:
        self._veteran.setVisible(any(each.trait == "veteran" for each in self.space.document.committed.civilians))

    def _forget_panic(self) -> None:
        self._panic_at = None
        self.where.setText("Where…")
        self.panics.show_value(False)

    def _ask_where(self) -> None:
        self.panics.show_value(self._panic_at is not None)
        self.space.tool_wanted.emit(PanicTool(self.space, self._take_point))

    def _take_point(self, at: complex) -> None:
        self._panic_at = pair(at)
        self.where.setText(f"At {number(at.real)}, {number(at.imag)}")
        self.panics.show_value(True)
        if phase := self.space.viewing.now.conditions.phase:
            self.turn.show_value(turn_of(phase))

    @property
    def _staging(self) -> RehearsalOptions:
        wanted = self.panics.isChecked() and not self._veteran.isHidden()
        panic = PanicOrder(turn=self.turn.value(), at=self._panic_at) if wanted and self._panic_at else None
        return RehearsalOptions(
            runs=self.runs.value(), seed=self.seed.value(), boredom=self.boredom.isChecked(), panic=panic
        )

    @property
    def _known(self) -> Heist | None:
        return self.robbery.found.heist if self.robbery.found and self.robbery.is_current else None

    def watch(self) -> None:
        self.robbery.ask("Rehearsing", partial(rehearsal, play_once, self._known, self._staging), self._play)

    def count(self) -> None:
        self.robbery.ask("Rehearsing", partial(rehearsal, play_many, self._known, self._staging), self._report)

    def _play(self, found: tuple[Heist, GameRecord]) -> None:
        heist, run = found
        self.robbery.take(heist)
        self.robbery.show(heist, run.frames)
        self.summary.setText(f"{run.summary} Another seed rolls other dice.")
        self.lines.fill([(f"Turn {turn_of(each.phase)}: {each.text}", each) for each in run.log])
        self.play_from_start(heist)

    def _report(self, found: tuple[Heist, RehearsalTally]) -> None:
        heist, figures = found
        self.robbery.take(heist)
        boredom_costs_him = self.boredom.isChecked() and heist.unnoticed > figures.unnoticed.high
        why = _OUT_OF_STEP.format(heist.odds) if boredom_costs_him else ""
        self.summary.setText(f"{figures.summary} The brackets are 95% intervals.{why}")
        self.lines.fill(
            (f"{each.name} raised the alarm in {percent(each.share)} of runs, with the thief {each.place}.", each.id)
            for each in figures.first_alarms
        )

    def _visit(self, line: LogEntry | str) -> None:
        if isinstance(line, LogEntry):
            self.go_to(line.phase, line.spot)
        else:
            self.space.reveal([line])
