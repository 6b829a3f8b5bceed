"""Names and notes as typed, and lists as said."""

import pytest

from rules import text
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("O’Neil", "o'neil"),
        ("Mary Ann", "mary\tann"),
        ("Am\u200by", "Amy"),
        ("Ａmy", "amy"),
        ("Groß", "GROSS"),
    ],
)
def test_two_spellings_of_one_name_fold_alike(one, other):
    assert text.fold(one) == text.fold(other)


def test_cleaning_leaves_one_line_of_what_can_be_seen():
    assert text.clean(" Zoe\u0308\x00\u202e \n X\u200dY ") == "Zoë X\u200dY"


@pytest.mark.parametrize("typed", ["", " \n", "\u200b", "\u200d\ufe0f"])
def test_a_note_with_nothing_to_see_is_refused(typed):
    with pytest.raises(Refusal):
        text.read_note(typed, "a note")


@pytest.mark.parametrize(
    ("typed", "shown"), [("a\nb", "a b"), ("x" * 50, "x" * 50), ("x" * 51, "x" * 50 + "…")]
)
def test_what_is_quoted_back_is_one_short_line(typed, shown):
    assert text.quote(typed) == f"“{shown}”"


@pytest.mark.parametrize(
    ("words", "said"),
    [("", ""), ("a", "a"), ("ab", "a or b"), ("abc", "a, b or c"), ("abcde", "a, b, c or 2 more")],
)
def test_a_long_list_is_cut_short(words, said):
    assert text.listed(words, most=3) == said


def test_only_one_is_singular():
    assert [text.counted(count, "turn") for count in (0, 1, 2)] == ["0 turns", "1 turn", "2 turns"]


@pytest.mark.parametrize(
    ("typed", "options", "saying"),
    [
        ("", ["Amy"], "no creature.*Choose Amy"),
        ("a", ["Amy", "Ann", "Bo"], "could be Amy or Ann"),
        ("a", [], "none yet"),
    ],
)
def test_a_name_that_picks_nobody_is_answered_with_the_choices(typed, options, saying):
    with pytest.raises(Refusal, match=saying):
        text.pick(typed, options, str, "creature")


def test_one_visible_character_at_the_very_end_makes_a_note():
    assert text.read_note("\u200d\u200dx", "a note", 3) == "\u200d\u200dx"


@pytest.mark.parametrize(
    ("typed", "options", "picked"),
    [
        ("Elodie", ["Élodie"], "Élodie"),
        ("élo", ["Elodie"], "Elodie"),
        ("zoe", ["Zoë", "Zoe"], "Zoe"),
        ("zoë", ["Zoe", "Zoë"], "Zoë"),
        ("Soren", ["Søren", "Sorensen"], "Søren"),
        ("Old “Tallow” Finn", ['Old "Tallow" Finn'], 'Old "Tallow" Finn'),
        ("old 'tallow'", ["Old «Tallow» Finn"], "Old «Tallow» Finn"),
        ("Mite 1", ["Mite 10", "Mite 1b"], "Mite 1b"),
        ("Mite", ["Mite 10"], "Mite 10"),
    ],
)
def test_a_name_is_picked_as_a_phone_types_it(typed, options, picked):
    assert text.pick(typed, options, str, "creature") == picked


@pytest.mark.parametrize(("typed", "name"), [("Mite 1", "Mite 10"), ("mite1", "Mite 12"), ("か", "が")])
def test_part_of_a_number_or_another_letter_picks_nobody(typed, name):
    assert text.candidates(typed, [name], str) == []


def test_text_longer_than_any_limit_is_not_normalized():
    stacked = "a" + "\u0301\u0316" * text.LONGEST_NORMALIZED
    assert {convert(stacked) for convert in (text.clean, text.fold, text.plain_signs)} == {stacked}


@pytest.mark.parametrize(
    ("typed", "found"), [("drake", "Bone Drake"), ("BONE", "Bone Drake"), ("axe", "Axeman")]
)
def test_a_later_word_finds_a_name_that_no_start_does(typed, found):
    assert text.pick(typed, ["Bone Drake", "Silver axe", "Axeman"], str, "thing") == found


@pytest.mark.parametrize("typed", ["1", "dra", "of"])
def test_a_number_or_part_of_a_later_word_finds_nothing(typed):
    with pytest.raises(Refusal):
        text.pick(typed, ["Bone Drake 1", "Lord of Flies"], str, "thing")
