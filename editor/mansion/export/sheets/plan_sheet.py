"""The plan: one page a level, with its key, the bill and any overlay."""

from functools import partial

from mansion.export.layout.least_type import LEAST_TYPE
from mansion.export.layout.map_view import SIDEBAR_WIDTH, MapView, map_extent, with_sidebar
from mansion.export.layout.page import Page, frame
from mansion.export.layout.typesetting import TextBlock, fit_to_box
from mansion.export.options import ExportOptions
from mansion.export.sheets.print_style import printed_layers
from mansion.export.sheets.sidebar import bill_table, figure_list, items_on, map_key
from mansion.game.secrecy import without_secrets
from mansion.geometry.plane import Box
from mansion.model.items import Note
from mansion.overlays.layers import Heatmap, drawable_heatmap
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render.captions import conditions_caption, overall_caption
from mansion.render.colour_scales import colour_scale_of
from mansion.render.legend import LEGEND_HEIGHT, legend
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, Marks, Text, placement
from mansion.render.overlay import colour_layers
from mansion.render.overlay_numbers import number_sprites
from mansion.render.theme import SOFT_INK


def pages(plan: Plan, options: ExportOptions) -> list[Page]:
    """The pages of the plan, one for each level."""
    paper, *_ = with_sidebar(map_extent(plan), options)
    return [Page(paper.size, partial(_draw, plan, options, level)) for level in options.levels(plan)]


def _level_marks(plan: Plan, level: int, heat: Heatmap | None, options: ExportOptions, scale: float) -> Marks:
    drawing = printed_layers(plan, level, {"notes"}, options.conditions, scale)
    if heat:
        drawing |= colour_layers(heat, plan.layout(level), options.theme)
        if options.shows_numbers:
            drawing["numbers"] = number_sprites(heat, options.theme, heat.box, LEAST_TYPE / scale)
    return [*flatten_layers(drawing)]


def _draw(plan: Plan, options: ExportOptions, level: int, progress: Progress) -> Marks:
    mansion, theme = plan.mansion, options.theme
    paper, view, sidebar = with_sidebar(map_extent(plan), options)
    heat = drawable_heatmap(plan, options.overlay, level, options.conditions, progress) if options.overlay else None
    subtitle = mansion.level_name(level)
    marks: Marks = [view.placed(_level_marks(plan, level, heat, options, view.scale)), frame(view.box)]
    if heat:
        captions = (subtitle, heat.layer.title, conditions_caption(heat), overall_caption(heat))
        subtitle = " · ".join(filter(None, captions))
        swatches = legend(heat.layer.title, colour_scale_of(heat, theme), SIDEBAR_WIDTH)
        marks.append(Group(swatches, placement(sidebar.origin)))
        sidebar = sidebar._replace(north=sidebar.north + LEGEND_HEIGHT + 0.1)
    here = items_on(plan, level)

    def column(width: float) -> list[TextBlock]:
        return [*map_key(plan, here, width), *figure_list(plan, level, width), *bill_table(plan, width)]

    marks += [*view.scale_strip(mansion.moon), fit_to_box(column, sidebar)]
    header = paper.header(mansion.title, subtitle, secret=_shows_secrets(plan))
    return [*marks, *header, *paper.footer("The plan is not to table scale.")]


def _shows_secrets(plan: Plan) -> bool:
    """Whether the plan shows what thieves may not know. Every level's page does if one does, as each has the bill."""
    public = without_secrets(plan).items
    return any(public.get(item.id) != item and not isinstance(item, Note) for item in plan.mansion.items)


def heatmap_page(plan: Plan, heat: Heatmap, options: ExportOptions) -> Page:
    """A page of the whole grounds under one heatmap, with its legend."""
    width = 8.0
    view = MapView(heat.box, Box(0, 0, width, min(12, width * heat.box.height / heat.box.width)))
    foot = complex(0.2, view.area.south + 0.12)
    captions = (plan.mansion.level_name(heat.level), conditions_caption(heat), overall_caption(heat))
    marks: Marks = [
        view.placed(_level_marks(plan, heat.level, heat, options, view.scale)),
        Group(legend(heat.layer.title, colour_scale_of(heat, options.theme), 3.2), placement(foot)),
    ]
    for row, text in enumerate(filter(None, captions)):
        marks.append(Text(foot + 3.5 + 0.07j + 0.18j * row, text, 0.125, SOFT_INK))
    return Page(complex(width, foot.imag + LEGEND_HEIGHT + 0.12), lambda progress: marks)
