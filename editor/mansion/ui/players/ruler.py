"""Measuring a screen against a real ruler, since what a television reports of its own size is often wrong."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLineEdit, QWidget

from mansion.geometry.plane import Box
from mansion.render import paths
from mansion.render.marks import Mark, Shape, Text
from mansion.render.theme import GOLD, INK, SOFT_INK, unthemed
from mansion.ui.players.screens import LEAST_PIXELS, MOST_PIXELS
from mansion.ui.widgets.basic import hbox, label, set_warning, vbox
from mansion.ui.widgets.controls import DropDown
from mansion.ui.widgets.number_parsing import parse_number
from mansion.words import number

_UNITS = {1.0: "inches", 2.54: "centimetres"}
"""Each unit, by how many of it make an inch."""


def bar_pixels(size: complex) -> int:
    """The length of the bar to measure in a window of that size. On most televisions a foot rule spans it."""
    return round(min(max(size.real / 5, 360), size.real * 0.8))


def ruler_marks(size: complex, pixels_per_inch: float) -> list[Mark]:
    """In pixels: the bar to measure, and under it a scale of inches by which to check the result."""
    length, line = bar_pixels(size), size.imag / 30
    west, north = round((size.real - length) / 2), round(size.imag * 0.4)
    scale_at = complex(round(size.real * 0.06), round(size.imag * 0.64))
    quarters = range(int(size.real * 0.88 / pixels_per_inch) * 4 + 1)
    places = [scale_at + quarter * pixels_per_inch / 4 for quarter in quarters]
    ticks = [(at, at + 1j * line * (1.2, 0.4, 0.7, 0.4)[quarter % 4]) for quarter, at in enumerate(places)]
    numerals = min(line * 0.8, pixels_per_inch * 0.6)
    return [
        Text(complex(size.real / 2, north - 1.5 * line), "Measure the gold bar", line * 1.2, INK, "serif", 0.5),
        Shape(paths.rectangle(Box(west, north, west + length, north + round(line))), unthemed(GOLD)),
        Shape(paths.polylines([(places[0], places[-1]), *ticks]), stroke=INK, width=1.5),
        *(Text(at + 1.9j * line, str(inch), numerals, INK, align=0.5) for inch, at in enumerate(places[::4])),
        Text(
            complex(size.real / 2, scale_at.imag + 4 * line),
            "These should then be inches",
            line,
            SOFT_INK,
            "serif",
            0.5,
        ),
    ]


class RulerDialog(QDialog):
    """Asks how long the bar in the players' window is. Once it is accepted, `pixels_per_inch` is the result."""

    def __init__(self, parent: QWidget, bar: int, pixels_per_inch: float, show_ruler: Callable[[float], None]) -> None:
        """`bar` is its length in pixels, and `show_ruler` is called with each scale that is tried."""
        super().__init__(parent)
        self.setWindowTitle("Set true scale")
        self._bar, self._show_ruler, self.pixels_per_inch = bar, show_ruler, pixels_per_inch
        self._length = QLineEdit(number(bar / pixels_per_inch, 2))
        self._length.setAccessibleName("Length of the bar")
        self._length.selectAll()
        self._length.textChanged.connect(self._check)
        self._unit = DropDown("Unit", _UNITS, lambda _: self._check())
        self._result = label()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._use = buttons.addButton("Use true scale", QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        advice = "Lay a ruler on the players’ screen, along the gold bar. The measure is remembered for that screen."
        row = hbox(label("The bar is"), self._length, self._unit, label("long."))
        self.setLayout(vbox(label(advice, wrap=True), row, self._result, buttons, margin=12))
        self._check()

    def _check(self) -> None:
        length = parse_number(self._length.text()) or 0
        pixels = self._bar * self._unit.value / length if length > 0 else 0
        is_likely = LEAST_PIXELS <= pixels <= MOST_PIXELS
        if is_likely:
            self.pixels_per_inch = pixels
            self._show_ruler(pixels)
        wrong = "No screen has that scale. Check the unit." if length > 0 else "Type the length as a number."
        self._result.setText(f"An inch is {number(pixels, 1)} pixels." if is_likely else wrong)
        set_warning(self._result, not is_likely)
        self._use.setEnabled(is_likely)
