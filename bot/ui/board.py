"""The tracker: the whole fight at a glance."""

from collections.abc import Iterable, Iterator

from bot.ui import controls, phrases, sheets
from bot.ui.escape import bold, escape, flatten
from bot.ui.posts import PANEL_LIMIT, TEXT_LIMIT, Button, Post, clip, length, pages
from rules import views
from rules.sheet import Kind
from rules.state import Creature, Fight, State
from rules.views import Card

GIST_LENGTH = 200


def tracker(fight: Fight, latest: str) -> Post:
    """In full if that fits; else briefly; else as many as fit, from the current turn on."""
    head = _heading(fight)
    foot = clip(
        "\n".join(
            [
                *([] if fight.ended else controls.waiting_lines(fight)),
                f"-# Last: {latest}" if latest and fight.creatures and not fight.ended else "",
            ]
        ),
        1500,
    )
    room = PANEL_LIMIT - length(head) - length(foot) - 80
    order = fight.order()

    def cards(creatures: list[Creature]) -> Iterator[Card]:  # made one by one, since only so many fit
        return (card for creature in creatures for card in views.cards(fight, [creature], full=False))

    turn = fight.turn.creature if fight.turn and not fight.ended else None
    body = _fitting((_entry(card, turn) for card in cards(order)), room)
    if len(body) < len(order):
        body = _fitting((_brief_entry(card, turn) for card in cards(order)), room)
    if len(body) < len(order):
        start = next((index for index, creature in enumerate(order) if creature.id == turn), 0)
        body = _fitting((_brief_entry(card, turn) for card in cards(order[start:] + order[:start])), room)
        body.append(f"… and {len(order) - len(body)} more. **Details** lists everyone.")
    text = "\n".join(
        [head, *(body or ["Nobody is here yet."]), *([f"\n{foot.strip()}"] if foot.strip() else [])]
    )
    if fight.ended:
        return Post(text)
    return Post(
        text, controls.buttons(fight, Button("Details", "details:"), Button("Log", "log:"), on_tracker=True)
    )


def gist(news: str) -> str:
    """The start of a result, which the tracker repeats in case its message never arrived."""
    lines = [
        line
        for line in news.split("\n")
        if not line.startswith(("-# ", "• ")) and not line.endswith("'s turn")
    ]
    return " · ".join(line for line in flatten("\n".join(lines[:2])) if length(line) <= GIST_LENGTH)


def details(fight: Fight, *, full: bool) -> list[str]:
    """Pages for one reader, with every number that they may see."""
    turn = fight.turn.creature if fight.turn else None
    blocks = [_heading(fight), *controls.waiting_lines(fight)]
    for card in views.cards(fight, views.roster(fight, full=full), full=full):
        blocks.append(_entry(card, turn))
        if full and card.numbers:
            blocks[-1] += "".join(f"\n{line}" for line in _secrets(card.numbers.creature))
    return pages(blocks, TEXT_LIMIT)


def _secrets(creature: Creature) -> Iterator[str]:
    pace = f" · Pace {creature.pace}" if creature.pace is not None else ""
    yield f"-# {sheets.numbers(creature, brief=True)}{pace}"
    if creature.is_horror and creature.attacks:
        yield "-# " + " · ".join(phrases.attack(a, creature.charges_left(a)) for a in creature.attacks)


def _heading(fight: Fight) -> str:
    current = fight.current
    if fight.ended:
        state = "The fight is over"
    elif not fight.begun:
        state = "Gathering: press Join"
    else:
        state = f"Round {fight.round} · " + (f"{escape(current.name)}'s turn" if current else "nobody's turn")
    return f"### {escape(fight.name)}\n**{state}**"


def _name(card: Card, turn: int | None) -> str:
    name = bold(card.who.name) if card.state in (State.UP, State.DOWNED) else f"~~{escape(card.who.name)}~~"
    note = " (hidden)" if card.who.hidden else " (ally)" if card.who.kind is Kind.ALLY else ""
    return f"{'➤ ' if card.who.id == turn else ''}{name}{note}"


def _entry(card: Card, turn: int | None) -> str:
    line = f"{_name(card, turn)} {phrases.condition(card, with_bar=True)}".rstrip()
    effects = " · ".join(f"{escape(e.status.name)} ({phrases.remainder(e)})" for e in card.effects)
    return f"{line}\n-# {effects}" if effects else line


def _brief_entry(card: Card, turn: int | None) -> str:
    effects = ", ".join(escape(effect.status.name) for effect in card.effects)
    return clip(f"{_name(card, turn)} {' · '.join(filter(None, (phrases.condition(card), effects)))}", 400)


def _fitting(entries: Iterable[str], room: int) -> list[str]:
    kept = []
    for entry in entries:
        room -= length(entry) + 1
        if room < 0:
            break
        kept.append(entry)
    return kept
