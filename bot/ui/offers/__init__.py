"""The buttons that a fight offers. Each works exactly as long as its offer stands.

One `Offer(...)` is the whole of a button: its id, label, style, form and command. Whether it is offered is
the same `why_not` question that its command asks.
"""

from collections.abc import Iterator

from bot.ui.escape import bold
from bot.ui.offers import on_a_turn, reacting, waiting
from bot.ui.offers.offer import Offer, Press
from bot.ui.posts import Post, Style
from rules.combat import turns
from rules.commands.absence import ComeBack
from rules.commands.base import Command
from rules.commands.encounter import End
from rules.commands.joining import Join
from rules.commands.party import GiveAward, PassRound, SitOut, why_not_pass_round, why_not_sit_out
from rules.commands.roster import Reveal
from rules.commands.turns import Begin
from rules.death import dying, stabilizing
from rules.input.fields import Stats
from rules.model.fight import Award, Fight
from rules.model.sheet import Kind
from rules.refusal import refuse_if
from rules.text import listed


def shown(fight: Fight) -> list[Offer]:
    """The likely next steps, what is being waited for first."""
    found = [*waiting.offers(fight), *reacting.to_hits_that_landed(fight)]
    if not fight.begun:
        found += _before_begin(fight)
    elif not fight.waiting:
        found += on_a_turn.offers(fight)
    if (fight.won or fight.lost) and not fight.ended and not fight.waiting:
        found.append(_ending(fight))
    if any(creature.away for creature in fight.creatures):
        found.append(Offer("back", fight.token, "I'm back", Style.PLAIN, lambda _: ComeBack()))
    if fight.ended:
        if not why_not_pass_round(fight):
            found.append(Offer("round", fight.token, "Pass a round", Style.MAIN, lambda _: PassRound()))
        return found
    found.append(joining(fight))
    if not turns.why_not_begin(fight):
        found.append(Offer("begin", fight.token, "Begin", Style.MAIN, lambda _: Begin()))
    return [*found, *sitting_out(fight)]


def _ending(fight: Fight) -> Offer:
    """The Overseer is reminded, in private, of any Horror that is still hidden."""
    hidden = [creature for creature in fight.creatures if creature.hidden and not creature.dead]
    choices = (
        Offer(
            "reveal",
            fight.token,
            "Reveal and fight on",
            Style.MAIN,
            lambda _: Reveal(tuple(c.id for c in hidden)),
        ),
        Offer("endall", fight.token, "End it anyway", Style.GRAVE, lambda _: End()),
    )

    def take(press: Press) -> Command | Post:
        if not hidden or not press.by_overseer:
            return End()
        names = listed((bold(creature.name) for creature in hidden), "and")
        return Post(f"Still hidden: {names}.", tuple(choice.button for choice in choices))

    return Offer("end", fight.token, "End fight", Style.GOOD, take, behind=lambda: choices[not hidden :])


def every(fight: Fight) -> Iterator[Offer]:
    """Those that are shown, those behind them, and those that only one message has."""
    return _with_those_behind([*shown(fight), *awards(fight), reacting.overseers_panel(fight)])


def _with_those_behind(offers: list[Offer]) -> Iterator[Offer]:
    yield from offers
    for offer in offers:
        yield from _with_those_behind(list(offer.behind()))


def find(fight: Fight, offer_id: str) -> Offer | None:
    """The offer behind a button, if it still stands."""
    return next((offer for offer in every(fight) if offer.id == offer_id), None)


def sitting_out(fight: Fight) -> Iterator[Offer]:
    present = [creature for creature in fight.creatures if creature.kind is Kind.HUNTER]

    def choose(form: Press) -> Command:
        own = [hunter for hunter in present if form.by_overseer or hunter.player == form.user]
        refuse_if(None if own else "You have no Hunter in this fight.")
        if len(own) == 1 and not form.by_overseer:
            return SitOut((own[0].id,))
        form.title = "Who sits this fight out?"
        return SitOut(form.creatures(fight, "Hunters", own))

    if present and not why_not_sit_out(fight):
        yield Offer("sitout", fight.token, "Sit out", Style.PLAIN, choose)


def awards(fight: Fight) -> Iterator[Offer]:
    """They are shown to the Overseer alone."""

    def offer(award: Award) -> Offer:
        return Offer("award", award.token, f"Award {award.xp:,} XP", Style.GOOD, lambda _: GiveAward(award))

    return map(offer, fight.awards)


def joining(fight: Fight) -> Offer:
    return Offer("join", fight.token, "Join", Style.GOOD, lambda _: Join(Stats()))


def _before_begin(fight: Fight) -> Iterator[Offer]:
    for hunter in fight.creatures:
        if hunter.downed and not dying.why_not_help(fight, hunter):
            if not fight.ended:  # between fights, a round that passes asks for it
                yield waiting.death_roll(hunter, hunter.token)
            if not stabilizing.why_not_be_stabilized(fight, hunter):
                yield on_a_turn.stabilize(hunter, None)
