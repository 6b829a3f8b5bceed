"""Playing one command at a table."""

from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from bot.service import journal, records, tables
from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights, questions, retention, servers, snapshots
from bot.storage.snapshots import Snapshot
from bot.ui.custom_ids import AskOverseer, Undo
from bot.ui.escape import escape
from bot.ui.lines import lines_of
from bot.ui.offers import moving
from bot.ui.posts import TEXT_LIMIT, Button, Post, Reply, clip
from rules import engine
from rules.commands.abilities import Using
from rules.commands.base import Command, Deed, Scope
from rules.commands.requests import AskToBend, deed_in, plea_of
from rules.dice.undone import Dice
from rules.engine import Outcome
from rules.model.fight import Fight, Plea
from rules.refusal import Refusal, RuleBroken
from rules.text import quote

FEW_ARRIVALS = 30  # creatures


def play(
    call: Call,
    command: Command,
    loaded: LoadedFight | None = None,
    *,
    note: str = "",
    own_post: Callable[[Fight], Post] | None = None,
) -> Reply:
    """Applies a command. The snapshot, the log, the dice and the saved Hunters commit together.

    The table is told the `note` after the news, or is shown the `own_post` instead of it.
    """
    loaded = loaded or tables.find(call, command.names, command.scope)
    if loaded.is_away(call) and not command.only_looks:
        raise Refusal(f"They are in a fight, {quote(loaded.fight.name)}. Do that in its channel.")
    if loaded.is_solo and command.scope is not Scope.ANYWHERE:
        raise Refusal("That Hunter is in no party.")
    if loaded.is_rebuilt:
        _store_afresh(call.another_step(loaded.row), loaded)
    row, before, homebrew = loaded.row, loaded.fight, call.homebrew()

    def apply() -> tuple[Outcome, Dice, bytes, bytes, journal.News]:
        dice = Dice(call.die, row.undone())
        outcome = engine.apply(before, call.actor, command, dice, homebrew, call.command_id)
        after = outcome.fight
        may_grow = after.ended == before.ended and len(after.creatures) >= len(before.creatures)
        state = codec.encode(after, limited=may_grow)
        return outcome, dice, state, snapshots.delta(row.state, state), journal.news_of(outcome)

    try:
        outcome, dice, state, delta, news = call.aside(
            f"play {call.id}",
            apply,
            given=(row.state, row.moved_by, homebrew, command),
            slow=loaded.is_large or command.arrivals > FEW_ARRIVALS,
        )
    except RuleBroken as broken:
        assert isinstance(command, Deed)
        return _offer_to_ask(call, loaded, command, broken)
    loaded.fight = outcome.fight
    if note:
        news = replace(news, public=[*news.public, *lines_of(note)], logged=news)
    receipts = records.write_through(call, loaded, before)
    servers.tally(call.db, call.server, call.channel, dice.shown)
    if command.only_looks and outcome.fight == before:
        journal.record(call, loaded, before, news)
        return journal.reply(call, loaded, before, replace(news, stands_alone=True))
    row.undone_dice = msgspec.json.encode(dice.undone)
    journal.record(
        call, loaded, before, news, Snapshot(call.id, row.head, None, dice.draws, receipts, delta), state
    )
    post = own_post(loaded.fight) if own_post else None
    return journal.reply(call, loaded, before, news, Button("Undo", Undo(call.id)), own_post=post)


def _offer_to_ask(call: Call, loaded: LoadedFight, deed: Deed, broken: RuleBroken) -> Reply:
    fight, by_overseer = loaded.fight, call.oversees(loaded.fight)
    deed = replace(deed, asks_first=False) if isinstance(deed, Using) else deed
    kept = msgspec.msgpack.encode((loaded.row.id, plea_of(call.actor, deed)))
    questions.keep(call.db, call.server, call.actor.id, call.id, call.now, "plea", kept)
    buttons = [Button("Do it anyway" if by_overseer else "Ask the Overseer", AskOverseer(call.id))]
    if broken.nearer and fight.turn and fight.current:
        go = moving.going(fight.current, fight.turn.token)
        buttons.insert(0, moving.go_button(go, "Go as far as possible", *broken.nearer))
    return Reply(private=Post(clip(escape(str(broken)), TEXT_LIMIT), tuple(buttons)))


def ask_the_overseer(call: Call, question: int) -> Reply:
    if asked := questions.find(call.db, call.server, call.actor.id, question):
        table, plea = msgspec.msgpack.decode(asked[1], type=tuple[int, Plea])
        if (loaded := tables.by_id(call, table)) and loaded.row.home:
            questions.close(call.db, call.server, call.actor.id, question)
            return play(call, deed_in(plea) if call.oversees(loaded.fight) else AskToBend(plea), loaded)
    raise Refusal("That button is out of date. Send the command again.")


def play_aside(call: Call, command: Command, loaded: LoadedFight) -> None:
    """A further step, which the reply is not about. The table is told of it in its own channel."""
    reply = play(replace(call.another_step(loaded.row), channel=loaded.channel), command, loaded)
    call.announcements.append((loaded.channel, reply))


def _store_afresh(call: Call, loaded: LoadedFight) -> None:
    """A player's own table has changed from outside, so undo goes back no further than this."""
    if not loaded.row.id:
        loaded.row.id = call.id
        fights.insert(call.db, loaded.row)
        retention.require_room(call.db, call.server)
    journal.record_start(call, loaded, journal.News([], []))
    loaded.is_rebuilt = False
