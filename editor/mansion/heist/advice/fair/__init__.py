"""Advice that aims at a share of escapes in the playtest, by making a house harder or easier."""
