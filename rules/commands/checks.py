"""Checks: plain ones, resisting a status, and escaping a grapple."""

from rules.attributes import read_attribute
from rules.commands.base import Command, Who, find_own, find_status, names_a_secret_sheet, read_dt
from rules.context import Context
from rules.death import dying
from rules.dice import Mode
from rules.events import Checked, Skipped
from rules.model.fight import Awaited
from rules.refusal import Refusal, refuse_if
from rules.statuses import resisting
from rules.statuses.resisting import SENSES
from rules.statuses.table import Trait
from rules.text import listed
from rules.visibility.views import Check, Threshold, mention


class MakeCheck(Command, frozen=True):
    only_looks = True
    attribute: str
    dt: int | None = None
    roll: Mode = Mode.NORMAL
    sense: str | None = None
    creature: Who | None = None

    def apply(self, context: Context) -> None:
        creature = find_own(context, self.creature, "creature")
        refuse_if(dying.why_not_alive(creature))
        attribute = read_attribute(self.attribute)
        if self.sense not in (None, *SENSES):
            raise Refusal(f"Give sense as {listed(SENSES)}, or leave it out.")
        against = None if self.dt is None else Threshold(read_dt(self.dt))
        if decided := resisting.foregone(creature, self.sense):
            check = Check(attribute, None, against, decided[0], decided_by=decided[1])
        else:
            check = context.check(creature, "check", attribute, against, self.roll)
        context.tell(Checked(mention(creature), check))

    def is_public(self, context: Context) -> bool:
        """With no outcome to show, a Horror's total is all that there is."""
        has_outcome = all(e.check.success is not None for e in context.events if isinstance(e, Checked))
        return has_outcome or not names_a_secret_sheet(context)


class Resist(Command, frozen=True):
    public = True
    creature: Who
    decline: bool = False

    def apply(self, context: Context) -> None:
        bearer = find_own(context, self.creature, "creature")
        if not (prompt := context.fight.prompt(bearer, Awaited.RESISTANCE)):
            raise Refusal(f"{bearer.name} has no check to make now. Checks come as their turn ends.")
        context.fight.waiting.remove(prompt)
        if self.decline:
            context.tell(Skipped(mention(bearer), prompt.kind, declined=True))
        else:
            resisting.roll_resistance(context, bearer, find_status(bearer, prompt.status))


class Escape(Command, frozen=True):
    public = True
    creature: Who | None = None

    def apply(self, context: Context) -> None:
        held = find_own(context, self.creature, "creature", lambda creature: creature.status_with(Trait.HELD))
        refuse_if(resisting.why_not_escape(context.fight, held, by_overseer=context.by_overseer))
        resisting.try_to_escape(context, held)
