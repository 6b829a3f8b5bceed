"""The one way into the rules: a command, applied to a fight."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from rules import (
    afflictions,
    attacks,
    authority,
    checks,
    death,
    encounter,
    final_stand,
    harm,
    limits,
    movement,
    requests,
    roster,
    turns,
    views,
)
from rules import commands as c
from rules.authority import Actor
from rules.events import Event, Started
from rules.homebrew import Homebrew
from rules.ledger import Dice
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Creature, Fight
from rules.text import read_note

HANDLERS: dict[type[c.Command], Callable[[Scene, Any], None]] = {
    c.Begin: turns.begin,
    c.Next: turns.end_turn,
    c.Skip: turns.skip,
    c.DeathRoll: turns.death_roll,
    c.End: encounter.end,
    c.HandOver: encounter.hand_over,
    c.Deputize: encounter.deputize,
    c.SetRules: encounter.set_rules,
    c.Join: roster.join,
    c.AddHorror: roster.add_horror,
    c.AddAlly: roster.add_ally,
    c.Reveal: roster.reveal,
    c.Remove: roster.remove,
    c.Edit: roster.edit,
    c.Learn: roster.learn,
    c.Rest: roster.rest,
    c.Damage: harm.damage,
    c.Heal: harm.heal,
    c.Stabilize: death.stabilize,
    c.Revive: death.revive,
    c.SetTerms: final_stand.set_terms,
    c.FinalRoll: final_stand.roll,
    c.FinalAct: final_stand.act,
    c.AddStatus: afflictions.add,
    c.EditStatus: afflictions.edit,
    c.RemoveStatus: afflictions.remove,
    c.MakeCheck: checks.make_check,
    c.Resist: checks.resist,
    c.Escape: checks.escape,
    c.Stand: movement.stand,
    c.Move: movement.move,
    c.MakeAttack: attacks.attack,
    c.Treat: requests.treat,
    c.Decide: requests.decide,
}


class Outcome(Struct):
    fight: Fight
    events: list[Event]  # with every secret in them
    asides: list[Event] = []  # for the Overseer alone
    secret: bool = False  # the command as typed must not be shown
    leavers: list[Creature] = []

    @property
    def public_events(self) -> list[Event]:
        return list(filter(None, map(views.public, self.events)))


def start(actor: Actor, name: str | None, homebrew: Homebrew, moment: int) -> Outcome:
    authority.require_may_start(homebrew, actor)
    title = read_note(name, "a name", limits.TITLE_LENGTH) if name else "Encounter"
    return Outcome(Fight(title, f"{moment:x}", actor.id, rules=homebrew.rules), [Started(title, actor.id)])


def adopt(actor: Actor, imported: Fight, homebrew: Homebrew) -> Outcome:
    """An imported fight goes on under whoever imported it."""
    authority.require_may_start(homebrew, actor)
    if imported.overseer != actor.id:
        imported.overseer, imported.co_overseers = actor.id, []
    return Outcome(imported, [Started(imported.name, actor.id, imported=True)], secret=True)


def apply(
    fight: Fight, actor: Actor, command: c.Command, dice: Dice, homebrew: Homebrew, moment: int
) -> Outcome:
    """The fight after the command, or a Refusal. The fight that was passed in is left alone.

    `moment` is any number that no other command has had. Buttons are named after it.
    """
    if fight.ended:
        raise Refusal("This encounter has ended. Start another with /encounter start.")
    if command.overseer_only:
        authority.require_overseer(fight, actor)
    scene = Scene(fight.copy(), actor, dice, homebrew, moment)
    for creature in scene.fight.creatures:
        if creature.unclaimed and creature.saved_by == actor.id:
            creature.unclaimed = False
    HANDLERS[type(command)](scene, command)
    if not scene.fight.ended:
        turns.settle(scene)
    if len(scene.fight.waiting) > limits.WAITING or len(scene.fight.requests) > limits.REQUESTS:
        raise Refusal("Too many rolls and rulings are waiting. Settle some first.")
    return Outcome(scene.fight, scene.events, scene.asides, scene.secret, scene.leavers)
