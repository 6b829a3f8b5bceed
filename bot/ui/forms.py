"""A form, declared by the code that reads it.

A function that needs answers asks a `Fields` for each. It runs twice: with nothing submitted, which draws the
form and gets stand-in answers, and again with what was filled in.
"""

from collections.abc import Iterable
from typing import TypeVar
from zlib import crc32

from bot.formats.numbers import read_number
from bot.ui.custom_ids import Click
from bot.ui.posts import CHOICES, Form, FormField, Menu
from rules.attributes import Attribute
from rules.dice import Mode
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal

Submitted = dict[str, list[str]]
S = TypeVar("S", bound=str)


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
        return Form(self.title, click, tuple(self.drawn)) if self.drawn and not self.was_submitted else None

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

    def number(self, name: str, label: str, hint: str = "") -> int:
        return self.optional_number(name, label, hint, required=True) or 0

    def optional_number(self, name: str, label: str, hint: str = "", *, required: bool = False) -> int | None:
        typed = self.text(name, label, hint, required=required)
        return read_number(typed, f"“{label}”") if typed else None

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
        handles = self.choices("target", label, by_handles(offered), most=most)
        return tuple(by_handle(fight, chosen).id for chosen in handles)

    def attribute(self) -> str:
        return self.word("attribute", "Attribute", Attribute) or ""

    def dt(self) -> int:
        return self.number("dt", "Difficulty Threshold (DT)", "15")

    def mode(self) -> Mode:
        return self.word("roll", "Edge or setback", Mode, required=False) or Mode.NORMAL
