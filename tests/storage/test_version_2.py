"""Version 2 adds a tracing's angle, and is written only for a mansion that has one."""

import json
from dataclasses import replace

import pytest
from jsonschema import Draft202012Validator

from mansion.edit.levels import set_level_info
from mansion.errors import MansionError
from mansion.storage.format import decode, encode
from mansion.storage.schema import schema
from samples import sample


def turned(angle):
    mansion = sample("every-key")
    info = next(info for info in mansion.levels if info.tracing)
    return set_level_info(mansion, info.level, tracing=replace(info.tracing, angle=angle))


@pytest.mark.parametrize(("angle", "version"), [(0, 1), (12.5, 2)])
def test_a_save_writes_the_lowest_version_that_will_do(angle, version):
    contents = encode(turned(angle))
    assert json.loads(contents)["version"] == version
    assert decode(contents) == turned(angle)
    Draft202012Validator(schema()).validate(json.loads(contents))


def test_the_angle_is_written_before_the_long_picture():
    assert b'"angle": 12.5, "image"' in encode(turned(12.5))


@pytest.mark.parametrize("angle", [b"12.5", b"0"])
def test_a_version_1_file_with_an_angle_is_refused_by_the_reader_and_the_schema(angle):
    contents = encode(turned(12.5)).replace(b'"version": 2', b'"version": 1').replace(b"12.5", angle)
    with pytest.raises(MansionError, match=r'of "levels": "angle" is not a known key'):
        decode(contents)
    assert not Draft202012Validator(schema()).is_valid(json.loads(contents))


def test_a_version_2_file_that_needs_nothing_new_is_saved_as_version_1():
    contents = encode(turned(0))
    assert encode(decode(contents.replace(b'"version": 1', b'"version": 2'))) == contents
