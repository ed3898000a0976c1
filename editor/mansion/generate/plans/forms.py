"""The forms of house that there are, and the sizes that each suits."""

import math
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from mansion.generate.plans import bungalows, cottages, courtyard_houses, large_houses, middling_houses
from mansion.generate.plans.shell import Form


class _Choice(NamedTuple):
    """A form of house, the least and the most rooms to a level that it suits, and how often it is drawn."""

    form: Form
    least: float
    most: float
    weight: float = 1


_BUNGALOWS = (
    _Choice(bungalows.long_bungalow, 0, 7),
    _Choice(bungalows.forecourt_bungalow, 0, 8),
    _Choice(bungalows.tower_bungalow, 0, 7),
    _Choice(bungalows.deep_bungalow, 0, 7),
    _Choice(bungalows.angled_bungalow, 0, 7),
)
_COTTAGES = (
    _Choice(cottages.square_cottage, 0, 4.5),
    _Choice(cottages.long_cottage, 0, 5),
    _Choice(cottages.cross_cottage, 0, 5),
    _Choice(cottages.tower_cottage, 0, 5),
    _Choice(cottages.town_house, 0, 5),
)
_ANY_HEIGHT = (
    _Choice(middling_houses.hall_house, 3, 9),
    _Choice(middling_houses.villa, 7, 10.5, 1.2),
    _Choice(middling_houses.gallery_house, 6, 11, 0.8),
    _Choice(middling_houses.gabled_house, 6, 12, 0.6),
    _Choice(large_houses.block, 7, 16, 1.3),
    _Choice(large_houses.pavilions, 8, 18),
    _Choice(large_houses.l_house, 8, 26, 0.6),
    _Choice(large_houses.u_house, 10, 50),
    _Choice(large_houses.h_house, 13, 64),
    _Choice(courtyard_houses.cloister_house, 11, 26),
    _Choice(courtyard_houses.palace, 30, math.inf),
)
_STYLES = 3
"""How many styles of one form are tried, before another form is drawn."""


def forms_to_try(rooms_a_level: float, levels: int, random: Random) -> Iterator[Form]:
    """Forms without end, drawn by lot: first from those that suit the size, and then from those that nearly do."""
    able = (*(_COTTAGES if levels > 1 else _BUNGALOWS), *_ANY_HEIGHT)
    for draw in count():
        slack = 1 + max(0, draw - 4) / 15
        suited = [each for each in able if each.least / slack <= rooms_a_level <= each.most * slack]
        yield from [random.choices(suited, [each.weight for each in suited])[0].form] * _STYLES
