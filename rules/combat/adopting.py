"""Fitting a fight to the saved Hunters: an imported one, and a player's table of their own."""

from collections.abc import Mapping

from msgspec.structs import replace

from rules import limits
from rules.actions import approvals
from rules.combat import party
from rules.context import Context
from rules.events import Dropped, RecordStands, StandsIn
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.record import new_creature, record_of, without_kept_secrets
from rules.model.sheet import Kind, Sheet
from rules.text import fold
from rules.visibility import views
from rules.visibility.views import mention


def for_export(fight: Fight) -> Fight:
    """The fight alone, without the rest of its party or another Overseer's secrets."""
    creatures = [replace(c, statuses=without_kept_secrets(c.statuses), offered=None) for c in fight.creatures]
    requests = [request for request in fight.requests if not request.plea]  # a plea acts in its player's name
    return replace(
        fight, creatures=creatures, requests=requests, benched=[], hits=(), group_checks=(), awards=()
    )


def let_records_stand(context: Context, records: Mapping[int, Sheet]) -> None:
    """`records` are by creature id. A Hunter with none becomes a stand-in."""
    fight = context.fight
    for hunter in fight.hunters:
        if record := records.get(hunter.id):
            _let_stand(context, hunter, record)
        elif hunter.player and not hunter.is_copy:
            context.tell(StandsIn(mention(hunter), hunter.player))
        hunter.saved_by = hunter.saved_by if record else None
        if not any(request.creature == hunter.id for request in fight.requests):
            approvals.ask(context, hunter, hunter.abilities)
    if fight.turn and not fight.waiting:
        fight.turn.steps = []  # what it was waiting for is gone, and an import rolls nothing


def _let_stand(context: Context, hunter: Creature, record: Sheet) -> None:
    fight, in_file = context.fight, hunter.copy()
    hunter.name = in_file.name = record.name
    if fight.prompt(hunter, Awaited.REACTION):  # it has been settled since, for all that a file can tell
        fight.drop_prompts(hunter, Awaited.REACTION)
        context.tell(Dropped(mention(hunter), Awaited.REACTION))
    party.take_record(context, hunter, record)
    if record_of(fight, for_export(replace(fight, creatures=[hunter])).creatures[0]) != record_of(
        fight, in_file
    ):
        assert hunter.saved_by
        hunter.offered = record_of(fight, in_file)
        both = views.creature_views(fight, [hunter, in_file], full=True)
        context.tell(RecordStands(mention(hunter), hunter.saved_by, *both))


def bench_the_rest(context: Context, old_party: Fight) -> None:
    """Members whom the file does not have sit the fight out."""
    fight = context.fight
    taken = {fold(creature.name) for creature in fight.creatures if creature.kind is Kind.HUNTER}
    absent = [member for member in old_party.creatures if fold(member.name) not in taken]
    for member in absent[: max(0, limits.CREATURES - len(taken))]:
        hunter = new_creature(fight, record_of(old_party, member), context.token(), member.player)
        hunter.saved_by, hunter.away, hunter.lent_to = member.saved_by, member.away, member.lent_to
        fight.benched.append(hunter)


def own_table(stored: Fight | None, owner: int, records: list[Sheet], token: str) -> Fight:
    """A player oversees their Hunters who are in no party. It equals `stored` while that still holds."""
    fight = stored.copy() if stored else Fight("Your Hunters", token, owner, ended=True)
    fight.creatures = [hunter for hunter in fight.creatures if record_of(fight, hunter) in records]
    fight.waiting = [prompt for prompt in fight.waiting if fight.find(prompt.creature)]
    for applied in (applied for hunter in fight.creatures for applied in hunter.statuses):
        applied.source = applied.source if fight.find(applied.source) else None
    fight.hits = tuple(hit for hit in fight.hits if fight.find(hit.creature))
    present = {hunter.name for hunter in fight.creatures}
    for number, record in enumerate(record for record in records if record.name not in present):
        fight.creatures.append(new_creature(fight, record, f"{token}.0{number:x}", owner))
        fight.creatures[-1].saved_by = owner
    return fight
