"""The buttons that choose an attack and its targets."""

from rules.model.ability import Ability
from rules.input.ability_fields import AbilityText

from collections.abc import Iterator
from math import ceil

from bot.ui.custom_ids import TakeOffer
from bot.ui.escape import bold
from bot.ui.forms import by_handle, by_handles, handle
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import CHOICES, ROW_WIDTH, ROWS, Button, Menu, Post, Style
from rules import limits
from rules.commands.abilities import MakeAttack
from rules.commands.base import Command
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal


def offers(fight: Fight, attacker: Creature, token: str) -> Iterator[Offer]:
    """A Horror's attacks are secret, so they all wait behind one button."""
    saved = {
        attack: _saved_attack(fight, attacker, attack, f"{token}.{attacker.token}.{index}")
        for index, attack in enumerate(attacker.abilities)
        if not attacks.why_not_use(fight, attacker, attack)
    }
    if attacker.abilities and not attacker.has_secret_numbers:
        yield from saved.values()
        return

    def choose(press: Press) -> Command | Post:
        if saved and not press.was_submitted:
            return _aim(fight, attacker, {attack: offer.id for attack, offer in saved.items()}, press)
        return new_attack(fight, attacker, press)

    yield Offer("attacks", token, "Attack", Style.GRAVE, choose, attacker, saved.values)


def _saved_attack(fight: Fight, attacker: Creature, attack: Ability, token: str) -> Offer:
    def take(press: Press) -> Command | Post:
        if not press.picked:
            return _aim(fight, attacker, {attack: offer.id}, press)
        return MakeAttack(
            tuple(by_handle(fight, one).id for one in press.picked), attack.name, attacker=attacker.id
        )

    offer = Offer(
        "lunge" if attacker.has_secret_numbers else "attack", token, attack.name, Style.GRAVE, take, attacker
    )
    return offer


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
    others = [
        c for c in fight.order() if not c.dead and c is not attacker and (press.by_overseer or c.is_enemy)
    ]
    return sorted(others, key=lambda creature: creature.is_enemy == attacker.is_enemy)


def _aim(fight: Fight, attacker: Creature, offer_ids: dict[Ability, str], press: Press) -> Post:
    """Whom to attack: a button for each attack on each foe if they fit, then menus in the rows left."""
    if not (anyone := targets(fight, attacker, press)):
        raise Refusal("There is nobody to attack right now.")
    choices, several = list(offer_ids.items()), len(offer_ids) > 1
    buttons = [
        Button(
            f"{attack.name} → {foe.name}" if several else foe.name, TakeOffer(id_, handle(foe)), Style.GRAVE
        )
        for attack, id_ in choices
        for foe in anyone
        if foe.is_enemy != attacker.is_enemy
    ]
    if len(buttons) > (room := (ROWS - 1) * ROW_WIDTH):
        buttons = [] if several else buttons[:room]
    free_rows = ROWS - ceil(len(buttons) / ROW_WIDTH) if anyone[1:] or not buttons else 0
    prompt = "{}: several or others" if buttons else "{}: choose targets"
    menus = [Menu(prompt.format(a.name), id_, by_handles(anyone), CHOICES) for a, id_ in choices[:free_rows]]
    lines = [f"-# {phrases.ability(attack, attacker.charges_left(attack))}" for attack, _ in choices[:ROWS]]
    if (anyone[1:] and len(menus) < len(choices)) or len(anyone) > CHOICES:
        lines.append("-# `/attack` has the rest.")
    return Post("\n".join([f"Whom does {bold(attacker.name)} attack?", *lines]), tuple(buttons), tuple(menus))
