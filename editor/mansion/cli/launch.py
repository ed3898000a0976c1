"""The `mansion` command. It imports the commands, which is slow, only once Ctrl+C would print no traceback."""

from mansion.signals import exit_silently_on_ctrl_c


def main() -> None:
    """Run the `mansion` command with the process's arguments."""
    exit_silently_on_ctrl_c()
    from mansion.cli.main import main as run_command

    run_command()
