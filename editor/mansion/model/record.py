"""The decorator that makes a frozen, checked record."""

from collections.abc import Callable
from dataclasses import field, fields
from functools import cache, wraps
from typing import Any, TypeVar, cast, dataclass_transform

from pydantic import ConfigDict, ValidationError
from pydantic.dataclasses import dataclass

from mansion.errors import MansionError
from mansion.model.validation import describe_faults

T = TypeVar("T")

_STRICT = ConfigDict(extra="forbid", allow_inf_nan=False, validate_by_name=True)


@dataclass_transform(frozen_default=True, kw_only_default=True, field_specifiers=(field,))
def record(declared: type[T]) -> type[T]:
    """Make a frozen dataclass that takes keywords, checks them, and raises `MansionError` for a bad one."""
    made: Any = dataclass(declared, frozen=True, slots=True, kw_only=True, config=_STRICT)
    validate = made.__init__

    @wraps(validate)
    def checked_init(self: T, **values: object) -> None:
        try:
            validate(self, **values)
        except ValidationError as error:
            raise MansionError(describe_faults(error, lambda _: (each.name for each in fields(made)))) from None

    made.__init__ = checked_init
    return cast(type[T], made)


def replace_unchecked(original: T, **values: object) -> T:
    """`dataclasses.replace` without the checks, for edits of many records whose new values are known to pass them."""
    kind: Any = type(original)
    copy: T = object.__new__(kind)
    for name, set_field in _field_setters(kind):
        set_field(copy, values[name] if name in values else getattr(original, name))
    return copy


@cache
def _field_setters(kind: Any) -> list[tuple[str, Callable[[Any, object], None]]]:
    """Each field's name, and the function that fills its slot although the record is frozen."""
    return [(each.name, getattr(kind, each.name).__set__) for each in fields(kind)]
