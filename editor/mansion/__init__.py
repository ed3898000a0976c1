"""Mansions for the tabletop game Thief. The names in `__all__` are the whole public API; importing them loads no Qt."""

from mansion.api.reports import check, cost, heatmap, probe, timeline
from mansion.api.robbery import advise, find_heist, rehearse
from mansion.api.writing import export_sheets, import_map
from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.files import load, save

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
