"""What the inspector shows of each thing, and the edit that changing it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, get_args

from mansion.edit import levels, openings, routes, sizing
from mansion.edit.items import set_fields
from mansion.edit.moving import Motion, move_items
from mansion.fields.conditions import MAX_SPEED
from mansion.geometry.plane import Box, point
from mansion.model.extent import footprint
from mansion.model.field_types import CivilianKind, Floor, Grade, LightKind, OpeningKind, RoomKind, Trait
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs, ThiefRoute
from mansion.model.mansion import Mansion
from mansion.model.people import SKILLS, gear_of, may_have_trait, skills_of
from mansion.model.routes import CircleRoute, Post
from mansion.render.furniture import STYLES
from mansion.ui.widgets.controls import Choice, Control, Counter, NumberField, Paragraphs, Switch, TextField
from mansion.words import titled

Write = Callable[[Mansion, Any, Any], Mansion]


@dataclass(frozen=True, eq=False)
class Property:
    """One row of the inspector."""

    name: str
    applies: Callable[[Any], bool]
    control: Callable[[str], Control]
    read: Callable[[Any], Any]
    write: Write
    is_fixed: Callable[[Any], bool] = lambda _: False
    """Whether the rules decide the value for this subject, so that it is shown but cannot be changed."""


class Whole(NamedTuple):
    """What the inspector shows while nothing is selected."""

    mansion: Mansion
    level: int


def _is(*kinds: type) -> Callable[[Any], bool]:
    return lambda subject: isinstance(subject, kinds)


def _is_door(item: Item) -> bool:
    return isinstance(item, Opening) and item.kind == "door"


def _is_rectangle(item: Item) -> bool:
    return isinstance(item, Fixture) and item.is_rectangle


def _walks(*kinds: type) -> Callable[[Any], bool]:
    return lambda item: isinstance(item, Civilian | Guard) and isinstance(item.route, kinds)


def _may_be_obese(item: Item, answer: bool) -> bool:
    return isinstance(item, Civilian) and (item.trait == "obese" or may_have_trait(item.kind, "obese")) == answer


def _choice(options: Mapping[Any, str]) -> Callable[[str], Control]:
    return lambda name: Choice(name, options)


def _titles(kinds: Any) -> dict[Any, str]:
    return {kind: titled(kind) for kind in get_args(kinds)}


def _key(name: str, key: str, applies: Callable[[Any], bool], control: Callable[[str], Control]) -> Property:
    """A property that is one key of the record."""
    def write(mansion: Mansion, item: Item, value: Any) -> Mansion:
        return set_fields(mansion, [item], **{key: value})

    return Property(name, applies, control, attrgetter(key), write)


def _route_key(name: str, key: str, applies: Callable[[Any], bool], control: Callable[[str], Control]) -> Property:
    def write(mansion: Mansion, figure: Any, value: float) -> Mansion:
        return routes.set_route_fields(mansion, figure, **{key: value})

    return Property(name, applies, control, attrgetter(f"route.{key}"), write)


def _box(item: Item) -> Box:
    return Box.around(footprint(item))


def _place(name: str, axis: complex) -> Property:
    """A room is placed by its north-west corner, and anything else by its middle."""

    def read(item: Any) -> float:
        return ((_box(item).origin if isinstance(item, Room) else point(item.at)) / axis).real

    def write(mansion: Mansion, item: Item, value: float) -> Mansion:
        return move_items(mansion, [item.id], Motion((value - read(item)) * axis))

    return Property(name, _is(Room, Opening, Stairs, Light, Fixture, Note), NumberField, read, write)


def _side(name: str, index: int) -> Property:
    def read(item: Room | Fixture) -> float:
        return item.size[index] if isinstance(item, Fixture) else (_box(item).width, _box(item).height)[index]

    def write(mansion: Mansion, item: Room | Fixture, value: float) -> Mansion:
        if isinstance(item, Room):
            width, depth = (None, value) if index else (value, None)
            return sizing.set_room_size(mansion, item, width, depth)
        return set_fields(mansion, [item], size=(item.size[0], value) if index else (value, item.size[1]))

    return Property(name, lambda item: isinstance(item, Room) or _is_rectangle(item), NumberField, read, write)


def _skill(key: str) -> Property:
    def write(mansion: Mansion, guard: Guard, value: int) -> Mansion:
        return set_fields(mansion, [guard], skills=replace(skills_of(guard), **{key: value}))

    return Property(titled(key), _is(Guard), partial(Counter, most=50), lambda g: getattr(skills_of(g), key), write)


def _gear(piece: str) -> Property:
    """A soldier has every piece, whatever his record says."""
    return replace(
        _key(titled(piece), piece, _is(Civilian), Switch),
        read=lambda civilian: piece in gear_of(civilian),
        is_fixed=lambda civilian: civilian.trait == "soldier",
    )


def _setting(name: str, key: str, control: Callable[[str], Control]) -> Property:
    def write(mansion: Mansion, _: Whole, value: Any) -> Mansion:
        return replace(mansion, **{key: value})

    return Property(name, _is(Whole), control, attrgetter(f"mansion.{key}"), write)


def _regraded(mansion: Mansion, guard: Guard, grade: Grade) -> Mansion:
    """Another grade has another number of points, so they are dealt again."""
    return mansion if grade == guard.kind else set_fields(mansion, [guard], kind=grade, skills=None)


def _tracing(whole: Whole) -> Any:
    return whole.mansion.level_info(whole.level).tracing


def _with_opacity(mansion: Mansion, whole: Whole, percent: int) -> Mansion:
    return levels.set_level_info(mansion, whole.level, tracing=replace(_tracing(whole), opacity=percent / 100))


_TRAITS = {None: "None"} | _titles(Trait)
_TRAITS_BUT_OBESE = {trait: name for trait, name in _TRAITS.items() if trait != "obese"}
_STYLES = {"": "Plain"} | {style: titled(style) for style in STYLES}
_SWEEPS = {0: "Not at all", 90: "90° a turn", 180: "180° a turn"}
_PHASES = partial(Counter, most=1_000_000)

PROPERTIES = (
    _setting("Name", "name", TextField),
    _setting("Budget ($)", "budget", partial(NumberField, blank="No budget", money=True)),
    _setting("Moon (°)", "moon", partial(NumberField, blank="No moon")),
    Property(
        "This level",
        _is(Whole),
        TextField,
        lambda whole: whole.mansion.level_name(whole.level),
        lambda mansion, whole, name: levels.set_level_info(mansion, whole.level, name=name),
    ),
    Property(
        "Picture (%)",
        lambda whole: isinstance(whole, Whole) and _tracing(whole) is not None,
        partial(Counter, most=100, step=10),
        lambda whole: round(_tracing(whole).opacity * 100),
        _with_opacity,
    ),
    _key("Text", "text", _is(Note), Paragraphs),
    _key("Name", "name", lambda item: not isinstance(item, Whole | Note), TextField),
    _key("Kind", "kind", _is(Room), _choice(_titles(RoomKind))),
    _key("Kind", "kind", _is(Opening), _choice(_titles(OpeningKind))),
    _key("Kind", "kind", _is(Light), _choice(_titles(LightKind))),
    _key("Kind", "kind", _is(Civilian), _choice(_titles(CivilianKind))),
    Property("Grade", _is(Guard), _choice(_titles(Grade)), attrgetter("kind"), _regraded),
    replace(_key("Floor", "floor", _is(Room), _choice(_titles(Floor))), read=attrgetter("flooring")),
    _key("Carpet", "carpet", _is(Room), Switch),
    _key("Style", "style", lambda item: isinstance(item, Fixture) and item.traits.is_obstacle, _choice(_STYLES)),
    _key("Lit", "lit", _is(Light), Switch),
    _key("Open", "open", _is_door, Switch),
    _key("Flip hinge", "flip_hinge", _is_door, Switch),
    _key("Flip swing", "flip_swing", _is_door, Switch),
    Property("Width", _is(Opening), NumberField, attrgetter("width"), openings.set_opening_width),
    _side("Width", 0),
    _side("Depth", 1),
    _key("Angle (°)", "angle", lambda item: isinstance(item, Stairs) or _is_rectangle(item), NumberField),
    _place("East (x)", 1),
    _place("South (y)", 1j),
    _key("Trait", "trait", partial(_may_be_obese, answer=True), _choice(_TRAITS)),
    _key("Trait", "trait", partial(_may_be_obese, answer=False), _choice(_TRAITS_BUT_OBESE)),
    _gear("sword"),
    _gear("armour"),
    _route_key("Facing (°)", "facing", _walks(Post), NumberField),
    _route_key("Turns", "sweep", lambda item: isinstance(item, Guard) and _walks(Post)(item), _choice(_SWEEPS)),
    _route_key("Radius", "radius", _walks(CircleRoute), NumberField),
    _route_key("Offset (phases)", "offset", _is(Civilian, Guard), _PHASES),
    *map(_skill, SKILLS),
    _key("Speed", "speed", _is(ThiefRoute), partial(Counter, least=1, most=MAX_SPEED)),
    _key("Starts in phase", "start_phase", _is(ThiefRoute), _PHASES),
)
