"""Free rolls, how the dice have fallen, and exact odds."""

from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from functools import cache

from bot.service import journal, tables
from bot.service.call import Call, LoadedFight
from bot.storage import codec, servers
from bot.ui import phrases
from bot.ui.custom_ids import OpenFairness
from bot.ui.escape import bold, escape
from bot.ui.posts import Button, Post, Reply, in_private
from rules import authority, dice, limits
from rules.attributes import read_attribute
from rules.death import dying, odds
from rules.dice import Mode
from rules.dice.undone import Dice, Draw
from rules.input.formulas import with_modifiers
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.model.sheet import Kind
from rules.refusal import Refusal, refuse_if
from rules.statuses import resisting
from rules.text import candidates, listed, quote
from rules.visibility import views

FORECAST_TURNS = 5
FACES_PER_LINE = 4
FAIR = Button("Are the dice fair?", OpenFairness())


def roll(call: Call, typed: str, mode: Mode, private: bool, name: str | None = None) -> Reply:
    cup, roller = Dice(call.die), cache(lambda: _roller(call, name))
    typed, modifiers = with_modifiers(typed, lambda attribute: roller().modifier(attribute))
    rolled, comment = dice.roll_freely(typed, cup.die_for(Draw(":roll", []), shown=not private), mode)
    if cup.shown:
        servers.ensure(call.db, call.server)
        servers.tally(call.db, call.server, call.channel, cup.shown)
    result = f"{phrases.working(rolled)} = **{rolled.total}**{phrases.discarded(rolled)}"
    text = f"🎲 {result}{', a critical' if rolled.critical else ''}"
    if modifiers:
        used = listed((f"{attribute} {modifier:+}" for attribute, modifier in modifiers.items()), "and")
        text += f"\n-# {escape(roller().name)}'s {used}"
    if comment:
        text += f"\n-# {escape(comment[: limits.NOTE_LENGTH])}"
    if private:
        return in_private(text)
    with suppress(codec.Unreadable):
        if loaded := call.running_if_any() or _own_party(call):
            news = journal.plain_news(text)
            journal.record(call, loaded, loaded.fight, news)
    return Reply(Post(text))


def _roller(call: Call, name: str | None) -> Creature:
    """One of the actor's own creatures: at the table here if they have one, and else anywhere."""

    def own(some: Iterable[LoadedFight]) -> list[Creature]:
        mine = [
            c
            for table in some
            for c in table.fight.visible + table.fight.benched
            if c.player == call.actor.id
        ]
        return candidates(name, mine, lambda c: c.name) if name else [c for c in mine if not c.dead] or mine

    running = call.running_if_any()
    found = own([running] if running else tables.parties_here(call)) or own(tables.own_tables(call))
    if not found:
        raise Refusal(
            f"You have no Hunter{f' called {quote(name)}' if name else ''}. /hunter create makes one."
        )
    found = [creature for creature in found if creature.kind is Kind.HUNTER] or found
    if found[1:]:
        raise Refusal(f"Say whose attribute with the hunter option: {listed(c.name for c in found)}.")
    return found[0]


def _own_party(call: Call) -> LoadedFight | None:
    parties = (party for party in tables.parties_here(call) if party.fight.ended)
    return next((party for party in parties if authority.takes_part(party.fight, call.actor)), None)


def fairness(call: Call) -> Reply:
    lines = []
    for sides, counts in servers.tallies(call.db, call.server, call.channel).items():
        total = sum(counts)
        mean = sum(face * times for face, times in enumerate(counts, 1)) / total
        shares = [f"`{face:>2}` {times / total:.0%}" for face, times in enumerate(counts, 1)]
        fair = f"Fair is {phrases.percent(Fraction(1, sides))} a face, and an average of {(sides + 1) / 2:g}."
        lines += [f"**d{sides}**: {total:,} rolled, average {mean:.2f}", f"-# {fair}"]
        lines += [" ".join(shares[at : at + FACES_PER_LINE]) for at in range(0, sides, FACES_PER_LINE)]
    if not lines:
        return in_private("No dice have been rolled in the open here yet.")
    return in_private(
        "\n".join(
            ["### This channel's dice", *lines, "-# A few hundred rolls still stray by several points."]
        )
    )


def check_odds(
    call: Call, dt: int, attribute: str | None, modifier: int, mode: Mode, name: str | None, sense: str | None
) -> Reply:
    limits.within("a DT", dt, 1, limits.NUMBER)
    limits.within("a modifier", modifier, -limits.MODIFIER, limits.MODIFIER)
    who = ""
    if attribute or name:
        if not attribute:
            raise Refusal("Give the attribute too, or a modifier instead of a creature.")
        fight = tables.find(call, name).fight
        creature, tested = _subject(call, fight, name, "up"), read_attribute(attribute)
        if not views.creature_views(fight, [creature], full=call.oversees(fight))[0].numbers:
            raise Refusal(f"{creature.name}'s modifiers are secret. Give a modifier of your own guess.")
        who = f"{bold(creature.name)}'s {tested} check. "
        if decided := resisting.foregone(creature, sense):
            return in_private(f"{who}{escape(decided[1])}: **{100 * decided[0]}%**, with no roll.")
        modifier += creature.modifier(tested)
    rolled = f"2d10{f'{modifier:+}' if modifier else ''}{'' if mode is Mode.NORMAL else f' with {mode}'}"
    return in_private(
        f"{who}{rolled} reaches {dt}: **{phrases.percent(dice.check_odds(modifier, dt, mode))}**", FAIR
    )


def survival_odds(call: Call, name: str | None) -> Reply:
    loaded = tables.find(call, name) if any(tables.within_reach(call)) else None
    if not loaded or not (name or any(creature.downed for creature in loaded.fight.visible)):
        return in_private(
            "Give a dt for a check's odds. With none, `/odds` is for a Downed Hunter, and nobody is.", FAIR
        )
    fight = loaded.fight
    hunter = _subject(call, fight, name, "downed")
    refuse_if(dying.why_not_downed(hunter, "so give a dt for a check's odds"))

    def count() -> tuple[odds.Forecast, list[Fraction]]:
        forecast = odds.Forecast(fight, hunter, full=call.oversees(fight))
        return forecast, forecast.alive_after(FORECAST_TURNS)

    forecast, chances = call.aside("odds", count, given=(loaded.row.moved_by, hunter))
    first = "this turn" if fight.current is hunter else "their next turn"
    lines = [f"{bold(hunter.name)} has {phrases.marks(hunter.marks)}. With no help, alive after:"]
    for number, chance in enumerate(chances, 1):
        lines.append(f"• {first if number == 1 else f'turn {number}'}: **{phrases.percent(chance)}**")
    if forecast.unknown:
        lines.append(
            f"-# This assumes that no check ends {escape(listed(forecast.unknown))}: its DT is not known."
        )
    return in_private("\n".join([*lines, f"-# {phrases.holding_on()}"]), FAIR)


def _subject(call: Call, fight: Fight, name: str | None, state: str) -> Creature:
    if name:
        return authority.named(fight, call.actor, name)
    fitting = [creature for creature in fight.visible if creature.state == state]
    if state == "downed" and len(fitting) == 1:
        return fitting[0]
    return authority.default_creature(fight, call.actor, "creature", lambda creature: creature in fitting)
