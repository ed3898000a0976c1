"""Starts the editor for `python -m mansion.ui`."""

from mansion.ui.launch import main

if __name__ == "__main__":
    main()
