"""Beginning, ending a turn, standing, sprinting, and picking up a weapon."""

from rules import authority
from rules.combat import movement, turns
from rules.commands.base import Command, Deed, Ruling, Scope, Who, find, find_own
from rules.context import Context
from rules.death import dying, reacting
from rules.events import PickedUp, Skipped
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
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
        prompt = context.fight.waiting[0]
        context.tell(Skipped(mention(context.fight.creature(prompt.creature)), prompt.kind))
        if prompt.blow:
            reacting.let_land(context, prompt)
        else:
            context.fight.waiting.remove(prompt)


class Stand(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    creature: Who | None = None

    @property
    def deed(self) -> str:
        return "stand up"

    def apply(self, context: Context) -> None:
        creature = find_own(context, self.creature, "creature", lambda one: one.status_with(Trait.PRONE))
        if not creature.status_with(Trait.PRONE):
            raise Refusal(f"{creature.name} is not Prone, so there is no need to stand.")
        context.heed(creature, movement.why_not_stand(context.fight, creature))
        movement.stand(context, creature)


class Sprint(Deed, frozen=True):
    public = True
    creature: Who | None = None

    @property
    def deed(self) -> str:
        return "sprint"

    def apply(self, context: Context) -> None:
        creature = find_own(context, self.creature, "creature")
        refuse_if(dying.why_not_alive(creature))
        refuse_if(None if context.fight.begun else "Feet are not counted before the fight begins. Use /move.")
        refuse_if(f"{creature.name} is sprinting already." if creature.is_sprinting else None)
        context.heed(creature, movement.why_not_sprint(context.fight, creature))
        movement.sprint(context, creature)


class PickUp(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    creature: Who | None = None

    @property
    def deed(self) -> str:
        return "pick up their weapon"

    def apply(self, context: Context) -> None:
        fight = context.fight
        creature = find_own(context, self.creature, "creature", lambda one: one.status_with(Trait.NO_WEAPON))
        if not (disarmed := creature.status_with(Trait.NO_WEAPON)):
            raise Refusal(f"{creature.name} is not Disarmed, so there is nothing to pick up.")
        context.heed(creature, authority.unable(creature), authority.out_of_turn(fight, creature))
        applying.detach(context, creature, disarmed)
        creature.weapon_unready = fight.begun
        context.tell(PickedUp(mention(creature), is_ready=not fight.begun))
