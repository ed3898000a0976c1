"""A spoilt file is refused clearly, or else every command works on it. MANSION_THOROUGH=1 tries many more."""

import os
import re
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from cli.every_command import COMMANDS, OWN_LIMIT
from mansion.errors import MansionError
from mansion.storage.format import decode, encode
from samples import path_of
from storage.mutations import spoilt_files

EFFORT = 30 if os.environ.get("MANSION_THOROUGH") else 1
GOOD = path_of("every-key").read_bytes()


def refusal_of(raw):
    try:
        mansion = decode(raw)
    except MansionError as error:
        return str(error)
    assert decode(encode(mansion)) == mansion
    return None


@settings(max_examples=200 * EFFORT)
@given(st.integers(0, len(GOOD)), st.integers(0, 40), st.binary(max_size=4) | st.text('{}[]",:\\u0e-.').map(str.encode))
def test_damaged_bytes(start, lost, gained):
    refusal = refusal_of(GOOD[:start] + gained + GOOD[start + lost :])
    assert refusal is None or ("Input should" not in refusal and len(refusal) < 1500)


@settings(max_examples=5 * EFFORT)
@given(raw=spoilt_files())
def test_every_command_on_spoilt_data(run, raw):
    Path("spoilt.mansion").write_bytes(raw)
    if refusal_of(raw):
        assert run("check", "spoilt.mansion").refusal.startswith("mansion: spoilt.mansion: ")
        return
    for command in COMMANDS:
        status, out, err = run(*command.split(), "spoilt.mansion")
        assert (out and status in ((0, 1) if command == "check" else (0,))) or (
            status == 2 and re.search(OWN_LIMIT, err)
        ), f"{command}: {err}"
