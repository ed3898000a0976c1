"""Ways to spoil a file's plain data."""

import copy
import json

from hypothesis import strategies as st

from samples import path_of

ODD = [None, True, "", " ", "²", "nan", "stationary", -1, 0, 0.5, 1e308, 10**400, [], [[]], [1, 2], {}, {"kind": []}]
_NUMBERS = st.integers(-4, 24).map(lambda halves: halves / 2) | st.floats(-20, 20) | st.sampled_from([0.01, 1e-3, 90])


def slots(data):
    """Every place in plain data that holds a value."""
    if isinstance(data, dict | list):
        for key in data if isinstance(data, dict) else range(len(data)):
            yield data, key
            yield from slots(data[key])


def _spoil(draw, data):
    """Most of the ways leave a mansion that opens, because those go furthest into the program."""
    places = [*slots(data)][2:]  # past the format and the version

    def some(suits):
        suitable = [(owner, key) for owner, key in places if suits(key, owner[key])] or places
        return suitable[draw(st.integers(0, len(suitable) - 1))]

    match draw(st.sampled_from(["number"] * 4 + ["twin", "twin", "level", "name", "drop", "odd"])):
        case "number":
            owner, key = some(lambda key, value: isinstance(key, int) and type(value) in (int, float))
            owner[key] = draw(_NUMBERS)
        case "odd":
            owner, key = some(lambda key, value: True)
            owner[key] = copy.deepcopy(draw(st.sampled_from(ODD)))
        case "drop":
            owner, key = some(lambda key, value: True)
            del owner[key]
        case way:
            owner, key = some(lambda key, value: isinstance(value, dict) and "id" in value)
            if way == "twin" and isinstance(owner, list) and isinstance(owner[key], dict):
                owner.append(copy.deepcopy(owner[key]) | {"id": f"twin {len(places)}"})
            elif isinstance(owner[key], dict):
                owner[key][way] = draw(st.integers(-2, 2) if way == "level" else st.text(max_size=12))


@st.composite
def spoilt_files(draw):
    data = json.loads(path_of(draw(st.sampled_from(["worked", "every-key"]))).read_bytes())
    for _ in range(draw(st.integers(1, 6))):
        _spoil(draw, data)
    return json.dumps(data).encode()
