"""Dice expressions: reading them, rolling them, and counting how they can fall."""

from rules.dice.amounts import (
    is_filler,
    parse_amount,
    respell,
    spell,
    spell_to_keep,
    types_in,
    with_open_counts,
)
from rules.dice.comments import Mode
from rules.dice.odds import Odds, check_odds, odds_by_type
from rules.dice.parsing import parse
from rules.dice.rolling import PAIR, Die, Part, Roll, roll, roll_freely
from rules.dice.terms import Expression, Term, doubled

__all__ = [
    "PAIR", "Die", "Expression", "Mode", "Odds", "Part", "Roll", "Term", "check_odds", "doubled", "is_filler",
    "odds_by_type", "parse", "parse_amount", "respell", "roll", "roll_freely", "spell", "spell_to_keep",
    "types_in", "with_open_counts",
]  # fmt: skip
