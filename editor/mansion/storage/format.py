"""The `.mansion` format: JSON that a person can read, diff and type."""

import json
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from mansion.errors import MansionError
from mansion.model.extent import check_limits
from mansion.model.field_types import keyword
from mansion.model.limits import MAX_CORNERS, MAX_EXTRA_BYTES, MAX_EXTRA_PARTS, MAX_ITEMS, MAX_LEVELS, require_within
from mansion.model.mansion import LISTS, Mansion
from mansion.model.validation import quote_value
from mansion.storage.json_text import count_parts, parse_json, without_repeats
from mansion.storage.migrations import lowest_version, upgrade
from mansion.storage.pictures import picture_size, unpack
from mansion.storage.validation_messages import describe_errors

FORMAT = "mansion"
SUFFIX = ".mansion"


@cache
def adapter() -> TypeAdapter[Mansion]:
    """The pydantic adapter that validates a whole mansion, and gives its schema."""
    return TypeAdapter(Mansion)


def decode(raw: bytes) -> Mansion:
    """Read a mansion from a file's bytes. Raises `MansionError`, naming the place and the cause, if it is malformed."""
    return mansion_from_data(parse_with_clean_keys(raw))


def parse_with_clean_keys(raw: bytes) -> Any:
    """Parse a file's bytes as JSON, and forgive stray spaces in its keys and the spelling of its house rules."""
    return _strip_keys(parse_json(raw))


def mansion_from_data(data: Any) -> Mansion:
    """Make a mansion from a file's parsed data, which is used up. Raises `MansionError` if it is malformed."""
    if not isinstance(data, dict) or "format" not in data:
        raise MansionError(f'this is not a mansion: line 1 must begin an object whose "format" is "{FORMAT}"')
    if keyword(given := data.pop("format")) != FORMAT:
        raise MansionError(f'this is not a mansion: "format" must be "{FORMAT}", not {quote_value(given)}')
    version = read_version(data.pop("version", None))
    data = upgrade(data, version)
    _check_counts(data)
    try:
        mansion = adapter().validate_python(data, by_alias=True, by_name=False)
    except ValidationError as error:
        raise MansionError(describe_errors(error, data)) from error
    check_limits(mansion)
    _check_extra(mansion.extra)
    _check_tracings(mansion)
    return mansion


def _strip_keys(data: Any, owner: str | None = None) -> Any:
    """Remove stray spaces round the keys, except under `extra`. `owner` is the key that holds the data."""
    if isinstance(data, list):
        return [_strip_keys(entry, owner) for entry in data]
    if not isinstance(data, dict) or owner == "extra":
        return data
    keys = [".".join(map(keyword, key.split("."))) if owner == "house_rules" else key.strip() for key in data]
    return without_repeats([(key, _strip_keys(value, key)) for key, value in zip(keys, data.values(), strict=True)])


def read_version(given: Any) -> int:
    """The number that a file gives as its "version". Raises `MansionError` unless it is a whole number from 1."""
    if given is None:
        raise MansionError('"version" is missing')
    text = str(given).strip().removesuffix(".0")
    if not (text.isascii() and text.isdecimal() and len(text) < 10 and int(text) >= 1):
        raise MansionError(f'"version" must be a whole number from 1, not {quote_value(given)}')
    return int(text)


def _check_counts(data: dict[str, Any]) -> None:
    """Refuse far too many entries before validating, which would take long to list millions of faults."""

    def listed(owner: Any, *keys: str) -> list[Any]:
        for key in keys:
            owner = owner.get(key) if isinstance(owner, dict) else None
        return owner if isinstance(owner, list) else []

    items = [item for name in LISTS for item in listed(data, name)]
    require_within(len(items), MAX_ITEMS, "items")
    require_within(len(listed(data, "levels")), MAX_LEVELS, 'entries in "levels"')
    points = sum(len(listed(item, *keys)) for item in items for keys in (["outline"], ["points"], ["route", "points"]))
    if points > MAX_CORNERS + len(items):  # an outline may repeat its first corner
        require_within(points, MAX_CORNERS, "corners and waypoints")


def _check_extra(extra: dict[str, Any]) -> None:
    """Check `extra` against its limits as it will be saved, which may be longer than it was typed."""
    try:
        text = json.dumps(extra, ensure_ascii=False, allow_nan=False)
    except ValueError as error:
        raise MansionError('"extra" holds NaN or an infinity, which JSON does not allow') from error
    require_within(len(text.encode()), MAX_EXTRA_BYTES, 'bytes in "extra"')
    require_within(count_parts(text), MAX_EXTRA_PARTS, 'texts, brackets and commas in "extra"')


def _check_tracings(mansion: Mansion) -> None:
    for info in mansion.levels:
        if info.tracing:
            try:
                picture_size(unpack(info.tracing.image))
            except MansionError as error:
                raise MansionError(f'level {info.level}: the "image" of its tracing {error}') from error


def encode(mansion: Mansion) -> bytes:
    """Make the bytes of a mansion's file, with one item a line and no key that holds its default."""
    entries, data = [], _to_json_data(mansion)
    head = {"$schema": data.pop("json_schema")} if mansion.json_schema else {}
    for key, value in (head | {"format": FORMAT, "version": lowest_version(mansion)} | data).items():
        if isinstance(value, list):
            entries.append(f'  "{key}": [\n' + ",\n".join(f"    {_json_text(item)}" for item in value) + "\n  ]")
        else:
            entries.append(f'  "{key}": {_json_text(value)}')
    return ("{\n" + ",\n".join(entries) + "\n}\n").encode()


def _json_text(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)


def _to_json_data(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, tuple):
        return [_to_json_data(entry) for entry in value if entry is not None]
    if not is_dataclass(value):
        return value
    found = {}
    for field in sorted(
        fields(value), key=lambda field: (field.name not in ("id", "kind"), field.name in ("image", "levels"))
    ):
        default = field.default if field.default_factory is MISSING else field.default_factory()
        held = getattr(value, field.name)
        if field.name == "house_rules":
            held = {key: _to_json_data(held[key]) for key in sorted(held)}
        if held != default or field.name == "kind":
            found[field.name] = _to_json_data(held)
    return found
