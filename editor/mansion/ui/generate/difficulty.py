"""Difficulty in plain words."""

from collections.abc import Callable

from mansion.heist.advice.fair.aim import FAIR_SHARE
from mansion.ui.widgets.controls import DropDown

_DIFFICULTIES = {0.7: "Easy", FAIR_SHARE: "Fair", 0.2: "Hard"}
"""The word for each share of games in which the thief gets away."""


def difficulty_field(changed: Callable[[], object], *, is_short: bool = False) -> DropDown:
    """A list whose value is the share of escapes. If it `is_short`, the words are explained only in its tooltip."""
    explained = {
        share: f"{word}: the thief gets away {share * 10:.0f} times in 10" for share, word in _DIFFICULTIES.items()
    }
    field = DropDown("Difficulty", _DIFFICULTIES if is_short else explained, lambda _: changed())
    field.setToolTip("\n".join(explained.values()) if is_short else "")
    field.show_value(FAIR_SHARE)
    return field
