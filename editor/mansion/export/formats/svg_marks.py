"""Marks rearranged so that Qt's SVG generator draws them as every other device does."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from mansion.render.marks import Group, Mark, Picture


def for_svg(marks: Iterable[Mark | Group]) -> Iterator[Mark | Group]:
    """The same marks, with each clipped one in its own copy of the groups round it."""
    for mark in marks:
        if isinstance(mark, Group):
            # After an inner clip the generator does not go back to the outer one, so the group is begun afresh.
            for clipped, run in groupby(for_svg(mark.marks), _has_clip):
                members = list(run)
                parts = [[each] for each in members] if clipped else [members]
                yield from (replace(mark, marks=part) for part in parts)
        else:
            yield mark


def _has_clip(mark: Mark | Group) -> bool:
    if isinstance(mark, Group) and any(map(_has_clip, mark.marks)):
        return True
    return isinstance(mark, Group | Picture) and mark.clip is not None
