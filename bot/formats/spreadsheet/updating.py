"""A row laid over the saved sheet of its name. What the file has no column for stays as it is."""

from typing import Any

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


def kept_parts(saved: Sheet, name: str, fields: frozenset[str]) -> dict[str, Any]:
    """What the file has no column for, of the saved ability of that name."""
    old = next((old for old in saved.abilities if fold(old.name) == fold(name)), None)
    absent = (stored for field in ABILITY_FIELDS if field not in fields for stored in stored_by(field))
    return {stored: getattr(old, stored) for stored in absent} if old else {}


def _completed_ability(read: Ability, saved: Sheet, fields: frozenset[str]) -> Ability:
    """An old part goes with the one that it depends on. If the rest do not fit, the file's stands alone."""
    kept = kept_parts(saved, read.name, fields)
    ability = replace(read, **kept)
    old = next((old for old in saved.abilities if fold(old.name) == fold(read.name)), ability)
    if ability.effect != old.effect and (ability.is_only_about_hits or old.is_only_about_hits):
        ability = replace(ability, cost=read.cost)
    if not ability.status:
        ability = replace(ability, turns=0)
    if "resist" in kept and (ability.automatic or not ability.is_attack):
        ability = replace(ability, resist=None)
    if "automatic" in kept and ability.resist:
        ability = replace(ability, automatic=False)
    if not (ability.resist and ability.damage):
        ability = replace(ability, half_on_resist=False)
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
