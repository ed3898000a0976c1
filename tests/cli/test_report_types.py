"""Each public function returns what its annotation says."""

from types import UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

import numpy as np
import pytest

import mansion
from samples import sample

CALLS = {
    "check": {},
    "cost": {},
    "probe": {"points": [(1, 1), (-2, 1)], "turns": 1},
    "heatmap": {"layer": "light"},
    "timeline": {"phases": 1},
    "find_heist": {"turns": 8, "mood": "alarm", "weak_points": True},
    "rehearse": {"turns": 8, "mood": "alarm", "runs": 20},
    "playtest": {"turns": 2, "runs": 1},
    "advise": {"turns": 8, "spend": 30},
    "furnish": {},
    "play": {"orders": {"thieves": [{"id": "thief", "at": [-2, 1], "kit": {"arrow": 1}}], "turns": [{}]}},
    "export_sheets": {"path": "a.dd2vtt"},
}


def conforms(value, shape):
    origin, parts = get_origin(shape), get_args(shape)
    if is_typeddict(shape):
        hints = get_type_hints(shape)
        assert shape.__required_keys__ <= value.keys() <= hints.keys()
        return all(conforms(each, hints[key]) for key, each in value.items())
    if origin in (Union, UnionType):
        return type(None) in parts if value is None else conforms(value, parts[0])
    if origin in (list, tuple, dict):
        entries = value.values() if origin is dict else value
        return isinstance(value, origin) and all(conforms(each, parts[-1]) for each in entries)
    if origin:
        return value in parts if origin is Literal else isinstance(value, np.ndarray)
    return isinstance(value, int | float if shape is float else shape)


@pytest.mark.parametrize("name", CALLS)
def test_a_report_has_the_keys_and_types_of_its_annotation(name, run):
    function = getattr(mansion, name)
    assert conforms(function(sample("worked"), **CALLS[name]), get_type_hints(function)["return"])
