"""Makes parts of a mansion for the Owner, from a seed."""
