"""Weak points, rehearsals and advice are the same in several processes as in one."""

import pytest

from mansion import advise, find_heist, processes, rehearse
from mansion.model.items import Light
from named_items import fixture, guard, mansion_of, opening, post, room

HALL = mansion_of(
    room("hall", 0, 0, 8, 3, carpet=True),
    opening("front", 0, 1.5),
    fixture("prize", 3, 1.5, "treasure"),
    *(Light(id=f"candle{x}", kind="candle", at=(x, 1.5)) for x in (1, 3, 7)),
    guard("sentry", post(7.5, 1.5, 270)),
)


@pytest.mark.parametrize(
    "job",
    [
        lambda: find_heist(HALL, weak_points=True, turns=5),
        lambda: rehearse(HALL, runs=12, turns=5),
        lambda: advise(HALL, 10, turns=4),
    ],
    ids=["weak points", "rehearsal", "advice"],
)
def test_the_result_is_the_same_and_a_small_house_starts_no_process(job, monkeypatch):
    calls, results_in_order = [], processes.results_in_order
    monkeypatch.setattr(processes, "results_in_order", lambda *given: calls.append(given) or results_in_order(*given))
    monkeypatch.setattr(processes, "CORES", 2)
    alone = job()
    assert not calls
    monkeypatch.setattr("mansion.heist.search.many_searches._LEAST_STATES", 0)
    monkeypatch.setattr("mansion.heist.rehearsal.rehearse._LEAST_WORK", 0)
    assert job() == alone
    assert calls
