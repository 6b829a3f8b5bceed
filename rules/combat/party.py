"""The party: what is left when a fight ends, and how the next one takes it over."""

from msgspec.structs import replace

from rules import limits
from rules.actions import approvals
from rules.attributes import XP
from rules.combat import roster
from rules.context import Context
from rules.death import dying
from rules.events import About, Ailing, LeftParty, XpEarned
from rules.model.creature import Creature, Totals
from rules.model.fight import FINAL_STAND, Awaited, Award, Fight
from rules.model.record import outlasts_the_fight, record_of, statuses_at
from rules.model.sheet import Kind, Sheet
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.visibility import views
from rules.visibility.views import mention


def is_ailing(hunter: Creature) -> bool:
    """Whether a round that passes would do anything to them."""
    terms = (applied.status for applied in hunter.statuses)
    return hunter.downed or any(status.tick or status.turns or status.resist for status in terms)


def tell_who_ails(context: Context) -> None:
    if ailing := list(filter(is_ailing, context.fight.creatures)):
        context.tell(Ailing(tuple(views.creature_views(context.fight, ailing, full=True))))


def worth(creature: Creature) -> int:
    return XP[creature.level] if creature.is_enemy and creature.dead and creature.level else 0


def set_award_aside(context: Context) -> None:
    fight = context.fight
    xp = fight.xp_of_the_removed + sum(map(worth, fight.creatures))
    without_level = sum(c.is_enemy and c.dead and not c.level for c in fight.creatures)
    hunters = tuple(c.id for c in fight.creatures if c.kind is Kind.HUNTER and not c.is_copy)
    if xp and hunters:
        fight.awards = (*fight.awards, Award(context.token(), xp, hunters))[-limits.OPEN_OFFERS :]
    if xp or without_level:
        context.tell(XpEarned(xp, without_level))


def end_fight(fight: Fight, token: str) -> None:
    """Ends the fight. Its Hunters stay, with the rolls that they owe and their Final Stands."""
    fight.creatures = sorted((c for c in fight.hunters if not c.is_copy), key=lambda hunter: hunter.id)
    for hunter in fight.creatures:
        _let_go(hunter)
        hunter.pace = hunter.offered = hunter.square = None
        hunter.barrier, hunter.is_sprinting, hunter.weapon_unready = 0, False, False
        hunter.last_round = hunter.first_round = hunter.feet_spent = hunter.reactions_used = 0
    fight.waiting = [
        replace(p, is_left_over=True) for p in fight.waiting if not p.status and fight.find(p.creature)
    ]
    fight.requests = [
        request for request in fight.requests if request.abilities and fight.find(request.creature)
    ]
    fight.benched, fight.hits, fight.grid = [], (), None
    fight.ended, fight.token, fight.round, fight.turn = True, token, 0, None
    fight.reminder_hours, fight.xp_of_the_removed = 0.0, 0


def seat(fight: Fight, party: Fight) -> None:
    """Gives a new fight the party. The dead sit out, once their Final Stand is over."""
    for hunter in party.copy().creatures:
        for applied in hunter.statuses:
            applied.ticked_on = 0
            applied.last_turn = None if applied.last_turn is None else applied.last_turn - hunter.turns
        hunter.turns, hunter.first_name, hunter.totals = 0, "", Totals(hp_trail=[hunter.hp])
        (
            fight.benched if hunter.dead and not _has_a_stand_to_make(party, hunter) else fight.creatures
        ).append(hunter)
    fight.waiting = [replace(prompt) for prompt in party.waiting if fight.find(prompt.creature)]
    fight.requests = [replace(r) for r in party.requests if fight.find(r.creature)]
    fight.last_id, fight.awards, fight.group_checks = party.last_id, party.awards, party.group_checks
    for applied in (applied for hunter in fight.creatures for applied in hunter.statuses):
        applied.source = applied.source if fight.find(applied.source) else None


def _has_a_stand_to_make(party: Fight, hunter: Creature) -> bool:
    """One from the last fight that was never given terms lapses."""
    stand = party.prompt(hunter, *FINAL_STAND)
    return stand is not None and not (stand.is_left_over and stand.kind is Awaited.FINAL_TERMS)


def _let_go(hunter: Creature) -> None:
    hunter.statuses = [replace(s, source=None) for s in hunter.statuses if outlasts_the_fight(hunter, s)]


def bench(context: Context, hunter: Creature, news: About) -> None:
    roster.remove(context, hunter, news)
    _let_go(hunter)
    hunter.square = None
    context.fight.benched.append(hunter)


def unbench(context: Context, hunter: Creature) -> None:
    context.fight.benched.remove(hunter)
    roster.require_free(context, hunter.name)
    roster.arrive(context, hunter)


def dismiss(context: Context, hunter: Creature, *, for_another_table: bool = False) -> None:
    news = LeftParty(mention(hunter), for_another_table=for_another_table)
    if context.fight.sits_out(hunter):
        context.fight.benched.remove(hunter)
        context.tell(news)
    else:
        roster.remove(context, hunter, news)


def take_record(context: Context, hunter: Creature, record: Sheet) -> None:
    """Makes the creature agree with the record in all but its name. What no longer fits stops waiting."""
    fight = context.fight
    changed = [ability for ability in record.abilities if ability not in hunter.abilities]
    if (record.hp, record.max_hp) != (hunter.hp, hunter.max_hp):
        fight.forget_hit(hunter)
    if record.dead != hunter.dead:
        dying.cancel_waiting(context, hunter)
    if record.statuses != record_of(fight, hunter).statuses or record.dead:
        for applied in hunter.statuses.copy():
            is_replaced = any(other.name == applied.name for other in record.statuses)
            if record.dead or is_replaced or Trait.HELD not in applied.status.traits:
                applying.detach(context, hunter, applied)
        hunter.statuses += statuses_at(fight, record, hunter.turns)
    for field in set(Sheet.__struct_fields__) - {"name", "statuses"}:
        setattr(hunter, field, getattr(record, field))
    hunter.set_hp(hunter.hp)
    if not hunter.downed:
        fight.drop_prompts(hunter, Awaited.DEATH_ROLL)
    if not hunter.hp:
        applying.release_grapples(context, hunter)
    approvals.ask(context, hunter, changed)
