"""Hunters and Horrors as CSV: one row each, and one more for each further attack."""

import csv
import io
from collections.abc import Iterator

from bot.formats.spreadsheet.cells import guarded
from bot.formats.spreadsheet.columns import ATTRIBUTES, COLUMNS
from rules.input.ability_fields import ABILITY_FIELDS
from rules.input.fields import FIELDS
from rules.model.ability import Ability
from rules.model.sheet import Kind, Sheet

_TEMPLATES: dict[Kind, list[dict[str, object]]] = {
    Kind.HUNTER: [
        {"name": "Mara", "max_hp": 14, "strength": 14, "dexterity": 12, "intellect": 8, "core": "Strength",
         "attack": "Hatchet", "damage": "d8 slashing"},
        {"name": "Mara", "attack": "Flare", "damage": "1d4 fire", "status": "Burning", "charges": 2},
        {"name": "Mara", "attack": "Mend", "healing": "1d6", "cost": "bonus", "charges": 1},
    ],
    Kind.HORROR: [
        {"name": "Ghoul", "level": 2, "vulnerable": "fire", "reactions": 1,
         "attack": "Claw", "damage": "1d6+1 slashing"},
        {"name": "Ghoul", "attack": "Howl", "status": "Terrified", "resist": "Charm", "charges": "CM"},
    ],
}  # fmt: skip


def template(kind: Kind) -> bytes:
    return _write(kind, _TEMPLATES[kind])


def write(kind: Kind, sheets: list[Sheet]) -> bytes:
    return _write(kind, [row for sheet in sheets for row in _rows(sheet)])


def _write(kind: Kind, rows: list[dict[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS[kind], extrasaction="ignore")
    writer.writeheader()
    for row in rows:
        writer.writerow({field: guarded(field, v) if isinstance(v, str) else v for field, v in row.items()})
    return text.getvalue().encode("utf-8-sig")


def _rows(sheet: Sheet) -> Iterator[dict[str, object]]:
    first, *others = list(map(_attack_cells, sheet.abilities)) or [{}]
    stored = {name: getattr(sheet, field.stored) for name, field in FIELDS.items() if name not in ATTRIBUTES}
    yield first | {
        **{name: ", ".join(value) if isinstance(value, tuple) else value for name, value in stored.items()},
        # A spreadsheet drops a leading plus sign, but keeps a word.
        **{attribute.lower(): f"mod {modifier:+}" for attribute, modifier in sheet.modifiers.items()},
        **{attribute.lower(): f"score {score}" for attribute, score in sheet.scores.items()},
        "dead": "yes" if sheet.dead else None,
    }
    for cells in others:
        yield {"name": sheet.name} | cells


def _attack_cells(attack: Ability) -> dict[str, object]:
    cells = {name: field.written(attack) for name, field in ABILITY_FIELDS.items()}
    if attack.is_only_about_hits:  # an empty cell would mean the effect's own cost
        cells["cost"] = attack.cost
    return {"attack": attack.name} | {name: "yes" if cell is True else cell for name, cell in cells.items()}
