"""Writing a change down, and wording it for the table."""

from zlib import crc32

from msgspec import Struct
from msgspec.structs import replace

from bot.service import live
from bot.service.call import Call, LoadedFight
from bot.storage import backgrounds, codec, deltas, fights, log, retention, snapshots
from bot.storage.snapshots import Snapshot
from bot.ui import board, controls, offers, turn_message
from bot.ui.lines import Line, as_logged, as_message, gist, lines_of
from bot.ui.narration import narrate
from bot.ui.offers import reacting
from bot.ui.posts import Button, Post, Reply
from bot.ui.turn_message import turn_changed
from rules.engine import Outcome
from rules.events import About, Damaged, Event, HitChanged, Threatened
from rules.model.fight import Fight


class News(Struct):
    """One step in words, for each audience."""

    public: list[Line]
    full: list[Line]
    public_about: str = ","
    full_about: str = ","
    secret: bool = False
    for_overseer: list[Line] = []  # what the table is not told at all
    has_hit: bool = False  # the table has seen one that can be amended
    stands_alone: bool = False  # it changes nothing, so a typed one leaves the open message as it is
    logged: "News | None" = None  # if the log is to say something else


def plain_news(text: str) -> News:
    return News(lines_of(text), lines_of(text))


def subject(key: str) -> int:
    """A creature's number in the log."""
    return crc32(key.encode())


def news_of(outcome: Outcome) -> News:
    seen, every = outcome.public_events, outcome.events
    public, about = narrate(seen), _about(seen)
    has_hit = any(
        isinstance(e, Threatened | HitChanged) or (isinstance(e, Damaged) and not e.status) for e in seen
    )
    if len(seen) == len(every) and all(a is b for a, b in zip(seen, every, strict=True)):
        return News(public, public, about, about, outcome.secret, has_hit=has_hit)
    aside = narrate([event for event in every if event.is_whispered and not event.public()])
    return News(public, narrate(every), about, _about(every), outcome.secret, aside, has_hit)


def _about(events: list[Event]) -> str:
    return log.about(
        {subject(who.key) for event in events if isinstance(event, About) for who in event.involved}
    )


def record(
    call: Call,
    loaded: LoadedFight,
    before: Fight | None,
    news: News,
    snapshot: Snapshot | None = None,
    state: bytes | None = None,
) -> None:
    """Logs the step, and updates the fight's row from `loaded.fight`. A snapshot is the new head."""
    ended_turn_of = None
    if snapshot:
        loaded.row.head = loaded.row.moved_by = snapshot.step
        if before and (creature := before.current) and turn_changed(before, loaded.fight):
            ended_turn_of = creature.player or before.overseer
    row, fight = loaded.row, loaded.fight
    row.steps += 1
    fights.set_ended(call.db, row, fight.ended)
    row.overseer, row.changed_at = fight.overseer, call.now
    if news.public:
        row.latest = gist(news.public)
    if not fight.reminder_hours or not (awaited := fight.awaited_users()):
        row.remind_at = None
    elif not before or before.reminder_hours != fight.reminder_hours or awaited != before.awaited_users():
        row.remind_at, row.nudged = call.now + fight.reminder_hours * 3600, False
    logged = news.logged or news
    step = log.Step(
        call.id, row.id, row.steps, call.now, call.actor.name,
        as_logged(logged.public), logged.public_about, as_logged(logged.full), logged.full_about,
        ended_turn_of, actor_id=call.actor.id,
    )  # fmt: skip
    log.add(call.db, step)
    if fight.grid and fight.grid.background and not (before and before.grid):
        backgrounds.note_use(call.db, row.id, fight.grid.background)
    if snapshot:
        snapshots.add(call.db, snapshot)
    old_size = row.size
    if state:
        fights.set_state(call.db, row, state)
    row.size += step.size + (len(snapshot.state) if snapshot else 0)
    fights.update(call.db, row)
    if row.size // retention.CHECK_EVERY != old_size // retention.CHECK_EVERY:
        retention.make_room(call.db, call.server)


def record_start(call: Call, loaded: LoadedFight, news: News) -> None:
    """A step that cannot be undone."""
    loaded.row.undone_dice = b"[]"
    record(
        call,
        loaded,
        None,
        news,
        Snapshot(call.id, None, None, [], [], deltas.NONE),
        codec.encode(loaded.fight),
    )


def reply(
    call: Call,
    loaded: LoadedFight,
    before: Fight | None,
    news: News,
    *extra: Button,
    own_post: Post | None = None,
) -> Reply:
    """The news goes into the table's messages, unless it has its `own_post`."""
    fight = loaded.fight
    answer = Reply(by_overseer=call.oversees(fight), secret=news.secret, remind_at=loaded.row.remind_at)
    if answer.by_overseer and (news.secret or not news.public):
        answer.private = Post(as_message(news.full), () if news.public else extra)
    elif answer.by_overseer and news.for_overseer:
        awards = tuple(
            offer.button for offer in offers.awards(fight) if before and offer.token not in _awards(before)
        )
        answer.private = Post(as_message(news.for_overseer), awards)
    if news.public and news.has_hit and (fight.hits or any(prompt.blow for prompt in fight.waiting)):
        extra = (reacting.overseers_panel(fight).button, *extra)
    if own_post or not news.public:
        answer.public = own_post
        if own_post:
            live.redraw(call, loaded)
    elif loaded.is_away(call) or (news.stands_alone and not call.clicked):
        answer.public = Post(as_message(news.public))
    elif loaded.is_solo:  # it has no channel of its own
        closing = turn_message.closing(fight, "", (), *extra)
        answer.public = replace(closing, text=f"{as_message(news.public)}\n{closing.text}".rstrip())
    else:
        _tell_the_table(call, loaded, before, news, extra)
        answer.news = as_message(news.public)
        answer.dismisses = bool(call.clicked and call.clicked.is_private and not fight.ended)
    if before and before.ended and fight.ended:
        return answer  # between fights, /party show is the tracker
    if news.public or not before or board.tracker(before, "") != board.tracker(fight, ""):
        answer.tracker = loaded.row.id
        answer.is_mid_turn = bool(
            before and fight.turn and {*before.awaited_users().values()} == {*fight.awaited_users().values()}
        )
    return answer


def _tell_the_table(
    call: Call, loaded: LoadedFight, before: Fight | None, news: News, extra: tuple[Button, ...]
) -> None:
    fight, lasting = loaded.fight, controls.claims(before, loaded.fight)
    if fight.ended and not before and not fight.last_id:
        lasting.append(controls.join_party(fight))
    elif fight.ended and before and fight.last_id > before.last_id:
        extra = (controls.join_party(fight), *extra)
    live.tell(call, loaded, before, news.public, *extra, lasting=lasting)


def _awards(fight: Fight) -> list[str]:
    return [award.token for award in fight.awards]
