"""Pace, rounds, and what happens as a turn starts and ends.

The end of a turn is a list of steps kept in the state. `settle` runs them until one needs a person.
"""

from rules import authority, checks, commands, death, dice, effects, harm, views
from rules.attributes import Attribute
from rules.events import (
    Bewildered,
    HeldBack,
    Hindered,
    NobodyLeft,
    PaceRolled,
    RoundBegan,
    Skipped,
    TurnBegan,
    TurnEnding,
)
from rules.refusal import Refusal
from rules.scene import Scene
from rules.state import Ask, Creature, Fight, Phase, Step, Turn
from rules.statuses import Timing, Trait
from rules.views import tag

END_OF_TURN = (Phase.END_TICKS, Phase.CHECKS, Phase.EXPIRIES, Phase.DEATH_ROLL, Phase.NEXT_TURN)
DIRECTIONS = ("north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest")
AWAITED = {
    Ask.DEATH_ROLL: "death roll",
    Ask.THRESHOLD: "DT",
    Ask.RESISTANCE: "resistance check",
    Ask.FINAL_TERMS: "Final Stand terms",
    Ask.FINAL_ROLL: "final roll",
    Ask.FINAL_ACTION: "final action",
}


def begin(scene: Scene, _: commands.Begin) -> None:
    fight = scene.fight
    if fight.begun:
        raise Refusal("The fight has already begun. /next ends a turn.")
    if not any(creature.in_play for creature in fight.creatures):
        raise Refusal("Nobody can take a turn yet. Players /join, and you /horror add.")
    for creature in fight.visible:
        _roll_pace(scene, creature)
    _start_next_turn(scene)


def enter(scene: Scene, newcomer: Creature) -> None:
    """Gives a place in a running fight. One above the current turn waits for the next round."""
    fight = scene.fight
    if fight.begun and not newcomer.hidden:
        _roll_pace(scene, newcomer)
        order = [creature.id for creature in fight.order()]
        if fight.turn and fight.turn.creature in order[order.index(newcomer.id) :]:
            newcomer.first_round = fight.round + 1
            scene.tell(HeldBack(tag(newcomer), newcomer.first_round))


def _roll_pace(scene: Scene, creature: Creature) -> None:
    if creature.pace is None:
        bonus = creature.modifier(Attribute.DEXTERITY) + creature.rested_modifier(Attribute.AWARENESS)
        throw = scene.throw(creature, "pace", bonus)
        creature.pace = throw.total
        scene.tell(PaceRolled(tag(creature), throw))


def end_turn(scene: Scene, command: commands.Next) -> None:
    fight = scene.fight
    require_nothing_awaited(fight)
    turn, current = fight.turn, fight.current
    if not turn or not current:
        if fight.begun:
            raise Refusal("Nobody is left to take a turn. Add or /revive someone, or /encounter end.")
        raise Refusal("The fight has not begun. The Overseer starts it with /encounter begin.")
    authority.require_control(fight, scene.actor, current)
    if command.to is not None:
        authority.require_overseer(fight, scene.actor, "hand the turn to someone")
        chosen = scene.named(command.to)
        if not chosen.in_play:
            raise Refusal(f"{chosen.name} takes no turns now. Choose someone in play.")
        if chosen.last_round == fight.round and _yet_to_act(fight):
            raise Refusal(f"{chosen.name} has had a turn this round. Choose someone who has not.")
        turn.hand_to = chosen.id
    turn.steps = [Step(phase) for phase in END_OF_TURN]
    scene.tell(TurnEnding(tag(current)))


def require_nothing_awaited(fight: Fight) -> None:
    if fight.waiting:
        prompt = fight.waiting[0]
        awaited = f"{fight.creature(prompt.creature).name}'s {AWAITED[prompt.kind]}"
        raise Refusal(f"Still waiting for {awaited}. Use its button, or the Overseer can /skip it.")


def death_roll(scene: Scene, command: commands.DeathRoll) -> None:
    """The owed roll; else the one that ends their turn; else an extra one."""
    fight = scene.fight
    owing = [
        prompt.creature
        for prompt in fight.waiting
        if prompt.kind is Ask.DEATH_ROLL
        and (scene.by_overseer or fight.creature(prompt.creature).player == scene.actor.id)
    ]
    hunter = scene.own(command.hunter, "hunter", lambda c: c.id == owing[0] if owing else c.downed)
    death.require_downed(hunter, "so there is no death roll to make")
    if fight.prompt(hunter, Ask.DEATH_ROLL) or not fight.begun:
        death.roll(scene, hunter)
    elif turn := fight.turn_of(hunter):
        end_turn(scene, commands.Next())
        turn.rolls_unasked = True
    else:
        authority.require_overseer(fight, scene.actor, "call a death roll that is not owed")
        death.roll(scene, hunter)


def skip(scene: Scene, _: commands.Skip) -> None:
    if not scene.fight.waiting:
        raise Refusal("No roll or ruling is being waited for. /next ends a turn.")
    prompt = scene.fight.waiting.pop(0)
    scene.tell(Skipped(tag(scene.fight.creature(prompt.creature)), prompt.kind))


def settle(scene: Scene) -> None:
    """Carries the fight forward until it needs a person."""
    fight = scene.fight
    checks.reconsider(scene)
    while True:
        turn, current = fight.turn, fight.current
        owed = next((prompt for prompt in fight.waiting if prompt.kind is Ask.DEATH_ROLL), None)
        if turn and (not current or current.dead):
            turn.steps = [Step(Phase.NEXT_TURN)]
        if owed and fight.rules.automatic_death_rolls:
            death.roll(scene, fight.creature(owed.creature))
        elif fight.waiting:
            return
        elif turn and turn.steps:
            _take_step(scene, turn, current, turn.steps.pop(0))
        elif not turn and fight.begun and any(creature.in_play for creature in fight.creatures):
            _start_next_turn(scene)
        else:
            return


def _take_step(scene: Scene, turn: Turn, creature: Creature | None, step: Step) -> None:
    if not creature or step.phase is Phase.NEXT_TURN:
        _start_next_turn(scene, turn.hand_to)
    elif step.phase is Phase.END_TICKS:
        _tick(scene, creature, Timing.END)
    elif step.phase is Phase.CHECKS:
        turn.steps[:0] = [Step(Phase.CHECK, effect.name) for effect in creature.effects]
    elif step.phase is Phase.CHECK:
        if effect := creature.effect_named(step.status):
            checks.offer_resistance(scene, creature, effect)
    elif step.phase is Phase.EXPIRIES:
        for effect in creature.effects.copy():
            if effect.last_turn is not None and effect.last_turn <= creature.turns:
                effects.end(scene, creature, effect, "time is up")
    elif creature.downed:
        (death.roll if turn.rolls_unasked else death.owe_roll)(scene, creature)


def _yet_to_act(fight: Fight) -> list[Creature]:
    return [c for c in fight.order() if c.in_play and c.last_round < fight.round >= c.first_round]


def _start_next_turn(scene: Scene, hand_to: int | None = None) -> None:
    fight = scene.fight
    if not any(creature.in_play for creature in fight.creatures):
        fight.turn = None
        scene.tell(NobodyLeft())
        return
    chosen = fight.find(hand_to)
    chosen = chosen if chosen and chosen.in_play else None
    due = _yet_to_act(fight)
    if not due and not (chosen and chosen.last_round < fight.round):
        fight.round += 1
        for creature in fight.creatures:
            creature.reactions_used = 0
        due = _yet_to_act(fight)
        scene.tell(RoundBegan(fight.round, tuple(map(tag, due)) if fight.round == 1 else ()))
    _start_turn(scene, chosen if chosen and chosen.last_round < fight.round else due[0])


def _start_turn(scene: Scene, creature: Creature) -> None:
    fight = scene.fight
    fight.turn = Turn(creature.id, scene.token())
    creature.turns += 1
    creature.last_round, creature.feet_spent = fight.round, 0
    scene.tell(TurnBegan(tag(creature), fight.round, views.card(fight, creature)))
    _tick(scene, creature, Timing.START)
    for effect in creature.effects:
        scene.tell(Hindered(tag(creature), views.effect_view(fight, creature, effect)))
    if creature.effect_with(Trait.CONFUSED):
        others = [other for other in fight.order() if other.in_play and other is not creature]
        die = scene.die(creature, "confusion")
        target = tag(others[die(len(others)) - 1]) if others else None
        scene.tell(Bewildered(tag(creature), target, DIRECTIONS[die(len(DIRECTIONS)) - 1]))


def _tick(scene: Scene, creature: Creature, timing: Timing) -> None:
    for effect in [effect for effect in creature.effects if effect.ticks(timing, creature.turns)]:
        effect.ticked_on = creature.turns
        roll = scene.roll(creature, f"tick {effect.name}", dice.respell(effect.status.tick))
        if effect.status.heals:
            harm.mend(scene, creature, roll, scene.fight.find(effect.source), tick=effect.name)
        else:
            harm.hit(scene, creature, roll, dealer=scene.fight.find(effect.source), tick=effect.name)
        if creature.dead:
            return
        if effect.ticks_left is not None:
            effect.ticks_left -= 1
            if effect.ticks_left <= 0:
                effects.end(scene, creature, effect, "that was the last tick")
