"""Keeps the routes, the overlay, the findings and the readout following the mansion, in the background."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from mansion.audit.check import findings
from mansion.audit.finding import Finding
from mansion.model.mansion import Mansion
from mansion.overlays.explain import describe_phases, explain
from mansion.overlays.layers import LAYERS, Heatmap, heatmap
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import Spot
from mansion.render.captions import value_caption
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.jobs.tasks import CoverageResult, coverage
from mansion.ui.state.document import Document
from mansion.ui.state.view_state import ViewController
from mansion.words import capitalized, counted, number


class Overlay(NamedTuple):
    heat: Heatmap
    plan: Plan
    """What it was worked out on, which during a drag may be a moment behind."""
    headline: str = ""


class LiveAnalysis(QObject):
    routes_changed = Signal()
    overlay_changed = Signal()
    findings_changed = Signal()
    readout_changed = Signal(str)

    def __init__(self, document: Document, viewing: ViewController) -> None:
        super().__init__(document)
        self._document, self._viewing = document, viewing
        self.walked = document.plan
        """The latest plan whose routes are known. While walls or furniture move, it may be a moment behind."""
        self.overlay: Overlay | None = None
        self.findings: list[Finding] = []
        self.audited: Mansion | None = None
        """The mansion that the findings are about."""
        self._walks, self._fields, self._audits, self._readouts = (JobQueue(self) for _ in range(4))
        self.long = JobQueue(self, long=True)
        self._asked: object = None
        self._is_awaited = False
        self._following: Plan | None = None
        self._pointer: complex | None = None
        document.changed.connect(self._refresh)
        document.opening.connect(self._forget)
        viewing.changed.connect(self._refresh)
        for gave_up in (self.long.abandoned, self.long.refused):
            gave_up.connect(lambda: viewing.set(overlay=None))

    def _forget(self) -> None:
        for lane in (self._walks, self._fields, self._audits):
            lane.cancel()
        self.walked, self._asked, self._following = plan_of(Mansion()), None, None
        self._show(None)

    def _refresh(self) -> None:
        self._refresh_overlay()
        if (plan := self._document.plan) is not self._following:
            self._following = plan
            if not plan.mansion.figures or (self.walked.mansion.figures and plan.pathfinder is self.walked.pathfinder):
                self._walks.cancel()
                self._audit(plan)
            else:
                self._walks.submit(lambda _: _with_routes(plan), self._take_routes)

    def _take_routes(self, plan: Plan) -> None:
        self._audit(plan)
        self.routes_changed.emit()

    def _audit(self, walked: Plan) -> None:
        self.walked = walked
        self._audits.submit(lambda _: findings(walked), partial(self._take_findings, walked.mansion))

    def _take_findings(self, mansion: Mansion, found: list[Finding]) -> None:
        self.findings, self.audited = found, mansion
        self.findings_changed.emit()

    def _refresh_overlay(self) -> None:
        document, view_state = self._document, self._viewing.now
        name, level, conditions = view_state.overlay, document.level, view_state.conditions
        slow = name is not None and LAYERS[name].over_time
        plan = plan_of(document.committed) if slow else document.plan
        if slow:
            conditions = replace(conditions, phase=0)
        if (asked := (name, level, name and (plan, conditions))) == self._asked:
            return
        self._asked, self._is_awaited = asked, name is not None and not slow
        self.long.cancel()
        if not (self.overlay and (self.overlay.heat.name, self.overlay.heat.level) == (name, level)):
            self._show(None)
        if name and slow and level in plan.levels:
            work = partial(coverage, plan.mansion, name, level, conditions)
            self.long.submit(work, partial(self._take_coverage, plan), f"Working out {LAYERS[name].title.lower()}")
        elif name and not slow:
            self._fields.submit(lambda _: Overlay(heatmap(plan, name, level, conditions), plan), self._take)

    def _take_coverage(self, plan: Plan, found: CoverageResult) -> None:
        self._take(Overlay(found.heat, plan, found.headline))

    def _take(self, overlay: Overlay) -> None:
        self._is_awaited = False
        if (overlay.heat.name, overlay.heat.level) == (self._viewing.now.overlay, self._document.level):
            self._show(overlay)

    def _show(self, overlay: Overlay | None) -> None:
        if overlay or self.overlay:
            self.overlay = overlay
            self.overlay_changed.emit()
            self.point_at(self._pointer)

    def point_at(self, at: complex | None) -> None:
        """Work out the readout for a place on the level on show, or clear it."""
        self._pointer = at
        if at is None:
            self._readouts.cancel()
            self.readout_changed.emit("")
        elif not (self._document.is_previewing and self._is_awaited):  # the overlay's arrival will ask again
            plan, spot, overlay = self._document.plan, Spot(at, self._document.level), self.overlay
            self._readouts.submit(lambda _: _readout(plan, spot, overlay), self.readout_changed.emit)


def _with_routes(plan: Plan) -> Plan:
    for figure in plan.mansion.figures:
        plan.lap(figure)
    return plan


def _readout(plan: Plan, spot: Spot, overlay: Overlay | None) -> str:
    place = f"{number(spot.at.real, 1)}, {number(spot.at.imag, 1)}  ·  {plan.place_name(*spot)}"
    if not (overlay and overlay.heat.box.holds(spot.at)):
        return place
    heat, layer = overlay.heat, overlay.heat.layer
    if not layer.over_time:
        return f"{place}  ·  {capitalized(explain(plan, heat.name, spot, heat.conditions))}"
    cell = (spot.at - heat.box.origin) * layer.cells_per_inch
    value = heat.values[min(int(cell.imag), len(heat.values) - 1), min(int(cell.real), heat.values.shape[1] - 1)]
    if layer.measure == "blind":
        words = "Nobody ever sees this spot" if value else "Someone sees this spot"
    else:
        amount = describe_phases(value) if layer.measure == "phases" else value_caption(layer.measure, value)
        words = f"{layer.title}: {amount}"
    return f"{place}  ·  {words}, over {counted(heat.conditions.turns, 'turn')}"
