"""Ordinary files open, and bad ones are named."""

import json
import re
import struct

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mansion.audit.check import findings
from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.plan.plan import plan_of
from mansion.storage import json_text, migrations
from mansion.storage.files import load
from mansion.storage.format import decode, encode
from mansion.storage.pictures import pack, picture_size
from samples import path_of, sample
from storage.mutations import ODD, slots

TEXT = path_of("every-key").read_text("utf-8")
OURS, REST = TEXT.split('  "extra"')


def retyped(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1).encode()


def everywhere(pattern, new):
    return (re.sub(pattern, new, OURS) + '  "extra"' + REST).encode()


def holding(**keys):
    return json.dumps({"format": "mansion", "version": 1, **keys}).encode()


def lights(*places):
    return [{"id": str(n), "kind": "gas", "at": [x, 0], "level": level} for n, (x, level) in enumerate(places)]


def traced(picture):
    return holding(levels=[{"level": 0, "tracing": {"at": [0, 0], "width": 5, "image": pack(picture)}}])


def png(width, height):
    return b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + struct.pack(">II", width, height)


TYPED = {
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")},
    "CRLF": TEXT.replace("\n", "\r\n").encode(),
    "CR": TEXT.replace("\n", "\r").encode(),
    "a line break in a text": retyped("Two\\nlines", "Two\r\nlines"),
    "closed outline": retyped("[4, 5]]", "[4, 5], [0, 0]]"),
    "kinds as words": everywhere(r'(?<="kind": ")\w+', lambda kind: f" {kind[0].replace('_', ' ').title()} "),
    "floor as a word": retyped('"marble"', '"MARBLE "'),
    "house rule as words": retyped("rooms.vault.price", "Rooms. Vault .price"),
    "spaces in keys": everywhere(r'"([\w.]+)":', r'" \1 ":'),
    "numbers in quotes": everywhere(r"(?<=[ \[])(-?[\d.]+)(?=[,\]}])", r'"\1"'),
    "spaces in numbers": everywhere(r"(?<=[ \[])(-?[\d.]+)(?=[,\]}])", r'" \1 "'),
    "whole numbers with a point": everywhere(r"(?<=[ \[])(-?\d+)(?=[,\]}])", r"\1.0"),
    "the same in quotes": everywhere(r"(?<=[ \[])(-?\d+)(?=[,\]}])", r'"\1.0"'),
    "flags in quotes": everywhere("(true|false)", r'" \1"'),
}
MALFORMED = [
    (b"", "line 1: the file is empty"),
    (TEXT[:400].encode(), "line 1.*cut off"),
    (bytes(4096), "line 1: the file is empty"),
    (f"```json\n{TEXT}```".encode(), "line 1.*``` came along"),
    (retyped('"mansion"', '"mansion."'), '"format" must be "mansion", not "mansion."'),
    (b"[]", "not a mansion"),
    (b'{"format": "mansion"}', '"version" is missing'),
    (TEXT.encode("cp1252"), "line 9: this is not UTF-8"),
    (retyped('"version": 1', '"version": 3'), '"version" is 3.*newer'),
    (retyped('"moon": 0,', '"moon": 0'), "line 7"),
    (retyped('"moon": 0', '"moon":\xa00'), "line 6.*special space"),
    (retyped("[4, 5]]", "[4, 5],]"), "line 9.*no comma after the last"),
    (retyped('"moon"', "“moon”"), "line 6.*straight double quotes"),
    (retyped('"budget"', '"budjet"'), '"budjet" is not a known key; did you mean "budget"'),
    (retyped('"outline"', '"outlines"'), '^room "hall": "outlines" is not a known key; did you mean "outline"\\?$'),
    (retyped('"facing"', '"faceing"'), 'guard "sentry": .*did you mean "facing"'),
    (retyped('"kind": "vault"', '"kind": "valut"'), 'room "hall": "valut" .*did you mean "vault"'),
    (retyped('"circular"', '"circle"'), 'guard "rover": "circle" .*did you mean "circular"'),
    (retyped('"id": "torch"', '"id": "hall"'), 'the id "hall" is used more than once'),
    (retyped('"id": "torch", ', ""), 'entry 1 of "lights": "id" is missing'),
    (retyped('"lit": false', '"lit": false, "lit": true'), '"torch": the key "lit" is given twice'),
    (retyped('"lit": false', '"lit": false, "lit ": true'), '"torch": the key "lit" is given twice'),
    (retyped('"at": [1, 1]', '"at": [NaN, 1]'), 'light "torch": "at" must be an ordinary number, not NaN'),
    (retyped('"at": [1, 1]', '"at": [true, 1]'), 'light "torch": "at" must be a number'),
    (retyped('"at": [1, 1]', '"at": [1]'), 'light "torch": "at" needs two numbers'),
    (retyped("[4, 0], [4, 5]", "[4, 4], [4, 0], [0, 4]"), 'room "hall": "outline" crosses .*2, 2'),
    (retyped("[4, 5]]", "[8, 0]]"), 'room "hall": "outline" encloses no floor'),
    (retyped("[[0, 6], ", "["), 'guard "rover": "points" needs at least 2'),
    (retyped('"width": 1.5', '"width": 0'), 'opening "door": "width" must be at least'),
    (retyped('"level": -1', '"level": 0.5'), 'stairs "down": "level" must be a whole number'),
    (retyped('"sweep": 90', '"sweep": 45'), 'guard "sentry": 45 .*0, 90 or 180'),
    (retyped("vault.price", "valut.price"), 'did you mean "rooms.vault.price"'),
    (holding(rules_edition=2), '"rules_edition" is 2'),
    (traced(b"GIF89a"), "level 0: .* not a PNG, JPEG or WebP"),
]
TOO_LARGE = [
    (holding(lights=lights((0, 0), (401, 0))), "401 inches from side to side, and the limit is 400"),
    (holding(lights=lights((0, 20))), "21 levels.*the limit is 20"),
    (holding(lights=lights((1e9, 0))), 'light "0": "at" must be at most 1,000'),
    (holding(lights=[{}] * 20_001), "20,001 items, and the limit is 20,000"),
    (holding(name="x" * 501), '"name" may hold at most 500 characters'),
    (holding(house_rules={"lights.gas.value": 25}), "from 0 to 24, not 25"),
    (b"[" * 100_000, "nested deeper than the limit of 50"),
    (traced(png(9000, 9000)), "9,000 × 9,000 pixels"),
]


@pytest.mark.parametrize("how", TYPED)
def test_a_file_typed_by_hand(how):
    assert TYPED[how] != TEXT.encode()
    assert decode(TYPED[how]) == sample("every-key")


def test_only_the_format_and_version_are_needed():
    assert decode(holding()) == decode(holding(budget=None, moon=None)) == Mansion()


def test_a_mansion_at_the_limits_opens():
    assert len(decode(holding(lights=lights((0, -4), (400, 15)))).lights) == 2


@pytest.mark.parametrize(
    ("raw", "message"), MALFORMED + TOO_LARGE, ids=lambda value: "" if type(value) is bytes else None
)
def test_a_refusal_names_the_place_and_the_cause(raw, message):
    with pytest.raises(MansionError, match=message):
        decode(raw)


def test_a_refusal_names_the_file(tmp_path, monkeypatch):
    with pytest.raises(MansionError, match=r"lost\.mansion: there is no such file"):
        load(tmp_path / "lost.mansion")
    with pytest.raises(MansionError, match="it is a folder"):
        load(tmp_path)
    monkeypatch.setattr(json_text, "MAX_FILE_BYTES", 10)
    with pytest.raises(MansionError, match=r"worked\.mansion: the file is .* and the limit is"):
        load(path_of("worked"))


def test_an_old_file_is_upgraded_step_by_step(monkeypatch):
    monkeypatch.setattr(migrations, "VERSION", 3)
    monkeypatch.setattr(migrations, "STEPS", {n: lambda data, n=n: [*data, n] for n in (1, 2)})
    assert [migrations.upgrade([], version) for version in (1, 2, 3)] == [[1, 2], [2], []]


@pytest.mark.parametrize(
    "picture",
    [
        png(300, 200),
        b"\xff\xd8\xff\xe0\0\4ab\xff\xc0\0\x11\x08" + struct.pack(">HH", 200, 300),
        b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0/" + struct.pack("<I", 299 | 199 << 14),
    ],
)
def test_a_picture_is_measured_by_its_header(picture):
    assert picture_size(picture) == (300, 200)
    with pytest.raises(MansionError, match="cut short"):
        picture_size(picture[:-1])


def opens_or_is_refused(data):
    try:
        mansion = decode(json.dumps(data).encode())
    except MansionError as error:
        assert "Input should" not in str(error), "the validator's own words reached the user"  # noqa: PT017
        return None
    assert decode(encode(mansion)) == mansion
    return mansion


def test_any_one_odd_value_opens_or_is_refused():
    data = json.loads(TEXT)
    for owner, key in [*slots(data)]:
        sound = owner[key]
        for owner[key] in ODD:
            opens_or_is_refused(data)
        owner[key] = sound


@settings(max_examples=80)
@given(st.data())
def test_whatever_opens_can_be_checked(choices):
    data = json.loads(path_of("worked").read_bytes())
    numbers = [(owner, key) for owner, key in slots(data) if type(owner[key]) in (int, float)]
    for index in choices.draw(st.lists(st.integers(0, len(numbers) - 1), max_size=4)):
        owner, key = numbers[index]
        owner[key] = choices.draw(st.floats(-20, 20) | st.integers(-3, 12))
    if mansion := opens_or_is_refused(data):
        assert all(finding.message for finding in findings(plan_of(mansion)))
