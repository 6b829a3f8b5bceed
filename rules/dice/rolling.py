"""Rolling dice with whatever die is handed in."""

import re
from collections.abc import Callable

from msgspec import Struct

from rules.dice.comments import Mode, read_free_roll
from rules.dice.terms import Expression, Term, calculate, count_dice, evaluate, evaluate_by_type, is_sum
from rules.refusal import Refusal
from rules.text import quote

Die = Callable[[int], int]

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
    if not count_dice(terms) and re.match(r" *[0-9]*d[0-9%]", remark, re.IGNORECASE):
        raise Refusal(f"I can't repeat a roll as in {quote(typed)}. Roll once for each.")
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
