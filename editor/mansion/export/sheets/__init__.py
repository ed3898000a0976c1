"""What is on each printed page."""
