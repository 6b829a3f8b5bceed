"""The buttons that choose an attack or ability, and its targets."""

from collections.abc import Iterator
from functools import partial
from math import ceil

from msgspec.structs import replace

from bot.ui import phrases
from bot.ui.custom_ids import TakeOffer
from bot.ui.escape import bold
from bot.ui.forms import by_handle, by_handles, handle
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import CHOICES, ROW_WIDTH, ROWS, Button, Menu, Post, Style
from rules import limits
from rules.actions import costs, readiness
from rules.combat import abilities
from rules.commands.abilities import MakeAttack, UseAbility
from rules.commands.base import Command
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability, Cost
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Fight
from rules.refusal import Refusal

UNAIMED = "?"  # in place of a target, since a menu on the same message has the bare id


def offers(fight: Fight, user: Creature, token: str) -> Iterator[Offer]:
    """A Horror's abilities are secret, so they all wait behind one button, whatever its turn has left."""
    saved = _saved(fight, user, token)
    if not user.has_secret_numbers:
        yield from saved.values()
        if not any(ability.is_attack for ability in user.abilities) and may_improvise(fight, user):
            yield Offer("attacks", token, "Attack", Style.GRAVE, partial(new_attack, fight, user), user)
        return
    fine = _finely(fight, user, list(saved), f"{token}.{user.token}")

    def choose(press: Press) -> Command | Post:
        if saved and not press.was_submitted:
            return _aim(fight, user, saved, fine, press)
        return new_attack(fight, user, press)

    yield Offer("attacks", token, "Attack", Style.GRAVE, choose, user, lambda: (*saved.values(), fine))


def reactions_of(fight: Fight, horror: Creature) -> Iterator[Offer]:
    """What it can do outside its turn, apart from changing a hit."""
    for index, ability in enumerate(horror.abilities):
        is_reaction = costs.is_reaction(fight, horror, ability.cost) and not ability.is_only_about_hits
        if is_reaction and readiness.is_ready(fight, horror, ability):
            offer = _ability(fight, horror, ability, f"r.{horror.token}.{index}")
            yield replace(offer, label=f"{horror.name}: {ability.name}")


def may_improvise(fight: Fight, user: Creature) -> bool:
    return user.has_secret_numbers or not (
        fight.ended or any(readiness.objections(fight, user, Ability("?", "1")))
    )


def _saved(fight: Fight, user: Creature, token: str) -> dict[Ability, Offer]:
    def is_offered(ability: Ability) -> bool:
        if ability.is_only_about_hits:
            return False
        if user.has_secret_numbers:  # the Overseer may go beyond a turn's actions
            return not any(readiness.objections(fight, user, replace(ability, cost=Cost.FREE)))
        return not any(readiness.objections(fight, user, ability))

    return {
        ability: _ability(fight, user, ability, f"{token}.{user.token}.{index}")
        for index, ability in enumerate(user.abilities)
        if is_offered(ability)
    }


def _ability(fight: Fight, user: Creature, ability: Ability, token: str) -> Offer:
    def take(press: Press) -> Command | Post:
        if ability.takes_a_target and list(press.picked) in ([], [UNAIMED]):
            return _aim(fight, user, {ability: offer}, _finely(fight, user, [ability], token), press)
        return UseAbility(
            tuple(by_handle(fight, one).id for one in press.picked), ability.name, attacker=user.id
        )

    action, style = (
        "lunge" if user.has_secret_numbers else "attack",
        Style.GRAVE if ability.is_attack else Style.GOOD,
    )
    offer = Offer(
        action, token, ability.name, style, take, user, lambda: [_finely(fight, user, [ability], token)]
    )
    return offer


def _finely(fight: Fight, user: Creature, choices: list[Ability], token: str) -> Offer:
    """An attack with edge, setback or an added modifier."""

    def take(form: Press) -> Command:
        form.title, names = f"{user.name} attacks", [ability.name for ability in choices if ability.is_attack]
        name = form.word("attack", "Attack", names) if names[1:] else "".join(names)
        chosen, mode = form.creatures(fight, "Target", targets(fight, user, form)), form.mode()
        modifier = form.optional_number("modifier", "Added modifier", "Like +2 or -1") or 0
        return UseAbility(chosen, name, attacker=user.id, roll=mode, modifier=modifier)

    return Offer("edge", token, "Edge, setback, modifier…", Style.PLAIN, take, user)


def new_attack(fight: Fight, attacker: Creature, form: Press) -> Command:
    form.title = f"{attacker.name} attacks"
    chosen = form.creatures(fight, "Target", targets(fight, attacker, form))
    typed = AbilityText(
        damage=form.text("damage", "Damage", "2d6+1 slashing"),
        bonus=form.optional_number("bonus", "Attack modifier", "The Core Modifier if empty"),
    )
    mode = form.mode()
    name = form.text("attack", "Name, to keep it as a button", required=False, length=limits.NAME_LENGTH)
    return MakeAttack(chosen, name or None, typed, attacker.id, mode)


def targets(fight: Fight, attacker: Creature, press: Press) -> list[Creature]:
    """The other side first. A player is offered only those whom they may hit."""
    if drawn := abilities.drawn_target(fight, attacker):
        return [drawn]
    anyone = press.by_overseer or abilities.may_attack_friends(attacker)
    others = [c for c in fight.order() if not c.dead and c is not attacker and (anyone or c.is_enemy)]
    return sorted(others, key=lambda creature: creature.is_enemy == attacker.is_enemy)


def _whom(
    fight: Fight, user: Creature, ability: Ability, press: Press
) -> tuple[list[Creature], list[Creature]]:
    """Those who get a button each, and all whom a menu has."""
    if ability.is_attack:
        anyone = targets(fight, user, press)
        return [
            c for c in anyone if c.is_enemy != user.is_enemy or abilities.may_attack_friends(user)
        ], anyone
    friends = [
        creature
        for creature in fight.order()
        if not creature.dead
        and creature.is_enemy == user.is_enemy
        and not abilities.why_impossible(fight, user, AimedAbility(ability, (creature.id,)))
        and not abilities.why_not_target(fight, user, ability, creature)
    ]
    return friends, friends


def _aim(fight: Fight, user: Creature, choices: dict[Ability, Offer], fine: Offer, press: Press) -> Post:
    """A button for each ability on each likely target if they fit, then menus in the rows left."""
    whom = {ability: _whom(fight, user, ability, press) for ability in choices if ability.takes_a_target}
    buttons = [offer.button for ability, offer in choices.items() if not ability.takes_a_target]
    if not buttons and not any(anyone for _, anyone in whom.values()):
        raise Refusal("There is nobody to use that on right now.")
    several, room = len(choices) > 1, (ROWS - 1) * ROW_WIDTH - 1 - len(buttons)
    aimed = [
        Button(
            f"{ability.name} → {target.name}" if several else target.name,
            TakeOffer(choices[ability].id, handle(target)),
            choices[ability].style,
        )
        for ability, (likely, _) in whom.items()
        for target in likely
    ]
    if len(aimed) > room:
        apart = (replace(choices[a].button, click=TakeOffer(choices[a].id, UNAIMED)) for a in whom)
        aimed = list(apart) if several else aimed[:room]
    buttons += aimed + [fine.button] * any(ability.is_attack for ability in whom)
    in_need = sorted(
        (ability for ability, (_, anyone) in whom.items() if anyone[1:]), key=lambda a: not a.area
    )
    menus = [
        Menu(f"{ability.name}: several or others", choices[ability].id, by_handles(whom[ability][1]), CHOICES)
        for ability in in_need[: ROWS - ceil(len(buttons) / ROW_WIDTH)]
    ]
    lines = [f"-# {phrases.ability(ability, user.charges_left(ability))}" for ability in list(choices)[:ROWS]]
    if len(menus) < len(in_need) or any(len(anyone) > CHOICES for _, anyone in whom.values()):
        lines.append("-# `/use` has the rest.")
    deed = "attack" if any(ability.is_attack for ability in whom) else "help"
    return Post("\n".join([f"Whom does {bold(user.name)} {deed}?", *lines]), tuple(buttons), tuple(menus))
