"""Mansions for the tabletop game Thief. The names in `__all__` are the whole public API; importing them loads no Qt.

Each name is imported when it is first used. Both programs start by importing this package, and must be able to set
up Ctrl+C before they spend a second loading numpy and scipy.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_MODULES = (
    "errors",
    "model.items",
    "model.mansion",
    "model.routes",
    "storage.files",
    "api.reports",
    "api.heist",
    "api.advice",
    "api.play",
    "api.playtest",
    "api.furnish",
    "api.generate",
    "api.export",
)
"""The modules that define the public names, the quickest to import first."""

if TYPE_CHECKING:
    from mansion.api.advice import advise
    from mansion.api.export import export_sheets, import_map
    from mansion.api.furnish import furnish
    from mansion.api.generate import generate_mansion
    from mansion.api.heist import find_heist, rehearse
    from mansion.api.play import play
    from mansion.api.playtest import playtest
    from mansion.api.reports import check, cost, heatmap, probe, timeline
    from mansion.errors import MansionError
    from mansion.model.items import Civilian, Fixture, Guard, Light, Note, Opening, Room, Skills, Stairs, ThiefRoute
    from mansion.model.mansion import LevelInfo, Mansion, Tracing
    from mansion.model.routes import CircleRoute, KitchenRound, LineRoute, Post
    from mansion.storage.files import load, save
else:

    def __getattr__(name: str) -> object:
        if name in __all__:
            for module in _MODULES:
                if found := getattr(import_module(f"{__name__}.{module}"), name, None):
                    return found
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})


__all__ = ["LevelInfo", "Mansion", "MansionError", "Tracing", "export_sheets", "import_map", "load", "save"]
__all__ += ["advise", "check", "cost", "find_heist", "furnish", "heatmap", "play", "probe", "rehearse", "timeline"]
__all__ += ["Civilian", "Fixture", "Guard", "Light", "Note", "Opening", "Room", "Skills", "Stairs", "ThiefRoute"]
__all__ += ["CircleRoute", "KitchenRound", "LineRoute", "Post", "generate_mansion", "playtest"]
