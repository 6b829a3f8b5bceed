"""Hunters and Horrors as CSV: one row each, and one more for each further attack."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from msgspec.structs import replace

from bot.formats.numbers import read_number
from rules import limits, stats
from rules.attributes import Attribute
from rules.homebrew import Homebrew
from rules.refusal import Refusal
from rules.sheet import DEFENCES, Attack, Kind, Sheet
from rules.stats import AttackText, Stats
from rules.text import clean, fold, listed, quote, read_name

SIZE_LIMIT = 2 * 2**20
MOST_ROWS = 20_000
MOST_COLUMNS = 200
TITLE_ROWS = 20  # how far down the header may be

_ATTRIBUTES = tuple(attribute.lower() for attribute in Attribute)
_SHARED = (*_ATTRIBUTES, "core", "ct", "ht", "speed", *DEFENCES)
_ATTACK = ("attack", "damage", "bonus", "status", "resist", "charges")
COLUMNS = {
    Kind.HUNTER: ("name", "max_hp", "hp", *_SHARED, "fatigue", "dead", *_ATTACK),
    Kind.HORROR: ("name", "level", "hp", *_SHARED, "reactions", *_ATTACK),
}
_NUMBERS = ("max_hp", "hp", "ct", "ht", "speed", "fatigue", "reactions", "bonus")
_HEADINGS = {
    **{column.replace("_", ""): column for columns in COLUMNS.values() for column in columns},
    **{attribute[:length]: attribute for attribute in _ATTRIBUTES for length in (3, 4, 5)},
    "awr": "awareness", "chr": "charm", "hunter": "name", "horror": "name", "character": "name",
    "maximumhp": "max_hp", "hpmax": "max_hp", "currenthp": "hp", "hitpoints": "hp", "lvl": "level",
    "coreattribute": "core", "corethreshold": "ct", "hitthreshold": "ht", "speedft": "speed",
    "resistance": "resistant", "resistances": "resistant", "vulnerability": "vulnerable",
    "vulnerabilities": "vulnerable", "immunity": "immune", "immunities": "immune", "attackname": "attack",
    "dmg": "damage", "attackbonus": "bonus",
}  # fmt: skip
_TEMPLATES: dict[Kind, list[dict[str, object]]] = {
    Kind.HUNTER: [
        {"name": "Mara", "max_hp": 14, "strength": 14, "dexterity": 1, "intellect": -1, "core": "Strength",
         "attack": "Hatchet", "damage": "d8 slashing"},
        {"name": "Mara", "attack": "Flare", "damage": "1d4 fire", "status": "Burning", "charges": 2},
    ],
    Kind.HORROR: [
        {"name": "Ghoul", "level": 2, "vulnerable": "fire", "reactions": 1,
         "attack": "Claw", "damage": "1d6+1 slashing"},
        {"name": "Ghoul", "attack": "Howl", "status": "Terrified", "resist": "Charm", "charges": "CM"},
    ],
}  # fmt: skip
# A spreadsheet would run these as formulas, or turn a level such as 1/4 into a date.
_NEEDS_QUOTING = re.compile(r"'*(?:[-+=@＝＋－＠]|[0-9]+/[0-9]+$)")

Cells = dict[str, str]


def template(kind: Kind) -> bytes:
    return _write(kind, _TEMPLATES[kind])


def write(kind: Kind, sheets: list[Sheet]) -> bytes:
    return _write(kind, [row for sheet in sheets for row in _rows(sheet)])


def _write(kind: Kind, rows: list[dict[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS[kind], extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        writer.writerow(
            {k: f"'{v}" if isinstance(v, str) and _NEEDS_QUOTING.match(v) else v for k, v in row.items()}
        )
    return text.getvalue().encode("utf-8-sig")


def _rows(sheet: Sheet) -> Iterator[dict[str, object]]:
    first, *others = list(map(_attack_cells, sheet.attacks)) or [{}]
    yield first | {
        "name": sheet.name,
        "level": sheet.level,
        "max_hp": sheet.max_hp,
        "hp": sheet.hp,
        # A spreadsheet drops the plus sign, so 4 and more are written as scores.
        **{attribute.lower(): m if m < 4 else 10 + 2 * m for attribute, m in sheet.modifiers.items()},
        "core": sheet.core,
        "ct": sheet.given_ct,
        "ht": sheet.given_ht,
        "speed": sheet.base_speed,
        **{defence: ", ".join(getattr(sheet, defence)) for defence in DEFENCES},
        "fatigue": sheet.fatigue,
        "dead": "yes" if sheet.dead else None,
        "reactions": sheet.reactions,
    }
    for cells in others:
        yield {"name": sheet.name} | cells


def _attack_cells(attack: Attack) -> dict[str, object]:
    charges = "CM" if attack.core_charges else attack.charges
    values = (
        attack.name,
        attack.damage,
        attack.bonus,
        attack.status and attack.status.name,
        attack.resist,
        charges,
    )
    return dict(zip(_ATTACK, values, strict=True))


def read(kind: Kind, file: bytes, homebrew: Homebrew, most: int) -> tuple[list[Sheet], list[str]]:
    """The sheets in a file, and the headings of the columns that were passed over."""
    try:
        headings, rows = _table(file.decode("utf-8-sig"))
        limits.room_for(len(headings), MOST_COLUMNS, "columns")
        columns = _columns(kind, headings)
        sheets: dict[str, Sheet] = {}
        previous: str | None = None
        for number, row in rows:
            limits.room_for(number, MOST_ROWS, "rows, empty ones included")
            if not any(row):
                continue
            if clean("".join(row[len(columns) :])):
                raise Refusal(
                    f"Row {number} has more cells than the header. Put quotes around text with commas."
                )
            cells = {
                column: text
                for column, cell in zip(columns, row, strict=False)
                if column and cell and (text := _text(cell))
            }
            if cells and not _is_total(cells, sheets.values()):
                if previous and set(cells) <= set(_ATTACK):
                    cells["name"] = previous
                previous = cells.get("name")
                _read_row(kind, number, cells, sheets, homebrew)
            if len(sheets) > most:
                raise Refusal(f"The limit is {most:,} saved {kind.title()}s each. Import fewer.")
    except UnicodeError:
        raise Refusal("That file is not UTF-8 text. In your spreadsheet, save it as CSV UTF-8.") from None
    except csv.Error as error:
        raise Refusal(f"That is not a readable CSV file ({error}). Save it again as CSV UTF-8.") from None
    if not sheets:
        raise Refusal("That file has a header but no rows. Add one row for each creature.")
    ignored = [clean(heading) for heading, column in zip(headings, columns, strict=True) if not column]
    return list(sheets.values()), list(filter(None, ignored))


def _is_total(cells: Cells, above: Iterable[Sheet]) -> bool:
    """A spreadsheet's sum of the rows above it."""
    if fold(cells.get("name", "")).rstrip(":") not in ("total", "totals", "sum"):
        return False
    return (cells.get("max_hp") or cells.get("hp")) == str(sum(sheet.max_hp for sheet in above))


def _text(cell: str) -> str:
    text = clean(cell)
    return text[1:] if text.startswith("'") and _NEEDS_QUOTING.match(text) else text


def _column(heading: str) -> str | None:
    return _HEADINGS.get(re.sub(r"[\W_]", "", fold(heading[:60])))


def _table(text: str) -> tuple[list[str], Iterator[tuple[int, list[str]]]]:
    """The header is the first row with a name column and another that we know, by whichever separator."""
    for separator in ",;\t|":
        rows = enumerate(
            csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True), 1
        )
        for _, row in islice(rows, TITLE_ROWS):
            known = set(filter(None, map(_column, row[:MOST_COLUMNS])))
            if "name" in known and len(known) > 1:
                return row, rows
    raise Refusal(
        "I found no header row with name and HP columns. Start from the template: import with no file."
    )


def _columns(kind: Kind, headings: list[str]) -> list[str | None]:
    columns = [_column(heading) for heading in headings]
    if kind is Kind.HORROR and "hp" not in columns:
        columns = ["hp" if column == "max_hp" else column for column in columns]
    columns = [column if column in COLUMNS[kind] else None for column in columns]
    for column in set(filter(None, columns)):
        if len(same := [h for h, c in zip(headings, columns, strict=True) if c == column]) > 1:
            raise Refusal(f"The columns {listed(map(quote, same), 'and')} mean the same. Keep one.")
    return columns


def _read_row(kind: Kind, row: int, cells: Cells, sheets: dict[str, Sheet], homebrew: Homebrew) -> None:
    try:
        name, values = read_name(cells.get("name", "")), _with_numbers(cells)
    except Refusal as refusal:
        _blame(row, cells, _with_numbers)
        raise _fault(row, "name", refusal) from None
    own = {column: values[column] for column in COLUMNS[kind] if column in values and column not in _ATTACK}
    if fold(name) not in sheets:
        sheets[fold(name)] = _read_sheet(kind, row, own, homebrew)
    elif len(own) > 1:
        raise _fault(row, "name", f"{name} is listed twice. A further row holds only another attack.")
    if typed := {column: values[column] for column in _ATTACK if column in values}:
        _read_attack(row, typed, sheets[fold(name)], homebrew)


def _with_numbers(cells: Cells) -> dict[str, Any]:
    return {
        column: read_number(text, column) if column in _NUMBERS else text for column, text in cells.items()
    }


def _read_sheet(kind: Kind, row: int, values: dict[str, Any], homebrew: Homebrew) -> Sheet:
    dead = fold(values.pop("dead", "no"))
    try:
        sheet = stats.new_sheet(kind, Stats(**values), homebrew)
    except Refusal as refusal:
        blank = Sheet(name="?", kind=kind, max_hp=limits.HP, hp=1)
        _blame(row, values, lambda cell: stats.revise(blank, Stats(**cell), homebrew))
        raise _fault(row, "hp" if "hp" in values else COLUMNS[kind][1], refusal) from None
    if dead in ("no", "n", "false", "0", "-", "alive"):
        return sheet
    if dead not in ("yes", "y", "true", "1", "x", "dead"):
        raise _fault(row, "dead", "Write yes or no.")
    if values.get("hp"):
        raise _fault(row, "dead", "A dead Hunter has no HP. Clear one of the two cells.")
    return replace(sheet, hp=0, dead=True)


def _read_attack(row: int, values: dict[str, Any], sheet: Sheet, homebrew: Homebrew) -> None:
    name = values.pop("attack", "")
    if any(fold(known.name) == fold(name) for known in sheet.attacks):
        raise _fault(row, "attack", f"{sheet.name} has two attacks called {quote(name)}. Rename one.")
    try:
        stats.learn(sheet, stats.read_attack(AttackText(name=name, **values), homebrew))
    except Refusal as refusal:
        _blame(row, values, lambda cell: stats.read_attack(AttackText(**{"damage": "0", **cell}), homebrew))
        raise _fault(row, "attack", refusal) from None


def _blame(row: int, values: dict[str, Any], take: Callable[[dict[str, Any]], object]) -> None:
    """For a row that was refused: takes each cell alone, to name the one at fault."""
    for column, value in values.items():
        try:
            take({column: value})
        except Refusal as refusal:
            raise _fault(row, column, refusal) from None


def _fault(row: int, column: str, cause: object) -> Refusal:
    return Refusal(f"Row {row}, column {column}: {cause} Nothing was imported.")
