"""Turning typed stats and attacks into a sheet."""

import re

from msgspec import Struct
from msgspec.structs import asdict, replace

from rules import dice, limits, scores
from rules.attributes import BASE_HP, Attribute, read_attribute, read_level
from rules.homebrew import Homebrew
from rules.refusal import Refusal
from rules.sheet import DEFENCES, Attack, Kind, Sheet
from rules.statuses import IGNORES_DEFENCES
from rules.text import candidates, clean, fold, namesakes, pick, quote, read_name, split_list

NOTHING = ("", "none", "-")


class Stats(Struct, frozen=True, kw_only=True):
    """Stats as typed. Whatever is None stays as it is."""

    name: str | None = None
    level: str | None = None
    max_hp: int | None = None
    hp: int | None = None
    strength: str | None = None
    durability: str | None = None
    intellect: str | None = None
    awareness: str | None = None
    dexterity: str | None = None
    charm: str | None = None
    core: str | None = None
    ct: int | None = None
    ht: int | None = None
    speed: int | None = None
    pace: int | None = None
    resistant: str | None = None
    vulnerable: str | None = None
    immune: str | None = None
    fatigue: int | None = None
    reactions: int | None = None
    reading: scores.Reading | None = None  # the answer, if they were asked what their numbers are

    @property
    def given(self) -> list[str]:
        return [field for field, value in asdict(self).items() if value is not None and field != "reading"]


class AttackText(Struct, frozen=True, kw_only=True):
    """An attack as typed."""

    name: str = "Attack"
    damage: str | None = None
    bonus: int | None = None
    status: str | None = None
    resist: str | None = None
    charges: str | None = None


# A typed number: the sheet's field, its label, and its least and greatest value.
_NUMBERS = {
    "ct": ("given_ct", "a CT", 1, limits.NUMBER),
    "ht": ("given_ht", "an HT", 1, limits.NUMBER),
    "speed": ("base_speed", "a Speed", 0, limits.NUMBER),
    "fatigue": ("fatigue", "Fatigue", 0, limits.MODIFIER),
    "reactions": ("reactions", "reactions", 0, limits.MODIFIER),
}


def new_sheet(kind: Kind, stats: Stats, homebrew: Homebrew) -> Sheet:
    max_hp = _typed_maximum(stats)
    if max_hp is None:
        raise Refusal("Give max_hp too." if kind is Kind.HUNTER else "Give a level or hp too.")
    limits.within("maximum HP", max_hp, 1, limits.HP)
    sheet = Sheet(name=read_name(stats.name or ""), kind=kind, max_hp=max_hp, hp=max_hp)
    revise(sheet, stats, homebrew)
    return sheet


def revise(sheet: Sheet, stats: Stats, homebrew: Homebrew) -> None:
    if stats.name is not None:
        sheet.name = read_name(stats.name)
    if stats.level is not None:
        sheet.level = read_level(stats.level)
    if stats.max_hp is not None:
        unhurt = sheet.hp == sheet.max_hp
        sheet.max_hp = limits.within("maximum HP", stats.max_hp, 1, limits.HP)
        sheet.hp = sheet.max_hp if unhurt else min(sheet.hp, sheet.max_hp)
    if stats.hp is not None:
        sheet.hp = limits.within("HP", stats.hp, 0, sheet.max_hp)
    if stats.core is not None:
        sheet.core = None if fold(stats.core) in NOTHING else read_attribute(stats.core)
    for option, (field, label, low, high) in _NUMBERS.items():
        if (number := getattr(stats, option)) is not None:
            setattr(sheet, field, limits.within(label, number, low, high))
    for defence in DEFENCES:
        if (typed := getattr(stats, defence)) is not None:
            setattr(sheet, defence, _read_types(typed, homebrew))
    given = {a: typed for a in Attribute if (typed := getattr(stats, a.lower())) is not None}
    read = scores.read(sheet.name, given, stats.reading)
    sheet.scores = {a: n for a, n in sheet.scores.items() if a not in given} | read.scores
    sheet.modifiers = {a: n for a, n in sheet.modifiers.items() if a not in given} | read.modifiers


def restock(horror: Sheet, stats: Stats, homebrew: Homebrew) -> None:
    """Revises a saved Horror: its `hp` sets the maximum, as a level does unless one was given."""
    follows_level = horror.level is not None and horror.max_hp == BASE_HP[horror.level]
    max_hp = _typed_maximum(stats) if follows_level else _typed_maximum(replace(stats, level=None))
    revise(horror, replace(stats, name=None, max_hp=max_hp), homebrew)


def _typed_maximum(stats: Stats) -> int | None:
    max_hp = stats.hp if stats.max_hp is None else stats.max_hp
    if max_hp is None and stats.level is not None:
        return BASE_HP[read_level(stats.level)]
    return max_hp


def _read_types(typed: str, homebrew: Homebrew) -> tuple[str, ...]:
    if fold(typed) in NOTHING:
        return ()
    types: list[str] = []
    for part in split_list(re.sub(r"[;/&+|\n]|\band\b", ",", typed)):
        whole = candidates(part, homebrew.damage_types, str)
        types += map(homebrew.damage_type, [part] if whole else part.split())
    if any(kind in IGNORES_DEFENCES for kind in types):
        raise Refusal("True damage ignores every defence. Leave it out.")
    return tuple(sorted(set(types)))


def read_attack(typed: AttackText, homebrew: Homebrew) -> Attack:
    return revised_attack(Attack(read_name(typed.name)), typed, homebrew)


def revised_attack(attack: Attack, typed: AttackText, homebrew: Homebrew) -> Attack:
    """The attack with what was typed in place of its own. `none` takes a part away."""
    if typed.damage is not None:
        damage = "" if _is_nothing(typed.damage) else _read_damage(typed.damage, attack.damage, homebrew)
        attack = replace(attack, damage=damage)
    if typed.bonus is not None:
        bonus = limits.within("an attack bonus", typed.bonus, -limits.MODIFIER, limits.MODIFIER)
        attack = replace(attack, bonus=bonus)
    if typed.status is not None:
        named = namesakes(typed.status, homebrew.statuses, lambda status: status.name)
        attack = replace(
            attack, status=None if _is_nothing(typed.status) and not named else homebrew.status(typed.status)
        )
    if typed.resist is not None:
        attack = replace(attack, resist=None if _is_nothing(typed.resist) else read_attribute(typed.resist))
    if typed.charges is not None:
        charges = clean(typed.charges).lower()
        if not _is_nothing(charges) and not re.fullmatch(r"cm|[1-9][0-9]{0,2}", charges):
            raise Refusal(f"Give charges as a number, CM or none, not {quote(charges)}.")
        attack = replace(
            attack, charges=int(charges) if charges.isdigit() else None, core_charges=charges == "cm"
        )
    if not attack.damage and not attack.status:
        raise Refusal("Give the attack damage dice, a status, or both.")
    return attack


def _is_nothing(typed: str) -> bool:
    return fold(typed) in NOTHING


def _read_damage(typed: str, old: str, homebrew: Homebrew) -> str:
    """Dice that name no type keep the one that the attack has."""
    types = dice.types_in(old)
    keeps_type = len(types) == 1 and not any(term.label for term in dice.parse(typed))
    return dice.spell_to_keep(homebrew.amount(typed, types.pop() if keeps_type else ""))


def find_attack(sheet: Sheet, typed: str) -> Attack:
    return pick(typed, sheet.attacks, lambda attack: attack.name, "saved attack")


def learn(sheet: Sheet, attack: Attack) -> None:
    """Saves an attack. One of the same name is replaced, and loses its approval if it differs."""
    old = next((old for old in sheet.attacks if fold(old.name) == fold(attack.name)), None)
    if not old:
        limits.room_for(len(sheet.attacks) + 1, limits.ATTACKS_PER_CREATURE, "attacks each")
        sheet.attacks += (attack,)
    elif old != (attack := replace(attack, name=old.name)):
        sheet.attacks = tuple(attack if other is old else other for other in sheet.attacks)
        sheet.approvals.pop(old.name, None)


def forget(sheet: Sheet, attack: Attack) -> None:
    sheet.attacks = tuple(other for other in sheet.attacks if other != attack)
    sheet.approvals.pop(attack.name, None)
    sheet.charges_used.pop(attack.name, None)


def teach(sheet: Sheet, typed: AttackText | Attack, homebrew: Homebrew, *, remove: bool) -> Attack:
    """Saves, changes or drops an attack. Only what was typed changes."""
    if remove:
        attack = find_attack(sheet, typed.name)
    elif isinstance(typed, Attack):
        attack = typed
    elif namesakes(typed.name, sheet.attacks, lambda saved: saved.name):
        attack = revised_attack(find_attack(sheet, typed.name), typed, homebrew)
    else:
        attack = read_attack(typed, homebrew)
    (forget if remove else learn)(sheet, attack)
    return attack
