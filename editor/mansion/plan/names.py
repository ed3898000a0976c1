"""What rooms and figures are called. Squares are named in `squares.py`."""

from collections import defaultdict
from collections.abc import Iterable

from mansion.caching import cached
from mansion.model.items import Civilian, Figure, Guard, Room
from mansion.words import capitalized


@cached
def figure_tags(guards: tuple[Guard, ...], civilians: tuple[Civilian, ...]) -> dict[str, str]:
    """Each figure's tag by its id: G1, G2 and so on for guards, and C1, C2 for civilians."""
    groups = (("G", guards), ("C", civilians))
    return {figure.id: f"{letter}{place}" for letter, figures in groups for place, figure in enumerate(figures, 1)}


@cached
def figure_names(guards: tuple[Guard, ...], civilians: tuple[Civilian, ...]) -> dict[str, str]:
    """Each figure's name by its id, which starts with its tag: "G4 Professional guard", or "G4 Jenkins"."""
    tags = figure_tags(guards, civilians)
    return {
        figure.id: f"{tags[figure.id]} {plain_name(figure)}" for figures in (guards, civilians) for figure in figures
    }


def plain_name(item: Room | Figure) -> str:
    """The name that the user gave a room or a figure, or else its kind, with no tag or number."""
    return item.label if item.name.strip() else capitalized(item.label)


@cached
def numbered_names(items: Iterable[Room | Figure]) -> dict[str, str]:
    """Each item's `plain_name` by its id, with a number after those that would be alike."""
    alike = defaultdict(list)
    for item in items:
        alike[plain_name(item)].append(item.id)
    return {
        each: f"{name} {place}" if len(ids) > 1 else name
        for name, ids in alike.items()
        for place, each in enumerate(ids, 1)
    }
