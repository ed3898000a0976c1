"""From a file's bytes to plain JSON data, with errors that name the line."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from mansion.errors import MansionError
from mansion.model.limits import MAX_FILE_BYTES, MAX_FILE_PARTS, MAX_NESTING

_PART = re.compile(r'"[^"\\]*+(?:\\.[^"\\]*+)*+"|[\[\]{},"]', re.DOTALL)
_DEPTH_CHANGE = {"[": 1, "{": 1, "]": -1, "}": -1}
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def check_size(size: int) -> None:
    """Raise `MansionError` if a file of that many bytes is past the limit."""
    if size > MAX_FILE_BYTES:
        raise MansionError(f"the file is {size / 2**20:,.1f} MB, and the limit is {MAX_FILE_BYTES // 2**20} MB")


def read_bytes(path: Path) -> bytes:
    """Read an ordinary file that is within the size limit, or raise `MansionError` with the cause."""
    try:
        if path.exists() and not path.is_file():
            raise MansionError("it is a folder, not a file" if path.is_dir() else "it is not an ordinary file")
        check_size(path.stat().st_size)
        return path.read_bytes()
    except FileNotFoundError as error:
        raise MansionError("there is no such file") from error
    except OSError as error:
        raise MansionError(f"cannot be read: {error.strerror or error}") from error


def parse_json(raw: bytes, most_parts: int = MAX_FILE_PARTS, deepest: int = MAX_NESTING) -> Any:
    """Parse a file's bytes as JSON. Raises `MansionError`, naming the line and the cause, if they are malformed."""
    text = _decoded(raw)
    if not text.strip("\0 \t\n"):  # a power cut can leave a file of zeros
        raise MansionError("line 1: the file is empty")
    _check_parts_and_nesting(text, most_parts, deepest)
    try:
        data = json.loads(text, object_pairs_hook=without_repeats, strict=False)
    except json.JSONDecodeError as error:
        raise MansionError(f"line {error.lineno}, column {error.colno}: {_explain(error)}") from error
    except MansionError:
        raise
    except ValueError as error:
        raise MansionError("a number has thousands of digits") from error
    if re.search(r"\\u[dD][89a-fA-F]", text) and _LONE_SURROGATE.search(json.dumps(data, ensure_ascii=False)):
        raise MansionError("some text holds half of a \\u surrogate pair, which is no character")
    return data


def _decoded(raw: bytes) -> str:
    encoding = json.detect_encoding(raw)
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        name = encoding.upper().removesuffix("-SIG")
        raise MansionError(f"line {line}: this is not {name} text; save the file with the UTF-8 encoding") from error
    # Ctrl+Z is how DOS tools end a file.
    return text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")


def count_parts(text: str) -> int:
    """Count the texts, brackets and commas in some JSON."""
    return sum(1 for _ in _PART.finditer(text))


def _check_parts_and_nesting(text: str, most_parts: int, deepest: int) -> None:
    depth = 0
    for count, token in enumerate(_PART.finditer(text), 1):
        if count > most_parts:
            raise MansionError(f"the file holds more than the limit of {most_parts:,} texts, brackets and commas")
        mark = text[token.start()]
        if mark == '"' and token.end() == token.start() + 1:
            return  # a string that never ends, which the parser reports
        depth += _DEPTH_CHANGE.get(mark, 0)
        if depth > deepest:
            line = text.count("\n", 0, token.start()) + 1
            raise MansionError(f"line {line}: brackets are nested deeper than the limit of {deepest}")


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Make a dict of a JSON object's pairs, or raise `MansionError` if a key is given twice."""
    found = dict(pairs)
    if len(found) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        owner = f'"{found["id"]}": ' if "id" in found else ""
        raise MansionError(f'{owner}the key "{key}" is given twice')
    return found


def _explain(error: json.JSONDecodeError) -> str:
    before, rest = error.doc[: error.pos].rstrip(), error.doc[error.pos :].strip()
    if not rest or error.msg.startswith("Unterminated"):
        return "the file stops short, as if it had been cut off"
    # From Python 3.13 the parser names this fault itself, and points at the comma.
    if error.msg.startswith("Illegal trailing comma") or (rest[0] in "]}" and before.endswith(",")):
        return "there must be no comma after the last entry"
    if rest[0] in "'“”‘’":  # noqa: RUF001
        return 'text must be in straight double quotes (")'
    if error.doc[error.pos].isspace():
        return "there is a no-break or other special space here; type an ordinary one"
    if rest.startswith(("//", "/*", "#")):
        return "JSON has no comments"
    if rest.startswith("```"):
        return "this line of ``` came along when the text was copied; delete it"
    return f"this is not valid JSON: {error.msg[0].lower()}{error.msg[1:]}"
