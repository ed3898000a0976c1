"""The thief's safest route, or a sketched one, and its story."""

from PySide6.QtWidgets import QGridLayout

from mansion.fields.conditions import MAX_SPEED, MAX_TURNS
from mansion.heist.result import Heist, Step
from mansion.heist.thief import MAX_CLIMB
from mansion.model.rules import turn_of
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import HeistTab
from mansion.ui.heist.tools import ThiefRouteTool
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, hbox, icon_button, label, vbox
from mansion.ui.widgets.controls import CheckBox, DropDown, IntegerField
from mansion.words import percent

_INVITATION = "Find the way that gives a thief his best chance of reaching the treasure and leaving unnoticed."
_MOST_THREATS = 3
_SKILLS = (("speed", "Speed", MAX_SPEED), ("climb", "Climb", MAX_CLIMB), ("turns", "Turns", MAX_TURNS))


def _story_lines(heist: Heist) -> list[tuple[str, Step]]:
    """The worst threats and then the story of a heist, each line with the step that it is about."""
    lines = []
    for threat in heist.threats[:_MOST_THREATS]:
        lines.append((f"{threat.text.removesuffix('.')} in turn {turn_of(threat.step.phase)}.", threat.step))
    for event in heist.story:
        risk = f" Risk {percent(event.risk)}." if event.risk else ""
        lines.append((f"Turn {event.turn}: {event.text}{risk}", heist.steps[event.phase - heist.steps[0].phase]))
    return lines


class RouteTab(HeistTab):
    """The tab that sets the thief's skills, picks his route and tells it turn by turn."""

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__(workspace, controller, "The route in words", _INVITATION)
        self.which = DropDown("Route", {}, controller.score)
        self.which.setSizeAdjustPolicy(DropDown.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.follow = CheckBox("Follow edits", labelled=True)
        self.follow.entered.connect(controller.follow)
        windows = CheckBox("Upper windows", labelled=True)
        windows.entered.connect(lambda on: controller.set_thief(upper_windows=on))
        skills = QGridLayout()
        for column, (key, name, most) in enumerate(_SKILLS):
            counter = IntegerField(f"Thief’s {name}", least=1, most=most)
            counter.show_value(getattr(controller.thief, key))
            counter.entered.connect(lambda value, key=key: controller.set_thief(**{key: value}))
            skills.addWidget(label(name), 0, 2 * column)
            skills.addWidget(counter, 0, 2 * column + 1)
        top = hbox(
            button("Rob my house", controller.search),
            self.which,
            icon_button("play", "Play his route", self.play),
            icon_button("draw", "Sketch a thief’s route", self.sketch),
            icon_button("close", "Take the route off the plan", controller.forget),
        )
        top.setStretchFactor(self.which, 1)
        self.setLayout(vbox(top, skills, hbox(windows, self.follow), self.summary, self.lines, margin=6))
        self.lines.picked.connect(lambda step: self.go_to(step.phase, step.spot))
        controller.changed.connect(self.refresh)

    def sketch(self) -> None:
        self.workspace.tool_requested.emit(ThiefRouteTool(self.workspace, self.controller))

    def play(self) -> None:
        if (found := self.controller.scored) and found.heist.steps:
            self.controller.show(found.heist)
            self.play_from_start(found.heist)

    def refresh(self) -> None:
        controller, found = self.controller, self.controller.scored
        sketches = enumerate(controller.inputs.mansion.thief_routes, 1)
        names = {each.id: each.label if each.name else f"Sketch {place}" for place, each in sketches}
        self.which.set_options({None: "Safest"} | names)
        self.which.show_value(controller.inputs.sketch)
        self.follow.show_value(controller.follows_edits)
        if found:
            self.summary.setText(found.heist.summary)
            self.lines.fill(_story_lines(found.heist))
        else:
            self.clear()
