"""Generating in the window: a whole mansion, its balancing, and each part of any house."""
