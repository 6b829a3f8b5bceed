"""A table's open message: its story so far, then everyone's health, what is next, and the buttons.

A step's lines are written into that message or start a new one. The one that is left keeps only its story.
"""

from itertools import pairwise
from typing import NamedTuple

from bot.ui import controls, phrases
from bot.ui.custom_ids import OpenLog
from bot.ui.escape import bold, escape
from bot.ui.lines import Line, Opens, Weight, as_message
from bot.ui.posts import ROWS, Button, Post, clip
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight
from rules.model.homebrew import HorrorHp
from rules.model.sheet import Kind
from rules.visibility import views

CLOSING_LIMIT = 1300  # characters, which leaves a story some room
NAMED_IN_A_LINE = 8


class Parts(NamedTuple):
    """A step's lines, by where they go."""

    added: str  # to the open message
    new: list[str]  # each a message, of which the last is then the open one


def divide(
    lines: list[Line], before: Fight | None, fight: Fight, pings: tuple[int, ...], *, may_add: bool
) -> Parts:
    is_next_turn = turn_changed(before, fight) and fight.current is not None
    is_shared = is_next_turn and _is_the_overseers(before) and _is_the_overseers(fight) and not pings
    turn_at = _last_turn_start(lines)
    if turn_at is not None:
        lines = _opened(lines, turn_at, fight, pings, is_small=is_shared and may_add)
    if not may_add:
        return Parts("", [as_message(lines)])
    stage_at = next((at for at, line in enumerate(lines) if line.opens is Opens.STAGE), None)
    cuts = [] if turn_at is None or (is_shared and stage_at is None) else [turn_at]
    if stage_at is not None and (not cuts or stage_at < cuts[0]):
        cuts = [stage_at] if is_shared else [stage_at, *cuts]
    if not cuts and (pings or (is_next_turn and not is_shared)):
        cuts = [0]  # whoever is pinged reads why
    added, *new = (as_message(lines[start:end]) for start, end in pairwise([0, *cuts, len(lines)]))
    return Parts(added, new)


def turn_changed(before: Fight | None, after: Fight) -> bool:
    return (before and before.turn and before.turn.token) != (after.turn and after.turn.token)


def _is_the_overseers(fight: Fight | None) -> bool:
    return bool(fight and fight.current and not fight.current.player)


def _last_turn_start(lines: list[Line]) -> int | None:
    """With the line that begins its round, if it is the first."""
    starts = [at for at, line in enumerate(lines) if line.opens is Opens.TURN]
    if not starts:
        return None
    begins_a_round = starts[-1] - 1 in starts and lines[starts[-1] - 1].weight is Weight.HEADLINE
    return starts[-1] - begins_a_round


def _opened(
    lines: list[Line], at: int, fight: Fight, pings: tuple[int, ...], *, is_small: bool
) -> list[Line]:
    """A turn opens with its ping. One that shares a message needs no large heading."""
    turn = lines[at:]
    if is_small:
        turn = [
            line._replace(text=line.text.replace("### ", "-# ➤ ", 1)) if line.opens is Opens.TURN else line
            for line in turn
        ]
    if fight.current and not fight.waiting and (user := fight.runner(fight.current)) in pings:
        turn.insert(0, Line(ping_line(user)))
    return lines[:at] + turn


def ping_line(user: int) -> str:
    return f"<@{user}> you're up."


def closing(fight: Fight, story: str, pings: tuple[int, ...], *extra: Button) -> Post:
    """What follows the story while the message is open."""
    lines, current = controls.waiting_lines(fight), fight.current
    if any(prompt.kind is Awaited.DEATH_ROLL for prompt in fight.waiting):
        lines.append(f"-# {phrases.holding_on()}")
    if fight.ended:
        return _post(fight, lines, story, pings, extra)
    if fight.lost:
        lines.append(f"<@{fight.overseer}> every Hunter is dead. Press **End fight**, or `/revive` someone.")
    elif fight.won:
        lines.append(f"<@{fight.overseer}> no Horror in view is left standing.")
    elif not fight.begun:
        lines.append(_gathering(fight))
    if current and not fight.waiting:
        user = fight.runner(current)
        if current.is_unattended:
            lines.append(f"<@{user}> everyone who could take a turn is away, so the fight waits.")
        elif user in pings and ping_line(user) not in story:
            lines.append(f"<@{user}> it is {bold(current.name)}'s turn now.")
        if current.player and current.turns > 1:
            extra = (Button("Catch up", OpenLog("mine")), *extra)
    if fight.begun:
        left = (
            controls.left_of_the_turn(fight, current)
            if current and not (fight.waiting or current.is_unattended)
            else ""
        )
        lines += [f"-# {line}" for line in (*health_lines(fight), left) if line]
    return _post(fight, lines, story, pings, extra)


def _post(
    fight: Fight, lines: list[str], story: str, pings: tuple[int, ...], extra: tuple[Button, ...]
) -> Post:
    menus, text = controls.menus(fight), clip("\n".join(lines), CLOSING_LIMIT)
    named = tuple(user for user in pings if f"<@{user}>" in text or f"<@{user}>" in story)
    return Post(text, controls.buttons(fight, *extra, rows=ROWS - len(menus)), menus, named)


def _gathering(fight: Fight) -> str:
    kinds = {creature.kind for creature in fight.visible}
    players = "Players: press **Join**" + (
        ", or **Sit out** to skip this fight" if Kind.HUNTER in kinds else ""
    )
    overseer = "press **Begin**" if Kind.HORROR in kinds else "use `/horror add`, then press **Begin**"
    return f"-# {players}. Overseer: {overseer}."


def health_lines(fight: Fight) -> tuple[str, str]:
    """The party and the Horrors, as the table sees them."""
    party = [_member(creature) for creature in fight.creatures if not creature.is_enemy]
    by_health: dict[str, list[str]] = {}
    for horror in fight.creatures if fight.rules.horror_hp is not HorrorHp.HIDDEN else ():
        if horror.hp and horror.is_enemy and not horror.hidden:
            is_exact = fight.rules.horror_hp is HorrorHp.EXACT
            health = phrases.health(views.health(fight, horror)) if is_exact else views.health_word(horror)
            by_health.setdefault(health, []).append(horror.name)
    is_many = sum(map(len, by_health.values())) > NAMED_IN_A_LINE
    horrors = [
        f"{len(names) if is_many else ', '.join(map(_unbroken, names))} {health}"
        for health, names in by_health.items()
    ]
    return _line([f"Round {fight.round}", *party], NAMED_IN_A_LINE + 1), _line(horrors, NAMED_IN_A_LINE)


def _unbroken(name: str) -> str:
    return escape(name).replace(" ", "\N{NO-BREAK SPACE}")


def _member(creature: Creature) -> str:
    if creature.dead:
        health = creature.state.value
    elif creature.downed:
        health = f"Downed {phrases.mark_dots(creature.marks)}"
    else:
        health = f"{creature.hp}/{creature.max_hp}{f'+{creature.barrier}' if creature.barrier else ''}"
    return f"{escape(creature.name)} {health}{' (away)' if creature.away else ''}".replace(
        " ", "\N{NO-BREAK SPACE}"
    )


def _line(entries: list[str], most: int) -> str:
    return " · ".join(entries[:most] + ([f"{len(entries) - most} more"] if entries[most:] else []))


def lasting(fight: Fight, kept: str) -> tuple[Button, ...]:
    """Of the buttons that outlive their message's turn, those that still work."""
    if not kept:
        return ()
    every = [*controls.claims(None, fight), *([controls.join_party(fight)] if fight.ended else [])]
    return tuple(button for button in every if button.click.custom_id in kept.split())
