"""What the inspector shows of each thing, and the edit that changing it makes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple, get_args

from mansion.edit import decoys, levels, openings, routes, sizing
from mansion.edit.items import set_fields
from mansion.edit.moving import Motion
from mansion.edit.tracing import turn_tracing
from mansion.fields.conditions import MAX_SPEED
from mansion.geometry.plane import Box, point
from mansion.model.extent import footprint
from mansion.model.furniture_styles import STYLES
from mansion.model.items import Civilian, Fixture, Guard, Item, Light, Note, Opening, Room, Stairs, ThiefRoute
from mansion.model.kinds import CivilianKind, Floor, Grade, LightKind, OpeningKind, RoomKind, Trait
from mansion.model.mansion import Mansion
from mansion.model.people import SKILLS, gear_of, may_have_trait, skills_of
from mansion.model.routes import CircleRoute, Post
from mansion.render.tracing import tracing_box
from mansion.ui.widgets.controls import CheckBox, Control, DropDown, IntegerField, NumberField, TextArea, TextField
from mansion.words import titled

Write = Callable[[Mansion, Any, Any], Mansion]


class Move(NamedTuple):
    """The edit of a property that is a position. The document makes it, so that a room can be dropped on another."""

    motion_to: Callable[[Any, Any], Motion]
    """The motion that takes an item to a value."""


@dataclass(frozen=True, eq=False)
class Property:
    """One row of the inspector."""

    name: str
    applies: Callable[[Any], bool]
    control: Callable[[str], Control]
    read: Callable[[Any], Any]
    write: Write | Move
    is_fixed: Callable[[Any], bool] = lambda _: False
    """Whether the rules decide the value for this subject, so that it is shown but cannot be changed."""


class MansionAndLevel(NamedTuple):
    """The inspector's subject while nothing is selected."""

    mansion: Mansion
    level: int


def _is(*kinds: type) -> Callable[[Any], bool]:
    return lambda subject: isinstance(subject, kinds)


def _is_door(item: Item) -> bool:
    return isinstance(item, Opening) and item.kind == "door"


def _is_rectangle(item: Item) -> bool:
    return isinstance(item, Fixture) and item.is_rectangle


def _has_route(*kinds: type) -> Callable[[Any], bool]:
    return lambda item: isinstance(item, Civilian | Guard) and isinstance(item.route, kinds)


def _may_be_obese(item: Item, answer: bool) -> bool:
    return isinstance(item, Civilian) and (item.trait == "obese" or may_have_trait(item.kind, "obese")) == answer


def _choice(options: Mapping[Any, str]) -> Callable[[str], Control]:
    return lambda name: DropDown(name, options)


def _titles(kinds: Any) -> dict[Any, str]:
    return {kind: titled(kind) for kind in get_args(kinds)}


def _field_property(name: str, key: str, applies: Callable[[Any], bool], control: Callable[[str], Control]) -> Property:
    """A property that is one key of the record."""

    def write(mansion: Mansion, item: Item, value: Any) -> Mansion:
        return set_fields(mansion, [item], **{key: value})

    return Property(name, applies, control, attrgetter(key), write)


def _route_property(name: str, key: str, applies: Callable[[Any], bool], control: Callable[[str], Control]) -> Property:
    def write(mansion: Mansion, figure: Any, value: float) -> Mansion:
        return routes.set_route_fields(mansion, figure, **{key: value})

    return Property(name, applies, control, attrgetter(f"route.{key}"), write)


def _box(item: Item) -> Box:
    return Box.around(footprint(item))


def _position_property(name: str, axis: complex) -> Property:
    """An item's coordinate along `axis`: of a room's north-west corner, or of anything else's middle."""

    def read(item: Any) -> float:
        return ((_box(item).origin if isinstance(item, Room) else point(item.at)) / axis).real

    move = Move(lambda item, value: Motion((value - read(item)) * axis))
    return Property(name, _is(Room, Opening, Stairs, Light, Fixture, Note), NumberField, read, move)


def _size_property(name: str, index: int) -> Property:
    def read(item: Room | Fixture) -> float:
        return item.size[index] if isinstance(item, Fixture) else (_box(item).width, _box(item).height)[index]

    def write(mansion: Mansion, item: Room | Fixture, value: float) -> Mansion:
        if isinstance(item, Room):
            width, depth = (None, value) if index else (value, None)
            return sizing.set_room_size(mansion, item, width, depth)
        return set_fields(mansion, [item], size=(item.size[0], value) if index else (value, item.size[1]))

    return Property(name, lambda item: isinstance(item, Room) or _is_rectangle(item), NumberField, read, write)


def _skill_property(key: str) -> Property:
    def write(mansion: Mansion, guard: Guard, value: int) -> Mansion:
        return set_fields(mansion, [guard], skills=replace(skills_of(guard), **{key: value}))

    control = partial(IntegerField, most=50)
    return Property(titled(key), _is(Guard), control, lambda guard: getattr(skills_of(guard), key), write)


def _gear_property(piece: str) -> Property:
    """Whether a civilian has a piece of gear. A soldier has every piece, whatever his record says."""
    return replace(
        _field_property(titled(piece), piece, _is(Civilian), CheckBox),
        read=lambda civilian: piece in gear_of(civilian),
        is_fixed=lambda civilian: civilian.trait == "soldier",
    )


def _mansion_property(name: str, key: str, control: Callable[[str], Control]) -> Property:
    def write(mansion: Mansion, _: MansionAndLevel, value: Any) -> Mansion:
        return replace(mansion, **{key: value})

    return Property(name, _is(MansionAndLevel), control, attrgetter(f"mansion.{key}"), write)


def _set_grade(mansion: Mansion, guard: Guard, grade: Grade) -> Mansion:
    """Change a guard's grade, and reset his skills, since another grade has another number of points."""
    return mansion if grade == guard.kind else set_fields(mansion, [guard], kind=grade, skills=None)


def _tracing(subject: MansionAndLevel) -> Any:
    return subject.mansion.level_info(subject.level).tracing


def _has_tracing(subject: Any) -> bool:
    return isinstance(subject, MansionAndLevel) and _tracing(subject) is not None


def _with_picture_angle(mansion: Mansion, subject: MansionAndLevel, angle: float) -> Mansion:
    return turn_tracing(mansion, subject.level, angle, tracing_box(_tracing(subject)).centre)


def _with_opacity(mansion: Mansion, subject: MansionAndLevel, percent: int) -> Mansion:
    return levels.set_level_info(mansion, subject.level, tracing=replace(_tracing(subject), opacity=percent / 100))


_TRAITS = {None: "None"} | _titles(Trait)
_TRAITS_BUT_OBESE = {trait: name for trait, name in _TRAITS.items() if trait != "obese"}
_STYLES = {"": "Plain"} | {style: titled(style) for style in STYLES}
_SWEEPS = {0: "Not at all", 90: "90° a turn", 180: "180° a turn"}
_PHASES = partial(IntegerField, most=1_000_000)

PROPERTIES = (
    _mansion_property("Name", "name", TextField),
    _mansion_property("Budget ($)", "budget", partial(NumberField, blank="No budget", money=True)),
    _mansion_property("Moon (°)", "moon", partial(NumberField, blank="No moon")),
    Property(
        "This level",
        _is(MansionAndLevel),
        TextField,
        lambda subject: subject.mansion.level_name(subject.level),
        lambda mansion, subject, name: levels.set_level_info(mansion, subject.level, name=name),
    ),
    Property(
        "Picture (%)",
        _has_tracing,
        partial(IntegerField, most=100, step=10),
        lambda subject: round(_tracing(subject).opacity * 100),
        _with_opacity,
    ),
    Property(
        "Picture angle (°)", _has_tracing, NumberField, lambda subject: _tracing(subject).angle, _with_picture_angle
    ),
    _field_property("Text", "text", _is(Note), TextArea),
    _field_property("Name", "name", lambda item: not isinstance(item, MansionAndLevel | Note), TextField),
    _field_property("Kind", "kind", _is(Room), _choice(_titles(RoomKind))),
    _field_property("Kind", "kind", _is(Opening), _choice(_titles(OpeningKind))),
    _field_property("Kind", "kind", _is(Light), _choice(_titles(LightKind))),
    _field_property("Kind", "kind", _is(Civilian), _choice(_titles(CivilianKind))),
    Property("Grade", _is(Guard), _choice(_titles(Grade)), attrgetter("kind"), _set_grade),
    replace(_field_property("Floor", "floor", _is(Room), _choice(_titles(Floor))), read=attrgetter("flooring")),
    _field_property("Carpet", "carpet", _is(Room), CheckBox),
    Property("Decoy", _is(Room), CheckBox, attrgetter("decoy"), decoys.set_decoy),
    _field_property(
        "Style", "style", lambda item: isinstance(item, Fixture) and item.traits.is_obstacle, _choice(_STYLES)
    ),
    _field_property("Lit", "lit", _is(Light), CheckBox),
    _field_property("Open", "open", _is_door, CheckBox),
    _field_property("Flip hinge", "flip_hinge", _is_door, CheckBox),
    _field_property("Flip swing", "flip_swing", _is_door, CheckBox),
    Property("Width", _is(Opening), NumberField, attrgetter("width"), openings.set_opening_width),
    _size_property("Width", 0),
    _size_property("Depth", 1),
    _field_property("Angle (°)", "angle", lambda item: isinstance(item, Stairs) or _is_rectangle(item), NumberField),
    _position_property("East (x)", 1),
    _position_property("South (y)", 1j),
    _field_property("Trait", "trait", partial(_may_be_obese, answer=True), _choice(_TRAITS)),
    _field_property("Trait", "trait", partial(_may_be_obese, answer=False), _choice(_TRAITS_BUT_OBESE)),
    _gear_property("sword"),
    _gear_property("armour"),
    _route_property("Facing (°)", "facing", _has_route(Post), NumberField),
    _route_property(
        "Turns", "sweep", lambda item: isinstance(item, Guard) and _has_route(Post)(item), _choice(_SWEEPS)
    ),
    _route_property("Radius", "radius", _has_route(CircleRoute), NumberField),
    _route_property("Offset (phases)", "offset", _is(Civilian, Guard), _PHASES),
    *map(_skill_property, SKILLS),
    _field_property("Speed", "speed", _is(ThiefRoute), partial(IntegerField, least=1, most=MAX_SPEED)),
    _field_property("Starts in phase", "start_phase", _is(ThiefRoute), _PHASES),
)
