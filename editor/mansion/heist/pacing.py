"""Progress through a job whose length is not known beforehand."""

from mansion.progress import Progress


def held(progress: Progress, share: float = 0) -> Progress:
    """For a piece of work that can be cancelled, but is too small a part of its job to move the bar."""
    return lambda _: progress(share)


def rising(progress: Progress) -> Progress:
    """For a job that goes back to an earlier part of its work, while its bar must not."""
    most = 0.0

    def report(share: float) -> None:
        nonlocal most
        progress(most := max(most, share))

    return report
