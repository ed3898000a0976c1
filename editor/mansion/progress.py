"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the share of the job that is done. It stops the job by raising `Cancelled`."""


class Cancelled(Exception):
    pass


def unwatched(share: float) -> None:
    """The progress of a job that nobody follows."""


def part(progress: Progress, index: float, count: float) -> Progress:
    """The progress of one of `count` equal parts of a job."""
    return lambda share: progress((index + share) / count)
