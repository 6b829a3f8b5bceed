"""The buttons that change a hit: a Hunter's reactions in public, and the Overseer's controls in private."""

from collections.abc import Iterator

from bot.ui.forms import handle
from bot.ui.offers import using
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import ROW_WIDTH, ROWS, Post, Style
from rules.actions import readiness
from rules.commands.abilities import UseAbility
from rules.commands.hits import AmendHit
from rules.death import reacting
from rules.death.reacting import Change
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.hits import Hit
from rules.refusal import refuse_if

SHOWN_HITS = 6


def reactions(fight: Fight, creature: Creature, token: str, hit: Hit | None = None) -> Iterator[Offer]:
    def offer(ability: Ability) -> Offer:
        name = f"{token}.{handle(creature)}.{creature.abilities.index(ability)}"
        command = UseAbility(None, ability.name, attacker=creature.id)
        label = f"{creature.name}: {ability.name} ({ability.effect})"
        return Offer("react", name, label, Style.GOOD, lambda _: command, creature)

    return map(offer, readiness.reactions(fight, creature, hit))


def to_hits_that_landed(fight: Fight, *, of_horrors: bool = False) -> Iterator[Offer]:
    able = (
        {c.id: c for c in fight.visible if c.abilities and c.has_secret_numbers == of_horrors}
        if fight.hits
        else {}
    )
    for hit in fight.hits:
        if (creature := able.get(hit.creature)) and not fight.prompt(creature, Awaited.REACTION):
            yield from reactions(fight, creature, hit.token, hit)


def overseers_panel(fight: Fight, label: str = "Amend") -> Offer:
    def take(press: Press) -> Post:
        refuse_if(None if press.by_overseer else "Only the Overseer can amend a hit. Ask them.")
        buttons = [offer.button for offer in _in_the_panel(fight)]
        refuse_if(None if buttons else "There is no hit left to amend, and no Horror has a reaction ready.")
        is_cut = len(buttons) > ROWS * ROW_WIDTH or sum(hit.is_latest for hit in fight.hits) > SHOWN_HITS
        more = "\n-# `/amend` and `/use` have the rest." if is_cut else ""
        return Post(f"Amend the last hit, or have a Horror react.{more}", tuple(buttons[: ROWS * ROW_WIDTH]))

    return Offer("amend", fight.token, label, Style.PLAIN, take, behind=lambda: _in_the_panel(fight))


def _in_the_panel(fight: Fight) -> Iterator[Offer]:
    def amendment(target: Creature, token: str, how: Change) -> Offer:
        label, command = f"{how.title()}: {target.name}", AmendHit(target.id, how)
        return Offer(how, f"{token}.{handle(target)}", label, Style.PLAIN, lambda _: command)

    yield from to_hits_that_landed(fight, of_horrors=True)
    latest = {hit.creature: hit.token for hit in fight.hits if hit.is_latest}
    latest |= {prompt.creature: prompt.token for prompt in reversed(fight.waiting) if prompt.blow}
    for creature, token in list(latest.items())[:SHOWN_HITS]:
        target = fight.creature(creature)
        yield from (
            amendment(target, token, how) for how in Change if not reacting.why_not_change(fight, target, how)
        )
    for horror in fight.visible:
        if horror.is_enemy and not horror.dead:
            yield from using.reactions_of(fight, horror)
