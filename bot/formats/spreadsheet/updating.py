"""A row laid over the saved sheet of its name. What the file has no column for stays as it is."""

from msgspec.structs import replace

from bot.formats.spreadsheet.columns import ATTACK, ATTRIBUTES, CURRENT_HP
from rules.attributes import BASE_HP, Attribute
from rules.input import stats
from rules.input.abilities import why_unsound
from rules.input.ability_fields import ABILITY_FIELDS, stored_by
from rules.input.fields import FIELDS
from rules.model.ability import Ability
from rules.model.record import made_consistent
from rules.model.sheet import Kind, Sheet
from rules.text import fold


def completed(read: Sheet, saved: Sheet, fields: frozenset[str]) -> Sheet:
    typed = (field.stored for name, field in FIELDS.items() if name in fields and name not in ATTRIBUTES)
    sheet = replace(saved, **{stored: getattr(read, stored) for stored in typed})
    given = {attribute for attribute in Attribute if attribute.lower() in fields}
    sheet.scores = {a: n for a, n in saved.scores.items() if a not in given} | dict(read.scores)
    sheet.modifiers = {a: n for a, n in saved.modifiers.items() if a not in given} | dict(read.modifiers)
    sheet.hp, sheet.max_hp = _hp(read, saved, fields)
    if "xp" not in fields and stats.has_levelled_up(saved.level, sheet):
        sheet.xp = 0
    sheet.dead = read.dead if "dead" in fields else saved.dead
    if not fields.isdisjoint(ATTACK):
        sheet.abilities = tuple(_completed_ability(ability, saved, fields) for ability in read.abilities)
        names = {ability.name for ability in sheet.abilities}
        same = {ability.name for ability in sheet.abilities if ability in saved.abilities}
        sheet.charges_used = {name: used for name, used in saved.charges_used.items() if name in names}
        sheet.approvals = {name: user for name, user in saved.approvals.items() if name in same}
    return made_consistent(sheet)


def _completed_ability(read: Ability, saved: Sheet, fields: frozenset[str]) -> Ability:
    """If the old parts no longer fit the new ones, the file's ability stands alone."""
    old = next((old for old in saved.abilities if fold(old.name) == fold(read.name)), None)
    absent = (stored for name in ABILITY_FIELDS if name not in fields for stored in stored_by(name))
    ability = replace(read, **{stored: getattr(old, stored) for stored in absent}) if old else read
    return read if why_unsound(ability) else ability


def _hp(read: Sheet, saved: Sheet, fields: frozenset[str]) -> tuple[int, int]:
    if read.kind is not Kind.HUNTER:
        has_its_own = not saved.level or saved.max_hp != BASE_HP[saved.level]
        most = saved.max_hp if has_its_own and fields.isdisjoint(("hp", "max_hp")) else read.max_hp
        return most, most
    is_one_number = read.hp == read.max_hp
    if CURRENT_HP in fields and "max_hp" not in fields and is_one_number:
        return read.hp, max(read.hp, saved.max_hp)
    is_raised = saved.dead and "dead" in fields
    if "hp" not in fields and is_one_number and saved.hp != saved.max_hp and not is_raised:
        return min(saved.hp, read.max_hp), read.max_hp
    return read.hp, read.max_hp
