"""Letting a waiting hit land, and the Overseer's word on one."""

from rules.commands.base import Command, Ruling, Scope, Who, find, find_own
from rules.context import Context
from rules.death import reacting
from rules.model.fight import Awaited
from rules.refusal import Refusal, refuse_if


class TakeHit(Command, frozen=True):
    """Lets a hit land without a reaction."""

    public, scope = True, Scope.ANYWHERE
    creature: int

    def apply(self, context: Context) -> None:
        target = find_own(context, self.creature, "creature")
        if not (prompt := context.fight.prompt(target, Awaited.REACTION)):
            raise Refusal(f"No hit is waiting for {target.name}.")
        reacting.let_land(context, prompt)


class AmendHit(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Who
    how: reacting.Change

    def apply(self, context: Context) -> None:
        target = find(context, self.target)
        refuse_if(reacting.why_not_change(context.fight, target, self.how))
        reacting.change(context, target, self.how)
