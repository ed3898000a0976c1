"""The one kind of failure that users are meant to read."""


class MansionError(ValueError):
    """Bad input, a failed write or a job past a limit. The message names the place and the cause."""
