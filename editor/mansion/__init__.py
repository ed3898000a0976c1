"""Mansions for the tabletop game Thief. The names in `__all__` are the whole public API; importing them loads no Qt.

Each name is imported when it is first used. Both programs start by importing this package, and must be able to set
up Ctrl+C before they spend a second loading numpy and scipy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_NAMES_BY_MODULE = {
    "mansion.api.reports": ("check", "cost", "heatmap", "probe", "timeline"),
    "mansion.api.heist": ("advise", "find_heist", "rehearse"),
    "mansion.api.export": ("export_sheets", "import_map"),
    "mansion.errors": ("MansionError",),
    "mansion.model.mansion": ("Mansion",),
    "mansion.storage.files": ("load", "save"),
}

if TYPE_CHECKING:
    from mansion.api.export import export_sheets, import_map
    from mansion.api.heist import advise, find_heist, rehearse
    from mansion.api.reports import check, cost, heatmap, probe, timeline
    from mansion.errors import MansionError
    from mansion.model.mansion import Mansion
    from mansion.storage.files import load, save
else:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(import_module(module), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__all__ = [
    "Mansion",
    "MansionError",
    "advise",
    "check",
    "cost",
    "export_sheets",
    "find_heist",
    "heatmap",
    "import_map",
    "load",
    "probe",
    "rehearse",
    "save",
    "timeline",
]
