"""Messages about a malformed file that name the item as well as the cause."""

from dataclasses import fields
from functools import partial
from typing import Any, get_args

from pydantic import ValidationError

from mansion.model.items import Item, Skills
from mansion.model.kinds import LineKind
from mansion.model.mansion import LevelInfo, Mansion, Tracing
from mansion.model.routes import CircleRoute, KitchenRound, LineRoute, Post
from mansion.model.validation import describe_faults
from mansion.words import spaced

_LISTED: dict[object, Any] = {item.LIST: item for item in get_args(Item)} | {"levels": LevelInfo}
_ROUTES: dict[object, Any] = {
    "stationary": Post,
    "single_room": CircleRoute,
    "kitchen_staff": KitchenRound,
    **dict.fromkeys(get_args(LineKind), LineRoute),
}
_RECORDS = _LISTED | _ROUTES | {"skills": Skills, "tracing": Tracing}


def describe_errors(error: ValidationError, data: Any = None) -> str:
    """What is wrong with a file, and in which item. `data` is what was validated, if it was a whole mansion."""
    return describe_faults(error, _keys_under, partial(_place, data=data))


def _keys_under(owner: str) -> list[str]:
    return ["$schema" if field.name == "json_schema" else field.name for field in fields(_RECORDS.get(owner, Mansion))]


def _place(path: tuple[int | str, ...], data: Any) -> str:
    if data is None or len(path) < 2 or path[0] not in _LISTED or not isinstance(path[1], int):
        return ""
    entry = data[path[0]][path[1]]
    noun = spaced(str(path[0])).removesuffix("s") if path[0] != "stairs" else "stairs"
    if isinstance(entry, dict) and isinstance(entry.get("id"), str) and entry["id"]:
        return f'{noun} "{entry["id"][:60]}": '
    return f'entry {path[1] + 1} of "{path[0]}": '
