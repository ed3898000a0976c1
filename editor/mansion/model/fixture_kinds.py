"""The kinds of fixture, one row each.

A new kind needs its name and its row here, its numbers in `resources/rules.toml` and, if it is a point, its symbol in
`render/symbols.py`. `tests/model/test_fixture_kinds.py` fails until it has them all. Then publish the schema again,
as `storage/schema.py` says.
"""

from dataclasses import dataclass
from typing import Literal

FixtureKind = Literal["furniture", "rug", "clock", "generator", "treasure"]


@dataclass(frozen=True, kw_only=True)
class FixtureTraits:
    """What the rules and the editor make of one kind of fixture. By default it is a secret point that does nothing."""

    is_public: bool = False
    """Whether thieves may see it on tiles, posters and maps."""
    is_obstacle: bool = False
    """Whether it is a rectangle that halves light, stops sight and must be walked round or climbed."""
    covers_floor: bool = False
    """Whether it is a flat rectangle that multiplies footsteps by its `footsteps` in the rulebook."""
    distracts: bool = False
    """Whether it is something to look at, with its rolls under `distractions` in the rulebook."""
    is_generator: bool = False
    """Whether it powers the electric lights, and falls silent with the power off."""
    is_treasure: bool = False
    """Whether it is what the thieves have come for. No edit copies or drops it in passing."""
    size: tuple[float, float] = (1, 1)
    """The width and depth of a new one, in inches, if it is a rectangle."""


FIXTURE_KINDS: dict[FixtureKind, FixtureTraits] = {
    "treasure": FixtureTraits(is_treasure=True, distracts=True),
    "furniture": FixtureTraits(is_public=True, is_obstacle=True),
    "rug": FixtureTraits(is_public=True, covers_floor=True, size=(2, 1.5)),
    "clock": FixtureTraits(is_public=True, distracts=True),
    "generator": FixtureTraits(is_public=True, is_generator=True),
}
"""Every kind, in the order of the palette."""
