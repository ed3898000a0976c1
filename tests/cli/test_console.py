"""What the commands send to a terminal."""

import pytest

from mansion.cli.terminal import progress_bar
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


def test_the_cursor_stays_on_show_under_a_progress_bar(capsys, monkeypatch):
    """Ctrl+C ends the program at once, so nothing could bring a hidden cursor back."""
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: False)
    monkeypatch.setattr("rich.console.Console.is_terminal", True)
    monkeypatch.setenv("TERM", "xterm")
    with progress_bar("Searching"):
        shown = capsys.readouterr().err
    assert shown.rfind("\x1b[?25h") > shown.rfind("\x1b[?25l")
