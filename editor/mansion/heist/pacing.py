"""Progress through a job whose length is not known beforehand."""

from mansion.progress import Progress


def held(progress: Progress, share: float = 0) -> Progress:
    """For a piece of work that can be cancelled, but is too small a part of its job to move the bar."""
    return lambda _: progress(share)
