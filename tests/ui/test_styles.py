"""Choosing a style and an overlay's numbers in the window."""

from driver import named
from mansion.ui.state import preferences
from samples import path_of, sample


def test_a_style_changes_the_plan_and_is_remembered_and_offered_for_printing(users):
    user = users(path_of("cottage"))
    before = user.picture()
    user.menu("style_blueprint")
    user.settle()
    assert user.picture() != before
    user.window.close()
    again, offered = users(path_of("cottage")), []
    assert again.window.menus.actions["style_blueprint"].isChecked()

    def choose_ink(dialog):
        offered.append(dialog.options.style)
        again.choose("Style", "Ink", dialog)
        dialog.reject()

    for _ in range(2):
        again.will_answer(choose_ink)
        again.press("Ctrl+P")
    assert offered == ["blueprint", "ink"]
    assert again.window.view.state.style == "blueprint"


def test_numbers_are_chosen_apart_for_the_layers_over_time(user):
    user.open(sample("cottage"))
    box, view = named(user.panel("Overlay"), "Numbers"), user.window.view
    user.press("1")
    user.settle()
    numbered = user.picture()
    assert box.isChecked()
    box.click()
    user.settle()
    assert user.picture() != numbered
    view.toggle_numbers("watched")
    assert not box.isChecked()
    preferences.save_view_settings(view.state)
    view.set(numbered=frozenset())
    preferences.restore_view_settings(view)
    assert view.state.numbered == {"over_time"}


def test_numbers_that_the_first_release_hid_stay_hidden(users):
    preferences.settings().setValue("hidden", "cones numbers")
    user = users(path_of("cottage"))
    assert not user.window.view.state.numbered
    user.menu("show_numbers")
    assert user.window.view.state.shows_numbers
    assert "numbers" not in user.window.view.state.hidden
