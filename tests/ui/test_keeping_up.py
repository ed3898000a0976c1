"""What waits for a pause or for a later turn of the event loop still arrives, and is the same as if it had not."""

import numpy as np
import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QKeyEvent, QPainter

from driver import PLAIN, wait_until
from mansion.audit.check import findings
from mansion.edit.moving import Motion, move_items
from mansion.model.items import Light
from mansion.plan.plan import plan_of
from mansion.render import paths, symbols, walls
from mansion.render.level import DrawOptions, flatten_layers, static_layers
from mansion.render.marks import Shape, as_rect, paint, sprite
from mansion.ui.canvas.scene import Scene
from mansion.ui.jobs.job_queue import JobQueue
from named_items import guard, mansion_of, post, room
from samples import sample


def dot(radius):
    return [Shape(paths.circle(0, radius), "#000000")]


def dots(count, radius=1, shift=0):
    return {"lights": {place: sprite(dot, radius, at=place + shift) for place in range(count)}}


def shown(scene):
    """The middle and the radius of each dot, from the bottom up."""
    items = sorted(scene.backdrop.items(), key=lambda item: item.zValue())
    return [(item.x(), item.path().boundingRect().right()) for item in items]


def test_a_large_change_waits_and_the_latest_of_several_is_what_is_drawn(qapp):
    scene = Scene(None)
    scene.sync(dots(2000))
    assert scene.busy
    assert not scene.backdrop.items()
    wait_until(scene.backdrop.items)
    for layers in (dots(900, 2), dots(3), dots(2500, 3), dots(2400, 3, shift=5)):
        scene.sync(layers)
        qapp.processEvents()
    wait_until(lambda: not scene.busy)
    assert shown(scene) == [(place + 5, 3) for place in range(2400)]


def test_sprites_that_only_shift_keep_their_items_and_do_not_wait(qapp):
    scene = Scene(None)
    scene.sync(dots(500))
    scene.finish()
    items = scene.backdrop.items()
    scene.sync(dots(500, shift=7))
    assert not scene.busy
    assert scene.backdrop.items() == items
    assert shown(scene) == [(place + 7, 1) for place in range(500)]


def pixels(box, draw):
    """What `draw` paints in a box, at 16 pixels an inch."""
    image = QImage(round(box.width * 16), round(box.height * 16), QImage.Format.Format_Grayscale8)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(16, 16)
        painter.translate(-box.west, -box.north)
        draw(painter)
    return np.array(image.constBits(), dtype=int)


def test_a_scene_whose_items_were_moved_looks_like_the_marks_of_the_moved_mansion(qapp):
    before, scene = sample("manor"), Scene(None)
    after = plan_of(move_items(before, [item.id for item in before.items], Motion(3 + 2j)))
    for plan in (plan_of(before), after):
        layers = static_layers(plan, 0, DrawOptions(hidden=frozenset({"labels", "routes", "notes", "stairs"})))
        scene.sync(layers)
        scene.finish()
    box = after.grounds
    on_screen = pixels(box, lambda painter: scene.render(painter, as_rect(box), as_rect(box)))
    on_paper = pixels(box, lambda painter: paint(painter, flatten_layers(layers), "paper"))
    assert np.ptp(on_paper) > 200
    assert np.mean(abs(on_screen - on_paper) > 30) < 0.001


def test_sprites_that_are_drawn_at_the_origin_land_where_the_plain_drawings_do(qapp):
    plan = plan_of(sample("manor"))
    pairs = [(symbols.fixture_sprite(each), symbols.fixture_symbol(each)) for each in plan.mansion.fixtures]
    for gap in plan.storey(0).gaps.values():
        kind, is_open = gap.opening.kind, gap.opening.open
        plain = walls.opening_marks(kind, gap.line_from_hinge, gap.swing, walls.thickness(gap.wall), is_open)
        pairs.append((walls.gap_sprite(gap), plain))
    for moved, plain in pairs:
        for one, other in zip(moved.marks(), plain, strict=True):
            assert one.path.boundingRect().getCoords() == pytest.approx(other.path.boundingRect().getCoords())


def test_of_jobs_that_wait_for_a_pause_only_the_last_runs(qapp):
    queue, started, results = JobQueue(None), [], []
    for number in range(3):
        queue.submit(lambda _, number=number: started.append(number) or number, results.append, after_pause=True)
    assert queue.busy
    wait_until(lambda: not queue.busy)
    queue.close()
    assert started == results == [2]


@pytest.mark.parametrize("ending", ["pause", "release", "escape"])
def test_routes_and_findings_catch_up_with_a_dragged_room(user, ending):
    user.open(mansion_of(room("a", 0, 0, 8, 5), room("b", 8, 0, 16, 5), guard("g", post(2, 2, 90))))
    user.hold((5, 4), (8, 6))
    if ending == "release":
        user.let_go()
    elif ending == "escape":
        user.press("Esc")
    user.settle()
    codes = [each.code for each in user.analysis.findings]
    assert user.analysis.routed_plan.mansion == user.analysis.audited_mansion == user.mansion
    assert codes == [each.code for each in findings(user.document.plan)]
    assert ("rooms-overlap" in codes) == (ending != "escape")
    user.let_go()


def test_the_palace_looks_the_same_after_everything_is_nudged_and_that_is_undone(user):
    user.open(sample("palace"))
    user.press("Ctrl+A")
    before = user.picture()
    user.press("Right", "Down")
    assert user.picture() != before
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.picture() == before


@pytest.mark.parametrize(("is_held", "inches"), [(True, 1), (False, 3)])
def test_repeats_of_a_held_arrow_do_not_pile_up_but_presses_all_count(user, qapp, is_held, inches):
    user.open(mansion_of(room("a", 0, 0, 8, 5)))
    user.press("Ctrl+A")
    for _ in range(2):
        for _ in range(3):
            qapp.sendEvent(user.canvas, QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Right, PLAIN, "", is_held))
        user.settle()
    assert user.item("a").outline[0] == (inches, 0)


def lit_rooms(count):
    rooms = [room(f"r{n}", n % 8 * 3, n // 8 * 3, n % 8 * 3 + 3, n // 8 * 3 + 3) for n in range(count)]
    return mansion_of(*rooms, *(Light(id=f"l{n}", kind="candle", at=(x, 1)) for n, x in enumerate((1, 22))))


@pytest.mark.parametrize("ending", ["release", "escape"])
def test_light_is_drafted_only_where_a_dragged_room_changes_it_and_is_sharp_afterwards(user, ending):
    user.open(lit_rooms(8))
    user.view.set(overlay="light")
    user.settle()
    sharp = user.analysis.overlay.heat.bands
    user.hold((2, 2), (3.5, 3.5))
    user.settle()
    assert user.analysis.overlay.plan is user.document.plan
    assert user.analysis.overlay.heat.bands == {f"r{n}": sharp[f"r{n}"] for n in range(2, 8)}
    if ending == "escape":
        user.press("Esc")
    user.let_go()
    user.settle()
    assert user.analysis.overlay.plan is user.document.plan
    assert user.analysis.overlay.heat.bands.keys() == sharp.keys()


def test_after_many_rooms_have_moved_a_draft_of_the_light_comes_before_its_shapes(user):
    user.open(lit_rooms(32))
    user.view.set(overlay="light")
    user.press("Ctrl+A")
    user.settle()
    floors = []
    user.analysis.overlay_changed.connect(lambda: floors.append(len(user.analysis.overlay.heat.bands or ())))
    user.press("Right")
    user.settle()
    assert floors == [0, 33]


def test_the_inspector_follows_a_drag_when_it_pauses(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5)))
    user.click(4, 2)
    facts = user.panel("Inspector").facts
    user.hold((8, 1), (10, 1))
    wait_until(lambda: "50 square inches" in facts.text())
    user.let_go()


def test_the_grounds_hold_still_under_a_dragged_room_until_it_nears_their_edge(user):
    user.open(mansion_of(room("a", 0, 0, 8, 5)))
    user.view.set(overlay="ambient")
    before = user.document.grounds
    user.hold((4, 2), (6, 2))
    user.settle()
    assert user.analysis.overlay.heat.box == user.document.grounds == before
    user.hover(9, 2)
    assert user.document.grounds == before.shifted(5)
    user.hover(6, 2)
    user.let_go()
    user.settle()
    assert user.analysis.overlay.heat.box == user.document.grounds == before.shifted(2)
