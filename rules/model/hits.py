"""A hit before it lands, and what it did, so that a reaction or the Overseer can take it back."""

from msgspec import Struct

from rules.limits import Count, Note, Token
from rules.model.sheet import AppliedStatus


class Blow(Struct, frozen=True, omit_defaults=True):
    """One hit on one creature, with its dice rolled."""

    apparent: Count = 0  # what the table can work out
    taken: Count = 0  # after reductions, and before any barrier
    applied: AppliedStatus | None = None
    dealer: Count | None = None
    spare: bool = False


class Hit(Struct, frozen=True, omit_defaults=True):
    creature: Count
    token: Token
    blow: Blow
    hp_lost: Count = 0
    credit: Count = 0  # in the recap's totals
    barrier_before: Count = 0
    marks_before: Count = 0
    added: tuple[Note, ...] = ()  # statuses
    removed: tuple[AppliedStatus, ...] = ()
    released: tuple[tuple[Count, AppliedStatus], ...] = ()  # whom it had grappled
    ward: Note = ""  # the one that was spent
    owes_roll: bool = False
    owed_before: Count = 0  # death rolls, which its death dropped
    could_act: bool = True
    had_turn: bool = False
    is_latest: bool = True  # the Overseer may amend it
    is_open: bool = True  # no reaction has been used on it, or passed over
