"""The Rehearsal tab, which plays the route with dice: once to watch, or many times for statistics."""

from functools import partial

from mansion.fields.conditions import MAX_TURNS
from mansion.geometry.plane import Pair, pair
from mansion.heist.rehearsal import rehearse
from mansion.heist.rehearsal.timetable_game import LogEntry
from mansion.heist.result import Heist
from mansion.model.rules import turn_of
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import HeistTab
from mansion.ui.heist.tools import PanicTool
from mansion.ui.jobs.tasks import rehearsal_job
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, hbox, label, vbox, widget_of
from mansion.ui.widgets.controls import CheckBox, IntegerField
from mansion.words import number, percent

_INVITATION = "Play the route with dice, among guards who tire, investigate and give chase."
_OUT_OF_STEP = " The search’s {} needs guards who keep time. Bored ones fall out of step, and he does not adapt."


class RehearsalTab(HeistTab):
    """The tab that sets up rehearsals, and shows one run's log or the tally of many."""

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__(workspace, controller, "What happened", _INVITATION)
        self.runs, self.seed = (
            IntegerField("Runs", least=1, most=rehearse.MAX_RUNS, step=100),
            IntegerField("Seed", most=9999),
        )
        self.runs.show_value(rehearse.RehearsalOptions().runs)
        self.boredom = CheckBox("Boredom", labelled=True)
        self.boredom.show_value(rehearse.RehearsalOptions().boredom)
        self.panics = CheckBox("Veteran panics in turn", labelled=True)
        self.turn = IntegerField("Turn of the panic", least=1, most=MAX_TURNS)
        self._panic_at: Pair | None = None
        self.where = button("Where…", self._ask_where)
        self.panics.entered.connect(lambda _: None if self._panic_at else self._ask_where())
        self._veteran = widget_of(hbox(self.panics, self.turn, self.where))
        buttons = hbox(button("Watch one run", self.watch_one_run), button("Play them all", self.play_all))
        settings = hbox(label("Runs"), self.runs, label("Seed"), self.seed, self.boredom)
        self.setLayout(vbox(buttons, settings, self._veteran, self.summary, self.lines, margin=6))
        self.lines.picked.connect(self._go_to_line)
        workspace.document.opening.connect(self._forget_panic)
        controller.changed.connect(self._offer_panic)

    def _offer_panic(self) -> None:
        self._veteran.setVisible(any(each.trait == "veteran" for each in self.workspace.document.committed.civilians))

    def _forget_panic(self) -> None:
        self._panic_at = None
        self.where.setText("Where…")
        self.panics.show_value(False)

    def _ask_where(self) -> None:
        self.panics.show_value(self._panic_at is not None)
        self.workspace.tool_requested.emit(PanicTool(self.workspace, self._take_point))

    def _take_point(self, at: complex) -> None:
        self._panic_at = pair(at)
        self.where.setText(f"At {number(at.real)}, {number(at.imag)}")
        self.panics.show_value(True)
        if phase := self.workspace.view.state.conditions.phase:
            self.turn.show_value(turn_of(phase))

    @property
    def _options(self) -> rehearse.RehearsalOptions:
        wanted = self.panics.isChecked() and not self._veteran.isHidden()
        panic = rehearse.PanicOrder(turn=self.turn.value(), at=self._panic_at) if wanted and self._panic_at else None
        return rehearse.RehearsalOptions(
            runs=self.runs.value(), seed=self.seed.value(), boredom=self.boredom.isChecked(), panic=panic
        )

    @property
    def _current_heist(self) -> Heist | None:
        return self.controller.scored.heist if self.controller.scored and self.controller.is_current else None

    def watch_one_run(self) -> None:
        job = partial(rehearsal_job, rehearse.play_once, self._current_heist, self._options)
        self.controller.submit("Rehearsing", job, self._play)

    def play_all(self) -> None:
        job = partial(rehearsal_job, rehearse.play_many, self._current_heist, self._options)
        self.controller.submit("Rehearsing", job, self._report)

    def _play(self, found: tuple[Heist, rehearse.GameRecord]) -> None:
        heist, run = found
        self.controller.show_result(heist)
        self.controller.show(heist, run.frames)
        self.summary.setText(f"{run.summary} Another seed rolls other dice.")
        self.lines.fill([(f"Turn {turn_of(each.phase)}: {each.text}", each) for each in run.log])
        self.play_from_start(heist)

    def _report(self, found: tuple[Heist, rehearse.RehearsalTally]) -> None:
        heist, tally = found
        self.controller.show_result(heist)
        boredom_costs_him = self.boredom.isChecked() and heist.unnoticed > tally.unnoticed.high
        why = _OUT_OF_STEP.format(heist.odds) if boredom_costs_him else ""
        self.summary.setText(f"{tally.summary} The brackets are 95% intervals.{why}")
        self.lines.fill(
            (f"{each.name} raised the alarm in {percent(each.share)} of runs, with the thief {each.place}.", each.id)
            for each in tally.first_alarms
        )

    def _go_to_line(self, line: LogEntry | str) -> None:
        if isinstance(line, LogEntry):
            self.go_to(line.phase, line.spot)
        else:
            self.workspace.reveal([line])
