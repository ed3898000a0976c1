"""Numbers as people type them, whatever the locale."""

import re
import unicodedata

_UNITS = re.compile(r"""^\$\s*|\s*("|″|”|''|in\.?|inch|inches|°|deg|\$|%)$""", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9]\d{0,2}([,\s])\d{3}(\1\d{3})*(\.\d+)?")
_DECIMAL = re.compile(r"\d+[.,]?\d*|[.,]\d+")
_FRACTION = re.compile(r"(?:(\d+)[\s-]+)?(\d+)\s*/\s*(\d+)")


def parse_number(text: str, *, money: bool = False) -> float | None:
    """`4.5`, `4,5`, `4 1/2`, `4½` and `4.5"` are all 4.5. As money, `1,500` is 1500. None if it is no number."""
    text = text.strip().replace("−", "-")
    text = re.sub("[¼-¾⅐-⅞]", lambda part: " " + unicodedata.normalize("NFKC", part[0]).replace("\u2044", "/"), text)
    text = _UNITS.sub("", text)
    sign = -1 if text.startswith("-") else 1
    text = _UNITS.sub("", text[1:] if text.startswith(("-", "+")) else text).strip()
    if len(text) > 30:
        return None
    if money and _GROUPED.fullmatch(text):
        text = re.sub(r"[,\s]", "", text)
    if _DECIMAL.fullmatch(text):
        return sign * float(text.replace(",", "."))
    if (parts := _FRACTION.fullmatch(text)) and int(parts[3]):
        return sign * (int(parts[1] or 0) + int(parts[2]) / int(parts[3]))
    return None
