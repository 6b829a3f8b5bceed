"""Players who are not there: the bot makes their rolls and passes their turns, or a friend plays for them."""

from rules.context import Context
from rules.death import dying, final_stand, reacting
from rules.events import CameBack, WentAway
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Prompt, Turn
from rules.statuses import resisting
from rules.visibility.views import mention

AUTOMATIC = (Awaited.DEATH_ROLL, Awaited.RESISTANCE, Awaited.FINAL_ROLL, Awaited.REACTION)


def go_away(context: Context, creature: Creature, friend: int | None) -> None:
    """One that is only borrowed cannot be lent on, and waits for its borrower."""
    if not creature.away:
        creature.away, creature.lent_to = creature.player, friend
    else:
        friend = None
    creature.player = friend or creature.away
    context.tell(WentAway(mention(creature), friend))


def come_back(context: Context) -> None:
    """Whatever a player does at the table ends their absence."""
    user = context.actor.id
    for creature in (*context.fight.creatures, *context.fight.benched):
        if creature.away == user:
            creature.player, creature.away, creature.lent_to = user, None, None
            context.tell(CameBack(mention(creature)))
        elif creature.lent_to == user and creature.is_unattended:
            creature.player = user
            context.tell(WentAway(mention(creature), user))


def unanswered(fight: Fight) -> Prompt | None:
    """The oldest roll that the bot is to make, since its player will not."""
    passed = fight.turn.creature if fight.turn and fight.turn.is_passed else None
    for prompt in fight.waiting:
        if prompt.kind in AUTOMATIC and (
            prompt.creature == passed or fight.creature(prompt.creature).is_unattended
        ):
            return prompt
    return None


def answer(context: Context, prompt: Prompt) -> None:
    """It spends nothing of theirs: a waiting hit lands, and can still be reacted to."""
    fight, creature = context.fight, context.fight.creature(prompt.creature)
    if prompt.kind is Awaited.DEATH_ROLL:
        dying.roll(context, creature)
    elif prompt.kind is Awaited.FINAL_ROLL:
        final_stand.roll(context, prompt)
    elif prompt.kind is Awaited.REACTION:
        reacting.let_land(context, prompt, is_open=True)
    else:
        fight.waiting.remove(prompt)
        applied = creature.status_named(prompt.status)
        assert applied, "a prompt leaves with its status"
        resisting.roll_resistance(context, creature, applied)


def passes_by_itself(fight: Fight, turn: Turn, creature: Creature) -> bool:
    """With nobody there to take a turn, rounds would never stop, so the fight waits for the Overseer."""
    return turn.is_passed or (
        creature.is_unattended and any(other.in_play and not other.is_unattended for other in fight.creatures)
    )
