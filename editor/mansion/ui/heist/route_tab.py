"""The thief's safest route, or a sketched one, and its story."""



from PySide6.QtWidgets import QGridLayout

from mansion.fields.conditions import MAX_SPEED, MAX_TURNS
from mansion.heist.result import Heist, Step
from mansion.heist.thief import MAX_CLIMB, turn_of
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import Tab
from mansion.ui.heist.tools import ThiefRouteTool
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import across, button, down, icon_button, label
from mansion.ui.widgets.controls import Choice, Counter, Switch
from mansion.words import percent

_INVITATION = "Find the way that gives a thief his best chance of reaching the treasure and leaving unnoticed."
_MOST_THREATS = 3
_SKILLS = (("speed", "Speed", MAX_SPEED), ("climb", "Climb", MAX_CLIMB), ("turns", "Turns", MAX_TURNS))


def _told(heist: Heist) -> list[tuple[str, Step]]:
    lines = []
    for threat in heist.threats[:_MOST_THREATS]:
        lines.append((f"{threat.text.removesuffix('.')} in turn {turn_of(threat.step.phase)}.", threat.step))
    for event in heist.story:
        risk = f" Risk {percent(event.risk)}." if event.risk else ""
        lines.append((f"Turn {event.turn}: {event.text}{risk}", heist.steps[event.phase - heist.steps[0].phase]))
    return lines


class RouteTab(Tab):
    def __init__(self, space: Workspace, robbery: HeistController) -> None:
        super().__init__(space, robbery, "The route in words", _INVITATION)
        self.which = Choice("Route", {}, robbery.score)
        self.which.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.follow = Switch("Follow edits", labelled=True)
        self.follow.entered.connect(robbery.follow)
        windows = Switch("Upper windows", labelled=True)
        windows.entered.connect(lambda on: robbery.equip(upper_windows=on))
        skills = QGridLayout()
        for column, (key, name, most) in enumerate(_SKILLS):
            counter = Counter(f"Thief’s {name}", least=1, most=most)
            counter.show_value(getattr(robbery.thief, key))
            counter.entered.connect(lambda value, key=key: robbery.equip(**{key: value}))
            skills.addWidget(label(name), 0, 2 * column)
            skills.addWidget(counter, 0, 2 * column + 1)
        top = across(
            button("Rob my house", robbery.search),
            self.which,
            icon_button("play", "Play his route", self.play),
            icon_button("draw", "Sketch a thief’s route", self.sketch),
            icon_button("close", "Take the route off the plan", robbery.forget),
        )
        top.setStretchFactor(self.which, 1)
        self.setLayout(down(top, skills, across(windows, self.follow), self.summary, self.lines, margin=6))
        self.lines.picked.connect(lambda step: self.go_to(step.phase, step.spot))
        robbery.changed.connect(self.refresh)

    def sketch(self) -> None:
        self.space.tool_wanted.emit(ThiefRouteTool(self.space, self.robbery))

    def play(self) -> None:
        if (found := self.robbery.found) and found.heist.steps:
            self.robbery.show(found.heist)
            self.play_from_start(found.heist)

    def refresh(self) -> None:
        robbery, found = self.robbery, self.robbery.found
        sketches = enumerate(robbery.case.mansion.thief_routes, 1)
        names = {each.id: each.label if each.name else f"Sketch {place}" for place, each in sketches}
        self.which.offer({None: "Safest"} | names)
        self.which.show_value(robbery.case.sketch)
        self.follow.show_value(robbery.follows)
        if found:
            self.summary.setText(found.heist.summary)
            self.lines.fill(_told(found.heist))
        else:
            self.clear()
