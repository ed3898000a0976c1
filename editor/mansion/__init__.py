"""Mansions for the tabletop game Thief. The names in `__all__` are the whole public API; importing them loads no Qt."""

from mansion.api.reports import check, cost, heatmap, probe, timeline
from mansion.api.writing import export_sheets
from mansion.errors import MansionError
from mansion.model.mansion import Mansion
from mansion.storage.files import load, save

__all__ = ["Mansion", "MansionError", "check", "cost", "export_sheets", "heatmap", "load", "probe", "save", "timeline"]
