"""Dice expressions: reading them, and rolling them with whatever die is handed in."""

import re
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal
from rules.text import pick, plain_signs, quote

Die = Callable[[int], int]


class Mode(StrEnum):
    NORMAL = "normal"
    EDGE = "edge"
    SETBACK = "setback"

    @property
    def reversed(self) -> "Mode":
        """An attacker's edge is a setback for whoever resists."""
        return {Mode.EDGE: Mode.SETBACK, Mode.SETBACK: Mode.EDGE}.get(self, self)


class Term(Struct, frozen=True):
    """`count` dice of `sides`, or with no sides the number `count`. `d8` leaves the count open."""

    count: int | None
    sides: int = 0
    sign: int = 1
    keep: int = 0  # that many of the highest dice; negative for the lowest
    label: str = ""

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count or ''}d{self.sides}{keep}" if self.sides else str(self.count)

    def kept(self, faces: Iterable[int]) -> list[int]:
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None]


Expression = tuple[Term, ...]
PAIR: Expression = (Term(2, 10),)


class Part(Struct, frozen=True):
    term: Term
    faces: tuple[int, ...]
    value: int


class Roll(Struct, frozen=True):
    parts: tuple[Part, ...]
    total: int
    mode: Mode = Mode.NORMAL
    discarded: "Roll | None" = None

    @property
    def critical(self) -> bool:
        return self.parts[0].term.sides == 10 and self.parts[0].faces == (10, 10)

    def by_type(self) -> dict[str, int]:
        amounts: dict[str, int] = {}
        for part in self.parts:
            amounts[part.term.label] = amounts.get(part.term.label, 0) + part.value
        return {kind: max(0, amount) for kind, amount in amounts.items()}


_TERM = re.compile(
    r" ?(?P<sign>[-+])? ?"
    r"(?:(?P<count>[0-9]+)? ?d ?(?P<sides>[0-9]+|%)(?: ?(?P<rule>k[hl]?|d[hl])(?P<n>[0-9]+|\b))?"
    r"|(?P<number>[0-9]+))",
    re.IGNORECASE,
)
# Words after a term, up to the next one. What looks like more dice or arithmetic is no label.
_LABEL = re.compile(
    r" (?![dx] ?[0-9%])(?P<spaced>[(\[\"“']?[^\W\d_].*?)(?=(?: -| ?\+) ?(?:d ?[0-9%]|[0-9])|$)"
    r"|(?P<joined>[^\W\d_]{3,})(?= ?[-+]|$)",
    re.IGNORECASE,
)
_PLAIN_LABEL = re.compile(r"[^\W\d_]+( [^\W\d_]+)?")
_HEALING_WORDS = ("hp", "healing")


@lru_cache(maxsize=512)
def parse(typed: str, *, commented: bool = False) -> Expression:
    """With `commented`, all that follows the first words that are no plain label is the last label."""
    if len(typed) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"Keep dice to {limits.EXPRESSION_LENGTH} characters.")
    source, at = plain_signs(typed), 0
    terms: list[Term] = []
    while at < len(source) or not terms:
        found = _TERM.match(source, at)
        if not found or (terms and not found["sign"]):
            raise Refusal(f"I can't read {quote(typed)} as dice. Write it like 7, 2d6+1 or 4d6kh3.")
        words = _LABEL.match(source, found.end())
        label, at = (words["spaced"] or words["joined"], words.end()) if words else ("", found.end())
        if commented and label and not _PLAIN_LABEL.fullmatch(label):
            label, at = source[found.end() :].strip(), len(source)
        terms.append(_read_term(found, label))
    if sum(term.count or 1 for term in terms if term.sides) > limits.DICE:
        raise Refusal(f"Roll at most {limits.DICE} dice at once.")
    return tuple(terms)


def _read_term(found: re.Match[str], label: str) -> Term:
    sign = -1 if found["sign"] == "-" else 1
    if found["number"]:
        return Term(limits.within("a number", int(found["number"]), 0, limits.HP), sign=sign, label=label)
    count = limits.within("a count of dice", int(found["count"]), 1, limits.DICE) if found["count"] else None
    sides = limits.within("a die's sides", int(found["sides"].replace("%", "100")), 1, limits.SIDES)
    keep = 0
    if rule := (found["rule"] or "").lower():
        named = int(found["n"] or 1)
        kept = named if rule[0] == "k" else (count or 1) - named
        keep = limits.within("a count of dice to keep", kept, 1, count or 1)
        keep *= -1 if rule in ("kl", "dh") else 1
    return Term(count, sides, sign, keep, label)


def parse_amount(typed: str, types: Iterable[str] = (), default_type: str = "") -> Expression:
    """Damage or healing. A type covers the terms before it, and any bare numbers at the very end.

    Beside a `default_type` it reaches back only to the nearest dice.
    """
    terms = parse(typed)
    if terms[0].sign < 0:
        raise Refusal("An amount can't be negative. Use /heal to heal and /damage to harm.")
    known = list(types)
    last = max((index for index, term in enumerate(terms) if term.label), default=-1)
    if not known and (stray := [t.label for t in terms if t.label.lower() not in ("", *_HEALING_WORDS)]):
        raise Refusal(f"Leave out {quote(stray[-1])}: healing is only dice or a number.")
    if not known:
        return tuple(replace(term, label="") for term in terms)
    kind = default_type
    if last >= 0 and not default_type and not any(term.sides for term in terms[last + 1 :]):
        kind = _read_type(terms[last].label, known)
    labelled = []
    for term in reversed(terms):
        kind = _read_type(term.label, known) if term.label else kind
        labelled.append(replace(term, label=kind))
        if term.sides and default_type:
            kind = default_type
    return tuple(reversed(labelled))


def _read_type(label: str, types: list[str]) -> str:
    word = re.sub(r" (damage|dmg)$", "", label.strip("()[]"), flags=re.IGNORECASE)
    return "" if is_filler(word) else pick(word, types, str, "damage type")


def is_filler(word: str) -> bool:
    return word.lower() in ("untyped", "damage", "dmg", "hp")


def spell(terms: Expression, term_text: Callable[[int], str] | None = None, untyped: str = "untyped") -> str:
    """An amount written out, in a form that `parse_amount` reads back."""
    words = []
    for index, term in enumerate(terms):
        if index or term.sign < 0:
            words.append("+" if term.sign > 0 else "-")
        words.append(term_text(index) if term_text else str(term))
        last = index + 1 == len(terms)
        if last or terms[index + 1].label != term.label:
            typed_elsewhere = any(other.label for other in terms)
            words.append(term.label or (untyped if typed_elsewhere else ""))
    return " ".join(filter(None, words))


def spell_to_keep(terms: Expression) -> str:
    """An amount written out for a status or an attack, which must be able to read it back."""
    written = spell(terms)
    if len(written) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"Written in full, those dice pass {limits.EXPRESSION_LENGTH} characters. Use fewer.")
    return written


def respell(written: str) -> Expression:
    """Reads what `spell` wrote, even if the server has since dropped one of its types."""
    return parse_amount(written, {term.label for term in parse(written)})


def with_open_counts(terms: Expression, count: int) -> Expression:
    return tuple(replace(term, count=count) if term.count is None else term for term in terms)


def doubled(terms: Expression) -> Expression:
    return tuple(replace(t, count=2 * (t.count or 1), keep=2 * t.keep) if t.sides else t for t in terms)


def roll(terms: Expression, die: Die, mode: Mode = Mode.NORMAL) -> Roll:
    """Edge rolls everything twice and keeps the higher total; setback keeps the lower."""
    parts = tuple(_roll_term(term, die) for term in terms)
    first = Roll(parts, sum(part.value for part in parts))
    if mode is Mode.NORMAL:
        return first
    kept, other = sorted((first, roll(terms, die)), key=lambda one: one.total, reverse=mode is Mode.EDGE)
    return Roll(kept.parts, kept.total, mode, other)


def _roll_term(term: Term, die: Die) -> Part:
    if not term.sides:
        return Part(term, (), term.sign * (term.count or 0))
    faces = tuple(map(die, [term.sides] * (term.count or 1)))
    return Part(term, faces, term.sign * sum(term.kept(faces) if term.keep else faces))


_MODE_WORDS = {
    **dict.fromkeys(("edge", "adv", "advantage"), Mode.EDGE),
    **dict.fromkeys(("setback", "dis", "disadvantage"), Mode.SETBACK),
}


def roll_freely(typed: str, die: Die, mode: Mode) -> tuple[Roll, str]:
    """A roll outside the rules, with its comment. A last word of edge or setback counts as one."""
    dice, _, remark = typed.partition("#")
    *terms, last = parse(dice, commented=True)
    comment = last.label
    if asked := _MODE_WORDS.get(comment.lower().removeprefix("with ")):
        mode, comment = asked if mode in (Mode.NORMAL, asked) else Mode.NORMAL, ""
    labelled = any(term.label for term in terms) and _PLAIN_LABEL.fullmatch(comment)
    label, comment = (comment, "") if labelled else ("", comment)
    return roll((*terms, replace(last, label=label)), die, mode), f"{comment} {remark}".strip()
