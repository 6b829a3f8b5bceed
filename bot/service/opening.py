"""Starting a fight or a party, which takes over from the one before, and a fight's export and import."""

from collections import defaultdict

from msgspec.structs import replace

from bot.formats import export
from bot.service import journal, live, records, tables
from bot.service.call import Call, LoadedFight
from bot.service.play import play_aside
from bot.storage import fights, retention, servers, sheets
from bot.ui import controls
from bot.ui.escape import bold
from bot.ui.lines import lines_of
from bot.ui.posts import Post, Reply, in_private
from rules import authority, engine
from rules.combat import adopting
from rules.commands.joining import Withdraw
from rules.commands.roster import AddWave
from rules.engine import Outcome
from rules.model.fight import Fight
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from rules.text import listed

PARTY_WELCOME = "Press **Join**. Checks, damage and statuses then work here, with or without a fight."


def start(call: Call, name: str | None, wave: AddWave | None = None) -> Reply:
    party = _party_to_seat(call)
    outcome = engine.start(
        call.actor, name, call.homebrew(), call.command_id, party.fight if party else None, wave
    )
    return _open(call, outcome, party)


def start_party(call: Call) -> Reply:
    """Asked again, it posts the Join button again."""
    if fights.running_in(call.db, call.channel):
        raise Refusal("A fight is running here. Its Hunters are the party once it ends.")
    if party := next((old.fight for old in _overseen(call, call.channel) if not old.fight.disbanded), None):
        return Reply(
            Post(f"<@{call.actor.id}> has a party here.\n{PARTY_WELCOME}", (controls.join_party(party),))
        )
    return _open(call, engine.start_party(call.actor, call.homebrew(), call.command_id), None, PARTY_WELCOME)


def _overseen(call: Call, channel: int | None) -> list[LoadedFight]:
    return [party for party in tables.at_home_in(call, channel) if party.fight.overseer == call.actor.id]


def _party_to_seat(call: Call) -> LoadedFight | None:
    """The actor's party here or, in a thread that has none, in its parent."""
    if fights.running_in(call.db, call.channel):
        raise Refusal("A fight is already running here. End it with /encounter end, or use a thread.")
    parties = (*_overseen(call, call.channel), *_overseen(call, call.parent))
    return next((party for party in parties if party.fight.ended and tables.is_in_use(party)), None)


def _open(call: Call, outcome: Outcome, party: LoadedFight | None, welcome: str = "") -> Reply:
    previous, fight = call.newest(), outcome.fight
    for old in _overseen(call, call.channel):
        if not old.fight.ended:  # it is away in a thread, and stays there
            fights.set_home(call.db, old.row.id, old.row.channel)
        elif not old.fight.hunters:
            _retire(call, old)
    if party:
        _retire(call, party)
    number = previous.number + 1 if previous else 1
    row = fights.FightRow(
        call.id, call.server, call.channel, number, fight.name, fight.overseer,
        started_at=call.now, changed_at=call.now, ended=fight.ended, head=call.id,
        home=party.row.home if party else call.channel, parent=call.parent,
    )  # fmt: skip
    servers.ensure(call.db, call.server)
    fights.insert(call.db, row)
    loaded, news = LoadedFight(row, fight), journal.news_of(outcome)
    records.write_through(call, loaded, None)
    journal.record_start(call, loaded, news)
    retention.require_room(call.db, call.server)
    return journal.reply(
        call, loaded, None, replace(news, public=news.public + (lines_of(welcome) if welcome else []))
    )


def _retire(call: Call, party: LoadedFight) -> None:
    live.close(call, party)
    sheets.release_all(call.db, party.row.id, party.fight.overseer)
    fights.set_home(call.db, party.row.id, None)
    retention.prune(call.db, party.row.id)  # a long fight's other snapshots go when the bot tidies


def export_fight(call: Call) -> Reply:
    loaded = call.running()
    authority.require_overseer(loaded.fight, call.actor, "export the fight")
    file = call.aside("file", lambda: export.write(adopting.for_export(loaded.fight)), slow=loaded.is_large)
    text = "The whole fight, secrets included. To move it, end it here, and `/encounter import` it there."
    return in_private(text, file=("encounter.json", file))


def import_fight(call: Call, file: bytes) -> Reply:
    fight = call.aside("file", lambda: export.read(file))
    authority.require_may_start(call.homebrew(), call.actor)
    party = _party_to_seat(call)
    seated, busy = _gather_records(call, fight, party)
    outcome = engine.adopt(
        call.actor, fight, call.homebrew(), call.command_id, seated, party.fight if party else None
    )
    reply = _open(call, outcome, party)
    advice = f"\nStill in a running fight, so stand-ins here: {listed(map(bold, busy), 'and')}. " + (
        "To move the fight, end it in both channels and import it again."
    )
    reply.private = Post(f"Imported. `/tracker` shows every number.{advice if busy else ''}")
    return reply


def _gather_records(
    call: Call, imported: Fight, party: LoadedFight | None
) -> tuple[dict[int, Sheet], list[str]]:
    """The records that the importer may seat, by creature, and the names of those who are fighting elsewhere.

    A file can say anything, so it gives no right to a record.
    """
    found, busy, leaving = {}, [], defaultdict[int, list[int]](list)
    for hunter in imported.creatures:
        saved = call.saved(Kind.HUNTER, hunter.saved_by)
        if not hunter.saved_by or not (record := saved.get(hunter.name)):
            continue
        seat = saved.seat(hunter.name)
        table = tables.by_id(call, seat.fight)
        if call.actor.id not in (hunter.saved_by, table.fight.overseer if table else seat.released_by):
            continue
        if table and (member := table.fight.saved_hunter(hunter.saved_by, record.name)):
            if not table.fight.ended and not table.fight.sits_out(member):
                busy.append(record.name)
                continue
            if not party or party.row.id != table.row.id:
                leaving[table.row.id].append(member.id)
        found[hunter.id] = record
    for fight, members in leaving.items():
        if table := tables.by_id(call, fight):
            play_aside(call, Withdraw(tuple(members)), table)
    return found, busy
