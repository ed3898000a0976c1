"""What is added can be seen, and what is shown is true."""

from dataclasses import replace

import pytest
from PySide6.QtGui import QImage, QImageReader

from driver import named
from mansion.model.items import Light
from mansion.model.mansion import LevelInfo, Tracing
from mansion.render.tracing import tracing_box
from mansion.storage.files import load, save
from mansion.storage.pictures import pack, unpack
from mansion.ui.commands.photo_orientation import upright
from named_items import civilian, mansion_of, post, room
from samples import DATA

PHOTO = DATA / "phone-photo.jpg"


@pytest.fixture
def parlour(user):
    user.open(mansion_of(room("a", 0, 0, 8, 6), Light(id="lamp", kind="torch", at=(2, 2))))
    return user


@pytest.mark.parametrize(("state", "word"), [("hidden", "shown"), ("locked", "unlocked")])
@pytest.mark.parametrize("keys", ["Ctrl+V", "Ctrl+Shift+V"])
def test_pasting_frees_the_layer_and_says_so(parlour, state, word, keys):
    parlour.click(2, 2)
    parlour.press("Ctrl+C", "M")
    parlour.view.set(**{state: frozenset({"Lights", "Rugs"})})
    parlour.hover(5, 4)
    parlour.press(keys)
    assert (len(parlour.mansion.lights), getattr(parlour.view.state, state)) == (2, {"Rugs"})
    message = parlour.window.status.message
    assert (message.text(), message.isVisible()) == (f"The Lights layer is {word} again.", True)


@pytest.mark.parametrize("state", ["hidden", "locked"])
@pytest.mark.parametrize(("key", "layer"), [("R", "Rooms"), ("L", "Lights"), ("G", "People"), ("N", "Notes")])
def test_placing_frees_a_layer_that_was_shut_with_the_tool_in_hand(parlour, state, key, layer):
    parlour.press(key)
    parlour.view.set(**{state: frozenset({layer})})
    parlour.click(14, 4)
    (placed,) = parlour.document.selected
    assert parlour.view.state.can_pick(placed)
    assert f"The {layer} layer" in parlour.messages[-1]


@pytest.mark.parametrize("command", ["duplicate", "duplicate_level"])
def test_what_comes_with_a_room_is_shown_but_stays_locked(parlour, command):
    parlour.click(6, 4)
    parlour.view.set(hidden=frozenset({"Lights"}), locked=frozenset({"Lights"}))
    parlour.menu(command)
    assert (len(parlour.mansion.lights), parlour.view.state.hidden, parlour.view.state.locked) == (2, set(), {"Lights"})


def test_moving_deleting_and_undoing_leave_a_layer_hidden(parlour):
    parlour.view.set(hidden=frozenset({"Lights"}))
    parlour.click(6, 4)
    parlour.press("Right", "Del", "Ctrl+Z")
    assert (len(parlour.mansion.lights), parlour.view.state.hidden) == (1, {"Lights"})


def coarse(image):
    """How light each part of a picture is."""
    small = image.smoothScaled(6, 6)
    return [small.pixelColor(x, y).lightness() for x in range(6) for y in range(6)]


def test_a_photograph_is_traced_upright_and_its_layer_shown(user, tmp_path):
    user.menu("show_tracing")
    user.will_answer(PHOTO)
    user.menu("add_picture")
    save(user.mansion, tmp_path / "traced.mansion")
    tracing, reader = load(tmp_path / "traced.mansion").levels[0].tracing, QImageReader(str(PHOTO))
    reader.setAutoTransform(True)
    expected, stored, box = reader.read(), QImage.fromData(unpack(tracing.image)), tracing_box(tracing)
    assert stored.size() == expected.size() == QImage(str(PHOTO)).size().transposed()
    assert coarse(stored) == pytest.approx(coarse(expected), abs=3)
    assert box.width / box.height == pytest.approx(expected.width() / expected.height())
    assert "tracing" not in user.view.state.hidden


def test_a_picture_that_is_upright_is_stored_byte_for_byte():
    turned = upright(PHOTO.read_bytes())
    assert upright(turned) is turned


def test_a_photograph_that_was_saved_on_its_side_stays_under_its_rooms(user, tmp_path):
    def drawn(picture):
        tracing = Tracing(at=(0, 0), width=12, image=pack(picture.read_bytes()))
        user.open(mansion_of(levels=(LevelInfo(level=0, tracing=tracing),)))
        return user.picture()

    QImage(str(PHOTO)).save(str(tmp_path / "untagged.png"))
    assert drawn(PHOTO) == drawn(tmp_path / "untagged.png")


def test_a_soldiers_gear_is_ticked_and_fixed(user):
    people = civilian("s", post(2, 2), trait="soldier"), civilian("c", post(4, 2))
    user.open(mansion_of(room("a", 0, 0, 8, 6), *people))

    def gear():
        user.panel("Inspector")
        return [(box.isChecked(), box.isEnabled()) for box in (named(user.window, n) for n in ("Sword", "Armour"))]

    user.document.select(["s"])
    assert gear() == [(True, False)] * 2
    user.document.select(["s", "c"])
    user.panel("Inspector")
    user.click_on("Sword")
    assert user.mansion.civilians == (people[0], replace(people[1], sword=True))
    user.document.select(["s"])
    user.choose("Trait", "None", user.panel("Inspector"))
    assert gear() == [(False, True)] * 2
