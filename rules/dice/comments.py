"""The words of a free roll: labels, edge and setback, and a comment that hides no arithmetic."""

import re
from enum import StrEnum
from functools import lru_cache

from msgspec.structs import replace

from rules.dice.parsing import LETTER, STUB, Aside, label_at, normalized, require_short, scan
from rules.dice.terms import Expression
from rules.refusal import Refusal
from rules.text import clean, quote


class Mode(StrEnum):
    NORMAL = "normal"
    EDGE = "edge"
    SETBACK = "setback"

    @property
    def reversed(self) -> "Mode":
        """An attacker's edge is a setback for whoever resists."""
        return {Mode.EDGE: Mode.SETBACK, Mode.SETBACK: Mode.EDGE}.get(self, self)


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_MODE_WORDS = {
    **dict.fromkeys(("edge", "adv", "advantage"), Mode.EDGE),
    **dict.fromkeys(("setback", "dis", "disadv", "disadvantage"), Mode.SETBACK),
}
_MODE_WORD = rf"(?<!{LETTER})(?a:({'|'.join(_MODE_WORDS)}))(?!{LETTER})"
_MODE = _any_of(rf"(?:[-,;+] ?)?(?:\band )?(?:\b(?:with|at|w/) ?(?:an? )?)?{_MODE_WORD}(?:[.!]+$)?")
_DOUBTFUL_MODE = _any_of(
    rf"(?:\b(?:the|my|his|her|its|their|take|no|not|not with|without|w/o)|['’]s) (?:an? )?{_MODE_WORD}",
    rf"{LETTER}-{_MODE_WORD}",
    rf"{_MODE_WORD}(?: of\b|-{LETTER}| ?x ?\d)",
)
_EMPTIED_BRACKETS = re.compile(r"\( \)|\[ \]|(?<=[(\[]) ,? ?| (?=[,)\]])")

_NOTATION = r"(?:r[roa]?|e|xo?|m[ia]|min|max|k[hl]?|d[hl]?|c[sf]|i[er])"  # of other dice bots
# What is no prose right after dice.
_RECKONING_FIRST = _any_of(
    STUB,  # 2d6r, 4dF
    rf"{LETTER}+\d",  # 2d6min2
    r"!| !(?! \w)",  # exploding dice
    r"[.,:]\d",  # 1.5, 1,000
    r"(?! ?<@)\W*\d[\W\d]*$",  # a number with no words, unless it is a mention
    r" ?(?:\d|[%)]|=+ ?\d|\.\d|[-/]+$|[-/]\w|\*(?!.*\w\*))",  # but not *emphasis*
    r" (?:r[roa]|xo?|c[sf]|times)\b(?![-'’])",
    r" [ptf]\d",
)
# What is no prose wherever it stands.
_RECKONING = _any_of(
    r"\d ?d ?[\d%]|\ddf\b",  # dice
    rf"(?<![\w'’])(?:d%|{_NOTATION} ?[<>=]* ?\d)",
    r"[-+*/^⁄±][ (]*(?:\.?\d|d[\d%])",  # an operator before a number
    r"\+ ?[(\[@]?\w|(?<![\w+])\+$| \* \w",  # + dex
    r"(?<![-=])[<>≤≥]=? ?\d",  # counting successes
    r"\d ?(?:x|times)(?![a-z])|\b(?-i:x)$",
    r"\b(?:plus|minus|half|halved?|doubled|tripled|twice|(?:divided?|multipl(?:y|ied)) by)\b(?!-[a-z])",
    r"\b(?:times|add|subtract) (?:\d|two|three|four|ten)",
    r"\b(?:double|triple)(?: (?:it|damage|dmg|dice|on|if)\b|(?![ -]?\w))",
    r"\b(?:re-?roll(?:ing)? (?:\d|ones)|explod(?:e|ing)(?: dice| on| \d|$))",
    r"\b(?:keep|drop) (?:the )?(?:\d|(?:high|low)(?:est|er)?\b|best|worst)",
)
_HYPHENATED = _any_of(rf"{LETTER}-[\dd]")  # `Ghoul-2` may be a name
_PROSE_DASH = _any_of(rf"[–—](?={LETTER})(?!d[\d%])")
_SPAN = re.compile(r"(\d+)(?: - |-)(\d+)")
_SEPARATOR = re.compile(r"^(?:[ ,;./|]|-(?!>)|: )+")
_PLAIN_LABEL = re.compile(rf"{LETTER}+( {LETTER}+)?")


def read_free_roll(typed: str, mode: Mode) -> tuple[Expression, Mode, str]:
    """The dice, the mode and the comment. Edge and setback cancel, however they are asked for."""
    require_short(typed)
    return _read(typed, mode)


@lru_cache(maxsize=512)
def _read(typed: str, mode: Mode) -> tuple[Expression, Mode, str]:
    source, mode = _take_mode(normalized(_PROSE_DASH.sub(" - ", typed)), mode)
    terms, asides = scan(source)
    for aside in asides:
        _require_prose(source, aside)
    *inner, last = asides
    comment = _SEPARATOR.sub("", source[last.start :])
    if inner and _PLAIN_LABEL.fullmatch(label_at(source, last)):
        inner, comment = asides, ""
    labels = [""] * len(terms)
    for aside in inner:
        labels[aside.places[-1]] += f" {label_at(source, aside)}"
    labelled = tuple(replace(term, label=label.strip()) for term, label in zip(terms, labels, strict=True))
    return labelled, mode, comment


def _take_mode(source: str, chosen: Mode) -> tuple[str, Mode]:
    if doubtful := _DOUBTFUL_MODE.search(source):
        raise Refusal(
            f"I can't tell if {_piece(source, doubtful)} changes the roll. "
            "Write “with edge” or “with setback”, or put # before a comment."
        )
    if not (words := _MODE.findall(source)):
        return source, chosen
    asked = {chosen, *(_MODE_WORDS[word.lower()] for word in words)} - {Mode.NORMAL}
    rest = _EMPTIED_BRACKETS.sub("", clean(_MODE.sub(" ", source)))
    return clean(rest), asked.pop() if len(asked) == 1 else Mode.NORMAL


def _require_prose(source: str, aside: Aside) -> None:
    start, end, _ = aside
    # A rising span like `30 - 60` is no subtraction.
    text = source[:start] + _SPAN.sub(_unsigned_span, source[start:end])
    found = _RECKONING_FIRST.match(source, start, end) or _RECKONING.search(text, start)
    if not found and source.startswith(" ", start):
        found = _HYPHENATED.match(source, end - 1)
    if found:
        raise Refusal(
            f"I can't work out {_piece(source, found)}. "
            "Join dice and numbers with + - * /, or put # before a comment."
        )


def _unsigned_span(span: re.Match[str]) -> str:
    return span[0].replace("-", "~") if int(span[1]) < int(span[2]) else span[0]


def _piece(source: str, found: re.Match[str]) -> str:
    """What was found, widened to whole words."""
    start = found.end() - len(found[0].lstrip())
    return quote(source[source.rfind(" ", 0, start) + 1 : found.end()] + source[found.end() :].split(" ")[0])
