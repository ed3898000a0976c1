"""The Playtest tab. Its games are real, but few and short, and no test pins how well the thief plays."""

from dataclasses import replace

import pytest

import mansion
from driver import wait_until
from mansion import processes
from mansion.edit.items import remove_items
from mansion.heist.playtest.tally import Comparison
from mansion.model.items import Light
from mansion.ui.heist.playtest_tab import describe_comparison
from mansion.ui.state.preferences import settings
from mansion.words import percent
from named_items import fixture, guard, mansion_of, opening, post, room

RUNS, TURNS = 4, 8
HUT = mansion_of(
    room("hall", 0, 0, 5, 5, name="<b>Hall"),
    opening("door", 2.5, 5),
    fixture("gold", 2.5, 1.5, "treasure"),
    guard("sentry", post(2.5, 0.6, 180), "experienced"),
    Light(id="lamp", kind="electric", at=(1.5, 3)),
)


@pytest.fixture
def owner(user, monkeypatch):
    """Someone who has just playtested a lit hut with a sentry."""
    monkeypatch.setattr(processes, "CORES", 1)
    playtests = user.window.heist.playtests
    playtests.runs = playtests.runs_at_once = RUNS
    playtests.set_thief(turns=TURNS)
    user.open(HUT)
    user.plain = user.picture()
    user.press("H")
    finish(user)
    return user


def finish(user):
    playtests = user.window.heist.playtests
    wait_until(lambda: playtests.is_complete and not playtests.is_playing)


def test_the_panel_gives_the_commands_figures_and_draws_them_while_it_is_in_front(owner):
    panel, expected = owner.window.heist, mansion.playtest(HUT, runs=RUNS, turns=TURNS)
    assert panel.headline.text() == f"{percent(expected['escaped'])} get away: {expected['verdict']}"
    assert panel.playtest.endings.buttons["caught"].text() == f"{percent(expected['caught'])} caught"
    assert "<b>Hall, south door" in [row.text(0) for row in panel.playtest.table.rows]
    assert owner.picture() != owner.plain
    owner.click_on(panel.playtest.run)
    finish(owner)
    assert panel.playtest.played.text() == f"{2 * RUNS} games"
    owner.panel("Inspector")
    assert owner.picture() == owner.plain


def test_an_edit_is_played_on_the_same_dice_and_undo_costs_no_games(owner):
    panel, playtests = owner.window.heist, owner.window.heist.playtests
    before = playtests.shown
    owner.document.apply("Delete", lambda hut: remove_items(hut, ["sentry"]))
    assert not panel.headline.isEnabled()
    finish(owner)
    gained = (playtests.shown.tally.escaped.share - before.tally.escaped.share) * RUNS
    assert (playtests.comparison.pairs, playtests.comparison.gained - playtests.comparison.lost) == (RUNS, gained)
    assert panel.playtest.comparison.text() == describe_comparison(playtests.comparison, True)
    owner.menu("undo")
    assert playtests.shown is before
    assert playtests.is_complete

    # Nothing is played out of sight, or after Cancel.
    owner.panel("Inspector")
    owner.document.apply("Rename", lambda hut: replace(hut, name="Hut"))
    assert not playtests.is_playing
    owner.panel("Heist")
    assert playtests.is_playing
    owner.click_on(owner.window.status.cancel)
    owner.document.apply("Rename", lambda hut: replace(hut, name="Shed"))
    assert not playtests.is_playing
    assert owner.window.heist.playtest.run.text() == "Rob my house"


def test_a_row_an_ending_and_a_mark_on_the_plan_each_replay_such_a_game(owner):
    tab, game = owner.window.heist.playtest, owner.window.game
    summaries = owner.window.heist.playtests.shown.games

    def watched():
        wait_until(lambda: game.is_running)
        assert game.is_replaying
        summary = summaries[game.game.seed]
        assert game.game.state.ending == summary.ending
        owner.press("Esc")
        assert not game.is_running
        return summary

    owner.click_row(tab.table, "<b>Hall")
    assert watched().way_in == "door"
    ending = next(iter(summaries.values())).ending
    owner.click_on(tab.endings.buttons[ending])
    assert watched().ending == ending
    owner.choose("Show", "Where he is noticed")
    owner.view.set(locked=frozenset({"Openings", "Lights", "People", "Other fixtures"}))
    cluster = owner.view.state.playtest.clusters_on(0)[-1]
    owner.click(cluster.at.real, cluster.at.imag)
    assert watched() in cluster.games
    owner.click_row(tab.table, tab.table.rows[0])
    wait_until(lambda: game.is_running)
    game.replay(1)
    game.play_on_from_here()
    owner.press("Esc")
    assert game.is_running, "a game that has been played on is not dropped unasked"
    game.close()


def test_all_four_grades_stand_side_by_side(owner):
    owner.choose("Show", "All four grades of thief")
    finish(owner)
    rows = {row.text(0): row.text(1) for row in owner.window.heist.playtest.table.rows}
    assert [*rows] == ["Green", "Professional", "Experienced", "Legendary"]
    assert rows["Legendary"] == percent(mansion.playtest(HUT, runs=RUNS, turns=TURNS, thief="legendary")["escaped"])


def test_the_settings_are_remembered_and_nonsense_among_them_is_passed_over(user, users):
    user.panel("Heist")
    user.choose("Thief’s grade", "Green thief")
    user.choose("Contacts", "5")
    user.type("Water arrows", "7")
    user.window.heist.controller.set_thief(climb=4)
    later = users().window.heist
    assert (later.playtests.thief.grade, later.playtests.thief.contacts, later.playtests.thief.water_arrows) == (
        "green",
        5,
        7,
    )
    assert later.controller.thief.climb == 4
    settings().setValue("heist/playtest_thief", '{"grade": "ninja"}')
    settings().setValue("heist/best_case_thief", "[")
    last = users().window.heist
    assert (last.playtests.thief.grade, last.controller.thief.climb) == ("professional", 2)


@pytest.mark.parametrize(
    ("gained", "lost", "is_final", "words"),
    [
        (10, 40, True, "Harder than before: escapes are down 15 points."),
        (30, 5, False, "Easier than before, so far: escapes are up 12.5 points."),
        (22, 20, True, "Only noise: escapes are up 1 point."),
        (0, 0, True, "As many escape as before."),
        (3, 1, False, "No clear change from before, so far."),
    ],
)
def test_a_comparison_is_put_in_words(gained, lost, is_final, words):
    assert describe_comparison(Comparison(200, gained, lost), is_final) == words
