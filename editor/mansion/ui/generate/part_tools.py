"""The tools that generate the rooms, the doors and the staff of any house."""

from collections.abc import Callable, Collection
from functools import partial

from PySide6.QtWidgets import QWidget

from mansion.audit.bill import bill_of, price_of
from mansion.audit.check import new_errors
from mansion.generate.plans.dividing import divide_level
from mansion.generate.plans.openings import plan_openings
from mansion.generate.request import suggested_budget
from mansion.generate.staffing.staff import staff_house
from mansion.model.items import Room
from mansion.model.limits import MAX_MONEY
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress
from mansion.ui.generate.difficulty import difficulty_field
from mansion.ui.generate.offer_tool import Offer, OfferTool
from mansion.ui.state.workspace import Workspace
from mansion.ui.widgets.basic import label
from mansion.ui.widgets.controls import NumberField
from mansion.words import capitalized, counted, dollars, listed

_STAFF_SHARE = 0.4
"""The share of a suggested budget that is offered for the people of a house with no budget."""


class RoomsTool(OfferTool):
    """Offers new rooms within the outline of the selected rooms, or of the level on show."""

    key, undo_label, busy_label = "generate_rooms", "Generate rooms", "Planning the rooms"
    widen_label = "Whole level"
    layers = ("Rooms", "Openings", "Furniture", "Rugs", "Lights", "Other fixtures")
    how_to_keep = "To keep some rooms, select the others first."

    @property
    def rooms(self) -> list[Room]:
        on_level = [room for room in self.mansion.rooms if room.level == self.level]
        return [room for room in on_level if room in self.selected_rooms] or on_level

    def job(self) -> Callable[[Progress], Offer]:
        others = {room.id for room in self.mansion.rooms} - {room.id for room in self.rooms}
        return partial(_rooms_offer, self.mansion, self.level, self.seed, self.kept | others)


def _rooms_offer(before: Mansion, level: int, seed: int, kept: Collection[str], progress: Progress) -> Offer:
    after = divide_level(before, level, seed, kept)
    new, old = len({*after.rooms} - {*before.rooms}), len({*before.rooms} - {*after.rooms})
    things = {*before.fixtures, *before.lights} - {*after.fixtures, *after.lights}
    lost = f", and {counted(len(things), 'furnishing')} taken out" if things else ""
    return _offer(before, after, f"{counted(new, 'room')} in place of {old}{lost}")


class DoorsTool(OfferTool):
    """Offers new doors, arches and windows for the selected rooms, or for all."""

    key, undo_label, busy_label = "generate_doors", "Generate doors", "Placing the doors"
    layers = ("Openings",)

    def job(self) -> Callable[[Progress], Offer]:
        kept = self.kept & {opening.id for opening in self.mansion.openings}  # a locked Rooms layer holds no door
        return partial(_doors_offer, self.mansion, {room.id for room in self.selected_rooms}, self.seed, kept)


def _doors_offer(before: Mansion, ids: Collection[str], seed: int, kept: Collection[str], progress: Progress) -> Offer:
    after = plan_openings(before, seed, kept, ids)
    kinds = [opening.kind for opening in {*after.openings} - {*before.openings}]
    plurals = {"door": "doors", "arch": "arches", "window": "windows"}
    new = listed([counted(kinds.count(kind), kind, plural) for kind, plural in plurals.items() if kind in kinds])
    old = len({*before.openings} - {*after.openings})
    change = f"{new or 'No new opening'} in place of {old}" if old else f"{new} added" if new else "No new opening"
    return _offer(before, after, change)


class StaffTool(OfferTool):
    """Offers guards and civilians for the whole house, at a sum and a difficulty that are set above the canvas."""

    key, undo_label, busy_label = "generate_staff", "Generate staff", "Hiring the staff"
    layers = ("People",)

    def __init__(self, workspace: Workspace, refresh: Callable[[], None], accept: Callable[[], None]) -> None:
        super().__init__(workspace, refresh, accept)
        self.selected_rooms = []
        self._spend = self._usual_spend()
        self._difficulty = difficulty_field(refresh, is_short=True)
        self._spend_field = NumberField("Guard this house for $", money=True)
        self._spend_field.setFixedWidth(70)
        self._spend_field.show_value(self._spend)
        self._spend_field.entered.connect(self._set_spend)
        self._spend_field.rejected.connect(workspace.message_posted)
        for finished in (self._spend_field.returnPressed, self._difficulty.activated):
            finished.connect(workspace.focus_requested)  # so that the next Enter accepts

    def _usual_spend(self) -> float:
        """All that the budget leaves for people or, with no budget, what they cost now or would suit the house."""
        plan, kept = self.plan, self.kept
        freed = sum(price_of(each, plan.rules) for each in self.mansion.figures if each.id not in kept)
        if (left := bill_of(plan).left) is not None:
            return max(0, round(left + freed, 2))
        return max(freed, round(_STAFF_SHARE * suggested_budget(len(self.mansion.rooms), self.mansion.house_rules)))

    def _set_spend(self, spend: float) -> None:
        self._spend = min(max(0, spend), MAX_MONEY)
        self._spend_field.show_value(self._spend)
        self.refresh()

    def options(self) -> list[QWidget]:
        return [label(self._spend_field.accessibleName()), self._spend_field, self._difficulty]

    def job(self) -> Callable[[Progress], Offer]:
        return partial(_staff_offer, self.mansion, self._spend, self._difficulty.value, self.seed, self.kept)


def _staff_offer(
    before: Mansion, spend: float, escape: float, seed: int, kept: Collection[str], progress: Progress
) -> Offer:
    after = staff_house(before, spend, escape, seed, kept, progress)
    guards, civilians = {*after.guards} - {*before.guards}, {*after.civilians} - {*before.civilians}
    price = sum(price_of(each, plan_of(after).rules) for each in after.figures if each not in before.figures)
    old = len({*before.figures} - {*after.figures})
    new = f"{counted(len(guards), 'guard')} and {counted(len(civilians), 'civilian')} for {dollars(price)}"
    return _offer(before, after, f"{new}{f', in place of {old}' if old else ''}")


def _offer(before: Mansion, after: Mansion, change: str) -> Offer:
    """An offer that says what changes, how the budget then stands, and whether it breaks any more rules."""
    lines = [f"{change}.", f"{capitalized(bill_of(plan_of(after)).balance)}."]
    if broken := new_errors(plan_of(before), plan_of(after)):
        lines[-1] += f" It breaks {counted(len(broken), 'rule')}: see Findings."
    return Offer(after, tuple(lines), f"{change}.")
