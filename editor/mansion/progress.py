"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Told the share of the job that is done. It stops the job by raising `Cancelled`."""


class Cancelled(Exception):
    pass


def no_progress(share: float) -> None:
    """The progress of a job that nobody follows."""


def between(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that fills the bar from `start` to `end`, which are shares of the whole job."""
    return lambda share: progress(start + share * (end - start))


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a job, counted from 0."""
    return between(progress, index / count, (index + 1) / count)


def cancel_only(progress: Progress, share: float = 0) -> Progress:
    """For a piece of work that can be cancelled, but is too small a part of its job to move the bar."""
    return lambda _: progress(share)


def never_decreasing(progress: Progress) -> Progress:
    """For a job that goes back to an earlier part of its work, while its bar must not."""
    most = 0.0

    def report(share: float) -> None:
        nonlocal most
        progress(most := max(most, share))

    return report
