"""What damage comes to, and what healing and barriers do.

`harm_from` and `healing_from` only work it out. Play applies their answers, and the odds weigh them.
"""

import re
from collections.abc import Mapping

from msgspec import Struct

from rules import dice, limits
from rules.attributes import Attribute
from rules.context import Context
from rules.death import dying
from rules.dice import Expression, Roll
from rules.events import Checked, Healed, Regenerated, Shielded
from rules.model.creature import Creature
from rules.model.homebrew import HouseRules
from rules.statuses.table import IGNORES_DEFENCES, PHYSICAL, Trait
from rules.text import split_list, unaccented
from rules.visibility import views
from rules.visibility.views import HpChange, Threshold, mention, mention_if_any

ITEMS_PER_REST = 3


class Harm(Struct, frozen=True):
    apparent: int  # past the statuses, which everyone can see
    taken: int  # past the defences too
    defences: tuple[str, ...]  # those that changed it
    stopped_by: str  # a status


def harm_from(target: Creature, amounts: Mapping[str, int], material: str = "") -> Harm:
    """What one hit comes to, given its amount of each type."""
    apparent, taken, defences, stopped_by = 0, 0, [], ""
    for kind, amount in amounts.items():
        if status := _status_that_stops(target, kind):
            stopped_by = stopped_by or status
            continue
        reduced, defence = _past_defences(target, kind, amount)
        apparent, taken = apparent + amount, taken + reduced
        defences += [defence] if defence else []
    for bane in split_list(target.weak_to) if taken and material else ():
        if any(_stems(bane) <= _stems(made_of) for made_of in split_list(material)):
            return Harm(apparent, 2 * taken, (*defences, f"weak to {bane}"), stopped_by)
    return Harm(apparent, taken, tuple(defences), stopped_by)


def _stems(material: str) -> set[str]:
    """Silver, silvered weapons and a silver bullet are one material. Iron is not cold iron."""
    words = {re.sub(r"(?<=\w{3})(ed|en|s)$", "", unaccented(word)) for word in re.findall(r"\w+", material)}
    return words - {"weapon", "blade", "bullet", "damage"} or words or {material}


def past_barrier(target: Creature, taken: int) -> int:
    return max(0, taken - target.barrier)


def kills_outright(target: Creature, taken: int) -> bool:
    return target.makes_death_rolls and past_barrier(target, taken) >= target.max_hp


def _status_that_stops(target: Creature, kind: str) -> str | None:
    return target.cause_of(Trait.NO_DAMAGE) or (
        target.cause_of(Trait.INTANGIBLE) if kind in PHYSICAL else None
    )


def _past_defences(target: Creature, kind: str, amount: int) -> tuple[int, str]:
    if kind in IGNORES_DEFENCES:
        return amount, ""
    if kind in target.immune:
        return 0, f"immune to {kind}"
    match kind in target.resistant, kind in target.vulnerable:
        case True, False:
            return amount // 2, f"resists {kind}"
        case False, True:
            return amount * 2, f"vulnerable to {kind}"
    return amount, ""


def forces_death_roll(rules: HouseRules, *, was_downed: bool, harmed: bool, is_tick: bool) -> bool:
    return was_downed and harmed and (not is_tick or rules.ticks_force_death_rolls)


def healing_from(target: Creature, amount: int) -> int:
    """What healing comes to, before the maximum."""
    return 0 if target.cause_of(Trait.NO_HEALING) else max(0, amount)


def heal(
    context: Context,
    target: Creature,
    roll: Roll,
    healer: Creature | None,
    *,
    tick: str = "",
    halved: bool = False,
) -> None:
    amount = healing_from(target, roll.total // (2 if halved else 1))
    change = HpChange(min(amount, target.max_hp - target.hp), (), target.has_secret_numbers)
    told_at, stopped_by = len(context.events), target.cause_of(Trait.NO_HEALING) or ""
    dying.rise(context, target, target.hp + amount)
    health, source = views.health(context.fight, target), mention_if_any(healer)
    healed = Healed(mention(target), roll, amount, change, health, tick, source, halved, stopped_by)
    context.events.insert(told_at, healed)


def shield(context: Context, target: Creature, roll: Roll) -> None:
    """Barriers do not stack: the greater stays."""
    target.barrier = max(target.barrier, min(roll.total, limits.HP))
    context.tell(Shielded(mention(target), roll, views.health(context.fight, target)))


def regenerate(context: Context, creature: Creature) -> None:
    if amount := min(healing_from(creature, creature.regenerates), creature.max_hp - creature.hp):
        told_at = len(context.events)
        dying.rise(context, creature, creature.hp + amount)
        context.events.insert(
            told_at, Regenerated(mention(creature), amount, views.health(context.fight, creature))
        )


def why_not_touch(patient: Creature) -> str | None:
    cause = patient.cause_of(Trait.INTANGIBLE)
    return cause and f"{patient.name} is {cause}, so hands pass through them."


def why_not_use_item(patient: Creature) -> str | None:
    if patient.hp == patient.max_hp:
        return f"{patient.name} is at full HP, so an item would be wasted."
    if patient.items_used >= ITEMS_PER_REST:
        return f"{patient.name} has had {ITEMS_PER_REST} healing items since their last rest."
    cause = patient.cause_of(Trait.NO_HEALING)
    return f"{cause} would waste the item." if cause else why_not_touch(patient)


def use_item(context: Context, treater: Creature, patient: Creature, size: Expression, dt: int) -> None:
    """The recipient rolls their own CM dice of the item's size; a failed Intellect check halves it."""
    patient.items_used = min(patient.items_used + 1, limits.NUMBER)
    terms = dice.with_open_counts(size, max(1, patient.core_modifier))
    roll = context.roll(None, "healing", terms, at=[patient])
    check = context.check(treater, "treat", Attribute.INTELLECT, Threshold(dt), patient=patient)
    context.tell(Checked(mention(treater), check))
    heal(context, patient, roll, treater, halved=not check.success)
