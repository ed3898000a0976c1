"""Importing a Universal VTT map as a mansion of one level. One cell becomes one inch."""

from mansion.storage.vtt.importing import SUFFIXES, Imported, import_map

__all__ = ["SUFFIXES", "Imported", "import_map"]
