"""Reading the log: pages, filters and the download."""

from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from bot.service import journal, tables
from bot.service.call import Call
from bot.storage import codec, fights, files, log
from bot.ui import logbook
from bot.ui.custom_ids import LogPage
from bot.ui.escape import escape
from bot.ui.posts import TEXT_LIMIT, Button, Reply, in_private, length
from rules import authority
from rules.commands.base import Scope
from rules.model.fight import Fight
from rules.refusal import Refusal
from rules.text import fold

PAGE_ENTRIES = 8
FILE_LIMIT = 10 * 2**20
LONG_LOG, LONG_DOWNLOAD = 2 * 2**20, 2**18  # a fight's size, from which reading is set aside


def show_log(
    call: Call, creature: str | None, since_my_turn: bool, fight: int | None, download: bool
) -> Reply:
    def read(call: Call) -> Reply:
        about = _subject(call, row, creature) if creature else 0
        return _log(call, row, LogPage(0, since_my_turn, "file" if download else "older", 0, about, row.id))

    row = chosen_fight(call, fight, creature)
    return _read_log(call, row, read, whole=download)


def _read_log(call: Call, row: fights.FightRow, read: Callable[[Call], Reply], *, whole: bool) -> Reply:
    """Searching a long log takes a while, so it gets a connection of its own."""
    if row.size < (LONG_DOWNLOAD if whole else LONG_LOG):
        return read(call)
    path = files.path_of(call.db)

    def read_apart() -> Reply:
        with files.reading(path) as db:
            return read(replace(call, db=db, done_aside=None))

    return call.aside("log", read_apart, given=row.overseer)


def _subject(call: Call, row: fights.FightRow, name: str) -> int:
    """Someone in the fight, or by their whole name someone who has left it."""
    fight = call.decode(row.state)
    try:
        return journal.subject(authority.named(fight, call.actor, name).key)
    except Refusal:
        departed = log.Filter(row.id, call.oversees(fight), journal.subject(fold(name)))
        if not departed.about or not list(log.entries(call.db, departed, None, newer=True, most=1)):
            raise
        return departed.about


def turn_page(call: Call, page: LogPage) -> Reply:
    row = fights.by_id(call.db, page.table) if page.table else chosen_fight(call, page.fight)
    if not row:
        raise Refusal("That log has been cleared out.")
    reply = _read_log(call, row, lambda call: _log(call, row, page), whole=page.way == "file")
    reply.replaces = page.way != "file"
    return reply


def _usual_table(call: Call, creature: str | None) -> fights.FightRow | None:
    """One that was played in another channel is shown only to those who are part of it."""
    if running := fights.running_in(call.db, call.channel):
        return running
    newest = call.newest()
    with suppress(Refusal):
        table = tables.find(call, creature, Scope.PARTY if newest and not creature else Scope.ANYWHERE)
        if table.row.id and authority.takes_part(table.fight, call.actor):
            return table.row
    own = fights.numbered(call.db, call.actor.id, call.server)
    return max(filter(None, (newest, own)), key=lambda row: row.recency, default=None)


def chosen_fight(call: Call, number: int | None, creature: str | None = None) -> fights.FightRow:
    row = _usual_table(call, creature) if number is None else fights.numbered(call.db, call.channel, number)
    if not row and number is None:
        raise Refusal("Nothing has been played here yet, so there is no log.")
    if not row:
        raise Refusal("This channel has no such fight. The fight option lists those that it has had.")
    return row


def _log(call: Call, row: fights.FightRow, asked: LogPage) -> Reply:
    about, mine, direction, edge = asked.about or None, asked.since_my_turn, asked.way, asked.beyond or None
    try:
        fight = call.decode(row.state)
    except codec.Unreadable:
        fight = Fight(row.name, "0", row.overseer)
    after = log.last_turn_end(call.db, row.id, call.actor.id)[0] if mine else 0
    wanted = log.Filter(row.id, call.oversees(fight), about, after)
    if direction == "file":
        file = bytearray()
        for part in logbook.markdown(row.name, log.entries(call.db, wanted, None, newer=True)):
            file += part.encode()
            if len(file) > FILE_LIMIT:
                raise Refusal("That log is too large to send. Narrow it to one creature.")
        return in_private(f"The log of {escape(row.name)}.", file=("log.md", bytes(file)))
    newer = direction == "newer" or (mine and edge is None)
    found = list(log.entries(call.db, wanted, edge, newer=newer, most=PAGE_ENTRIES + 1))
    scope = [escape(c.name) for c in authority.known_to(fight, call.actor) if journal.subject(c.key) == about]
    scope += ["since your last turn"] if mine else []
    title = " · ".join([f"### {escape(row.name)}: {'full' if wanted.full else 'public'} log", *scope])
    page = logbook.page(found[:PAGE_ENTRIES], TEXT_LIMIT - length(title) - 1)
    further, came_from = len(page) < len(found), edge is not None
    steps = found[: len(page)]
    if not newer:
        page.reverse()
        steps.reverse()

    def button(label: str, way: Literal["older", "newer", "file"], step: int) -> Button:
        return Button(label, replace(asked, way=way, beyond=step))

    buttons = []
    if steps and (came_from if newer else further):
        buttons.append(button("Earlier", "older", steps[0].id))
    if steps and (further if newer else came_from):
        buttons.append(button("Later", "newer", steps[-1].id))
    return in_private(
        "\n".join([title, *(page or ["Nothing yet."])]), *buttons, button("Download", "file", 0)
    )
