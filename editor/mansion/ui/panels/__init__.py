"""What surrounds the canvas."""
