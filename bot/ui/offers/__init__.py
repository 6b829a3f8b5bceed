"""The buttons that a fight offers. Each works exactly as long as its offer stands.

One `Offer(...)` is the whole of a button: its id, label, style, form and command. Whether it is offered is
the same `why_not` question that its command asks.
"""

from collections.abc import Iterator

from bot.ui.offers import on_a_turn, waiting
from bot.ui.offers.offer import Offer
from bot.ui.posts import Style
from rules import authority
from rules.authority import Actor
from rules.combat import turns
from rules.commands.encounter import End
from rules.commands.roster import Join
from rules.commands.turns import Begin
from rules.death import dying, stabilizing
from rules.input.fields import Stats
from rules.model.fight import Fight
from rules.refusal import Refusal


def shown(fight: Fight) -> list[Offer]:
    """The likely next steps, what is being waited for first."""
    if fight.ended:
        return []
    found = list(waiting.offers(fight))
    if not fight.begun:
        found += _before_begin(fight)
    elif not fight.waiting:
        found += on_a_turn.offers(fight)
        if fight.won:
            found.append(Offer("end", fight.token, "End fight", Style.GOOD, lambda _: End()))
    found.append(joining(fight))
    if not turns.why_not_begin(fight):
        found.append(Offer("begin", fight.token, "Begin", Style.MAIN, lambda _: Begin()))
    return found


def every(fight: Fight) -> Iterator[Offer]:
    """Those that are shown, and those behind them."""
    for offer in shown(fight):
        yield offer
        yield from offer.behind()


def claim(fight: Fight, actor: Actor, offer_id: str) -> Offer:
    """The offer behind a button, if it still stands and is this person's to take."""
    if not (offer := next((offer for offer in every(fight) if offer.id == offer_id), None)):
        raise Refusal("That button is out of date. Use the ones on the newest message or the tracker.")
    if offer.owner:
        authority.require_control(fight, actor, offer.owner)
    return offer


def joining(fight: Fight) -> Offer:
    return Offer("join", fight.token, "Join", Style.GOOD, lambda _: Join(Stats()))


def _before_begin(fight: Fight) -> Iterator[Offer]:
    for hunter in fight.creatures:
        if hunter.downed and not dying.why_not_help(fight, hunter):
            yield waiting.death_roll(hunter, hunter.token)
            if not stabilizing.why_not_be_stabilized(fight, hunter):
                yield on_a_turn.stabilize(hunter, None)
