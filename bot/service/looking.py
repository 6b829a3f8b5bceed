"""Questions about the fight. None changes anything, and each is answered in private."""

from bot.service.call import Call
from bot.ui import board, help, phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.posts import Reply, pager, pages, whisper
from rules import authority, views
from rules.text import split_list


def _page(every: list[str], page: int, key: str) -> Reply:
    page = min(page, len(every) - 1)
    return whisper(every[page], *pager(key, page, len(every)))


def tracker(call: Call, page: int = 0) -> Reply:
    """The reader's own view. Asking for it also brings back a tracker that was deleted."""
    table = call.table()
    full = call.oversees(table.fight)
    reply = _page(board.details(table.fight, full=full), page, "tracker")
    reply.tracker, reply.by_overseer = table.row.id, full
    return reply


def sheet(call: Call, name: str | None) -> Reply:
    fight = call.table().fight
    if name is None:
        creature = authority.default_creature(fight, call.actor, "creature")
    else:
        creature = authority.named(fight, call.actor, name)
    return whisper(sheets.in_fight(views.cards(fight, [creature], full=call.oversees(fight))[0]))


def statuses(call: Call, target: str | None, page: int = 0) -> Reply:
    fight = call.table().fight
    full = call.oversees(fight)
    named = dict.fromkeys(authority.named(fight, call.actor, name).id for name in split_list(target or ""))
    creatures = list(map(fight.creature, named)) or views.roster(fight, full=full)
    lines = []
    for card in views.cards(fight, [creature for creature in creatures if creature.effects], full=full):
        lines += [bold(card.who.name), *(f"- {phrases.status_line(effect)}" for effect in card.effects)]
    if not lines:
        return whisper("No statuses.")
    return whisper("\n".join(lines)) if named else _page(pages(lines), page, "statuses")


def help_page(call: Call) -> Reply:
    """The Overseer's page where there is no fight to play in yet."""
    row = call.newest()
    playing = row and not row.ended and row.overseer != call.actor.id
    return Reply(private=help.page("player" if playing else "overseer"))


def status_info(call: Call, name: str) -> Reply:
    status = call.homebrew().status(name)
    return whisper(
        f"### {escape(status.name)}\n{phrases.workings(status)}.\nIt ends {sheets.status_terms(status)}."
    )
