"""The engine's records as JSON data, whole or as what changed, and the pydantic types that read them back.

A record is an object whose keys are the names of its fields, without those that hold their default. So the names and
the defaults of the records in `state.py`, `events.py` and `dice.py` are part of the `.game` format.
"""

from functools import cache
from typing import Annotated, Any, Literal, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationInfo, create_model

from mansion.fields.conditions import MAX_SPEED
from mansion.game.dice import SIDES
from mansion.game.state import MAX_HEALTH, MAX_SOUND, FigureState, GameState, ThiefState
from mansion.geometry.plane import point
from mansion.model.field_types import Numeric
from mansion.model.limits import MAX_COORDINATE, MAX_NOTE

Changes = dict[str, Any]
"""The new values of some of a record's fields. Where a field holds a record or people, it is their changes."""

CONFIG = ConfigDict(extra="forbid", allow_inf_nan=False)
_LARGEST = 1_000_000
_PEOPLE = {"thieves": ThiefState, "figures": FigureState}


def _number(kind: type, least: float, most: float) -> Any:
    return Annotated[kind, Field(ge=least, le=most), Numeric]


def _existing_level(level: int, info: ValidationInfo) -> int:
    if level not in (info.context or ()):
        raise ValueError(f"is {level}, and the mansion has no such level")
    return level


# The grounds, and what an arrow is shot at, may lie beyond anything that can be placed.
_Coordinate = _number(float, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE)
StoredPoint: Any = Annotated[tuple[_Coordinate, _Coordinate], AfterValidator(point)]  # type: ignore[valid-type]
_BY_TYPE: dict[object, Any] = {
    complex: StoredPoint,
    float: _number(float, -_LARGEST, _LARGEST),
    int: _number(int, -_LARGEST, _LARGEST),
    str: Annotated[str, Field(max_length=MAX_NOTE)],
}
_BY_KEY: dict[str, Any] = {
    **dict.fromkeys(("level", "mapped_level"), Annotated[int, Numeric, AfterValidator(_existing_level)]),
    **dict.fromkeys(("phase", "phases", "phases_walked", "contacts"), _number(int, 0, _LARGEST)),
    "inches": _number(float, 0, _LARGEST),
    "health": _number(float, 0, MAX_HEALTH),
    "speed": _number(int, 1, MAX_SPEED),
    "moved_at": _number(int, 0, MAX_SPEED),
    "value": _number(int, 0, MAX_SOUND),
    "needs": _number(int, 1, SIDES),
    "hits": _number(int, 1, SIDES),
    "faces": tuple[_number(int, 1, SIDES), ...],  # type: ignore[misc]
}
"""The fields that may hold less than their type allows."""


def _is_record(kind: Any) -> bool:
    return hasattr(kind, "_fields")


@cache
def stored(kind: Any) -> Any:
    """The type that reads a whole value of a kind. Validate it with the mansion's levels as the context."""
    if _is_record(kind):
        fields = {key: _BY_KEY.get(key) or stored(hint) for key, hint in get_type_hints(kind).items()}
        required = fields.keys() - kind._field_defaults
        return Annotated[_model(kind, fields, required), AfterValidator(lambda read: kind(**_given(read)))]
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (None, Literal):
        return _BY_TYPE.get(kind, kind)
    if origin in (tuple, frozenset):
        return origin[tuple(map(stored, parts))]
    first, *others = map(stored, parts)
    for other in others:
        first |= other
    return first


@cache
def stored_changes(kind: Any) -> Any:
    """The type that reads the `Changes` to a kind of record."""
    fields = {}
    for key, hint in get_type_hints(kind).items():
        if kind is GameState and key in _PEOPLE:
            fields[key] = dict[str, stored_changes(_PEOPLE[key])]  # type: ignore[misc]
        elif key != "id":
            fields[key] = stored_changes(hint) if _is_record(hint) else _BY_KEY.get(key) or stored(hint)
    return Annotated[_model(kind, fields, set()), AfterValidator(_given)]


def _model(kind: type, fields: dict[str, Any], required: set[str]) -> type[BaseModel]:
    declared: dict[str, Any] = {key: (hint, ... if key in required else None) for key, hint in fields.items()}
    return create_model(kind.__name__, __config__=CONFIG, **declared)


def _given(read: BaseModel) -> Changes:
    return {key: getattr(read, key) for key in read.model_fields_set}


def to_data(value: Any) -> Any:
    """A record, or anything in one, as JSON data."""
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, complex):
        return [to_data(value.real), to_data(value.imag)]
    if _is_record(value):
        defaults = value._field_defaults
        return {key: to_data(held) for key, held in value._asdict().items() if held != defaults.get(key, ...)}
    if isinstance(value, tuple):
        return [*map(to_data, value)]
    return sorted(value) if isinstance(value, frozenset) else value


def changes_to_data(before: Any, after: Any) -> dict[str, Any]:
    """What differs between two records of one kind, as JSON data. Thieves and figures are listed by their ids."""
    found: dict[str, Any] = {}
    nested = _record_fields(after.__class__)
    for key, was, now in zip(after._fields, before, after, strict=True):
        if was == now:
            continue
        if key in _PEOPLE:
            found[key] = {new.id: changes_to_data(old, new) for old, new in zip(was, now, strict=True) if old != new}
        else:
            found[key] = changes_to_data(was, now) if key in nested else to_data(now)
    return found


@cache
def _record_fields(kind: type) -> set[str]:
    """The fields of a kind of record that always hold another record."""
    return {key for key, hint in get_type_hints(kind).items() if _is_record(hint)}


def with_changes(record: Any, changes: Changes) -> Any:
    """The record with its changes made. Whatever they leave alone is shared with it."""
    values = dict(changes)
    for key, change in changes.items():
        if key in _PEOPLE:
            people = getattr(record, key)
            values[key] = tuple(with_changes(each, change[each.id]) if each.id in change else each for each in people)
        elif isinstance(change, dict):
            values[key] = with_changes(getattr(record, key), change)
    return record._replace(**values)
