"""The Best case tab: the safest route of a thief who knows every timetable, or a sketched one, and its weak points."""

from PySide6.QtWidgets import QGridLayout, QWidget

from mansion.fields.conditions import MAX_SPEED, MAX_TURNS
from mansion.geometry.plane import Box
from mansion.heist.result import Heist, Step
from mansion.heist.story import folded_story
from mansion.heist.thief import MAX_CLIMB
from mansion.heist.weak_points import WeakPoint, WeakPoints
from mansion.model.rules import turn_of
from mansion.plan.plan import Plan, plan_of
from mansion.render.thief import HeistPlayback
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tools import ThiefRouteTool
from mansion.ui.jobs.tasks import weak_points_job
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import TextList, button, hbox, icon_button, label, one_line_label, vbox
from mansion.ui.widgets.controls import CheckBox, DropDown, IntegerField
from mansion.words import percent

_MEANING = "For a thief who knows every timetable"
_INVITATION = "Find his safest way in and out, if nobody tires or reacts, and what sabotage would gain him."
_MOST_THREATS = 3
_SKILLS = (("speed", "Speed", MAX_SPEED), ("climb", "Climb", MAX_CLIMB), ("turns", "Turns", MAX_TURNS))


def _story_lines(plan: Plan, heist: Heist) -> list[tuple[str, Step]]:
    """The worst threats and then the story of a heist, each line with the step that it is about."""
    lines = []
    for threat in heist.threats[:_MOST_THREATS]:
        lines.append((f"{threat.text.removesuffix('.')} in turn {turn_of(threat.step.phase)}.", threat.step))
    for turns, step, risk, text in folded_story(plan, heist) if heist.steps else ():
        warning = f" Risk {percent(risk)}." if risk else ""
        lines.append((f"{'Turn' if turns.isdigit() else 'Turns'} {turns}: {text}{warning}", step))
    return lines


class BestCaseTab(QWidget):
    """The tab that sets the exact search's thief, and lists either his route's story or the weak points."""

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__()
        self.workspace, self.controller = workspace, controller
        self.summary, self.lines = label(_INVITATION, wrap=True), TextList("The route in words")
        self._weak_points: WeakPoints | None = None
        self.odds, self.comparison = label(bold=True), one_line_label()
        self.which = DropDown("Route", {}, self.find_route)
        self.which.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.follow = CheckBox("Follow edits", labelled=True)
        self.follow.entered.connect(controller.follow)
        windows = CheckBox("Upper windows", labelled=True)
        windows.show_value(controller.thief.upper_windows)
        windows.entered.connect(lambda on: controller.set_thief(upper_windows=on))
        skills = QGridLayout()
        for column, (key, name, most) in enumerate(_SKILLS):
            counter = IntegerField(f"Thief’s {name}", least=1, most=most)
            counter.show_value(getattr(controller.thief, key))
            counter.entered.connect(lambda value, key=key: controller.set_thief(**{key: value}))
            skills.addWidget(label(name), 0, 2 * column)
            skills.addWidget(counter, 0, 2 * column + 1)
        top = hbox(
            button("Find his route", lambda: self.find_route(controller.inputs.sketch)),
            button("Weak points", self.find_weak_points),
            icon_button("play", "Play his route", self.play),
            icon_button("draw", "Sketch a thief’s route", self.sketch),
            icon_button("close", "Take the route off the plan", self._forget),
        )
        top.setSpacing(3)
        headline = hbox(self.odds, self.comparison)
        headline.setStretchFactor(self.comparison, 1)
        settings = label(_MEANING, quiet=True), top, self.which, skills, hbox(windows, self.follow)
        self.setLayout(layout := vbox(*settings, headline, self.summary, self.lines, margin=6))
        layout.setSpacing(4)
        self.lines.picked.connect(self._go_to)
        controller.outdated.connect(self.clear)
        controller.changed.connect(self.refresh)

    def find_route(self, sketch: str | None = None) -> None:
        self._weak_points = None
        self.controller.score(sketch)

    def find_weak_points(self) -> None:
        self.controller.submit("Finding weak points", weak_points_job, self._take_weak_points)

    def sketch(self) -> None:
        self.workspace.tool_requested.emit(ThiefRouteTool(self.workspace, self.controller))

    def play(self) -> None:
        """Play the route that is on the plan, from its start."""
        if isinstance(playback := self.workspace.view.state.playback, HeistPlayback):
            steps = playback.heist.steps
            self._go_to(steps[0])
            self.workspace.reveal_requested.emit(Box.around(step.at for step in steps))
            self.workspace.play_requested.emit()

    def clear(self) -> None:
        self._weak_points = None
        self.summary.setText(_INVITATION)
        self.lines.fill([])

    def _forget(self) -> None:
        self.clear()
        self.controller.forget()

    def _take_weak_points(self, found: WeakPoints) -> None:
        self._weak_points = found
        self.refresh()

    def _go_to(self, line: Step | WeakPoint) -> None:
        if isinstance(line, WeakPoint):
            self.controller.show(line.heist)
            self.workspace.reveal(line.ids)
        else:
            self.workspace.phase_requested.emit(line.phase)
            self.workspace.document.show_level(line.level)
            self.workspace.reveal_requested.emit(Box.about(line.at, 1))

    def refresh(self) -> None:
        controller, found, weak = self.controller, self.controller.scored, self._weak_points
        sketches = enumerate(controller.inputs.mansion.thief_routes, 1)
        names = {each.id: each.label if each.name else f"Sketch {place}" for place, each in sketches}
        self.which.set_options({None: "His safest route"} | names)
        self.which.show_value(controller.inputs.sketch)
        self.which.setVisible(bool(names))
        self.follow.show_value(controller.follows_edits)
        for each in (self.odds, self.comparison):
            each.setVisible(bool(found) and not weak)
        if weak:
            points = [weak.arrows, *weak.points] if weak.arrows else weak.points
            self.summary.setText(
                f"{weak.summary} Click one to see the route that it opens." if points else weak.summary
            )
            self.lines.fill([(f"{each.text}: {percent(each.unnoticed)}", each) for each in points])
        elif found:
            self.odds.setText(f"{found.heist.odds} unnoticed" if found.heist.steps else found.heist.odds)
            self.odds.setEnabled(controller.is_current)
            self.comparison.setText(controller.comparison if controller.is_current else "before the last change")
            self.summary.setText(found.heist.summary)
            self.lines.fill(_story_lines(plan_of(found.inputs.mansion), found.heist))
        else:
            self.clear()
