"""The summaries of playtest games, and what they add up to. No test pins how well the thief plays."""

import pytest
from scipy.stats import binomtest

from mansion import processes
from mansion.edit.items import add_items
from mansion.errors import MansionError
from mansion.heist.playtest import batches
from mansion.heist.playtest.batches import Batch, game_seeds, play_batches, play_games, play_whole_game
from mansion.heist.playtest.games import PlaytestThief
from mansion.heist.playtest.tally import Comparison, Tally, compare
from mansion.model.items import Light
from named_items import fixture, guard, mansion_of, opening, post, room

HUT = mansion_of(room("hall", 0, 0, 5, 5), opening("door", 2.5, 5), fixture("gold", 2.5, 1.5, "treasure"))
GUARDED = add_items(
    HUT,
    guard("sentry", post(2.5, 0.6, 180), "experienced"),
    Light(id="lamp", kind="electric", at=(2.5, 3)),
    Light(id="far", kind="electric", at=(30, 3)),
)
THIEF = PlaytestThief(grade="green", turns=12)


@pytest.fixture(scope="module")
def guarded():
    return play_games(GUARDED, THIEF, 6)


def test_a_games_seed_depends_only_on_the_seed_and_its_number():
    assert game_seeds(7, 9)[4:] == game_seeds(7, 5, first=4)
    assert len({*game_seeds(7, 50), *game_seeds(8, 50)}) == 100


def test_a_summary_says_what_its_game_shows(guarded):
    assert any(each.noticed for each in guarded)
    for summary in guarded:
        game = play_whole_game(GUARDED, THIEF, summary.seed).game
        thief = game.state.thieves[0]
        assert (summary.ending, summary.path[-1]) == (game.state.ending, thief.pose.spot)
        assert bool(summary.noticed) == game.state.is_noticed == (summary.noticed_by == {"sentry"})
        assert bool(summary.down) == thief.is_down
        assert min(10, summary.wounds.get("sentry", 0)) == 10 - thief.health
        assert summary.way_in == ("door" if any(0 < x.at.real < 5 and 0 < x.at.imag < 5 for x in summary.path) else "")
    assert {id for each in guarded for id in each.shown_by} == {"lamp"}


def test_the_games_are_the_same_on_any_number_of_cores(guarded, monkeypatch):
    monkeypatch.setattr(processes, "CORES", 2)
    monkeypatch.setattr(batches, "_LEAST_GAMES_PER_PROCESS", 1)
    told, shares = [], []
    both = [Batch(GUARDED, THIEF, game_seeds(0, 6)), Batch(HUT, THIEF, game_seeds(0, 2))]
    results = play_batches(both, shares.append, lambda batch, game: told.append((batch, game.seed)))
    processes.stop_idle_processes()
    assert results == [guarded, play_games(HUT, THIEF, 2)]
    assert sorted(told) == sorted((index, seed) for index, batch in enumerate(both) for seed in batch.seeds)
    assert shares == sorted(shares)


def test_a_mansion_without_a_treasure_is_refused():
    with pytest.raises(MansionError, match="exactly one treasure"):
        play_games(mansion_of(room("hall", 0, 0, 5, 5)), THIEF, 100)


def ending_in(game, *endings):
    return tuple(game._replace(seed=seed, ending=ending, turns=seed) for seed, ending in enumerate(endings))


def test_a_tally_counts_both_kinds_of_escape(guarded):
    tally = Tally(ending_in(guarded[0], "unnoticed", "away", "caught", "caught", "empty_handed"))
    interval = binomtest(2, 5).proportion_ci(method="wilson")
    assert tally.escaped == pytest.approx((0.4, interval.low, interval.high))
    assert (tally.verdict, tally.ended("caught").share, tally.median_turns) == ("a fair fight", 0.4, 2)
    assert [each.runs for each in tally.grouped(lambda game: [game.ending]).values()] == [2, 1, 1, 1]
    assert [Tally(ending_in(guarded[0], each)).verdict for each in ("away", "caught")] == ["a walkover", "hopeless"]


def test_only_the_games_with_the_same_seed_are_compared(guarded):
    before = ending_in(guarded[0], "away", "away", "caught", "unnoticed")
    after = ending_in(guarded[0], "unnoticed", "caught", "away", "empty_handed", "away")
    assert compare(before, after[::-1]) == Comparison(4, 1, 2)


@pytest.mark.parametrize(("gained", "lost", "verdict"), [(9, 1, "easier"), (20, 40, "harder"), (25, 35, "noise")])
def test_a_difference_is_noise_unless_the_paired_test_says_otherwise(gained, lost, verdict):
    comparison = Comparison(200, gained, lost)
    assert comparison.chance_by_luck == pytest.approx(binomtest(gained, gained + lost).pvalue)
    assert (comparison.verdict, Comparison(200, 0, 0).verdict) == (verdict, "noise")
