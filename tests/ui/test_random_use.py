"""Whatever is edited, clicked or typed, the window stays true to the mansion."""

import random

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QApplication

from driver import CTRL, LEFT, PLAIN, RIGHT, SHIFT
from edit_steps import edited, reopens_unchanged
from mansion.model.mansion import Mansion
from mansion.render import level
from mansion.ui.canvas.scene import Scene
from mansion.ui.canvas.sprite_items import LAYERS
from mansion.ui.commands.actions import ACTIONS
from mansion.ui.tools.catalogue import ENTRIES
from samples import sample


def described(scene):
    """Every item from the bottom up, in enough detail to tell any two apart."""

    def describe(item):
        if hasattr(item, "text"):
            return item.text(), item.transform(), item.brush()
        return (item.path(), item.pen(), item.brush()) if hasattr(item, "path") else item.sceneBoundingRect()

    everywhere = QRectF(-2000, -2000, 4000, 4000), Qt.ItemSelectionMode.IntersectsItemBoundingRect
    stacked = [
        item for part in (scene.backdrop, scene) for item in part.items(*everywhere, Qt.SortOrder.AscendingOrder)
    ]
    return [(item.pos(), describe(item)) for item in stacked if int(item.zValue()) != LAYERS.index("grid")]


def built_afresh(user):
    document, view_state = user.document, user.view.state
    drawing = level.static_layers(document.plan, document.level, view_state.draw_options)
    drawing |= level.figure_layers(document.plan, document.level, view_state.draw_options, view_state.moment)
    if not document.plan.items:
        del drawing["ground"]
    scene = Scene(user.window)
    scene.sync(drawing)
    scene.finish()
    found = described(scene)
    scene.setParent(None)
    return found


def test_the_synced_scene_equals_a_fresh_one_and_undoing_everything_restores_the_start(user):
    document = user.document

    class Editing(RuleBasedStateMachine):
        start = None

        @initialize(start=st.sampled_from([sample("worked"), sample("manor"), sample("cottage"), Mansion()]))
        def open(self, start):
            document.open(start)
            self.start = start

        @rule(data=st.data())
        def edit(self, data):
            for _ in range(2):
                document.apply("Edit", lambda mansion: edited(data.draw, mansion))

        @rule(data=st.data())
        def preview_and_cancel(self, data):
            document.preview(lambda mansion: edited(data.draw, mansion))
            document.cancel_preview()

        @precondition(lambda self: document.history.undo_label)
        @rule()
        def undo(self):
            document.undo()

        @rule(data=st.data())
        def show_level(self, data):
            document.show_level(data.draw(st.sampled_from(document.plan.levels)))

        @invariant()
        def is_true_to_the_mansion(self):
            user.settle()
            assert described(user.canvas.scene()) == built_afresh(user)
            assert reopens_unchanged(user.mansion)

        def teardown(self):
            while self.start and document.history.undo_label:
                document.undo()
            assert self.start in (None, user.mansion)

    run_state_machine_as_test(Editing, settings=settings(max_examples=10, stateful_step_count=8))


_ASKS = (
    "new",
    "run_game",
    "open",
    "save",
    "close",
    "export",
    "import",
    "house_rules",
    "commands",
    "shortcuts",
    "manual",
)
_KEYS = [
    *(action.keys.split()[0] for name, action in ACTIONS.items() if action.keys and not name.startswith(_ASKS)),
    *("Left", "Right", "Up", "Down", "Return", "Tab", "Space", "Ctrl+Z", "Esc", "V", "V", "V"),
]
_SLOW = ("5", "6", "H")


@pytest.mark.parametrize("seed", range(3))
def test_random_mouse_and_key_events_break_nothing(user, seed):
    dice, canvas = random.Random(seed), user.canvas
    user.open(start := sample(("cottage", "manor")[seed % 2]))

    def somewhere():
        """As often as not, on a corner or on something placed."""
        spots = [
            complex(*at)
            for item in user.mansion.items
            for at in getattr(item, "outline", [getattr(item, "at", (0, 0))])
        ]
        view = canvas.visible_box.grown(-0.2)
        spots = [at for at in spots if view.holds(at)]
        at = canvas.to_inches(QPointF(dice.uniform(5, canvas.width() - 5), dice.uniform(5, canvas.height() - 5)))
        at = dice.choice(spots) if spots and dice.random() < 0.5 else at
        return at.real, at.imag

    def interrupted_drag():
        user.hold(somewhere(), somewhere())
        user.press(dice.choice(keys))
        user.let_go()

    keys = [key for key in _KEYS if key not in _SLOW]
    moves = [
        lambda: user.click(
            *somewhere(), keys=dice.choice((PLAIN, PLAIN, SHIFT, CTRL)), button=dice.choice((LEFT,) * 5 + (RIGHT,))
        ),
        lambda: user.double_click(*somewhere()),
        lambda: user.drag(
            *(somewhere() for _ in range(dice.randint(2, 3))), keys=dice.choice((PLAIN, PLAIN, SHIFT, CTRL))
        ),
        lambda: user.press(dice.choice(keys)),
        lambda: user.press(dice.choice(keys)),
        lambda: user.window.toolbox.choose(dice.choice([*ENTRIES])),
        interrupted_drag,
    ]
    for _ in range(90):
        dice.choice(moves)()
        while popup := QApplication.activePopupWidget():
            popup.close()
        user.activate()
        canvas.setFocus()
    user.press("Esc", "Esc")
    user.settle()
    assert user.mansion != start
    assert reopens_unchanged(user.mansion)
    while user.document.history.undo_label:
        user.document.undo()
    assert user.mansion == start
