"""The buttons for rolls, rulings and requests that a fight waits for."""

from collections.abc import Iterator
from typing import assert_never

from bot.ui.offers import on_a_turn, reacting
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import Style
from rules import limits
from rules.commands.base import Command
from rules.commands.checks import Resist
from rules.commands.death import DeathRoll, FinalAct, FinalRoll, SetTerms
from rules.commands.hits import TakeHit
from rules.commands.requests import Decide
from rules.commands.statuses import EditStatus
from rules.commands.turns import Skip
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Prompt, Request
from rules.statuses import applying
from rules.text import listed


def grouped(fight: Fight) -> list[list[Prompt]]:
    """Each creature's prompts of one kind. Those that one DT answers count as the first one's."""
    groups: dict[tuple[int | str, Awaited], list[Prompt]] = {}
    for prompt in fight.waiting:
        is_dt = prompt.kind is Awaited.THRESHOLD
        applied = fight.creature(prompt.creature).status_named(prompt.status) if is_dt else None
        groups.setdefault(((applied and applied.batch) or prompt.creature, prompt.kind), []).append(prompt)
    return list(groups.values())


def bearers(fight: Fight, prompt: Prompt) -> list[Creature]:
    """Those in view for whom the answer counts."""
    creature = fight.creature(prompt.creature)
    if prompt.kind is Awaited.THRESHOLD and (applied := creature.status_named(prompt.status)):
        return [bearer for bearer, _ in applying.batch_of(fight, creature, applied) if not bearer.hidden]
    return [creature]


def offers(fight: Fight) -> Iterator[Offer]:
    for prompt, *_ in grouped(fight):
        yield from _answers(fight, prompt, fight.creature(prompt.creature))
    if fight.waiting:
        yield Offer("skip", fight.waiting[0].token, "Skip", Style.PLAIN, lambda _: Skip())
    for request in fight.requests:
        yield from _decisions(request, fight.creature(request.creature))


def death_roll(hunter: Creature, token: str) -> Offer:
    return Offer(
        "death", token, f"Death roll: {hunter.name}", Style.GRAVE, lambda _: DeathRoll(hunter.id), hunter
    )


def _answers(fight: Fight, prompt: Prompt, creature: Creature) -> Iterator[Offer]:
    name, who, token, status = creature.name, creature.id, prompt.token, prompt.status

    def set_dt(form: Press) -> Command:
        form.title = f"{status} on {listed((c.name for c in bearers(fight, prompt)), 'and', 3)}"
        return EditStatus((who,), status, dt=form.dt())

    def set_terms(form: Press) -> Command:
        form.title = f"{name}'s Final Stand"
        bounds = form.text(
            "limits", "Limits agreed with the player", "One arm is free", length=limits.NOTE_LENGTH
        )
        return SetTerms(form.attribute(), form.dt(), bounds, who)

    def act(form: Press) -> Command:
        form.title = f"{name}'s last action"
        return FinalAct(form.text("action", "What do you do?", length=limits.NOTE_LENGTH), who)

    match prompt.kind:
        case Awaited.DEATH_ROLL:
            yield death_roll(creature, token)
        case Awaited.THRESHOLD:
            yield Offer("dt", token, f"Set DT: {status}", Style.MAIN, set_dt)
        case Awaited.RESISTANCE:
            yield Offer("resist", token, f"Resist {status}", Style.MAIN, lambda _: Resist(who), creature)
            yield Offer(
                "decline", token, "Decline", Style.PLAIN, lambda _: Resist(who, decline=True), creature
            )
        case Awaited.FINAL_TERMS:
            yield Offer("terms", token, f"Set terms: {name}", Style.MAIN, set_terms)
        case Awaited.FINAL_ROLL:
            yield Offer(
                "final", token, f"Final roll: {name}", Style.GRAVE, lambda _: FinalRoll(who), creature
            )
        case Awaited.FINAL_ACTION:
            yield from on_a_turn.last_action(fight, creature, token)
            yield Offer("act", token, f"Last action in words: {name}", Style.MAIN, act, creature)
        case Awaited.REACTION:
            yield from reacting.reactions(fight, creature, token)
            yield Offer("take", token, f"{name}: take the hit", Style.GRAVE, lambda _: TakeHit(who), creature)
        case _:
            assert_never(prompt.kind)


def _decisions(request: Request, creature: Creature) -> Iterator[Offer]:
    names = (request.aimed.ability.name,) if request.aimed else request.abilities
    if names:
        subject = f"{creature.name}'s {f'{len(names)} abilities' if names[1:] else names[0]}"
    else:
        subject = f"{creature.name}'s request" if request.plea else f"the treatment of {creature.name}"
    yield Offer("allow", request.token, f"Allow {subject}", Style.GOOD, lambda _: Decide(request.token, True))
    yield Offer("deny", request.token, f"Deny {subject}", Style.PLAIN, lambda _: Decide(request.token, False))
