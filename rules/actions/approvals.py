"""Asking the Overseer about an ability when it is saved or its Hunter joins, rather than in mid-turn."""

from collections.abc import Iterable

from rules import authority
from rules.context import Context
from rules.events import ApprovalAsked
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Fight, Request
from rules.visibility.views import mention


def ask(context: Context, creature: Creature, abilities: Iterable[Ability]) -> None:
    """A creature has one such request. A change gets a new token, so that nothing is allowed unseen."""
    fight = context.fight
    if creature.is_enemy or fight.sits_out(creature):
        return
    old = next(
        (request for request in fight.requests if request.creature == creature.id and request.abilities), None
    )
    new = {ability.name for ability in abilities if authority.needs_approval(fight, creature, ability)}
    names = new | set(old.abilities if old else ())
    pending = tuple(
        a for a in creature.abilities if a.name in names and authority.needs_approval(fight, creature, a)
    )
    if old and not new and len(pending) == len(old.abilities):
        return
    if old:
        fight.requests.remove(old)
    if pending:
        fight.requests.append(Request(context.token(), creature.id, abilities=tuple(a.name for a in pending)))
        context.tell(ApprovalAsked(mention(creature), pending))


def grant(fight: Fight, creature: Creature, names: Iterable[str]) -> None:
    creature.approvals = {**creature.approvals, **dict.fromkeys(names, fight.overseer)}
