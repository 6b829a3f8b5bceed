"""Damage and healing: which type covers which dice, and how an amount is written for keeping."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace

from rules import limits
from rules.dice.parsing import cover, parse, two_types
from rules.dice.terms import (
    SCALING,
    Expression,
    count_dice,
    doubled,
    evaluate,
    is_sum,
    require_sound_arithmetic,
)
from rules.refusal import Refusal
from rules.text import pick, quote

_HEALING_WORDS = ("hp", "healing")


def parse_amount(typed: str, types: Iterable[str] = (), default_type: str = "") -> Expression:
    terms = _read_amount(typed, types, default_type)
    if is_sum(terms) and not count_dice(terms) and sum(term.sign * (term.count or 0) for term in terms) < 0:
        raise Refusal(f"{quote(typed)} is less than nothing. Write a range as dice, like 1d6 for 1-6.")
    return terms


def _read_amount(typed: str, types: Iterable[str], default_type: str = "") -> Expression:
    """Damage or healing. A type covers the terms before it, and any bare numbers at the very end.

    Beside a `default_type` it reaches back only to the nearest dice or bracket.
    """
    terms = parse(typed)
    if terms[0].sign < 0 or "-" in terms[0].lead:
        raise Refusal("An amount can't be negative. Use /heal to heal and /damage to harm.")
    known = list(types)
    if not known and (stray := [t.label for t in terms if t.label.lower() not in ("", *_HEALING_WORDS)]):
        raise Refusal(f"Leave out {quote(stray[-1])}: healing is only dice or a number.")
    written = [_read_type(term.label, known) if known and term.label else None for term in terms]
    default_type = default_type if known else ""
    if is_sum(terms):
        return _typed(terms, written, default_type)
    places = _places_scaled(terms, written)
    require_sound_arithmetic(doubled(terms))
    scaled = _typed(tuple(terms[at] for at in places), [written[at] for at in places], default_type)
    by_place = dict(zip(places, scaled, strict=True))
    # A factor borrows the first type, so that an amount's labels are its types and no more.
    return tuple(
        by_place.get(at) or replace(term, label=scaled[0].label, factor=True) for at, term in enumerate(terms)
    )


def _typed(terms: Expression, written: list[str | None], default_type: str) -> Expression:
    kind = default_type
    if not default_type:
        for term, named in zip(terms, written, strict=True):
            kind = named if named is not None else "" if term.sides else kind
    labelled = []
    for term, named in zip(terms[::-1], written[::-1], strict=True):
        kind = kind if named is None else named
        labelled.append(replace(term, label=kind))
        if term.sides and default_type:
            kind = default_type
    return tuple(labelled[::-1])


def _places_scaled(terms: Expression, written: list[str | None]) -> list[int]:
    """The places of the terms that are no factors. A type written on a factor moves to what it scales."""

    def dice_in(places: list[int]) -> list[str]:
        return [str(terms[at]) for at in places if terms[at].sides]

    def other_types(places: list[int]) -> list[str | None]:
        return [written[at] for at in places if written[at] not in (None, written[places[-1]])]

    def combine(operator: str, left: list[int], right: list[int]) -> list[int]:
        if operator not in SCALING:
            return left + right
        factor_first = operator == "*" and not dice_in(left) and (dice_in(right) or other_types(right))
        factor, scaled = (left, right) if factor_first else (right, left)
        if dice := dice_in(factor):
            raise Refusal(f"Multiply or divide an amount by a number, not by {quote(dice[0])}.")
        kind = written[factor[-1]]
        if others := other_types(factor):
            raise two_types(others[0], kind)
        if kind is not None:
            cover(written, scaled, kind)
        return scaled

    return evaluate(terms, [[at] for at in range(len(terms))], combine, [])


def _read_type(label: str, types: list[str]) -> str:
    word = re.sub(r" (damage|dmg)$", "", label, flags=re.IGNORECASE)
    return "" if is_filler(word) else pick(word, types, str, "damage type")


def is_filler(word: str) -> bool:
    return word.lower() in ("untyped", "damage", "dmg", "hp")


def spell(terms: Expression, term_text: Callable[[int], str] | None = None, untyped: str = "untyped") -> str:
    """An amount written out, in a form that `parse_amount` reads back."""
    mixed = len({term.label for term in terms}) > 1
    words = ["" if mixed else terms[0].label]
    following = None
    for index in range(len(terms) - 1, -1, -1):
        term = terms[index]
        text = term_text(index) if term_text else str(term)
        if mixed and not term.factor and term.label != following:
            text, following = f"{text} {term.label or untyped}".rstrip(), term.label
        symbols = term.symbols
        words.append(f"{symbols[0]} {symbols[1:].replace('+', '')}{text}{')' * term.closes}")
    return " ".join(words[::-1]).removeprefix("+ ").rstrip()


def spell_to_keep(terms: Expression) -> str:
    """An amount written out for a status or an attack, which must be able to read it back."""
    written = spell(terms)
    if len(written) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"Written in full, those dice pass {limits.EXPRESSION_LENGTH} characters. Use fewer.")
    return written


def respell(written: str) -> Expression:
    """Reads what `spell` wrote, even if the server has since dropped one of its types."""
    return _read_amount(written, {term.label for term in parse(written)})


def types_in(written: str) -> set[str]:
    return {term.label for term in respell(written)} if written else set()


def with_open_counts(terms: Expression, count: int) -> Expression:
    """Fills in each count that was left open. What comes out is within the limits, and safe to double."""
    filled = tuple(replace(term, count=count) if term.count is None else term for term in terms)
    if (rolled := count_dice(filled)) > limits.DICE:
        raise Refusal(
            f"With a Core Modifier of {count} that is {rolled:,} dice, and the limit is {limits.DICE}. "
            "Use fewer, or give counts like 2d6."
        )
    if not is_sum(filled):
        require_sound_arithmetic(doubled(filled))
    return filled
