"""What is derived from a mansion's records: walls, openings, walking routes, and who is where in each phase."""
