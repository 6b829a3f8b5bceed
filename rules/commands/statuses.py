"""The Overseer's status commands, with a source's overrides."""

from msgspec.structs import replace

from rules import authority, dice, limits
from rules.attributes import read_attribute
from rules.commands.base import (
    Ruling,
    Scope,
    Who,
    Whom,
    find,
    find_all,
    find_living,
    find_status,
    means_nobody,
    read_dt,
)
from rules.context import Context
from rules.death import hitting
from rules.events import StatusApplied
from rules.model.creature import Creature
from rules.model.homebrew import Homebrew
from rules.model.sheet import AppliedStatus
from rules.refusal import Refusal
from rules.statuses import applying
from rules.statuses.table import Status, Timing
from rules.text import is_nothing, pick, read_note
from rules.visibility import views
from rules.visibility.views import mention


class _WithTerms(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Whom
    status: str
    dt: int | None = None
    resist: str | None = None
    turns: int | None = None
    damage: str | None = None
    timing: Timing | None = None

    def _overridden(self, status: Status, homebrew: Homebrew) -> Status:
        if self.turns is not None:  # a fixed length replaces the check, unless one is named too
            status = replace(status, turns=limits.within("turns", self.turns, 1, limits.NUMBER), resist=None)
        if self.resist is not None:
            resist = None if is_nothing(self.resist) else read_attribute(self.resist)
            status = replace(status, resist=resist, resist_if_hostile=None)
        if self.damage is not None:
            usual_type = dice.respell(status.tick)[0].label if status.tick else ""
            types = () if status.heals else homebrew.damage_types
            status = replace(
                status, tick=dice.spell_to_keep(dice.parse_amount(self.damage, types, usual_type))
            )
        if self.timing is not None:
            if not status.tick:
                raise Refusal(f"{status.name} has no damage to time. Give damage too, or leave timing out.")
            status = replace(status, timing=self.timing)
        return status


class AddStatus(_WithTerms, frozen=True):
    source: Who | None = None
    hostile: bool | None = None

    def apply(self, context: Context) -> None:
        status = context.homebrew.status(self.status)
        if self.hostile is not None:
            status = replace(status, hostile=self.hostile)
        status = self._overridden(status, context.homebrew)
        targets = find_living(context, self.target)
        prepared = prepare_for_each(context, targets, status, self.source, self.dt)
        for target, applied in zip(targets, prepared, strict=True):
            if cause := applying.immunity(target, status):
                raise Refusal(f"{target.name} is {cause} and can't be {status.name}. Remove {cause} first.")
            hitting.hit(context, target, None, applied)


def prepare_for_each(
    context: Context, targets: list[Creature], status: Status, named_source: Who | None, dt: int | None
) -> list[AppliedStatus]:
    """With neither source nor DT, a status comes from the Horror that is acting."""
    source = (
        None if named_source is None or means_nobody(context, named_source) else find(context, named_source)
    )
    if dt is not None:
        read_dt(dt)
        applying.require_use_for_dt(applying.made_resistible(status), has_source=source is not None)
    acting = context.fight.acting_enemy if named_source is None and dt is None else None
    each = [applying.prepare(t, status, source or (acting if acting is not t else None), dt) for t in targets]
    return applying.as_one_batch(context, each)


class EditStatus(_WithTerms, frozen=True):
    def apply(self, context: Context) -> None:
        if self == EditStatus(self.target, self.status):
            raise Refusal("Say what to change: dt, resist, turns, damage or timing.")
        for bearer, applied in _bearers(context, self.target, self.status):
            applied.status = self._overridden(applied.status, context.homebrew)
            if self.dt is not None:
                applying.set_threshold(context, bearer, applied, read_dt(self.dt))
                applied.status = applying.made_resistible(applied.status)
                applying.require_use_for_dt(applied.status, has_source=applied.source is not None)
            if self.turns is not None:
                applying.start_counting(bearer, applied)
            view = views.status_view(context.fight, bearer, applied)
            context.tell(StatusApplied(mention(bearer), view, changed=True))


class RemoveStatus(Ruling, frozen=True):
    public, scope = True, Scope.ANYWHERE
    target: Whom
    status: str
    reason: str | None = None

    def apply(self, context: Context) -> None:
        reason = read_note(self.reason, "a reason") if self.reason else "removed by the Overseer"
        for bearer, applied in _bearers(context, self.target, self.status):
            applying.end(context, bearer, applied, reason)


def _bearers(context: Context, whom: Whom, status: str) -> list[tuple[Creature, AppliedStatus]]:
    """A whole side stands for those of it who have the status."""
    named = find_all(context, whom)
    if isinstance(whom, str) and authority.names_a_side(context.fight, context.actor, whom):
        borne = dict.fromkeys(applied.name for creature in named for applied in creature.statuses)
        status = pick(status, borne, str, "status on them")
        named = [creature for creature in named if creature.status_named(status)]
    return [(bearer, find_status(bearer, status)) for bearer in named]
