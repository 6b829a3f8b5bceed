"""An attack in one step: the roll against HT or the check against CT, the damage and the status."""

from rules import authority, dice
from rules.context import Context
from rules.death import damage, final_stand
from rules.events import Aimed, Attacked, StatusRecalled
from rules.model.creature import Creature
from rules.model.fight import AimedAttack, Fight
from rules.model.sheet import Attack, Kind
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import Check, CheckRoll, Threshold, mention


def _is_reaction(fight: Fight, attacker: Creature) -> bool:
    return attacker.reactions is not None and fight.begun and fight.current is not attacker


def why_not_use(fight: Fight, attacker: Creature, attack: Attack) -> str | None:
    if objection := authority.unable_even_at_the_last(fight, attacker):
        return objection
    if attacker.charges_left(attack) == 0:
        return f"{attack.name} has no charges left. Choose another attack."
    if _is_reaction(fight, attacker) and attacker.reactions_used >= (attacker.reactions or 0):
        return f"{attacker.name} has no reactions left this round. /edit reactions changes that."
    return None


def why_not_launch(fight: Fight, attacker: Creature, aimed: AimedAttack) -> str | None:
    if objection := why_not_use(fight, attacker, aimed.attack):
        return objection
    if aimed.attack.resist and aimed.dt is None and attacker.ct is None:
        return f"{attacker.name} has no CT to resist. Use /attack with a dt, or /edit in a ct."
    for target in filter(None, map(fight.find, aimed.targets)):
        if aimed.attack.status and applying.cannot_hold(attacker, target, aimed.attack.status):
            return f"{attacker.name} can't hold {target.name}. Choose another attack or target."
    return None


def needs_approval(fight: Fight, attacker: Creature, attack: Attack) -> bool:
    """A player's attack that inflicts a status, until an Overseer of this fight has allowed it once."""
    approved_by = attacker.approvals.get(attack.name) if attack in attacker.attacks else None
    return attack.status is not None and approved_by not in (fight.overseer, *fight.co_overseers)


def _damage_dice(attacker: Creature, chosen: Attack) -> dice.Expression:
    count = max(1, attacker.core_modifier) if attacker.kind is Kind.HUNTER else 1
    return dice.with_open_counts(dice.respell(chosen.damage), count)


def launch(context: Context, attacker: Creature, aimed: AimedAttack) -> None:
    """One attack roll and one damage roll serve every target."""
    fight, chosen = context.fight, aimed.attack
    targets = [target for target in map(fight.find, aimed.targets) if target and not target.dead]
    reaction = _is_reaction(fight, attacker)
    terms = _damage_dice(attacker, chosen) if chosen.damage else ()  # too many are refused, hit or miss
    attacker.token = context.token()
    attacker.reactions_used += reaction
    if attacker.charges_left(chosen) is not None and any(a.name == chosen.name for a in attacker.attacks):
        attacker.charges_used = {
            **attacker.charges_used,
            chosen.name: attacker.charges_used.get(chosen.name, 0) + 1,
        }
    final_stand.spend_action_on(context, attacker, "attack on", targets)
    rolled = None
    if not chosen.resist and not all(target.cause_of(Trait.HELPLESS) for target in targets):
        bonus = attacker.core_modifier if chosen.bonus is None else chosen.bonus - attacker.fatigue
        rolled = context.check_roll(attacker, "attack", bonus, aimed.mode)
    critical = rolled is not None and rolled.roll.critical
    context.tell(Attacked(mention(attacker), chosen.name, rolled, critical, reaction))
    for applied in attacker.statuses:
        if Trait.HINDERS_ATTACKS in applied.status.traits:
            context.tell(StatusRecalled(mention(attacker), views.status_view(fight, attacker, applied)))
    struck = [target for target in targets if _lands(context, attacker, target, aimed, rolled)]
    roll = None
    if struck and terms:
        doubles = critical and fight.rules.criticals_double_dice
        roll = context.roll(attacker, "damage", dice.doubled(terms) if doubles else terms, at=struck)
    status = chosen.status
    prepared = [applying.prepare(t, status, attacker, aimed.dt) if status else None for t in struck]
    for target, infliction in zip(struck, prepared, strict=True):
        damage.hit(context, target, roll, infliction, dealer=attacker)


def _lands(
    context: Context, attacker: Creature, target: Creature, aimed: AimedAttack, rolled: CheckRoll | None
) -> bool:
    if aimed.attack.resist:
        against = (
            Threshold(aimed.dt)
            if aimed.dt
            else Threshold(attacker.ct or 0, "CT", attacker.has_secret_numbers)
        )
        check = context.check(target, "resist attack", aimed.attack.resist, against, aimed.mode.reversed)
        hit = not check.success
    else:
        helpless = target.cause_of(Trait.HELPLESS) or ""
        hit = bool(helpless) or (rolled is not None and rolled.total >= target.ht)
        check = Check(
            None, None, Threshold(target.ht, "HT", target.has_secret_numbers), hit, decided_by=helpless
        )
    context.tell(Aimed(mention(target), check, hit))
    return hit
