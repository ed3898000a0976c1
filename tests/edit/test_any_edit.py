"""Whatever is done to a mansion can be undone, saved and checked."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from edit_steps import EDITS, edited, reopens_unchanged
from mansion.audit.bill import bill_of, price_of
from mansion.audit.check import findings
from mansion.edit.history import MAX_STEPS, History
from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.storage.format import encode
from samples import sample

STARTS = [sample("worked"), sample("manor"), Mansion()]


class Editing(RuleBasedStateMachine):
    history = None

    @initialize(start=st.sampled_from(STARTS))
    def open(self, start):
        self.history = History(start)
        self.saved = encode(start)

    @rule(data=st.data())
    def edit(self, data):
        for _ in range(3):
            self.history.record("edit", edited(data.draw, self.history.present))

    @precondition(lambda self: self.history.undo_label)
    @rule(redo=st.booleans())
    def undo(self, redo):
        before = self.history.present
        self.history.undo()
        if redo:
            self.history.redo()
            assert self.history.present is before

    @invariant()
    def reopens_the_same(self):
        assert reopens_unchanged(self.history.present)

    def teardown(self):
        if self.history:
            plan = plan_of(self.history.present)
            assert all(each in plan.items for finding in findings(plan) for each in finding.ids)
            assert bill_of(plan).total == pytest.approx(sum(price_of(each, plan.rules) for each in plan.items.values()))
            while self.history.undo_label:
                self.history.undo()
            assert encode(self.history.present) == self.saved


TestEditing = Editing.TestCase
TestEditing.settings = settings(max_examples=25, stateful_step_count=12)


@pytest.mark.parametrize("edit", EDITS, ids=lambda edit: edit.__name__)
def test_every_kind_of_edit_changes_something_and_reopens(edit):
    changes = []

    @settings(max_examples=12)
    @given(st.data(), st.sampled_from([sample("cottage"), STARTS[1]]))
    def attempt(data, start):
        start = start if edit.__name__ != "apply_fix" else Mansion(rooms=start.rooms)
        try:
            result = edit(data.draw, start)
        except MansionError:
            return
        assert reopens_unchanged(result)
        changes.append(result != start)

    attempt()
    assert any(changes)


def test_a_new_step_forgets_what_was_undone():
    history = History(0)
    history.record("one", 1)
    history.record("two", 2)
    history.undo()
    assert (history.present, history.undo_label, history.redo_label) == (1, "one", "two")
    history.record("three", 3)
    assert (history.present, history.undo_label, history.redo_label) == (3, "three", None)


def test_the_oldest_steps_are_forgotten():
    history = History(0)
    for step in range(1, MAX_STEPS + 11):
        history.record("step", step)
    while history.undo_label:
        history.undo()
    assert history.present == 10
