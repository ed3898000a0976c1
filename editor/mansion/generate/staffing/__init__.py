"""Hires guards and invites civilians. `staff.staff_house` is the way in."""
