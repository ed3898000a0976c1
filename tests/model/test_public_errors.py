"""What a script sees when it misuses the API."""

import copy
import json
import pickle
from dataclasses import replace
from functools import partial

import pytest

import mansion
from mansion import Mansion, MansionError
from samples import sample

RULE = "lights.gas.price"


@pytest.mark.parametrize(
    "change",
    [
        lambda rules: rules.__setitem__(RULE, 1),
        lambda rules: rules.update({RULE: 1}),
        lambda rules: rules.setdefault(RULE, 1),
        lambda rules: rules.__ior__({RULE: 1}),
        lambda rules: rules.pop(RULE, None),
        lambda rules: rules.clear(),
    ],
)
@pytest.mark.parametrize("make", [Mansion, lambda: sample("worked"), lambda: Mansion(house_rules={RULE: 2})])
def test_house_rules_cannot_be_changed_in_place(make, change):
    with pytest.raises(TypeError, match=r"dataclasses\.replace"):
        change(make().house_rules)


def test_house_rules_are_replaced_with_a_plain_dict_and_read_as_one():
    worked, mine = sample("worked"), {RULE: 1000}
    dear = replace(worked, house_rules=worked.house_rules | mine)
    total = mansion.cost(dear)["total"]
    mine[RULE] = 0
    assert mansion.cost(dear)["total"] == total > mansion.cost(worked)["total"]
    assert json.loads(json.dumps(dear.house_rules)) == dear.house_rules == {**worked.house_rules, RULE: 1000}
    for twin in (pickle.loads(pickle.dumps(dear)), copy.deepcopy(dear)):
        assert twin == dear
        with pytest.raises(TypeError):
            twin.house_rules[RULE] = 0


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("probe", [[(1, 1)]]), ("heatmap", ["light"]), ("find_heist", []), ("rehearse", []), ("advise", [10])],
)
def test_an_unknown_keyword_names_the_public_function(name, arguments):
    with pytest.raises(TypeError, match=rf"^{name}\(\) got an unexpected keyword argument 'snufed'; did you mean"):
        getattr(mansion, name)(sample("worked"), *arguments, snufed=True)


@pytest.mark.parametrize(
    "call",
    [
        lambda worked: mansion.find_heist(worked, turns="5"),
        lambda worked: mansion.advise(worked, "50"),
        lambda worked: mansion.probe(worked, (1, 1)),
        lambda worked: mansion.probe(worked, [("1", "1")]),
        lambda worked: mansion.timeline(worked, None),
        lambda worked: mansion.rehearse(worked, panic="1,2"),
    ],
)
def test_a_value_of_the_wrong_type_is_a_mansion_error(call):
    with pytest.raises(MansionError):
        call(sample("worked"))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        (
            {"house_rules": {"lights.gas.prize": 1}},
            'is not a rule that can be changed; did you mean "lights.gas.price"',
        ),
        ({"house_rules": {"moon.value": 99}}, '"moon.value" must be a whole number from 0 to 24, not 99'),
        ({"house_rules": {RULE: "dear"}}, '"lights.gas.price" must be a number, not "dear"'),
        ({"budget": -1}, '"budget" must be at least 0, not -1'),
        ({"bugdet": 1}, '"bugdet" is not a known key; did you mean "budget"'),
    ],
)
def test_a_bad_value_in_a_mansion_is_a_mansion_error_that_names_it(values, message):
    for make in (Mansion, partial(replace, sample("worked"))):
        with pytest.raises(MansionError, match=message):
            make(**values)
