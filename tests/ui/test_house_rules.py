"""Taking the suggested prices, and carrying house rules from one mansion to the next."""

from dataclasses import replace

from driver import named
from mansion.model.rules import suggested_prices
from mansion.storage.house_rules import load_house_rules
from samples import path_of, sample

OWN = {"rooms.foyer.price": 7}


def in_dialog(user, *buttons, answers=()):
    """Open the house rules, and click those buttons. `answers` are for the dialogs that they open."""

    def click_all(dialog):
        for each in buttons:
            named(dialog, each).click()

    user.will_answer(click_all, *answers)
    user.menu("house_rules")


def test_one_click_in_the_bill_fills_the_blanks_as_one_undo_step(user):
    user.open(before := replace(sample("cottage"), house_rules=OWN))
    bill = user.panel("Bill")
    user.click_on(named(bill, "Use our suggested prices"))
    assert user.mansion.house_rules == {**suggested_prices(), **OWN}
    assert not bill.suggest.isVisible()
    assert "The total is $" in user.messages[-1]
    user.press("Ctrl+Z")
    assert user.mansion == before
    assert bill.suggest.isVisible()


def test_the_dialog_keeps_a_price_that_is_still_being_typed(user):
    def type_and_suggest(dialog):
        user.type("Foyer: price ($)", "7", dialog, enter=False)
        named(dialog, "Use our suggested prices").click()
        named(dialog, "OK").click()

    user.will_answer(type_and_suggest)
    user.menu("house_rules")
    assert user.mansion.house_rules == {**suggested_prices(), **OWN}


def test_rules_go_through_a_file_and_replace_those_of_another_mansion(user, tmp_path):
    user.open(replace(sample("cottage"), house_rules=OWN))
    in_dialog(user, "Save…", "Cancel", answers=[path := tmp_path / "group.json"])
    assert load_house_rules(path) == OWN
    user.open(replace(sample("manor"), house_rules={"moon.value": 2}))
    in_dialog(user, "Load…", "OK", answers=[path])
    assert user.mansion.house_rules == OWN
    user.press("Ctrl+Z")
    assert user.mansion.house_rules == {"moon.value": 2}


def test_a_file_that_is_bad_or_has_no_rules_changes_nothing(user, tmp_path):
    user.open(replace(sample("cottage"), house_rules=OWN))
    (path := tmp_path / "bad.json").write_text("{")
    in_dialog(user, "Load…", "Load…", "OK", answers=[path, "OK", path_of("cottage")])
    assert any("bad.json: line 1" in text for text in user.dialogs)
    assert user.mansion.house_rules == OWN


def test_the_default_is_for_new_mansions_only_and_can_be_cleared(user, users):
    in_dialog(user, "Use our suggested prices", "Use these for new mansions", "Cancel")
    assert users(path_of("cottage")).mansion.house_rules == {}
    user.activate()
    user.press("Ctrl+N")
    assert user.mansion.house_rules == suggested_prices()
    assert not user.document.is_modified
    in_dialog(user, "Clear", "Cancel")
    user.press("Ctrl+N")
    assert user.mansion.house_rules == {}


def test_a_damaged_default_is_reported_and_does_not_stop_a_new_mansion(user, home):
    in_dialog(user, "Use our suggested prices", "Use these for new mansions", "Cancel")
    next(home.rglob("house-rules.json")).write_text("{")
    user.open(sample("cottage"))
    user.will_answer("OK")
    user.press("Ctrl+N")
    assert "house-rules.json: line 1" in user.dialogs[-1]
    assert (user.mansion.items, user.mansion.house_rules) == ([], {})
