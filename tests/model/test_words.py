"""Numbers and lists as they are written for a reader."""

import pytest

from mansion import words


@pytest.mark.parametrize(
    ("function", "arguments", "text"),
    [
        (words.number, [2.50], "2.5"),
        (words.number, [-0.001], "0"),
        (words.dollars, [1200], "$1,200"),
        (words.dollars, [-5.5], "−$5.50"),
        (words.dollars, [-0.001], "$0"),
        (words.percent, [0.001], "<1%"),
        (words.percent, [0.005], "<1%"),
        (words.percent, [0.999], ">99%"),
        (words.percent, [1], "100%"),
        (words.percent, [0], "0%"),
        (words.counted, [1, "turn"], "1 turn"),
        (words.counted, [1.01, "turn"], "1 turn"),
        (words.counted, [2, "inch", "inches"], "2 inches"),
        (words.listed, ["abc", "or"], "a, b or c"),
        (words.listed, [[]], ""),
        (words.compass_point, [350], "north"),
        (words.titled, ["master_bedroom"], "Master bedroom"),
        (words.did_you_mean, ["Torhc", ["torch", "gas"]], '; did you mean "torch"?'),
        (words.did_you_mean, ["lamp", ["torch", "gas"]], "; use torch or gas"),
        (words.one_line, [" two\n\x00lines "], "two lines"),
    ],
)
def test_wording(function, arguments, text):
    assert function(*arguments) == text
