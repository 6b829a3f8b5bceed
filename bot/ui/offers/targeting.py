"""Whom an ability can be used on, and the private message that asks."""

from collections.abc import Sequence
from math import ceil

from bot.ui import phrases
from bot.ui.custom_ids import TakeOffer
from bot.ui.escape import bold
from bot.ui.forms import by_handles, handle
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import CHOICES, ROW_WIDTH, ROWS, Button, Menu, Post, Style, clip, length
from rules.combat import abilities, aiming, walking
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Fight
from rules.refusal import Refusal
from rules.space.squares import FEET
from rules.statuses.table import Trait

UNAIMED = "?"  # in place of a target, since a menu on the same message has the bare id; a page may follow


def needs_an_aim(user: Creature, ability: Ability) -> bool:
    if is_aimed_on_the_map(user, ability):
        return aiming.must_reach(user, ability, is_at_a_creature=True)
    return ability.takes_a_target


def is_aimed_on_the_map(user: Creature, ability: Ability) -> bool:
    return bool(ability.area and user.square and ability.takes_a_target)


def label_of(fight: Fight, user: Creature, ability: Ability, target: Creature) -> str:
    """With the distance, if its user would have to move first."""
    label, box, reach = (
        f"{clip(ability.name, 20)} → {_ending_kept(target.name, 40)}",
        fight.seen_at(target),
        walking.reach_of(user, ability),
    )
    if (
        not box
        or not user.box
        or not (reach or ability.is_attack)
        or walking.is_in_reach(fight, user, box, reach)
    ):
        return label
    distance = user.box.gap(box) * FEET
    return f"{label} ({f'{distance} ft away' if reach and distance > reach else 'out of sight'})"


def _ending_kept(name: str, most: int) -> str:
    """Its number tells it from its kind."""
    return name if length(name) <= most else f"{clip(name, most - 8)}{name[-4:]}"


def style_of(ability: Ability) -> Style:
    return Style.GRAVE if ability.is_attack else Style.GOOD


def targets(fight: Fight, attacker: Creature, press: Press) -> list[Creature]:
    """The other side first, and on a map the nearest. A player is offered only those whom they may hit."""
    if drawn := abilities.drawn_target(fight, attacker):
        return [drawn]
    anyone = press.by_overseer or abilities.may_attack_friends(attacker)
    others = [c for c in fight.order() if not c.dead and c is not attacker and (anyone or c.is_enemy)]
    if own := attacker.box:
        boxes = {c.id: box for c in others if (box := fight.seen_at(c))}
        others = [c for c in others if not fight.is_in_fog(c)]
        others.sort(key=lambda creature: own.gap(boxes.get(creature.id, own)))
        if attacker.status_with(Trait.MUST_ATTACK) and not press.by_overseer:
            others = [c for c in others if not walking.why_not_nearest(fight, attacker, [c])]
    return sorted(others, key=lambda creature: creature.is_enemy == attacker.is_enemy)


def likely_and_all(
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
        and (creature is user or not fight.is_in_fog(creature))
        and creature.is_enemy == user.is_enemy
        and not abilities.why_impossible(fight, user, AimedAbility(ability, (creature.id,)))
        and not abilities.why_not_target(fight, user, ability, creature)
    ]
    return friends, friends


def choosing(
    fight: Fight,
    user: Creature,
    choices: dict[Ability, Offer],
    fine: Offer | None,
    press: Press,
    more: Sequence[Button] = (),
) -> Post:
    """A button for each ability on each likely target if they fit, then menus in the rows left."""
    whom = {
        ability: likely_and_all(fight, user, ability, press)
        for ability in choices
        if needs_an_aim(user, ability)
    }
    buttons = [offer.button for ability, offer in choices.items() if ability not in whom]
    if not buttons and not any(anyone for _, anyone in whom.values()):
        raise Refusal("There is nobody to use that on right now.")
    page = int("".join(press.picked).removeprefix(UNAIMED) or 0) if press.picked else 0
    several, room = len(choices) > 1, (ROWS - 1) * ROW_WIDTH - 2 - len(buttons) - len(more)
    is_long = any(len(anyone) > CHOICES for _, anyone in whom.values())
    aimed = [
        Button(
            label_of(fight, user, ability, target),
            TakeOffer(choices[ability].id, handle(target)),
            style_of(ability),
        )
        for ability, (likely, _) in whom.items()
        for target in likely[: room + 1]
        if not page
    ]
    if several and (len(aimed) > room or is_long):
        aimed = [Button(a.name, TakeOffer(choices[a].id, UNAIMED), style_of(a)) for a in whom]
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
        _menu(user, ability, choices[ability], lists[ability])
        for ability in in_need[: ROWS - ceil(len(buttons) / ROW_WIDTH)]
    ]
    lines = [f"-# {phrases.ability(ability, user.charges_left(ability))}" for ability in list(choices)[:ROWS]]
    if len(menus) < len(in_need) and fine:
        lines.append(f"-# **{fine.label}** takes several targets too.")
    deed = "attack" if any(ability.is_attack for ability in whom) else "help"
    return Post("\n".join([f"Whom does {bold(user.name)} {deed}?", *lines]), tuple(buttons), tuple(menus))


def _menu(user: Creature, ability: Ability, offer: Offer, anyone: list[Creature]) -> Menu:
    if is_aimed_on_the_map(user, ability):
        return Menu(f"{ability.name}: at someone else", offer.id, by_handles(anyone))
    return Menu(f"{ability.name}: several or others", offer.id, by_handles(anyone), CHOICES)
