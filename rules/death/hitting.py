"""One hit on one creature: waiting for a reaction, landing, and being taken back."""

from msgspec.structs import replace

from rules.actions import approvals, readiness
from rules.context import Context
from rules.death import damage, dying
from rules.dice import Roll
from rules.events import Damaged, Threatened, Warded, WardNotAllowed
from rules.model.ability import Effect
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Phase, Prompt, TurnStep
from rules.model.hits import Blow, Hit
from rules.model.sheet import AppliedStatus
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import HpChange, mention, mention_if_any

UNDEFENDED = damage.Harm(0, 0, (), "")


def hit(
    context: Context,
    target: Creature,
    roll: Roll | None,
    applied: AppliedStatus | None = None,
    *,
    dealer: Creature | None = None,
    tick: str = "",
    spare: bool = False,
    material: str = "",
    is_halved: bool = False,
) -> None:
    """One hit from one source. On a Downed Hunter it is one death roll, whatever it carries."""
    if not roll and not (applied and applied.status.hostile):  # a boon is no hit
        _afflict(context, target, applied)
        return
    harm = damage.harm_from(target, roll.by_type() if roll else {}, material)
    blow = Blow(
        harm.apparent, harm.taken, applied, dealer.id if dealer and dealer is not target else None, spare
    )
    if is_halved:
        blow, harm = halved(blow), replace(harm, defences=(*harm.defences, "halved"))
    context.fight.forget_hit(target)
    if roll and not tick and must_wait(context.fight, target, blow):
        context.fight.waiting.append(Prompt(Awaited.REACTION, target.id, context.token(), blow=blow))
        context.tell(Threatened(mention(target), roll, blow.taken))
    else:
        land(context, target, blow, roll=roll, harm=harm, tick=tick)


def halved(blow: Blow) -> Blow:
    return replace(blow, apparent=blow.apparent // 2, taken=blow.taken // 2)


def must_wait(fight: Fight, target: Creature, blow: Blow) -> bool:
    """A Horror's reactions never show by a pause."""
    fells = damage.past_barrier(target, blow.taken) >= target.hp
    return fells and not target.has_secret_numbers and bool(readiness.reactions(fight, target))


def land(
    context: Context,
    target: Creature,
    blow: Blow,
    *,
    roll: Roll | None = None,
    harm: damage.Harm = UNDEFENDED,
    tick: str = "",
    is_open: bool = True,
) -> None:
    fight, before = context.fight, replace(target, statuses=target.statuses.copy())
    had_turn, holds = bool(fight.turn_of(target)), applying.holds_of(fight, target)
    owed = sum(p.creature == target.id and p.kind is Awaited.DEATH_ROLL for p in fight.waiting)
    lost, ward = damage.past_barrier(target, blow.taken), ""
    kills = damage.kills_outright(target, blow.taken) and not blow.spare
    credit = (
        _wound(context, target, blow, roll, harm, tick) if roll or blow.apparent or not blow.applied else 0
    )
    if kills and (wards := readiness.wards(fight, target)):
        kills, ward = False, wards[0].name
        target.spend_charge(wards[0])
        context.tell(Warded(mention(target), ward))
    if kills:
        dying.kill(context, target, at_once=True)
        for idle in (a for a in target.abilities if a.effect is Effect.WARD and target.charges_left(a) != 0):
            context.tell(WardNotAllowed(mention(target), idle.name))
    elif not target.hp and not before.downed:
        dying.fall(context, target)
    afflicted = not target.dead and _afflict(context, target, blow.applied)
    owes = not target.dead and damage.forces_death_roll(
        fight.rules, was_downed=before.downed, harmed=bool(lost) or afflicted, is_tick=bool(tick)
    )
    if owes:
        dying.owe_roll(context, target)
    if not tick:
        _remember(
            context,
            Hit(
                target.id, f"{context.command_id:x}", blow, before.hp - target.hp, credit,
                before.barrier, before.marks,
                added=tuple(applied.name for applied in _not_in(target.statuses, before.statuses)),
                removed=tuple(map(replace, _not_in(before.statuses, target.statuses))),
                released=tuple((held.id, replace(hold)) for held, hold in holds if hold not in held.statuses),
                ward=ward, owes_roll=owes, owed_before=owed, could_act=before.can_act,
                had_turn=had_turn, is_open=is_open,
            ),
        )  # fmt: skip


def _not_in(statuses: list[AppliedStatus], others: list[AppliedStatus]) -> list[AppliedStatus]:
    return [applied for applied in statuses if all(applied is not other for other in others)]


def _wound(
    context: Context, target: Creature, blow: Blow, roll: Roll | None, harm: damage.Harm, tick: str
) -> int:
    """Returns what the recap's totals gained."""
    fight, lost, dealer = (
        context.fight,
        damage.past_barrier(target, blow.taken),
        context.fight.find(blow.dealer),
    )
    reasons = (*harm.defences, *([f"the barrier takes {blow.taken - lost}"] if lost < blow.taken else []))
    target.barrier -= blow.taken - lost
    target.set_hp(target.hp - lost)
    credit = 0 if target.hidden else blow.apparent if target.has_secret_numbers else lost
    _count(target, dealer, credit)
    change, health = HpChange(lost, reasons, target.has_secret_numbers), views.health(fight, target)
    source = mention_if_any(dealer)
    context.tell(Damaged(mention(target), roll, blow.apparent, change, health, tick, source, harm.stopped_by))
    return credit


def _count(target: Creature, dealer: Creature | None, credit: int) -> None:
    target.totals.taken = max(0, target.totals.taken + credit)
    if dealer and not dealer.hidden:
        dealer.totals.dealt = max(0, dealer.totals.dealt + credit)


def _afflict(context: Context, target: Creature, applied: AppliedStatus | None) -> bool:
    """Whether something hostile took."""
    own = applied and _outliving_its_source(context.fight, applied)
    if not own:
        return False
    own.ticked_on = target.turns  # it counts from now, if the hit has waited
    applying.start_counting(target, own)
    return applying.attach(context, target, own) and own.status.hostile


def _outliving_its_source(fight: Fight, applied: AppliedStatus) -> AppliedStatus | None:
    """A copy. Its source may have left since, and a grapple goes with it."""
    if applied.source is None or fight.find(applied.source):
        return replace(applied)
    return None if Trait.HELD in applied.status.traits else replace(applied, source=None)


def _remember(context: Context, hit: Hit) -> None:
    """Of earlier commands' hits, only those are kept that a reaction might yet take back."""
    fight = context.fight
    earlier = [old for old in fight.hits if old.creature != hit.creature]
    if not context.has_hit:
        able = (
            {c.id for c in fight.creatures if any(a.takes_back_a_hit for a in c.abilities)} if earlier else ()
        )
        earlier = [replace(old, is_latest=False) for old in earlier if old.is_open and old.creature in able]
    context.has_hit, fight.hits = True, (*earlier, hit)


def take_back(context: Context, target: Creature, hit: Hit) -> None:
    """Reverses that one hit, and keeps whatever has happened to the creature since."""
    fight = context.fight
    fight.forget_hit(target)
    if target.dead:
        dying.cancel_waiting(context, target)
        target.dead, target.marks = False, hit.marks_before
        for _ in range(hit.owed_before):
            dying.owe_roll(context, target)
        approvals.ask(context, target, target.abilities)
    if hit.owes_roll and (owed := fight.prompt(target, Awaited.DEATH_ROLL)):
        fight.waiting.remove(owed)
    if hit.hp_lost and target.totals.hp_trail[-2:] == [target.hp + hit.hp_lost, target.hp]:
        target.totals.hp_trail.pop()  # the recap shows no wound that was taken back
    target.set_hp(target.hp + hit.hp_lost)
    if target.hp:
        dying.wake(context, target)
    target.barrier = max(target.barrier, hit.barrier_before)
    for applied in [applied for applied in target.statuses if applied.name in hit.added]:
        applying.detach(context, target, applied)
    for bearer, old in (
        *((target, old) for old in hit.removed),
        *((fight.find(c), s) for c, s in hit.released),
    ):
        restored = _outliving_its_source(fight, old)
        if bearer and restored and not bearer.dead and not bearer.status_named(old.name):
            source = fight.find(restored.source)
            if not (source and applying.cannot_hold(source, bearer, restored.status)):
                bearer.statuses.append(restored)
    for ward in (ability for ability in target.abilities if ability.name == hit.ward):
        target.spend_charge(ward, -1)
    _count(target, fight.find(hit.blow.dealer), -hit.credit)
    if (
        hit.had_turn
        and fight.turn
        and fight.current is target
        and fight.turn.steps == [TurnStep(Phase.NEXT_TURN)]
    ):
        fight.turn.steps = []
