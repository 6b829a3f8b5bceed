"""Damage and healing."""

from collections.abc import Sequence

from rules import authority, commands, death, dice, effects, final_stand, limits, views
from rules.attributes import Attribute
from rules.dice import Roll
from rules.events import Checked, Damaged, Healed
from rules.refusal import Refusal
from rules.scene import Scene
from rules.sheet import Kind
from rules.state import Creature, Effect
from rules.statuses import IGNORES_DEFENCES, PHYSICAL, Trait
from rules.text import fold, listed
from rules.views import Threshold, Toll, tag

ITEMS_PER_REST = 3
ITEM_SIZES = {"bandage": "d4"}


def shield(target: Creature, kind: str) -> str | None:
    """The status that stops all damage of this type."""
    return target.cause_of(Trait.NO_DAMAGE) or (
        target.cause_of(Trait.INTANGIBLE) if kind in PHYSICAL else None
    )


def reduced(target: Creature, kind: str, amount: int) -> tuple[int, str]:
    """What gets through of one type of damage, and the defence that changed it."""
    if shield(target, kind):
        return 0, ""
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


def hit(
    scene: Scene,
    target: Creature,
    roll: Roll | None,
    effect: Effect | None = None,
    *,
    dealer: Creature | None = None,
    tick: str = "",
    spare: bool = False,
) -> None:
    """One hit from one source. On a Downed Hunter it is one death roll, whatever it carries."""
    was_downed = target.downed
    taken = _wound(scene, target, roll, dealer, tick) if roll else 0
    if target.kind is Kind.HUNTER and taken >= target.max_hp and not spare:
        death.die(scene, target, at_once=True)
    elif not target.hp and not was_downed:
        death.fall(scene, target)
    if target.dead:
        return
    afflicted = effect is not None and effects.attach(scene, target, effect) and effect.status.hostile
    if was_downed and (taken or afflicted) and (not tick or scene.fight.rules.ticks_force_death_rolls):
        death.owe_roll(scene, target)


def _wound(scene: Scene, target: Creature, roll: Roll, dealer: Creature | None, tick: str) -> int:
    rolled = roll.by_type()
    results = [reduced(target, kind, amount) for kind, amount in rolled.items()]
    taken = sum(amount for amount, _ in results)
    target.set_hp(target.hp - taken)
    shields = [shield(target, kind) for kind in rolled]
    seen = sum(n for n, stopped in zip(rolled.values(), shields, strict=True) if not stopped)
    credit = seen if target.is_horror else taken
    if not target.hidden:
        target.record.taken += credit
        if dealer and dealer is not target and not dealer.hidden:
            dealer.record.dealt += credit
    toll = Toll(taken, tuple(reason for _, reason in results if reason), target.is_horror)
    source = views.tag_if_any(dealer if dealer is not target else None)
    stopped_by = next(filter(None, shields), "")
    scene.tell(
        Damaged(tag(target), roll, seen, toll, views.health(scene.fight, target), tick, source, stopped_by)
    )
    return taken


def mend(
    scene: Scene,
    target: Creature,
    roll: Roll,
    healer: Creature | None,
    *,
    tick: str = "",
    halved: bool = False,
) -> None:
    stopped_by = target.cause_of(Trait.NO_HEALING) or ""
    amount = 0 if stopped_by else max(0, roll.total) // (2 if halved else 1)
    toll = Toll(min(amount, target.max_hp - target.hp), (), target.is_horror)
    told_at = len(scene.events)
    death.rise(scene, target, target.hp + amount)
    health, source = views.health(scene.fight, target), views.tag_if_any(healer)
    healed = Healed(tag(target), roll, amount, toll, health, tick, source, halved, stopped_by)
    scene.events.insert(told_at, healed)


def damage(scene: Scene, command: commands.Damage) -> None:
    fight, homebrew = scene.fight, scene.homebrew
    if command.status or command.spare:
        authority.require_overseer(fight, scene.actor, "add a status or spare a Hunter")
    if command.dt is not None and not command.status:
        raise Refusal("A dt is for the check that ends a status. Give a status too, or leave it out.")
    targets = scene.living_targets(command.target)
    source = _source(scene, command.source, targets)
    authority.require_may_hit(fight, scene.actor, source, targets)
    terms = homebrew.amount(command.amount, homebrew.damage_type(command.type) if command.type else "")
    prepared: Sequence[Effect | None] = [None] * len(targets)
    if command.status:
        status = homebrew.status(command.status)
        prepared = effects.prepare_for_each(scene, targets, status, command.source, command.dt)
    dealer = source
    if scene.by_overseer and command.source is None and not any(target.is_horror for target in targets):
        dealer = scene.acting_horror
    final_stand.spend_action(scene, source, f"A last blow at {names(targets)}.")
    roll = scene.roll(source, "damage", terms, at=targets)
    for target, effect in zip(targets, prepared, strict=True):
        hit(scene, target, roll, effect, dealer=dealer, spare=command.spare)


def _source(scene: Scene, typed: str | None, targets: list[Creature]) -> Creature | None:
    """A player who hurts only their own creatures needs none."""
    needed = any(target.player != scene.actor.id for target in targets)
    if typed is not None and not scene.source(typed):
        if needed:
            authority.require_overseer(scene.fight, scene.actor, "deal damage that is nobody's doing")
        return None
    return _doer(scene, typed, "source", needed=needed)


def heal(scene: Scene, command: commands.Heal) -> None:
    targets = scene.living_targets(command.target)
    healer = _doer(scene, command.healer, "healer", needed=True)
    authority.require_may_heal(scene.fight, scene.actor, healer, targets)
    for target in targets:
        death.require_no_roll_owed(scene, target)
    terms = dice.parse_amount(ITEM_SIZES.get(fold(command.amount), command.amount))
    if command.item_dt is None and dice.with_open_counts(terms, 1) != terms:
        written = dice.spell(dice.with_open_counts(terms, 1))
        raise Refusal(
            f"That is a healing item, so give the item's DT too (item_dt). For plain dice, write {written}."
        )
    final_stand.spend_action(scene, healer, f"A last kindness to {names(targets)}.")
    if command.item_dt is not None:
        treater = healer or scene.own(None, "healer", lambda one: one.can_act and not one.is_horror)
        if not healer and (treater.is_horror or not treater.can_act):
            raise Refusal("Say who makes the item's check with the healer option.")
        _use_item(scene, treater, targets, terms, limits.within("a DT", command.item_dt, 1, limits.NUMBER))
        return
    roll = scene.roll(healer, "healing", terms, at=targets)
    for target in targets:
        mend(scene, target, roll, healer)


def _use_item(
    scene: Scene, treater: Creature, targets: list[Creature], size: dice.Expression, dt: int
) -> None:
    """The recipient rolls their own CM dice of the item's size; a failed Intellect check halves it."""
    patient = targets[0]
    if len(targets) > 1 or patient.is_horror:
        raise Refusal("A healing item treats one Hunter or ally. Name just one.")
    if size[0].count is not None:
        raise Refusal("Give the item's size alone, like d4. The recipient rolls their CM of them.")
    if patient.hp == patient.max_hp:
        raise Refusal(f"{patient.name} is at full HP. Keep the item.")
    if patient.items_used >= ITEMS_PER_REST:
        raise Refusal(f"{patient.name} has had {ITEMS_PER_REST} healing items. More need a /rest first.")
    if cause := patient.cause_of(Trait.NO_HEALING):
        raise Refusal(f"{cause} would waste the item. It has to end first.")
    patient.items_used += 1
    terms = dice.with_open_counts(size, max(1, patient.core_modifier))
    roll = scene.roll(None, "healing", terms, at=[patient])
    check = scene.check(treater, "treat", Attribute.INTELLECT, Threshold(dt), patient=patient)
    scene.tell(Checked(tag(treater), check))
    mend(scene, patient, roll, treater, halved=not check.success)


def _doer(scene: Scene, typed: str | None, option: str, *, needed: bool) -> Creature | None:
    """The creature behind damage or healing. The Overseer needs none."""
    if typed is None and (scene.by_overseer or not needed):
        return None
    return scene.own(typed, option, lambda creature: final_stand.has_action(scene, creature))


def names(targets: list[Creature]) -> str:
    return listed((target.name for target in targets if not target.hidden), "and", 4) or "the dark"
