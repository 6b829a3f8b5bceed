"""Writing a change down, and wording it for the table."""

from zlib import crc32

from msgspec import Struct

from bot.service.call import Call, Table
from bot.storage import fights, log
from bot.ui import board, controls
from bot.ui.narration import narrate, subjects
from bot.ui.posts import Button, Post, Reply
from rules import offers
from rules.engine import Outcome
from rules.events import Event
from rules.state import Fight


class News(Struct):
    """One step in words, for each audience."""

    public: str
    full: str
    public_about: str = ","
    full_about: str = ","
    secret: bool = False


def subject(key: str) -> int:
    """A creature's number in the log."""
    return crc32(key.encode())


def news_of(outcome: Outcome) -> News:
    seen, every = outcome.public_events, outcome.events + outcome.asides
    public = narrate(seen)
    same = len(seen) == len(every) and all(a is b for a, b in zip(seen, every, strict=True))
    if same:
        return News(public, public, about := _about(seen), about, outcome.secret)
    return News(public, narrate(every), _about(seen), _about(every), outcome.secret)


def _about(events: list[Event]) -> str:
    return log.about(set(map(subject, subjects(events))))


def record(call: Call, table: Table, before: Fight | None, news: News) -> None:
    """Logs the step, and brings the fight's row up to date with `table.fight`."""
    row, fight = table.row, table.fight
    row.steps += 1
    row.ended, row.changed_at = fight.ended, call.now
    if news.public:
        row.latest = board.gist(news.public)
    if not fight.reminder_hours or not (awaited := offers.awaited(fight)):
        row.remind_at = None
    elif not before or before.reminder_hours != fight.reminder_hours or awaited != offers.awaited(before):
        row.remind_at = call.now + fight.reminder_hours * 3600
    step = log.Step(
        call.moment, row.id, row.steps, call.now, call.actor.name,
        news.public, news.public_about, news.full, news.full_about, _whose_turn_ended(before, fight),
    )  # fmt: skip
    log.add(call.db, step)
    fights.update(call.db, row)


def _whose_turn_ended(before: Fight | None, after: Fight) -> int | None:
    creature = before.current if before else None
    if (
        not before
        or not creature
        or not _turn_changed(before, after)
        or _turn_count(after) < _turn_count(before)
    ):
        return None
    return creature.player or before.overseer


def _turn_changed(before: Fight | None, after: Fight) -> bool:
    return (before and before.turn and before.turn.token) != (after.turn and after.turn.token)


def _turn_count(fight: Fight) -> tuple[int, int]:
    """Goes down only when a turn is undone."""
    return fight.round, sum(creature.turns for creature in fight.creatures)


def reply(call: Call, table: Table, before: Fight | None, news: News, *extra: Button) -> Reply:
    fight = table.fight
    answer = Reply(by_overseer=call.oversees(fight), secret=news.secret, remind_at=table.row.remind_at)
    if answer.by_overseer and (news.secret or not news.public):
        answer.private = Post(news.full, () if news.public else extra)
    if news.public:
        lines, pings = controls.closing(before, fight)
        if (
            _turn_changed(before, fight)
            and (current := fight.current)
            and current.player
            and current.turns > 1
        ):
            extra = (Button("Catch up", "log:mine"), *extra)
        answer.public = Post("\n".join([news.public, *lines]), controls.buttons(fight, *extra), pings=pings)
    if news.public or not before or board.tracker(before, "") != board.tracker(fight, ""):
        answer.tracker = table.row.id
    return answer
