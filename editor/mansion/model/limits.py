"""How large a mansion may be. Each is far above real use, and keeps every job within memory."""

MAX_SIZE = 400
"""Inches across everything placed."""
MAX_COORDINATE = 1000
MAX_LEVELS = 20
MAX_LEVEL = 100
MAX_ITEMS = 20_000
MAX_POINTS = 1000
"""In one outline or route."""
MAX_CORNERS = 50_000
"""In all outlines and routes together."""
MAX_NAME = 500
MAX_NOTE = 10_000
MAX_MONEY = 1_000_000_000
MAX_FILE_BYTES = 128 * 2**20
MAX_NESTING = 50
MAX_PICTURE_PIXELS = 64_000_000
MAX_PICTURE_TEXT = 96 * 2**20
"""Characters of base64 in all tracing pictures together."""
