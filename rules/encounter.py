"""The fight as a whole: who runs it, by which rules, and its end."""

from rules import authority, commands, limits, views
from rules.events import Deputized, Ended, HandedOver, RulesSet, Standing
from rules.refusal import Refusal
from rules.scene import Scene


def hand_over(scene: Scene, command: commands.HandOver) -> None:
    fight = scene.fight
    authority.require_steward(fight.overseer, scene.actor, "hand the fight over")
    if command.user == fight.overseer:
        raise Refusal("They are the Overseer already. Name someone else.")
    fight.overseer = command.user
    fight.co_overseers = [user for user in fight.co_overseers if user != command.user]
    scene.tell(HandedOver(command.user))


def deputize(scene: Scene, command: commands.Deputize) -> None:
    deputies = scene.fight.co_overseers
    if command.remove:
        if command.user not in deputies:
            raise Refusal("They are not a co-Overseer. Name one who is.")
        deputies.remove(command.user)
    else:
        if command.user in (scene.fight.overseer, *deputies):
            raise Refusal("They oversee this fight already. Name someone else.")
        deputies.append(command.user)
        limits.room_for(len(deputies), limits.CO_OVERSEERS, "co-Overseers")
    scene.tell(Deputized(command.user, command.remove))


def set_rules(scene: Scene, command: commands.SetRules) -> None:
    fight = scene.fight
    before = fight.rules, fight.reminder_hours
    fight.rules = fight.rules.changed(command.changes)
    if command.reminder_hours is not None:
        if not 0 <= command.reminder_hours <= limits.REMINDER_HOURS:
            raise Refusal(f"Give reminder_hours from 0 (off) to {limits.REMINDER_HOURS}.")
        fight.reminder_hours = float(command.reminder_hours)
    scene.tell(RulesSet(fight.rules, fight.reminder_hours, before))


def end(scene: Scene, _: commands.End) -> None:
    fight = scene.fight
    fight.ended = True
    scene.leavers += fight.creatures
    standings = (Standing(views.tag(c), c.state, views.health(fight, c), c.record) for c in fight.creatures)
    scene.tell(Ended(fight.name, fight.round, tuple(standings)))
