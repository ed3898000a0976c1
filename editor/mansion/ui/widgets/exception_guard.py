"""An exception that escapes an overridden Qt method can crash the process, so each such method is guarded."""

import sys
from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

P = ParamSpec("P")


def guarded(method: Callable[P, None]) -> Callable[P, None]:
    """Decorate an overridden Qt method so that its exceptions go to `sys.excepthook`, and not into Qt."""

    @wraps(method)
    def safe(*args: P.args, **kwargs: P.kwargs) -> None:
        try:
            method(*args, **kwargs)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)

    return safe
