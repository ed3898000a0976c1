"""The `mansion` command. It imports the commands only once Ctrl+C can be answered without a traceback."""

import sys

from mansion.signals import exit_silently_on_ctrl_c

_INTERRUPTED = 130


def main() -> None:
    try:
        with exit_silently_on_ctrl_c():
            from mansion.cli.main import main as run_command
        run_command()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
