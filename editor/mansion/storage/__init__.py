"""Mansions on disk."""
