"""Checks: plain, opposed and asked ones, resisting a status, and escaping a grapple."""

from msgspec.structs import replace

from rules import authority, limits
from rules.attributes import Attribute, read_attribute
from rules.commands.base import (
    Command,
    Deed,
    Scope,
    Who,
    find,
    find_all,
    find_living,
    find_own,
    find_status,
    living_hunters,
    names_a_secret_sheet,
    read_dt,
)
from rules.context import Context
from rules.death import dying
from rules.dice import Mode
from rules.events import CheckAsked, Checked, Opposed, Secretly, Skipped
from rules.model.creature import Creature
from rules.model.fight import Answer, Awaited, Fight, GroupCheck
from rules.refusal import Refusal, refuse_if
from rules.statuses import resisting
from rules.statuses.resisting import SENSES
from rules.statuses.table import Trait
from rules.text import listed
from rules.visibility.views import Check, Threshold, mention


class MakeCheck(Command, frozen=True):
    only_looks, scope = True, Scope.ANYWHERE
    attribute: str
    dt: int | None = None
    roll: Mode = Mode.NORMAL
    sense: str | None = None
    creature: Who | None = None  # several with commas
    secret: bool = False
    against: str | None = None
    defence: str | None = None  # the defender's attribute
    ask: bool = False

    def apply(self, context: Context) -> None:
        self._require_fitting_options(context)
        attribute, dt = read_attribute(self.attribute), None if self.dt is None else read_dt(self.dt)
        creatures = self._creatures(context)
        if self.ask:
            self._ask(context, creatures, attribute, dt)
            return
        defender = (
            None if self.against is None else find_living(context, (find(context, self.against).id,))[0]
        )
        if defender in creatures and not creatures[1:]:
            raise Refusal(f"{creatures[0].name} can't oppose themselves. Name someone else.")
        rollers = [creature for creature in creatures if creature is not defender]
        checks = [_make(context, creature, attribute, dt, self.roll, self.sense) for creature in rollers]
        results: list[Checked | Opposed] = [
            Checked(mention(c), k) for c, k in zip(rollers, checks, strict=True)
        ]
        if defender:
            defence = context.check(defender, "defence", read_attribute(self.defence or attribute), None)
            results = [
                Opposed(r.who, _opposing(r.check, defence), mention(defender), defence) for r in results
            ]
        for result in results:
            context.tell(Secretly(result) if self.secret or (defender and defender.hidden) else result)

    def _require_fitting_options(self, context: Context) -> None:
        if self.sense not in (None, *SENSES):
            raise Refusal(f"Give sense as {listed(SENSES)}, or leave it out.")
        if self.secret or self.ask or self.defence:
            authority.require_overseer(context.fight, context.actor, "use secret, ask or defence")
        if self.against is not None and self.dt is not None:
            raise Refusal("An opposed check has no DT: the higher total wins. Leave dt out.")
        if self.defence and self.against is None:
            raise Refusal("Name the defender too, with the against option.")
        if self.ask and (self.secret or self.against is not None):
            raise Refusal(
                "Players roll an asked check in the open, against a DT. Leave out secret and against."
            )

    def _creatures(self, context: Context) -> list[Creature]:
        if isinstance(self.creature, str):
            creatures = find_all(context, self.creature)
        elif self.ask:
            creatures = living_hunters(context)
        else:
            creatures = [find_own(context, self.creature, "creature")]
        for creature in creatures:
            authority.require_control(context.fight, context.actor, creature)
            refuse_if(dying.why_not_alive(creature))
        return creatures

    def _ask(self, context: Context, creatures: list[Creature], attribute: Attribute, dt: int | None) -> None:
        if any(creature.has_secret_numbers for creature in creatures):
            raise Refusal("Only Hunters and allies can be asked to roll. Leave ask out for a Horror.")
        limits.within("a number of creatures to ask", len(creatures), 1, limits.ASKED_AT_ONCE)
        answers = tuple(Answer(creature.id) for creature in creatures)
        asked = GroupCheck(context.token(), attribute, dt, self.roll, self.sense, answers)
        context.fight.group_checks = (*context.fight.group_checks, asked)[-limits.OPEN_OFFERS :]
        context.tell(CheckAsked(attribute, tuple(map(mention, creatures))))
        _roll_asked(context, asked, [creature for creature in creatures if creature.is_unattended])

    def is_public(self, context: Context) -> bool:
        """With no outcome to show, a Horror's total is all that there is."""
        has_outcome = all(e.check.success is not None for e in context.events if isinstance(e, Checked))
        return not self.secret and (has_outcome or not names_a_secret_sheet(context))


def _make(
    context: Context, creature: Creature, attribute: Attribute, dt: int | None, mode: Mode, sense: str | None
) -> Check:
    against = None if dt is None else Threshold(dt)
    if decided := resisting.foregone(creature, sense):
        return Check(attribute, None, against, decided[0], decided_by=decided[1])
    return context.check(creature, "check", attribute, against, mode)


def _opposing(check: Check, defence: Check) -> Check:
    """A tie goes to the defender, as in a grapple."""
    assert defence.rolled
    return replace(check, success=check.rolled.total > defence.rolled.total) if check.rolled else check


def yet_to_roll(fight: Fight, asked: GroupCheck) -> list[Creature]:
    waited_for = (fight.find(answer.creature) for answer in asked.answers if not answer.made)
    return [creature for creature in waited_for if creature and not creature.dead]


class AnswerCheck(Command, frozen=True):
    """Rolls a group check for the actor's own creatures or, for the Overseer, for all who have not."""

    public, scope = True, Scope.ANYWHERE
    token: str
    for_the_rest: bool = False

    def apply(self, context: Context) -> None:
        fight = context.fight
        (asked,) = (check for check in fight.group_checks if check.token == self.token)
        if self.for_the_rest:
            authority.require_overseer(fight, context.actor, "roll for others")
        rollers = [
            creature
            for creature in yet_to_roll(fight, asked)
            if self.for_the_rest or (creature.player or fight.overseer) == context.actor.id
        ]
        if not rollers:
            raise Refusal("You have no roll left to make in that check.")
        _roll_asked(context, asked, rollers)


def _roll_asked(context: Context, asked: GroupCheck, rollers: list[Creature]) -> None:
    fight, answers = context.fight, {answer.creature: answer for answer in asked.answers}
    for creature in rollers:
        check = _make(context, creature, asked.attribute, asked.dt, asked.mode, asked.sense)
        faces, modifier = (
            (check.rolled.roll.parts[0].faces, check.rolled.modifier) if check.rolled else ((), 0)
        )
        answers[creature.id] = Answer(
            creature.id, True, tuple(faces), modifier, check.success, check.critical
        )
        context.tell(Checked(mention(creature), check))
    answered = replace(asked, answers=tuple(answers.values()))
    fight.group_checks = tuple(answered if check is asked else check for check in fight.group_checks)


class Resist(Command, frozen=True):
    public, scope = True, Scope.ANYWHERE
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


class Escape(Deed, frozen=True):
    public, scope = True, Scope.ANYWHERE
    creature: Who | None = None

    @property
    def deed(self) -> str:
        return "escape"

    def apply(self, context: Context) -> None:
        held = find_own(context, self.creature, "creature", lambda creature: creature.status_with(Trait.HELD))
        refuse_if(resisting.why_nothing_to_escape(context.fight, held))
        context.heed(held, resisting.why_not_escape(context.fight, held))
        resisting.try_to_escape(context, held)
