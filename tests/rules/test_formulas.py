"""Attributes in a free roll."""

import pytest

from rules import dice
from rules.attributes import Attribute
from rules.dice import Mode
from rules.input.formulas import with_modifiers

MODIFIERS = dict(zip(Attribute, (3, 0, -2, 4, 1, 5), strict=True))


def rolled(typed):
    """Every die shows 1."""
    text, _ = with_modifiers(typed, MODIFIERS.get)
    roll, comment = dice.roll_freely(text, lambda sides: 1, Mode.NORMAL)
    return roll.total, comment


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("2d10+Str", 5),
        ("2D10 + STRENGTH", 5),
        (" 2d10 +str ", 5),
        ("2d10+Dur", 2),
        ("2d10+int", 0),
        ("2d10-Int", 4),
        ("2d10−Str", -1),
        ("2d10+awr", 6),
        ("2d10+Cha", 7),
        ("2d10+chr", 7),
        ("d20+dex", 2),
        ("2d10+Dex+Awareness", 7),
        ("2d10+Str+2", 7),
        ("2d10+1d4+Str", 6),
        ("2d10+Str+1d4", 6),
        ("3d10kh2+Str", 5),
    ],
)
def test_an_attribute_stands_for_its_modifier(typed, total):
    assert rolled(typed) == (total, "")


def test_words_after_the_roll_stay_a_comment():
    assert rolled("2d10+Str to climb with Dex") == (5, "to climb with Dex")


def test_the_modifiers_that_were_used_are_given():
    _, used = with_modifiers("2d10+Dex-Str+dex", MODIFIERS.get)
    assert used == {Attribute.DEXTERITY: 1, Attribute.STRENGTH: 3}


@pytest.mark.parametrize(
    "typed",
    [
        "2d10+3",
        "2d10 strength",
        "2d10 - Strength to climb",
        "2d10+strike",
        "2d10 for 1+Str",
        "",
        "1+" * 5000 + "Str",
    ],
    ids=lambda typed: typed[:30],
)
def test_a_roll_with_no_attribute_in_it_needs_no_hunter(typed):
    assert with_modifiers(typed, pytest.fail) == (typed, {})
