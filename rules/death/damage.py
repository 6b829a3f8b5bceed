"""What damage and healing do.

`harm_from` and `healing_from` only work it out. Play applies their answers, and the odds weigh them.
"""

from collections.abc import Mapping

from msgspec import Struct

from rules import dice
from rules.attributes import Attribute
from rules.context import Context
from rules.death import dying
from rules.dice import Expression, Roll
from rules.events import Checked, Damaged, Healed
from rules.model.creature import Creature
from rules.model.homebrew import HouseRules
from rules.model.sheet import AppliedStatus
from rules.statuses import applying
from rules.statuses.table import IGNORES_DEFENCES, PHYSICAL, Trait
from rules.visibility import views
from rules.visibility.views import HpChange, Threshold, mention, mention_if_any

ITEMS_PER_REST = 3


class Harm(Struct, frozen=True):
    apparent: int  # past the statuses, which everyone can see
    taken: int  # past the defences too
    defences: tuple[str, ...]  # those that changed it
    stopped_by: str  # a status
    kills_outright: bool


def harm_from(target: Creature, amounts: Mapping[str, int]) -> Harm:
    """What one hit comes to, given its amount of each type."""
    apparent, taken, defences, stopped_by = 0, 0, [], ""
    for kind, amount in amounts.items():
        if status := _status_that_stops(target, kind):
            stopped_by = stopped_by or status
            continue
        reduced, defence = _past_defences(target, kind, amount)
        apparent, taken = apparent + amount, taken + reduced
        defences += [defence] if defence else []
    return Harm(
        apparent, taken, tuple(defences), stopped_by, target.makes_death_rolls and taken >= target.max_hp
    )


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


def hit(
    context: Context,
    target: Creature,
    roll: Roll | None,
    applied: AppliedStatus | None = None,
    *,
    dealer: Creature | None = None,
    tick: str = "",
    spare: bool = False,
) -> None:
    """One hit from one source. On a Downed Hunter it is one death roll, whatever it carries."""
    was_downed, harm = target.downed, harm_from(target, roll.by_type() if roll else {})
    if roll:
        _wound(context, target, roll, harm, dealer if dealer is not target else None, tick)
    if harm.kills_outright and not spare:
        dying.kill(context, target, at_once=True)
    elif not target.hp and not was_downed:
        dying.fall(context, target)
    if target.dead:
        return
    afflicted = applied is not None and applying.attach(context, target, applied) and applied.status.hostile
    harmed = bool(harm.taken) or afflicted
    if forces_death_roll(context.fight.rules, was_downed=was_downed, harmed=harmed, is_tick=bool(tick)):
        dying.owe_roll(context, target)


def _wound(
    context: Context, target: Creature, roll: Roll, harm: Harm, dealer: Creature | None, tick: str
) -> None:
    target.set_hp(target.hp - harm.taken)
    credit = harm.apparent if target.has_secret_numbers else harm.taken
    if not target.hidden:
        target.totals.taken += credit
        if dealer and not dealer.hidden:
            dealer.totals.dealt += credit
    change = HpChange(harm.taken, harm.defences, target.has_secret_numbers)
    health, source = views.health(context.fight, target), mention_if_any(dealer)
    context.tell(Damaged(mention(target), roll, harm.apparent, change, health, tick, source, harm.stopped_by))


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


def why_not_use_item(patient: Creature) -> str | None:
    if patient.hp == patient.max_hp:
        return f"{patient.name} is at full HP. Keep the item."
    if patient.items_used >= ITEMS_PER_REST:
        return f"{patient.name} has had {ITEMS_PER_REST} healing items. More need a /rest first."
    cause = patient.cause_of(Trait.NO_HEALING)
    return cause and f"{cause} would waste the item. It has to end first."


def use_item(context: Context, treater: Creature, patient: Creature, size: Expression, dt: int) -> None:
    """The recipient rolls their own CM dice of the item's size; a failed Intellect check halves it."""
    patient.items_used += 1
    terms = dice.with_open_counts(size, max(1, patient.core_modifier))
    roll = context.roll(None, "healing", terms, at=[patient])
    check = context.check(treater, "treat", Attribute.INTELLECT, Threshold(dt), patient=patient)
    context.tell(Checked(mention(treater), check))
    heal(context, patient, roll, treater, halved=not check.success)
