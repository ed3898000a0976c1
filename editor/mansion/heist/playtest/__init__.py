"""Whole games played on the engine, by a thief who knows only what he has seen and been told."""
