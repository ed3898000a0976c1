"""Keeps the routes, the overlay, the findings and the readout following the mansion, in the background."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from mansion.audit.check import findings
from mansion.audit.finding import Finding
from mansion.fields.conditions import Conditions
from mansion.geometry.plane import Box
from mansion.model.mansion import Mansion
from mansion.overlays.explain import describe_phases, explain
from mansion.overlays.layers import LAYERS, Heatmap, drawable_heatmap, heatmap
from mansion.overlays.light_draft import with_kept_bands
from mansion.plan.plan import Plan, plan_of
from mansion.plan.walking import Spot
from mansion.progress import Progress
from mansion.render.captions import value_caption
from mansion.ui.jobs.job_queue import JobQueue
from mansion.ui.jobs.tasks import CoverageResult, coverage_job
from mansion.ui.state.document import Document
from mansion.ui.state.view_state import ViewController
from mansion.words import capitalized, counted, number

_MOST_ROOMS_RELIT = 30
"""If an edit changes more rooms than this, a draft of the light is shown while its shapes are worked out."""


class OverlayResult(NamedTuple):
    """An overlay's heatmap, with the plan that it was worked out on."""

    heat: Heatmap
    plan: Plan
    """The plan that the heatmap belongs to, which during a drag may be a moment behind the document's."""
    headline: str = ""


_Work = Callable[[Progress], OverlayResult]


class LiveAnalysis(QObject):
    """Submits jobs as the document and the view change, and holds their latest results for the GUI thread.

    During a preview the overlay follows at once, while the findings, and routes that must find a new way, wait for a
    pause. The light's sharp shapes are too slow to follow walls, so it is drafted from cells until those have settled.
    """

    routes_changed = Signal()
    overlay_changed = Signal()
    findings_changed = Signal()
    readout_changed = Signal(str)

    def __init__(self, document: Document, view: ViewController) -> None:
        super().__init__(document)
        self._document, self._view = document, view
        self.routed_plan = document.plan
        """The latest plan whose routes are known. While walls or furniture move, it may be a moment behind."""
        self.overlay: OverlayResult | None = None
        self.findings: list[Finding] = []
        self.audited_mansion: Mansion | None = None
        """The mansion that the findings are about."""
        self._route_queue, self._overlay_queue = JobQueue(self), JobQueue(self)
        self._audit_queue, self._readout_queue = JobQueue(self), JobQueue(self)
        self._sharp_queue = JobQueue(self)
        self._sharp: OverlayResult | None = None
        """The latest light that was not a draft, while light is on show."""
        self.coverage_queue = JobQueue(self, use_worker=True)
        self._requested_overlay: object = None
        self._is_overlay_pending = False
        self._latest_plan: Plan | None = None
        self._pointer: complex | None = None
        document.changed.connect(self._refresh)
        document.opening.connect(self._forget)
        view.changed.connect(self._refresh)
        for gave_up in (self.coverage_queue.abandoned, self.coverage_queue.refused):
            gave_up.connect(lambda: view.set(overlay=None))

    def _forget(self) -> None:
        for queue in (self._route_queue, self._overlay_queue, self._sharp_queue, self._audit_queue):
            queue.cancel()
        self.routed_plan, self._requested_overlay, self._latest_plan = plan_of(Mansion()), None, None
        self.point_at(None)
        self._show(None)

    def _refresh(self) -> None:
        self._refresh_overlay()
        if (plan := self._document.plan) is not self._latest_plan:
            self._latest_plan = plan
            routed, is_previewing = self.routed_plan, self._document.is_previewing
            if not plan.mansion.figures or (routed.mansion.figures and _have_same_walks(plan, routed)):
                self._route_queue.cancel()
                self._audit(plan, after_pause=is_previewing)
            else:
                self._audit_queue.cancel()
                waits = is_previewing and bool(routed.mansion.figures)  # the first figure is shown as it is placed
                self._route_queue.submit(partial(_with_routes, plan), self._take_routes, after_pause=waits)

    def _take_routes(self, plan: Plan) -> None:
        self._audit(plan)
        self.routes_changed.emit()

    def _audit(self, routed_plan: Plan, *, after_pause: bool = False) -> None:
        self.routed_plan = routed_plan
        take = partial(self._take_findings, routed_plan.mansion)
        self._audit_queue.submit(lambda _: findings(routed_plan), take, after_pause=after_pause)

    def _take_findings(self, mansion: Mansion, found: list[Finding]) -> None:
        self.findings, self.audited_mansion = found, mansion
        self.findings_changed.emit()

    def _refresh_overlay(self) -> None:
        document, view_state = self._document, self._view.state
        name, level, conditions = view_state.overlay, document.level, view_state.conditions
        slow = name is not None and LAYERS[name].over_time
        plan = plan_of(document.committed) if slow else document.plan
        if slow:
            conditions = replace(conditions, phase=0)
        asked = (name, level, name and (plan, conditions), not slow and document.is_previewing_rooms)
        if asked == self._requested_overlay:
            return
        self._requested_overlay, self._is_overlay_pending = asked, name is not None and not slow
        self.coverage_queue.cancel()
        self._sharp_queue.cancel()
        if not (self.overlay and (self.overlay.heat.name, self.overlay.heat.level) == (name, level)):
            self._show(None)
        if name and slow and level in plan.levels:
            work = partial(coverage_job, plan.mansion, name, level, conditions)
            title = f"Working out {LAYERS[name].title.lower()}"
            self.coverage_queue.submit(work, partial(self._take_coverage, plan), title)
        elif name and not slow:
            cells = partial(_from_cells, plan, name, level, conditions, document.grounds, self._sharp)
            shapes = partial(_with_shapes, plan, level, conditions) if name == "light" else None
            if shapes and not self._needs_draft():
                self._overlay_queue.submit(shapes, self._take_sharp)
            else:
                later = None if document.is_previewing_rooms else shapes
                self._overlay_queue.submit(cells, partial(self._take_cells, asked, later))

    def _needs_draft(self) -> bool:
        """Whether the light's shapes would come too late, since rooms are being moved or many have changed."""
        document = self._document
        if document.is_previewing_rooms:
            return True
        lit = {room.outline for room in self._sharp.plan.rooms(document.level)} if self._sharp else set()
        return sum(room.outline not in lit for room in document.plan.rooms(document.level)) > _MOST_ROOMS_RELIT

    def _take_cells(self, asked: object, shapes: _Work | None, overlay: OverlayResult) -> None:
        self._take(overlay)
        if shapes and asked == self._requested_overlay:
            self._sharp_queue.submit(shapes, self._take_sharp, after_pause=self._document.is_previewing)

    def _take_sharp(self, overlay: OverlayResult) -> None:
        self._take(overlay)
        self._sharp = overlay if self.overlay is overlay else None

    def _take_coverage(self, plan: Plan, found: CoverageResult) -> None:
        self._take(OverlayResult(found.heat, plan, found.headline))

    def _take(self, overlay: OverlayResult) -> None:
        self._is_overlay_pending = False
        if (overlay.heat.name, overlay.heat.level) == (self._view.state.overlay, self._document.level):
            self._show(overlay)

    def _show(self, overlay: OverlayResult | None) -> None:
        if not overlay:
            self._sharp = None
        if overlay or self.overlay:
            self.overlay = overlay
            self.overlay_changed.emit()
            self.point_at(self._pointer)

    def point_at(self, at: complex | None) -> None:
        """Work out the readout for a place on the level on show, or clear it."""
        self._pointer = at
        if at is None:
            self._readout_queue.cancel()
            self.readout_changed.emit("")
        elif not (self._document.is_previewing and self._is_overlay_pending):  # the overlay's arrival will ask again
            plan, spot, overlay = self._document.plan, Spot(at, self._document.level), self.overlay
            waits = self._document.is_previewing_rooms
            self._readout_queue.submit(
                lambda _: _readout(plan, spot, overlay), self.readout_changed.emit, after_pause=waits
            )


def _with_shapes(plan: Plan, level: int, conditions: Conditions, progress: Progress) -> OverlayResult:
    return OverlayResult(drawable_heatmap(plan, "light", level, conditions, progress), plan)


def _from_cells(
    plan: Plan, name: str, level: int, conditions: Conditions, box: Box, sharp: OverlayResult | None, progress: Progress
) -> OverlayResult:
    """An overlay as cells. A draft of the light keeps those shapes of the `sharp` one that still hold."""
    heat = heatmap(plan, name, level, conditions, progress, box)
    if sharp:
        heat = with_kept_bands(heat, plan.layout(level), sharp.heat, sharp.plan.layout(level))
    return OverlayResult(heat, plan)


def _have_same_walks(plan: Plan, other: Plan) -> bool:
    """Whether figures find their way alike in two plans. Other rooms rule it out before any walls are worked out."""
    return plan.mansion.rooms == other.mansion.rooms and plan.pathfinder is other.pathfinder


def _with_routes(plan: Plan, progress: Progress) -> Plan:
    for done, figure in enumerate(plan.mansion.figures):
        progress(done / len(plan.mansion.figures))
        plan.lap(figure)
    return plan


def _readout(plan: Plan, spot: Spot, overlay: OverlayResult | None) -> str:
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
