"""The one way into the rules: a command, applied to a fight."""

from collections.abc import Mapping

from msgspec import Struct

from rules import authority, limits
from rules.authority import Actor
from rules.combat import absence, adopting, party, placing, roster, turns
from rules.commands.base import Command, Scope
from rules.commands.requests import rehearse
from rules.commands.roster import AddWave
from rules.context import Context
from rules.dice.undone import Dice
from rules.events import Dropped, Event, PartyStarted, Seated, Started
from rules.model.fight import Awaited, Fight
from rules.model.homebrew import Homebrew
from rules.model.sheet import Sheet
from rules.refusal import Refusal, RuleBroken
from rules.text import read_note
from rules.visibility import views
from rules.visibility.redaction import only_public
from rules.visibility.views import mention


class Outcome(Struct):
    fight: Fight
    events: list[Event]  # with every secret in them
    secret: bool = False  # the command as typed must not be shown

    @property
    def public_events(self) -> list[Event]:
        return only_public(self.events)


NO_FIGHT = "No encounter is running here. The Overseer starts one with /encounter start."


def no_die(sides: int) -> int:
    raise AssertionError("nothing is rolled here")


def _opening(fight: Fight, actor: Actor, homebrew: Homebrew, command_id: int) -> Context:
    authority.require_may_start(homebrew, actor)
    return Context(fight, actor, Dice(no_die), homebrew, command_id)


def start(
    actor: Actor,
    name: str | None,
    homebrew: Homebrew,
    command_id: int,
    old_party: Fight | None = None,
    wave: AddWave | None = None,
) -> Outcome:
    title = read_note(name, "a name", limits.TITLE_LENGTH) if name else "Encounter"
    fight = Fight(title, f"{command_id:x}", actor.id, rules=homebrew.rules)
    context = _opening(fight, actor, homebrew, command_id)
    context.tell(Started(title, actor.id))
    if old_party:
        party.seat(fight, old_party)
        for hunter in fight.benched:
            if old_party.prompt(hunter, Awaited.FINAL_TERMS):
                context.tell(Dropped(mention(hunter), Awaited.FINAL_TERMS))
    if fight.creatures:
        context.tell(Seated(tuple(views.creature_views(fight, fight.creatures, full=True))))
    if wave:
        wave.apply(context)
    return Outcome(fight, context.events, secret=wave is not None)


def start_party(actor: Actor, homebrew: Homebrew, command_id: int) -> Outcome:
    authority.require_may_start(homebrew, actor)
    fight = Fight("The party", f"{command_id:x}", actor.id, rules=homebrew.rules, ended=True)
    return Outcome(fight, [PartyStarted(actor.id)])


def adopt(
    actor: Actor,
    imported: Fight,
    homebrew: Homebrew,
    command_id: int,
    records: Mapping[int, Sheet],
    old_party: Fight | None = None,
) -> Outcome:
    """An imported fight goes on under whoever imported it. `records` are those that it may seat, by id."""
    fight = adopting.for_export(imported).copy()
    if fight.overseer != actor.id:
        fight.overseer, fight.co_overseers = actor.id, []
    context = _opening(fight, actor, homebrew, command_id)
    context.tell(Started(fight.name, actor.id, imported=True))
    adopting.let_records_stand(context, records)
    placing.settle(context)
    if old_party:
        adopting.bench_the_rest(context, old_party)
    return Outcome(fight, context.events, secret=True)


def apply(
    fight: Fight, actor: Actor, command: Command, dice: Dice, homebrew: Homebrew, command_id: int
) -> Outcome:
    """The fight after the command, or a Refusal. The fight that was passed in is left alone.

    `command_id` is any number that no other command has had. Buttons are named after it.
    """
    if fight.ended and command.scope is Scope.FIGHT:
        raise Refusal(NO_FIGHT)
    if command.overseer_only:
        authority.require_overseer(fight, actor)
    context = Context(fight.copy(), actor, dice, homebrew, command_id)
    absence.come_back(context)
    try:
        command.apply(context)
    except RuleBroken:
        trial = rehearse(Context(fight, actor, dice, homebrew, command_id), actor, command)
        broken = RuleBroken(" ".join(event.rule for event in trial.bent))
        broken.nearer = trial.nearer
        raise broken from None
    secret = context.names_the_hidden or not command.is_public(context)
    roster.reveal_those_out_of_the_fog(context)
    placing.settle(context)
    turns.settle(context)
    if (
        len(context.fight.waiting) > limits.WAITING
        or sum(not request.abilities for request in context.fight.requests) > limits.REQUESTS
    ):
        raise Refusal("Too many rolls and rulings are waiting. Settle some first.")
    if secret:
        dice.shown.clear()
    return Outcome(context.fight, context.events, secret)
