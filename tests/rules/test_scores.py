"""Telling scores from modifiers."""

import pytest

from rules.attributes import Attribute
from rules.input import scores
from rules.input.scores import Reading, Unclear
from rules.refusal import Refusal
from tests.rules.table import Table


def read(typed, reading=None):
    found = scores.read("Amy", dict(zip(Attribute, typed.split(","), strict=False)), reading)
    return list(found.scores.values()), list(found.modifiers.values())


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("14,12,7", ([14, 12, 7], [])),
        ("8,4", ([8, 4], [])),
        ("3,0,1", ([], [3, 0, 1])),
        ("14,+2,-1", ([14], [2, -1])),
        ("+5,+14", ([], [5, 14])),
        ("score 2,15 (+2),1", ([2, 15], [1])),
    ],
)
def test_numbers_are_judged_together(typed, expected):
    assert read(typed) == expected


@pytest.mark.parametrize("typed", ["14,2", "8,3", "14,7,0", "4", "7,7", "5,1", "+2,5"])
def test_what_could_be_either_is_never_guessed(typed):
    with pytest.raises(Unclear):
        read(typed)


@pytest.mark.parametrize(
    ("reading", "expected"),
    [
        (Reading.SCORES, ([8, 7, 2], [1])),
        (Reading.MODIFIERS, ([], [1, 8, 7, 2])),
        (Reading.MIXED, ([8], [1, 7, 2])),
    ],
)
def test_an_answer_settles_every_bare_number(reading, expected):
    assert read("8,7,2,+1", reading) == expected


@pytest.mark.parametrize("typed", ["fast", "14 (+3)", "+100", "300", "1.5"])
def test_what_is_neither_is_refused(typed):
    with pytest.raises(Refusal) as refusal:
        read(typed)
    assert not isinstance(refusal.value, Unclear)


def test_an_odd_score_is_kept_until_a_modifier_replaces_it():
    table = Table().hunter("Amy", strength="15", dexterity="7")
    assert (table["Amy"].scores[Attribute.STRENGTH], table["Amy"].ht) == (15, 8)
    amy = table.edit("Amy", dexterity="+1")["Amy"]
    assert (amy.scores, amy.ht) == ({Attribute.STRENGTH: 15}, 11)


@pytest.mark.parametrize(
    ("stats", "core", "modifier"),
    [
        ({"strength": "12", "dexterity": "16"}, Attribute.DEXTERITY, 3),
        ({"strength": "14", "charm": "15"}, Attribute.CHARM, 2),
        ({"strength": "-1", "charm": "0"}, Attribute.CHARM, 0),
        ({"strength": "12", "dexterity": "16", "core": "Strength"}, Attribute.STRENGTH, 1),
        ({}, None, 0),
    ],
)
def test_with_no_core_attribute_the_best_stands_in(stats, core, modifier):
    amy = Table().hunter("Amy", **stats)["Amy"]
    assert (amy.core_attribute, amy.core_modifier) == (core, modifier)


def test_a_horror_without_a_level_attacks_with_its_best_and_keeps_its_ht():
    ghoul = Table().horror("Ghoul", strength="+5", dexterity="+1")["Ghoul"]
    assert (ghoul.core_modifier, ghoul.ct, ghoul.ht) == (5, None, 11)


def test_mixed_leaves_alone_what_is_evident():
    assert read("14,15,7", Reading.MIXED) == ([14, 15, 7], [])
