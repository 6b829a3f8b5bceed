"""Dice as people type them."""

import random
import re
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import dice
from rules.dice import Mode
from rules.refusal import Refusal
from rules.statuses.table import DAMAGE_TYPES

TYPES = (*DAMAGE_TYPES, "dark fire")
SEEDED = settings(max_examples=100, derandomize=True, database=None, deadline=None)
PIECES = [
    *"0126d+-−  #(%k)*/x[],",
    " edge",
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
    st.sampled_from([" + ", "+", " - ", " + -", " + 2*", " - 3/2*"]),
    st.sampled_from(["0", "7", "d8", "2D6", "4d6kh3", "3d4dh1", "d%", "(d4+1)/2", "(d4 fire - 1)"]),
    st.sampled_from(["", "", " fire", " Cold damage", " (true)", " dark", " dmg"]),
).map("".join)


def highest(sides):
    return sides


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
        *["", "d", "2d", "fire", "1d0", "0d6", "2d6+", "2d6 3", "2d6*", "2d6**2", "1.5", "2d6kh3", "1d6dl1"],
        *["9999999d999999999", "101d6", "60d6+60d6", "1d1001", "1" * 201, "2d6 1d4", "(2d6", "2d6)", "()"],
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
    read_back = dice.respell(dice.spell(terms))
    assert dice.roll(read_back, highest).by_type() == dice.roll(terms, highest).by_type()
    assert read_back == terms or any(term.factor for term in terms)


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


@pytest.mark.parametrize(
    ("typed", "total", "comment"),
    [
        *[("2d6 [fire] + 1d4 [cold]", 6, ""), ("2d10 to pick locks +3", 6, ""), ("d8 + -2", -1, "")],
        *[("2d6 fire x2", 6, ""), ("2d6×2", 6, ""), ("2x2d6", 6, ""), ("2d6÷2", 1, ""), ("5 - -2", 7, "")],
        *[("(2d4 + 1) * 3", 12, ""), ("1 + 2d4 * 3", 10, ""), ("9 - 7/2", 6, ""), ("(1 - 8)/2", -4, "")],
        *[("2 * -3 + 1", -5, ""), ("2 * -(1 + 2) + 1", -5, ""), ("2d6 * d6", 9, ""), ("100 / 2d4", 33, "")],
        *[("(d6 [a] + 3 [b]) / 2", 2, ""), ("(" * 99 + "d6" + ")" * 99, 1, ""), ("d6fire-1", 0, "")],
        *[("2d6/2, falling", 1, "falling"), ("d6: ouch", 1, "ouch"), ("d6—falling", 1, "falling")],
        *[("d6 - falling", 1, "falling"), ("d6 // falling", 1, "falling"), ("d6 # r1 edge", 1, "r1 edge")],
    ],
)
def test_a_free_rolls_arithmetic(typed, total, comment):
    roll, remark = dice.roll_freely(typed, scripted(1, 2, 3), Mode.NORMAL)
    assert (roll.total, roll.mode, remark) == (total, Mode.NORMAL, comment)


@pytest.mark.parametrize(
    "prose",
    [
        *["vs DC 15", "DC15", "door 2", "range 30-60 ft", "(2 ghouls)", "half-orc", "double doors", "fire!"],
        *["*sneaks*", "-> door", "<@123>", "🔥", "K's turn", "at 12:30", "if I had 2", "edged blade"],
    ],
)
def test_prose_stays_a_comment(prose):
    roll, comment = dice.roll_freely(f"2d10 {prose}", scripted(1, 2), Mode.NORMAL)
    assert (roll.total, comment) == (3, prose)


@pytest.mark.parametrize(
    ("typed", "piece"),
    [
        *[(one, one) for one in ("2d6!", "2d6ro<2", "2d6mi2", "5d10>=8", "2d6*1.5", "4dF", "4d6d1", "2(d6)")],
        *[(one, one) for one in ("2d6, +3", "2d6-str", "2d6//2", "1,000", "2d6)", "2d6^2")],
        *[(f"3d8 {one}", one) for one in ("r1", "e8", "ro<2", ">=8", "1d4", "3", "(+3)", "+ dex", "[x2]")],
        *[(f"3d8 fire, {one}", one) for one in ("r1", "half", "doubled", "d4", "2x", "drop lowest", "-2")],
        *[("2d6 plus 3", "plus"), ("2d6 half + 1", "half"), ("d6 vs DC 15 - 2", "- 2"), ("2d6²", "2d6^2")],
        *[("d6 vs Ghoul-2", "Ghoul-2"), ("d6 no edge", "no edge"), ("d6 edge of a cliff", "edge of")],
    ],
)
def test_what_looks_like_dice_is_refused_by_name(typed, piece):
    with pytest.raises(Refusal, match=f"“{re.escape(piece)}”.*# before a comment"):
        dice.roll_freely(typed, scripted(), Mode.NORMAL)


@pytest.mark.parametrize(
    ("typed", "total", "comment"),
    [
        *[("2d10+3 stealth with edge", 10, "stealth"), ("2d10 edge +3", 10, ""), ("2d10 (edge)", 7, "")],
        *[("2d10 adv to hit", 7, "to hit"), ("adv 2d10", 7, ""), ("2d10adv", 7, ""), ("2d10 edge!", 7, "")],
        *[("2d10 - edge + 3", 10, ""), ("2d10 hide (with edge, slowly)", 7, "hide (slowly)")],
        *[("2d10 edge and setback", 3, ""), ("2d10 edge, edge, setback", 3, "")],
    ],
)
def test_edge_counts_wherever_it_stands(typed, total, comment):
    roll, remark = dice.roll_freely(typed, scripted(1, 2, 3, 4), Mode.NORMAL)
    assert (roll.total, remark) == (total, comment)


@pytest.mark.parametrize(
    ("typed", "default", "amounts", "written"),
    [
        ("(2d6+1)*2 fire", "", {"fire": 18}, "(2d6 + 1) * 2 fire"),
        ("2d6 fire x2", "", {"fire": 16}, "2d6 * 2 fire"),
        ("2 fire * d6", "", {"fire": 6}, "2 * d6 fire"),
        ("(d6 fire + d6 cold)/2", "", {"fire": 1, "cold": 2}, "(d6 fire + d6 cold) / 2"),
        ("2*(3 fire + 4 cold)", "", {"fire": 6, "cold": 8}, "2 * (3 fire + 4 cold)"),
        ("d6*2 fire + d6 cold", "", {"fire": 6, "cold": 5}, "d6 fire * 2 + d6 cold"),
        ("d6 fire + 2*d6", "", {"fire": 3, "": 10}, "d6 fire + 2 * d6 untyped"),
        ("(d6 + d6) fire", "cold", {"fire": 8}, "(d6 + d6) fire"),
        ("d6 + d6*2 fire", "cold", {"cold": 3, "fire": 10}, "d6 cold + d6 fire * 2"),
    ],
)
def test_each_type_is_scaled_by_itself(typed, default, amounts, written):
    terms = dice.parse_amount(typed, TYPES, default)
    assert (dice.spell(terms), terms[0].label) == (written, next(iter(amounts)))
    for read in (terms, dice.respell(written)):
        roll = dice.roll(read, scripted(3, 5))
        assert (roll.by_type(), roll.total) == (amounts, sum(amounts.values()))


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *[("2d6 fire * 2 cold", "both “fire” and “cold”"), ("(d6 fire + d6 cold) true", "both “cold” and")],
        *[("d6 * (1 fire + 1 cold)", "both “fire” and"), ("d6 * d4", "by “d4”"), ("9 / d4", "by “d4”")],
        *[("d6 / 0", "by zero"), ("d6 / (2 - 2)", "by zero"), ("d6 / (1/2)", "by zero")],
        *[("99999 * 99999", "1,000,000"), ("(50d1 - 50) * 99999", "1,000,000"), ("-(d6)", "negative")],
        *[("(2d6", "left open"), ("2d6 r1", "“r1”"), ("2d6 half", "“half”"), ("2d6 edge", "“edge”")],
    ],
)
def test_an_amount_with_no_clear_meaning_is_refused(typed, words):
    with pytest.raises(Refusal, match=words):
        dice.parse_amount(typed, TYPES)


@pytest.mark.parametrize("kind", ["half", "edge", "plus", "dark x", "dark d", "khaos", "xeno", "ледяной"])
def test_a_stored_type_is_never_taken_for_notation(kind):
    terms = dice.respell(f"2d6 {kind} - 1 + 3 fire + 4 {kind} + d4 untyped")
    assert dice.roll(terms, highest).by_type() == {kind: 16, "fire": 2, "": 4}


def test_a_stored_sum_may_pass_the_limit_on_products():
    assert dice.roll(dice.respell(" + ".join(["99999"] * 25)), scripted()).total == 25 * 99999


def test_open_counts_stay_within_the_limits_and_a_critical_may_double_them():
    full = dice.with_open_counts(dice.parse_amount("(d1 + d1 + 1) * 3"), 50)
    assert dice.roll(dice.doubled(full), highest).total == 603
    with pytest.raises(Refusal, match="102 dice, and the limit is 100"):
        dice.with_open_counts(dice.parse_amount("d6 + d6"), 51)
    with pytest.raises(Refusal, match="1,000,000"):
        dice.with_open_counts(dice.parse_amount("d1000 * 100"), 99)


def invented(chance, depth):
    """An expression as typed, and as Python with every die at its highest."""
    if not depth or chance.random() < 0.2:
        return chance.choice([("1", "1"), ("7", "7"), ("d4", "4"), ("2d3", "6"), ("3d5kh1", "5")])
    (a, python_a), (b, python_b) = invented(chance, depth - 1), invented(chance, depth - 1)
    shape = chance.choice(["{}+{}", "{} - {}", "{}*{}", "({} + {})", "({})/3 + {}", "({} * -({}))"])
    return shape.format(a, b), shape.replace("/", "//").format(python_a, python_b)


def test_arithmetic_agrees_with_python():
    chance = random.Random(1)
    for _ in range(500):
        typed, python = invented(chance, 3)
        roll, comment = dice.roll_freely(typed, highest, Mode.NORMAL)
        assert (roll.total, comment) == (eval(python), ""), typed
        assert dice.parse(dice.spell(dice.parse(typed))) == dice.parse(typed)


@pytest.mark.parametrize("typed", ["(2d4 fire + d3 cold - 2)/2", "3*(3d3kh2 - 3) fire + d4/2 cold"])
def test_the_odds_of_an_amount_are_those_of_rolling_it_every_way(typed):
    terms = dice.parse_amount(typed, TYPES)
    sizes = [term.sides for term in terms if term.sides for _ in range(term.count or 1)]
    rolls = [dice.roll(terms, scripted(*faces)) for faces in product(*(range(1, n + 1) for n in sizes))]
    ways = {kind: Counter(roll.by_type()[kind] for roll in rolls) for kind in ("fire", "cold")}
    assert dice.odds_by_type(terms, lambda _: None) == {
        kind: {amount: Fraction(n, len(rolls)) for amount, n in counts.items()}
        for kind, counts in ways.items()
    }
