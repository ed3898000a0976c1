"""The Owner's window, which runs a game at the table."""
