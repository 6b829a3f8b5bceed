"""Whole numbers, as typed into a form or a cell."""

import re

from rules.refusal import Refusal
from rules.text import plain_signs, quote

_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[0-9]{1,9}|[1-9][0-9]{0,2}[ ,'’][0-9]{3})(?:[.,]0{1,2})?"
    r" ?(?:ft\.?|feet|foot|['’′]|hp)?"
    r"(?: ?\([0-9]* ?d ?[0-9][-+0-9d ]*\))?"  # a stat block's dice, after their average
)


def read_number(typed: str, label: str) -> int:
    if not (found := _NUMBER.fullmatch(plain_signs(typed).lower())):
        raise Refusal(f"Give {label} as a whole number in plain digits, not {quote(typed)}.")
    return int(found["sign"] + re.sub(r"\D", "", found["digits"]))
