"""One row's values as a sheet and attacks, with a fault for each cell that the rules refuse."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from bot.formats.spreadsheet.columns import ATTACK, VITALS, Column
from rules import limits
from rules.input import abilities, stats
from rules.input.ability_fields import ABILITY_FIELDS, AbilityText
from rules.input.fields import Stats
from rules.input.scores import Reading, Unclear
from rules.model.ability import Ability
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import is_nothing, read_name, read_note

Values = dict[str, Any]  # by field
_DEPENDENT = ("turns", "on_resist", "cost", "resist", "effect")  # parts that can be at odds with the others


class Fault(Struct, frozen=True):
    row: int
    column: str
    cause: str


class Entry(Struct):
    """What one row says. A cell that is at fault from the start has no value."""

    number: int
    own: Values = {}  # the creature's, apart from its name
    abilities: dict[str, Values] = {}  # by slot
    causes: dict[Column, str] = {}

    def blame(self, column: Column, cause: object) -> None:
        self.causes.setdefault(column, str(cause))

    def is_blamed(self, *fields: str, slot: str = "") -> bool:
        return any(Column(field, slot) in self.causes for field in fields)

    def blame_each(self, values: Values, take: Callable[[Values], object], slot: str = "") -> None:
        """Takes each value alone, to find all that are at fault."""
        for field, value in values.items():
            try:
                take({field: value})
            except Refusal as refusal:
                self.blame(Column(field, slot), refusal)


def read_sheet(
    entry: Entry, kind: Kind, name: str, homebrew: Homebrew, reading: Reading | None, vital: Column
) -> Sheet | None:
    """`vital` is the column to blame if the row gives no HP at all."""
    values = _with_plain_hp(entry, kind)
    if (dead := values.pop("dead", False)) and values.get("hp"):
        entry.blame(Column("dead"), "A dead Hunter has no HP. Clear one of the two cells.")
    try:
        sheet = stats.new_sheet(kind, Stats(name=name, reading=reading, **values), homebrew)
    except Unclear:
        raise
    except Refusal as refusal:

        def revise(value: Values) -> None:
            blank = Sheet(name=name, kind=kind, max_hp=limits.HP, hp=1)
            stats.revise(blank, Stats(reading=reading or Reading.MIXED, **value), homebrew)

        entry.blame_each({field: values[field] for field in values if field not in ("hp", "max_hp")}, revise)
        _blame_hp(entry, kind, values, homebrew, vital)
        if not entry.causes:
            entry.blame(Column("name"), refusal)
        return None
    if "notes" in values and is_nothing(values["notes"]):  # it had an apostrophe, so it is a word
        sheet.notes = values["notes"]
    return replace(sheet, hp=0, dead=True) if dead else sheet


def _with_plain_hp(entry: Entry, kind: Kind) -> Values:
    """Splits 10/14 into its two fields."""
    values = dict(entry.own)
    for field, other in (("hp", "max_hp"), ("max_hp", "hp")):
        if isinstance(pair := entry.own.get(field), tuple):
            split = {"hp": pair[0], "max_hp": pair[1]}
            if kind is Kind.HORROR and pair[0] != pair[1]:
                entry.blame(Column(field), "A saved Horror has only its maximum HP. Give one number.")
            elif entry.own.get(other, pair) not in (pair, split[other]):
                entry.blame(Column(field), f"That disagrees with the {other} column. Clear one of the two.")
            values |= split
    if kind is Kind.HORROR and "max_hp" in values:
        values.pop("hp", None)
    return values


def _blame_hp(entry: Entry, kind: Kind, values: Values, homebrew: Homebrew, vital: Column) -> None:
    given = [field for field in ("max_hp", "hp") if field in values]
    if not given and (("level" in values and kind is not Kind.HUNTER) or entry.is_blamed(*VITALS)):
        return
    typed: Values = {field: values[field] for field in given}
    if entry.is_blamed("max_hp"):
        typed.setdefault("max_hp", limits.HP)
    # The maximum alone first, so that a bad one is not blamed on the current HP.
    trials: dict[str, Values] = {"max_hp": {"max_hp": typed.get("max_hp", 1)}, "hp": typed}
    for field, trial in trials.items():
        try:
            stats.new_sheet(kind, Stats(name="?", **trial), homebrew)
        except Refusal as refusal:
            written = [Column(one) for one in (field, "hp", "max_hp") if one in entry.own]
            entry.blame(written[0] if written else vital, refusal)
            return


def read_ability(entry: Entry, slot: str, homebrew: Homebrew, kept: Values) -> Ability | None:
    """`kept` is what a saved ability has beyond the file's columns, for a row that is not enough alone."""

    def read_alone(value: Values) -> None:
        for field, part in value.items():
            ABILITY_FIELDS[field].read(part, Ability("?"), homebrew)

    def misfit(without: str = "") -> str:
        try:
            _ability({field: typed[field] for field in typed if field != without}, homebrew, kept)
        except Refusal as refusal:
            return str(refusal)
        return ""

    typed = entry.abilities[slot]
    for base in ({}, kept):
        with suppress(Refusal):
            return _ability(typed, homebrew, base)
    parts = {field: value for field, value in typed.items() if field != "attack"}
    entry.blame_each(parts, read_alone, slot)
    entry.blame_each({"attack": typed.get("attack", "?")}, lambda value: read_name(value["attack"]), slot)
    if not entry.is_blamed(*ATTACK, slot=slot):  # each cell is sound, and they do not fit together
        cause = misfit()
        suspects = (field for field in _DEPENDENT if field in typed and misfit(field) != cause)
        entry.blame(Column(next(suspects, "damage"), slot), cause)
    return None


def _ability(typed: Values, homebrew: Homebrew, kept: Values) -> Ability:
    """Words that a command would take for an order, such as None, are only words in a cell."""
    parts, as_they_are = dict(typed), {}
    if "text" in parts and is_nothing(parts["text"]):
        as_they_are["text"] = parts.pop("text")
    if "removes" in parts and set(parts["removes"].split(", ")) <= {s.name for s in homebrew.statuses}:
        as_they_are["removes"] = read_note(parts.pop("removes"), "statuses")
    start = Ability(read_name(parts.pop("attack", "Attack")), **kept | as_they_are)
    return abilities.revised_ability(start, AbilityText(**parts), homebrew)
