"""Bringing a Downed Hunter back to 1 HP."""

from rules import authority
from rules.attributes import Attribute
from rules.context import Context
from rules.death import dying
from rules.dice import Mode
from rules.events import StabilizeTried
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.statuses.table import Trait
from rules.visibility.views import Threshold, mention, mention_if_any

STABILIZE_DT = 15
MEANS = ("check", "tools", "ability", "item")


def why_not_be_stabilized(fight: Fight, patient: Creature, means: str = "check") -> str | None:
    counts_as_healing = means == "item" or fight.rules.antihealing_blocks_stabilizing
    blocked = patient.cause_of(Trait.NO_HEALING) if counts_as_healing else None
    return (
        dying.why_not_downed(patient, "so there is nothing to stabilize")
        or dying.why_not_help(fight, patient)
        or (blocked and f"{blocked} stops that from stabilizing {patient.name}. It has to end first.")
    )


def why_not_stabilize(fight: Fight, helper: Creature, *, by_overseer: bool = False) -> str | None:
    if by_overseer:
        return authority.unable(helper)
    turn = fight.turn_of(helper)
    return (
        authority.unable(helper)
        or authority.out_of_turn(fight, helper)
        or authority.second_try(bool(turn and turn.tried_stabilizing), "stabilize")
    )


def stabilize(context: Context, patient: Creature, helper: Creature | None, means: str, mode: Mode) -> None:
    """It takes the helper's action. Only bare hands need a check, and a failure costs no mark."""
    check = None
    if helper and (turn := context.fight.turn_of(helper)):
        turn.tried_stabilizing = True
    if helper and means == "check":
        check = context.check(
            helper, "stabilize", Attribute.INTELLECT, Threshold(STABILIZE_DT), mode, patient
        )
    patient.token = context.token()
    context.tell(StabilizeTried(mention(patient), mention_if_any(helper), means, check))
    if not check or check.success:
        patient.set_hp(1)
        dying.wake(context, patient)
