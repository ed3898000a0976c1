"""The editor's window, with its canvas, tools, panels and dialogs."""
