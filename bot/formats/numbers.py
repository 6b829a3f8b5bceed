"""Whole numbers, as typed into a form or a cell."""

import re

from rules.refusal import Refusal
from rules.text import plain_signs, quote


def read_number(typed: str, label: str) -> int:
    found = re.fullmatch(
        r"([-+]?) ?([0-9]{1,9}|[0-9]{1,3}[ '][0-9]{3})(?:[.,]0{1,2})? ?(?:ft\.?|feet|hp)?",
        plain_signs(typed).lower(),
    )
    if not found:
        raise Refusal(f"Give {label} as a whole number in plain digits, not {quote(typed)}.")
    return int(found[1] + re.sub(r"\D", "", found[2]))
