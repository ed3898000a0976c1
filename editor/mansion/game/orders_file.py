"""The file of orders that `mansion play` reads and a playtest's log holds, from JSON data and back to it."""

import math
from collections import Counter
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, WrapValidator, model_validator

from mansion.errors import MansionError
from mansion.game.orders import Order
from mansion.game.start import NewThief
from mansion.game.state import MAX_GAME_TURNS, Action, GameState
from mansion.game.stored_records import to_data
from mansion.game.thieves import KitItem, ThiefGrade, ThiefSkills
from mansion.model.field_types import Degrees, Id, Keyword, Level, Name, Numeric
from mansion.model.limits import MAX_COORDINATE, MAX_POINTS
from mansion.model.rules import PHASES_PER_TURN
from mansion.model.validation import Location, describe_faults, quote_value
from mansion.plan.laps import Pose
from mansion.plan.walking import Spot
from mansion.storage.files import AnyPath, errors_prefixed_with
from mansion.storage.format import parse_with_clean_keys
from mansion.storage.json_text import read_bytes
from mansion.words import did_you_mean


class GameOrders(NamedTuple):
    """All that a file of orders holds."""

    thieves: tuple[NewThief, ...]
    """The thieves of a new game, or none if a saved one is to go on."""
    phases: tuple[Mapping[str, Order], ...]
    """The orders for each phase from the first of a turn, by the id of the thief."""
    contacts: int | None = None
    """The successes that stand in for the thieves' Contacts rolls."""
    mapped_level: int = 0
    last_turn: int | None = None


def _with_level(value: Any) -> Any:
    if not (isinstance(value, list | tuple) and len(value) >= 2):
        raise ValueError(f"takes points as [x, y] or [x, y, level], and not {quote_value(value)}")
    return (*value, None) if len(value) == 2 else value


# The grounds reach beyond anything that can be placed.
_Coordinate = Annotated[float, Field(ge=-2 * MAX_COORDINATE, le=2 * MAX_COORDINATE), Numeric]
_Point = Annotated[tuple[_Coordinate, _Coordinate, Level | None], BeforeValidator(_with_level)]
_IdOrPoint = Annotated[_Point, WrapValidator(lambda value, check: value if isinstance(value, str) else check(value))]
_Count = Annotated[int, Field(ge=0, le=1000), Numeric]


class _Entry(BaseModel):
    """An object in the file. A key that is null counts as left out."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


class _Skills(_Entry):
    speed: _Count
    alertness: _Count
    climb: _Count
    hearing: _Count
    sneak: _Count
    contacts: _Count
    weapon: _Count


class _Thief(_Entry):
    id: Id
    kind: Annotated[ThiefGrade, Keyword] = "professional"
    name: Name = ""
    at: _Point
    level: Level = 0
    facing: Degrees = 0
    skills: _Skills | None = None
    kit: dict[Annotated[KitItem, Keyword], _Count] = {}


class _Plot(_Entry):
    speed: Annotated[int, Numeric] | None = None
    path: Annotated[tuple[_Point, ...], Field(max_length=MAX_POINTS)] = ()
    do: Annotated[Action, Keyword] | None = None
    target: _IdOrPoint | None = None
    facing: Degrees | None = None


class _Replot(_Plot):
    phase: Annotated[int, Field(ge=2, le=PHASES_PER_TURN), Numeric]


class _TurnOrder(_Plot):
    replots: Annotated[tuple[_Replot, ...], Field(max_length=PHASES_PER_TURN - 1)] = ()


class _File(_Entry):
    thieves: tuple[_Thief, ...] = ()
    turns: Annotated[tuple[dict[str, _TurnOrder | None], ...], Field(max_length=MAX_GAME_TURNS)]
    contacts: _Count | None = None
    mapped_level: Level = 0
    last_turn: Annotated[int, Field(ge=1, le=MAX_GAME_TURNS), Numeric] | None = None


def load_orders(path: AnyPath, going_on_from: GameState | None = None) -> GameOrders:
    """Read a file of orders as `orders_from_data` does. A `MansionError` names the file too."""
    with errors_prefixed_with(path):
        return orders_from_data(parse_with_clean_keys(read_bytes(Path(path))), going_on_from)


def orders_from_data(data: Any, going_on_from: GameState | None = None) -> GameOrders:
    """The orders for a new game, or for a saved one that has reached that state.

    Raises `MansionError`, naming the turn and the thief, if the data is malformed.
    """
    if not isinstance(data, dict) or "format" in data:
        raise MansionError('these are not orders: line 1 must begin an object that has "turns", and no "format"')
    first_turn = math.ceil(going_on_from.phase / PHASES_PER_TURN) + 1 if going_on_from else 1
    try:
        read = _File.model_validate(data)
    except ValidationError as error:
        raise MansionError(describe_faults(error, _keys_under, partial(_place, data, first_turn))) from error
    if going_on_from and (keys := [key for key in _File.model_fields if key != "turns" and data.get(key)]):
        raise MansionError(f'"{keys[0]}" is for a new game; a saved game goes on with its own')
    thieves = tuple(map(_new_thief, read.thieves))
    levels = {each.id: each.pose.level for each in (going_on_from.thieves if going_on_from else thieves)}
    phases = tuple(orders for turn in enumerate(read.turns, first_turn) for orders in _phases_of_turn(*turn, levels))
    return GameOrders(thieves, phases, read.contacts, read.mapped_level, read.last_turn)


def _keys_under(owner: str) -> list[str]:
    entries: dict[str, type[_Entry]] = {"": _File, "thieves": _Thief, "skills": _Skills, "replots": _Replot}
    return [*entries.get(owner, _TurnOrder).model_fields]


def _place(data: Any, first_turn: int, path: Location) -> str:
    match path:
        case ("turns", int(index), id, _, *_):
            return f"turn {first_turn + index}, thief {quote_value(id)}: "
        case ("turns", int(index), *_):
            return f"turn {first_turn + index}: "
        case ("thieves", int(index), *_):
            entry = data["thieves"][index]
            is_named = isinstance(entry, dict) and isinstance(entry.get("id"), str)
            return f"thief {quote_value(entry['id'])}: " if is_named else f'entry {index + 1} of "thieves": '
    return ""


def _spot(point: tuple[float, float, int | None], level: int) -> Spot:
    x, y, own = point
    return Spot(complex(x, y), level if own is None else own)


def _new_thief(entry: _Thief) -> NewThief:
    if "level" in entry.model_fields_set and entry.at[2] not in (None, entry.level):
        raise MansionError(f'thief "{entry.id}": "at" is on level {entry.at[2]}, but "level" is {entry.level}')
    pose = Pose(*_spot(entry.at, entry.level), entry.facing)
    skills = ThiefSkills(**entry.skills.model_dump()) if entry.skills else None
    return NewThief(entry.id.strip(), pose, entry.kind, skills, tuple(Counter(entry.kit).elements()), entry.name)


def _phases_of_turn(turn: int, entries: dict[str, _TurnOrder | None], levels: dict[str, int]) -> list[dict[str, Order]]:
    """The orders for each phase of a turn. `levels` is where each thief's orders so far leave him, and is kept so."""
    phases: list[dict[str, Order]] = [{} for _ in range(PHASES_PER_TURN)]
    for id, entry in entries.items():
        if levels and id not in levels:
            raise MansionError(
                f"turn {turn}, thief {quote_value(id)}: there is no such thief{did_you_mean(id, levels)}"
            )
        if not (entry and levels):
            continue
        plots: dict[int, _Plot] = {1: entry} if entry.model_fields_set - {"replots"} else {}
        for replot in sorted(entry.replots, key=lambda each: each.phase):
            if plots.setdefault(replot.phase, replot) is not replot:
                raise MansionError(f'turn {turn}, thief "{id}": two of his "replots" are for phase {replot.phase}')
        for phase, plot in plots.items():
            phases[phase - 1][id], levels[id] = _order(plot, levels[id])
    return phases


def _order(plot: _Plot, level: int) -> tuple[Order, int]:
    """An order, and the level on which it ends. A point that names no level is on that of the one before it."""
    path = []
    for point in plot.path:
        path.append(_spot(point, level))
        level = path[-1].level
    target = _spot(plot.target, level) if isinstance(plot.target, tuple) else plot.target
    return Order(plot.speed, tuple(path), plot.do, target, plot.facing), level


def orders_to_data(orders: GameOrders) -> dict[str, Any]:
    """Orders as JSON data, from which `orders_from_data` gives the very same ones, in whole turns."""
    turns: list[dict[str, Any]] = [{} for _ in range(0, len(orders.phases), PHASES_PER_TURN)]
    for index, given in enumerate(orders.phases):
        turn, phase = divmod(index, PHASES_PER_TURN)
        for id, order in given.items():
            if phase:
                replots = turns[turn].setdefault(id, {}).setdefault("replots", [])
                replots.append({"phase": phase + 1, **_order_data(order)})
            else:
                turns[turn][id] = _order_data(order)
    return _given(
        thieves=[*map(_thief_data, orders.thieves)] or None,
        contacts=orders.contacts,
        mapped_level=orders.mapped_level or None,
        last_turn=orders.last_turn,
        turns=turns,
    )


def _given(**values: Any) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def _thief_data(thief: NewThief) -> dict[str, Any]:
    return _given(
        id=thief.id,
        kind=thief.grade,
        name=thief.name or None,
        **to_data(thief.pose),
        skills=to_data(thief.skills),
        kit=dict(Counter(thief.kit)),
    )


def _order_data(order: Order) -> dict[str, Any]:
    target = _point_data(order.target) if isinstance(order.target, Spot) else order.target
    path = [*map(_point_data, order.path)]
    return _given(speed=order.speed, path=path, do=order.action, target=target, facing=to_data(order.facing))


def _point_data(spot: Spot) -> list[float]:
    return [*to_data(spot.at), spot.level]
