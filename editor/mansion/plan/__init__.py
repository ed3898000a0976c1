"""What follows from the records: walls, openings in them, ways on foot, and who is where in each phase."""
