"""Putting a status on a creature and taking it off."""

from msgspec.structs import replace

from rules import limits
from rules.context import Context
from rules.events import StatusApplied, StatusEnded, StatusIgnored
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.sheet import AppliedStatus
from rules.refusal import Refusal
from rules.statuses.table import PRONE, Status, Trait
from rules.visibility import views
from rules.visibility.views import mention


def prepare(
    target: Creature, status: Status, source: Creature | None, dt: int | None = None
) -> AppliedStatus:
    """Fixes the threshold: the DT, else the source's CT."""
    if dt is not None or status.hostile:
        status = made_resistible(status)
    if source and cannot_hold(source, target, status):
        raise Refusal(f"{source.name} can't hold {target.name}. Name another source, or give a dt.")
    applied = AppliedStatus(status, source.id if source else None, dt, ticked_on=target.turns)
    if dt is None and source and source.ct is not None:
        applied.threshold, applied.threshold_is_secret = source.ct, source.has_secret_numbers
    start_counting(target, applied)
    return applied


def as_one_batch(context: Context, each: list[AppliedStatus]) -> list[AppliedStatus]:
    for applied in each if each[1:] else ():
        applied.batch = f"{context.command_id:x}" if applied.threshold is None else None
    return each


def batch_of(fight: Fight, bearer: Creature, applied: AppliedStatus) -> list[tuple[Creature, AppliedStatus]]:
    """Everyone who got the status with this bearer and has no DT for it yet."""
    if not applied.batch:
        return [(bearer, applied)]
    return [
        (creature, other)
        for creature in fight.creatures
        for other in creature.statuses
        if (other.batch, other.name) == (applied.batch, applied.name)
    ]


def set_threshold(context: Context, bearer: Creature, applied: AppliedStatus, dt: int) -> None:
    """A DT that the bot has asked for serves the whole batch."""
    fight, asked = context.fight, (Awaited.THRESHOLD, bearer.id, applied.name)
    is_asked = any((prompt.kind, prompt.creature, prompt.status) == asked for prompt in fight.waiting)
    for _, each in batch_of(fight, bearer, applied) if is_asked else [(bearer, applied)]:
        each.threshold, each.threshold_is_secret, each.keeper, each.batch = dt, False, None, None


def require_use_for_dt(status: Status, *, has_source: bool) -> None:
    if status.resist or (Trait.HELD in status.traits and not has_source):
        return
    if Trait.HELD in status.traits:
        raise Refusal("An escape is rolled against the grappler, so a dt does nothing. Leave it out.")
    raise Refusal(
        f"No check ends {status.name} here, so a dt does nothing. Leave it out, or give /status add a resist."
    )


def cannot_hold(source: Creature, target: Creature, status: Status) -> bool:
    is_unable = source is target or not source.hp or source.status_with(Trait.INTANGIBLE) is not None
    return Trait.HELD in status.traits and is_unable


def made_resistible(status: Status) -> Status:
    """A boon such as Invisible takes a check only once it has a DT or is hostile."""
    if status.resist_if_hostile and not status.turns:
        return replace(status, resist=status.resist_if_hostile)
    return status


def start_counting(bearer: Creature, applied: AppliedStatus) -> None:
    turns = applied.status.turns or None
    applied.ticks_left = turns if applied.status.counts_ticks else None
    applied.last_turn = bearer.turns + turns if turns and not applied.status.counts_ticks else None


def immunity(target: Creature, status: Status) -> str | None:
    return target.cause_of(Trait.INTANGIBLE) if Trait.HELD in status.traits else None


def attach(context: Context, target: Creature, applied: AppliedStatus) -> bool:
    """Applies the status, in place of an older one of its name. False if it did not take."""
    traits, old = applied.status.traits, target.status_named(applied.name)
    if (source := context.fight.find(applied.source)) and cannot_hold(source, target, applied.status):
        return False  # the same blow has felled the grappler
    if because := "already Prone" if old and Trait.PRONE in traits else immunity(target, applied.status):
        context.tell(StatusIgnored(mention(target), applied.name, because))
        return False
    for other in target.statuses.copy():  # applied before it was renamed
        if other.status.key == applied.status.key and other.name != applied.name:
            detach(context, target, other)
    target.statuses = [other for other in target.statuses if other.name != applied.name] + [applied]
    if not old:
        limits.room_for(len(target.statuses), limits.STATUSES_PER_CREATURE, "statuses on one creature")
    context.tell(StatusApplied(mention(target), views.status_view(context.fight, target, applied)))
    if Trait.HELPLESS in traits and (prone := fall_prone(target)):
        context.tell(StatusApplied(mention(target), views.status_view(context.fight, target, prone)))
    if Trait.INTANGIBLE in traits and (grapple := target.status_with(Trait.HELD)):
        end(context, target, grapple, f"now {applied.name}")
    if Trait.INTANGIBLE in traits:
        release_grapples(context, target)
    return True


def fall_prone(creature: Creature) -> AppliedStatus | None:
    if creature.status_with(Trait.PRONE):
        return None
    creature.statuses.append(AppliedStatus(PRONE))
    return creature.statuses[-1]


def detach(context: Context, bearer: Creature, applied: AppliedStatus) -> None:
    """Takes the status off, with whatever was being asked about it."""
    fight, about = context.fight, (bearer.id, applied.name)
    bearer.statuses.remove(applied)
    fight.waiting = [p for p in fight.waiting if (p.creature, p.status) != about]
    fight.requests = [r for r in fight.requests if r.aimed or (r.creature, r.status) != about]


def end(context: Context, bearer: Creature, applied: AppliedStatus, reason: str) -> None:
    detach(context, bearer, applied)
    context.tell(StatusEnded(mention(bearer), applied.name, reason))


def holds_of(fight: Fight, grappler: Creature) -> list[tuple[Creature, AppliedStatus]]:
    return [
        (held, grapple)
        for held in fight.creatures
        if held.statuses and (grapple := held.status_with(Trait.HELD)) and grapple.source == grappler.id
    ]


def release_grapples(context: Context, grappler: Creature) -> None:
    for held, grapple in holds_of(context.fight, grappler):
        end(context, held, grapple, "the hold is gone")
