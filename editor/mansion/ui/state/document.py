"""The mansion that is open: its history, its file, the level on show and what is selected."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from mansion.edit.dismissing import forget_deleted
from mansion.edit.dropping import Drop, move_on_from
from mansion.edit.history import History
from mansion.edit.moving import Motion
from mansion.errors import MansionError
from mansion.geometry.plane import Box
from mansion.model.extent import check_limits
from mansion.model.items import Item, levels_of
from mansion.model.mansion import Mansion
from mansion.model.rules import RULEBOOK
from mansion.plan.plan import Plan, plan_of

Edit = Callable[[Mansion], Mansion]
"""A function that makes an edited mansion from a mansion, or raises `MansionError`."""

_LEAST_MARGIN = 1
"""The inches of ground that are always shown round the mansion."""
_KEY_NAMES = {"at": "position", "points": "route"}


class Origin(NamedTuple):
    """The file that a mansion was opened from, or saved to."""

    path: Path
    checksum: str
    """The SHA-256 of the file's contents at that time, by which another program's change is noticed."""


class _Snapshot(NamedTuple):
    """One state of the undo history."""

    mansion: Mansion
    level: int
    """The level on which the edit that led to this state was made."""
    drop: Drop | None = None
    """The move that left rooms lying on others, until the user has said what should happen to them."""


class Document(QObject):
    """The open mansion, with its undo history, file, current level and selection.

    An edit is first previewed: `mansion` and `plan` show it, while `committed` stays as it was. `commit` makes the
    preview an undo step, and `cancel_preview` drops it. Only the GUI thread may use a document.
    """

    changed = Signal()
    """The mansion on show, the level or the selection is different, if only for a preview."""
    committed_changed = Signal()
    """The committed mansion has changed, or has been saved."""
    selection_changing = Signal()
    """The selection or the level is about to change, so what is being typed for it should be finished."""
    opening = Signal()
    """Another mansion is about to replace this one."""
    opened = Signal()
    refused = Signal(str)
    """An edit was refused, for the reason given."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._reset(Mansion(), None)

    def _reset(self, mansion: Mansion, origin: Origin | None) -> None:
        self.history = History(_Snapshot(mansion, 0))
        self.origin = origin
        self._saved: Mansion | None = mansion
        self.plan: Plan = plan_of(mansion)
        self.level = 0
        self.selection: tuple[str, ...] = ()
        self.selects_on_all_levels = False
        self._last_move: Drop | None = None

    def open(self, mansion: Mansion, origin: Origin | None = None, *, unsaved: bool = False) -> None:
        self.opening.emit()
        self._reset(mansion, origin)
        self._saved = None if unsaved else mansion
        self.changed.emit()
        self.committed_changed.emit()
        self.opened.emit()

    def show_instead(self, mansion: Mansion) -> None:
        """Show another mansion with no step of undo, and keep the view. It is for a game, in which doors swing."""
        if mansion != self.committed:
            self.history = History(_Snapshot(mansion, self.level))
            self._show_committed()

    @property
    def mansion(self) -> Mansion:
        """The mansion on show, which includes any preview."""
        return self.plan.mansion

    @property
    def committed(self) -> Mansion:
        """The mansion as of the last undo step, without any preview."""
        return self.history.present.mansion

    @property
    def is_previewing(self) -> bool:
        return self.mansion != self.committed

    @property
    def is_previewing_rooms(self) -> bool:
        """Whether a preview changes any room, which costs far more to follow than other edits do."""
        return self.mansion.rooms != self.committed.rooms

    @property
    def grounds(self) -> Box:
        """The grounds on show. They hold still while rooms are moved about on them, as a change repaints everything."""
        own, held = self.plan.grounds, plan_of(self.committed).grounds
        needed = own.grown(_LEAST_MARGIN - RULEBOOK["grounds.margin"])
        return held if self.is_previewing_rooms and held.holds(needed.corners).all() else own

    @property
    def is_modified(self) -> bool:
        return self.committed != self._saved

    def mark_saved(self, origin: Origin) -> None:
        self.origin, self._saved = origin, self.committed
        self.committed_changed.emit()

    @property
    def selected(self) -> list[Item]:
        return [*filter(None, map(self.plan.items.get, self.selection))]

    def select(self, ids: Iterable[str]) -> None:
        if (ids := tuple(dict.fromkeys(ids))) != self.selection:
            self.selection_changing.emit()
            self.selection = ids
            self.changed.emit()

    @property
    def selectable_levels(self) -> Sequence[int]:
        """The levels that a selection box and Select all reach, the one on show first."""
        others = [level for level in self.plan.levels if level != self.level] if self.selects_on_all_levels else []
        return [self.level, *others]

    def show_level(self, level: int) -> None:
        """Go to a level, and deselect what is not on it unless the selection is meant to span the levels."""
        if level != self.level and level in self.plan.levels:
            self.selection_changing.emit()
            self.level = level
            if not self.selects_on_all_levels:
                self.selection = tuple(item.id for item in self.selected if level in levels_of(item))
            self.changed.emit()

    def preview(self, edit: Edit) -> bool:
        """Show an edit of the committed mansion. One that is refused leaves the last preview, and says why."""
        try:
            mansion = forget_deleted(edit(self.committed))
            check_limits(mansion)
        except MansionError as error:
            self.refused.emit(re.sub(r'^"(\w+)"', lambda key: "the " + _KEY_NAMES.get(key[1], key[1]), str(error)))
            return False
        self._show(mansion)
        return True

    def cancel_preview(self) -> None:
        self._show(self.committed)

    def commit(self, label: str, level: int | None = None) -> None:
        """Make the preview one step of the history, which was taken on that level or else on this one."""
        if self.is_previewing:
            move = self._last_move
            drop = move if move and move.after == self.mansion and move.under else self.drop
            drop = drop if drop and drop.stands_in(self.mansion) else None
            self.history.record(label, _Snapshot(self.mansion, self.level if level is None else level, drop))
            self._show_committed()

    def apply(self, label: str, edit: Edit) -> bool:
        """Preview an edit and commit it as one undo step. The result is False if the edit was refused."""
        level = self.level
        if done := self.preview(edit):
            self.commit(label, level)
        return done

    @property
    def drop(self) -> Drop | None:
        """The move that has left rooms lying on others, if the user has not yet said what should happen to them."""
        return self.history.present.drop

    def moved(self, ids: Collection[str], motion: Motion) -> Mansion:
        """The committed mansion with some items moved by one motion, as `moved_each` moves them."""
        return self.moved_each(dict.fromkeys(ids, motion))

    def moved_each(self, motions: Mapping[str, Motion]) -> Mansion:
        """The committed mansion with items moved, by id. Rooms that lie on each other each keep what is their own."""
        self._last_move = move_on_from(self.committed, self.drop, motions)
        return self._last_move.after

    def settle_drop(self, label: str, edit: Edit) -> bool:
        """Apply an edit that ends any drop. If the drop was the last step, the two are undone as one."""
        if not self.preview(edit):
            return False
        if self.drop and self.drop.after == self.committed:
            self.history.undo()
        if self.is_previewing:
            self.history.record(label, _Snapshot(self.mansion, self.level))
        self.forget_drop()
        return True

    def forget_drop(self) -> None:
        """Leave the rooms as they lie. From here on, a thing belongs to the room that it stands in."""
        self.history.present = self.history.present._replace(drop=None)
        self._show_committed()

    def undo(self) -> None:
        self.level = self.history.present.level
        self.history.undo()
        self._show_committed()

    def redo(self) -> None:
        self.history.redo()
        self.level = self.history.present.level
        self._show_committed()

    def _show_committed(self) -> None:
        items = plan_of(self.committed).items
        self.selection = tuple(each for each in self.selection if each in items)
        self._show(self.committed, always=True)
        self.committed_changed.emit()

    def _show(self, mansion: Mansion, *, always: bool = False) -> None:
        if always or mansion != self.mansion:
            self.plan = plan_of(mansion)
            self.level = min(max(self.level, self.plan.levels[0]), self.plan.levels[-1])
            self.changed.emit()
