"""Dice expressions: rolling them with whatever die is handed in, and counting how they can fall.

Other modules take all that concerns dice from here, the reading and writing included.
"""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import partial, reduce
from itertools import product

from msgspec import Struct

from rules.dice_amounts import (
    is_filler,
    parse_amount,
    respell,
    spell,
    spell_to_keep,
    types_in,
    with_open_counts,
)
from rules.dice_comments import Mode, read_free_roll
from rules.dice_parsing import parse
from rules.dice_terms import Expression, Term, calculate, doubled, evaluate, evaluate_by_type, is_sum

# fmt: off
__all__ = [
    "PAIR", "Die", "Expression", "Mode", "Odds", "Part", "Roll", "Term", "combine_odds", "doubled",
    "is_filler", "map_odds", "odds_by_type", "parse", "parse_amount", "respell", "roll", "roll_freely",
    "spell", "spell_to_keep", "types_in", "with_open_counts",
]
# fmt: on

Die = Callable[[int], int]
Odds = dict[int, Fraction]
Spend = Callable[[int], None]  # is told how many cases are about to be weighed, and may refuse

PAIR: Expression = (Term(2, 10),)


class Part(Struct, frozen=True):
    term: Term
    faces: tuple[int, ...]
    value: int  # with the term's sign, before any `*` or `/`


class Roll(Struct, frozen=True):
    parts: tuple[Part, ...]
    total: int
    mode: Mode = Mode.NORMAL
    discarded: "Roll | None" = None

    @property
    def critical(self) -> bool:
        return self.parts[0].term.sides == 10 and self.parts[0].faces == (10, 10)

    @property
    def rounded_apart(self) -> bool:
        """Whether dividing each type by itself gave another total than dividing their sum would."""
        return any(part.term.factor for part in self.parts) and self.total != _pooled(self.parts)

    def by_type(self) -> dict[str, int]:
        return {kind: max(0, amount) for kind, amount in _amounts(self.parts).items()}


def roll(terms: Expression, die: Die, mode: Mode = Mode.NORMAL) -> Roll:
    """Edge rolls everything twice and keeps the higher total; setback keeps the lower."""
    parts = tuple([_roll_term(term, die) for term in terms])
    first = Roll(parts, sum([part.value for part in parts]) if is_sum(terms) else _total(parts))
    if mode is Mode.NORMAL:
        return first
    kept, other = sorted((first, roll(terms, die)), key=lambda one: one.total, reverse=mode is Mode.EDGE)
    return Roll(kept.parts, kept.total, mode, other)


def roll_freely(typed: str, die: Die, mode: Mode) -> tuple[Roll, str]:
    """A roll outside the rules, with its comment."""
    dice, _, remark = typed.partition("#")
    terms, mode, comment = read_free_roll(dice, mode)
    return roll(terms, die, mode), f"{comment} {remark.strip()}".strip()


def _roll_term(term: Term, die: Die) -> Part:
    if not term.sides:
        return Part(term, (), term.sign * (term.count or 0))
    faces = tuple(map(die, [term.sides] * (term.count or 1)))
    return Part(term, faces, term.sign * sum(term.kept(faces) if term.keep else faces))


def _total(parts: tuple[Part, ...]) -> int:
    """An amount is the sum of its types. A free roll has no factors, and its labels are only words."""
    return sum(_amounts(parts).values()) if any(part.term.factor for part in parts) else _pooled(parts)


def _pooled(parts: tuple[Part, ...]) -> int:
    return evaluate(*_unsigned(parts), calculate, 0)


def _amounts(parts: tuple[Part, ...]) -> dict[str, int]:
    sums: dict[str, int] = {}
    for part in parts:
        if part.term.lead:
            return evaluate_by_type(*_unsigned(parts), calculate, 0)
        sums[part.term.label] = sums.get(part.term.label, 0) + part.value
    return sums


def _unsigned(parts: tuple[Part, ...]) -> tuple[Expression, list[int]]:
    return tuple(part.term for part in parts), [abs(part.value) for part in parts]


def odds_by_type(terms: Expression, spend: Spend) -> dict[str, Odds]:
    """The exact odds of an amount's `by_type`. No factor holds dice, so the types are independent."""
    values = [_term_odds(term, spend) for term in terms]
    amounts = evaluate_by_type(terms, values, partial(combine_odds, spend), {0: Fraction(1)})
    return {kind: map_odds(odds, lambda amount: max(0, amount)) for kind, odds in amounts.items()}


def _term_odds(term: Term, spend: Spend) -> Odds:
    faces, count = range(1, term.sides + 1), term.count or 1
    if not term.sides:
        return {term.count or 0: Fraction(1)}
    if not term.keep:
        one_die = dict.fromkeys(faces, Fraction(1, term.sides))
        return reduce(partial(combine_odds, spend, "+"), [one_die] * count)
    spend(term.sides**count)
    ways = Counter(sum(term.kept(rolled)) for rolled in product(faces, repeat=count))
    return {value: Fraction(n, term.sides**count) for value, n in ways.items()}


def combine_odds(spend: Spend, operator: str, left: Odds, right: Odds) -> Odds:
    spend(len(left) * len(right))
    combined: Odds = defaultdict(Fraction)
    for (a, p), (b, q) in product(left.items(), right.items()):
        combined[calculate(operator, a, b)] += p * q
    return combined


def map_odds(odds: Odds, change: Callable[[int], int]) -> Odds:
    changed: Odds = defaultdict(Fraction)
    for value, chance in odds.items():
        changed[change(value)] += chance
    return changed
