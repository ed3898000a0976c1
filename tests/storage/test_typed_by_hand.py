"""Files that were written in a text editor."""

import json

import pytest

from mansion.errors import MansionError
from mansion.storage.format import decode, encode


def file(**keys):
    return json.dumps({"format": "mansion", "version": 1, **keys}).encode()


def test_a_schema_key_is_accepted_and_kept():
    mansion = decode(file(**{"$schema": "mansion.schema.json"}))
    assert json.loads(encode(mansion)) == {"$schema": "mansion.schema.json", "format": "mansion", "version": 1}


def test_the_schema_is_known_by_no_other_key():
    with pytest.raises(MansionError, match=r'"json_schema" is not a known key; did you mean "\$schema"'):
        decode(file(json_schema="x"))


def test_a_decimal_comma_in_a_position_is_named():
    with pytest.raises(MansionError, match=r'light "a": "at" has too many numbers in \[1, 5, 2\]; a decimal takes'):
        decode(file(lights=[{"id": "a", "kind": "gas", "at": [1, 5, 2]}]))
