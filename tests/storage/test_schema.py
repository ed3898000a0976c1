"""The published JSON Schema is current, and agrees with the reader."""

import json

import pytest
from jsonschema import Draft202012Validator

from mansion.assets import examples, manual
from mansion.errors import MansionError
from mansion.storage.format import decode
from mansion.storage.schema import schema
from samples import path_of

PUBLISHED = json.loads(manual().with_name("mansion.schema.json").read_bytes())


def test_it_is_current():
    Draft202012Validator.check_schema(PUBLISHED)
    assert json.loads(json.dumps(schema())) == PUBLISHED, "python -m mansion.storage.schema > docs/mansion.schema.json"


@pytest.mark.parametrize("path", [*examples(), path_of("every-key"), path_of("worked")], ids=lambda path: path.stem)
def test_good_files_satisfy_it(path):
    Draft202012Validator(PUBLISHED).validate(json.loads(path.read_bytes()))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ('"format": "mansion",', ""),
        ('"version": 1', '"version": 3'),
        ('"budget"', '"budjet"'),
        ('"kind": "vault"', '"kind": "valut"'),
        ('"id": "hall"', '"id": ""'),
        ('"kind": "kitchen_staff", ', ""),
        ("[4, 0], ", ""),
        ("[1, 1]", "[1]"),
        ("[3, 1, 1]", "[3, 1, 1, 1]"),
        ("rooms.vault", "rooms.valut"),
        ('"sound.window": 1.5', '"moon.value": 1.5'),
    ],
)
def test_it_refuses_what_the_reader_does(old, new):
    text = path_of("every-key").read_text("utf-8").replace(old, new, 1)
    assert not Draft202012Validator(PUBLISHED).is_valid(json.loads(text))
    with pytest.raises(MansionError):
        decode(text.encode())
