"""Fills a database through the bot's own service functions, in one transaction, before the bot starts."""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from random import Random
from sqlite3 import Connection

from benchmarks import generate
from benchmarks.generate import Move
from benchmarks.rig import Rig
from benchmarks.tables import FightTable
from bot.formats import export
from bot.service import adding, importing, joining, opening, play
from bot.service.call import Call
from bot.storage import files, messages
from rules.authority import Actor
from rules.commands.abilities import Learn, MakeAttack
from rules.commands.checks import MakeCheck
from rules.commands.damage import Damage, Heal
from rules.commands.encounter import SetRules
from rules.commands.statuses import AddStatus, RemoveStatus
from rules.commands.turns import Begin, Next
from rules.model.sheet import Kind
from tests.loopback.identity import snowflake

COMMANDS = {
    "damage": Damage,
    "attack": MakeAttack,
    "next": Next,
    "heal": Heal,
    "check": MakeCheck,
    "status add": AddStatus,
    "status remove": RemoveStatus,
}
FIGHTS_PER_SERVER = 10
DORMANT_FOR = 2 * 24 * 3600  # seconds; the bot does not revisit such a fight's tracker when it starts


@contextmanager
def filling(rig: Rig) -> Iterator[Connection]:
    with closing(files.connect(rig.database)) as db, db:
        yield db
        for row in messages.unfinished(db):  # or the bot would post them all as it starts
            if not row.is_open:
                messages.delete(db, row.key)
            elif row.channel not in rig.discord.channels:
                messages.note_shown(db, key=row.key, id_=snowflake(), start=0, shown=len(row.story))


def add_fight(db: Connection, table: FightTable, *, earlier: int = 0, begun: bool = True) -> None:
    """The table's cast with its statuses, after `earlier` commands of its mix."""
    mix, call = table.mix, partial(_call, db, table)

    def apply(move: Move) -> None:
        play.play(call(move.hunter), COMMANDS[move.path](**move.options))

    opening.start(call(), f"The hunt for {mix.horrors[0]}")
    play.play(call(), SetRules({"count_actions": False}))  # the mix attacks whoever's turn it is
    for name in mix.everyone:
        if name in mix.hunters:
            joining.join(call(name), joining.Arrival(mix.stats(name)))
        else:
            adding.add_horror(call(), mix.stats(name), 1, False)
        play.play(call(), Learn(name, mix.attacks[name]))
    if begun:
        play.play(call(), Begin())
    for move in mix.opening():
        apply(move)
    for _ in range(earlier):
        move = mix.move()
        if begun or move.path != "next":
            apply(move)


def add_other_fights(db: Connection, table: FightTable, count: int) -> None:
    """Copies of the table's fight, each imported into a channel of its own on other servers."""
    file = export.write(_call(db, table).running().fight)
    servers = [snowflake() for _ in range(count // FIGHTS_PER_SERVER + 1)]
    for number in range(count):
        call = _call(db, table)
        call.server, call.channel = servers[number // FIGHTS_PER_SERVER], snowflake()
        call.now -= DORMANT_FOR
        opening.import_fight(call, file)


def add_bestiary(db: Connection, table: FightTable, random: Random, count: int) -> list[str]:
    names = generate.names(random, count)
    upload = importing.Upload(Kind.HORROR, generate.spreadsheet(random, Kind.HORROR, names))
    importing.import_file(_call(db, table), upload)
    return names


def _call(db: Connection, table: FightTable, hunter: str | None = None) -> Call:
    user, channel = table.players[hunter] if hunter else table.overseer, table.channel
    die = partial(table.mix.random.randint, 1)
    return Call(db, channel.guild.id, channel.id, Actor(user.id, user.name), snowflake(), time.time(), die)
