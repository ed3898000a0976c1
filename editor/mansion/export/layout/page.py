"""A sheet of paper, and what every sheet carries. Lengths are inches from its top left corner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from mansion.export.layout.typesetting import HAIRLINE
from mansion.export.options import PAPERS, ExportOptions
from mansion.geometry.plane import Box
from mansion.progress import Progress
from mansion.render import paths
from mansion.render.fonts import elided, text_width
from mansion.render.marks import Marks, Shape, Text
from mansion.render.theme import DANGER, INK, SOFT_INK

HEADER_HEIGHT = 0.62
FOOTER_HEIGHT = 0.3
_GUTTER = 0.3
_CENTIMETRE = 1 / 2.54


class Page(NamedTuple):
    """One page of an export: its width and height in inches, and the function that makes its marks."""

    size: complex
    draw: Callable[[Progress], Marks]
    """Makes the marks. Pages are counted first and drawn one at a time, so a long export needs little memory."""


@dataclass(frozen=True)
class Paper:
    """A paper's size and margin in inches, with the header and footer that go on it."""

    size: complex
    margin: float

    @classmethod
    def of(cls, options: ExportOptions, *, landscape: bool = False) -> "Paper":
        size = PAPERS[options.paper]
        return cls(complex(size.imag, size.real) if landscape else size, options.margin)

    @property
    def inside(self) -> Box:
        """The box inside the margins."""
        return Box(0, 0, self.size.real, self.size.imag).grown(-self.margin)

    @property
    def above_footer(self) -> Box:
        return self.inside._replace(south=self.inside.south - FOOTER_HEIGHT)

    @property
    def body(self) -> Box:
        """The box between the header and the footer."""
        return self.above_footer._replace(north=self.inside.north + HEADER_HEIGHT)

    @property
    def columns(self) -> list[Box]:
        """The body as two columns."""
        body, width = self.body, (self.body.width - _GUTTER) / 2
        return [body._replace(east=body.west + width), body._replace(west=body.east - width)]

    def pages(self, title: str, subtitle: str, bodies: Sequence[Marks], *, secret: bool = False) -> list[Page]:
        """A page for each body, with a header and, if there are several, its number among them."""

        def draw(index: int, progress: Progress) -> Marks:
            caption = f"Page {index + 1} of {len(bodies)}" if len(bodies) > 1 else ""
            return [*self.header(title, subtitle, secret=secret), *bodies[index], *self.footer(caption)]

        return [Page(self.size, partial(draw, index)) for index in range(len(bodies))]

    def header(self, title: str, subtitle: str, *, secret: bool = False) -> Marks:
        west, north, east, _ = self.inside
        stamp = "SECRET: FOR THE OWNER ONLY" if secret else ""
        available = self.inside.width - text_width(stamp, 0.13, "bold") - 0.3
        marks: Marks = [
            Text(complex(west, north + 0.13), elided(title, available, 0.29, "serif"), 0.29, face="serif"),
            Text(complex(west, north + 0.39), elided(subtitle, self.inside.width, 0.14), 0.14, SOFT_INK),
            Shape(paths.line(complex(west, north + 0.52), complex(east, north + 0.52)), stroke=INK, width=0.012),
        ]
        if secret:
            border = Box(west + available + 0.14, north + 0.02, east - 0.01, north + 0.26)
            marks.append(Text(complex(east - 0.08, north + 0.14), stamp, 0.13, DANGER, "bold", 1))
            marks.append(Shape(paths.rectangle(border, 0.03), None, DANGER, 0.015))
        return marks

    def footer(self, caption: str, *, secret: bool = False) -> Marks:
        """The check bar, by which a wrong print scale shows before the game does, and a caption."""
        west, _, east, south = self.inside
        caption = f"SECRET · {caption}" if secret else caption
        start = complex(west + 0.01, south - 0.12)
        inches = [(start + inch / 2, start + inch / 2 - (0.05j if inch % 2 else 0.1j)) for inch in range(5)]
        centimetres = [(start + step * _CENTIMETRE, start + step * _CENTIMETRE + 0.08j) for step in range(6)]
        note = "Print at 100%, and check with a ruler."
        available = self.inside.width - 2.7 - text_width(note, 0.1)
        return [
            Shape(paths.polylines([(start, start + 2), *inches, *centimetres]), stroke=INK, width=0.008, square=True),
            Text(start + 2.06 - 0.06j, "2 in", 0.09),
            Text(start + 2.06 + 0.06j, "5 cm", 0.09),
            Text(start + 2.45, note, 0.1, SOFT_INK),
            Text(complex(east, start.imag), elided(caption, available, 0.1), 0.1, SOFT_INK, align=1),
        ]


def frame(box: Box) -> Shape:
    """A thin grey line round a box."""
    return Shape(paths.rectangle(box), stroke=HAIRLINE, width=0.008, square=True)
