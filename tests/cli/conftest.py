"""Fixtures that run the `mansion` command."""

import json
from typing import NamedTuple

import pytest

from mansion.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.err == ""
        return json.loads(self.out)

    @property
    def refusal(self):
        assert (self.status, self.out) == (2, "")
        return self.err


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """The `mansion` command, in this process and in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "200")

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([*map(str, arguments)])
        return Outcome(stop.value.code, *capsys.readouterr())

    return run
