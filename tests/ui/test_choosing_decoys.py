"""Choosing decoys in the window."""

from PySide6.QtCore import Qt

from driver import named
from named_items import fixture, mansion_of, room


def test_decoys_are_ticked_in_the_inspector_and_the_menu_and_undone(user):
    rooms = [room(id, 5 * index, 0, 5 * index + 5, 5) for index, id in enumerate("abcd")]
    user.open(mansion_of(*rooms, fixture("gold", 1, 1, "treasure")))

    def decoys():
        return [each.id for each in user.mansion.rooms if each.decoy]

    user.click(7, 4)
    user.click_on(named(user.panel("Inspector"), "Decoy"))
    user.click(12, 4, button=Qt.MouseButton.RightButton)
    menus = user.window.menus
    assert menus.actions["decoy"] in menus.popup.actions()
    menus.popup.close()
    user.menu("decoy")
    assert decoys() == ["b", "c"]
    assert menus.actions["decoy"].isChecked()
    user.click(17, 4)
    user.menu("decoy")
    assert decoys() == ["b", "c"]
    assert not menus.actions["decoy"].isChecked()
    user.menu("undo")
    assert decoys() == ["b"]
