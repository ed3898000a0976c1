"""What the keys are called on this system's keyboard."""

import re
import sys

IS_MAC = sys.platform == "darwin"

_MAC_NAMES = {"Ctrl": "⌘", "Alt": "⌥", "Enter": "Return", "Backspace": "Delete"}
"""Qt treats the Command key as Ctrl, and Option as Alt."""
_KEY = re.compile(rf"\b(?:{'|'.join(_MAC_NAMES)})\b")


def with_native_keys(hint: str) -> str:
    """A hint that was written for a PC's keyboard, with the keys named as they are here. It is not for users' text."""
    return _KEY.sub(lambda key: _MAC_NAMES[key[0]], hint) if IS_MAC else hint
