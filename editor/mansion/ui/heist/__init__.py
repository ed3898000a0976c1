"""The Heist panel."""
