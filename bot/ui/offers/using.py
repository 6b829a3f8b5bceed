"""The buttons that choose an attack or ability, and its targets."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from math import ceil

from msgspec.structs import replace

from bot.ui import phrases
from bot.ui.custom_ids import Pick, TakeOffer
from bot.ui.escape import bold
from bot.ui.forms import MODIFIER, by_handle, by_handles, handle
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

UNAIMED = "?"  # in place of a target, since a menu on the same message has the bare id; a page may follow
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
            return _aim(fight, user, saved, fine, press)
        return new_attack(fight, user, press)

    yield Offer(PANEL, token, "Attack", Style.GRAVE, choose, user, lambda: (*saved.values(), fine))


def picks(fight: Fight, user: Creature, token: str) -> Menu | None:
    """Each ability on each likely target, for the turn's message. An area wants more than one."""
    if user.has_secret_numbers or not user.abilities:
        return None
    press = Press(by_overseer=False)
    aimed = [
        (TakeOffer(offer.id, handle(target)).custom_id, f"{ability.name} → {target.name}")
        for ability, offer in _saved(fight, user, token).items()
        if ability.takes_a_target and not ability.area
        for target in _whom(fight, user, ability, press)[0][: CHOICES + 1]
    ]
    prompt = (
        "Choose what to use, and on whom" if len(aimed) <= CHOICES else "Choose; the buttons have the rest"
    )
    return Menu(prompt, Pick().custom_id, dict(aimed[:CHOICES])) if aimed else None


def every_aim(fight: Fight, user: Creature, token: str, more: Sequence[Button]) -> Post | None:
    """All that it can use, for the Overseer's panel, and `more` buttons after that."""
    if not (saved := _saved(fight, user, token)):
        return None
    fine_token = f"{token}.{user.token}" if user.has_secret_numbers else None
    fine = _finely(fight, user, list(saved), fine_token) if fine_token else None
    with suppress(Refusal):
        return _aim(fight, user, saved, fine, Press(by_overseer=True), more)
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
    def take(press: Press) -> Command | Post:
        if ability.takes_a_target and (not press.picked or press.picked[0].startswith(UNAIMED)):
            return _aim(fight, user, {ability: offer}, _finely(fight, user, [ability], token), press)
        return UseAbility(
            tuple(by_handle(fight, one).id for one in press.picked), ability.name, attacker=user.id
        )

    action = "lunge" if user.has_secret_numbers else "attack"
    is_in_the_menu = ability.takes_a_target and not ability.area and fight.turn_of(user)
    style = Style.PLAIN if is_in_the_menu and not user.has_secret_numbers else _style(ability)
    offer = Offer(
        action, token, ability.name, style, take, user, lambda: [_finely(fight, user, [ability], token)]
    )
    return offer


def _style(ability: Ability) -> Style:
    return Style.GRAVE if ability.is_attack else Style.GOOD


def _finely(fight: Fight, user: Creature, choices: list[Ability], token: str) -> Offer:
    """An attack with edge, setback or an added modifier."""

    def take(form: Press) -> Command:
        form.title, names = f"{user.name} attacks", [ability.name for ability in choices if ability.is_attack]
        name = form.word("attack", "Attack", names) if names[1:] else "".join(names)
        chosen, mode = form.creatures(fight, "Target", targets(fight, user, form)), form.mode()
        modifier = form.optional_number("modifier", "Added modifier", "Like +2 or -1", within=MODIFIER) or 0
        return UseAbility(chosen, name, attacker=user.id, roll=mode, modifier=modifier)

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


def _aim(
    fight: Fight,
    user: Creature,
    choices: dict[Ability, Offer],
    fine: Offer | None,
    press: Press,
    more: Sequence[Button] = (),
) -> Post:
    """A button for each ability on each likely target if they fit, then menus in the rows left."""
    whom = {ability: _whom(fight, user, ability, press) for ability in choices if ability.takes_a_target}
    buttons = [offer.button for ability, offer in choices.items() if not ability.takes_a_target]
    if not buttons and not any(anyone for _, anyone in whom.values()):
        raise Refusal("There is nobody to use that on right now.")
    page = int("".join(press.picked).removeprefix(UNAIMED) or 0) if press.picked else 0
    several, room = len(choices) > 1, (ROWS - 1) * ROW_WIDTH - 2 - len(buttons) - len(more)
    is_long = any(len(anyone) > CHOICES for _, anyone in whom.values())
    aimed = [
        Button(
            f"{ability.name} → {target.name}", TakeOffer(choices[ability].id, handle(target)), _style(ability)
        )
        for ability, (likely, _) in whom.items()
        for target in likely[: room + 1]
        if not page
    ]
    if several and (len(aimed) > room or is_long):
        aimed = [Button(a.name, TakeOffer(choices[a].id, UNAIMED), _style(a)) for a in whom]
    elif is_long:
        ((ability, (_, anyone)),) = whom.items()
        following = page + 1 if anyone[(page + 1) * CHOICES :] else 0
        aimed = [
            *aimed[:room],
            Button("Other targets", TakeOffer(choices[ability].id, f"{UNAIMED}{following}")),
        ]
    elif not several:
        aimed = aimed[:room]
    buttons += aimed
    buttons += [fine.button] if fine and any(ability.is_attack for ability in whom) else []
    buttons = [*buttons[: ROWS * ROW_WIDTH - len(more)], *more]
    lists = {
        ability: anyone[page * CHOICES :][:CHOICES] for ability, (_, anyone) in whom.items() if anyone[1:]
    }
    in_need = sorted((ability for ability in lists if lists[ability]), key=lambda ability: not ability.area)
    menus = [
        Menu(f"{ability.name}: several or others", choices[ability].id, by_handles(lists[ability]), CHOICES)
        for ability in in_need[: ROWS - ceil(len(buttons) / ROW_WIDTH)]
    ]
    lines = [f"-# {phrases.ability(ability, user.charges_left(ability))}" for ability in list(choices)[:ROWS]]
    if len(menus) < len(in_need) and fine:
        lines.append(f"-# **{fine.label}** takes several targets too.")
    deed = "attack" if any(ability.is_attack for ability in whom) else "help"
    return Post("\n".join([f"Whom does {bold(user.name)} {deed}?", *lines]), tuple(buttons), tuple(menus))
