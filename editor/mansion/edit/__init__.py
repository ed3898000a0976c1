"""Changes to a mansion. Each takes a mansion and returns a new one."""
