"""The one way into the rules: a command, applied to a fight."""

from msgspec import Struct

from rules import authority, limits
from rules.authority import Actor
from rules.combat import turns
from rules.commands.base import Command
from rules.context import Context
from rules.dice.undone import Dice
from rules.events import Event, Started
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from rules.text import read_note
from rules.visibility.redaction import only_public


class Outcome(Struct):
    fight: Fight
    events: list[Event]  # with every secret in them
    secret: bool = False  # the command as typed must not be shown
    leavers: list[Creature] = []

    @property
    def public_events(self) -> list[Event]:
        return only_public(self.events)


def start(actor: Actor, name: str | None, homebrew: Homebrew, command_id: int) -> Outcome:
    authority.require_may_start(homebrew, actor)
    title = read_note(name, "a name", limits.TITLE_LENGTH) if name else "Encounter"
    return Outcome(
        Fight(title, f"{command_id:x}", actor.id, rules=homebrew.rules), [Started(title, actor.id)]
    )


def adopt(actor: Actor, imported: Fight, homebrew: Homebrew) -> Outcome:
    """An imported fight goes on under whoever imported it."""
    authority.require_may_start(homebrew, actor)
    if imported.overseer != actor.id:
        imported.overseer, imported.co_overseers = actor.id, []
    return Outcome(imported, [Started(imported.name, actor.id, imported=True)], secret=True)


def apply(
    fight: Fight, actor: Actor, command: Command, dice: Dice, homebrew: Homebrew, command_id: int
) -> Outcome:
    """The fight after the command, or a Refusal. The fight that was passed in is left alone.

    `command_id` is any number that no other command has had. Buttons are named after it.
    """
    if fight.ended:
        raise Refusal("This encounter has ended. Start another with /encounter start.")
    if command.overseer_only:
        authority.require_overseer(fight, actor)
    context = Context(fight.copy(), actor, dice, homebrew, command_id)
    for creature in context.fight.creatures:
        if creature.unclaimed and creature.saved_by == actor.id:
            creature.unclaimed = False
    command.apply(context)
    secret = context.names_the_hidden or not command.is_public(context)
    if not context.fight.ended:
        turns.settle(context)
    if len(context.fight.waiting) > limits.WAITING or len(context.fight.requests) > limits.REQUESTS:
        raise Refusal("Too many rolls and rulings are waiting. Settle some first.")
    if secret:
        dice.shown.clear()
    return Outcome(context.fight, context.events, secret, context.leavers)
