"""Keeping a table's one open message: writing a step into it, or closing it and opening the next."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection

from msgspec.structs import replace

from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights, messages
from bot.storage.messages import MessageRow
from bot.ui import controls, turn_message
from bot.ui.custom_ids import Undo
from bot.ui.lines import Line
from bot.ui.posts import TEXT_LIMIT, Button, Post, Update, clip, fitted, length
from rules.model.fight import Fight

MISSED = "-# This happened just before I restarted. It counts once."


def tell(
    call: Call,
    loaded: LoadedFight,
    before: Fight | None,
    lines: list[Line],
    *extra: Button,
    lasting: Sequence[Button] = (),
    pings: tuple[int, ...] | None = None,
) -> None:
    """Stores the messages with the step, and leaves them in `call.updates` to be sent after the commit."""
    fight, old = loaded.fight, messages.open_one(call.db, loaded.row.id)
    pings = controls.newly_awaited(before, fight, call.actor) if pings is None else pings
    kept = " ".join(button.click.custom_id for button in lasting)
    parts = turn_message.divide(lines, before, fight, pings, may_add=_may_add_to(call, old, fight))
    story = f"{old.story}\n{parts.added}" if old and parts.added else old.story if old else ""
    if old and not parts.new:
        row = replace(old, story=story, lasting=f"{old.lasting} {kept}".strip())
        post = turn_message.closing(fight, story, (), *turn_message.lasting(fight, row.lasting), *extra)
        if length(story) + 1 + length(post.text) <= TEXT_LIMIT:
            _put(call, row, post)
            return
    if old and parts.added and (not parts.new or length(story) > TEXT_LIMIT):  # it is full
        parts, story = turn_message.divide(lines, before, fight, pings, may_add=False), old.story
    if old:
        _close(call, replace(old, story=story), fight)
    post = turn_message.closing(fight, parts.new[-1], pings, *lasting, *extra)
    stories = [page for part in parts.new[:-1] for page in fitted(part)]
    stories += fitted(parts.new[-1], TEXT_LIMIT - 1 - length(post.text))
    for part, page in enumerate(stories, 1):
        is_last = part == len(stories)
        row = MessageRow(loaded.row.id, call.id, part, call.channel, page, is_last, kept if is_last else "")
        _put(
            call,
            row,
            post
            if is_last
            else Post("", pings=tuple(user for user in post.pings if f"<@{user}> you're up" in page)),
        )


def _may_add_to(call: Call, old: MessageRow | None, fight: Fight) -> bool:
    """For a press on that message, or in a private one that a fight's button led to."""
    if not old or not call.clicked or old.channel != call.channel:
        return False
    return not fight.ended if call.clicked.is_private else call.clicked.id == old.id


def close(call: Call, loaded: LoadedFight) -> None:
    """For a table that another takes over from."""
    if old := messages.open_one(call.db, loaded.row.id):
        _close(call, replace(old, lasting=""), loaded.fight)


def _close(call: Call, row: MessageRow, fight: Fight) -> None:
    _put(call, replace(row, is_open=False), Post("", turn_message.lasting(fight, row.lasting)))


def _put(call: Call, row: MessageRow, post: Post) -> None:
    messages.put(call.db, row)
    call.updates.append(Update(row, post))


def unfinished(db: Connection) -> list[Update]:
    """What a stop kept from Discord."""
    updates = []
    for row in messages.unfinished(db):
        post, table = Post(""), fights.by_id(db, row.fight)
        with suppress(codec.Unreadable):
            if table and row.is_open:
                fight = table.fight()
                pings = tuple(dict.fromkeys(fight.awaited_users().values()))[:100]
                buttons = (*turn_message.lasting(fight, row.lasting), Button("Undo", Undo(table.moved_by)))
                post = turn_message.closing(fight, row.story, pings, *buttons)
        if not row.shown:
            post = replace(post, text=f"{MISSED}\n{post.text}")
        updates.append(
            Update(row, replace(post, text=clip(post.text, max(1, TEXT_LIMIT - 1 - length(row.story)))))
        )
    return updates
