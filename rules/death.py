"""Being Downed, death rolls, stabilizing and death."""

from rules import authority, commands, dice, effects, limits, views
from rules.attributes import Attribute
from rules.events import DeathRolled, Defeated, Died, Downed, Revived, Tended, Woke
from rules.refusal import Refusal
from rules.scene import Scene, require_alive
from rules.sheet import Kind
from rules.state import Ask, Creature, Fight
from rules.statuses import Trait
from rules.text import listed
from rules.views import Threshold, tag

HOLDS_ON = 11
FATAL_MARKS = 3
STABILIZE_DT = 15
MEANS = ("check", "tools", "ability", "item")


def fall(scene: Scene, creature: Creature) -> None:
    """At 0 HP a Hunter is Downed, and anything else is defeated."""
    if creature.kind is not Kind.HUNTER:
        die(scene, creature)
        return
    scene.tell(Downed(tag(creature)))
    creature.token = scene.token()
    effects.fall_prone(creature)
    effects.release_grapples(scene, creature)


def wake(scene: Scene, hunter: Creature) -> None:
    hunter.marks = 0
    scene.fight.drop_prompts(hunter, Ask.DEATH_ROLL)


def rise(scene: Scene, creature: Creature, hp: int) -> None:
    """Raises HP. Any rise above 0 wakes a Downed Hunter and clears their marks."""
    was_downed = creature.downed
    creature.set_hp(hp)
    if was_downed and creature.hp:
        wake(scene, creature)
        scene.tell(Woke(tag(creature)))


def die(scene: Scene, creature: Creature, *, at_once: bool = False) -> None:
    creature.dead, creature.marks, creature.effects = True, 0, []
    drop_business(scene, creature)
    if creature.kind is Kind.HUNTER:
        scene.tell(Died(tag(creature), at_once))
        scene.ask(Ask.FINAL_TERMS, creature)
    else:
        scene.tell(Defeated(tag(creature)))
    effects.release_grapples(scene, creature)


def drop_business(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    fight.drop_prompts(creature, *Ask)
    fight.requests = [request for request in fight.requests if request.creature != creature.id]


def owe_roll(scene: Scene, hunter: Creature) -> None:
    scene.ask(Ask.DEATH_ROLL, hunter)


def roll(scene: Scene, hunter: Creature) -> None:
    """A bare 2d10, which pays the oldest roll owed if there is one."""
    if owed := scene.fight.prompt(hunter, Ask.DEATH_ROLL):
        scene.fight.waiting.remove(owed)
    rolled = scene.roll(hunter, "death", dice.PAIR)
    held = rolled.total >= HOLDS_ON
    hunter.token = scene.token()
    if held:
        hunter.record.death_rolls_held += 1
    else:
        hunter.marks += 1
    scene.tell(DeathRolled(tag(hunter), rolled, held, hunter.marks))
    if hunter.marks == FATAL_MARKS:
        die(scene, hunter)


def require_downed(hunter: Creature, otherwise: str) -> None:
    if not require_alive(hunter).downed:
        raise Refusal(f"{hunter.name} is not Downed, {otherwise}.")


def require_no_roll_owed(scene: Scene, hunter: Creature) -> None:
    if scene.fight.prompt(hunter, Ask.DEATH_ROLL):
        raise Refusal(f"{hunter.name} owes a death roll first. They roll it, or the Overseer uses /skip.")


def stabilizing_blocked_by(fight: Fight, patient: Creature, means: str = "check") -> str | None:
    counts_as_healing = means == "item" or fight.rules.antihealing_blocks_stabilizing
    return patient.cause_of(Trait.NO_HEALING) if counts_as_healing else None


def stabilize(scene: Scene, command: commands.Stabilize) -> None:
    patient = scene.named(command.target)
    require_downed(patient, "so there is nothing to stabilize")
    require_no_roll_owed(scene, patient)
    if command.means not in MEANS:
        raise Refusal(f"Give means as {listed(MEANS)}.")
    if cause := stabilizing_blocked_by(scene.fight, patient, command.means):
        raise Refusal(f"{cause} stops that from stabilizing {patient.name}. It has to end first.")
    helper = _helper(scene, command)
    check = None
    if helper and command.means == "check":
        against = Threshold(STABILIZE_DT)
        check = scene.check(helper, "stabilize", Attribute.INTELLECT, against, command.roll, patient)
    patient.token = scene.token()
    scene.tell(Tended(tag(patient), views.tag_if_any(helper), command.means, check))
    if not check or check.success:
        patient.set_hp(1)
        wake(scene, patient)


def _helper(scene: Scene, command: commands.Stabilize) -> Creature | None:
    """Who spends the action. The Overseer needs to name nobody unless there is a roll."""
    fight, actor = scene.fight, scene.actor
    if scene.by_overseer and command.helper is None:
        helper = fight.current
        if not helper or helper.is_horror or not helper.can_act:
            if command.means == "check":
                raise Refusal("Say who makes the check with the helper option of /stabilize.")
            return None
    else:
        helper = scene.own(command.helper, "helper", lambda creature: creature.can_act)
    authority.require_able(helper)
    authority.require_own_turn(fight, actor, helper)
    if turn := fight.turn_of(helper):
        authority.require_first_try(fight, actor, turn.tried_stabilizing, "stabilize")
        turn.tried_stabilizing = True
    return helper


def revive(scene: Scene, command: commands.Revive) -> None:
    creature = scene.named(command.target)
    if not creature.dead:
        raise Refusal(f"{creature.name} is alive. Use /heal, or /edit to correct HP.")
    scene.secret |= creature.is_horror
    creature.dead, creature.record.final_stand = False, ""
    creature.set_hp(limits.within("HP", command.hp, 1, creature.max_hp))
    drop_business(scene, creature)
    scene.tell(Revived(tag(creature), views.health(scene.fight, creature)))
