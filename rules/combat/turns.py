"""Pace, rounds, and what happens as a turn starts and ends.

The end of a turn is a list of steps kept in the state. `settle` runs them until one needs a person.
"""

from collections.abc import Callable

from rules import dice
from rules.attributes import Attribute
from rules.combat import absence
from rules.context import Context
from rules.death import damage, dying, hitting, reacting
from rules.dice import Die
from rules.events import (
    ConfusionRolled,
    HeldBack,
    NobodyLeft,
    PaceRolled,
    RoundBegan,
    StatusRecalled,
    TurnBegan,
    TurnEnding,
    TurnPassed,
)
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Phase, Turn, TurnStep
from rules.space.squares import STEPS
from rules.statuses import applying, resisting
from rules.statuses.table import Timing, Trait
from rules.visibility import views
from rules.visibility.views import mention, mention_if_any

END_OF_TURN = (Phase.END_TICKS, Phase.CHECKS, Phase.EXPIRIES, Phase.DEATH_ROLL, Phase.NEXT_TURN)
DIRECTIONS = tuple(STEPS)
AWAITED = {
    Awaited.DEATH_ROLL: "death roll",
    Awaited.THRESHOLD: "DT",
    Awaited.RESISTANCE: "resistance check",
    Awaited.FINAL_TERMS: "Final Stand terms",
    Awaited.FINAL_ROLL: "final roll",
    Awaited.FINAL_ACTION: "last action",
    Awaited.REACTION: "reaction",
}


def why_not_begin(fight: Fight) -> str | None:
    if fight.begun:
        return "The fight has already begun. /next ends a turn."
    if not any(creature.in_play for creature in fight.creatures):
        return "Nobody can take a turn yet. Players /join, and you /horror add."
    return None


def begin(context: Context) -> None:
    for creature in context.fight.visible:
        _roll_pace(context, creature)
    _start_next_turn(context)


def enter(context: Context, newcomer: Creature) -> None:
    """Gives a place in a running fight. One above the current turn waits for the next round."""
    fight = context.fight
    if fight.begun and not newcomer.hidden:
        _roll_pace(context, newcomer)
        order = [creature.id for creature in fight.order()]
        if fight.turn and fight.turn.creature in order[order.index(newcomer.id) :]:
            newcomer.first_round = fight.round + 1
            context.tell(HeldBack(mention(newcomer), newcomer.first_round))


def _roll_pace(context: Context, creature: Creature) -> None:
    if creature.pace is None and creature.group:
        paces = (other.pace for other in context.fight.creatures if other.group == creature.group)
        creature.pace = next((pace for pace in paces if pace is not None), None)
    if creature.pace is None:
        bonus = creature.modifier(Attribute.DEXTERITY) + creature.rested_modifier(Attribute.AWARENESS)
        rolled = context.check_roll(creature, "pace", bonus)
        creature.pace = rolled.total
        context.tell(PaceRolled(mention(creature), rolled))


def why_not_go_on(fight: Fight) -> str | None:
    if not fight.waiting:
        return None
    prompt = fight.waiting[0]
    awaited = f"{fight.creature(prompt.creature).name}'s {AWAITED[prompt.kind]}"
    return f"Still waiting for {awaited}. Use its button, or the Overseer can /skip it."


def why_not_end_turn(fight: Fight) -> str | None:
    if fight.waiting or fight.current:
        return why_not_go_on(fight)
    if fight.begun:
        return "Nobody is left to take a turn. Add or /revive someone, or /encounter end."
    return "The fight has not begun. The Overseer starts it with /encounter begin."


def why_not_hand_to(fight: Fight, chosen: Creature) -> str | None:
    if not chosen.in_play:
        return f"{chosen.name} takes no turns now. Choose someone in play."
    if chosen.last_round == fight.round and _yet_to_act(fight):
        return f"{chosen.name} has had a turn this round. Choose someone who has not."
    return None


def end_turn(context: Context, *, hand_to: Creature | None = None, rolls_unasked: bool = False) -> None:
    turn = context.fight.turn
    assert turn
    turn.hand_to, turn.rolls_unasked = hand_to.id if hand_to else None, rolls_unasked
    turn.steps = [TurnStep(phase) for phase in END_OF_TURN]
    context.tell(TurnEnding(mention(context.fight.creature(turn.creature))))


def settle(context: Context) -> None:
    """Carries the fight forward until it needs a person."""
    fight = context.fight
    resisting.reconsider(context)
    while True:
        reacting.reconsider(context)
        turn, current = fight.turn, fight.current
        owed = next((prompt for prompt in fight.waiting if prompt.kind is Awaited.DEATH_ROLL), None)
        if turn and not turn.steps and (not current or current.dead):
            turn.steps = [TurnStep(Phase.NEXT_TURN)]
        if owed and fight.rules.automatic_death_rolls:
            dying.roll(context, fight.creature(owed.creature))
        elif unanswered := absence.unanswered(fight):
            absence.answer(context, unanswered)
        elif fight.waiting:
            return
        elif turn and current and not turn.steps and absence.passes_by_itself(fight, turn, current):
            context.tell(TurnPassed(mention(current), is_away=not turn.is_passed))
            end_turn(context)
        elif turn and turn.steps:
            _take_step(context, turn, current, turn.steps.pop(0))
        elif not turn and fight.begun and any(creature.in_play for creature in fight.creatures):
            _start_next_turn(context)
        else:
            return


def _take_step(context: Context, turn: Turn, creature: Creature | None, step: TurnStep) -> None:
    if not creature or creature.dead or step.phase is Phase.NEXT_TURN:
        _start_next_turn(context, turn.hand_to)
    elif step.phase is Phase.END_TICKS:
        _tick(context, creature, Timing.END)
    elif step.phase is Phase.CHECKS:
        turn.steps[:0] = [TurnStep(Phase.CHECK, applied.name) for applied in creature.statuses]
    elif step.phase is Phase.CHECK:
        if applied := creature.status_named(step.status):
            resisting.offer_resistance(context, creature, applied)
    elif step.phase is Phase.EXPIRIES:
        _expire(context, creature)
    elif creature.downed:
        (dying.roll if turn.rolls_unasked else dying.owe_roll)(context, creature)


def _expire(context: Context, creature: Creature) -> None:
    for applied in creature.statuses.copy():
        if applied.last_turn is not None and applied.last_turn <= creature.turns:
            applying.end(context, creature, applied, "time is up")


def pass_turn(context: Context, creature: Creature) -> None:
    """A whole turn between fights. It waits for nobody: what needs a person is asked for afterwards."""
    creature.turns += 1
    _open_turn(context, creature)
    _tick(context, creature, Timing.START)
    _tick(context, creature, Timing.END)
    for applied in creature.statuses.copy():
        resisting.offer_resistance(context, creature, applied)
    _expire(context, creature)
    if creature.downed:
        dying.owe_roll(context, creature)


def whose_is_next(fight: Fight) -> Creature | None:
    return next(iter(_yet_to_act(fight) or [c for c in fight.order() if c.in_play]), None)


def _yet_to_act(fight: Fight) -> list[Creature]:
    return fight.in_order(
        [c for c in fight.creatures if c.last_round < fight.round >= c.first_round and c.in_play]
    )


def _start_next_turn(context: Context, hand_to: int | None = None) -> None:
    fight = context.fight
    for creature in fight.creatures:
        creature.is_sprinting = False
    if not any(creature.in_play for creature in fight.creatures):
        fight.turn = None
        context.tell(NobodyLeft())
        return
    chosen = fight.find(hand_to)
    chosen = chosen if chosen and chosen.in_play else None
    due = _yet_to_act(fight)
    if not due and not (chosen and chosen.last_round < fight.round):
        fight.round += 1
        for creature in fight.creatures:
            creature.reactions_used = 0
        due = _yet_to_act(fight)
        context.tell(RoundBegan(fight.round, tuple(map(mention, due)) if fight.round == 1 else ()))
    _start_turn(context, chosen if chosen and chosen.last_round < fight.round else due[0])


def _start_turn(context: Context, creature: Creature) -> None:
    fight = context.fight
    fight.turn = Turn(creature.id, context.token())
    creature.turns += 1
    creature.last_round, creature.feet_spent = fight.round, 0
    told_at = len(context.events)
    _open_turn(context, creature)
    context.events.insert(
        told_at, TurnBegan(mention(creature), fight.round, views.creature_view(fight, creature))
    )
    _tick(context, creature, Timing.START)
    for applied in creature.statuses:
        context.tell(StatusRecalled(mention(creature), views.status_view(fight, creature, applied)))
    if creature.status_with(Trait.CONFUSED):
        die = context.die(creature, "confusion")
        drawn = draw_target(fight, creature, die)
        fight.turn.drawn = drawn.id if drawn else None
        fight.turn.direction = direction = DIRECTIONS[die(len(DIRECTIONS)) - 1]
        context.tell(ConfusionRolled(mention(creature), mention_if_any(drawn), direction))


def draw_target(
    fight: Fight, confused: Creature, die: Die, fits: Callable[[Creature], bool] = lambda _: True
) -> Creature | None:
    others = [other for other in fight.order() if other.in_play and other is not confused and fits(other)]
    return others[die(len(others)) - 1] if others else None


def _open_turn(context: Context, creature: Creature) -> None:
    creature.weapon_unready = False
    context.fight.forget_hit(creature)
    if creature.regenerates:
        damage.regenerate(context, creature)


def _tick(context: Context, creature: Creature, timing: Timing) -> None:
    for applied in [applied for applied in creature.statuses if applied.ticks(timing, creature.turns)]:
        applied.ticked_on = creature.turns
        roll = context.roll(creature, f"tick {applied.name}", dice.respell(applied.status.tick))
        if applied.status.heals:
            damage.heal(context, creature, roll, context.fight.find(applied.source), tick=applied.name)
        else:
            hitting.hit(context, creature, roll, dealer=context.fight.find(applied.source), tick=applied.name)
        if creature.dead:
            return
        if applied.ticks_left is not None:
            applied.ticks_left -= 1
            if applied.ticks_left <= 0:
                applying.end(context, creature, applied, "that was the last tick")
