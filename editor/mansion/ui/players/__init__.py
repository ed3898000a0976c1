"""The players' window, and the Owner's controls for it."""
