"""Dice as people type them."""

from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.dice import Mode
from rules.refusal import Refusal
from rules.statuses import DAMAGE_TYPES

TYPES = (*DAMAGE_TYPES, "dark fire")
SEEDED = settings(max_examples=100, derandomize=True, database=None, deadline=None)
PIECES = [
    *"0126d+-−  #(%k",
    "2d6",
    "d8",
    " + ",
    " - ",
    "kh1",
    "dl",
    " fire",
    " cold",
    " dark",
    " damage",
    "²",
]
NEAR_DICE = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
TERMS = st.tuples(
    st.sampled_from([" + ", "+", " - "]),
    st.sampled_from(["0", "7", "d8", "2D6", "4d6kh3", "3d4dh1", "d%"]),
    st.sampled_from(["", "", " fire", " Cold damage", " (true)", " dark", " dmg"]),
).map("".join)


def scripted(*faces):
    script = iter(faces)
    return lambda _: next(script)


@pytest.mark.parametrize(
    ("typed", "total", "comment"),
    [
        *[("7", 7, ""), ("d6", 1, ""), ("2D10 + 3", 6, ""), ("2d10−1", 2, ""), (" 2 d 6 ", 3, "")],
        *[("4d6kh3", 9, ""), ("4d6dl1", 9, ""), ("2d20kl", 1, ""), ("2d20k1", 2, ""), ("２ｄ６", 3, "")],
        *[("d% - 1d4", -1, ""), ("2d10+3 to hit", 6, "to hit"), ("2d6 # door 2 + 1", 3, "door 2 + 1")],
        *[("2d10 edge", 7, ""), ("d20 with advantage", 2, ""), ("2d10+1 setback", 4, "")],
    ],
)
def test_what_people_type(typed, total, comment):
    roll, remark = dice.roll_freely(typed, scripted(1, 2, 3, 4), Mode.NORMAL)
    assert (roll.total, remark) == (total, comment)


@pytest.mark.parametrize(
    "typed",
    [
        *["", "d", "2d", "fire", "1d0", "0d6", "2d6+", "2d6 3", "2d6*2", "2d6 x2", "1.5", "2d6kh3", "1d6dl1"],
        *["9999999d999999999", "101d6", "60d6+60d6", "1d1001", "1" * 201, "2d6 1d4"],
    ],
)
def test_what_is_not_dice_is_refused(typed):
    with pytest.raises(Refusal):
        dice.parse(typed)


def test_edge_and_setback_cancel_and_never_stack():
    assert dice.roll_freely("2d10 edge", scripted(1, 2), Mode.SETBACK)[0].total == 3
    assert dice.roll_freely("2d10 edge", scripted(1, 2, 3, 4), Mode.EDGE)[0].total == 7


def test_only_the_kept_pair_can_be_a_critical():
    rolls = [dice.roll(dice.PAIR, scripted(10, 10, 10, 9), mode) for mode in (Mode.EDGE, Mode.SETBACK)]
    assert [roll.critical for roll in rolls] == [True, False]


@pytest.mark.parametrize(
    ("typed", "default", "amounts"),
    [
        ("2d8 slashing + 1d6 fire", "", {"slashing": 3, "fire": 3}),
        ("2d6+1 fire", "", {"fire": 4}),
        ("2d6 fire + 1", "", {"fire": 4}),
        ("1d6fire", "", {"fire": 1}),
        ("1d6 (Fire)", "", {"fire": 1}),
        ("7 slash damage", "", {"slashing": 7}),
        ("7 damage", "", {"": 7}),
        ("1d6 fire + 1d4", "", {"fire": 1, "": 2}),
        ("1d6 fire + d% cold + d 4 true", "", {"fire": 1, "cold": 2, "true": 3}),
        ("2d6+1", "cold", {"cold": 4}),
        ("1d6 fire + 1d4", "cold", {"fire": 1, "cold": 2}),
        ("2d8+1 + 1d6+2 fire", "slashing", {"slashing": 4, "fire": 5}),
    ],
)
def test_which_dice_a_type_covers(typed, default, amounts):
    assert dice.roll(dice.parse_amount(typed, TYPES, default), scripted(1, 2, 3)).by_type() == amounts


@pytest.mark.parametrize("typed", ["5", "5 HP", "5 healing"])
def test_healing_as_typed(typed):
    assert dice.parse_amount(typed) == (dice.Term(5),)


@pytest.mark.parametrize(
    ("typed", "types"), [("-5", TYPES), ("5 cheese", TYPES), ("5 c", TYPES), ("5 fire", ())]
)
def test_what_is_no_amount_is_refused(typed, types):
    with pytest.raises(Refusal):
        dice.parse_amount(typed, types)


@SEEDED
@given(NEAR_DICE | st.text("d019+-. é−\u200b\n٣", max_size=20))
def test_any_text_is_rolled_or_refused(typed):
    with suppress(Refusal):
        assert dice.roll_freely(typed, lambda sides: sides, Mode.EDGE)[0].parts
    with suppress(Refusal):
        assert {term.label for term in dice.parse_amount(typed, TYPES)} <= {"", *TYPES}


@SEEDED
@given(st.lists(TERMS, max_size=5), st.sampled_from(["", "toxic"]))
def test_an_amount_written_out_reads_back_the_same(more, default):
    terms = dice.parse_amount("1d4" + "".join(more), TYPES, default)
    assert dice.respell(dice.spell_to_keep(terms)) == terms


@pytest.mark.parametrize(
    ("typed", "total"),
    [("3d6DH1", 3), ("3d6kl2", 3), ("d6k1", 1), ("d20 ADV", 2)],
)
def test_other_ways_to_keep_dice(typed, total):
    roll, comment = dice.roll_freely(typed, scripted(1, 2, 4, 3), Mode.NORMAL)
    assert (roll.total, comment) == (total, "")


@pytest.mark.parametrize("typed", ["d6k2", "d6dl1"])
def test_one_die_can_only_be_kept(typed):
    with pytest.raises(Refusal, match="to keep"):
        dice.parse(typed)


def test_a_roll_shows_its_mode_and_what_it_threw_away():
    edge, plain = (dice.roll(dice.PAIR, scripted(1, 2, 3, 4), mode) for mode in (Mode.EDGE, Mode.NORMAL))
    assert (edge.mode, edge.discarded, plain.mode, plain.discarded) == ("edge", plain, "normal", None)


def test_a_comment_is_not_part_of_the_roll():
    assert dice.roll_freely("7 to hit", scripted(), Mode.NORMAL)[0].parts == (dice.Part(dice.Term(7), (), 7),)


def test_two_tens_are_a_critical_only_on_d10s():
    assert not dice.roll(dice.parse("2d20"), scripted(10, 10)).critical


@pytest.mark.parametrize(
    ("typed", "default", "written"),
    [
        ("2d6+1", "", "2d6 + 1"),
        ("2d6-1 fire", "", "2d6 - 1 fire"),
        ("1d4+2 Fire DMG", "", "1d4 + 2 fire"),
        ("2d6k1+3d4dh1", "", "2d6kh1 + 3d4kl2"),
        ("1d6 fire + 1d4", "", "1d6 fire + 1d4 untyped"),
        ("1d6 fire + 1d4 + 1", "", "1d6 fire + 1d4 + 1 untyped"),
        ("1d6 fire + 1d4 [cold] + 1", "", "1d6 fire + 1d4 + 1 cold"),
        ("1d6 + 1d4 fire + 1", "", "1d6 + 1d4 + 1 fire"),
        ("1d6 fire + 1", "cold", "1d6 fire + 1 cold"),
        *[(f"7 {filler}", "cold", "7") for filler in ("Untyped", "dmg", "HP")],
    ],
)
def test_an_amount_written_out(typed, default, written):
    assert dice.spell(dice.parse_amount(typed, TYPES, default)) == written


def test_a_roll_written_out_keeps_a_leading_minus_and_can_show_its_faces():
    assert dice.spell(dice.parse("-1+d6"), ["1", "(4)"].__getitem__) == "- 1 + (4)"


@pytest.mark.parametrize("word", ["setback", "dis", "with disadvantage"])
def test_each_word_for_setback_keeps_the_lower_roll(word):
    assert dice.roll_freely(f"d20 {word}", scripted(9, 2), Mode.NORMAL)[0].total == 2
