"""Fills rooms with furniture, rugs and lights. `furnish.furnish` is the way in."""
