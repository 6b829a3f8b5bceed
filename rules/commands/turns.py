"""Beginning, ending a turn, and moving."""

from rules import authority, limits
from rules.combat import movement, turns
from rules.commands.base import Command, Ruling, Scope, Who, find, find_own
from rules.context import Context
from rules.events import Skipped
from rules.refusal import Refusal, refuse_if
from rules.statuses.table import Trait
from rules.visibility.views import mention


class Begin(Ruling, frozen=True):
    public = True

    def apply(self, context: Context) -> None:
        refuse_if(turns.why_not_begin(context.fight))
        turns.begin(context)


class Next(Command, frozen=True):
    public = True
    to: Who | None = None

    def apply(self, context: Context) -> None:
        fight, chosen = context.fight, None
        refuse_if(turns.why_not_end_turn(fight))
        assert fight.current
        authority.require_control(fight, context.actor, fight.current)
        if self.to is not None:
            authority.require_overseer(fight, context.actor, "hand the turn to someone")
            chosen = find(context, self.to)
            refuse_if(turns.why_not_hand_to(fight, chosen))
        turns.end_turn(context, hand_to=chosen)


class Skip(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE

    def apply(self, context: Context) -> None:
        if not context.fight.waiting:
            raise Refusal("No roll or ruling is being waited for. /next ends a turn.")
        prompt = context.fight.waiting.pop(0)
        context.tell(Skipped(mention(context.fight.creature(prompt.creature)), prompt.kind))


class Stand(Command, frozen=True):
    public, scope = True, Scope.ANYWHERE
    creature: Who | None = None

    def apply(self, context: Context) -> None:
        creature = find_own(context, self.creature, "creature", lambda one: one.status_with(Trait.PRONE))
        refuse_if(movement.why_not_stand(context.fight, creature, by_overseer=context.by_overseer))
        movement.stand(context, creature)


class Move(Command, frozen=True):
    public = True
    feet: int
    creature: Who | None = None

    def apply(self, context: Context) -> None:
        creature = find_own(context, self.creature, "creature")
        limits.within("feet", self.feet, 1, limits.NUMBER)
        refuse_if(movement.why_not_move(context.fight, creature, self.feet, by_overseer=context.by_overseer))
        movement.move(context, creature, self.feet)
