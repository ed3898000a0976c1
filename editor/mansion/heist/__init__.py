"""Robbing the mansion: the safest route, a rehearsal with dice, and what to buy next."""
