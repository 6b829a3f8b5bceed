"""A Hunter's record: the part of a creature that is true at any table."""

from typing import TypeVar

from msgspec.structs import asdict, replace

from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.sheet import AppliedStatus, Sheet
from rules.statuses.table import Trait

S = TypeVar("S", bound=Sheet)


def record_of(fight: Fight, hunter: Creature) -> Sheet:
    record = hunter.as_sheet()
    record.statuses = [
        replace(
            applied,
            source=None,
            ticked_on=0,
            last_turn=None if applied.last_turn is None else applied.last_turn - hunter.turns,
            keeper=(applied.keeper or fight.overseer) if applied.threshold_is_secret else None,
        )
        for applied in hunter.statuses
        if outlasts_the_fight(hunter, applied)
    ]
    return record


def outlasts_the_fight(bearer: Creature, applied: AppliedStatus) -> bool:
    """A grapple does not, and nor does a status whose last turn has started."""
    is_spent = applied.last_turn is not None and applied.last_turn <= bearer.turns
    return Trait.HELD not in applied.status.traits and not is_spent


def statuses_at(fight: Fight, record: Sheet, turns: int = 0) -> list[AppliedStatus]:
    """The record's statuses, for a creature at this table that has started so many turns."""
    return [
        replace(
            applied,
            ticked_on=turns,
            last_turn=None if applied.last_turn is None else applied.last_turn + turns,
            keeper=None if applied.keeper == fight.overseer else applied.keeper,
        )
        for applied in record.statuses
    ]


def new_creature(fight: Fight, sheet: Sheet, token: str, player: int | None) -> Creature:
    """It takes the fight's next id, and is not in the fight yet."""
    fight.last_id += 1
    own = replace(sheet.as_sheet(), statuses=statuses_at(fight, sheet))
    creature = Creature(**asdict(own), id=fight.last_id, token=token, player=player)
    creature.set_hp(creature.hp)
    return creature


def without_kept_secrets(statuses: list[AppliedStatus]) -> list[AppliedStatus]:
    """For a file: another Overseer's thresholds are left out."""
    return [
        replace(applied, threshold=None, threshold_is_secret=False, keeper=None)
        if applied.keeper
        else applied
        for applied in statuses
    ]


def made_consistent(record: S) -> S:
    """After its HP was set by hand: any HP brings back the dead, and only the Downed have marks."""
    dead = record.dead and not record.hp
    marks = 0 if record.hp or dead else record.marks
    statuses, barrier = ([], 0) if dead else (record.statuses, record.barrier)
    return replace(record, dead=dead, marks=marks, statuses=statuses, barrier=barrier)
