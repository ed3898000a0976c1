"""Turning a tracing picture, and scaling and moving it once it is turned."""

import pytest
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QLineEdit

from driver import SHIFT
from mansion.export.formats.writers import png_bytes
from mansion.geometry.plane import Box
from mansion.model.mansion import LevelInfo, Tracing
from mansion.render.marks import Picture, paint
from mansion.render.tracing import tracing_box
from mansion.storage.pictures import pack
from named_items import mansion_of


def red_and_blue():
    """A picture twice as wide as it is high, whose left half is red and whose right half is blue."""
    image = QImage(80, 40, QImage.Format.Format_RGB32)
    image.fill(QColor("blue"))
    with QPainter(image) as painter:
        painter.fillRect(0, 0, 40, 40, QColor("red"))
    return image


@pytest.fixture
def tracer(user):
    """Someone with that picture, 8 inches wide, round the point 8, 6."""
    tracing = Tracing(at=(4, 4), width=8, opacity=1, image=pack(png_bytes(red_and_blue())))
    user.open(mansion_of(levels=(LevelInfo(level=0, tracing=tracing),)))
    return user


def tracing_of(user):
    return user.mansion.level_info(0).tracing


def test_a_drag_turns_it_about_its_middle_in_one_undo_step(tracer):
    before = tracer.mansion
    tracer.menu("turn_picture")
    tracer.drag((12, 6), (11, 9), (8.2, 10), keys=SHIFT)
    assert (tracing_of(tracer).angle, tracing_box(tracing_of(tracer))) == (90, Box(6, 2, 10, 10))
    shown = tracer.picture()
    colours = [shown.pixelColor(tracer.canvas.to_pixel(at).toPoint()).name() for at in (7.4 + 2.6j, 7.4 + 9.4j)]
    assert colours == ["#ff0000", "#0000ff"]
    tracer.press("Ctrl+Z")
    assert tracer.mansion == before
    tracer.drag((12, 6), (12, 6.3))
    assert tracing_of(tracer).angle == pytest.approx(4.3, abs=0.7)


def test_an_angle_can_be_typed_and_typed_back(tracer):
    before = tracer.mansion
    tracer.type("Picture angle (°)", "-2.5")
    assert tracing_of(tracer).angle == 357.5
    assert tracing_box(tracing_of(tracer)).centre == pytest.approx(8 + 6j)
    tracer.type("Picture angle (°)", "360")
    assert tracing_of(tracer).angle == 0
    assert tracing_of(tracer).at == pytest.approx(before.levels[0].tracing.at)


def test_a_turned_picture_is_scaled_and_moved(tracer):
    tracer.type("Picture angle (°)", "90")
    tracer.menu("scale_picture")
    tracer.will_answer(lambda dialog: (dialog.findChild(QLineEdit).setText("4"), dialog.accept()))
    tracer.drag((6, 2), (6, 10))
    assert tracing_box(tracing_of(tracer)) == pytest.approx(Box(6, 2, 8, 6), abs=0.06)
    tracer.menu("move_picture")
    tracer.drag((7, 3), (9, 4))
    assert tracing_box(tracing_of(tracer)) == pytest.approx(Box(8, 3, 10, 7), abs=0.06)


def test_a_painter_turns_it_as_the_canvas_does():
    page = QImage(20, 20, QImage.Format.Format_RGB32)
    page.fill(QColor("white"))
    with QPainter(page) as painter:
        paint(painter, [Picture(red_and_blue(), Box(10, 2, 18, 6), angle=90)], "paper")
    assert [page.pixelColor(*at).name() for at in ((8, 3), (8, 8), (12, 3))] == ["#ff0000", "#0000ff", "#ffffff"]
