"""Prepared encounters: private line-ups from the Overseer's bestiary."""

from bot.service import opening
from bot.service.call import Call
from bot.service.play import play
from bot.storage.lineups import Lineups
from bot.ui.custom_ids import PreparedPage
from bot.ui.escape import bold, escape
from bot.ui.posts import Reply, clip, in_private, pager
from rules import authority, limits
from rules.commands.roster import AddHorror, AddWave
from rules.input.fields import Stats
from rules.input.lineups import Entry, read_lineup
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import fold, pick, read_note, unaccented

PAGE_ENTRIES = 10
LINE_LENGTH = 190
NONE_YET = "You have no prepared encounters. `/encounter prepare` keeps one."


def lineups(call: Call) -> Lineups:
    return Lineups(call.db, call.server, call.actor.id)


def _line(name: str, entries: list[Entry]) -> str:
    return f"{bold(name)}: {escape(', '.join(map(str, entries)))}"


def prepare(call: Call, name: str, horrors: str) -> Reply:
    name, bestiary = read_note(name, "a name", limits.TITLE_LENGTH), call.saved(Kind.HORROR).names()
    entries = call.aside(
        "lineup", lambda: read_lineup(horrors, bestiary), given=bestiary, slow=len(horrors) > 200
    )
    replaces = any(fold(other) == fold(name) for other in lineups(call).names())
    lineups(call).put(name, entries)
    ending = "`/encounter load` starts it, or adds it to a running fight. "
    ending += "It keeps its map." if lineups(call).layout(name) else "`/map create prepared:` gives it a map."
    return in_private(
        f"{'Replaced' if replaces else 'Prepared'} {clip(_line(name, entries), 1500)}\n{ending}"
    )


def find(call: Call, typed: str) -> tuple[str, AddWave]:
    name, arrivals = pick(typed, lineups(call).names(), str, "prepared encounter"), []
    for entry in lineups(call).entries(name):
        if not (saved := call.saved(Kind.HORROR).get(entry.name)):
            raise Refusal(
                f"{entry.name} is no longer in your bestiary. Save it again, or prepare {name} anew."
            )
        arrivals.append(AddHorror(Stats(), entry.count, entry.hidden, saved, entry.together))
    return name, AddWave(tuple(arrivals), lineups(call).layout(name))


def load(call: Call, typed: str) -> Reply:
    if running := call.running_if_any():
        authority.require_overseer(running.fight, call.actor)
    name, wave = find(call, typed)
    return play(call, wave, running) if running else opening.start(call, name, wave)


def show_all(call: Call, page: int = 0) -> Reply:
    names = lineups(call).names()
    count = -(-len(names) // PAGE_ENTRIES)
    page = max(0, min(page, count - 1))
    shown = names[page * PAGE_ENTRIES :][:PAGE_ENTRIES]
    lines = (clip(_line(name, lineups(call).entries(name)), LINE_LENGTH) for name in shown)
    return in_private("\n".join(lines) or NONE_YET, *pager(PreparedPage, page, count))


def delete(call: Call, typed: str) -> Reply:
    name = pick(typed, lineups(call).names(), str, "prepared encounter")
    if unaccented(name) != unaccented(typed):
        raise Refusal(f"Deleting takes the whole name. Did you mean {name}?")
    line = _line(name, lineups(call).entries(name))
    lineups(call).delete(name)
    return in_private(f"Deleted {clip(line, 1500)}")
