"""Keeping a table's one open message: writing a step into it, or closing it and opening the next."""

from collections.abc import Sequence
from contextlib import suppress
from sqlite3 import Connection
from zlib import crc32

import msgspec
from msgspec.structs import replace

from bot.service.call import Call, LoadedFight
from bot.storage import codec, fights, messages
from bot.storage.messages import MessageRow
from bot.ui import controls, map_words, turn_message
from bot.ui.custom_ids import Undo
from bot.ui.lines import Line
from bot.ui.posts import TEXT_LIMIT, Button, Post, Update, clip, fitted, length
from rules.model.fight import Fight
from rules.visibility.scene import scene_of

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
    scene = scene_of(fight, full=False)
    checksum = crc32(msgspec.msgpack.encode(scene)) if scene and call.may_attach else 0

    def closing(story: str, pings: tuple[int, ...], *buttons: Button) -> Post:
        post = turn_message.closing(fight, story, pings, *buttons)
        if scene and not call.may_attach:
            return replace(post, text=f"{post.text}\n{map_words.in_words(scene)}".strip())
        if scene and checksum != (old and old.scene):
            return replace(post, picture=map_words.picture(scene, call.server))
        return replace(post, keeps_file=True) if scene else post

    if old and not parts.new:
        row = replace(old, story=story, lasting=f"{old.lasting} {kept}".strip(), scene=checksum)
        post = closing(story, (), *turn_message.lasting(fight, row.lasting), *extra)
        if length(story) + 1 + length(post.text) <= TEXT_LIMIT:
            _put(call, row, post)
            return
    if old and parts.added and (not parts.new or length(story) > TEXT_LIMIT):  # it is full
        parts, story = turn_message.divide(lines, before, fight, pings, may_add=False), old.story
    post = closing(parts.new[-1], pings, *lasting, *extra)
    if old:
        _close(call, replace(old, story=story), fight, keeps_file=not post.picture)
    *earlier, last = fitted(parts.new[-1], TEXT_LIMIT - 1 - length(post.text))
    earlier[:0] = (page for part in parts.new[:-1] for page in fitted(part))
    for part, page in enumerate(earlier):
        named = tuple(user for user in post.pings if turn_message.ping_line(user) in page)
        _put(
            call,
            MessageRow(loaded.row.id, call.id, part, call.channel, page, is_open=False),
            Post("", pings=named),
        )
    _put(
        call,
        MessageRow(loaded.row.id, call.id, len(earlier), call.channel, last, True, kept, scene=checksum),
        post,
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


def _close(call: Call, row: MessageRow, fight: Fight, *, keeps_file: bool = True) -> None:
    """Its map goes once a newer one is shown."""
    post = Post("", turn_message.lasting(fight, row.lasting), keeps_file=keeps_file)
    _put(call, replace(row, is_open=False), post)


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
                if row.scene and (scene := scene_of(fight, full=False)):
                    post = replace(post, picture=map_words.picture(scene, table.server))
        if not row.shown:
            post = replace(post, text=f"{MISSED}\n{post.text}")
        updates.append(
            Update(row, replace(post, text=clip(post.text, max(1, TEXT_LIMIT - 1 - length(row.story)))))
        )
    return updates
