"""Fitting maps, tiles and text onto paper."""
