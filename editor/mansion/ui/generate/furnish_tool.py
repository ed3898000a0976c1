"""The tool that furnishes and lights rooms, and the words for what it has done."""

import textwrap
from collections.abc import Callable, Collection, Mapping
from functools import partial

from PySide6.QtCore import Qt

from mansion.audit.bill import bill_of
from mansion.edit.items import remove_items
from mansion.errors import MansionError
from mansion.generate.furnishing.furnish import ALREADY_FURNISHED, FurnishedRoom, Furnishing, furnish, furnishings_in
from mansion.geometry.plane import from_xy
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.marks import Mark, Shape
from mansion.render.theme import DANGER
from mansion.ui.canvas.choice_bar import Choice
from mansion.ui.canvas.highlights import pointer_tag
from mansion.ui.generate.offer_tool import Offer, OfferTool
from mansion.ui.state.workspace import Workspace
from mansion.ui.tools.tool import Gesture, Pointer
from mansion.words import counted, dollars, listed

_MOST_NAMES = 3
_MOST_SHORTFALLS = 3


class FurnishTool(OfferTool):
    """Offers furniture and lights, besides what is there or in its place. A click rearranges one room alone."""

    key, undo_label, busy_label = "furnish", "Furnish", "Arranging the furniture"
    layers = ("Furniture", "Rugs", "Lights")
    widen_label = "Every bare room"
    cursor = Qt.CursorShape.PointingHandCursor

    def __init__(self, workspace: Workspace, refresh: Callable[[], None], accept: Callable[[], None]) -> None:
        super().__init__(workspace, refresh, accept)
        self._room_seeds: dict[str, int] = {}
        self._is_replacing = False

    def job(self) -> Callable[[Progress], Offer]:
        room_ids = [room.id for room in self.rooms] if self.selected_rooms or self._is_replacing else None
        replaced = self._replaceable() if self._is_replacing else ()
        return partial(_furniture_offer, self.mansion, room_ids, replaced, self.seed, self._room_seeds)

    def _replaceable(self) -> set[str]:
        return furnishings_in(self.mansion, {room.id for room in self.rooms}) - self.kept

    @property
    def what_is_kept(self) -> str:
        return super().what_is_kept if self._is_replacing else ""

    def choices(self) -> list[Choice]:
        if self._is_replacing:
            return [Choice("Only add", self._toggle_replacing, "Keep all that is there")]
        tooltip = "Take out the furniture, rugs and flames that are there, unless they are selected or locked"
        replacing = [Choice("Replace", self._toggle_replacing, tooltip)] if self._replaceable() else []
        return [*super().choices(), *replacing]

    def _toggle_replacing(self) -> None:
        self._is_replacing = not self._is_replacing
        self.again()

    def again(self) -> None:
        self.seed, self._room_seeds = self._newest_seed, {}
        super().again()

    @property
    def _newest_seed(self) -> int:
        return max([self.seed, *self._room_seeds.values()])

    @property
    def hint(self) -> str:
        if self.progress is not None or not self.offer:
            return super().hint
        return "Enter accepts, Shift+F rearranges every room, and a click rearranges one. Esc cancels."

    def _offered_room(self, pointer: Pointer) -> FurnishedRoom | None:
        room = self.layout.room_at(pointer.at)
        return next((each for each in self.offer.furnished if each.room == room), None) if self.offer else None

    def press(self, pointer: Pointer) -> Gesture | None:
        if offered := self._offered_room(pointer):
            self._room_seeds = self._room_seeds | {offered.room.id: self._newest_seed + 1}
            self.refresh()
        return None

    def double_click(self, pointer: Pointer) -> None:
        self.press(pointer)

    def marks(self, pointer: Pointer | None, pixel: float) -> list[Mark]:
        """An outline round each room that stays bare, and the price and shortfall of the room under the pointer."""
        rooms = [each.room for each in self.offer.furnished if each.is_bare] if self.offer else []
        marks: list[Mark] = [
            Shape(paths.polygon(from_xy(room.outline)), stroke=DANGER, width=3 * pixel)
            for room in rooms
            if room.level == self.document.level
        ]
        if pointer and (offered := self._offered_room(pointer)):
            parts = (offered.name, dollars(offered.price), offered.shortfall)
            marks += pointer_tag(pointer.at, pointer.view, " · ".join(filter(None, parts)), pixel)
        return marks


def _furniture_offer(
    mansion: Mansion,
    room_ids: list[str] | None,
    replaced: Collection[str],
    seed: int,
    room_seeds: Mapping[str, int],
    progress: Progress,
) -> Offer:
    furnishing = furnish(remove_items(mansion, replaced), room_ids, seed, room_seeds, progress)
    if not furnishing.rooms:
        raise MansionError("there is no bare room to furnish. Select a room to add to it, or replace what is there")
    added = f"Added {furnishing.summary}" if furnishing.items else furnishing.summary
    summary = " ".join([added, *_shortfalls(furnishing)])
    return Offer(furnishing.mansion, describe_furnishing(furnishing, len(replaced)), summary, furnishing.rooms)


def describe_furnishing(furnishing: Furnishing, replaced: int = 0) -> tuple[str, ...]:
    """A few short lines on an arrangement: its price, what is left of the budget, and which rooms go short."""
    return (_price_line(furnishing, replaced), *_shortfalls(furnishing))


def _price_line(furnishing: Furnishing, replaced: int) -> str:
    if not (furnishing.items or replaced):
        return "Nothing to add."
    added = f"{counted(len(furnishing.items), 'item')} in {counted(len(furnishing.done), 'room')}"
    instead = f", in place of {replaced}" if replaced else ""
    return f"{dollars(furnishing.price)} for {added}{instead}: {bill_of(plan_of(furnishing.mansion)).balance}."


def _shortfalls(furnishing: Furnishing) -> list[str]:
    """A line for each reason why rooms stay bare or thin, the bare ones first."""
    names: dict[tuple[bool, str], list[str]] = {}
    for room in sorted(furnishing.rooms, key=lambda room: not room.is_bare):
        if room.shortfall:
            names.setdefault((room.is_bare, room.shortfall), []).append(room.name)
    groups = [*names.items()]
    lines = [_shortfall_line(rooms, is_bare, reason) for (is_bare, reason), rooms in groups[:_MOST_SHORTFALLS]]
    if unlisted := sum(len(rooms) for _, rooms in groups[_MOST_SHORTFALLS:]):
        lines.append(f"And {counted(unlisted, 'more room')}: point at a room to see what it lacks.")
    return lines


def _shortfall_line(names: list[str], is_bare: bool, reason: str) -> str:
    shown = [textwrap.shorten(name, 40, placeholder="…") for name in names[:_MOST_NAMES]]
    if len(names) > _MOST_NAMES:
        shown.append(f"{len(names) - _MOST_NAMES} more")
    if reason == ALREADY_FURNISHED:
        return f"{listed(shown)} {'is' if len(names) == 1 else 'are'} furnished already."
    if not is_bare:
        return f"{listed(shown)} {'is' if len(names) == 1 else 'are'} only partly furnished. {reason}"
    return f"{listed(shown)} {'stays' if len(names) == 1 else 'stay'} bare. {reason}"
