"""Bringing a Downed Hunter back to 1 HP."""

from rules import authority
from rules.actions import costs
from rules.attributes import Attribute
from rules.context import Context
from rules.death import damage, dying
from rules.dice import Mode
from rules.events import StabilizeTried
from rules.model.ability import Cost
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.statuses.table import Trait
from rules.visibility.views import Threshold, mention, mention_if_any

STABILIZE_DT = 15
MEANS = ("check", "tools", "ability", "item")


def why_not_be_stabilized(fight: Fight, patient: Creature, means: str = "check") -> str | None:
    """For one who is Downed."""
    counts_as_healing = means == "item" or fight.rules.antihealing_blocks_stabilizing
    blocked = patient.cause_of(Trait.NO_HEALING) if counts_as_healing else None
    return (
        dying.why_not_help(fight, patient)
        or (blocked and f"{blocked} stops that from stabilizing {patient.name}.")
        or (None if means == "ability" else damage.why_not_touch(patient))
    )


def why_not_stabilize(fight: Fight, helper: Creature) -> str | None:
    turn = fight.turn_of(helper)
    return (
        authority.unable_even_at_the_last(fight, helper)
        or costs.why_not_spend(fight, helper, Cost.ACTION)
        or authority.out_of_turn(fight, helper)
        or authority.second_try(bool(turn and turn.tried_stabilizing), "stabilize")
    )


def stabilize(context: Context, patient: Creature, helper: Creature | None, means: str, mode: Mode) -> None:
    """Only bare hands need a check, and a failure costs no mark."""
    check = None
    if helper and means == "check":
        check = context.check(
            helper, "stabilize", Attribute.INTELLECT, Threshold(STABILIZE_DT), mode, patient
        )
    patient.token = context.token()
    context.tell(StabilizeTried(mention(patient), mention_if_any(helper), means, check))
    if not check or check.success:
        context.fight.forget_hit(patient)
        patient.set_hp(1)
        dying.wake(context, patient)
