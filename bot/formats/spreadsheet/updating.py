"""A row laid over the saved sheet of its name. What the file has no column for stays as it is."""

from msgspec.structs import replace

from bot.formats.spreadsheet.columns import ATTACK, ATTRIBUTES
from rules.attributes import Attribute
from rules.input.fields import FIELDS
from rules.model.record import made_consistent
from rules.model.sheet import Kind, Sheet


def completed(read: Sheet, saved: Sheet, fields: frozenset[str]) -> Sheet:
    typed = (field.stored for name, field in FIELDS.items() if name in fields and name not in ATTRIBUTES)
    sheet = replace(saved, **{stored: getattr(read, stored) for stored in typed})
    given = {attribute for attribute in Attribute if attribute.lower() in fields}
    sheet.scores = {a: n for a, n in saved.scores.items() if a not in given} | dict(read.scores)
    sheet.modifiers = {a: n for a, n in saved.modifiers.items() if a not in given} | dict(read.modifiers)
    sheet.max_hp, sheet.hp = read.max_hp, read.hp
    has_wounds = {"hp", "max_hp"} <= fields or read.hp != read.max_hp
    if (
        read.kind is Kind.HUNTER
        and not has_wounds
        and saved.hp != saved.max_hp
        and not (saved.dead and "dead" in fields)
    ):
        sheet.hp = min(saved.hp, read.max_hp)
    sheet.dead = read.dead if "dead" in fields else saved.dead
    if not fields.isdisjoint(ATTACK):
        names = {attack.name for attack in read.attacks}
        same = {attack.name for attack in read.attacks if attack in saved.attacks}
        sheet.attacks = read.attacks
        sheet.charges_used = {name: used for name, used in saved.charges_used.items() if name in names}
        sheet.approvals = {name: user for name, user in saved.approvals.items() if name in same}
    return made_consistent(sheet)
