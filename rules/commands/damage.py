"""Damage and healing with no roll to hit."""

from collections.abc import Sequence
from functools import partial

from rules import authority, dice
from rules.actions import costs
from rules.combat import walking
from rules.commands.base import Deed, Scope, Who, Whom, find_living, find_own, means_nobody, read_dt
from rules.commands.statuses import prepare_for_each
from rules.context import Context
from rules.death import damage, dying, final_stand, hitting
from rules.dice import Expression
from rules.input.fields import read_materials
from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.sheet import AppliedStatus
from rules.refusal import Refusal, refuse_if
from rules.text import fold

ITEM_SIZES = {"bandage": "d4"}


class Damage(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Whom
    amount: str
    type: str | None = None
    status: str | None = None
    source: Who | None = None
    spare: bool = False
    dt: int | None = None
    material: str | None = None

    @property
    def deed(self) -> str:
        return " ".join(
            filter(None, ("deal", self.amount, self.type, self.material and f"with {self.material}"))
        )

    def apply(self, context: Context) -> None:
        fight, homebrew = context.fight, context.homebrew
        if self.status or self.spare:
            authority.require_overseer(fight, context.actor, "add a status or spare a Hunter")
        if self.dt is not None and not self.status:
            raise Refusal("A dt is for the check that ends a status. Give a status too, or leave it out.")
        targets = find_living(context, self.target)
        source = self._source(context, targets)
        if (
            source
            and not context.by_overseer
            and any(target.player != context.actor.id for target in targets)
        ):
            _heed_for_a_player(context, source, authority.why_not_hit(fight, context.actor, targets))
        material = read_materials(self.material or "")
        terms = homebrew.amount(self.amount, homebrew.damage_type(self.type) if self.type else "")
        prepared: Sequence[AppliedStatus | None] = [None] * len(targets)
        if self.status:
            prepared = prepare_for_each(context, targets, homebrew.status(self.status), self.source, self.dt)
        dealer = source
        if context.by_overseer and self.source is None and not any(target.is_enemy for target in targets):
            dealer = fight.acting_enemy
        final_stand.spend_action_on(context, source, "blow at", targets)
        roll = context.roll(source, "damage", terms, at=targets)
        for target, applied in zip(targets, prepared, strict=True):
            hitting.hit(context, target, roll, applied, dealer=dealer, spare=self.spare, material=material)

    def _source(self, context: Context, targets: list[Creature]) -> Creature | None:
        """A player who hurts only their own creatures needs none."""
        needed = any(target.player != context.actor.id for target in targets)
        if not means_nobody(context, self.source):
            return _doer(context, self.source, "source", needed=needed)
        if needed:
            authority.require_overseer(context.fight, context.actor, "deal damage that is nobody's doing")
        return None


class Heal(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Whom
    amount: str
    item_dt: int | None = None
    healer: Who | None = None
    barrier: bool = False

    @property
    def deed(self) -> str:
        means = (
            "give a barrier of" if self.barrier else "heal" if self.item_dt is None else "use a healing item,"
        )
        return f"{means} {self.amount}"

    def apply(self, context: Context) -> None:
        targets = find_living(context, self.target)
        healer = _doer(context, self.healer, "healer", needed=True)
        if self.barrier and self.item_dt is not None:
            raise Refusal("A barrier is no healing item, so leave item_dt out.")
        if healer and not context.by_overseer:
            _heed_for_a_player(context, healer, authority.why_not_heal(context.fight, context.actor, targets))
        for target in () if self.barrier else targets:
            context.heed(healer or target, dying.why_not_help(context.fight, target))
        terms = dice.parse_amount(ITEM_SIZES.get(fold(self.amount), self.amount))
        final_stand.spend_action_on(context, healer, "kindness to", targets)
        if self.item_dt is not None:
            _use_item(context, healer, targets, terms, read_dt(self.item_dt))
            return
        if (plain := dice.with_open_counts(terms, 1)) != terms and not self.barrier:
            raise Refusal(
                f"That is a healing item, so give item_dt too. For plain dice, write {dice.spell(plain)}."
            )
        roll = context.roll(healer, "barrier" if self.barrier else "healing", plain, at=targets)
        for target in targets:
            if self.barrier:
                damage.shield(context, target, roll)
            else:
                damage.heal(context, target, roll, healer)


def _heed_for_a_player(context: Context, doer: Creature, about_targets: str | None) -> None:
    """Damage and healing are bookkeeping, which spends nothing. But a player's is their creature's doing."""
    if doer.dead and not final_stand.has_action(context.fight, doer):
        refuse_if(dying.why_not_alive(doer))
    context.heed(doer, authority.unable_even_at_the_last(context.fight, doer), about_targets)


def _use_item(
    context: Context, healer: Creature | None, targets: list[Creature], size: Expression, dt: int
) -> None:
    treater = healer or find_own(context, None, "healer", lambda one: one.can_act and not one.is_enemy)
    if not healer and (treater.is_enemy or not treater.can_act):
        raise Refusal("Say who makes the item's check with the healer option.")
    if len(targets) > 1 or targets[0].is_enemy:
        raise Refusal("A healing item treats one Hunter or ally. Name just one.")
    if size[0].count is not None:
        raise Refusal("Give the item's size alone, like d4. The recipient rolls their CM of them.")
    cost = None if treater.dead else costs.why_not_spend(context.fight, treater, Cost.ACTION)
    context.heed(treater, damage.why_not_use_item(targets[0]), cost)
    walking.approach(context, treater, targets)
    costs.spend(context.fight, treater, Cost.ACTION)
    damage.use_item(context, treater, targets[0], size, dt)


def _doer(context: Context, who: Who | None, option: str, *, needed: bool) -> Creature | None:
    """The creature behind damage or healing. The Overseer needs none."""
    if who is None and (context.by_overseer or not needed):
        return None
    return find_own(context, who, option, partial(final_stand.has_action, context.fight))
