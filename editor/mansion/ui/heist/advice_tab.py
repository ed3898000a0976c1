"""What to buy next, to preview and to apply."""

from functools import partial

from mansion.geometry.plane import Box
from mansion.heist.advice.advise import Advice, PricedChange
from mansion.heist.advice.changes import apply_changes
from mansion.ui.heist.controller import HeistController
from mansion.ui.heist.tab import HeistTab
from mansion.ui.jobs.tasks import advice_job
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import button, hbox, label, one_shot_button, vbox
from mansion.ui.widgets.controls import NumberField
from mansion.words import dollars, percent

_INVITATION = "Find the changes within a sum that cut the thief’s chance most. It can take a minute."
_USUAL_SUM = 60


class AdviceTab(HeistTab):
    """The tab that suggests purchases within a sum, and previews and applies them."""

    def __init__(self, workspace: Workspace, controller: HeistController) -> None:
        super().__init__(workspace, controller, "Changes", _INVITATION)
        self._sum: float = _USUAL_SUM
        self._tips: list[PricedChange] = []
        self._picked: PricedChange | None = None
        self.spend = NumberField("Sum to spend", money=True)
        self.spend.show_value(self._sum)
        self.spend.entered.connect(self._set_sum)
        self.spend.rejected.connect(workspace.message_posted)
        self.one = one_shot_button("Apply this one", lambda: self._apply([self._picked] if self._picked else []))
        self.all = one_shot_button("Apply all", lambda: self._apply(self._tips))
        top = hbox(label("Spend up to $"), self.spend, button("Advise me", self.advise))
        self.setLayout(vbox(top, self.summary, self.lines, hbox(self.one, self.all), margin=6))
        self.lines.picked.connect(self._preview)
        self._list([])

    def _set_sum(self, value: float) -> None:
        self._sum = value
        self.spend.show_value(value)

    def advise(self) -> None:
        self.controller.submit("Trying changes", partial(advice_job, self._sum), self._show)

    def clear(self) -> None:
        super().clear()
        if self._picked:
            self.workspace.document.cancel_preview()
        self._list([])

    def _show(self, found: Advice) -> None:
        self.summary.setText(
            f"{found.summary} Click a change to preview it." if found.priced_changes else found.summary
        )
        self._list([*found.priced_changes])

    def _list(self, tips: list[PricedChange]) -> None:
        self._tips, self._picked = tips, None
        self.lines.fill(
            (f"{tip.change.text}: {dollars(tip.price)}, and then {percent(tip.after)}", tip) for tip in tips
        )
        self.one.setEnabled(False)
        self.all.setEnabled(bool(tips))

    def _preview(self, tip: PricedChange) -> None:
        document, self._picked = self.workspace.document, tip
        self.one.setEnabled(True)
        self.workspace.tool_requested.emit(None)
        document.preview(partial(apply_changes, changes=[tip.change]))
        if spot := tip.change.spot:
            document.show_level(spot.level)
            self.workspace.reveal_requested.emit(Box.about(spot.at, 1))
        document.select(tip.change.ids)
        self.workspace.show_and_unlock(document.selected)
        message = f"A preview. With it and those above, his chance is {percent(tip.after)}. Apply it, or press Esc."
        self.workspace.message_posted.emit(message)

    def _apply(self, tips: list[PricedChange]) -> None:
        left = [tip for tip in self._tips if tip not in tips]
        if self.workspace.document.apply("Take advice", partial(apply_changes, changes=[tip.change for tip in tips])):
            self.summary.setText("Applied, as one step to undo.")
            self._list(left)
            self.controller.search()
