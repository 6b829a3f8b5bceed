"""A form, declared by the code that reads it.

A function that needs answers asks a `Fields` for each. It runs twice: with nothing submitted, which draws the
form and gets stand-in answers, and again with what was filled in.
"""

import re
from collections.abc import Iterable
from typing import TypeVar
from zlib import crc32

from msgspec.structs import replace

from bot.formats.numbers import read_number
from bot.ui.custom_ids import Click
from bot.ui.posts import CHOICES, Form, FormField, Menu
from rules import limits
from rules.attributes import Attribute
from rules.dice import Mode
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.text import fold, pick_several

Submitted = dict[str, list[str]]
S = TypeVar("S", bound=str)
POSITIVE = (1, limits.NUMBER)
MODIFIER = (-limits.MODIFIER, limits.MODIFIER)


def handle(creature: Creature) -> str:
    """A short reference that gives away nothing but the name."""
    return f"{crc32(creature.name.encode()):x}"


def by_handle(fight: Fight, wanted: str) -> Creature:
    if found := next((creature for creature in fight.visible if handle(creature) == wanted), None):
        return found
    raise Refusal("That creature has left the fight or has a new name. Start again from the newest message.")


def by_handles(creatures: Iterable[Creature]) -> dict[str, str]:
    return {handle(creature): creature.name for creature in creatures}


class Fields:
    def __init__(self, submitted: Submitted | None = None) -> None:
        self._submitted = submitted
        self.was_submitted = submitted is not None
        self.title = ""
        self.drawn: list[FormField] = []

    def form(self, click: Click) -> Form | None:
        """The form, if any answer is still to be given."""
        return (
            Form(self.title, click.custom_id, tuple(self.drawn))
            if self.drawn and not self.was_submitted
            else None
        )

    def ask(self, field: FormField) -> list[str]:
        self.drawn.append(field)
        if self._submitted is None:
            return []
        answers = [text for answer in self._submitted.get(field.name, []) if (text := answer.strip())]
        if field.required and not answers:
            raise Refusal(f"Fill in “{field.label}”.")
        return answers

    def text(
        self,
        name: str,
        label: str,
        hint: str = "",
        *,
        value: str = "",
        required: bool = True,
        length: int = 200,
    ) -> str:
        return "".join(self.ask(FormField(name, label, hint, value, required, length)))

    def number(self, name: str, label: str, hint: str = "", *, within: tuple[int, int]) -> int:
        return self.optional_number(name, label, hint, within=within, required=True) or 0

    def optional_number(
        self, name: str, label: str, hint: str = "", *, within: tuple[int, int], required: bool = False
    ) -> int | None:
        typed = self.text(name, label, hint, required=required)
        number = read_number(re.sub(r"(?i)^dt ?(?=[0-9])", "", typed), f"“{label}”") if typed else None
        if number is not None and not within[0] <= number <= within[1]:
            raise Refusal(f"“{label}” has to be from {within[0]} to {within[1]:,}.")
        return number

    def choices(
        self, name: str, label: str, options: dict[str, str], *, most: int = 1, required: bool = True
    ) -> list[str]:
        if not options:
            raise Refusal("There is nobody who needs that right now.")
        chosen = tuple(options) if required and len(options) == 1 else ()
        prompt = f"The first {CHOICES}; the slash command takes any" if len(options) > CHOICES else "Choose"
        return self.ask(
            FormField(name, label, required=required, menu=Menu(prompt, name, options, most, chosen))
        )

    def word(self, name: str, label: str, words: Iterable[S], *, required: bool = True) -> S | None:
        by_text = {str(word): word for word in words}
        return by_text.get(
            "".join(self.choices(name, label, {text: text for text in by_text}, required=required))
        )

    def creatures(
        self, fight: Fight, label: str, offered: Iterable[Creature], *, most: int = CHOICES
    ) -> tuple[int, ...]:
        every = list(offered)
        if len(every) > CHOICES:  # more than a menu holds
            typed = self.text("target", label, "A name" if most == 1 else "Names, with commas", length=200)
            named = pick_several(typed, every, lambda creature: creature.name, "creature") if typed else []
            return tuple(creature.id for creature in named[:most])
        handles = self.choices("target", label, by_handles(every), most=most)
        return tuple(by_handle(fight, chosen).id for chosen in handles)

    def attribute(self) -> str:
        return self.word("attribute", "Attribute", Attribute) or ""

    def dt(self) -> int:
        return self.number("dt", "Difficulty Threshold (DT)", "15", within=POSITIVE)

    def mode(self) -> Mode:
        return self.word("roll", "Edge or setback", Mode, required=False) or Mode.NORMAL


def filled_in(form: Form, answers: Submitted) -> Form:
    def filled(field: FormField) -> FormField:
        given = answers.get(field.name, [])
        if field.menu:
            return replace(field, menu=replace(field.menu, chosen=tuple(given)))
        return replace(field, value="".join(given))

    return replace(form, fields=tuple(map(filled, form.fields)))


def _is_about(field: FormField, refusal: str) -> bool:
    """For a refusal that quotes nothing."""
    has_dice = re.search(r"[0-9]d|d[0-9]", field.value, re.IGNORECASE)
    is_a_name = "name" in field.label.lower()
    return bool(
        (has_dice and re.search(r"\b(dice|sides)\b", refusal))
        or (is_a_name and re.search(r"\bnames?\b", refusal))
    )


def in_its_words(refusal: str, form: Form) -> str:
    """The refusal of a filled-in form, with the form's labels where it names a slash command's options."""
    for field in form.fields:
        option = re.escape(field.name)
        as_option = rf"the {option} option|\b{option}\b" if "_" in field.name else rf"the {option} option"
        refusal = re.sub(as_option, f"“{field.label}”".replace("\\", ""), refusal)
    if any(f"“{field.label}”" in refusal for field in form.fields):
        return refusal
    quoted = [fold(words.rstrip("…")) for words in re.findall("“(.+?)”", refusal)]
    at_fault = [field for field in form.fields if any(words in fold(field.value) for words in quoted)]
    at_fault = at_fault or [field for field in form.fields if field.value and _is_about(field, refusal)]
    return f"In “{at_fault[0].label}”: {refusal}" if len(at_fault) == 1 else refusal
