"""Free rolls, how the dice have fallen, and exact odds."""

from contextlib import suppress
from fractions import Fraction

from bot.service import journal
from bot.service.call import Call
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
from rules.model.creature import Creature
from rules.model.fight import Fight
from rules.refusal import Refusal, refuse_if
from rules.statuses import resisting
from rules.text import listed
from rules.visibility import views

FORECAST_TURNS = 5
FACES_PER_LINE = 4


def roll(call: Call, typed: str, mode: Mode, private: bool) -> Reply:
    cup = Dice(call.die)
    rolled, comment = dice.roll_freely(typed, cup.die_for(Draw(":roll", []), shown=not private), mode)
    if cup.shown:
        servers.ensure(call.db, call.server)
        servers.tally(call.db, call.server, call.channel, cup.shown)
    result = f"{phrases.working(rolled)} = **{rolled.total}**{phrases.discarded(rolled)}"
    text = f"🎲 {result}{', a critical' if rolled.critical else ''}"
    if comment:
        text += f"\n-# {escape(comment[: limits.NOTE_LENGTH])}"
    fair = Button("Are the dice fair?", OpenFairness())
    if private:
        return in_private(text, fair)
    with suppress(codec.Unreadable):
        if loaded := call.running_if_any():
            news = journal.plain_news(text)
            journal.record(call, loaded, loaded.fight, news)
            return journal.reply(call, loaded, loaded.fight, news, fair)
    return Reply(Post(text, (fair,)))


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
        fight = call.running().fight
        creature, tested = _subject(call, fight, name, "up"), read_attribute(attribute)
        if not views.creature_views(fight, [creature], full=call.oversees(fight))[0].numbers:
            raise Refusal(f"{creature.name}'s modifiers are secret. Give a modifier of your own guess.")
        who = f"{bold(creature.name)}'s {tested} check. "
        if decided := resisting.foregone(creature, sense):
            return in_private(f"{who}{escape(decided[1])}: **{100 * decided[0]}%**, with no roll.")
        modifier += creature.modifier(tested)
    rolled = f"2d10{f'{modifier:+}' if modifier else ''}{'' if mode is Mode.NORMAL else f' with {mode}'}"
    return in_private(
        f"{who}{rolled} reaches {dt}: **{phrases.percent(dice.check_odds(modifier, dt, mode))}**"
    )


def survival_odds(call: Call, name: str | None) -> Reply:
    loaded = call.running_if_any()
    if not loaded or not (name or any(creature.downed for creature in loaded.fight.visible)):
        raise Refusal("Give a dt for a check's odds. With none, /odds is for a Downed Hunter, and nobody is.")
    fight = loaded.fight
    hunter = _subject(call, fight, name, "downed")
    refuse_if(dying.why_not_downed(hunter, "so give a dt for a check's odds"))
    forecast = odds.Forecast(fight, hunter, full=call.oversees(fight))
    chances = call.aside(
        "odds", lambda: forecast.alive_after(FORECAST_TURNS), given=(fight, forecast.unknown)
    )
    first = "this turn" if fight.current is hunter else "their next turn"
    lines = [f"{bold(hunter.name)} has {phrases.marks(hunter.marks)}. With no help, alive after:"]
    for number, chance in enumerate(chances, 1):
        lines.append(f"• {first if number == 1 else f'turn {number}'}: **{phrases.percent(chance)}**")
    if forecast.unknown:
        lines.append(
            f"-# This assumes that no check ends {escape(listed(forecast.unknown))}: its DT is not known."
        )
    return in_private("\n".join([*lines, f"-# {phrases.holding_on()}"]))


def _subject(call: Call, fight: Fight, name: str | None, state: str) -> Creature:
    if name:
        return authority.named(fight, call.actor, name)
    fitting = [creature for creature in fight.visible if creature.state == state]
    if state == "downed" and len(fitting) == 1:
        return fitting[0]
    return authority.default_creature(fight, call.actor, "creature", lambda creature: creature in fitting)
