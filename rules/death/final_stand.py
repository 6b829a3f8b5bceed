"""A dead Hunter's last roll and last action."""

from rules.context import Context
from rules.events import FinalActed, FinalRolled, TermsSet
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, FinalTerms, Prompt
from rules.text import listed
from rules.visibility.views import Threshold, mention


def set_terms(context: Context, stand: Prompt, terms: FinalTerms) -> None:
    stand.terms, stand.kind, stand.token = terms, Awaited.FINAL_ROLL, context.token()
    context.tell(TermsSet(mention(context.fight.creature(stand.creature)), terms))


def roll(context: Context, stand: Prompt) -> None:
    assert stand.terms
    hunter = context.fight.creature(stand.creature)
    context.fight.forget_hit(hunter)
    check = context.check(hunter, "final", stand.terms.attribute, Threshold(stand.terms.dt))
    context.tell(FinalRolled(mention(hunter), check))
    hunter.totals.final_stand = f"The final roll {'succeeded' if check.success else 'failed'}."
    if check.success:
        stand.kind, stand.token = Awaited.FINAL_ACTION, context.token()
    else:
        context.fight.waiting.remove(stand)


def has_action(fight: Fight, creature: Creature) -> bool:
    return fight.prompt(creature, Awaited.FINAL_ACTION) is not None


def spend_action(context: Context, creature: Creature | None, action: str) -> None:
    """Closes the creature's Final Stand with this action, if it has one to spend."""
    if creature and has_action(context.fight, creature):
        context.fight.drop_prompts(creature, Awaited.FINAL_ACTION)
        creature.totals.final_stand = action
        context.tell(FinalActed(mention(creature), action))


def spend_action_on(context: Context, creature: Creature | None, deed: str, targets: list[Creature]) -> None:
    names = listed((target.name for target in targets if not target.hidden), "and", 4)
    spend_action(context, creature, f"A last {deed} {names or 'the dark'}.")
