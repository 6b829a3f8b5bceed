"""The buttons that use an attack or ability."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from bot.ui.custom_ids import Pick, TakeOffer
from bot.ui.forms import MODIFIER, by_handle, handle
from bot.ui.offers import previewing
from bot.ui.offers.offer import Offer, Press
from bot.ui.offers.targeting import (
    UNAIMED,
    choosing,
    is_aimed_on_the_map,
    label_of,
    likely_and_all,
    needs_an_aim,
    style_of,
    targets,
)
from bot.ui.posts import CHOICES, Button, Menu, Post, Style
from rules import limits
from rules.actions import costs, readiness
from rules.commands.abilities import MakeAttack, UseAbility
from rules.commands.base import Command
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability, Cost
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal

PANEL = "attacks"  # the action that, on a Horror's turn, opens the Overseer's panel


def offers(fight: Fight, user: Creature, token: str) -> Iterator[Offer]:
    """A Horror's abilities are secret, so they all wait behind one button, whatever its turn has left."""
    saved = _saved(fight, user, token)
    if not user.has_secret_numbers:
        yield from saved.values()
        if not any(ability.is_attack for ability in user.abilities) and may_improvise(fight, user):
            yield Offer(PANEL, token, "Attack", Style.GRAVE, partial(new_attack, fight, user), user)
        return
    fine = _finely(fight, user, list(saved), f"{token}.{user.token}")

    def choose(press: Press) -> Command | Post:
        if saved and not press.was_submitted:
            return choosing(fight, user, saved, fine, press)
        return new_attack(fight, user, press)

    yield Offer(PANEL, token, "Attack", Style.GRAVE, choose, user, lambda: (*saved.values(), fine))


def picks(fight: Fight, user: Creature, token: str) -> Menu | None:
    """Each ability on each likely target, for the turn's message."""
    if user.has_secret_numbers or not user.abilities:
        return None
    press = Press(by_overseer=False)
    aimed = [
        (TakeOffer(offer.id, handle(target)).custom_id, label_of(fight, user, ability, target))
        for ability, offer in _saved(fight, user, token).items()
        if _is_in_the_menu(user, ability)
        for target in likely_and_all(fight, user, ability, press)[0][: CHOICES + 1]
    ]
    prompt = "Choose an attack or ability" if len(aimed) <= CHOICES else "Choose; more by the buttons"
    return Menu(prompt, Pick().custom_id, dict(aimed[:CHOICES])) if aimed else None


def _is_in_the_menu(user: Creature, ability: Ability) -> bool:
    """An area wants several targets, unless a map can tell whom it catches."""
    return ability.takes_a_target and (
        not ability.area or (bool(user.square) and needs_an_aim(user, ability))
    )


def every_aim(fight: Fight, user: Creature, token: str, more: Sequence[Button]) -> Post | None:
    """All that it can use, for the Overseer's panel, and `more` buttons after that."""
    if not (saved := _saved(fight, user, token)):
        return None
    fine_token = f"{token}.{user.token}" if user.has_secret_numbers else None
    fine = _finely(fight, user, list(saved), fine_token) if fine_token else None
    with suppress(Refusal):
        return choosing(fight, user, saved, fine, Press(by_overseer=True), more)
    return None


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
    action = "lunge" if user.has_secret_numbers else "attack"
    is_in_the_menu = _is_in_the_menu(user, ability) and fight.turn_of(user)
    style = Style.PLAIN if is_in_the_menu and not user.has_secret_numbers else style_of(ability)
    take = partial(_use, fight, user, ability, token)
    return Offer(
        action, token, ability.name, style, take, user, lambda: [_finely(fight, user, [ability], token)]
    )


def _use(fight: Fight, user: Creature, ability: Ability, token: str, press: Press) -> Command | Post:
    offer = _ability(fight, user, ability, token)
    if is_aimed_on_the_map(user, ability) and (aim := _aim_of(user, ability, press)):
        target = by_handle(fight, aim.removeprefix(previewing.CONFIRMED))
        if aim.startswith(previewing.CONFIRMED):
            return UseAbility(None, ability.name, attacker=user.id, at=target.id, asks_first=True)
        return previewing.post(fight, user, ability, offer.id, target, press)
    if ability.takes_a_target and (not press.picked or press.picked[0].startswith(UNAIMED)):
        return choosing(fight, user, {ability: offer}, _finely(fight, user, [ability], token), press)
    chosen = tuple(by_handle(fight, one).id for one in press.picked)
    return UseAbility(chosen, ability.name, attacker=user.id, asks_first=True)


def _aim_of(user: Creature, ability: Ability, press: Press) -> str:
    """An area around its user needs no aim."""
    picked = "" if not press.picked or press.picked[0].startswith(UNAIMED) else press.picked[0]
    return picked or ("" if needs_an_aim(user, ability) else handle(user))


def _finely(fight: Fight, user: Creature, choices: list[Ability], token: str) -> Offer:
    """An attack with edge, setback or an added modifier."""

    def take(form: Press) -> Command:
        form.title, names = f"{user.name} attacks", [ability.name for ability in choices if ability.is_attack]
        name = form.word("attack", "Attack", names) if names[1:] else "".join(names)
        chosen, mode = form.creatures(fight, "Target", targets(fight, user, form)), form.mode()
        modifier = form.optional_number("modifier", "Added modifier", "Like +2 or -1", within=MODIFIER) or 0
        return UseAbility(chosen, name, attacker=user.id, roll=mode, modifier=modifier, asks_first=True)

    return Offer("edge", token, "Edge, setback, modifier…", Style.PLAIN, take, user)


def new_attack(fight: Fight, attacker: Creature, form: Press) -> Command:
    form.title = f"{attacker.name} attacks"
    chosen = form.creatures(fight, "Target", targets(fight, attacker, form))
    typed = AbilityText(
        damage=form.text("damage", "Damage", "2d6+1 slashing"),
        bonus=form.optional_number("bonus", "Attack modifier", "The Core Modifier if empty", within=MODIFIER),
    )
    mode = form.mode()
    name = form.text("attack", "Name, to keep it as a button", required=False, length=limits.NAME_LENGTH)
    return MakeAttack(chosen, name or None, typed, attacker.id, mode)
