"""What to change in a mansion, within a sum, to cut the thief’s chance."""
