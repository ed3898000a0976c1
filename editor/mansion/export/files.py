"""From a mansion and some options to finished files."""

from collections.abc import Iterator
from pathlib import Path

from mansion.errors import MansionError
from mansion.export import plan_sheet, writers
from mansion.export.options import Options
from mansion.export.page import Page
from mansion.export.plan_sheet import theme_of
from mansion.plan.plan import Plan
from mansion.progress import Progress, part
from mansion.storage.atomic import write_all
from mansion.words import listed

ENDINGS = (".pdf", ".svg", ".png")

_SHEETS = {"plan": plan_sheet.pages}


def pages_of(plan: Plan, options: Options) -> list[Page]:
    return _SHEETS[options.sheet](plan, options)


def numbered(path: Path, count: int) -> list[Path]:
    """Numbers tell the files apart whatever the levels are called, and are legal on every system."""
    return [path] if count == 1 else [path.with_stem(f"{path.stem}-{index + 1}") for index in range(count)]


def export(plan: Plan, path: Path, options: Options, progress: Progress) -> list[Path]:
    """Write every file or none."""
    if path.suffix.lower() not in ENDINGS:
        raise MansionError(f"{path}: the name must end in {listed(ENDINGS, 'or')}")
    return write_all(_files(plan, path, options, progress))


def _files(plan: Plan, path: Path, options: Options, progress: Progress) -> Iterator[tuple[Path, bytes]]:
    pages, title, theme = pages_of(plan, options), plan.mansion.title, theme_of(options)
    if path.suffix.lower() == ".pdf":
        yield path, writers.pdf(pages, title, theme, progress)
    else:
        for index, (name, page) in enumerate(zip(numbered(path, len(pages)), pages, strict=True)):
            step = part(progress, index, len(pages))
            step(0)
            vector = path.suffix.lower() == ".svg"
            yield (
                name,
                writers.svg(page, title, theme, step) if vector else writers.png(writers.picture(page, theme, step)),
            )
    progress(1)
