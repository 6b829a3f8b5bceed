"""Numbers and levels as people type them and spreadsheets show them."""

import pytest

from bot.formats.numbers import read_number
from rules.attributes import read_level
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "number"),
    [("1,200", 1200), ("1 200", 1200), ("1,200.00", 1200), ("14,0", 14), ("−2", -2), ("30 ft.", 30),
     ("30'", 30), ("18 (4d6 + 4)", 18)],
)  # fmt: skip
def test_a_number(typed, number):
    assert read_number(typed, "HP") == number


@pytest.mark.parametrize("typed", ["1.200", "1.000", "1,5", "0,125", "1,20", "5 (x2)", "4d6", "10m", "50%"])
def test_what_could_be_another_number_is_refused(typed):
    with pytest.raises(Refusal, match="whole number"):
        read_number(typed, "HP")


@pytest.mark.parametrize(
    ("typed", "level"),
    [("0.13", "1/8"), (".3", "1/4"), ("¼", "1/4"), ("0.50", "1/2"), ("CR 2", "2"), ("cr 1/2", "1/2"),
     ("Lv. 3", "3"), ("02", "2"), ("0.0", "0"), ("10", "10")],
)  # fmt: skip
def test_a_level(typed, level):
    assert read_level(typed) == level


@pytest.mark.parametrize("typed", ["1 2", "1½", "0.33", "0.75", "1.5", "1/3", "26", ""])
def test_what_is_no_level_is_refused(typed):
    with pytest.raises(Refusal, match="not a level"):
        read_level(typed)
