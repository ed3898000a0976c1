"""Packing cut-outs onto as few sheets as can be found. A size is a complex number: width and height in inches."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from mansion.geometry.plane import Box

FIT_TOLERANCE = 1e-6
"""The inches of rounding error that are forgiven when something just fits."""
_GAPS = (0.15, 0.05, 0.0)
"""Inches between cut-outs. A narrower gap is used only where it saves a sheet."""
_ORDERS: tuple[Callable[[complex], tuple[float, float]], ...] = (
    lambda size: (size.real * size.imag, abs(size)),
    lambda size: (max(size.real, size.imag), abs(size)),
    lambda size: (min(size.real, size.imag), abs(size)),
)


class Cutout(NamedTuple):
    """The paper that one cut-out needs."""

    size: complex
    parts: tuple[Box, ...] = ()
    """The boxes that it really covers, from its top left corner, if others may lie in its hollows."""


class PackedPosition(NamedTuple):
    """Where the packer put one cut-out. `at` is its top left corner on the sheet."""

    cutout_index: int
    """The index of the cut-out."""
    at: complex
    turned: bool
    """Whether the cut-out is turned a quarter anticlockwise."""


def pack_cutouts(cutouts: Sequence[Cutout], sheet: complex) -> list[list[PackedPosition]]:
    """The positions of the cut-outs on each sheet. Every size must fit the sheet one way round or the other.

    This is the best of several runs of the maximal-rectangles heuristic, largest first.
    """
    orders = [sorted(range(len(cutouts)), key=lambda which: by(cutouts[which].size), reverse=True) for by in _ORDERS]
    attempts = product(_GAPS, (False, True), orders)
    return min((_pack_in_order(cutouts, sheet, gap, order, eager) for gap, eager, order in attempts), key=len)


def _pack_in_order(
    cutouts: Sequence[Cutout], sheet: complex, gap: float, order: list[int], eager: bool
) -> list[list[PackedPosition]]:
    """Pack the cut-outs once, in the given order.

    An `eager` run turns a cut-out whenever it then fits more snugly, and any other only when it must.
    """
    padding = complex(gap, gap)
    sheets: list[list[PackedPosition]] = []
    spaces: list[list[Box]] = []
    full_before: dict[complex, int] = {}
    for which in order:
        size = cutouts[which].size + padding
        index = full_before.get(size, 0)
        while True:
            if index == len(sheets):
                sheets.append([])
                spaces.append([Box(0, 0, sheet.real + gap, sheet.imag + gap)])
            if fits := [*_fits(size, spaces[index])]:
                break
            if not sheets[index]:
                raise ValueError(f"{cutouts[which].size} is larger than the sheet")
            index += 1
        full_before[size] = index
        _, turned, taken = min(fits, key=lambda fit: fit[:2] if eager else (fit[1], fit[0]))
        sheets[index].append(PackedPosition(which, taken.origin, turned))
        for box in _covered_boxes(cutouts[which], taken.origin, turned, gap) or [taken]:
            spaces[index] = _spaces_left(spaces[index], box)
    return sheets


def _covered_boxes(cutout: Cutout, at: complex, turned: bool, gap: float) -> list[Box]:
    corners = (-1j * (box.corners - cutout.size.real) if turned else box.corners for box in cutout.parts)
    boxes = (Box.around(each + at) for each in corners)
    return [box._replace(east=box.east + gap, south=box.south + gap) for box in boxes]


def _fits(size: complex, spaces: list[Box]) -> Iterator[tuple[float, bool, Box]]:
    """Each way to fit a size into a space: the room left on its tighter side, whether it is turned, and its box."""
    for west, north, east, south in spaces:
        for turned, width, height in ((False, size.real, size.imag), (True, size.imag, size.real)):
            if (left := min(east - west - width, south - north - height)) >= -FIT_TOLERANCE:
                yield left, turned, Box(west, north, west + width, north + height)


def _spaces_left(spaces: list[Box], taken: Box) -> list[Box]:
    """The largest empty rectangles that are left once a box is taken. A space that was not cut is still one of them."""
    parts: dict[Box, None] = {}
    inner = taken.grown(-FIT_TOLERANCE)
    for space in spaces:
        if space.meets(inner):
            beside = (
                space._replace(east=taken.west),
                space._replace(west=taken.east),
                space._replace(south=taken.north),
                space._replace(north=taken.south),
            )
            parts |= dict.fromkeys(part for part in beside if min(part.width, part.height) > FIT_TOLERANCE)
        else:
            parts[space] = None
    whole = set(spaces)
    return [part for part in parts if part in whole or not _is_covered(part, parts)]


def _is_covered(part: Box, others: Iterable[Box]) -> bool:
    west, north, east, south = part
    return any(
        other[0] <= west and other[1] <= north and other[2] >= east and other[3] >= south and other is not part
        for other in others
    )
