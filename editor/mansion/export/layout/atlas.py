"""A level's map on one page with a column beside it, and the same map in sections."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from mansion.export.layout.map_view import SIGNS_HEIGHT, MapView, with_sidebar
from mansion.export.layout.page import Page, Paper, frame
from mansion.export.layout.section_labels import with_whole_names
from mansion.export.layout.sections import Section, section_key, sections_across, sections_of
from mansion.export.layout.shared_drawing import Drawing
from mansion.export.layout.typesetting import SMALL, Block, fitted, gap, paragraph
from mansion.export.options import ExportOptions
from mansion.geometry.plane import Box
from mansion.progress import Progress
from mansion.render.marks import Marks
from mansion.render.theme import SOFT_INK

_SECTION_SCALE = 0.34
_SECTION_OVERLAP = 2.0


@dataclass(frozen=True, kw_only=True)
class Atlas:
    options: ExportOptions
    world: Box
    drawing: Drawing
    title: str
    subtitle: str
    column: Callable[[float], Iterable[Block]]
    """What stands beside the map, set to a width."""
    moon: float | None = None
    secret: bool = False

    def overview(self, sections: Sequence[Section] = ()) -> Page:
        """The whole map, with those sections drawn on it."""
        paper, view, sidebar = with_sidebar(self.world, self.options)

        def draw(progress: Progress) -> Marks:
            marks = self.drawing.within(view.world)
            keyed: Marks = [*marks, *section_key(sections, marks, view.scale)]
            return [*self._map(paper, view, self.subtitle, keyed), fitted(self.column, sidebar)]

        return Page(paper.size, draw)

    def pages(self, legible: float) -> list[Page]:
        """The overview and, if its scale is less than `legible`, its sections at that scale or more."""
        if with_sidebar(self.world, self.options)[1].scale >= legible:
            return [self.overview()]
        papers = (Paper.of(self.options, landscape=turned) for turned in (True, False))
        cuts = ((paper, self._sections(paper, max(legible, _SECTION_SCALE))) for paper in papers)
        paper, sections = min(cuts, key=lambda each: len(each[1]))
        first = replace(self, column=self._column_with_note).overview(sections)
        return [first, *(Page(paper.size, partial(self._section, paper, each, sections)) for each in sections)]

    def _column_with_note(self, width: float) -> list[Block]:
        note = "Sections A1 and so on follow, at a larger scale."
        return [*self.column(width), gap(0.1), *paragraph(note, width, SOFT_INK, size=SMALL)]

    def _sections(self, paper: Paper, scale: float) -> list[Section]:
        space = _space(paper)
        width, height = (
            (length - _SECTION_OVERLAP) / sections_across(length, room / scale, _SECTION_OVERLAP) + _SECTION_OVERLAP
            for length, room in ((self.world.width, space.width), (self.world.height, space.height))
        )
        return sections_of(self.world, complex(width, height), _SECTION_OVERLAP)

    def _section(self, paper: Paper, section: Section, sections: Sequence[Section], progress: Progress) -> Marks:
        marks = with_whole_names(self.drawing.within(section.box), section.box, [each.box for each in sections])
        return self._map(paper, MapView(section.box, _space(paper)), f"{self.subtitle} · section {section.name}", marks)

    def _map(self, paper: Paper, view: MapView, subtitle: str, marks: Marks) -> Marks:
        return [
            view.placed(marks),
            frame(view.box),
            *view.signs(self.moon),
            *paper.header(self.title, subtitle, secret=self.secret),
            *paper.footer("This map is not to table scale."),
        ]


def _space(paper: Paper) -> Box:
    return paper.body._replace(south=paper.body.south - SIGNS_HEIGHT)
