"""How a fight is remembered when it ends."""

from bot.ui import phrases
from bot.ui.escape import bold, escape
from rules.events import Ended, Standing
from rules.sheet import Kind
from rules.state import State
from rules.text import counted


def recap(ended: Ended) -> str:
    lines = [
        f"## {escape(ended.name)}: the end",
        f"-# {counted(ended.rounds, 'round')}. Bars show HP over the fight.",
    ]
    party = [standing for standing in ended.standings if standing.who.kind is not Kind.HORROR]
    for standing in party:
        lines += _member(standing)
    if fallen := [standing for standing in party if standing.state is State.DEAD]:
        lines.append("### The fallen")
        for standing in fallen:
            lines += [
                f"💀 {bold(standing.who.name)}",
                f"-# {escape(standing.record.final_stand or 'No Final Stand.')}",
            ]
    if horrors := [standing for standing in ended.standings if standing.who.kind is Kind.HORROR]:
        lines.append("### Horrors")
        lines += [" · ".join(filter(None, (bold(s.who.name), _fate(s), _damage(s)))) for s in horrors]
    if any(standing.state is not State.DEAD for standing in party):
        lines.append("-# Hunters keep their wounds until a `/rest`.")
    return "\n".join(lines)


def _member(standing: Standing) -> list[str]:
    record, points = standing.record, standing.health.points if standing.health else None
    trail = f" {phrases.sparkline(record.hp_trail, points[1])}" if points and len(record.hp_trail) > 1 else ""
    held = f" · survived {counted(record.death_rolls_held, 'death roll')}" if record.death_rolls_held else ""
    return [f"{bold(standing.who.name)}{trail} {_fate(standing)}", f"-# {_damage(standing)}{held}"]


def _fate(standing: Standing) -> str:
    return phrases.health(standing.health) if standing.state is State.UP else standing.state.title()


def _damage(standing: Standing) -> str:
    return f"dealt {standing.record.dealt}, took {standing.record.taken}"
