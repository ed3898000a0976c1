"""The dialog that asks what kind of mansion is wanted, and shows several to choose from."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from random import randrange

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QDialog, QGridLayout, QToolButton, QWidget

from mansion.generate.plans.house import MOST_LEVELS, MOST_ROOMS, least_rooms
from mansion.generate.request import USUAL_ROOMS, Request, suggested_budget, suggested_levels
from mansion.model.limits import MAX_MONEY
from mansion.processes import map_in_processes
from mansion.progress import Progress
from mansion.ui.generate.captions import CAPTION_LINES, caption, details
from mansion.ui.generate.difficulty import difficulty_field
from mansion.ui.generate.jobs import Candidate, candidate_job
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.widgets.basic import button, hbox, label, no_mnemonic, scroll_area, set_warning, vbox, widget_of
from mansion.ui.widgets.controls import DropDown, IntegerField, NumberField
from mansion.ui.widgets.icons import set_icon
from mansion.ui.widgets.picture_card import picture_card
from mansion.words import capitalized, counted, dollars

AT_A_TIME = 6
_COLUMNS = 3
_PICTURE = QSize(316, 204)
_SEEDS = 100_000
_SIZE_NAMES = {0: "A cottage", 10: "A town house", 14: "A manor", 30: "A great house", 60: "A palace"}
"""What a house is called from each number of rooms up."""
_INVITATION = "Click a house to take it. It is then balanced by playtest, and all of it can be edited."


class GenerateDialog(QDialog):
    """Builds mansions as the request changes, and shows each as it arrives. Once it is accepted, one is `chosen`."""

    _arrived = Signal(object)

    def __init__(self, parent: QWidget, house_rules: Mapping[str, float]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Generate a mansion")
        self.chosen: Candidate | None = None
        self.queue, self._house_rules = JobQueue(self, is_long=True), dict(house_rules)
        self._requests: list[Request] = []
        self.cards: list[QToolButton] = []
        self.candidates: dict[int, Candidate] = {}
        """The houses that have arrived, by their places among the requests and cards."""
        self._first_seed = randrange(_SEEDS)
        self._typed_budget: float | None = None
        self._remedy: Callable[[], object] | None = None
        self._grid = QGridLayout()
        self._scroll = scroll_area(widget_of(vbox(hbox(self._grid, None), None)))
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.notice, self.remedy = label(wrap=True), button("", lambda: self._remedy and self._remedy())
        self.more = button("More", self._add_cards)
        set_icon(self.more, "dice-multiple-outline")
        foot = hbox(self.notice, self.remedy, self.more, button("Cancel", self.reject))
        foot.setStretch(0, 1)
        self.setLayout(vbox(self._form(), self._scroll, foot, margin=12))
        self._arrived.connect(self._show_candidate, Qt.ConnectionType.QueuedConnection)
        self.finished.connect(lambda _: self.queue.close())
        self._start_again()
        form_and_foot = self.minimumSizeHint().height() - self._scroll.minimumSizeHint().height()
        wanted = self._grid.sizeHint() + QSize(48, form_and_foot + 4)
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.94))

    def _form(self) -> QGridLayout:
        self._rooms, self._size_name = IntegerField("Rooms", least=least_rooms(1), most=MOST_ROOMS), label(quiet=True)
        self._rooms.show_value(USUAL_ROOMS)
        self._rooms.entered.connect(lambda _: self._start_again())
        self._size_name.setMinimumWidth(max(map(self.fontMetrics().horizontalAdvance, _SIZE_NAMES.values())) + 12)
        counts = {count: counted(count, "level") for count in range(1, MOST_LEVELS + 1)}
        self._levels = DropDown("Levels", {None: "To suit the size: 0"} | counts, lambda _: self._start_again())
        self._budget = NumberField("Budget ($)", blank="Suggested", money=True)
        self._budget.setMinimumWidth(self.fontMetrics().horizontalAdvance("Suggested: $1,000,000"))
        self._budget.entered.connect(self._set_budget)
        self._budget.rejected.connect(self._show_notice)
        self._difficulty = difficulty_field(self._start_again)
        form = QGridLayout()
        for column, field in {0: self._rooms, 2: self._levels, 3: self._budget, 4: self._difficulty}.items():
            form.addWidget(label(field.accessibleName(), bold=True), 0, column)
            form.addWidget(field, 1, column)
        form.addWidget(self._size_name, 1, 1)
        form.setColumnStretch(5, 1)
        form.setVerticalSpacing(2)
        form.setHorizontalSpacing(12)
        form.setContentsMargins(0, 0, 0, 4)
        return form

    def _set_budget(self, money: float | None) -> None:
        self._typed_budget = None if money is None else min(max(0, money), MAX_MONEY)
        self._budget.show_value(self._typed_budget)
        self._start_again()

    def _start_again(self) -> None:
        """Throw away the houses on show, and ask for others that suit the form."""
        self.queue.cancel()
        for card in self.cards:
            self._grid.removeWidget(card)
            card.hide()
            card.deleteLater()
        self._requests, self.cards, self.candidates = [], [], {}
        rooms, levels = self._rooms.value(), self._levels.value
        self._size_name.setText(_SIZE_NAMES[max(least for least in _SIZE_NAMES if least <= rooms)])
        self._levels.setItemText(0, f"To suit the size: {suggested_levels(rooms)}")
        self._budget.setPlaceholderText(f"Suggested: {dollars(suggested_budget(rooms, self._house_rules))}")
        least = least_rooms(levels or suggested_levels(rooms))
        self.more.setEnabled(rooms >= least)
        if rooms < least:
            trouble = f"A house of {counted(levels, 'level')} needs at least {least} rooms."
            self._show_notice(trouble, f"Use {least} rooms", partial(self._rooms.setValue, least))
        else:
            self._show_notice("")
            self._add_cards()

    def _add_cards(self) -> None:
        asked = Request(
            rooms=self._rooms.value(),
            levels=self._levels.value,
            budget=self._typed_budget,
            escape=self._difficulty.value,
            house_rules=self._house_rules,
        )
        for place in range(len(self.cards), len(self.cards) + AT_A_TIME):
            self._requests.append(replace(asked, seed=self._first_seed + place))
            self.cards.append(card := _waiting_card(place))
            card.clicked.connect(partial(self._take, place))
            self._grid.addWidget(card, *divmod(place, _COLUMNS))
        QTimer.singleShot(50, card, partial(self._scroll.ensureWidgetVisible, card))  # once it has been laid out
        pixels = complex(_PICTURE.width(), _PICTURE.height()) * self.devicePixelRatio()
        waiting = [request for place, request in enumerate(self._requests) if place not in self.candidates]
        self.queue.submit(partial(self._build, pixels, waiting), lambda _: None, failed=self._fail, after_pause=True)

    def _build(self, pixels: complex, requests: list[Request], progress: Progress) -> None:
        """Have the houses built, and signal each. This alone runs on the queue's thread."""
        job = partial(candidate_job, pixels)
        for _, candidate in map_in_processes(job, requests, lambda: progress(0), least_each=None):
            self._arrived.emit(candidate)

    def _show_candidate(self, candidate: Candidate) -> None:
        if candidate.request in self._requests:
            self.candidates[place := self._requests.index(candidate.request)] = candidate
            card, picture = self.cards[place], QPixmap()
            picture.loadFromData(candidate.picture)
            picture.setDevicePixelRatio(self.devicePixelRatio())
            card.setIcon(QIcon(picture))
            card.setToolTip(details(candidate))
            card.setEnabled(True)
            self._write_captions(place // AT_A_TIME)
            self._suggest_budget()

    def _write_captions(self, batch: int) -> None:
        """Caption the houses that were asked for together, each by how it differs from the rest."""
        together = {place: each for place, each in self.candidates.items() if place // AT_A_TIME == batch}
        for place, candidate in together.items():
            self.cards[place].setText(no_mnemonic(caption(candidate, together.values())))

    def _suggest_budget(self) -> None:
        """If houses could not be built for the budget that was typed, say what would do."""
        asked = self._typed_budget
        if asked is not None and (others := {each.mansion.budget or 0 for each in self.candidates.values()} - {asked}):
            enough = max(others) if max(others) > asked else min(others)
            trouble = "is too little for" if enough > asked else "cannot be spent well on"
            sentence = f"{dollars(asked)} {trouble} a house of this size. {dollars(enough)} would be enough."
            self._show_notice(sentence, f"Use {dollars(enough)}", partial(self._set_budget, enough))

    def _fail(self, reason: str) -> None:
        self._show_notice(f"{capitalized(reason)}.")
        for place in range(len(self.cards)) - self.candidates.keys():
            self.cards[place].setText("Not built")

    def _show_notice(self, trouble: str, offer: str = "", remedy: Callable[[], object] | None = None) -> None:
        """Say what is wrong, if anything is, with any button that mends it."""
        self.notice.setText(trouble or _INVITATION)
        set_warning(self.notice, bool(trouble))
        self._remedy = remedy
        self.remedy.setText(offer)
        self.remedy.setVisible(bool(remedy))

    def _take(self, place: int) -> None:
        self.chosen = self.candidates[place]
        self.accept()


def _waiting_card(place: int) -> QToolButton:
    card = picture_card(f"House {place + 1}", _PICTURE, CAPTION_LINES)
    card.setText("Building…")
    card.setEnabled(False)
    card.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    return card
