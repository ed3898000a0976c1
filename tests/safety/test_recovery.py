"""Unsaved work is kept in a file of its own, and offered only once its window has gone."""

import os
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from driver import wait_until
from mansion.model.mansion import Mansion
from mansion.storage.files import load, save
from mansion.ui.state import recovery
from mansion.ui.state.file_kinds import MANSIONS
from mansion.ui.state.recovery import RecoveryFile
from samples import sample


@pytest.fixture(autouse=True)
def _no_waiting(monkeypatch):
    monkeypatch.setattr(recovery, "_DELAY_MS", 20)


def kept(user):
    """The user's recovery_file, once it holds what is on show."""
    recovery_file = user.window.files.recovery.file
    wait_until(lambda: recovery_file.path.exists() and recovery_file.read() == (user.mansion, user.document.origin))
    return recovery_file


def left_behind(mansion, name="crashed", origin=None):
    (recovery_file := RecoveryFile(MANSIONS, name)).claim()
    recovery_file.write(mansion, origin)
    recovery_file.release()
    return recovery_file


def edited(user):
    user.press("Ctrl+A", "Right")
    return user


def test_an_untitled_mansion_is_kept_after_each_edit(user):
    user.press("L")
    for count in (1, 2):
        user.click(count, 2)
        assert len(load(kept(user).path).lights) == count


def test_edits_that_never_pause_are_kept_too(user):
    recovery_file, budgets = user.window.files.recovery.file, iter(range(10**9))

    def edit_and_look():
        user.document.apply("Budget", lambda mansion: replace(mansion, budget=next(budgets)))
        return recovery_file.path.exists()

    wait_until(edit_and_look)
    assert load(recovery_file.path).budget is not None


@pytest.mark.parametrize(("keys", "answers"), [("Ctrl+S", []), ("Ctrl+Z", []), ("Ctrl+N", ["Don’t save"])])
def test_it_goes_when_nothing_is_unsaved(users, file, keys, answers):
    recovery_file = kept(user := edited(users(file)))
    assert load(file) == sample("worked")
    user.will_answer(*answers)
    user.press(keys)
    user.settle()
    assert not recovery_file.path.exists()


def test_a_closed_window_leaves_nothing(users, file):
    recovery_file = kept(user := edited(users(file)))
    user.will_answer("Don’t save")
    user.press("Ctrl+W")
    assert [*recovery_file.path.parent.iterdir()] == []


def test_two_windows_keep_their_own(users, file):
    first = kept(edited(users(file)))
    second = edited(edited(users(file)))
    assert (second.dialogs, kept(second).read() != first.read()) == ([], True)
    second.press("Ctrl+S")
    second.settle()
    assert first.path.exists()


def test_it_is_offered_until_it_is_taken_and_stays_safe_afterwards(users):
    recovery_file = left_behind(sample("every-key"))
    assert users(answers=["Not now"]).mansion == Mansion()
    user = users(answers=["Recover"])
    assert "“Every key of version 1”" in user.dialogs[0]
    assert (user.mansion, user.document.origin, user.window.isWindowModified()) == (sample("every-key"), None, True)
    assert [*recovery_file.path.parent.glob("*.mansion")] == [user.window.files.recovery.file.path]
    assert users().dialogs == []


def test_the_newest_is_offered_first_and_each_can_be_discarded(users):
    recovery_files = [left_behind(Mansion(name=name), name) for name in "ABC"]
    for recovery_file, age in zip(recovery_files, (2, 1, 3), strict=True):
        os.utime(recovery_file.path, (1e9 - age, 1e9 - age))
    user = users(answers=["Discard it", "Recover"])
    assert (user.mansion.name, [recovery_file.path.exists() for recovery_file in recovery_files]) == (
        "A",
        [False, False, True],
    )


def test_recovered_work_does_not_overwrite_what_was_saved_since(users, file):
    left_behind(Mansion(name="Old work"), origin=users(file).document.origin)
    save(Mansion(name="Newer"), file)
    user = users(answers=["Recover", "Cancel"])
    user.press("Ctrl+S")
    assert ("changed on disk" in user.dialogs[1], load(file).name) == (True, "Newer")


@pytest.mark.parametrize(
    "lock", ["", f"{os.getpid()}\n{Path(sys.executable).resolve().name}\n\n"], ids=["empty", "id reused"]
)
def test_a_lock_that_nobody_holds_hides_nothing(users, lock):
    (stale := left_behind(sample("worked")).path.with_suffix(".lock")).write_text(lock)
    os.utime(stale, (1e9, 1e9))
    assert users(answers=["Recover"]).mansion == sample("worked")


def test_one_that_does_not_open_is_named_and_kept(users):
    recovery_file = left_behind(Mansion())
    recovery_file.path.write_text('{"format": "mansion", "version": 99}')
    user = users(answers=["Keep it"])
    assert (str(recovery_file.path) in user.dialogs[0], "newer" in user.dialogs[0], recovery_file.path.exists()) == (
        True,
        True,
        True,
    )


def test_failing_to_keep_it_is_said_and_tried_again(users, file):
    user = users(file)
    folder = user.window.files.recovery.file.path.parent
    folder.parent.mkdir(parents=True, exist_ok=True)
    folder.touch()
    edited(user)
    wait_until(lambda: any("No recovery copy" in each for each in user.messages))
    folder.unlink()
    assert kept(user).path.parent == folder
