"""The panel that shows how every thief and figure stands."""

from collections import Counter
from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QBrush, QColor
from PySide6.QtWidgets import QWidget

from mansion.game.state import FigureState, ThiefState
from mansion.plan.walking import Spot
from mansion.ui.play.controller import GameController
from mansion.ui.play.fitted_list import FittedList
from mansion.ui.play.plot_marks import describe_plot, plot_on_show
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.appearance import WARNING
from mansion.ui.widgets.basic import TextList, label, plain_tooltip, vbox
from mansion.ui.widgets.controls import DropDown
from mansion.words import capitalized, counted, listed, number, spaced, titled

_ALARMED = "alert", "pursuit", "panicked"


class PeoplePanel(QWidget):
    """A line for each thief, with his plot and kit, and one for each figure, with his status, health and errand."""

    def __init__(
        self,
        workspace: Workspace,
        game: GameController,
        reveal: Callable[[Spot], object],
        show_menu: Callable[[str, Spot, QPoint], object],
    ) -> None:
        super().__init__()
        self._workspace, self._game, self._reveal, self._show_menu = workspace, game, reveal, show_menu
        self.thieves, self.figures = FittedList("Thieves"), TextList("Guards and civilians")
        for lines in (self.thieves, self.figures):
            lines.picked.connect(self._pick)
            lines.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
            lines.customContextMenuRequested.connect(lambda at, lines=lines: self._offer(lines, at))
        self.speed = DropDown("Speed", {}, game.choose_speed)
        self.speed.setToolTip("The Speed at which the chosen thief walks. A slower thief has quieter footsteps.")
        headings = label("Thieves", bold=True), label("Guards and civilians", bold=True)
        self.setLayout(vbox(headings[0], self.thieves, self.speed, headings[1], self.figures, margin=6))

    def _spot_of(self, id: str) -> Spot:
        state = self._game.shown
        return (state.figure(id) if id in self._game.world.profiles else state.thief(id)).pose.spot

    def _pick(self, id: str) -> None:
        if id not in self._game.world.profiles:
            self._game.choose_thief(id)
        self._reveal(self._spot_of(id))
        self._workspace.hover([id])

    def _offer(self, lines: TextList, at: QPoint) -> None:
        if item := lines.itemAt(at):
            id = lines.shown[lines.row(item)][1]
            self._show_menu(id, self._spot_of(id), lines.viewport().mapToGlobal(at))

    def refresh(self) -> None:
        game, state = self._game, self._game.shown
        self.thieves.fill((self._describe_thief(thief), thief.id) for thief in state.thieves)
        for row, thief in enumerate(state.thieves):
            skills = ", ".join(f"{titled(name)} {value}" for name, value in thief.skills._asdict().items())
            self.thieves.item(row).setToolTip(plain_tooltip(f"{titled(thief.grade)}: {skills}"))
            if thief.id == game.thief_id:
                self.thieves.setCurrentRow(row)
        self.thieves.fit_height()
        speeds = range(1, state.thief(game.thief_id).skills.speed + 1)
        tag = game.narrator.tags[game.thief_id]
        self.speed.set_options(
            {None: f"{tag}: as slowly as he can"} | {each: f"{tag}: at Speed {each}" for each in speeds}
        )
        self.speed.show_value(game.speeds.get(game.thief_id))
        self.speed.setEnabled(not game.is_replaying)
        # Those who matter most come first: the alarmed, and then those on the table.
        figures = sorted(state.figures, key=lambda each: (not _is_alarmed(each), each.id not in state.on_table))
        scrolled = self.figures.verticalScrollBar().value()
        self.figures.fill((self._describe_figure(figure), figure.id) for figure in figures)
        for row, figure in enumerate(figures):
            self.figures.item(row).setForeground(QColor(WARNING) if _is_alarmed(figure) else QBrush())
        self.figures.doItemsLayout()
        self.figures.verticalScrollBar().setValue(scrolled)

    def _describe_thief(self, thief: ThiefState) -> str:
        game = self._game
        name = game.narrator.names[thief.id]
        if not thief.is_playing:
            return f"{name}\n{'Down' if thief.is_down else 'Gone'}"
        plot = plot_on_show(game, thief)
        light = game.world.surroundings(game.shown).light_on(thief.pose.spot).level
        foes = listed(game.narrator.tags[each.id] for each in game.shown.figures if each.foe == thief.id)
        doing = (plot and describe_plot(game, thief, plot)) or (
            f"fights {foes}" if foes else f"stands in light {light}"
        )
        carried = ["the treasure"] if thief.has_treasure else []
        carried += [f"{game.narrator.tags[thief.body]}’s body"] if thief.body else []
        carried += [counted(count, spaced(item)) for item, count in Counter(thief.kit).items()]
        lines = f"{name} · health {number(thief.health)}", capitalized(doing), capitalized(", ".join(carried))
        return "\n".join(filter(None, lines))

    def _describe_figure(self, figure: FigureState) -> str:
        game = self._game
        name = game.narrator.names[figure.id]
        if figure.is_down:
            return f"{name}\nDown"
        status = "pursuing" if figure.status == "pursuit" else figure.status
        return f"{name} · health {number(figure.health)}\n{capitalized(status)}, {game.narrator.doing(figure)}"


def _is_alarmed(figure: FigureState) -> bool:
    return figure.status in _ALARMED and not figure.is_down
