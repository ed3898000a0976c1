"""The `.game` format: a mansion, the state in which a game began, what changed in each phase, and the events."""

import json
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from types import GenericAlias
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError, create_model

from mansion.caching import cached
from mansion.errors import MansionError
from mansion.game.dice import MAX_SEED
from mansion.game.events import Event
from mansion.game.game import Game, WaitingOrder
from mansion.game.game_checks import check_game, require_ids
from mansion.game.state import MAX_PHASES, GameState
from mansion.game.stored_records import CONFIG, Changes, changes_to_data, stored, stored_changes, to_data, with_changes
from mansion.game.world import World
from mansion.model.field_types import Numeric, keyword
from mansion.model.limits import MAX_NESTING
from mansion.model.mansion import Mansion
from mansion.model.validation import Location, describe_faults, quote_value
from mansion.plan.plan import plan_of
from mansion.storage import format as mansion_format
from mansion.storage.files import AnyPath, errors_prefixed_with
from mansion.storage.json_text import check_size, parse_json, read_bytes

FORMAT = "mansion_game"
VERSION = 1
SUFFIX = ".game"
MAX_GAME_PARTS = 10_000_000
"""The most texts, brackets and commas in a file. A figure who walks adds about a dozen in each phase."""


def encode_and_verify_game(game: Game) -> bytes:
    """Encode a game, and raise `MansionError` unless the result would open again as the same game."""
    contents = encode_game(game)
    check_size(len(contents))
    if decode_game(contents)[1:] != game[1:]:
        raise MansionError("it would not open again as the same game")
    return contents


def load_mansion_or_game(path: AnyPath) -> Mansion | Game:
    """Open a file as whichever of the two its "format" says."""
    with errors_prefixed_with(path):
        data = _parse(raw := read_bytes(Path(path)))
        is_game = keyword(data.get("format")) == FORMAT if isinstance(data, dict) else False
        return _game_from_data(data) if is_game else mansion_format.decode(raw)


def encode_game(game: Game) -> bytes:
    """Make the bytes of a game's file, with one phase or event a line. Only what is new since the last call is slow."""
    parts = {
        "format": _json_text(FORMAT),
        "version": _json_text(VERSION),
        "seed": _json_text(game.seed),
        "boredom": _json_text(game.boredom),
        "start": _line_of_record(game.states[0]),
        "phases": _list_text(_line_of_changes(*states) for states in pairwise(game.states)),
        "events": _list_text(map(_line_of_record, game.events)),
        **({"orders": _list_text(map(_json_text, to_data(game.orders)))} if game.orders else {}),
        "mansion": _mansion_text(game.mansion),
    }
    return ("{\n" + ",\n".join(f'  "{key}": {text}' for key, text in parts.items()) + "\n}\n").encode()


def _json_text(data: Any) -> str:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"))


def _list_text(lines: Iterable[str]) -> str:
    return "[" + ",".join(f"\n    {line}" for line in lines) + "\n  ]"


@lru_cache(50_000)
def _line_of_record(record: GameState | Event) -> str:
    return _json_text(to_data(record))


@lru_cache(MAX_PHASES)
def _line_of_changes(before: GameState, after: GameState) -> str:
    return _json_text(changes_to_data(before, after))


@cached
def _mansion_text(mansion: Mansion) -> str:
    return mansion_format.encode(mansion).decode().strip().replace("\n", "\n  ")


def decode_game(raw: bytes) -> Game:
    """Read a game from a file's bytes. Raises `MansionError`, naming the place and the cause, if they are malformed."""
    return _game_from_data(_parse(raw))


def _parse(raw: bytes) -> Any:
    return parse_json(raw, MAX_GAME_PARTS, MAX_NESTING + 1)


def _game_from_data(data: Any) -> Game:
    _take_header(data)
    with errors_prefixed_with('its "mansion"'):
        mansion = mansion_format.mansion_from_data(data.pop("mansion"))
    world = World(plan_of(mansion))
    try:
        read: Any = _file_model().model_validate(data, context=world.plan.levels)
    except ValidationError as error:
        raise MansionError(describe_faults(error, place_of=_place)) from error
    game = Game(mansion, _states(read.start, read.phases), read.events, read.seed, read.boredom, read.orders)
    check_game(world, game)
    return game


def _take_header(data: Any) -> None:
    """Remove the format and the version. Raises `MansionError` unless they are those of a game that can be read."""
    if not isinstance(data, dict) or "format" not in data:
        raise MansionError(f'this is not a saved game: line 1 must begin an object whose "format" is "{FORMAT}"')
    if keyword(given := data.pop("format")) != FORMAT:
        raise MansionError(f'this is not a saved game: "format" must be "{FORMAT}", not {quote_value(given)}')
    if (version := mansion_format.read_version(data.pop("version", None))) > VERSION:
        raise MansionError(
            f'"version" is {version}, but this editor reads games up to version {VERSION}: '
            "the file was saved by a newer Mansion Editor"
        )
    if "mansion" not in data:
        raise MansionError('"mansion" is missing')


@cache
def _file_model() -> type[BaseModel]:
    phases: Any = GenericAlias(tuple, (stored_changes(GameState), ...))
    fields: dict[str, Any] = {
        "seed": Annotated[int, Field(ge=-MAX_SEED, le=MAX_SEED), Numeric],
        "boredom": bool,
        "start": stored(GameState),
        "phases": Annotated[phases, Field(max_length=MAX_PHASES, fail_fast=True)],
        "events": Annotated[stored(tuple[Event, ...]), Field(fail_fast=True)],
        "orders": (Annotated[stored(tuple[WaitingOrder, ...]), Field(fail_fast=True)], ()),
    }
    return create_model("SavedGame", __config__=CONFIG, **fields)


def _place(path: Location) -> str:
    match path:
        case ("start", _, *_):
            return "phase 0: "
        case ("phases", int(index), "thieves" | "figures", id, *_):
            return f"phase {index + 1}: {quote_value(id)}: "
        case ("phases", int(index), *_):
            return f"phase {index + 1}: "
        case ("events", int(index), *_):
            return f'entry {index + 1} of "events": '
        case ("orders", int(index), *_):
            return f'entry {index + 1} of "orders": '
    return ""


def _states(start: GameState, phases: tuple[Changes, ...]) -> tuple[GameState, ...]:
    states = [start]
    thieves, figures = {each.id for each in start.thieves}, {each.id for each in start.figures}
    for changes in phases:
        with errors_prefixed_with(f"phase {len(states)}"):
            require_ids("thieves", changes.get("thieves", ()), thieves, "thief")
            require_ids("figures", changes.get("figures", ()), figures, "figure")
        states.append(with_changes(states[-1], changes))
    return tuple(states)
