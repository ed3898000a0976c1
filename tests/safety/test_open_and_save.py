"""Opening, saving and closing in the window never lose work."""

import sys
from dataclasses import replace

import pytest
from PySide6.QtTest import QTest

from mansion.model.mansion import Mansion
from mansion.storage.files import load, save
from safety.write_failures import full_disk, held_open, read_only_file, read_only_folder, vanished_folder
from samples import sample

CAUSES = {
    full_disk: "File too large",
    held_open: "Access",
    read_only_file: "it is read-only",
    read_only_folder: "Permission denied",
    vanished_folder: "its folder does not exist",
}


@pytest.fixture
def user(users, file):
    """Someone who has opened the file, and changed the mansion."""
    someone = users(file)
    someone.press("Ctrl+A", "Right")
    assert someone.window.isWindowModified()
    return someone


def typing(name):
    """Over the name that is suggested, which the dialog has also selected in its list."""

    def type_it(dialog):
        QTest.keyClicks(dialog.focusWidget(), f"{name}\r")

    return type_it


def copy_number(number):
    def pick(dialog):
        dialog.setTextValue(dialog.comboBoxItems()[number - 1])
        dialog.accept()

    return pick


@pytest.mark.parametrize("mishap", CAUSES)
def test_a_failed_save_says_so_keeps_everything_and_stops_the_close(user, file, mishap):
    if mishap is read_only_folder and sys.platform == "win32":
        pytest.skip("Windows ignores the read-only mark on a folder")
    before, work = file.read_bytes(), user.mansion
    user.will_answer("Cancel", "Save", "Cancel")
    with mishap(file):
        user.press("Ctrl+S", "Ctrl+W")
    assert user.dialogs[0] == user.dialogs[2]
    assert f"not saved.\n\n{file}: cannot be written: {CAUSES[mishap]}" in user.dialogs[0]
    assert (user.window.isVisible(), user.window.isWindowModified(), user.mansion) == (True, True, work)
    assert {each: each.read_bytes() for each in file.parent.iterdir()} == {file: before}
    user.press("Ctrl+S")
    assert (load(file), user.window.isWindowModified()) == (work, False)


def test_a_failed_save_offers_another_place(user, file, tmp_path):
    user.will_answer("Save", "Save elsewhere…", tmp_path / "усадьба")
    with vanished_folder(file):
        user.press("Ctrl+W")
    assert (load(tmp_path / "усадьба.mansion"), user.window.isVisible()) == (user.mansion, False)


def test_a_save_that_would_not_reopen_leaves_the_old_file(user, file):
    user.document.apply("Spoil", lambda mansion: replace(mansion, extra={"odd": float("nan")}))
    user.will_answer("Cancel")
    user.press("Ctrl+S")
    assert ("not saved" in user.dialogs[0], load(file)) == (True, sample("worked"))


@pytest.mark.parametrize("keys", ["Ctrl+N", "Ctrl+W"])
def test_unsaved_work_is_let_go_only_when_told(user, file, keys):
    work = user.mansion
    user.will_answer("Cancel", "Save")
    user.press(keys)
    assert (user.mansion, user.window.isVisible(), load(file)) == (work, True, sample("worked"))
    user.press(keys)
    assert load(file) == work


def test_cancelling_the_name_of_an_untitled_mansion_stops_the_close(users):
    user = users()
    user.press("Ctrl+N", "L")
    user.click(2, 2)
    user.will_answer("Save", lambda dialog: dialog.reject())
    user.press("Ctrl+W")
    assert (user.window.isVisible(), len(user.mansion.lights)) == (True, 1)


def test_opening_the_same_file_after_saving_it_shows_what_was_saved(user, file):
    work = user.mansion
    user.will_answer(file, "Save")
    user.press("Ctrl+O")
    assert user.mansion == load(file) == work


def test_a_file_changed_on_disk_is_not_overwritten_unasked(user, file):
    save(theirs := Mansion(name="Theirs"), file)
    user.will_answer("Cancel", "Save as…", typing("mine"))
    user.press("Ctrl+S")
    assert ("changed on disk" in user.dialogs[0], user.window.isWindowModified()) == (True, True)
    user.press("Ctrl+S")
    assert (load(file), load(file.with_stem("mine"))) == (theirs, user.mansion)


def test_what_was_overwritten_is_among_the_earlier_copies(user, file):
    save(theirs := Mansion(name="Theirs"), file)
    user.will_answer("Overwrite", copy_number(2))
    user.press("Ctrl+S")
    assert load(file) == user.mansion
    user.menu("earlier")
    assert user.mansion == theirs


@pytest.mark.parametrize("disturb", [lambda file: file.touch(), lambda file: file.unlink()], ids=["touched", "deleted"])
def test_nothing_is_asked_when_a_save_would_destroy_nothing(user, file, disturb):
    disturb(file)
    user.press("Ctrl+S")
    assert (user.dialogs, load(file)) == ([], user.mansion)


@pytest.mark.parametrize("number", [1, 2])
def test_a_damaged_file_offers_its_earlier_copies(user, users, file, number):
    user.press("Ctrl+S")
    copies = [user.mansion, sample("worked")]
    file.write_bytes(damaged := file.read_bytes()[:500])
    later = users(file, answers=["Open an earlier copy…", copy_number(number)])
    assert "as if it had been cut off" in later.dialogs[0]
    assert (later.mansion, later.window.isWindowModified(), file.read_bytes()) == (copies[number - 1], True, damaged)
    later.press("Ctrl+S")
    assert load(file) == copies[number - 1]


def test_a_malformed_file_leaves_the_open_mansion_as_it_was(user, file):
    (bad := file.with_stem("bad")).write_text(file.read_text("utf-8").replace("marble", "marbel"), "utf-8")
    work = user.mansion
    user.will_answer(bad, "Close")
    user.press("Ctrl+O")
    assert f'{bad}: room "hall": "marbel" is not a known floor' in user.dialogs[1]
    assert (user.mansion, user.document.origin.path, user.window.isWindowModified()) == (work, file, True)
    user.press("Ctrl+Z")
    assert user.mansion == sample("worked")
