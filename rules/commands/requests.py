"""What a player proposes and the Overseer allows or denies."""

from rules import authority
from rules.combat import attacks
from rules.commands.base import Command, Ruling, Scope, Who, find, find_own, find_status
from rules.context import Context
from rules.events import Decided, Requested
from rules.model.creature import Creature
from rules.model.fight import AimedAttack, Fight, Request
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
from rules.text import read_note
from rules.visibility.views import mention


class Treat(Command, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Who
    status: str
    how: str

    def apply(self, context: Context) -> None:
        fight, patient = context.fight, find(context, self.target)
        applied, how = find_status(patient, self.status), read_note(self.how, "a treatment")
        if context.by_overseer:
            applying.end(context, patient, applied, how)
            return
        helper = find_own(context, None, "creature", lambda creature: creature.can_act)
        refuse_if(authority.unable(helper))
        if any((r.creature, r.status) == (patient.id, applied.name) and not r.aimed for r in fight.requests):
            raise Refusal(
                f"The Overseer has yet to rule on treating {patient.name}'s {applied.name}. Wait for that."
            )
        fight.requests.append(Request(context.token(), patient.id, applied.name, how))
        context.tell(Requested(mention(patient), applied.name, how, None, mention(helper)))


class Decide(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    request: str
    allow: bool

    def apply(self, context: Context) -> None:
        fight = context.fight
        if not (request := next((r for r in fight.requests if r.token == self.request), None)):
            raise Refusal("That request has been settled. Nothing more is needed.")
        fight.requests.remove(request)
        creature, aimed = fight.creature(request.creature), request.aimed
        lapsed = _why_too_late(fight, creature, aimed) if aimed and self.allow else ""
        context.tell(
            Decided(mention(creature), request.status, aimed.attack if aimed else None, self.allow, lapsed)
        )
        if self.allow and not aimed:
            applying.end(context, creature, find_status(creature, request.status), request.how)
        elif self.allow and aimed:
            if aimed.attack in creature.attacks:
                creature.approvals = {**creature.approvals, aimed.attack.name: context.actor.id}
            if not lapsed:
                attacks.launch(context, creature, aimed)


def _why_too_late(fight: Fight, attacker: Creature, aimed: AimedAttack) -> str:
    """Its approval stands all the same."""
    standing = any(target and not target.dead for target in map(fight.find, aimed.targets))
    return attacks.why_not_launch(fight, attacker, aimed) or ("" if standing else "Its target is gone.")
