"""The kinds of value that records hold, read as forgivingly as is safe."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from mansion.model.limits import MAX_COORDINATE, MAX_LEVEL, MAX_NAME, MAX_SIZE


def keyword(value: Any) -> Any:
    """A kind as the format spells it: "Master Bedroom " becomes `master_bedroom`. What is not text is left as it is."""
    return re.sub(r"[\s-]+", "_", value.strip().lower()) if isinstance(value, str) else value


def _numeric(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def _trimmed(value: Any) -> Any:
    return value.strip() if isinstance(value, str) else value


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("must not be empty")
    return text


Keyword = BeforeValidator(keyword)
Numeric = BeforeValidator(_numeric)

Id = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_not_blank)]
Name = Annotated[str, Field(max_length=MAX_NAME), BeforeValidator(lambda value: "" if value is None else value)]
Flag = Annotated[bool, BeforeValidator(_trimmed)]
Coordinate = Annotated[float, Field(ge=-MAX_COORDINATE, le=MAX_COORDINATE), Numeric]
Length = Annotated[float, Field(ge=0.01, le=MAX_SIZE), Numeric]
Degrees = Annotated[float, Field(ge=-36_000, le=36_000), Numeric]
Level = Annotated[int, Field(ge=-MAX_LEVEL, le=MAX_LEVEL), Numeric]
Phase = Annotated[int, Field(ge=0, le=1_000_000), Numeric]
Position = tuple[Coordinate, Coordinate]
"""A point as (x, y) in table inches, with x running east and y south."""
