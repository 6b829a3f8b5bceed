"""Death rolls, stabilizing, the Final Stand and reviving."""

from rules import authority, limits
from rules.actions import costs
from rules.attributes import read_attribute
from rules.combat import party, turns, walking
from rules.commands.base import (
    Command,
    Deed,
    Ruling,
    Scope,
    Who,
    find,
    find_own,
    names_a_secret_sheet,
    read_dt,
)
from rules.context import Context
from rules.death import dying, final_stand, stabilizing
from rules.death.stabilizing import MEANS
from rules.dice import Mode
from rules.events import Revived
from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.fight import FINAL_STAND, Awaited, FinalTerms, Prompt
from rules.refusal import Refusal, refuse_if
from rules.text import listed, namesakes, read_note
from rules.visibility import views
from rules.visibility.views import mention

_NEXT_STEP = {
    Awaited.FINAL_TERMS: "The Overseer sets its terms first, with /finalstand set.",
    Awaited.FINAL_ROLL: "The final roll comes first: /finalstand roll.",
    Awaited.FINAL_ACTION: "The roll is made. What is left is the action: /finalstand act.",
}


class DeathRoll(Command, frozen=True):
    """The owed roll; else the one that ends their turn; else an extra one."""

    public, scope = True, Scope.ANYWHERE
    hunter: Who | None = None

    def apply(self, context: Context) -> None:
        fight, actor = context.fight, context.actor
        owing = [
            prompt.creature
            for prompt in fight.waiting
            if prompt.kind is Awaited.DEATH_ROLL
            and (context.by_overseer or fight.answerer(prompt) == actor.id)
        ]
        hunter = find_own(context, self.hunter, "hunter", lambda c: c.id == owing[0] if owing else c.downed)
        refuse_if(dying.why_not_downed(hunter, "so there is no death roll to make"))
        if fight.prompt(hunter, Awaited.DEATH_ROLL) or not fight.begun:
            dying.roll(context, hunter)
        elif fight.turn_of(hunter):
            refuse_if(turns.why_not_end_turn(fight))
            turns.end_turn(context, rolls_unasked=True)
        else:
            authority.require_overseer(fight, actor, "call a death roll that is not owed")
            dying.roll(context, hunter)


class Stabilize(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Who
    means: str = "check"
    helper: Who | None = None
    roll: Mode = Mode.NORMAL

    @property
    def deed(self) -> str:
        return f"stabilize ({self.means})"

    def apply(self, context: Context) -> None:
        fight, patient = context.fight, find(context, self.target)
        refuse_if(dying.why_not_downed(patient, "so there is nothing to stabilize"))
        if self.means not in MEANS:
            raise Refusal(f"Give means as {listed(MEANS)}.")
        helper = self._helper(context)
        context.heed(helper or patient, stabilizing.why_not_be_stabilized(fight, patient, self.means))
        if helper:
            refuse_if(None if final_stand.has_action(fight, helper) else dying.why_not_alive(helper))
            refuse_if(
                f"{patient.name} can't stabilize themselves. Someone else has to."
                if helper is patient
                else None
            )
            context.heed(helper, stabilizing.why_not_stabilize(fight, helper))
            walking.approach(context, helper, [patient])
            costs.spend(fight, helper, Cost.ACTION)
            final_stand.spend_action_on(context, helper, "kindness to", [patient])
            if turn := fight.turn_of(helper):
                turn.tried_stabilizing = True
        stabilizing.stabilize(context, patient, helper, self.means, self.roll)

    def _helper(self, context: Context) -> Creature | None:
        """Who spends the action. The Overseer needs to name nobody unless there is a roll."""
        if not context.by_overseer or self.helper is not None:
            return find_own(
                context,
                self.helper,
                "helper",
                lambda c: not authority.unable_even_at_the_last(context.fight, c),
            )
        if (current := context.fight.current) and current.can_act and not current.is_enemy:
            return current
        if self.means == "check":
            raise Refusal("Say who makes the check with the helper option of /stabilize.")
        return None


class SetTerms(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    attribute: str
    dt: int
    limits: str
    hunter: Who | None = None

    def apply(self, context: Context) -> None:
        stand = _open_stand(context, self.hunter, Awaited.FINAL_TERMS, Awaited.FINAL_ROLL)
        terms = FinalTerms(read_attribute(self.attribute), read_dt(self.dt), read_note(self.limits, "limits"))
        final_stand.set_terms(context, stand, terms)


class FinalRoll(Command, frozen=True):
    public, scope = True, Scope.ANYWHERE
    hunter: Who | None = None

    def apply(self, context: Context) -> None:
        final_stand.roll(context, _open_stand(context, self.hunter, Awaited.FINAL_ROLL))


class FinalAct(Command, frozen=True):
    public, scope = True, Scope.ANYWHERE
    action: str
    hunter: Who | None = None

    def apply(self, context: Context) -> None:
        hunter = context.fight.creature(_open_stand(context, self.hunter, Awaited.FINAL_ACTION).creature)
        final_stand.spend_action(context, hunter, read_note(self.action, "an action"))


def _open_stand(context: Context, who: Who | None, *stages: Awaited) -> Prompt:
    stands = [prompt for prompt in context.fight.waiting if prompt.kind in FINAL_STAND]
    if not stands:
        raise Refusal("No Final Stand is open. One opens when a Hunter dies.")
    ready = [stand for stand in stands if stand.kind is stages[0]] or stands
    hunter = find_own(context, who, "hunter", lambda c: any(stand.creature == c.id for stand in ready))
    if not (stand := context.fight.prompt(hunter, *FINAL_STAND)):
        raise Refusal(f"{hunter.name} has no Final Stand open.")
    if stand.kind not in stages:
        raise Refusal(_NEXT_STEP[stand.kind])
    return stand


class Revive(Ruling, frozen=True):
    scope = Scope.ANYWHERE
    target: Who
    hp: int = 1

    def apply(self, context: Context) -> None:
        benched = namesakes(str(self.target), context.fight.benched, lambda hunter: hunter.name)
        creature = benched[0] if benched else find(context, self.target)
        if not creature.dead:
            raise Refusal(f"{creature.name} is alive. Use /heal, or /edit to correct HP.")
        creature.dead, creature.totals.final_stand = False, ""
        creature.set_hp(limits.within("HP", self.hp, 1, creature.max_hp))
        dying.cancel_waiting(context, creature)
        context.tell(Revived(mention(creature), views.health(context.fight, creature)))
        if benched:
            party.unbench(context, creature)

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context)
