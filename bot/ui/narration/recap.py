"""How a fight is remembered when it ends."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from bot.ui.lines import Opens
from bot.ui.narration.story import Story, Words, words_for
from rules.events import Ended, NeverRevealed, Standing
from rules.model.creature import State
from rules.model.sheet import Kind
from rules.text import counted, listed


@words_for(NeverRevealed)
def _never_revealed(event: NeverRevealed, story: Story) -> Words:
    names = listed((bold(who.name) for who in event.horrors), "and")
    return f"Never revealed: {names}. `/undo` reopens the fight."


@words_for(Ended, Opens.STAGE)
def _recap(ended: Ended, story: Story) -> Words:
    if not ended.rounds and not any(s.totals.taken or s.state is not State.UP for s in ended.standings):
        return f"{bold(ended.name)} ends before it has begun."
    rounds = f"{counted(ended.rounds, 'round')}. " if ended.rounds else ""
    lines = [
        f"## {escape(ended.name)}: the end",
        f"-# {rounds}Bars show HP over the fight.",
    ]
    party = [standing for standing in ended.standings if standing.who.kind is not Kind.HORROR]
    for standing in party:
        lines += _member(standing)
    if fallen := [standing for standing in party if standing.state is State.DEAD]:
        lines.append("### The fallen")
        for standing in fallen:
            stand = standing.totals.final_stand
            lines += [f"💀 {bold(standing.who.name)}", *([f"-# {escape(stand)}"] if stand else [])]
    if horrors := [standing for standing in ended.standings if standing.who.kind is Kind.HORROR]:
        lines.append("### Horrors")
        lines += [" · ".join(filter(None, (bold(s.who.name), _fate(s), _damage(s)))) for s in horrors]
    if any(standing.state is not State.DEAD for standing in party):
        lines.append("-# Hunters keep their wounds and statuses until a `/rest`.")
    return "\n".join(lines)


def _member(standing: Standing) -> list[str]:
    totals, points = standing.totals, standing.health.points if standing.health else None
    trail = f" {phrases.sparkline(totals.hp_trail, points[1])}" if points and len(totals.hp_trail) > 1 else ""
    held = f" · survived {counted(totals.death_rolls_held, 'death roll')}" if totals.death_rolls_held else ""
    return [f"{bold(standing.who.name)}{trail} {_fate(standing)}", f"-# {_damage(standing)}{held}"]


def _fate(standing: Standing) -> str:
    return phrases.health(standing.health) if standing.state is State.UP else standing.state.title()


def _damage(standing: Standing) -> str:
    return f"dealt {standing.totals.dealt}, took {standing.totals.taken}"
