"""Using an ability in one step: its cost, its roll or check, and all that it does."""

from rules import dice
from rules.actions import costs, readiness
from rules.combat import turns, walking
from rules.context import Context
from rules.death import damage, dying, final_stand, hitting, stabilizing
from rules.dice import Mode
from rules.events import ActionTraded, Aimed, Attacked, ConfusionRolled, StatusIgnored, StatusRecalled, Used
from rules.model.ability import Ability, Cost, Effect
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Fight
from rules.model.sheet import AppliedStatus, Kind
from rules.refusal import Refusal
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.text import split_list
from rules.visibility import views
from rules.visibility.views import Check, CheckRoll, Threshold, mention


def drawn_target(fight: Fight, user: Creature) -> Creature | None:
    """Whom the dice chose as a Confused creature's turn started, if they are still in play."""
    turn = fight.turn_of(user)
    drawn = fight.find(turn.drawn) if turn and user.status_with(Trait.CONFUSED) else None
    return drawn if drawn and drawn.in_play else None


def may_attack_friends(user: Creature) -> bool:
    return bool(user.status_with(Trait.CONFUSED) or user.status_with(Trait.MUST_ATTACK))


def why_not_target(fight: Fight, user: Creature, ability: Ability, target: Creature) -> str | None:
    if ability.is_attack and (drawn := drawn_target(fight, user)) and target is not drawn:
        return f"{user.name} is {user.cause_of(Trait.CONFUSED)}, and the dice chose {drawn.name}."
    if ability.effect is Effect.STABILIZE and target.downed:
        return stabilizing.why_not_be_stabilized(fight, target, "ability")
    return dying.why_not_help(fight, target) if ability.healing and not ability.damage else None


def why_impossible(fight: Fight, user: Creature, aimed: AimedAbility) -> str | None:
    """What not even the Overseer can allow."""
    ability, targets = aimed.ability, list(filter(None, map(fight.find, aimed.targets)))
    if user.dead and not final_stand.has_action(fight, user):
        return dying.why_not_alive(user)
    if ability.effect is Effect.WARD:
        return f"{ability.name} works by itself, when a hit would kill outright."
    if ability.resist and aimed.dt is None and user.ct is None:
        return f"{user.name} has no CT to resist. Give a dt, or /edit in a ct."
    for target in targets:
        if ability.status and not ability.damage and applying.cannot_hold(user, target, ability.status):
            return f"{user.name} can't hold {target.name}. Choose another attack or target."
    only_stabilizes = ability.effect is Effect.STABILIZE and not (
        ability.healing or ability.barrier or ability.removes
    )
    if only_stabilizes and not ability.is_attack and targets and not any(target.downed for target in targets):
        return dying.why_not_downed(targets[0], "so there is nothing to stabilize")
    return None


def _dice(user: Creature, amount: str) -> dice.Expression:
    count = max(1, user.core_modifier) if user.kind is Kind.HUNTER else 1
    return dice.with_open_counts(dice.respell(amount), count) if amount else ()


def use(context: Context, user: Creature, aimed: AimedAbility) -> None:
    """One roll of each kind serves every target."""
    fight, ability = context.fight, aimed.ability
    targets = [target for target in map(fight.find, aimed.targets) if target and not target.dead]
    for amount in (ability.damage, ability.healing, ability.barrier):
        _dice(user, amount)  # too many are refused, hit or miss
    if aimed.at_random and (drawn := _draw_in_reach(context, user, ability)):
        targets = [drawn]
        context.tell(ConfusionRolled(mention(user), mention(drawn)))
    is_reaction = costs.is_reaction(fight, user, ability.cost)
    is_outside = fight.begun and fight.current is not user
    seems_a_reaction = is_outside if user.has_secret_numbers else is_reaction  # a Horror's costs are secret
    user.token = context.token()
    user.spend_charge(ability)
    is_traded = (
        ability.cost is Cost.BONUS and not is_reaction and costs.takes_the_action(fight, user, ability.cost)
    )
    costs.spend(fight, user, ability.cost)
    if ability.is_attack:
        final_stand.spend_action_on(context, user, "attack on", targets)
        struck = _attack(context, user, targets, aimed, seems_a_reaction)
    else:
        final_stand.spend_action(context, user, f"{ability.name}, one last time.")
        context.tell(Used(mention(user), ability.name, ability.text))
        struck = targets
        for target in targets if ability.status else ():
            hitting.hit(context, target, None, _infliction(context, user, target, aimed), dealer=user)
    _help(context, user, ability, [target for target in struck if not target.dead], any_struck=bool(struck))
    if is_traded:
        context.tell(ActionTraded(mention(user)))


def _draw_in_reach(context: Context, user: Creature, ability: Ability) -> Creature | None:
    fight, reach = context.fight, walking.reach_of(user, ability)

    def is_in_reach(other: Creature) -> bool:
        return not user.box or bool(
            (box := fight.seen_at(other)) and walking.is_in_reach(fight, user, box, reach)
        )

    drawn = turns.draw_target(fight, user, context.die(user, "confusion"), is_in_reach)
    if user.box and not drawn:
        raise Refusal(f"{user.name} is Confused, and has nobody in reach to attack at random.")
    return drawn


def end_turn_if_spent(context: Context, user: Creature, used: Ability) -> None:
    """Not while it has something left to use, or whoever is next could still react to its hit."""
    fight = context.fight
    if not (turn := fight.turn_of(user)) or user.dead:
        return
    unspent = {
        Cost.ACTION: not turn.action_spent,
        Cost.BONUS: not (turn.bonus_spent and turn.action_spent),
        Cost.FREE: True,
    }
    has_more = any(
        unspent.get(ability.cost)
        and not ability.is_only_about_hits
        and ability.name != used.name
        and readiness.is_ready(fight, user, ability)
        for ability in user.abilities
    )
    following = turns.whose_is_next(fight)
    hit = following and fight.hit_on(following)
    if not has_more and not (following and hit and readiness.reactions(fight, following, hit)):
        turns.end_turn(context)


def _attack(
    context: Context, user: Creature, targets: list[Creature], aimed: AimedAbility, is_reaction: bool
) -> list[Creature]:
    """Returns those on whom it lands in full."""
    fight, ability, rolled = context.fight, aimed.ability, None
    if not (
        ability.resist or ability.automatic or all(target.cause_of(Trait.HELPLESS) for target in targets)
    ):
        bonus = user.core_modifier if ability.bonus is None else ability.bonus - user.fatigue
        rolled = context.check_roll(user, "attack", bonus + aimed.modifier, aimed.mode)
    critical = rolled is not None and rolled.roll.critical
    context.tell(Attacked(mention(user), ability.name, rolled, critical, is_reaction, ability.text))
    for applied in user.statuses:
        if Trait.HINDERS_ATTACKS in applied.status.traits:
            context.tell(StatusRecalled(mention(user), views.status_view(fight, user, applied)))
    struck = [t for t in targets if ability.automatic or _lands(context, user, t, aimed, rolled)]
    reached, roll = targets if ability.half_on_resist else struck, None
    if reached and (terms := _dice(user, ability.damage)):
        doubles = critical and fight.rules.criticals_double_dice
        roll = context.roll(user, "damage", dice.doubled(terms) if doubles else terms, at=reached)
    inflictions = {target.id: _infliction(context, user, target, aimed) for target in struck}
    applying.as_one_batch(context, list(filter(None, inflictions.values())))
    for target in reached:
        applied_to, is_halved = inflictions.get(target.id), target.id not in inflictions
        hitting.hit(
            context, target, roll, applied_to, dealer=user, material=ability.material, is_halved=is_halved
        )
    return struck


def _infliction(
    context: Context, user: Creature, target: Creature, aimed: AimedAbility
) -> AppliedStatus | None:
    if not (status := aimed.ability.inflicts):
        return None
    if applying.cannot_hold(user, target, status):
        context.tell(StatusIgnored(mention(target), status.name, f"beyond {user.name}'s grasp"))
        return None
    return applying.prepare(target, status, user, aimed.dt)


def _lands(
    context: Context, user: Creature, target: Creature, aimed: AimedAbility, rolled: CheckRoll | None
) -> bool:
    """The user's edge is the setback of those who resist, and its modifier raises their threshold."""
    if aimed.ability.resist:
        label, is_secret = ("DT", False) if aimed.dt else ("CT", user.has_secret_numbers)
        against = Threshold((aimed.dt or user.ct or 0) + aimed.modifier, label, is_secret)
        check = context.check(target, "resist attack", aimed.ability.resist, against, aimed.mode.reversed)
        hit = not check.success
    else:
        helpless = target.cause_of(Trait.HELPLESS) or ""
        hit = bool(helpless) or (rolled is not None and rolled.total >= target.ht)
        check = Check(
            None, None, Threshold(target.ht, "HT", target.has_secret_numbers), hit, decided_by=helpless
        )
    context.tell(Aimed(mention(target), check, hit))
    return hit


def _help(
    context: Context, user: Creature, ability: Ability, targets: list[Creature], *, any_struck: bool
) -> None:
    """Beside damage, healing and a barrier are for the user, as in a drain."""
    names, former = split_list(ability.removes), context.homebrew.former_statuses
    removed = {*names, *(former[name].key for name in names if name in former)}  # one may have been renamed
    for target in targets:
        for applied in target.statuses.copy():
            if {applied.name, applied.status.key} & removed:
                applying.end(context, target, applied, ability.name)
        if ability.effect is Effect.STABILIZE and target.downed:
            stabilizing.stabilize(context, target, user, "ability", Mode.NORMAL)
    helped = ([user] if any_struck and not user.dead else []) if ability.damage else targets
    if helped and ability.healing:
        roll = context.roll(user, "healing", _dice(user, ability.healing), at=helped)
        for target in helped:
            damage.heal(context, target, roll, user)
    if helped and ability.barrier:
        roll = context.roll(user, "barrier", _dice(user, ability.barrier), at=helped)
        for target in helped:
            damage.shield(context, target, roll)
