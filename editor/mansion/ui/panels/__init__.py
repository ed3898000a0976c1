"""The panels and bars that surround the canvas."""
