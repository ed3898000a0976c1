"""Each cache finds again what it should, and lets go of the rest."""

import gc
import weakref

import numpy as np
import pytest

from mansion.audit.check import findings
from mansion.caching import cached, cached_by_hash, cached_by_region, cached_per_level, clear_caches
from mansion.fields.conditions import Conditions
from mansion.geometry.bounds import bounds_around
from mansion.geometry.plane import points
from mansion.geometry.region_hash import RegionHash
from mansion.overlays.layers import heatmap
from mansion.plan.plan import plan_of
from samples import sample


def test_the_latest_calls_are_found_by_value():
    asked = []
    total = cached(lambda values: asked.append(values) or sum(values), size=2)
    assert [total(values) for values in ([1], [1, 1], [1], [3], [1], [1, 1])] == [1, 2, 1, 3, 1, 2]
    assert asked == [[1], [1, 1], [3], [1, 1]]


@pytest.mark.parametrize("cache", [cached, cached_per_level, cached_by_hash])
def test_every_cache_can_be_emptied(cache):
    made = cache(lambda key: object())
    first = made("key")
    assert made("key") is first
    clear_caches()
    assert made("key") is not first


def test_all_that_a_batch_lacks_is_made_in_one_call_and_comes_back_in_the_order_asked():
    calls = []
    shout = cached_by_region()(lambda words, end, progress=None: calls.append(words) or [each + end for each in words])
    assert shout("aba", "!") == {"a": "a!", "b": "b!"}
    assert [*shout("cbd", "!", progress=print).items()] == [("c", "c!"), ("b", "b!"), ("d", "d!")]
    assert shout("a", "?") == {"a": "a?"}
    clear_caches()
    shout("a", "?")
    assert calls == [[*"ab"], [*"cd"], ["a"], ["a"]]


def test_only_the_items_near_a_change_are_worked_out_again():
    def posts(*at):
        return RegionHash(bounds_around(points(at)), points(at)[:, None])

    calls = []
    survey = cached_by_region(lambda spots: bounds_around(points(spots), 1))(
        lambda spots, _posts: calls.append(spots) or spots
    )
    for surroundings in (posts(0, 10), posts(0, 10.5), posts(0, 10.5, 50), posts(10, 0)):
        survey([0j, 10 + 0j], surroundings)
    assert calls == [[0, 10], [10]]


def test_past_its_size_a_cache_drops_what_was_used_longest_ago():
    calls = []
    zeros = cached_by_region(megabytes=1)(lambda sizes: calls.extend(sizes) or [np.zeros(n, np.uint8) for n in sizes])
    a, b, c, too_large = 400_000, 400_001, 400_002, 2_000_000
    for size in (a, b, a, c, too_large, a, b):
        assert len(zeros([size])[size]) == size
    assert calls == [a, b, c, too_large, b]


def test_a_level_that_has_left_the_caches_is_freed_without_a_collection():
    clear_caches()
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        plan = plan_of(sample("house"))
        findings(plan)
        for layer in ("light", "ambient", "risk"):
            heatmap(plan, layer, 0, Conditions())
        layout = weakref.ref(plan.layout(0))
        del plan
        clear_caches()
        assert layout() is None
    finally:
        if was_collecting:
            gc.enable()
