"""The scene keeps its sprites stacked in the order of the drawing, and the view keeps a true picture of them."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject, QPointF
from PySide6.QtGui import QRegion
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import wait_until
from mansion.edit.items import remove_items
from mansion.render import paths
from mansion.render.marks import Shape, sprite
from mansion.ui.canvas.scene import Scene
from samples import sample


def dot(place):
    return [Shape(paths.circle(place, 1), "#000000")]


def depths(scene, places):
    scene.sync({"lights": {place: sprite(dot, place) for place in places}})
    return {round(item.path().boundingRect().center().x()): item.zValue() for item in scene.backdrop.items()}


def test_a_sprite_that_comes_or_goes_leaves_the_depths_of_the_others_alone(qapp):
    scene = Scene(None)
    before, after = depths(scene, [1, 2, 3, 4]), depths(scene, [2, 9, 3, 4, 1_000])
    assert sorted(after, key=after.get) == [2, 9, 3, 4, 1_000]
    assert [after[place] for place in (2, 3, 4)] == [before[place] for place in (2, 3, 4)]


def test_the_order_holds_through_reversal_and_endless_insertion(qapp):
    scene = Scene(None)
    for places in ([1, 2, 3], [3, 2, 1], *([3, *range(count, 3, -1), 1] for count in range(4, 80))):
        found = depths(scene, places)
        assert sorted(found, key=found.get) == places
        assert len({*found.values()}) == len(places)


def test_the_kept_picture_equals_a_fresh_one_after_edits_pans_and_playing(user):
    def pixels():
        picture = user.picture()
        return np.array(picture.constBits(), dtype=int)

    user.open(sample("cottage"))
    light, room = user.mansion.lights[0], user.mansion.rooms[0]
    for step in (
        lambda: user.drag(light.at, (light.at[0] + 1, light.at[1] + 1)),
        lambda: user.canvas.pan(QPointF(37, -21)),
        lambda: user.view.set(overlay="light"),
        lambda: user.view.go_to(1),
        lambda: user.view.go_to(2.5),
        lambda: user.document.apply("Delete", lambda mansion: remove_items(mansion, [room.id])),
        lambda: user.canvas.zoom_by(1.3),
    ):
        before = pixels()
        step()
        kept = pixels()
        user.canvas.resetCachedContent()
        assert (kept != before).any()
        assert np.count_nonzero(abs(kept - pixels()) > 40) < 40


def test_a_shape_whose_path_alone_changes_keeps_its_item(qapp):
    scene = Scene(None)
    scene.sync({"cones": {"g": sprite(dot, 1)}})
    (item,) = scene.items()
    scene.sync({"cones": {"g": sprite(dot, 5)}})
    assert (scene.items(), item.path()) == ([item], paths.circle(5, 1))


class PaintedRegion(QObject):
    """All that a widget has been asked to paint. A picture of the widget would paint it afresh, and hide a gap."""

    def __init__(self, widget):
        super().__init__(widget)
        self.region = QRegion()
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.region += event.region()
        return False


@pytest.mark.parametrize("moved", [sprite(dot, 15), sprite(dot, 2)._replace(at=13)], ids=["reshaped", "shifted"])
def test_a_cone_that_moves_just_after_the_backdrop_changes_leaves_no_trace(user, moved):
    user.open(sample("cottage"))
    scene = user.window.presenter.scene
    scene.sync({"cones": {"g": sprite(dot, 2)}})
    QTest.qWait(20)
    painted = PaintedRegion(user.canvas.viewport())
    scene.sync({"tracing": {"": sprite(dot, 15 + 5j)}})
    scene.sync({"cones": {"g": moved}})
    wait_until(lambda: painted.region.contains(user.canvas.to_pixel(15).toPoint()))
    QApplication.processEvents()
    assert painted.region.contains(user.canvas.to_pixel(2).toPoint())
