"""Sets of furniture that are placed as one, such as a table and its chairs."""

from dataclasses import dataclass, replace

from mansion.geometry.plane import Box, Pair, Points, pair, point, rotation
from mansion.geometry.rectangles import rectangle_corners
from mansion.model.furniture_styles import STYLES
from mansion.model.items import Fixture

_FACING_WEST, _FACING_NORTH, _FACING_EAST = 90, 180, 270


@dataclass(frozen=True)
class SetPiece:
    """One rectangle of a set, placed about the set's centre while the set has its back to the north."""

    style: str
    """A style of furniture, or "" for a rug."""
    offset: Pair
    angle: float
    size: Pair

    @property
    def corners(self) -> Points:
        """Its four corners about the set's centre."""
        return rectangle_corners(point(self.offset), self.size, self.angle)

    def as_fixture(self, id: str, centre: complex, angle: float, level: int) -> Fixture:
        """The piece as a fixture, when its set is centred on that point and turned clockwise by that angle."""
        return Fixture(
            id=id,
            level=level,
            kind="furniture" if self.style else "rug",
            at=pair(centre + point(self.offset) * rotation(angle)),
            size=self.size,
            angle=round(angle + self.angle, 4) % 360,
            style=self.style,
        )


@dataclass(frozen=True)
class FurnitureSet:
    """Pieces that belong together. The first is the main one, which the others stand round."""

    name: str
    pieces: tuple[SetPiece, ...]
    size: Pair
    """The width and depth of the box round the pieces, whose middle is the set's centre."""
    backs_onto_wall: bool
    rug: SetPiece | None = None
    """The rug that the furnisher may lay under it."""

    @property
    def fixtures(self) -> list[Fixture]:
        """Its pieces as fixtures about the origin, each with its style for an id."""
        return [piece.as_fixture(piece.style, 0, 0, 0) for piece in self.pieces]


def _piece(style: str, x: float = 0, y: float | None = None, angle: float = 0, size: Pair | None = None) -> SetPiece:
    """A piece centred on x and y. Without a y, its back is on the line y = 0."""
    size = size or STYLES[style].size
    return SetPiece(style, (x, size[1] / 2 if y is None else y), angle, size)


def _rug(y: float, width: float, depth: float) -> SetPiece:
    return SetPiece("", (0, y), 0, (width, depth))


def _set(name: str, *pieces: SetPiece, wall: bool = True, rug: SetPiece | None = None) -> FurnitureSet:
    """A set of those pieces, with their offsets measured again from its centre."""
    box = Box.around(corner for piece in pieces for corner in piece.corners.tolist())

    def centred(piece: SetPiece) -> SetPiece:
        return replace(piece, offset=pair(point(piece.offset) - box.centre))

    size = pair(complex(box.width, box.height))
    return FurnitureSet(name, tuple(map(centred, pieces)), size, wall, centred(rug) if rug else None)


def single_piece(style: str, size: Pair | None = None) -> FurnitureSet:
    """A set of just one piece, at its style's usual size unless another is given."""
    return _set(style, _piece(style, size=size), wall=STYLES[style].backs_onto_wall)


def _dining_table(name: str, chairs_a_side: int, *, end_chairs: bool) -> FurnitureSet:
    length = 0.85 * chairs_a_side + 0.3
    across = [0.85 * (index - (chairs_a_side - 1) / 2) for index in range(chairs_a_side)]
    chairs = [_piece("chair", x, y, angle) for x in across for y, angle in ((-0.85, 0), (0.85, _FACING_NORTH))]
    if end_chairs:
        end = length / 2 + 0.3
        chairs += [_piece("chair", -end, 0, _FACING_EAST), _piece("chair", end, 0, _FACING_WEST)]
    rug = _rug(0, round(length + (1.7 if end_chairs else 0.8), 2), 2.8)
    return _set(name, _piece("table", 0, 0, size=(round(length, 2), 1.1)), *chairs, wall=False, rug=rug)


_SINGLE_BED = (1, 2)
_SMALL_TABLE = (0.6, 0.6)
_NIGHTSTANDS = _piece("nightstand", -1.05), _piece("nightstand", 1.05)

SETS = {
    each.name: each
    for each in (
        _set("grand_bed", _piece("bed"), *_NIGHTSTANDS, _piece("chest", 0, 2.3), rug=_rug(1.85, 2.8, 2.2)),
        _set("bed_and_nightstands", _piece("bed"), *_NIGHTSTANDS, rug=_rug(1.7, 2.6, 1.8)),
        _set("bed_and_nightstand", _piece("bed"), _NIGHTSTANDS[1], rug=_rug(1.8, 2.1, 1.6)),
        _set("single_bed", _piece("bed", size=_SINGLE_BED), _piece("nightstand", 0.8)),
        _set("bed_and_footlocker", _piece("bed", size=(0.9, 1.8)), _piece("chest", 0, 2.03, size=(0.75, 0.38))),
        _dining_table("table_for_twelve", 5, end_chairs=True),
        _dining_table("table_for_eight", 3, end_chairs=True),
        _dining_table("table_for_six", 3, end_chairs=False),
        _dining_table("table_for_four", 2, end_chairs=False),
        _set(
            "round_table_for_four",
            _piece("round_table", 0, 0),
            _piece("chair", 0, -0.8),
            _piece("chair", 0.8, 0, _FACING_WEST),
            _piece("chair", 0, 0.8, _FACING_NORTH),
            _piece("chair", -0.8, 0, _FACING_EAST),
            wall=False,
            rug=_rug(0, 2.6, 2.6),
        ),
        _set("centre_table", _piece("round_table", 0, 0), wall=False, rug=_rug(0, 2.4, 2.4)),
        _set(
            "table_for_two",
            _piece("round_table", 0, 0, size=(0.8, 0.8)),
            _piece("chair", -0.7, 0, _FACING_EAST),
            _piece("chair", 0.7, 0, _FACING_WEST),
            wall=False,
        ),
        _set(
            "table_and_benches",
            _piece("table", 0, 0, size=(2, 0.8)),
            _piece("bench", 0, -0.68, size=(1.7, 0.4)),
            _piece("bench", 0, 0.68, _FACING_NORTH, (1.7, 0.4)),
            wall=False,
        ),
        _set(
            "fireside_suite",
            _piece("fireplace"),
            _piece("sofa", 0, 2.95, _FACING_NORTH),
            _piece("armchair", -1.3, 1.65, _FACING_EAST),
            _piece("armchair", 1.3, 1.65, _FACING_WEST),
            _piece("round_table", 0, 1.75, size=(0.75, 0.75)),
            rug=_rug(1.9, 3, 2.2),
        ),
        _set("fireside_sofa", _piece("fireplace"), _piece("sofa", 0, 2, _FACING_NORTH), rug=_rug(1.35, 2.3, 1.3)),
        _set(
            "fireside_chairs",
            _piece("fireplace"),
            _piece("armchair", -0.85, 1.5, 225),
            _piece("armchair", 0.85, 1.5, 135),
            rug=_rug(1.4, 2.2, 1.4),
        ),
        _set(
            "sofa_and_armchairs",
            _piece("sofa"),
            _piece("armchair", -1.15, 1.4, _FACING_EAST),
            _piece("armchair", 1.15, 1.4, _FACING_WEST),
            _piece("round_table", 0, 1.4, size=(0.75, 0.75)),
            rug=_rug(1.35, 2.7, 1.8),
        ),
        _set(
            "armchairs_and_table",
            _piece("armchair", -0.75),
            _piece("round_table", 0, 0.35, size=_SMALL_TABLE),
            _piece("armchair", 0.75),
        ),
        _set("desk_and_chair", _piece("desk"), _piece("chair", 0, 1.05, _FACING_NORTH)),
        _set(
            "desk_with_visitors",
            _piece("desk", 0, 0, _FACING_NORTH, (1.75, 0.8)),
            _piece("armchair", 0, -0.83),
            _piece("chair", -0.5, 0.85, _FACING_NORTH),
            _piece("chair", 0.5, 0.85, _FACING_NORTH),
            wall=False,
            rug=_rug(-0.05, 2.6, 2.8),
        ),
        _set("piano_and_seat", _piece("piano"), _piece("chair", 0, 1.8, _FACING_NORTH), wall=False),
        _set("row_of_chairs", *(_piece("chair", x) for x in (0, -0.65, 0.65))),
        _set("stove_and_worktop", _piece("stove"), _piece("workbench", 1.42, size=(1.25, 0.65))),
        _set("barrels", _piece("barrel"), _piece("barrel", 0.8)),
        _set(
            "stores",
            _piece("crate", size=(0.85, 0.85)),
            _piece("crate", 0.8, size=(0.65, 0.65)),
            _piece("barrel", -0.05, 1.27),
        ),
        _set("bench_and_plants", _piece("bench"), *(_piece("plant", x, size=(0.6, 0.6)) for x in (-1.15, 1.15))),
    )
}
"""Every set by its name."""
