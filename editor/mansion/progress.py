"""How a long job reports, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""A callback that is told the share of a job that is done, from 0 to 1. It stops the job by raising `Cancelled`."""


class Cancelled(Exception):
    """Raised by a `Progress` callback to stop its job."""


def no_progress(share: float) -> None:
    """The progress of a job that nobody follows."""


def between(progress: Progress, start: float, end: float) -> Progress:
    """The progress of a stage that fills the bar from `start` to `end`, which are shares of the whole job."""
    return lambda share: progress(start + share * (end - start))


def part(progress: Progress, index: int, count: int) -> Progress:
    """The progress of one of `count` equal parts of a job, counted from 0."""
    return between(progress, index / count, (index + 1) / count)


def cancel_only(progress: Progress, share: float = 0) -> Progress:
    """The progress of a piece of work that can be cancelled, but leaves the bar standing at `share`."""
    return lambda _: progress(share)


def never_decreasing(progress: Progress) -> Progress:
    """The progress of a job that may go back to an earlier part of its work, while its bar must not."""
    most = 0.0

    def report(share: float) -> None:
        nonlocal most
        progress(most := max(most, share))

    return report
