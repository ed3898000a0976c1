"""The Playtest tab: who the thief is, how his games end, and why."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QSizePolicy, QWidget

from mansion.game.contacts import EVERY_MAP
from mansion.game.thieves import THIEF_GRADES
from mansion.heist.playtest import reasons
from mansion.heist.playtest.footfall import Cluster, IncidentKind, incident_of
from mansion.heist.playtest.reasons import Breakdown, Row
from mansion.heist.playtest.summary import GameSummary
from mansion.heist.playtest.tally import Comparison, Tally
from mansion.model.rules import PHASES_PER_TURN, RULEBOOK
from mansion.plan.plan import Plan, plan_of
from mansion.render.playtest import PlaytestOverlay
from mansion.ui.heist.endings_bar import EndingsBar
from mansion.ui.heist.playtests import Playtest, PlaytestController
from mansion.ui.heist.settings import remember_choice, remembered_choice
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import Table, button, hbox, label, plain_tooltip, vbox, widget_of
from mansion.ui.widgets.controls import DropDown, IntegerField
from mansion.ui.widgets.row_hover import RowHover
from mansion.words import counted, percent, titled

_INVITATION = (
    "The editor plays whole games as a thief who knows only what he sees and is told. He scouts, hides, puts out "
    "lights and runs. You learn how often he gets away with the treasure, and why."
)
_FOILS = "Foils: the games that the thief loses after {}."
_LEAD_IN = 2 * PHASES_PER_TURN
"""How many phases before he is noticed or caught a replay of that starts."""


class Topic(NamedTuple):
    """One of the tables that explain a playtest, with what the plan shows beside it."""

    title: str
    table: Callable[[Plan, Tally], Breakdown] | None
    """What makes its rows, or None for the table of grades."""
    incidents: IncidentKind | None = None
    note: str = ""


TOPICS = {
    "ways": Topic("Ways in, and where he walks", reasons.ways_in),
    "noticed": Topic("Where he is noticed", reasons.places_noticed, "noticed"),
    "caught": Topic("Where he is caught", reasons.places_caught, "caught"),
    "tricks": Topic("Tricks that he uses", reasons.tricks),
    "guards": Topic("What each guard earns", reasons.guards, "noticed", _FOILS.format("this figure notices him")),
    "lights": Topic("What each light earns", reasons.lights, "noticed", _FOILS.format("this light shows him")),
    "length": Topic("How long a game lasts", reasons.lengths),
    "grades": Topic("All four grades of thief", None),
}


def describe_comparison(comparison: Comparison, is_final: bool) -> str:
    """A sentence on what the latest edits did to the share of escapes."""
    points = counted(round(abs(comparison.difference) * 100, 1), "point")
    change = f"escapes are {'up' if comparison.difference > 0 else 'down'} {points}"
    if comparison.verdict != "noise":
        return f"{titled(comparison.verdict)} than before{'' if is_final else ', so far'}: {change}."
    if not is_final:
        return "No clear change from before, so far."
    return f"Only noise: {change}." if comparison.difference else "As many escape as before."


class PlaytestTab(QWidget):
    """The tab that sets the thief and starts the games, and shows their endings over one table of reasons."""

    def __init__(self, workspace: Workspace, playtests: PlaytestController) -> None:
        super().__init__()
        self._workspace, self._playtests = workspace, playtests
        self._is_on_show = False
        self._rows: list[tuple[Playtest, Row]] = []
        self._pointed: int | None = None
        self._times_watched = Counter[int]()
        self._drawn: object = None
        self.run = button("", lambda: playtests.stop() if playtests.is_playing else playtests.play())
        self.invitation, self.comparison = label(_INVITATION, wrap=True), label(wrap=True, bold=True)
        self.comparison.setToolTip("The same games, on the same dice, before and after the edit.")
        self.endings = EndingsBar()
        self.endings.picked.connect(self._watch_ending)
        self.topic = DropDown("Show", {key: each.title for key, each in TOPICS.items()}, self._choose_topic)
        self.topic.show_value(remembered_choice("topic", [key for key, each in TOPICS.items() if each.table]))
        self.played = label(quiet=True)
        self.table = Table("Reasons", ())
        self.table.setMinimumHeight(90)
        self.table.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.table.picked.connect(self._watch_row)
        workspace.cluster_picked.connect(self._watch_cluster)
        RowHover(self.table.viewport(), self._point_at, self._hover)
        self.hint = label("Click an ending or a row to watch such a game.", quiet=True)
        choice = hbox(self.topic, self.played)
        choice.setStretch(0, 1)
        self._results = widget_of(results := vbox(self.comparison, self.endings, choice, self.table, self.hint))
        self.setLayout(column := vbox(self._thief_controls(), self.invitation, self._results, margin=6))
        for layout, stretching in ((results, self.table), (column, self._results)):
            layout.setSpacing(4)
            layout.setStretchFactor(stretching, 1)
        column.addStretch(0)
        playtests.changed.connect(self.refresh)
        self.refresh()

    def _thief_controls(self) -> QWidget:
        playtests = self._playtests
        contacts = {None: "Rolled"} | {count: str(count) for count in range(EVERY_MAP + 1)}
        controls: dict[str, DropDown | IntegerField] = {
            "grade": DropDown("Thief’s grade", {grade: f"{titled(grade)} thief" for grade in THIEF_GRADES}),
            "contacts": DropDown("Contacts", contacts),
            "water_arrows": IntegerField("Water arrows", most=RULEBOOK.whole("play.items.water_arrow.limit")),
        }
        controls["contacts"].setToolTip("The successes of his Contacts roll. The more, the more he knows of the house.")
        for key, control in controls.items():
            control.show_value(getattr(playtests.thief, key))
            control.entered.connect(lambda value, key=key: playtests.set_thief(**{key: value}))
        kit = hbox(label("Contacts"), controls["contacts"], None, label("Water arrows"), controls["water_arrows"])
        rows = vbox(top := hbox(controls["grade"], self.run), kit)
        top.setStretch(0, 1)
        top.setStretch(1, 1)
        rows.setSpacing(4)
        return widget_of(rows)

    def set_on_show(self, is_on_show: bool) -> None:
        """Note whether the tab can be seen. Only then is the playtest drawn on the plan, and played after edits."""
        self._is_on_show = is_on_show
        self._playtests.set_on_show(is_on_show)

    def _choose_topic(self, key: str) -> None:
        remember_choice("topic", key)
        self._playtests.want_every_grade(not TOPICS[key].table)
        self.refresh()

    def refresh(self) -> None:
        playtests, shown = self._playtests, self._playtests.shown
        if playtests.is_playing:
            self.run.setText("Stop")
        elif playtests.is_current:
            self.run.setText(f"Play {playtests.runs_at_once} more" if playtests.is_complete else "Go on")
        else:
            self.run.setText("Rob my house")
        self.invitation.setVisible(not shown)
        self._results.setVisible(bool(shown))
        self._results.setEnabled(playtests.is_current)
        if shown and self._is_on_show:
            self._show_results(shown)
        self._draw()

    def _show_results(self, shown: Playtest) -> None:
        playtests, tally, topic = self._playtests, shown.tally, TOPICS[self.topic.value]
        if comparison := playtests.comparison:
            self.comparison.setText(describe_comparison(comparison, comparison.pairs >= playtests.runs))
        self.comparison.setVisible(bool(comparison))
        self.endings.show_tally(tally)
        self.played.setText(counted(tally.runs, "game"))
        if topic.table:
            heads, rows = topic.table(plan_of(shown.mansion), tally)
            self._rows = [(shown, row) for row in rows]
        else:
            heads = "Thief", "Escapes", "Interval", "House"
            self._rows = [(each, _grade_row(each)) for each in map(playtests.of_grade, THIEF_GRADES)]
        self.table.setColumnCount(len(heads))
        self.table.setHeaderLabels(heads)
        self.table.header().setToolTip(topic.note)
        self.table.fill([row.cells for _, row in self._rows], [*range(len(self._rows))])
        for line in self.table.rows:
            line.setToolTip(0, plain_tooltip(line.text(0)))

    def _point_at(self, at: QPoint) -> list[str]:
        line = self.table.itemAt(at)
        self._pointed = self.table.value_of(line) if line else None
        return [] if self._pointed is None else [self._rows[self._pointed][1].id]

    def _hover(self, ids: Iterable[str]) -> None:
        """Outline the item of the row under the pointer, and draw that row's games alone."""
        if not (ids := [*ids]):
            self._pointed = None
        self._workspace.hover(filter(None, ids))
        self._draw()

    def _draw(self) -> None:
        shown = self._playtests.shown if self._is_on_show and self._playtests.is_current else None
        games = shown.tally.games if shown else ()
        if shown and self._pointed is not None and self._pointed < len(self._rows):
            shown, (_, games, _) = self._rows[self._pointed]
        incidents = TOPICS[self.topic.value].incidents
        if (wanted := (shown, games, incidents)) != self._drawn:
            self._drawn = wanted
            overlay = PlaytestOverlay(plan_of(shown.mansion), games, len(shown.games), incidents) if shown else None
            self._workspace.view.set(playtest=overlay)

    def _watch_row(self, index: int) -> None:
        playtest, row = self._rows[index]
        self._watch(playtest, row.games, TOPICS[self.topic.value].incidents)

    def _watch_cluster(self, cluster: Cluster) -> None:
        if shown := self._playtests.shown:
            self._watch(shown, cluster.games, TOPICS[self.topic.value].incidents)

    def _watch_ending(self, ending: str) -> None:
        if shown := self._playtests.shown:
            self._watch(shown, [game for game in shown.tally.games if game.ending == ending])

    def _watch(self, playtest: Playtest, games: Sequence[GameSummary], kind: IncidentKind | None = None) -> None:
        """Replay whichever of the games has been watched least, from its start or from just before its incident."""
        if not games:
            self._workspace.message_posted.emit("No game went that way.")
            return
        game = min(games, key=lambda each: self._times_watched[each.seed])
        self._times_watched[game.seed] += 1
        incident = incident_of(game, kind) if kind else None
        self._playtests.fetch(playtest, game.seed, max(0, incident.phase - _LEAD_IN) if incident else 0)


def _grade_row(playtest: Playtest) -> Row:
    tally, name = playtest.tally, titled(playtest.thief.grade)
    if not tally.runs:
        return Row((name, "…", "", ""), ())
    share = tally.escaped
    return Row((name, percent(share.share), share.span, tally.verdict.removeprefix("a ")), tally.games)
