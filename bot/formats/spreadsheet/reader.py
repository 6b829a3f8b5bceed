"""The creatures in a table: which rows belong to which, and which rows are none."""

import re
from collections.abc import Callable
from functools import lru_cache
from itertools import count

from msgspec import Struct
from msgspec.structs import replace

from bot.formats.spreadsheet import cells, entries
from bot.formats.spreadsheet.columns import (
    ATTACK,
    ATTRIBUTES,
    COLUMNS,
    CURRENT_HP,
    FIRST_ATTACK,
    STARTS_ATTACK,
    VITALS,
    Column,
    column_of,
    columns_for,
    is_header,
    shown,
)
from bot.formats.spreadsheet.entries import Entry, Fault, Values
from bot.formats.spreadsheet.grid import Grid, Row
from bot.formats.spreadsheet.updating import kept_parts
from bot.formats.spreadsheet.values import RENAME, read_value
from rules import limits
from rules.input.scores import Reading
from rules.model.ability import Ability
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import fold, listed, quote, read_name

MOST_FAULTS = 20_000
Saved = Callable[[str], Sheet | None]  # by name
_NAME, _NOTES = Column("name"), Column("notes")
_EFFECTS = ("damage", "status", "healing", "barrier", "removes", "text", "effect")
_EXPORTED = ("hp", "speed")  # an export fills these in for every creature


class Contents(Struct):
    sheets: list[Sheet]
    faults: list[Fault]
    ignored: list[str]  # headings that mean nothing here
    notes: list[str]  # what else was passed over
    fields: frozenset[str]  # those that have a column


class _Creature(Struct):
    row: int
    own: Values
    is_exported: bool
    saved: Sheet | None = None  # the one that it updates
    sheet: Sheet | None = None  # None once any of its rows is bad
    abilities: list[Ability] = []  # those that were given no name have ""
    attack_names: set[str] = set()


class SheetReader:
    def __init__(
        self, kind: Kind, grid: Grid, homebrew: Homebrew, reading: Reading | None, saved: Saved
    ) -> None:
        self._saved = saved
        self._kind, self._grid, self._homebrew, self._reading = kind, grid, homebrew, reading
        self._columns = columns_for(kind, grid.headings)
        self._places = {column: place for place, column in self._columns.items()}
        self._fields = frozenset(column.field for column in self._places)
        vitals = (field for field in VITALS if field != "level" or kind is not Kind.HUNTER)
        self._vital = next(Column(field) for field in vitals if Column(field) in self._places)
        self._has_export_header = (
            {*ATTRIBUTES, *FIRST_ATTACK, *_EXPORTED} <= set(grid.headings) <= set(COLUMNS[kind])
        )
        self._custom_statuses = {status.name for status in homebrew.custom_statuses}
        self._unheaded = {place for place, heading in enumerate(grid.headings) if not shown(heading)}
        # Most cells repeat one above them.
        self._read_text = lru_cache(maxsize=4096)(cells.read_text)
        self._read_value = lru_cache(maxsize=4096)(read_value)
        self._creatures: dict[str, _Creature] = {}
        self._previous: _Creature | None = None
        self._sound = 0  # creatures with no bad row
        self._sums = dict.fromkeys(_EXPORTED, 0)
        self._top_speed = 0
        self._faults: list[Fault] = []
        self._passed_over: dict[str, list[str]] = {}

    def read(self, most: int) -> Contents:
        for row in self._grid.rows:
            self._take(row)
            if self._sound > most:
                raise Refusal(f"The limit is {most:,} saved {self._kind.title()}s each. Import fewer.")
            if len(self._faults) > MOST_FAULTS:
                first = self._faults[0]
                where = f"row {first.row}, column {first.column}"
                raise Refusal(f"Over {MOST_FAULTS:,} cells are bad. The first is in {where}: {first.cause}")
        sheets = [_with_attacks(one.sheet, one.abilities) for one in self._creatures.values() if one.sheet]
        if not sheets and not self._faults:
            raise Refusal("That file has a header but no rows. Add one row for each creature.")
        ignored = [shown(text) for n, text in enumerate(self._grid.headings) if n not in self._columns]
        notes = [f"I left out {what}: {listed(where, 'and')}." for what, where in self._passed_over.items()]
        headings = {fold(shown(heading)).replace("_", "") for heading in self._grid.headings}
        fields = self._fields | ({CURRENT_HP} & headings)
        return Contents(sheets, self._faults, list(filter(None, ignored)), self._grid.notes + notes, fields)

    def _take(self, row: Row) -> None:
        entry = Entry(row.number)
        texts = self._texts(row, entry)
        name = texts.pop(_NAME, "")
        known = self._creatures.get(fold(cells.unguarded("name", name)))
        is_exported = self._is_exported(texts)
        is_plain_name = is_exported or (known and known.is_exported)
        if not is_plain_name and (cells.is_blank("name", name) or cells.DITTO.fullmatch(name)):
            name = ""
        adds_attack = known and all(column.field in ATTACK or column == _NOTES for column in texts)
        label = None if adds_attack or row.flaw else self._total_label(row, name)
        if label and (not is_exported or self._adds_up(label, texts)):
            self._pass_over("totals and averages", f"row {row.number} ({quote(label[0])})")
            self._previous = None
            return
        self._fill(entry, texts, plain_names=bool(is_plain_name))
        if (known or not name) and not row.flaw:
            self._drop_further_notes(entry, known if name else self._previous)
        if not (name or entry.own or entry.abilities or entry.causes or row.flaw):
            return
        if entry.causes and is_header(row.cells):
            self._pass_header(row)
            return
        if row.flaw:  # its cells may be in the wrong columns, so nothing else about them is sure
            place, cause = row.flaw
            self._faults.append(Fault(row.number, self._label(place), cause))
        creature = self._previous = self._owner(entry, cells.unguarded("name", name), is_exported)
        for slot in entry.abilities:
            self._add_attack(entry, slot, creature)
        if entry.causes and not row.flaw:
            in_order = sorted(entry.causes, key=lambda column: self._places.get(column, len(row.cells)))
            self._faults += (Fault(row.number, str(column), entry.causes[column]) for column in in_order)
        if (entry.causes or row.flaw) and creature.sheet:
            creature.sheet = None
            self._sound -= 1

    def _texts(self, row: Row, entry: Entry) -> dict[Column, str]:
        texts = {}
        for place, cell in enumerate(row.cells):
            if not cell:
                continue
            if column := self._columns.get(place):
                if cells.is_cut(column.field, cell):
                    self._pass_over(f"notes past {cells.CELL_LENGTH} characters", f"row {row.number}")
                try:
                    if text := self._read_text(column.field, cell):
                        texts[column] = text
                except Refusal as refusal:
                    entry.blame(column, refusal)
            elif place in self._unheaded and cell.strip():
                self._unheaded.remove(place)
                self._pass_over("cells with no heading", f"column {self._label(place)}")
        return texts

    def _fill(self, entry: Entry, texts: dict[Column, str], *, plain_names: bool) -> None:
        for column, text in texts.items():
            field = column.field
            if (
                field == "attack" and plain_names and self._has_effect(texts) and text[0] not in "'-+"
            ):  # exports guard these
                text = cells.guarded(field, text)
            elif field in ("status", "removes") and text in self._custom_statuses:
                text = cells.guarded(field, text)
            try:
                value = self._read_value(field, text)
            except Refusal as refusal:
                entry.blame(column, refusal)
                continue
            if value is not None:
                (entry.abilities.setdefault(column.slot, {}) if field in ATTACK else entry.own)[field] = value

    def _drop_further_notes(self, entry: Entry, owner: _Creature | None) -> None:
        """A creature has one note. Those beside its further attacks, or below the table, spoil nothing."""
        notes = entry.own.get("notes")
        if notes and entry.own.keys().isdisjoint(VITALS):
            del entry.own["notes"]
            if not owner or owner.own.get("notes") != notes:
                self._pass_over("notes that are not on a creature's first row", f"row {entry.number}")

    def _has_effect(self, texts: dict[Column, str]) -> bool:
        return texts.get(Column("status")) in self._custom_statuses or not all(
            cells.is_blank("", texts.get(Column(field), "")) for field in _EFFECTS
        )

    def _is_exported(self, texts: dict[Column, str]) -> bool:
        """Whether a row is as an export writes it. Its names are then names, even with no apostrophe."""
        return self._has_export_header and all(texts.get(Column(f), "").isdecimal() for f in _EXPORTED)

    def _total_label(self, row: Row, name: str) -> re.Match[str] | None:
        """A total's label is its name, or else its first cell."""
        if not name or name.isdecimal():
            place = next((place for place, cell in enumerate(row.cells) if cell), None)
            if place is None or self._columns.get(place, _NAME).field in ATTACK:
                return None
            name = shown(row.cells[place])
        return cells.TOTAL.fullmatch(name)

    def _adds_up(self, label: re.Match[str], texts: dict[Column, str]) -> bool:
        """Whether someone added this row below an export, as the sum or the mean of the creatures above."""
        above, typed = len(self._creatures), {field: int(texts[Column(field)]) for field in _EXPORTED}
        if label["mean"]:
            return above > 1 and all(abs(typed[f] * above - self._sums[f]) < above for f in _EXPORTED)
        return self._top_speed < self._sums["speed"] <= typed["speed"]

    def _owner(self, entry: Entry, name: str, is_exported: bool) -> _Creature:
        """The creature that a row adds an attack to, or else the one that it starts."""
        if name:
            owner = self._creatures.get(fold(name))
        else:
            starts_one = entry.is_blamed("name", *VITALS) or not entry.own.keys().isdisjoint(VITALS)
            has_attack = entry.abilities or any(column.field in ATTACK for column in entry.causes)
            owner = self._previous if has_attack and not starts_one else None
        if owner:
            if not entry.own.items() <= owner.own.items() or (entry.own and not entry.abilities):
                twice = (
                    f"{quote(name)} is listed twice, first in row {owner.row}." if name else "Give a name."
                )
                entry.blame(_NAME, f"{twice} A further row holds only another attack.")
                self._read_sheet(entry, "?", further=True)
            return owner
        creature = _Creature(entry.number, entry.own, is_exported)
        if name:
            self._creatures[fold(name)] = creature
            creature.saved = self._saved(name)
            self._top_speed = max(self._top_speed, entry.own.get("speed", 0))
            for field in _EXPORTED:
                self._sums[field] += number if isinstance(number := entry.own.get(field), int) else 0
        try:
            name = read_name(name)
        except Refusal as refusal:
            entry.blame(_NAME, refusal)
            name = ""
        creature.sheet = self._read_sheet(entry, name or "?", further=not name)
        self._sound += creature.sheet is not None
        return creature

    def _read_sheet(self, entry: Entry, name: str, *, further: bool) -> Sheet | None:
        """A `further` row is bad already, so it is only checked: it needs no HP, and raises no question."""
        if further and entry.own.keys().isdisjoint(VITALS):
            entry = replace(entry, own=entry.own | {"max_hp": 1})
        reading = self._reading or (Reading.MIXED if further else None)
        return entries.read_sheet(entry, self._kind, name, self._homebrew, reading, self._vital)

    def _add_attack(self, entry: Entry, slot: str, creature: _Creature) -> None:
        typed = entry.abilities[slot]
        if typed.keys().isdisjoint(STARTS_ATTACK) and not entry.is_blamed(*STARTS_ATTACK, slot=slot):
            for field in typed:
                entry.blame(Column(field, slot), f"That is part of an ability. Name the ability. {RENAME}")
            return
        name = typed.get("attack", "")
        if name and fold(name) in creature.attack_names:
            entry.blame(Column("attack", slot), f"It has two attacks called {quote(name)}. Rename one.")
        creature.attack_names.add(fold(name))
        if len(creature.abilities) == limits.ABILITIES_PER_CREATURE:
            cause = f"The limit is {limits.ABILITIES_PER_CREATURE} attacks each. Remove this one."
            entry.blame(Column(next(iter(entry.abilities[slot])), slot), cause)
        kept = kept_parts(creature.saved, name, self._fields) if creature.saved else {}
        attack = entries.read_ability(entry, slot, self._homebrew, kept) or Ability("")
        if len(creature.abilities) < limits.ABILITIES_PER_CREATURE:
            creature.abilities.append(attack if name else replace(attack, name=""))

    def _pass_header(self, row: Row) -> None:
        pairs = zip(row.cells, self._grid.headings, strict=False)
        if any(column_of(again) != column_of(first) for again, first in pairs):
            raise Refusal(
                f"Row {row.number} starts a table with other columns. Import each from its own file."
            )
        self._pass_over("the repeated header", f"row {row.number}")
        self._previous = None

    def _pass_over(self, what: str, where: str) -> None:
        self._passed_over.setdefault(what, []).append(where)

    def _label(self, place: int) -> str:
        heading = "".join(self._grid.headings[place : place + 1])
        return str(self._columns.get(place) or shown(heading) or place + 1)


def _with_attacks(sheet: Sheet, attacks: list[Ability]) -> Sheet:
    taken = {fold(attack.name) for attack in attacks}
    names = ("Attack" if number == 1 else f"Attack {number}" for number in count(1))
    free = (name for name in names if fold(name) not in taken)
    return replace(
        sheet, abilities=tuple(one if one.name else replace(one, name=next(free)) for one in attacks)
    )
