"""House rules in a file of their own, which a group can pass round."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from mansion.errors import MansionError
from mansion.model.field_types import keyword
from mansion.model.validation import quote_value
from mansion.storage import format as mansion_format
from mansion.storage import migrations
from mansion.storage.atomic import write
from mansion.storage.files import errors_prefixed_with
from mansion.storage.json_text import read_bytes
from mansion.words import did_you_mean

FORMAT = "mansion_house_rules"
VERSION = 1
SUFFIX = ".json"
_KEYS = ("format", "version", "house_rules")


def load_house_rules(path: Path) -> dict[str, float]:
    """Read the rules in a house rules file or a mansion. Raises `MansionError`, naming the file and the cause."""
    with errors_prefixed_with(path):
        data = mansion_format.parse_with_clean_keys(read_bytes(path))
        if not isinstance(data, dict) or "format" not in data:
            raise MansionError(f'these are not house rules: line 1 must begin an object whose "format" is "{FORMAT}"')
        if keyword(data["format"]) != mansion_format.FORMAT:
            _check_top_level(data)
            data = {"format": mansion_format.FORMAT, "version": migrations.VERSION, "house_rules": data["house_rules"]}
        return dict(mansion_format.mansion_from_data(data).house_rules)


def _check_top_level(data: dict[str, Any]) -> None:
    """Raise `MansionError` unless the data has the format, the version and the keys of a house rules file."""
    if keyword(data["format"]) != FORMAT:
        raise MansionError(f'these are not house rules: "format" must be "{FORMAT}", not {quote_value(data["format"])}')
    if (version := mansion_format.read_version(data.get("version"))) > VERSION:
        raise MansionError(
            f'"version" is {version}, but this editor reads house rules up to version {VERSION}: '
            "the file was saved by a newer Mansion Editor"
        )
    for key in data:
        if key not in _KEYS:
            raise MansionError(f"{quote_value(key)} is not a known key{did_you_mean(key, _KEYS)}")
    if "house_rules" not in data:
        raise MansionError('"house_rules" is missing')


def save_house_rules(house_rules: Mapping[str, float], path: Path) -> None:
    """Write a house rules file with one rule a line, or raise `MansionError` and leave the old file as it was."""
    numbers = {key: int(value) if value == int(value) else value for key, value in sorted(house_rules.items())}
    text = json.dumps({"format": FORMAT, "version": VERSION, "house_rules": numbers}, indent=2)
    write(path, f"{text}\n".encode())
