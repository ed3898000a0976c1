"""A level's map on one page with a column beside it, and the same map in sections."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import shapely
from shapely.geometry.base import BaseGeometry

from mansion.export.layout.map_view import SCALE_STRIP_HEIGHT, MapView, with_sidebar
from mansion.export.layout.page import Page, Paper, frame
from mansion.export.layout.sections import Section, section_key, sections_across, sections_of, with_whole_names
from mansion.export.layout.shared_marks import SharedMarks
from mansion.export.layout.typesetting import TextBlock, fit_to_box, footnote, spacer
from mansion.export.options import ExportOptions
from mansion.geometry.plane import Box
from mansion.progress import Progress
from mansion.render.marks import Mark, Marks

_SECTION_SCALE = 0.3
_SECTION_OVERLAP = 2.0


@dataclass(frozen=True, kw_only=True)
class MapPages:
    """The pages of one level's map: an overview with a sidebar and, if that is too small to read, its sections."""

    options: ExportOptions
    world: Box
    """The part of the level to show, in table inches."""
    draw: Callable[[float], list[Mark]]
    """Makes the level's marks, lettered for a scale in inches of paper for each table inch."""
    title: str
    subtitle: str
    sidebar: Callable[[float], Iterable[TextBlock]]
    """Gives the blocks of the sidebar, set to a width in inches."""
    moon: float | None = None
    """The moon's bearing in degrees, if it is to be shown."""
    secret: bool = False
    """Whether the pages are stamped as the Owner's secret."""
    contents: Sequence[BaseGeometry] = ()
    """What there is to see, if that is known. A section with none of it is left out."""

    def overview(self, sections: Sequence[Section] = ()) -> Page:
        """The page of the whole map, with the seams and names of any sections drawn on it."""
        paper, view, sidebar = with_sidebar(self.world, self.options)

        def draw(progress: Progress) -> Marks:
            marks = SharedMarks(partial(self.draw, view.scale)).within(view.world)
            keyed: Marks = [*marks, *section_key(sections, marks, view.scale)]
            return [*self._map(paper, view, self.subtitle, keyed), fit_to_box(self.sidebar, sidebar)]

        return Page(paper.size, draw)

    def pages(self, legible: float) -> list[Page]:
        """The overview and, if its scale is less than `legible`, its sections at that scale or more."""
        if with_sidebar(self.world, self.options)[1].scale >= legible:
            return [self.overview()]
        papers = (Paper.of(self.options, landscape=turned) for turned in (True, False))
        cuts = ((paper, self._sections(paper, max(legible, _SECTION_SCALE))) for paper in papers)
        paper, sections = min(cuts, key=lambda each: (len(each[1]), -_scale_of(*each)))
        first = replace(self, sidebar=self._sidebar_with_note).overview(sections)
        marks = SharedMarks(partial(self.draw, _scale_of(paper, sections)))
        return [first, *(Page(paper.size, partial(self._section, paper, marks, each, sections)) for each in sections)]

    def _sidebar_with_note(self, width: float) -> list[TextBlock]:
        return [
            *self.sidebar(width),
            spacer(0.1),
            *footnote("The lettered sections follow, at a larger scale.", width),
        ]

    def _sections(self, paper: Paper, scale: float) -> list[Section]:
        area, overlap = _map_area(paper), _SECTION_OVERLAP
        columns = sections_across(self.world.width, area.width / scale, overlap)
        rows = sections_across(self.world.height, area.height / scale, overlap)
        size = complex((self.world.width - overlap) / columns + overlap, (self.world.height - overlap) / rows + overlap)
        every = sections_of(self.world, size, overlap)
        # Whatever lies in the outer half of an overlap is shown by the neighbour.
        shares = [shapely.box(*each.box.grown(-overlap / 2)) for each in every]
        filled, _ = shapely.STRtree(self.contents).query(shares, "intersects")
        return [every[index] for index in sorted(set(filled.tolist()))] or every

    def _section(
        self, paper: Paper, shared: SharedMarks, section: Section, sections: Sequence[Section], progress: Progress
    ) -> Marks:
        marks = with_whole_names(shared.within(section.box), section.box, [each.box for each in sections])
        view = MapView(section.box, _map_area(paper))
        return self._map(paper, view, f"{self.subtitle} · section {section.name}", marks)

    def _map(self, paper: Paper, view: MapView, subtitle: str, marks: Marks) -> Marks:
        return [
            view.placed(marks),
            frame(view.box),
            *view.scale_strip(self.moon),
            *paper.header(self.title, subtitle, secret=self.secret),
            *paper.footer("This map is not to table scale."),
        ]


def _scale_of(paper: Paper, sections: Sequence[Section]) -> float:
    return min(MapView(each.box, _map_area(paper)).scale for each in sections)


def _map_area(paper: Paper) -> Box:
    """The part of a page that a section's map may take."""
    return paper.body._replace(south=paper.body.south - SCALE_STRIP_HEIGHT)
