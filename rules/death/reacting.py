"""Negating, halving and sparing a hit: by a reaction, or by the Overseer's word."""

from enum import StrEnum

from msgspec.structs import replace

from rules import authority
from rules.actions import costs, readiness
from rules.context import Context
from rules.death import hitting
from rules.events import HitChanged
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Prompt
from rules.refusal import Refusal
from rules.visibility import views
from rules.visibility.views import mention, mention_if_any


class Change(StrEnum):
    NEGATE = "negate"
    HALVE = "halve"
    SPARE = "spare"


def react(context: Context, user: Creature, ability: Ability, target: Creature) -> None:
    fight = context.fight
    hit = None if fight.prompt(target, Awaited.REACTION) else fight.hit_on(target)
    if not (fight.prompt(target, Awaited.REACTION) or hit):
        raise Refusal(f"There is no hit on {target.name} to {ability.effect}. It is offered when one lands.")
    context.heed(
        user,
        *readiness.objections(
            fight, readiness.as_the_hit_came(user, hit if user is target else None), ability
        ),
        f"The Overseer has not allowed {ability.name}."
        if authority.needs_approval(fight, user, ability)
        else None,
        f"The moment to react to that hit on {target.name} has passed." if hit and not hit.is_open else None,
        f"{user.name} could not act when that hit came."
        if hit and user is target and not hit.could_act
        else None,
    )
    user.spend_charge(ability)
    costs.spend(fight, user, ability.cost)
    change(context, target, Change(ability.effect or ""), user, ability.name)


def why_not_change(fight: Fight, target: Creature, how: Change) -> str | None:
    waiting, hit = fight.prompt(target, Awaited.REACTION), fight.hit_on(target)
    if not waiting and not hit:
        return f"There is no hit on {target.name} left to amend. Use /undo or /edit."
    if how is Change.SPARE and not (
        target.makes_death_rolls and (waiting or target.dead or (hit and hit.ward))
    ):
        return f"That hit did not kill {target.name} outright, so there is nothing to spare."
    return None


def change(
    context: Context, target: Creature, how: Change, by: Creature | None = None, ability: str = ""
) -> None:
    fight, told_at = context.fight, len(context.events)
    if waiting := fight.prompt(target, Awaited.REACTION):
        fight.waiting.remove(waiting)
        blow = waiting.blow
    else:
        hit = fight.hit_on(target)
        assert hit
        hitting.take_back(context, target, hit)
        blow, context.has_hit = hit.blow, True  # the other targets of that hit can still be amended
    assert blow
    health = views.health(fight, target) if how is Change.NEGATE else None
    dropped = (blow.applied.name,) if blow.applied and how is Change.NEGATE else ()
    context.events.insert(
        told_at, HitChanged(mention(target), how, mention_if_any(by), ability, health, dropped)
    )
    if how is not Change.NEGATE:
        changed = hitting.halved(blow) if how is Change.HALVE else replace(blow, spare=True)
        hitting.land(context, target, changed, is_open=False)


def let_land(context: Context, prompt: Prompt, *, is_open: bool = False) -> None:
    assert prompt.blow
    context.fight.waiting.remove(prompt)
    context.has_hit = True  # it is part of the hit that has landed on the others
    hitting.land(context, context.fight.creature(prompt.creature), prompt.blow, is_open=is_open)


def reconsider(context: Context) -> None:
    """A hit waits only while it would fell someone who can still react."""
    fight = context.fight
    while stale := next(
        (
            p
            for p in fight.waiting
            if p.blow and not hitting.must_wait(fight, fight.creature(p.creature), p.blow)
        ),
        None,
    ):
        let_land(context, stale, is_open=True)
