"""Using an ability or making an attack, and saving one."""

from functools import partial

from msgspec.structs import replace

from rules import authority, limits
from rules.actions import approvals, readiness
from rules.combat import abilities
from rules.commands.base import (
    Command,
    Deed,
    Scope,
    Who,
    Whom,
    find_all,
    find_own,
    names_a_secret_sheet,
    read_dt,
)
from rules.context import Context
from rules.death import dying, final_stand, reacting
from rules.dice import Mode
from rules.events import Learned, Requested
from rules.input.abilities import find_ability, read_ability, revised_ability, teach_ability
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Request
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal, refuse_if
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.text import candidates
from rules.visibility.views import mention


class Using(Deed, frozen=True):
    target: Whom | None
    attack: str | None = None
    typed: AbilityText = AbilityText()
    attacker: Who | None = None
    roll: Mode = Mode.NORMAL
    dt: int | None = None
    modifier: int = 0
    ends_turn: bool = False  # if it leaves nothing to use

    @property
    def deed(self) -> str:
        terms = [f"{name} {value}" for name, value in self.typed.given.items()]
        terms += [self.roll] * (self.roll is not Mode.NORMAL) + [f"{self.modifier:+}"] * bool(self.modifier)
        return (f"use {self.attack}" if self.attack else "attack") + (
            f" ({', '.join(terms)})" if terms else ""
        )

    @property
    def names(self) -> str | None:
        return next((who for who in (self.attacker, self.target) if isinstance(who, str)), None)

    def apply(self, context: Context) -> None:
        targets = [] if self.target is None else find_all(context, self.target)
        user = self._user(context, targets)
        if unseen := next((creature for creature in (user, *targets) if creature.hidden), None):
            raise Refusal(f"{unseen.name} is hidden. Use /horror reveal first, or /damage to keep it secret.")
        chosen = self._choose(user, context.homebrew)
        if chosen.takes_back_a_hit:
            refuse_if(
                f"{chosen.name} changes one hit. Name one target, or none for yourself."
                if targets[1:]
                else None
            )
            refuse_if(None if user in (*targets, user)[:1] else dying.why_not_alive(user))
            reacting.react(context, user, chosen, (*targets, user)[0])
            return
        aimed = self._aimed(context, user, chosen, targets)
        if (
            context.by_overseer
            or context.is_allowed
            or not authority.needs_approval(context.fight, user, chosen)
        ):
            abilities.use(context, user, aimed)
            if self.ends_turn and context.by_overseer:
                abilities.end_turn_if_spent(context, user, chosen)
        else:
            _request_approval(context, user, aimed)

    def _aimed(
        self, context: Context, user: Creature, chosen: Ability, targets: list[Creature]
    ) -> AimedAbility:
        fight, actor, drawn = context.fight, context.actor, abilities.drawn_target(context.fight, user)
        if not targets and chosen.is_attack and not drawn:
            raise Refusal(f"Say whom {chosen.name} is aimed at, with the target option.")
        targets = targets or [drawn if drawn and chosen.is_attack else user]
        for target in targets if chosen.takes_a_target else ():
            refuse_if(dying.why_not_alive(target))
        if self.dt is not None:
            read_dt(self.dt)
            _require_use_for_dt(context, chosen)
        limits.within("a modifier", self.modifier, -limits.MODIFIER, limits.MODIFIER)
        is_confused = chosen.is_attack and user.status_with(Trait.CONFUSED) is not None
        at_random = is_confused and not drawn and not context.by_overseer
        aimed = AimedAbility(
            chosen, tuple(t.id for t in targets), self.roll, self.dt, self.modifier, at_random
        )
        refuse_if(abilities.why_impossible(fight, user, aimed))
        if chosen.is_attack:
            whom = (
                None if abilities.may_attack_friends(user) else authority.why_not_hit(fight, actor, targets)
            )
        else:
            whom = authority.why_not_heal(fight, actor, targets) if chosen.takes_a_target else None
        context.heed(user, *readiness.objections(fight, user, chosen), whom)
        context.heed(user, *(abilities.why_not_target(fight, user, chosen, target) for target in targets))
        return aimed

    def is_public(self, context: Context) -> bool:
        user = context.named[-1]
        return not user.has_secret_numbers or self.typed.given.keys() <= {
            "damage",
            "status",
            "resist",
            "material",
        }

    def _user(self, context: Context, targets: list[Creature]) -> Creature:
        """The Overseer means whoever has the turn, and a Final Stand's action only if that makes no sense."""
        current = context.fight.current
        last_blow = all(target.is_enemy for target in targets) and (not current or current in targets)
        if context.by_overseer and not last_blow:
            return find_own(context, self.attacker, "attacker")
        return find_own(context, self.attacker, "attacker", partial(final_stand.has_action, context.fight))

    def _choose(self, attacker: Creature, homebrew: Homebrew) -> Ability:
        """A saved attack, with any changes for this once; or typed damage, which a new name saves."""
        typed = self.typed
        if self.attack is None:
            if typed.charges:
                raise Refusal("Name the attack with the attack option, so that its charges can be counted.")
            if typed != AbilityText():
                return read_ability(typed, homebrew)
            attacks = [ability for ability in attacker.abilities if ability.is_attack]
            if len(attacks) != 1:
                raise Refusal("Choose a saved attack, or give damage dice.")
            return attacks[0]
        if (typed.damage or typed.status) and not candidates(
            self.attack, attacker.abilities, lambda a: a.name
        ):
            return teach_ability(attacker, replace(typed, name=self.attack), homebrew, remove=False)
        saved = find_ability(attacker, self.attack)
        chosen = revised_ability(saved, typed, homebrew)
        if (chosen.charges, chosen.core_charges) != (saved.charges, saved.core_charges):
            command = "/horror attack" if attacker.kind is Kind.HORROR else "/hunter attack"
            raise Refusal(f"Leave charges out: {saved.name} has its own. {command} changes them.")
        return chosen


class MakeAttack(Using, frozen=True):
    pass


class UseAbility(Using, frozen=True):
    scope = Scope.ANYWHERE

    def _user(self, context: Context, targets: list[Creature]) -> Creature:
        def has_it(creature: Creature) -> bool:
            return bool(candidates(self.attack or "", creature.abilities, lambda ability: ability.name))

        return find_own(context, self.attacker, "creature", has_it)


def _require_use_for_dt(context: Context, attack: Ability) -> None:
    if attack.status:
        authority.require_overseer(context.fight, context.actor, "set the DT of a status")
    if attack.resist:
        return
    if not attack.status:
        raise Refusal("That attack is rolled against HT, so a dt does nothing. Give resist too.")
    applying.require_use_for_dt(applying.made_resistible(attack.inflicts or attack.status), has_source=True)


def _request_approval(context: Context, attacker: Creature, aimed: AimedAbility) -> None:
    assert aimed.ability.status
    if any(request.creature == attacker.id and request.aimed for request in context.fight.requests):
        raise Refusal(f"{attacker.name} already has an attack waiting for the Overseer's approval.")
    attacker.token = context.token()
    context.fight.requests.append(
        Request(context.token(), attacker.id, aimed.ability.status.name, aimed=aimed)
    )
    context.tell(Requested(mention(attacker), aimed.ability.status.name, "", aimed.ability))


class Learn(Command, frozen=True):
    scope = Scope.PARTY
    creature: Whom
    attack: AbilityText | Ability
    remove: bool = False

    def apply(self, context: Context) -> None:
        for creature in find_all(context, self.creature):
            authority.require_control(context.fight, context.actor, creature)
            attack = teach_ability(creature, self.attack, context.homebrew, remove=self.remove)
            context.tell(Learned(mention(creature), attack, self.remove))
            approvals.ask(context, creature, [] if self.remove else [attack])

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context)
