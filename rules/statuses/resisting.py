"""Checks that statuses decide or are ended by: resisting, and escaping a grapple."""

from msgspec.structs import replace

from rules import authority
from rules.actions import costs
from rules.attributes import Attribute
from rules.context import Context
from rules.events import EscapeAwaited, EscapeRolled, Resisted
from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.sheet import AppliedStatus
from rules.refusal import Refusal
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import Check, Threshold, mention

SENSES = ("sight", "hearing")


def foregone(creature: Creature, sense: str | None) -> tuple[bool, str] | None:
    """The outcome of a check that a status decides without a roll, and that status."""
    deciding = {"sight": ((Trait.BLIND, False), (Trait.UNSEEN, True)), "hearing": ((Trait.DEAF, False),)}
    for trait, success in deciding.get(sense or "", ()):
        if cause := creature.cause_of(trait):
            return success, cause
    return None


def offer_resistance(context: Context, bearer: Creature, applied: AppliedStatus) -> None:
    if not applied.status.resist:
        return
    if applied.threshold is None:
        context.wait_for(Awaited.THRESHOLD, bearer, applied.name)
    elif context.fight.rules.players_roll_resistance and bearer.player:
        context.wait_for(Awaited.RESISTANCE, bearer, applied.name)
    else:
        roll_resistance(context, bearer, applied)


def roll_resistance(context: Context, bearer: Creature, applied: AppliedStatus) -> None:
    assert applied.status.resist
    assert applied.threshold is not None
    check = context.check(
        bearer, f"resist {applied.name}", applied.status.resist, Threshold(applied.threshold)
    )
    check = replace(check, against=views.threshold(applied))
    context.tell(Resisted(mention(bearer), applied.name, check))
    if check.success:
        applying.detach(context, bearer, applied)


def reconsider(context: Context) -> None:
    """Takes up again each waiting check whose status has been changed or replaced since."""
    for prompt in [prompt for prompt in context.fight.waiting if prompt.status]:
        bearer = context.fight.creature(prompt.creature)
        applied = bearer.status_named(prompt.status)
        assert applied, "a prompt leaves with its status"
        if prompt.to_escape:
            if not bearer.can_act:
                context.fight.waiting.remove(prompt)
            elif applied.threshold is not None or applied.source:
                context.fight.waiting.remove(prompt)
                _struggle(context, bearer, applied)
        elif not applied.status.resist or (applied.threshold is None) != (prompt.kind is Awaited.THRESHOLD):
            context.fight.waiting.remove(prompt)
            offer_resistance(context, bearer, applied)


def why_nothing_to_escape(fight: Fight, held: Creature) -> str | None:
    if not held.status_with(Trait.HELD):
        return f"{held.name} is not Grappled, so there is nothing to escape."
    is_waiting = fight.prompt(held, Awaited.THRESHOLD, Awaited.RESISTANCE)
    return f"{held.name} is already waiting on a check. Settle that first." if is_waiting else None


def why_not_escape(fight: Fight, held: Creature) -> str | None:
    turn = fight.turn_of(held)
    return (
        authority.unable(held)
        or costs.why_not_spend(fight, held, Cost.ACTION)
        or authority.out_of_turn(fight, held)
        or authority.second_try(bool(turn and turn.tried_escaping), "escape")
    )


def try_to_escape(context: Context, held: Creature) -> None:
    grapple = held.status_with(Trait.HELD)
    assert grapple
    costs.spend(context.fight, held, Cost.ACTION)
    if turn := context.fight.turn_of(held):
        turn.tried_escaping = True
    if grapple.source or grapple.threshold is not None:
        _struggle(context, held, grapple)
    elif held.hidden:
        raise Refusal("Give the grapple a DT first, with /status edit.")
    else:
        context.tell(EscapeAwaited(mention(held)))
        context.wait_for(Awaited.THRESHOLD, held, grapple.name, to_escape=True)


def _struggle(context: Context, held: Creature, grapple: AppliedStatus) -> None:
    """Opposed Strength, where a tie holds; with no grappler, a check against the DT."""
    strength, hold = Attribute.STRENGTH, None
    if grappler := context.fight.find(grapple.source):
        rolled = context.check_roll(held, "escape", held.modifier(strength))
        hold = context.check_roll(grappler, "hold", grappler.modifier(strength))
        check = Check(strength, rolled, None, rolled.total > hold.total, rolled.roll.critical)
    else:
        check = context.check(held, "escape", strength, views.threshold(grapple))
    context.tell(EscapeRolled(mention(held), check, views.mention_if_any(grappler), hold))
    if check.success:
        applying.detach(context, held, grapple)
