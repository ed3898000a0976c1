"""Runs the command for `python -m mansion.cli`."""

from mansion.cli.launch import main

main()
