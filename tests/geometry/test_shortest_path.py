"""The shortest path round barriers."""

import numpy as np
import pytest

from mansion.caching import clear_caches
from mansion.geometry import shortest_path as module
from mansion.geometry.segments import is_clear, segments
from mansion.geometry.shortest_path import path_length, shortest_path

COMB = segments((complex(x, y), complex(x, y + 1.5)) for x in range(1, 9) for y in np.arange(-6 + x % 2, 6, 2.5))


def test_sweeping_finds_the_way_that_testing_every_line_does(monkeypatch):
    ways = []
    for few in (0, 10**9):
        monkeypatch.setattr(module, "_FEW_PAIRS", few)
        clear_caches()
        ways.append(shortest_path(0.3j, 9 + 0.1j, COMB, 0.25))
    assert ways[0] == ways[1]
    assert path_length(ways[0]) > 9
    assert all(is_clear(*step, COMB) for step in zip(ways[0], ways[0][1:], strict=False))


@pytest.mark.parametrize("ends", [(0.3j, 8 - 0.5j), (8 - 0.5j, 0.3j)])
def test_there_is_no_way_to_or_from_a_point_on_a_barrier(ends):
    assert shortest_path(*ends, COMB, 0.25) is None
