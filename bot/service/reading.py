"""Reading the log: pages, filters and the download."""

from bot.service import journal
from bot.service.call import Call
from bot.storage import codec, fights, log
from bot.ui import logbook
from bot.ui.escape import escape
from bot.ui.posts import TEXT_LIMIT, Button, Reply, length, whisper
from rules import authority
from rules.refusal import Refusal
from rules.state import Fight
from rules.text import fold

PAGE_ENTRIES = 8
FILE_LIMIT = 10 * 2**20


def show_log(
    call: Call, creature: str | None, since_my_turn: bool, fight: int | None, download: bool
) -> Reply:
    row = chosen_fight(call, fight)
    about = _subject(call, row, creature) if creature else None
    return _log(call, row, about, since_my_turn, "file" if download else "older", None)


def _subject(call: Call, row: fights.Row, name: str) -> int:
    """Someone in the fight, or by their whole name someone who has left it."""
    fight = row.fight()
    try:
        return journal.subject(authority.named(fight, call.actor, name).key)
    except Refusal:
        departed = log.Filter(row.id, call.oversees(fight), journal.subject(fold(name)))
        if not departed.about or not log.entries(call.db, departed, None, newer=True, most=1):
            raise
        return departed.about


def turn_page(call: Call, key: str) -> Reply:
    """The key is empty, `mine`, or `fight:mine:direction:step:creature`."""
    if key in ("", "mine"):
        return show_log(call, None, key == "mine", None, False)
    number, mine, direction, step, about = key.split(":")
    row = chosen_fight(call, int(number))
    reply = _log(call, row, int(about) or None, mine == "1", direction, int(step) or None)
    reply.replaces = direction != "file"
    return reply


def chosen_fight(call: Call, number: int | None) -> fights.Row:
    row = call.newest() if number is None else fights.numbered(call.db, call.channel, number)
    if not row:
        raise Refusal("This channel has no such fight. The fight option lists those that it has had.")
    return row


def _log(
    call: Call, row: fights.Row, about: int | None, mine: bool, direction: str, edge: int | None
) -> Reply:
    try:
        fight = row.fight()
    except codec.Unreadable:
        fight = Fight(row.name, "0", row.overseer)
    after = log.last_turn_end(call.db, row.id, call.actor.id) if mine else 0
    wanted = log.Filter(row.id, call.oversees(fight), about, after)
    if direction == "file":
        file = logbook.markdown(row.name, log.entries(call.db, wanted, None, newer=True))
        if len(file) > FILE_LIMIT:
            raise Refusal("That log is too large to send. Narrow it to one creature.")
        return whisper(f"The log of {escape(row.name)}.", file=("log.md", file))
    newer = direction == "newer" or (mine and edge is None)
    found = log.entries(call.db, wanted, edge, newer=newer, most=PAGE_ENTRIES + 1)
    scope = [escape(c.name) for c in authority.known_to(fight, call.actor) if journal.subject(c.key) == about]
    scope += ["since your last turn"] if mine else []
    title = " · ".join([f"### {escape(row.name)}: {'full' if wanted.full else 'public'} log", *scope])
    page = logbook.page(found[:PAGE_ENTRIES], TEXT_LIMIT - length(title) - 1)
    further, came_from = len(page) < len(found), edge is not None
    steps = found[: len(page)]
    if not newer:
        page.reverse()
        steps.reverse()

    def button(label: str, way: str, step: int) -> Button:
        return Button(label, f"log:{row.number}:{int(mine)}:{way}:{step}:{about or 0}")

    buttons = []
    if steps and (came_from if newer else further):
        buttons.append(button("Earlier", "older", steps[0].id))
    if steps and (further if newer else came_from):
        buttons.append(button("Later", "newer", steps[-1].id))
    return whisper("\n".join([title, *(page or ["Nothing yet."])]), *buttons, button("Download", "file", 0))
