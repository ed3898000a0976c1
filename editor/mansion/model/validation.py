"""Turns the validator's reports into messages that name the cause."""

import json
import re
from collections.abc import Callable, Iterable
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from mansion.words import counted, did_you_mean, one_line

Location = tuple[int | str, ...]
"""The keys and list indices that lead to a value."""

_MOST_SHOWN = 5
_UNKNOWN_KEY = "unexpected_keyword_argument", "extra_forbidden"
_NOUNS = {"do": "action", "[key]": "item"}
"""What to call the value of a key, where the key itself will not do."""
_WANTED = {
    "float": "a number",
    "int": "a whole number",
    "finite": "an ordinary number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list in square brackets",
    "frozen": "a list in square brackets",
    "dict": "an object in braces",
    "dataclass": "an object in braces",
    "model": "an object in braces",
}


def describe_faults(
    error: ValidationError,
    keys_under: Callable[[str], Iterable[str]] = lambda owner: (),
    place_of: Callable[[Location], str] = lambda location: "",
) -> str:
    """One line for each of the first few faults.

    `keys_under` gives the keys that may stand under a key, or at the top for "". `place_of` gives a line's start.
    """
    reports = error.errors(include_url=False)
    # A misspelt key also leaves the right one missing, and a bad entry leaves its list short.
    misspelt = {report["loc"][:-1] for report in reports if report["type"] in _UNKNOWN_KEY}
    parents = {report["loc"][:depth] for report in reports for depth in range(len(report["loc"]))}
    faults = [
        report
        for report in reports
        if not (report["type"] == "missing" and report["loc"][:-1] in misspelt)
        if not (report["type"] == "too_short" and report["loc"] in parents)
    ]
    lines = [one_line(f"{place_of(fault['loc'])}{_cause(fault, keys_under)}") for fault in faults[:_MOST_SHOWN]]
    more = [f"and {counted(len(faults) - _MOST_SHOWN, 'more fault')}"] if len(faults) > _MOST_SHOWN else []
    return "\n".join([*dict.fromkeys(lines), *more])


def _cause(report: ErrorDetails, keys_under: Callable[[str], Iterable[str]]) -> str:
    path, kind, context = report["loc"], report["type"], report.get("ctx", {})
    keys = [step for step in path if isinstance(step, str)]
    key = quote_value(keys[-1]) if keys else "the mansion"
    given = quote_value(report["input"])
    if kind in _UNKNOWN_KEY:
        known = keys_under(keys[-2] if len(keys) > 1 else "")
        return f"{key} is not a known key{did_you_mean(keys[-1], known)}"
    if kind == "missing" and isinstance(path[-1], str):
        return f"{key} is missing"
    if kind == "missing":
        return f"{key} needs two numbers in each pair, not {given}"
    if kind == "literal_error":
        choices = re.findall(r"\w+", context["expected"].replace(" or ", " "))
        return f"{given} is not a known {_NOUNS.get(keys[-1], keys[-1])}{did_you_mean(str(report['input']), choices)}"
    if kind == "union_tag_invalid":
        kinds = re.findall(r"\w+", context["expected_tags"])
        return f"{quote_value(context['tag'])} is not a known kind of route{did_you_mean(context['tag'], kinds)}"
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


def quote_value(value: Any) -> str:
    """A value from the file, short enough for a message."""
    text = json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 50 else f"{text[:47]}..."
