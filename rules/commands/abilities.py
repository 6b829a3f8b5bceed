"""Using an ability or making an attack, and saving one."""

from functools import partial

from msgspec.structs import replace

from rules import authority, limits
from rules.actions import approvals, readiness
from rules.combat import abilities, aiming, walking
from rules.commands.base import (
    Command,
    Deed,
    Scope,
    Who,
    Whom,
    find,
    find_all,
    find_own,
    names_a_secret_sheet,
    read_dt,
)
from rules.commands.maps import grid_of
from rules.context import Context
from rules.death import dying, final_stand, reacting
from rules.dice import Mode
from rules.events import Learned, Requested, UnseenInArea
from rules.input.abilities import find_ability, read_ability, revised_ability, teach_ability
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Fight, Request
from rules.model.homebrew import Homebrew
from rules.model.sheet import Kind
from rules.refusal import Refusal, refuse_if
from rules.space.squares import Box, looks_like_a_square, read_square
from rules.statuses import applying
from rules.statuses.table import Trait
from rules.text import candidates, is_numbered, namesakes, without_number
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
    at: Who | None = None  # a square or a creature, for an area
    asks_first: bool = False  # the Overseer too is stopped by the distance

    @property
    def deed(self) -> str:
        terms = [f"{name} {value}" for name, value in self.typed.given.items()]
        terms += [self.roll] * (self.roll is not Mode.NORMAL) + [f"{self.modifier:+}"] * bool(self.modifier)
        terms += [f"at {self.at}"] if isinstance(self.at, str) and looks_like_a_square(self.at) else []
        return (f"use {self.attack}" if self.attack else "attack") + (
            f" ({', '.join(terms)})" if terms else ""
        )

    @property
    def names(self) -> str | None:
        return next((who for who in (self.attacker, self.target) if isinstance(who, str)), None)

    def apply(self, context: Context) -> None:
        refuse_if("Give at or target, and not both." if self.at is not None and self.target else None)
        aim = None if self.at is None else _square_or_creature(context, self.at)
        targets = [] if self.target is None else find_all(context, self.target)
        user = self._user(context, targets)
        if unseen := next((creature for creature in (user, *targets) if creature.hidden), None):
            raise Refusal(f"{unseen.name} is hidden. Use /horror reveal first, or /damage to keep it secret.")
        known = user.abilities
        chosen = self._choose(user, context.homebrew)
        if user.is_enemy and user.abilities != known:
            _teach_its_kind(context.fight, user, chosen)
        if chosen.takes_back_a_hit:
            refuse_if(
                f"{chosen.name} changes one hit. Name one target, or none for yourself."
                if targets[1:]
                else None
            )
            refuse_if(None if user in (*targets, user)[:1] else dying.why_not_alive(user))
            if reach := walking.reach_of(user, chosen):
                walking.approach(context, user, targets, reach)
            reacting.react(context, user, chosen, (*targets, user)[0])
            return
        is_on_itself = not targets and user.square and chosen.area and chosen.range == 0
        if aim := aim or (user if is_on_itself else None):
            targets = self._in_the_area(context, user, chosen, aim)
        aimed = self._aimed(context, user, chosen, targets, is_area=aim is not None)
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

    def _in_the_area(
        self, context: Context, user: Creature, chosen: Ability, aim: Box | Creature
    ) -> list[Creature]:
        fight, box = context.fight, aim if isinstance(aim, Box) else aim.box
        refuse_if(None if chosen.area else f"{chosen.name} has no area. Name a target instead.")
        if not user.box or not box:
            raise Refusal("Both have to be on the map. Use /map place, or name each target instead.")
        is_in_fog = all(grid_of(fight).fogged(box)) if isinstance(aim, Box) else fight.is_in_fog(aim)
        context.names_the_hidden |= is_in_fog and context.by_overseer
        if is_in_fog and not isinstance(aim, Box) and not walking.knows_all(fight, user):
            raise Refusal(f"{user.name} can't see {aim.name} in the fog. Aim at a square.")
        bent = len(context.bent)
        if aiming.must_reach(user, chosen, is_at_a_creature=not isinstance(aim, Box)):
            walking.approach(context, user, [aim], walking.reach_of(user, chosen), asks_first=self.asks_first)
        caught = aiming.caught(fight, user, chosen, aiming.squares(fight, user, chosen, box))
        if context.bent[bent:] and isinstance(aim, Creature) and aim not in caught:
            caught.append(aim)  # the Overseer has let it reach
        if unseen := tuple(mention(creature) for creature in caught if not fight.seen_at(creature)):
            context.tell(UnseenInArea(unseen))
        if not (seen := [creature for creature in caught if fight.seen_at(creature)]):
            raise Refusal(f"Aimed there, {chosen.name} would catch nobody in view. Aim it elsewhere.")
        return seen

    def _aimed(
        self, context: Context, user: Creature, chosen: Ability, targets: list[Creature], *, is_area: bool
    ) -> AimedAbility:
        fight, actor, drawn = context.fight, context.actor, abilities.drawn_target(context.fight, user)
        if not targets and chosen.is_attack and not drawn:
            option = "at" if chosen.area and user.square else "target"
            raise Refusal(f"Say whom {chosen.name} is aimed at, with the {option} option.")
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
        context.heed(user, *readiness.objections(fight, user, chosen), None if is_area else whom)
        objections = [abilities.why_not_target(fight, user, chosen, target) for target in targets]
        context.heed(user, *([] if is_area and chosen.is_attack and not all(objections) else objections))
        if chosen.is_attack and not is_confused:
            for some in [targets] if is_area else ([target] for target in targets):
                context.heed(user, walking.why_not_nearest(fight, user, some))
        if not is_area and not at_random:
            walking.come_within_reach(context, user, chosen, targets, asks_first=self.asks_first)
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


def _teach_its_kind(fight: Fight, horror: Creature, attack: Ability) -> None:
    """An attack that is named for Ghoul 1 need not be typed again for Ghoul 2."""
    for other in fight.creatures:
        is_alike = other.is_enemy and is_numbered(other.name, without_number(horror.name))
        is_new = not namesakes(attack.name, other.abilities, lambda ability: ability.name)
        if is_alike and is_new and len(other.abilities) < limits.ABILITIES_PER_CREATURE:
            other.learn(attack)


def _square_or_creature(context: Context, at: Who) -> Box | Creature:
    """A creature's whole name comes before a square's."""
    grid, known = grid_of(context.fight), authority.known_to(context.fight, context.actor)
    if isinstance(at, str) and looks_like_a_square(at) and not namesakes(at, known, lambda c: c.name):
        return Box(*read_square(at, grid.box))
    return find(context, at)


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
            authority.require_ownership(context.fight, context.actor, creature)
            attack = teach_ability(creature, self.attack, context.homebrew, remove=self.remove)
            context.tell(Learned(mention(creature), attack, self.remove))
            approvals.ask(context, creature, [] if self.remove else [attack])

    def is_public(self, context: Context) -> bool:
        return not names_a_secret_sheet(context)
