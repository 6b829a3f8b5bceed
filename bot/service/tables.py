"""Which table a command means: the fight here, else the party here, else that of one's own Hunter."""

from collections.abc import Iterator
from contextlib import suppress

from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights
from rules import authority
from rules.combat import adopting
from rules.commands.base import Scope
from rules.model.creature import Creature
from rules.model.sheet import Kind
from rules.refusal import Refusal
from rules.text import listed

NO_PARTY = "There is no fight or party here. The Overseer uses /encounter start or /party start."
NO_HUNTER = "There is no fight or party here, and you have no Hunter. /hunter create makes one."


def find(call: Call, names: str | None = None, scope: Scope = Scope.ANYWHERE) -> LoadedFight:
    """`names` are the creatures that the command is about, as typed."""
    if scope is Scope.FIGHT:
        return call.running()
    if running := call.running_if_any():
        return running
    here = parties_here(call)
    joined = [table for table in here if authority.takes_part(table.fight, call.actor)]
    if table := next((table for table in joined if _has(call, table, names)), None):
        return table
    own = [table for table in own_tables(call) if _has(call, table, names)] if scope is Scope.ANYWHERE else []
    own = [table for table in own if any(not hunter.dead for hunter in _own(call, table))] or own
    if own[1:]:
        every = listed(hunter.name for table in own for hunter in _own(call, table))
        raise Refusal(f"Say which of your Hunters you mean: {every}.")
    watched = [table for table in here if _has(call, table, names)]
    if table := next(iter(own or watched or joined or here), None):
        return table
    if scope is Scope.ANYWHERE and (table := next(own_tables(call), None)):
        return table  # which will say that it has nobody of that name
    raise Refusal(NO_HUNTER if scope is Scope.ANYWHERE else NO_PARTY)


def _has(call: Call, table: LoadedFight, names: str | None) -> bool:
    if names is None:
        return bool(table.fight.creatures)
    try:
        return bool(authority.all_named(table.fight, call.actor, names))
    except Refusal:
        return False


def _own(call: Call, table: LoadedFight) -> list[Creature]:
    return [hunter for hunter in table.fight.hunters if hunter.saved_by == call.actor.id]


def within_reach(call: Call) -> Iterator[LoadedFight]:
    """Every table whose buttons may be in this channel, the likeliest first."""
    if running := call.running_if_any():
        yield running
    yield from (table for table in parties_here(call) if table.fight.ended)
    yield from (table for table in own_tables(call) if table.fight.ended)


def at_home_in(call: Call, channel: int | None) -> list[LoadedFight]:
    tables = []
    for row in fights.at_home_in(call.db, channel, call.actor.id) if channel else ():
        with suppress(codec.Unreadable):
            tables.append(call.load(row))
    return tables


def parties_here(call: Call) -> list[LoadedFight]:
    """Each Overseer's, the newest first. A thread with none that is in use has its parent's."""
    own = [table for table in at_home_in(call, call.channel) if not table.fight.disbanded]
    if not call.parent or any(map(is_in_use, own)):
        return own
    return [table for table in at_home_in(call, call.parent) if not table.fight.disbanded] + own


def is_in_use(party: LoadedFight) -> bool:
    """It has members, or waits for its first."""
    return bool(party.fight.hunters) or not (party.fight.last_id or party.fight.disbanded)


def to_join(call: Call, overseer: int | None = None) -> LoadedFight:
    if (running := call.running_if_any()) and overseer in (None, running.fight.overseer):
        return running
    here = [table for table in parties_here(call) if overseer in (None, table.fight.overseer)]
    if not here:
        raise Refusal("That party has a new Overseer, or is gone. Use /join." if overseer else NO_PARTY)
    joined = (table for table in here if authority.takes_part(table.fight, call.actor))
    return next(joined, here[0])


def own_tables(call: Call) -> Iterator[LoadedFight]:
    for fight in call.saved(Kind.HUNTER).tables():
        if table := by_id(call, fight):
            yield table
    if (alone := solo(call)).fight.creatures:
        yield alone


def by_id(call: Call, fight: int | None) -> LoadedFight | None:
    """None for one that is damaged, too. It holds nobody."""
    row = fights.by_id(call.db, fight) if fight else None
    try:
        return call.load(row) if row else None
    except codec.Unreadable:
        return None


def solo(call: Call) -> LoadedFight:
    """The actor's Hunters who are at no other table. Its row takes their id for a channel."""
    owner, stored = call.actor.id, None
    if row := fights.numbered(call.db, owner, call.server):
        with suppress(codec.Unreadable):
            stored = call.load(row).fight
    records = call.saved(Kind.HUNTER).unseated()
    fight = adopting.own_table(stored, owner, records, f"{call.command_id:x}").following(call.homebrew())
    row = row or fights.FightRow(
        0, call.server, owner, call.server, fight.name, owner,
        started_at=call.now, changed_at=call.now, ended=True, head=0, home=owner,
    )  # fmt: skip
    return LoadedFight(row, fight, is_rebuilt=fight != stored)
