"""Plane geometry with no game words. A position is a complex number: x + yj, with y running down."""
