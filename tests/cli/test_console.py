"""Colour goes only to a terminal that understands it."""

import pytest

from samples import path_of


@pytest.mark.parametrize("command", ["check", "cost"])
@pytest.mark.parametrize("old_windows_console", [False, True])
def test_an_old_windows_console_gets_no_escape_codes(run, monkeypatch, command, old_windows_console):
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: old_windows_console)
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    shown = run(command, path_of("every-key")).out
    assert (bool(shown), "\x1b" in shown) == (True, not old_windows_console)
