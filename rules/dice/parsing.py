"""Reading typed dice into terms, and finding the words that stand among them."""

import re
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from rules import limits
from rules.dice.terms import SCALING, Expression, Term, count_dice, require_sound_arithmetic
from rules.refusal import Refusal
from rules.text import plain_signs, quote

LETTER = r"[^\W\d_]"
STUB = r"[a-z]{1,2}(?![a-z])"  # stuck to dice, this is notation rather than a word

_OPERATOR = rf" ?(?:[-+*/]|(?<!{LETTER})x(?! ?[-+]))"
_OPENING = r"(?: ?[-+])?(?: ?\((?: ?[-+])?)* ?"
_JOINT = rf"{_OPERATOR}(?={_OPENING}(?:d ?[0-9%]|[0-9]))"
_TERM = re.compile(
    rf"(?P<opening>{_OPENING})"
    r"(?:(?P<count>[0-9]+)? ?d ?(?P<sides>[0-9]+|%)(?: ?(?P<rule>k[hl]?|d[hl])(?P<n>[0-9]+|(?![\w'’])))?"
    r"|(?P<number>[0-9]+))",
    re.IGNORECASE,
)
# Bracketed text, or words with no number and no punctuation that ends a clause.
_LABEL = (
    rf"(?:(?!{STUB})"
    rf"(?:\[[^\[\]]*\]|\([^()\d]*\)|[^-+*/()\[\]\d,;:.!?<>=^%|]|(?<={LETTER})[-/](?={LETTER}))+?)??"
)
_WHOLE_LABEL = re.compile(_LABEL, re.IGNORECASE)
_ONWARD = re.compile(rf"(?P<label>{_LABEL})(?:(?P<operator>{_JOINT})| ?\))", re.IGNORECASE)
_SIGNS = str.maketrans(dict.fromkeys("×✕✖∗⋅", "*") | dict.fromkeys("÷➗∕", "/") | {"➕": "+", "➖": "-"})
# Without a mark before it, a raised digit or a fraction would join the number: 2d6² as 2d62.
_RAISED = re.compile(r"(?<=\d)(?=[²³¹⁰⁴-⁹¼-¾⅐-⅞])")


class Aside(NamedTuple):
    """Where words stand in the text, and the terms they follow: one, or all of a bracket."""

    start: int
    end: int
    places: range


class _Bracket(NamedTuple):
    first: int  # the place of its first term
    implied: bool = False  # `2 * -3` is read as `2 * (-3)`


def require_short(typed: str) -> None:
    """Comes before any cache or normalizing, which it bounds."""
    if len(typed) > limits.EXPRESSION_LENGTH:
        raise Refusal(f"Keep dice to {limits.EXPRESSION_LENGTH} characters.")


def normalized(typed: str) -> str:
    return plain_signs(_RAISED.sub("^", typed)).translate(_SIGNS)


def parse(typed: str) -> Expression:
    """Dice, numbers and arithmetic, where any words are labels."""
    require_short(typed)
    return _parse(typed)


@lru_cache(maxsize=512)
def _parse(typed: str) -> Expression:
    source = normalized(typed)
    terms, asides = scan(source)
    if not _WHOLE_LABEL.fullmatch(source, asides[-1].start):
        raise _unreadable(source[asides[-1].start :])
    labels: list[str | None] = [None] * len(terms)
    for aside in asides:
        if label := label_at(source, aside):
            cover(labels, list(aside.places), label)
    return tuple(replace(term, label=label or "") for term, label in zip(terms, labels, strict=True))


def label_at(source: str, aside: Aside) -> str:
    return re.sub(r"^[(\[] ?([^()\[\]]*?) ?[)\]]$", r"\1", source[aside.start : aside.end].strip())


def cover(labels: list[str | None], places: list[int], label: str) -> None:
    """Gives a label to a group of terms, or only to the last if the group has labels of its own."""
    if (held := labels[places[-1]]) not in (None, label):
        raise two_types(held, label)
    for place in places if all(labels[place] is None for place in places) else places[-1:]:
        labels[place] = label


def two_types(one: str | None, other: str | None) -> Refusal:
    both = " and ".join(quote(kind or "untyped") for kind in (one, other))
    return Refusal(f"One amount can't be both {both}. Put each type right after its own dice.")


def scan(source: str) -> tuple[Expression, list[Aside]]:
    """Reads as far as the arithmetic goes. The last aside is all the text that is left."""
    terms: list[Term] = []
    asides: list[Aside] = []
    brackets: list[_Bracket] = []
    at, operator = 0, "+"
    while operator:
        if not (found := _TERM.match(source, at)):
            raise _unreadable(source)
        first, at = len(terms), found.end()
        lead, sign = _open(operator, found["opening"], brackets, first)
        depth, operator = len(brackets), ""
        while not operator:
            if brackets and brackets[-1].implied:
                brackets.pop()
            onward = _ONWARD.match(source, at)
            if not onward or not (onward["operator"] or brackets):
                break
            if onward["label"]:
                asides.append(Aside(*onward.span("label"), range(first, len(terms) + 1)))
            at, operator = onward.end(), (onward["operator"] or "").strip().lower().replace("x", "*")
            if not operator:
                first = brackets.pop().first
        terms.append(replace(_read_term(found), sign=sign, lead=lead, closes=depth - len(brackets)))
    if brackets and ")" in source[at:]:
        raise _unreadable(source[at:].partition(")")[0])
    if brackets:
        raise Refusal(f"A bracket in {quote(source)} is left open. Close it with ).")
    expression = tuple(terms)
    if count_dice(expression) > limits.DICE:
        raise Refusal(f"Roll at most {limits.DICE} dice at once.")
    require_sound_arithmetic(expression)
    return expression, [*asides, Aside(at, len(source), range(first, len(terms)))]


def _open(operator: str, opening: str, brackets: list[_Bracket], place: int) -> tuple[str, int]:
    """Opens the brackets before a term, and gives its lead and its sign."""
    lead = ""
    for symbol in opening:
        if symbol == "(" or (symbol == "-" and operator in SCALING):
            brackets.append(_Bracket(place, implied=symbol == "-"))
            lead, operator = f"{lead}{operator}(", "+"
        if symbol == "-":
            operator = "+" if operator == "-" else "-"
    return (operator, 1) if operator in SCALING else (lead, -1 if operator == "-" else 1)


def _read_term(found: re.Match[str]) -> Term:
    if found["number"]:
        return Term(limits.within("a number", int(found["number"]), 0, limits.HP))
    count = limits.within("a count of dice", int(found["count"]), 1, limits.DICE) if found["count"] else None
    sides = limits.within("a die's sides", int(found["sides"].replace("%", "100")), 1, limits.SIDES)
    keep = 0
    if rule := (found["rule"] or "").lower():
        named = int(found["n"] or 1)
        kept = named if rule[0] == "k" else (count or 1) - named
        keep = limits.within("a count of dice to keep", kept, 1, count or 1)
        keep *= -1 if rule in ("kl", "dh") else 1
    return Term(count, sides, keep=keep)


def _unreadable(piece: str) -> Refusal:
    return Refusal(f"I can't read {quote(piece)} as dice. Write it like 7, 2d6+1, (2d6+1)*2 or 4d6kh3.")
