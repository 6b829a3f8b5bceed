"""Making an attack, and saving one."""

from functools import partial

from msgspec.structs import replace

from rules import authority
from rules.combat import attacks
from rules.commands.base import (
    Command,
    Scope,
    Who,
    Whom,
    find_all,
    find_living,
    find_own,
    names_a_secret_sheet,
    read_dt,
)
from rules.context import Context
from rules.death import final_stand
from rules.dice import Mode
from rules.events import Learned, Requested
from rules.input.attacks import AttackText, find_attack, read_attack, revised_attack, teach_attack
from rules.model.creature import Creature
from rules.model.fight import AimedAttack, Request
from rules.model.homebrew import Homebrew
from rules.model.sheet import Attack, Kind
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
from rules.text import candidates
from rules.visibility.views import mention


class MakeAttack(Command, frozen=True):
    target: Whom
    attack: str | None = None
    typed: AttackText = AttackText()
    attacker: Who | None = None
    roll: Mode = Mode.NORMAL
    dt: int | None = None

    def apply(self, context: Context) -> None:
        fight = context.fight
        targets = find_living(context, self.target)
        attacker = self._attacker(context, targets)
        if unseen := next((creature for creature in (attacker, *targets) if creature.hidden), None):
            raise Refusal(f"{unseen.name} is hidden. Use /horror reveal first, or /damage to keep it secret.")
        authority.require_may_hit(fight, context.actor, attacker, targets)
        chosen = self._choose(attacker, context.homebrew)
        if self.dt is not None:
            read_dt(self.dt)
            _require_use_for_dt(context, chosen)
        aimed = AimedAttack(chosen, tuple(target.id for target in targets), self.roll, self.dt)
        refuse_if(attacks.why_not_launch(fight, attacker, aimed))
        if context.by_overseer or not attacks.needs_approval(fight, attacker, chosen):
            attacks.launch(context, attacker, aimed)
        else:
            _request_approval(context, attacker, aimed)

    def is_public(self, context: Context) -> bool:
        attacker = context.named[-1]
        return not attacker.has_secret_numbers or (self.typed.bonus, self.typed.charges) == (None, None)

    def _attacker(self, context: Context, targets: list[Creature]) -> Creature:
        """The Overseer means whoever has the turn, and a Final Stand's action only if that makes no sense."""
        current = context.fight.current
        last_blow = all(target.is_enemy for target in targets) and (not current or current in targets)
        if context.by_overseer and not last_blow:
            return find_own(context, self.attacker, "attacker")
        return find_own(context, self.attacker, "attacker", partial(final_stand.has_action, context.fight))

    def _choose(self, attacker: Creature, homebrew: Homebrew) -> Attack:
        """A saved attack, with any changes for this once; or typed damage, which a new name saves."""
        typed = self.typed
        if self.attack is None:
            if typed.charges:
                raise Refusal("Name the attack with the attack option, so that its charges can be counted.")
            if typed != AttackText():
                return read_attack(typed, homebrew)
            if len(attacker.attacks) != 1:
                raise Refusal("Choose a saved attack, or give damage dice.")
            return attacker.attacks[0]
        if (typed.damage or typed.status) and not candidates(self.attack, attacker.attacks, lambda a: a.name):
            return teach_attack(attacker, replace(typed, name=self.attack), homebrew, remove=False)
        saved = find_attack(attacker, self.attack)
        chosen = revised_attack(saved, typed, homebrew)
        if (chosen.charges, chosen.core_charges) != (saved.charges, saved.core_charges):
            command = "/horror attack" if attacker.kind is Kind.HORROR else "/hunter attack"
            raise Refusal(f"Leave charges out: {saved.name} has its own. {command} changes them.")
        return chosen


def _require_use_for_dt(context: Context, attack: Attack) -> None:
    if attack.status:
        authority.require_overseer(context.fight, context.actor, "set the DT of a status")
    if attack.resist:
        return
    if not attack.status:
        raise Refusal("That attack is rolled against HT, so a dt does nothing. Give resist too.")
    applying.require_use_for_dt(applying.made_resistible(attack.status), has_source=True)


def _request_approval(context: Context, attacker: Creature, aimed: AimedAttack) -> None:
    assert aimed.attack.status
    if any(request.creature == attacker.id and request.aimed for request in context.fight.requests):
        raise Refusal(f"{attacker.name} already has an attack waiting for the Overseer's approval.")
    attacker.token = context.token()
    context.fight.requests.append(
        Request(context.token(), attacker.id, aimed.attack.status.name, aimed=aimed)
    )
    context.tell(Requested(mention(attacker), aimed.attack.status.name, "", aimed.attack))


class Learn(Command, frozen=True):
    scope = Scope.PARTY
    creature: Whom
    attack: AttackText | Attack
    remove: bool = False

    def apply(self, context: Context) -> None:
        for creature in find_all(context, self.creature):
            authority.require_control(context.fight, context.actor, creature)
            attack = teach_attack(creature, self.attack, context.homebrew, remove=self.remove)
            context.tell(Learned(mention(creature), attack, self.remove))

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context)
