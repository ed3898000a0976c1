"""The things that are points: lights, clocks, generators, the treasure and notes."""

from dataclasses import replace

from PySide6.QtGui import QPainterPath

from mansion.caching import cached_by_hash
from mansion.geometry.plane import Box, Pair, heading, point
from mansion.model.fixture_kinds import FixtureKind
from mansion.model.items import Fixture, Light, Note
from mansion.model.kinds import LightKind
from mansion.render import paths
from mansion.render.fonts import elided, text_width, wrapped
from mansion.render.furniture import furniture_marks
from mansion.render.marks import Mark, Shape, Sprite, Text, sprite
from mansion.render.theme import CREAM, DARK_TIMBER, EMBER, EMBLEM, FLAME, GOLD, INK, RAY, SOFT_INK, STONE, WAX
from mansion.words import printable

RADIUS = 0.3
"""About how far a symbol reaches from its point, in inches."""

_NOTE_SIZE, _NOTE_WIDTH, _NOTE_LINES = 0.22, 2.8, 12


def _placed(shapes: list[Shape], at: complex) -> list[Mark]:
    return [replace(shape, path=shape.path.translated(at.real, at.imag)) for shape in shapes]


def _flame(base: complex, height: float) -> QPainterPath:
    path = QPainterPath()
    path.moveTo(0, -height)
    path.cubicTo(height * 0.12, -height * 0.6, height * 0.62, -height * 0.05, 0, 0)
    path.cubicTo(-height * 0.62, -height * 0.05, -height * 0.12, -height * 0.6, 0, -height)
    return path.translated(base.real, base.imag)


def _rays(count: int, inner: float, outer: float) -> Shape:
    ways = (heading(360 * (index + 0.5) / count) for index in range(count))
    return Shape(paths.polylines((way * inner, way * outer) for way in ways), stroke=RAY, width=0.035)


def light_symbol(light: Light, shining: bool) -> list[Mark]:
    """A light's symbol. Each kind has its own emblem, and as many rays as it has light by the book."""
    return light_sprite(light, shining).marks()


def light_sprite(light: Light, shining: bool) -> Sprite:
    """The sprite whose marks are those of `light_symbol`."""
    return sprite(_light_at_origin, light.kind, shining, at=point(light.at))


@cached_by_hash
def _light_at_origin(kind: LightKind, shining: bool) -> list[Mark]:
    glow, fire, ink, pale = (FLAME, EMBER, EMBLEM, WAX) if shining else (STONE, None, INK, CREAM)
    radius = 0.17 if kind == "candle" else 0.21
    disc = Shape(paths.circle(0, radius), glow, ink)
    if kind == "candle":
        wax = paths.rectangle(Box(-0.04, 0.01, 0.04, 0.12))
        rays, emblem = 2, [Shape(wax, pale, ink, 0.014), Shape(_flame(0, 0.13), fire, ink, 0.012)]
    elif kind == "torch":
        handle = paths.polygon((-0.06 + 0.02j, 0.06 + 0.02j, 0.02 + 0.17j, -0.02 + 0.17j))
        rays, emblem = 4, [Shape(handle, ink), Shape(_flame(0.02j, 0.2), fire, ink, 0.012)]
    elif kind == "gas":
        glass = paths.polygon((-0.11 - 0.07j, -0.16j, 0.11 - 0.07j, 0.07 + 0.14j, -0.07 + 0.14j))
        rays, emblem = 6, [Shape(glass, pale, ink), Shape(_flame(0.1j, 0.17), fire, ink, 0.012)]
    else:
        base = paths.rectangle(Box(-0.045, 0.05, 0.045, 0.15), 0.02)
        filament = paths.line(-0.025 + 0.05j, -0.04 - 0.06j, -0.02j, 0.04 - 0.06j, 0.025 + 0.05j)
        bulb = paths.circle(-0.04j, 0.11)
        rays, emblem = 8, [Shape(bulb, pale, ink), Shape(base, ink), Shape(filament, None, ink, 0.012)]
    halo = [_rays(rays, radius + 0.05, radius + 0.12)] if shining else []
    return [*halo, disc, *emblem]


def fixture_symbol(item: Fixture) -> list[Mark]:
    """A fixture at its place: furniture or a rug at its size, or the symbol of any other kind."""
    if item.is_rectangle:
        return furniture_marks(item)
    return _placed(_FIXTURE_SYMBOLS[item.kind](), point(item.at))


def fixture_sprite(item: Fixture) -> Sprite:
    """The sprite that draws what `fixture_symbol` does."""
    return sprite(_fixture_at_origin, item.kind, item.size, item.angle, item.style, at=point(item.at))


@cached_by_hash
def _fixture_at_origin(kind: FixtureKind, size: Pair, angle: float, style: str) -> list[Mark]:
    return fixture_symbol(Fixture(id=kind, kind=kind, at=(0, 0), size=size, angle=angle, style=style))


def _clock() -> list[Shape]:
    hours = [(heading(angle) * 0.15, heading(angle) * 0.19) for angle in range(0, 360, 90)]
    return [
        Shape(paths.circle(0, 0.26), DARK_TIMBER, INK),
        Shape(paths.circle(0, 0.2), CREAM, INK, 0.014),
        Shape(paths.polylines([*hours, (heading(305) * 0.1, 0, heading(55) * 0.14)]), stroke=INK),
    ]


def _generator() -> list[Shape]:
    teeth = ((-13, 0.3), (-8, 0.38), (8, 0.38), (13, 0.3))
    cog = paths.polygon(heading(angle + side) * reach for angle in range(0, 360, 45) for side, reach in teeth)
    bolt = paths.polygon((0.06 - 0.21j, -0.12 + 0.04j, -0.01 + 0.04j, -0.06 + 0.21j, 0.12 - 0.04j, 0.01 - 0.04j))
    return [Shape(cog, STONE, INK), Shape(paths.circle(0, 0.24), SOFT_INK, INK, 0.014), Shape(bolt, GOLD, INK, 0.012)]


def _treasure() -> list[Shape]:
    rim = (-0.3 - 0.08j, -0.17 - 0.24j, 0.17 - 0.24j, 0.3 - 0.08j, 0.28j)
    left, right = -0.1 - 0.08j, 0.1 - 0.08j
    facets = [(rim[0], rim[3]), (rim[1], left, rim[4], right, rim[2]), (left, -0.24j, right)]
    return [Shape(paths.polygon(rim), GOLD, INK, 0.03), Shape(paths.polylines(facets), stroke=INK, width=0.014)]


_FIXTURE_SYMBOLS = {"clock": _clock, "generator": _generator, "treasure": _treasure}


def _note_lines(item: Note) -> list[str]:
    lines = wrapped(printable(item.text).strip() or "Note", _NOTE_WIDTH, _NOTE_SIZE)
    if len(lines) > _NOTE_LINES:
        lines[_NOTE_LINES - 1 :] = [elided(lines[_NOTE_LINES - 1] + "…", _NOTE_WIDTH, _NOTE_SIZE)]
    return lines


def note_box(item: Note) -> Box:
    """The box that a note covers. It hangs from its north-west corner."""
    lines = _note_lines(item)
    size = complex(max(text_width(line, _NOTE_SIZE) for line in lines) + 0.24, len(lines) * _NOTE_SIZE * 1.2 + 0.16)
    return Box.around((point(item.at), point(item.at) + size))


def note_marks(item: Note) -> list[Mark]:
    """A note as text on a pinned slip of paper."""
    box = note_box(item)
    first = box.origin + complex(0.12, 0.08 + _NOTE_SIZE * 0.6)
    return [
        Shape(paths.rectangle(box, 0.03), "#fff3b8", SOFT_INK, 0.014),
        Shape(paths.circle(box.origin, 0.06), EMBER, INK, 0.014),
        *(Text(first + 1.2j * _NOTE_SIZE * row, line, _NOTE_SIZE) for row, line in enumerate(_note_lines(item))),
    ]
