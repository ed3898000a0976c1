"""Undo and redo, as lists of earlier and later values."""

from collections import deque
from typing import Generic, TypeVar

T = TypeVar("T")

MAX_STEPS = 500


class History(Generic[T]):
    """The present value, and the labelled steps that can be undone and redone from it."""

    def __init__(self, present: T) -> None:
        self.present = present
        self._past: deque[tuple[str, T]] = deque(maxlen=MAX_STEPS)
        self._future: list[tuple[str, T]] = []

    @property
    def previous(self) -> T:
        """The value that undo would bring back, or the present one if there is nothing to undo."""
        return self._past[-1][1] if self._past else self.present

    @property
    def undo_label(self) -> str | None:
        return self._past[-1][0] if self._past else None

    @property
    def redo_label(self) -> str | None:
        return self._future[-1][0] if self._future else None

    def record(self, label: str, value: T) -> None:
        """Make a value the present one, as a step that can be undone. Whatever could be redone is dropped."""
        self._past.append((label, self.present))
        self._future.clear()
        self.present = value

    def undo(self) -> None:
        label, earlier = self._past.pop()
        self._future.append((label, self.present))
        self.present = earlier

    def redo(self) -> None:
        label, later = self._future.pop()
        self._past.append((label, self.present))
        self.present = later
