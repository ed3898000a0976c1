"""What is read of a Universal VTT file. Its makers add keys freely, so unknown ones are passed over."""

from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from mansion.errors import MansionError
from mansion.model.field_types import Coordinate, Flag, Numeric, keyword
from mansion.storage.json_text import parse_json, without_repeats
from mansion.storage.validation_messages import describe_errors

MAX_ENTRIES = 20_000
"""The most wall segments, the most portals and the most lights that a map may have."""


class _Record(BaseModel):
    """An object in the file. Its keys may be in any case, and a null is the same as a missing key."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _normalize_keys(cls, data: Any) -> Any:
        """A key that was passed over for a stray space or a capital would lose its walls in silence."""
        if not isinstance(data, dict):
            return data
        return without_repeats([(keyword(key), value) for key, value in data.items() if value is not None])


class Cell(_Record):
    """A point, in cells."""

    x: Coordinate
    y: Coordinate

    @property
    def at(self) -> complex:
        return complex(self.x, self.y)


class Resolution(_Record):
    """Where the picture lies, and how large it is in cells."""

    map_origin: Cell = Cell(x=0, y=0)
    map_size: Cell


class Portal(_Record):
    """A door or a window, between its two ends."""

    bounds: tuple[Cell, Cell]
    closed: Flag = True


class Lamp(_Record):
    """A light, and its radius in cells."""

    position: Cell
    range: Annotated[float, Field(ge=0), Numeric]


class EditorData(_Record):
    """What this editor adds to a map that it exports, so that nothing need be guessed when the map comes back."""

    arches: tuple[tuple[Cell, Cell], ...] = Field(default=(), max_length=MAX_ENTRIES)
    curves: tuple[Annotated[tuple[Cell, ...], Field(min_length=3)], ...] = ()
    """For each portal or arch in a curved wall, the points that it runs through from one of its ends to the other."""


class VttMap(_Record):
    """One level of a map. Its points are in cells, and not yet counted from the origin."""

    resolution: Resolution
    line_of_sight: tuple[tuple[Cell, ...], ...] = ()
    objects_line_of_sight: tuple[Any, ...] = ()
    portals: tuple[Portal, ...] = ()
    lights: tuple[Lamp, ...] = ()
    image: str = Field(default="", repr=False)
    mansion_editor: EditorData | None = None


def decode(raw: bytes) -> VttMap:
    """Read a map from a file's bytes. Raises `MansionError`, naming the place and the cause, if it is malformed."""
    data = parse_json(raw)
    keys = {keyword(key): value for key, value in data.items()} if isinstance(data, dict) else {}
    if keyword(keys.get("format")) == "mansion":
        raise MansionError("this is a mansion already: open it, instead of importing it")
    if "resolution" not in keys:
        raise MansionError('this is not a Universal VTT map: line 1 must begin an object that has a "resolution"')
    lists = {key: value for key, value in keys.items() if isinstance(value, list)}
    walls = sum(max(len(line) - 1, 1) if isinstance(line, list) else 1 for line in lists.get("line_of_sight", ()))
    counts = {"wall segments": walls} | {key: len(lists.get(key, ())) for key in ("portals", "lights")}
    for what, count in counts.items():
        if count > MAX_ENTRIES:
            raise MansionError(f"the map has {count:,} {what}, and the limit is {MAX_ENTRIES:,}")
    try:
        source = VttMap.model_validate(data)
    except ValidationError as error:
        raise MansionError(_place(error.errors()[0]["loc"]) + describe_errors(error).partition("\n")[0]) from error
    if source.mansion_editor and (count := sum(map(len, source.mansion_editor.curves))) > MAX_ENTRIES:
        raise MansionError(f"the map has {count:,} points in curved openings, and the limit is {MAX_ENTRIES:,}")
    return source


def _place(path: tuple[int | str, ...]) -> str:
    if len(path) > 1 and isinstance(path[1], int):
        return f'entry {path[1] + 1} of "{path[0]}": '
    return f'"{path[-2]}": ' if len(path) > 1 else ""
