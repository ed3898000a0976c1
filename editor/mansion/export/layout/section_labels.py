"""Keeps the edge of a map's section from cutting through a room's name."""

from collections.abc import Sequence

from mansion.export.layout.shared_drawing import reach_of
from mansion.geometry.plane import Box
from mansion.render.labels import split_off_labels
from mansion.render.marks import Group, Mark, Marks, placement


def with_whole_names(marks: list[Mark], section: Box, sections: Sequence[Box]) -> Marks:
    """A name across the edge is left to a section that holds it whole or, if none does, moved into this one."""
    kept: Marks = []
    for is_label, run in split_off_labels(marks):
        if not is_label or not (shift := _shift_into(section, plate := reach_of(run[0]))):
            kept += run
        elif section.holds(plate.centre) and all(_shift_into(other, plate) for other in sections):
            kept.append(Group(run, placement(shift)))
    return kept


def _shift_into(outer: Box, inner: Box) -> complex:
    return complex(
        max(0, outer.west - inner.west) + min(0, outer.east - inner.east),
        max(0, outer.north - inner.north) + min(0, outer.south - inner.south),
    )
