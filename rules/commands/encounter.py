"""The fight as a whole: who runs it, by which rules, and its end."""

from rules import authority, limits
from rules.actions import approvals
from rules.combat import party
from rules.commands.base import Command, Ruling, Scope
from rules.context import Context
from rules.death import reacting
from rules.events import CoOverseerSet, Dropped, Ended, HandedOver, NeverRevealed, RulesSet, Standing
from rules.model.homebrew import HorrorHp
from rules.refusal import Refusal
from rules.visibility import views
from rules.visibility.views import mention


class HandOver(Command, frozen=True):
    public, scope = True, Scope.PARTY
    user: int

    def apply(self, context: Context) -> None:
        fight = context.fight
        authority.require_overseer_or_manager(fight.overseer, context.actor, "hand over")
        if self.user == fight.overseer:
            raise Refusal("They are the Overseer already. Name someone else.")
        for creature in fight.creatures + fight.benched:  # what was allowed at this table still is
            allowed = [name for name, by in creature.approvals.items() if by == fight.overseer]
            if (creature.away or creature.player) == fight.overseer:  # their own needed no approval until now
                allowed += [ability.name for ability in creature.abilities if ability.takes_approval]
            creature.approvals = {**creature.approvals, **dict.fromkeys(allowed, self.user)}
        fight.overseer = self.user
        fight.co_overseers = [user for user in fight.co_overseers if user != self.user]
        context.tell(HandedOver(self.user))


class SetCoOverseer(Ruling, frozen=True):
    public, scope = True, Scope.PARTY
    user: int
    remove: bool = False

    def apply(self, context: Context) -> None:
        co_overseers = context.fight.co_overseers
        if self.remove:
            if self.user not in co_overseers:
                raise Refusal("They are not a co-Overseer. Name one who is.")
            co_overseers.remove(self.user)
        else:
            if self.user in (context.fight.overseer, *co_overseers):
                raise Refusal("They oversee this table already. Name someone else.")
            co_overseers.append(self.user)
            limits.room_for(len(co_overseers), limits.CO_OVERSEERS, "co-Overseers")
        context.tell(CoOverseerSet(self.user, self.remove))


class SetRules(Ruling, frozen=True):
    public = only_looks = True
    changes: dict[str, bool | HorrorHp]
    reminder_hours: float | None = None

    def apply(self, context: Context) -> None:
        fight = context.fight
        old_rules, old_hours = fight.rules, fight.reminder_hours
        fight.rules = fight.rules.changed(self.changes)
        if self.reminder_hours is not None:
            if not 0 <= self.reminder_hours <= limits.REMINDER_HOURS:
                raise Refusal(f"Give reminder_hours from 0 (off) to {limits.REMINDER_HOURS}.")
            fight.reminder_hours = float(self.reminder_hours)
        context.tell(RulesSet(fight.rules, fight.reminder_hours, (old_rules, old_hours)))


class End(Ruling, frozen=True):
    public = True
    is_unattended: bool = False  # its channel is gone, so nobody could react to a waiting hit or undo it

    def apply(self, context: Context) -> None:
        fight = context.fight
        while waiting := next((prompt for prompt in fight.waiting if prompt.blow), None):
            if self.is_unattended:
                fight.waiting.remove(waiting)
                context.tell(Dropped(mention(fight.creature(waiting.creature)), waiting.kind))
            else:
                reacting.let_land(context, waiting)
        standings = (Standing(mention(c), c.state, views.health(fight, c), c.totals) for c in fight.creatures)
        context.tell(Ended(fight.name, fight.round, tuple(standings)))
        if hidden := tuple(mention(c) for c in fight.creatures if c.hidden and not c.dead):
            context.tell(NeverRevealed(hidden))
        party.set_award_aside(context)
        returning = [hunter for hunter in fight.benched if not hunter.is_copy]
        party.end_fight(fight, context.token())
        for hunter in returning:
            approvals.ask(context, hunter, hunter.abilities)
        party.tell_who_ails(context)
