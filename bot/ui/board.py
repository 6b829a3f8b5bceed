"""The tracker: the whole fight at a glance."""

from collections.abc import Iterable, Iterator

from bot.ui import controls, phrases, sheets
from bot.ui.custom_ids import OpenDetails, OpenLog
from bot.ui.escape import bold, escape
from bot.ui.posts import LABEL_LIMIT, PANEL_LIMIT, TEXT_LIMIT, Button, Post, clip, length, pages
from rules.model.creature import Creature, State
from rules.model.fight import Fight
from rules.model.sheet import Kind
from rules.text import listed
from rules.visibility import views
from rules.visibility.views import CreatureView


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
    extra = Button("Details", OpenDetails()), Button("Log", OpenLog())
    buttons = () if fight.ended else controls.buttons(fight, *extra, on_tracker=True)
    labels = sum(min(LABEL_LIMIT, length(button.label)) for button in buttons)
    room = PANEL_LIMIT - length(head) - length(foot) - labels - 80
    order = fight.order()

    def views_of(
        creatures: list[Creature],
    ) -> Iterator[CreatureView]:  # made one by one, since only so many fit
        return (
            view for creature in creatures for view in views.creature_views(fight, [creature], full=False)
        )

    turn = fight.turn.creature if fight.turn and not fight.ended else None
    body = _fitting((_entry(view, turn) for view in views_of(order)), room)
    if len(body) < len(order):
        body = _fitting((_brief_entry(view, turn) for view in views_of(order)), room)
    if len(body) < len(order):
        start = next((index for index, creature in enumerate(order) if creature.id == turn), 0)
        body = _fitting((_brief_entry(view, turn) for view in views_of(order[start:] + order[:start])), room)
        body.append(f"… and {len(order) - len(body)} more. **Details** lists everyone.")
    text = "\n".join(
        [head, *(body or ["Nobody is here yet."]), *([f"\n{foot.strip()}"] if foot.strip() else [])]
    )
    return Post(text, buttons)


def details(fight: Fight, *, full: bool) -> list[str]:
    """Pages for one reader, with every number that they may see."""
    turn = fight.turn.creature if fight.turn else None
    heading = f"### <@{fight.overseer}>'s party\n**Between fights**" if fight.ended else _heading(fight)
    blocks = [heading, *controls.waiting_lines(fight), *([] if fight.creatures else ["Nobody is here yet."])]
    for view in views.creature_views(fight, views.roster(fight, full=full), full=full):
        blocks.append(_entry(view, turn))
        if full and view.numbers:
            blocks[-1] += "".join(f"\n{line}" for line in _secrets(fight, view.numbers.creature))
    if fight.benched:
        blocks.append(f"-# Sitting out: {listed((escape(hunter.name) for hunter in fight.benched), 'and')}.")
    return pages(blocks, TEXT_LIMIT)


def _secrets(fight: Fight, creature: Creature) -> Iterator[str]:
    pace = f" · Pace {creature.pace}" if creature.pace is not None else ""
    yield f"-# {sheets.numbers(creature, brief=not fight.ended)}{'' if fight.ended else pace}"
    if (creature.has_secret_numbers or fight.ended) and creature.abilities:
        yield "-# " + " · ".join(phrases.ability(a, creature.charges_left(a)) for a in creature.abilities)


def _heading(fight: Fight) -> str:
    current = fight.current
    if fight.ended:
        state = "The fight is over"
    elif not fight.begun:
        state = "Gathering: press Join"
    else:
        state = f"Round {fight.round} · " + (f"{escape(current.name)}'s turn" if current else "nobody's turn")
    return f"### {escape(fight.name)}\n**{state}**"


def _name(view: CreatureView, turn: int | None) -> str:
    name = bold(view.who.name) if view.state in (State.UP, State.DOWNED) else f"~~{escape(view.who.name)}~~"
    note = " (hidden)" if view.who.hidden else " (ally)" if view.who.kind is Kind.ALLY else ""
    hunter = view.numbers.creature if view.numbers else None
    note = " (copy)" if hunter and hunter.is_copy else " (stand-in)" if hunter and hunter.stands_in else note
    note += " (away)" if hunter and hunter.away else ""
    return f"{'➤ ' if view.who.id == turn else ''}{name}{note}"


def _entry(view: CreatureView, turn: int | None) -> str:
    line = f"{_name(view, turn)} {phrases.condition(view, with_bar=True)}".rstrip()
    statuses = " · ".join(
        f"{escape(e.status.name)} ({phrases.remainder(e)})" for e in view.statuses if not e.is_moot
    )
    return f"{line}\n-# {statuses}" if statuses else line


def _brief_entry(view: CreatureView, turn: int | None) -> str:
    statuses = ", ".join(escape(applied.status.name) for applied in view.statuses if not applied.is_moot)
    return clip(f"{_name(view, turn)} {' · '.join(filter(None, (phrases.condition(view), statuses)))}", 400)


def _fitting(entries: Iterable[str], room: int) -> list[str]:
    kept = []
    for entry in entries:
        room -= length(entry) + 1
        if room < 0:
            break
        kept.append(entry)
    return kept
