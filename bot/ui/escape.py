"""The one way that users' text gets into a message: as text, on one line."""

import re

from rules.text import cached_if_short, clean

# Markdown, mentions, timestamps, emoji codes, links, and the marks that start a heading or a list.
_SPECIAL = re.compile(r"[\\*_~`|<>\[\]@]|:(?=\S)|(?<=[^\W\d])[/.](?=\w)|^[#+-]|(?:(?<=^\d)|(?<=^\d\d))\.")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


@cached_if_short
def escape(text: str) -> str:
    escaped = _SPECIAL.sub(r"\\\g<0>", clean(text))
    # Isolated, a Hebrew or Arabic name cannot pull the numbers after it to its own side.
    return f"\u2068{escaped}\u2069" if _RIGHT_TO_LEFT.search(escaped) else escaped


def bold(text: str) -> str:
    return f"**{escape(text)}**"


def flatten(text: str) -> list[str]:
    """A message's lines without their headings, quotes and small print, to be quoted in another."""
    return [re.sub(r"^(#+|-#|>) ", "", line) for line in text.split("\n") if line]


def without_markup(text: str) -> str:
    """A message's text as it reads."""
    return re.sub(
        r"\\(.)|\*\*|`|^(?:#+|-#) ", r"\1", text.replace("\N{NO-BREAK SPACE}", " "), flags=re.MULTILINE
    )
