"""Widgets and Qt plumbing that know nothing of the game."""
