"""Turns the validator's reports into messages that name the item and the cause."""

import json
import re
from dataclasses import fields
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mansion.model.items import Item, Skills
from mansion.model.mansion import LevelInfo, Mansion, Tracing
from mansion.model.routes import Circle, KitchenRound, Line, Post
from mansion.model.values import LineKind
from mansion.words import counted, one_line, spaced, suggestion

_MOST_SHOWN = 5
_LISTED: dict[object, Any] = {item.LIST: item for item in get_args(Item)} | {"levels": LevelInfo}
_ROUTES: dict[object, Any] = {
    "stationary": Post,
    "single_room": Circle,
    "kitchen_staff": KitchenRound,
    **dict.fromkeys(get_args(LineKind), Line),
}
_RECORDS = _LISTED | _ROUTES | {"skills": Skills, "tracing": Tracing}
_WANTED = {
    "float": "a number",
    "int": "a whole number",
    "finite": "an ordinary number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in square brackets",
    "dict": "an object in braces",
    "dataclass": "an object in braces",
    "model": "an object in braces",
}


def complaint(error: ValidationError, data: Any = None) -> str:
    """`data` is what was validated, if it was a whole file."""
    reports = error.errors(include_url=False)
    # A misspelt key also leaves the right one missing, and a bad entry leaves its list short.
    misspelt = {report["loc"][:-1] for report in reports if report["type"] == "unexpected_keyword_argument"}
    parents = {report["loc"][:depth] for report in reports for depth in range(len(report["loc"]))}
    faults = [
        report
        for report in reports
        if not (report["type"] == "missing" and report["loc"][:-1] in misspelt)
        if not (report["type"] == "too_short" and report["loc"] in parents)
    ]
    lines = [one_line(f"{_place(fault['loc'], data)}{_cause(fault)}") for fault in faults[:_MOST_SHOWN]]
    more = [f"and {counted(len(faults) - _MOST_SHOWN, 'more fault')}"] if len(faults) > _MOST_SHOWN else []
    return "\n".join([*dict.fromkeys(lines), *more])


def _place(path: tuple[int | str, ...], data: Any) -> str:
    if data is None or len(path) < 2 or path[0] not in _LISTED or not isinstance(path[1], int):
        return ""
    entry = data[path[0]][path[1]]
    noun = spaced(str(path[0])).removesuffix("s") if path[0] != "stairs" else "stairs"
    if isinstance(entry, dict) and isinstance(entry.get("id"), str) and entry["id"]:
        return f'{noun} "{entry["id"][:60]}": '
    return f'entry {path[1] + 1} of "{path[0]}": '


def _cause(report: ErrorDetails) -> str:
    path, kind, context = report["loc"], report["type"], report.get("ctx", {})
    keys = [step for step in path if isinstance(step, str)]
    key = shown(keys[-1]) if keys else "the mansion"
    given = shown(report["input"])
    if kind == "unexpected_keyword_argument":
        record = _RECORDS.get(keys[-2], Mansion) if len(keys) > 1 else Mansion
        known = ("$schema" if field.name == "json_schema" else field.name for field in fields(record))
        return f"{key} is not a known key{suggestion(keys[-1], known)}"
    if kind == "missing":
        return (
            f"{key} is missing" if isinstance(path[-1], str) else f"{key} needs two numbers in each pair, not {given}"
        )
    if kind == "literal_error":
        choices = re.findall(r"\w+", context["expected"].replace(" or ", " "))
        return f"{given} is not a known {keys[-1]}{suggestion(str(report['input']), choices)}"
    if kind == "union_tag_invalid":
        return f"{shown(context['tag'])} is not a known kind of route{suggestion(context['tag'], map(str, _ROUTES))}"
    if kind == "union_tag_not_found":
        return 'the route has no "kind"'
    if kind == "value_error":
        reason = str(context["error"])
        return reason if keys[-1:] in ([], ["house_rules"]) else f"{key} {reason}"
    if kind in ("greater_than_equal", "less_than_equal"):
        side, bound = ("least", context["ge"]) if "ge" in context else ("most", context["le"])
        return f"{key} must be at {side} {bound:,.12g}, not {given}"
    if kind == "too_short":
        return f"{key} needs at least {context['min_length']} entries"
    if kind == "too_long" and context["max_length"] <= 3:
        return f"{key} has too many numbers in {given}; a decimal takes a point, as in 1.5, and not a comma"
    if kind in ("too_long", "string_too_long"):
        return f"{key} may hold at most {context['max_length']:,} {'entries' if kind == 'too_long' else 'characters'}"
    wanted = _WANTED.get(kind.partition("_")[0])
    return f"{key} must be {wanted}, not {given}" if wanted else f"{key}: {report['msg']}"


def shown(value: Any) -> str:
    """A value from the file, short enough for a message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 50 else f"{text[:47]}..."
