"""A level as a Universal VTT map, for virtual tabletops. One cell is one inch, and it holds no secrets."""

import cmath
import json
from collections import defaultdict
from typing import Any

from mansion.export.formats import writers
from mansion.export.layout.map_view import map_extent
from mansion.export.layout.page import Page
from mansion.export.options import ExportOptions
from mansion.export.sheets.print_style import printed_layers
from mansion.fields.conditions import Conditions
from mansion.game.secrecy import without_secrets
from mansion.geometry.plane import pair, point
from mansion.model.extent import footprint
from mansion.plan.plan import Plan
from mansion.progress import Progress
from mansion.render.level import flatten_layers
from mansion.render.marks import Group, placement
from mansion.storage.pictures import pack

_PIXELS_A_CELL = 100
_LONGEST_SIDE = 4096
"""In pixels. Larger pictures are shrunk or refused."""
_FLAME, _ELECTRIC = "ffffd9a0", "fffff8e8"


def vtt_map(plan: Plan, level: int, options: ExportOptions, progress: Progress) -> bytes:
    """One level as the contents of a .dd2vtt file. Every level has the same size and origin, so that stairs line up."""
    plan = without_secrets(plan)
    storey, box = plan.storey(level), map_extent(plan, margin=2).rounded_out()
    pixels = min(_PIXELS_A_CELL, int(_LONGEST_SIDE // max(box.width, box.height)))

    def cell(at: complex) -> dict[str, float]:
        return dict(zip("xy", pair(at - box.origin), strict=True))

    # The tabletop lays its own grid, and names would show the players rooms that they have not yet seen.
    marks = flatten_layers(printed_layers(plan, level, {"grid", "labels", "overlaps"}))
    page = Page(complex(box.width, box.height), lambda _: [Group(marks, placement(0, origin=box.origin))])
    outlines = [footprint(piece).tolist() for piece in plan.furniture(level)[0] if options.furniture_outlines]
    stretches = [ends for wall in storey.layout.walls for ends in storey.wall_pieces(wall)]
    arches = [gap for gap in storey.gaps.values() if gap.opening.kind == "arch"]
    curves = [[*map(cell, gap.line)] for gap in storey.gaps.values() if gap.bends]
    map_size = {"x": int(box.width), "y": int(box.height)}
    contents: dict[str, Any] = {
        "format": 0.3,
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": map_size, "pixels_per_grid": pixels},
        "line_of_sight": [[*map(cell, line)] for line in _polylines(stretches)],
        "objects_line_of_sight": [[*map(cell, (*ring, ring[0]))] for ring in outlines],
        "portals": [
            {
                "position": cell(gap.middle),
                "bounds": [cell(gap.start), cell(gap.end)],
                "rotation": round(cmath.phase(gap.end - gap.start), 6),
                # Readers take an open portal for a window, so every door goes shut.
                "closed": gap.opening.kind == "door",
                "freestanding": False,
            }
            for gap in storey.gaps.values()
            if gap.opening.kind != "arch"
        ],
        "environment": {"baked_lighting": False, "ambient_light": "ffffffff"},
        "lights": [
            {
                "position": cell(storey.layout.off_wall(point(light.at))),
                "range": plan.rules[f"lights.{light.kind}.value"],
                "intensity": 1,
                "color": _ELECTRIC if light.kind == "electric" else _FLAME,
                "shadows": True,
            }
            for light in filter(Conditions().shines, plan.lights(level))
        ],
        # Tabletops pass over this key. It lets the importer take the map as it is, without guessing.
        "mansion_editor": {
            "arches": [[cell(gap.start), cell(gap.end)] for gap in arches],
            **({"curves": curves} if curves else {}),
        },
        "image": pack(writers.png_bytes(writers.page_image(page, options.theme, progress, pixels))),
    }
    return json.dumps(contents).encode()


def _polylines(stretches: list[tuple[complex, complex]]) -> list[list[complex]]:
    """The stretches of wall joined so that no two lines share an end, where Foundry would add a wall of no length.

    This is Hierholzer's walk. Each point where an odd number of stretches meet must end a line, so it is
    joined to an imaginary point, `None`, and the walk is broken wherever it passes through that.
    """
    neighbours: dict[complex | None, list[complex | None]] = defaultdict(list)
    for a, b in stretches:
        neighbours[a].append(b)
        neighbours[b].append(a)
    for at in [at for at, others in neighbours.items() if len(others) % 2]:
        neighbours[at].append(None)
        neighbours[None].append(at)
    lines: list[list[complex]] = [[]]
    for start in [None, *neighbours]:
        path = [start]
        while path:
            here = path[-1]
            if neighbours[here]:
                path.append(neighbours[here].pop())
                neighbours[path[-1]].remove(here)
            elif (finished := path.pop()) is None:
                lines.append([])
            else:
                lines[-1].append(finished)
        lines.append([])
    return [line for line in lines if len(line) > 1]
