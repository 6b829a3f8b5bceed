"""A Hunter's arrival at a table, and what only their owner may do to their record there."""

from msgspec.structs import replace

from rules import authority, limits
from rules.combat import party, roster
from rules.commands.base import Command, Scope
from rules.commands.roster import Edit
from rules.context import Context
from rules.death import dying
from rules.events import Accepted, Copied, Corrected, LeftParty, StandsIn
from rules.input import stats
from rules.input.fields import Stats
from rules.model.creature import Creature
from rules.model.fight import Awaited
from rules.model.record import made_consistent, record_of
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import namesakes
from rules.visibility import views
from rules.visibility.views import mention


class Join(Command, frozen=True):
    """Only the owner's own Join seats a saved Hunter. Anyone else's makes a stand-in."""

    public, scope = True, Scope.PARTY
    stats: Stats
    player: int | None = None
    saved: Sheet | None = None  # the actor's own
    as_copy: bool = False
    may_save: bool = True

    def apply(self, context: Context) -> None:
        fight, actor = context.fight, context.actor
        player = self.player or actor.id
        name = self.saved.name if self.saved else self.stats.name or ""
        theirs = [hunter for hunter in fight.hunters if player in (hunter.player, hunter.saved_by)]
        if present := namesakes(name, theirs, lambda hunter: hunter.name):
            self._rejoin(context, present[0], player)
            return
        authority.require_may_join(fight, actor, player)
        limits.room_for(len(fight.hunters) + 1, limits.CREATURES, "Hunters")
        if self.saved:
            _require_living(sheet := self.saved.as_sheet())
            stats.revise(sheet, replace(self.stats, name=None), context.homebrew)
        else:
            sheet = stats.new_sheet(Kind.HUNTER, self.stats, context.homebrew)
        roster.require_free(context, sheet.name)
        hunter = roster.admit(context, made_consistent(sheet), sheet.name, self.stats.pace, player=player)
        if self.as_copy:
            hunter.is_copy = True
            context.tell(Copied(mention(hunter)))
        elif player == actor.id and self.may_save:
            hunter.saved_by = player
        else:
            context.tell(StandsIn(mention(hunter), player))

    def _rejoin(self, context: Context, hunter: Creature, player: int) -> None:
        """Typed stats are a correction. With nothing to do, nothing is said at the table."""
        fight, typed = context.fight, replace(self.stats, name=None)
        authority.require_control(fight, context.actor, replace(hunter, player=player))
        revised = hunter.copy()
        stats.revise(revised, typed, context.homebrew)
        revised.pace = hunter.pace if typed.pace is None else roster.read_pace(typed.pace)
        _require_living(hunter)
        if fight.sits_out(hunter):
            authority.require_may_join(fight, context.actor, player)
            if revised != hunter:
                authority.require_ownership(fight, context.actor, replace(hunter, player=player))
            party.take_record(context, hunter, made_consistent(record_of(fight, revised)))
            hunter.pace = revised.pace
            party.unbench(context, hunter)
        elif revised != hunter:
            Edit((hunter.id,), typed).apply(context)
        else:
            raise Refusal(f"{hunter.name} is here already. Nothing more is needed.")


def _require_living(hunter: Sheet) -> None:
    if hunter.dead:
        raise Refusal(f"{hunter.name} is dead. Use another name, or give them HP with /hunter edit.")


class Accept(Command, frozen=True):
    """A player makes a stand-in their saved Hunter: as it is, or as they have `saved` it."""

    public, scope = True, Scope.PARTY
    hunter: int
    saved: Sheet | None = None

    def apply(self, context: Context) -> None:
        hunter = _member(context, self.hunter)
        if not hunter.stands_in or hunter.away or hunter.player != context.actor.id:
            raise Refusal(f"Only {hunter.name}'s player can accept them, and only once.")
        hunter.saved_by = hunter.player
        if self.saved:
            hunter.name = self.saved.name  # it may differ in case
            context.fight.drop_prompts(hunter, Awaited.REACTION)  # that hit was on the stand-in
            party.take_record(context, hunter, self.saved)
        context.tell(Accepted(mention(hunter), views.creature_view(context.fight, hunter)))


class ReviseRecords(Command, frozen=True):
    """An owner's changes to their saved Hunters, by the names that those have now."""

    public, scope = True, Scope.PARTY
    records: dict[str, Sheet]

    def apply(self, context: Context) -> None:
        for name, record in self.records.items():
            hunter = context.fight.saved_hunter(context.actor.id, name)
            assert hunter, "a record's seat is at the table that has it"
            was_up = bool(hunter.hp)
            party.take_record(context, hunter, record)
            if record.name != hunter.name:
                old_name, hunter.name = hunter.name, record.name
                roster.rename(context, hunter, old_name)
            context.tell(Corrected(mention(hunter), views.creature_view(context.fight, hunter)))
            if was_up and hunter.downed:
                dying.fall(context, hunter)


class TakeFileVersion(Command, frozen=True):
    public = True
    hunter: int

    def apply(self, context: Context) -> None:
        hunter = _member(context, self.hunter)
        if hunter.saved_by != context.actor.id:
            raise Refusal(f"Only {hunter.name}'s owner can change their record so.")
        if not (offered := hunter.offered):
            raise Refusal("The file's version has been taken already.")
        party.take_record(context, hunter, offered)
        hunter.offered = None
        context.tell(Corrected(mention(hunter), views.creature_view(context.fight, hunter)))


class Withdraw(Command, frozen=True):
    """Takes saved Hunters from the table. In a running fight, copies may stay."""

    public, scope = True, Scope.PARTY
    hunters: tuple[int, ...]
    leaves_copies: bool = False

    def apply(self, context: Context) -> None:
        fight = context.fight
        for hunter in [_member(context, hunter) for hunter in self.hunters]:
            if hunter.saved_by != context.actor.id:
                authority.require_overseer(fight, context.actor)
            if self.leaves_copies and not fight.ended and not fight.sits_out(hunter):
                hunter.saved_by, hunter.is_copy, hunter.offered = None, True, None
                context.tell(LeftParty(mention(hunter), as_copy=True))
            else:
                party.dismiss(context, hunter, for_another_table=not self.leaves_copies)


def _member(context: Context, hunter: int) -> Creature:
    return next(member for member in context.fight.hunters if member.id == hunter)
