"""The form for a new Hunter."""

import re
from typing import Any

from msgspec.structs import replace

from bot.ui.forms import Fields
from rules import limits
from rules.attributes import Attribute, read_attribute
from rules.input.fields import Stats
from rules.refusal import Refusal
from rules.text import plain_signs, quote

EACH_SCORE = "\n".join(f"{attribute}: " for attribute in Attribute)


def new_hunter(form: Fields, title: str, name: str) -> Stats:
    """A form holds five fields, so the six scores share one, a line each."""
    form.title, most = title, limits.NAME_LENGTH
    name = form.text("name", "Hunter's name", value=name[:most], length=most)
    max_hp = form.number("max_hp", "Maximum HP", "14", within=(1, limits.HP))
    hp = form.optional_number("hp", "Current HP, if hurt", within=(0, max_hp))
    label = "Each score, like 14, or modifier, like +2"
    typed = form.text("attributes", label, value=EACH_SCORE, required=False, length=limits.NOTE_LENGTH)
    core = form.word("core", "Core attribute", Attribute, required=False)
    return replace(Stats(name=name, max_hp=max_hp, hp=hp, core=core), **read_attributes(typed))


def read_attributes(typed: str) -> dict[str, Any]:
    """`Str +1, Dex 14`, or six numbers in the sheet's order."""
    left_blank = {f"{attribute}:" for attribute in Attribute}
    lines = [plain_signs(line) for line in typed.split("\n") if line.strip() not in ("", *left_blank)]
    lines = [re.sub(r"(: ?[-+]) ", r"\1", line) for line in lines]
    for line in lines:
        if lines[1:] and ":" in line:
            _read_line(line)  # so that a refusal quotes the line at fault
    return _read_line(" ".join(lines)) if lines else {}


def _read_line(text: str) -> dict[str, Any]:
    number = r"[-+]?[0-9]+(?: ?\([-+][0-9]+\))?"
    numbers, words = re.findall(number, text), re.findall(r"[^\W\d_]+", text)
    attributes = list(map(read_attribute, words)) or list(Attribute)
    if (
        len(attributes) != len(numbers)
        or len(set(attributes)) != len(attributes)
        or re.search(r"[-+] ", text)
    ):
        raise Refusal(f"I can't read {quote(text)} as attributes. Write them like Str +1, Dex 14, Int -1.")
    return {attribute.lower(): value for attribute, value in zip(attributes, numbers, strict=True)}
