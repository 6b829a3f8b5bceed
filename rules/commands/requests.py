"""What a player proposes and the Overseer allows or denies."""

import msgspec
from msgspec.structs import replace

from rules import authority
from rules.actions import approvals, readiness
from rules.authority import Actor
from rules.combat import abilities, absence, walking
from rules.commands.base import Command, Deed, Ruling, Scope, Who, find, find_own, find_status
from rules.context import Context
from rules.death import damage, dying
from rules.events import Decided, Pleaded, Requested
from rules.model.creature import Creature
from rules.model.fight import Plea, Request
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
from rules.text import read_note
from rules.visibility.views import mention


class Treat(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Who
    status: str
    how: str

    @property
    def deed(self) -> str:
        return f"treat {self.status} (“{self.how}”)"

    def apply(self, context: Context) -> None:
        fight, patient = context.fight, find(context, self.target)
        applied, how = find_status(patient, self.status), read_note(self.how, "a treatment")
        helper = None if context.by_overseer else find_own(context, None, "creature", lambda c: c.can_act)
        refuse_if(dying.why_not_alive(helper) if helper else None)
        context.heed(
            helper or patient, authority.unable(helper) if helper else None, damage.why_not_touch(patient)
        )
        if helper:
            walking.approach(context, helper, [patient])
        if not helper or context.is_allowed:
            applying.end(context, patient, applied, how)
            return
        if any((r.creature, r.status) == (patient.id, applied.name) and not r.aimed for r in fight.requests):
            raise Refusal(
                f"The Overseer has yet to rule on treating {patient.name}'s {applied.name}. Wait for that."
            )
        fight.requests.append(Request(context.token(), patient.id, applied.name, how))
        context.tell(Requested(mention(patient), applied.name, how, None, mention(helper)))


def plea_of(actor: Actor, deed: Deed) -> Plea:
    return Plea(actor.id, type(deed).__name__, msgspec.json.encode(deed).decode())


def deed_in(plea: Plea) -> Deed:
    try:
        return msgspec.json.decode(plea.options, type=Deed.kinds[plea.command])
    except (KeyError, msgspec.DecodeError):
        raise Refusal("That was asked of an older version of the bot. Send the command again.") from None


def rehearse(context: Context, actor: Actor, deed: Command) -> Context:
    """To learn which rules a player's command breaks, and whom it names. What nobody can allow is refused."""
    trial = context.rehearsal(actor)
    absence.come_back(trial)
    deed.apply(trial)
    return trial


class AskToBend(Command, frozen=True):
    public, scope = True, Scope.PARTY
    plea: Plea

    def apply(self, context: Context) -> None:
        fight, deed = context.fight, deed_in(self.plea)
        refuse_if(
            f"The fight is over, so it is too late to {deed.deed}."
            if fight.ended and deed.scope is Scope.FIGHT
            else None
        )
        trial = rehearse(context, context.actor, deed)
        bent, named = trial.bent, trial.named
        if not bent:
            raise Refusal("No rule stands in the way now. Send the command again.")
        who = bent[0].who
        fight.requests = [r for r in fight.requests if not (r.plea and r.creature == who.id)]
        fight.requests.append(
            Request(context.token(), who.id, plea=replace(self.plea, user=context.actor.id))
        )
        targets = tuple(dict.fromkeys(mention(creature) for creature in named if creature.id != who.id))
        context.tell(Pleaded(who, deed.deed, targets, tuple(event.rule for event in bent)))


class Decide(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    request: str
    allow: bool

    def apply(self, context: Context) -> None:
        fight = context.fight
        if not (request := next((r for r in fight.requests if r.token == self.request), None)):
            raise Refusal("That request has been settled. Nothing more is needed.")
        fight.requests.remove(request)
        creature, aimed, plea = fight.creature(request.creature), request.aimed, request.plea
        lapsed = _why_too_late(context, creature, request) if self.allow else ""
        ability = aimed.ability if aimed else None
        context.tell(
            Decided(
                mention(creature), request.status, ability, self.allow, lapsed, request.abilities, bool(plea)
            )
        )
        if not self.allow:
            return
        if request.abilities:
            approvals.grant(fight, creature, request.abilities)
        elif aimed:
            approvals.grant(
                fight, creature, [aimed.ability.name] if aimed.ability in creature.abilities else []
            )
            approvals.ask(context, creature, [])
            if not lapsed:
                context.heed(creature, *readiness.objections(fight, creature, aimed.ability))
                if not aimed.ability.area and not aimed.at_random:
                    targets = list(filter(None, map(fight.find, aimed.targets)))
                    walking.come_within_reach(context, creature, aimed.ability, targets)
                abilities.use(context, creature, aimed)
        elif not plea:
            applying.end(context, creature, find_status(creature, request.status), request.how)
        elif not lapsed:
            overseer, context.actor, context.is_allowed = context.actor, Actor(plea.user), True
            deed_in(plea).apply(context)
            context.actor = overseer


def _why_too_late(context: Context, creature: Creature, request: Request) -> str:
    """An ability's approval stands all the same."""
    fight = context.fight
    if aimed := request.aimed:
        if not any(target and not target.dead for target in map(fight.find, aimed.targets)):
            return "Its target is gone."
        return (
            abilities.why_impossible(fight, creature, aimed)
            or authority.unable_even_at_the_last(fight, creature)
            or ""
        )
    try:
        if request.plea:
            rehearse(context, Actor(request.plea.user), deed_in(request.plea))
    except Refusal as refusal:
        return str(refusal)
    return ""
