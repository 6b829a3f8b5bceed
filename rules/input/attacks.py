"""Attacks as typed."""

import re

from msgspec import Struct
from msgspec.structs import replace

from rules import dice, limits
from rules.attributes import read_attribute
from rules.model.homebrew import Homebrew
from rules.model.sheet import Attack, Sheet
from rules.refusal import Refusal
from rules.text import clean, is_nothing, namesakes, pick, plain_signs, quote, read_name


class AttackText(Struct, frozen=True, kw_only=True):
    """An attack as typed."""

    name: str = "Attack"
    damage: str | None = None
    bonus: int | None = None
    status: str | None = None
    resist: str | None = None
    charges: str | None = None


def read_attack(typed: AttackText, homebrew: Homebrew) -> Attack:
    return revised_attack(Attack(read_name(typed.name)), typed, homebrew)


def revised_attack(attack: Attack, typed: AttackText, homebrew: Homebrew) -> Attack:
    """The attack with what was typed in place of its own. `none` takes a part away."""
    if typed.damage is not None:
        damage = "" if is_nothing(typed.damage) else _read_damage(typed.damage, attack.damage, homebrew)
        attack = replace(attack, damage=damage)
    if typed.bonus is not None:
        bonus = limits.within("an attack bonus", typed.bonus, -limits.MODIFIER, limits.MODIFIER)
        attack = replace(attack, bonus=bonus)
    if typed.status is not None:
        named = namesakes(typed.status, homebrew.statuses, lambda status: status.name)
        attack = replace(
            attack, status=None if is_nothing(typed.status) and not named else homebrew.status(typed.status)
        )
    if typed.resist is not None:
        attack = replace(attack, resist=None if is_nothing(typed.resist) else read_attribute(typed.resist))
    if typed.charges is not None:
        charges = clean(typed.charges).lower()
        if not is_nothing(charges) and not re.fullmatch(r"cm|[1-9][0-9]{0,2}", charges):
            raise Refusal(f"Give charges as a number, CM or none, not {quote(charges)}.")
        attack = replace(
            attack, charges=int(charges) if charges.isdigit() else None, core_charges=charges == "cm"
        )
    if not attack.damage and not attack.status:
        raise Refusal("Give the attack damage dice, a status, or both.")
    return attack


def _read_damage(typed: str, old: str, homebrew: Homebrew) -> str:
    """Dice that name no type keep the one that the attack has."""
    if old and plain_signs(typed).startswith("+"):
        raise Refusal(f"Give the attack's whole damage, like {old} {clean(typed)}.")
    types = dice.types_in(old)
    keeps_type = len(types) == 1 and not any(term.label for term in dice.parse(typed))
    return dice.spell_to_keep(homebrew.amount(typed, types.pop() if keeps_type else ""))


def find_attack(sheet: Sheet, typed: str) -> Attack:
    return pick(typed, sheet.attacks, lambda attack: attack.name, "saved attack")


def teach_attack(sheet: Sheet, typed: AttackText | Attack, homebrew: Homebrew, *, remove: bool) -> Attack:
    """Saves, changes or drops an attack. Only what was typed changes."""
    if remove:
        attack = find_attack(sheet, typed.name)
    elif isinstance(typed, Attack):
        attack = typed
    elif namesakes(typed.name, sheet.attacks, lambda saved: saved.name):
        attack = revised_attack(find_attack(sheet, typed.name), typed, homebrew)
    else:
        attack = read_attack(typed, homebrew)
    (sheet.forget if remove else sheet.learn)(attack)
    return attack
