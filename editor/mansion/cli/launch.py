"""The `mansion` command. It imports the commands, which is slow, only once Ctrl+C would print no traceback."""

import gc

from mansion.processes import serve_if_asked
from mansion.signals import exit_silently_on_ctrl_c


def main() -> None:
    """Run the `mansion` command with the process's arguments."""
    exit_silently_on_ctrl_c()
    serve_if_asked()
    gc.disable()  # importing makes no garbage, and looking for some takes a tenth of the start
    from mansion.cli.main import main as run_command

    gc.freeze()
    gc.enable()
    run_command()
