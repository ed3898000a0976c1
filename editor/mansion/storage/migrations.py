"""The path from any released version of the file to today's."""

from collections.abc import Callable
from typing import Any

from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.model.rules import is_rule_of_play
from mansion.model.validation import quote_value

Data = dict[str, Any]

VERSION = 2


def lowest_version(mansion: Mansion) -> int:
    """The lowest version that can hold a mansion. A save writes it, so that older editors open all that they can."""
    if (
        mansion.dismissed_advice
        or any(room.decoy for room in mansion.rooms)
        or any(map(is_rule_of_play, mansion.house_rules))
    ):
        return 2
    return 2 if any(info.tracing and info.tracing.angle for info in mansion.levels) else 1


def _from_version_1(data: Data) -> Data:
    """Version 2 only adds keys, so the data stays as it is, and must not hold them."""
    if "dismissed_advice" in data:
        raise MansionError('"dismissed_advice" is not a known key in version 1; it needs "version": 2')
    rooms = data.get("rooms")
    for entry, room in enumerate(rooms if isinstance(rooms, list) else [], 1):
        if isinstance(room, dict) and "decoy" in room:
            name = f"room {quote_value(room['id'])}" if "id" in room else f'entry {entry} of "rooms"'
            raise MansionError(f'{name}: "decoy" is not a known key in version 1; a chosen decoy needs "version": 2')
    rules = data.get("house_rules")
    for key in filter(is_rule_of_play, rules if isinstance(rules, dict) else ()):
        raise MansionError(f'{quote_value(key)} is not a house rule in version 1; a rule of play needs "version": 2')
    levels = data.get("levels")
    for entry, info in enumerate(levels if isinstance(levels, list) else [], 1):
        if isinstance(info, dict) and isinstance(tracing := info.get("tracing"), dict) and "angle" in tracing:
            fault = '"angle" is not a known key in version 1; a turned tracing needs "version": 2'
            raise MansionError(f'entry {entry} of "levels": {fault}')
    return data


STEPS: dict[int, Callable[[Data], Data]] = {1: _from_version_1}
"""`STEPS[n]` turns the plain data of version n into that of version n + 1. Every new version adds one."""


def upgrade(data: Data, version: int) -> Data:
    """Bring a file's plain data from its version up to the current one. Raises `MansionError` if it is newer."""
    if version > VERSION:
        raise MansionError(
            f'"version" is {version}, but this editor reads up to version {VERSION}: '
            "the file was saved by a newer Mansion Editor"
        )
    for step in range(version, VERSION):
        data = STEPS[step](data)
    return data
