"""Where a playtest's thieves walk and are noticed, from games that are made up."""

from types import SimpleNamespace

from mansion.heist.playtest.footfall import clusters, footfall
from mansion.heist.playtest.summary import Incident
from mansion.plan.plan import plan_of
from mansion.plan.walking import Spot
from named_items import mansion_of, room


def test_a_game_counts_once_in_each_cell_that_he_crosses_on_that_level():
    there_and_back = [Spot(0.25 + 0.25j, 0), Spot(1.25 + 0.25j, 0), Spot(0.25 + 0.25j, 0)]
    upstairs = [Spot(0.25 + 0.25j, 0), Spot(3.25 + 0.25j, 1)]
    games = [SimpleNamespace(path=there_and_back), SimpleNamespace(path=upstairs)]
    assert dict(zip(*footfall(games, 0), strict=True)) == {0.25 + 0.25j: 1, 0.75 + 0.25j: 0.5, 1.25 + 0.25j: 0.5}
    assert dict(zip(*footfall(games, 1), strict=True)) == {3.25 + 0.25j: 0.5}
    assert not len(footfall([], 0)[0])


def test_incidents_are_grouped_by_nearness_but_never_across_a_wall():
    spots = [Spot(x + 1j, 0) for x in (3, 3.4, 3.8, 4.2, 0.5)] + [Spot(3 + 1j, 1)]
    games = [SimpleNamespace(noticed=Incident(1, spot, "guard"), down=None) for spot in spots]
    plan = plan_of(mansion_of(room("west", 0, 0, 4, 4), room("east", 4, 0, 8, 4)))
    assert {at.real: len(own) for at, own in clusters(plan, games, "noticed", 0)} == {3.4: 3, 4.2: 1, 0.5: 1}
    assert clusters(plan, games, "caught", 0) == []
