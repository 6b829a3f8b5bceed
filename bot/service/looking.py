"""Questions about the fight. None changes anything, and each is answered in private."""

from bot.service.call import Call
from bot.ui import board, help, phrases, sheets
from bot.ui.escape import bold, escape
from bot.ui.posts import TEXT_LIMIT, Reply, pager, pages, whisper
from rules import authority, views

TOO_MANY = "\n… Name fewer creatures, or none to page through everyone."


def _page(every: list[str], page: int, key: str) -> Reply:
    page = min(page, len(every) - 1)
    return whisper(every[page], *pager(key, page, len(every)))


def tracker(call: Call, page: int = 0) -> Reply:
    """The reader's own view. Asking for it also brings back a tracker that was deleted."""
    table = call.table()
    full = call.oversees(table.fight)
    every = call.aside(
        "pages", lambda: board.details(table.fight, full=full), given=full, slow=table.is_large
    )
    reply = _page(every, page, "tracker")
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
    table = call.table()
    fight, full = table.fight, call.oversees(table.fight)

    def listing() -> list[str]:
        creatures = (
            authority.all_named(fight, call.actor, target) if target else views.roster(fight, full=full)
        )
        lines = []
        for card in views.cards(fight, [creature for creature in creatures if creature.effects], full=full):
            lines += [bold(card.who.name), *(f"- {phrases.status_line(effect)}" for effect in card.effects)]
        return pages(lines or ["No statuses."], TEXT_LIMIT - len(TOO_MANY))

    every = call.aside("pages", listing, given=full, slow=table.is_large)
    if target:
        return whisper(every[0] + (TOO_MANY if every[1:] else ""))
    return _page(every, page, "statuses")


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
