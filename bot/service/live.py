"""Keeping a table's one open message: writing a step into it, or closing it and opening the next."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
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
    is_a_reminder = pings is not None  # which brings the map down with it
    pings = controls.newly_awaited(before, fight, call.actor) if pings is None else pings
    kept = " ".join(button.click.custom_id for button in lasting)
    parts = turn_message.divide(lines, before, fight, pings, may_add=_may_add_to(call, old, loaded))
    if old and parts.added:
        grown = replace(old, story=f"{old.story}\n{parts.added}")
        if not parts.new and _rewrite(
            call, replace(grown, lasting=f"{old.lasting} {kept}".strip()), fight, extra
        ):
            return
        if parts.new and length(grown.story) <= TEXT_LIMIT:
            old = grown
        else:  # it is full
            parts = turn_message.divide(lines, before, fight, pings, may_add=False)
    post = turn_message.closing(fight, parts.new[-1], pings, *lasting, *extra)
    post, scene = _with_the_map(call, post, fight, None if is_a_reminder else old)
    if old:
        _close(call, replace(old, has_picture=old.has_picture and not post.picture), fight)
    *earlier, last = fitted(parts.new[-1], TEXT_LIMIT - 1 - length(post.text))
    earlier[:0] = (page for part in parts.new[:-1] for page in fitted(part))
    new = partial(MessageRow, loaded.row.id, call.id, channel=call.channel)
    for part, page in enumerate(earlier):
        named = tuple(user for user in post.pings if turn_message.ping_line(user) in page)
        _put(call, new(part, story=page, is_open=False), Post("", pings=named))
    _show(call, new(len(earlier), story=last, is_open=True, lasting=kept, scene=scene), post, fight)


def redraw(call: Call, loaded: LoadedFight) -> None:
    """After a step that is told elsewhere, and so takes the open message's Undo away."""
    if (old := messages.open_one(call.db, loaded.row.id)) and old.channel == call.channel:
        _rewrite(call, old, loaded.fight, ())


def _rewrite(call: Call, row: MessageRow, fight: Fight, extra: Sequence[Button]) -> bool:
    """False if it would not fit."""
    post = turn_message.closing(fight, row.story, (), *turn_message.lasting(fight, row.lasting), *extra)
    post, scene = _with_the_map(call, post, fight, row)
    if fits := length(row.story) + 1 + length(post.text) <= TEXT_LIMIT:
        _show(call, replace(row, scene=scene), post, fight)
    return fits


def _with_the_map(call: Call, post: Post, fight: Fight, old: MessageRow | None) -> tuple[Post, int]:
    """A picture if the table has not seen this scene yet, and the scene's checksum."""
    if not (scene := scene_of(fight, full=False)):
        return post, 0
    if not call.may_attach:
        return replace(post, text=f"{post.text}\n{map_words.in_words(scene)}".strip()), 0
    if (checksum := crc32(msgspec.msgpack.encode(scene))) == (old and old.scene):
        return replace(post, keeps_file=True), checksum
    return replace(post, picture=map_words.picture(scene, call.server)), checksum


def _may_add_to(call: Call, old: MessageRow | None, loaded: LoadedFight) -> bool:
    """For a press on it, in a private message that a fight's button led to, or on the tracker to join."""
    if not old or not call.clicked or old.channel != call.channel:
        return False
    if call.clicked.is_private:
        return not loaded.fight.ended
    return call.clicked.id == old.id or (call.clicked.id == loaded.row.tracker and not loaded.fight.begun)


def close(call: Call, loaded: LoadedFight) -> None:
    """For a table that another takes over from."""
    if old := messages.open_one(call.db, loaded.row.id):
        _close(call, replace(old, lasting=""), loaded.fight)


def _close(call: Call, row: MessageRow, fight: Fight) -> None:
    post = Post("", turn_message.lasting(fight, row.lasting), keeps_file=bool(row.has_picture))
    _put(call, replace(row, is_open=False), post)


def _show(call: Call, row: MessageRow, post: Post, fight: Fight) -> None:
    """The open message. Only the newest map is kept in sight."""
    for earlier in messages.closed_with_a_picture(call.db, row.fight) if post.picture else ():
        _close(call, replace(earlier, has_picture=False), fight)
    _put(call, replace(row, has_picture=bool(post.picture or (row.has_picture and post.keeps_file))), post)


def _put(call: Call, row: MessageRow, post: Post) -> None:
    messages.put(call.db, row)
    call.updates.append(Update(row, post))


def unfinished(db: Connection) -> list[Update]:
    """What a stop kept from Discord."""
    updates = []
    for row in messages.unfinished(db):
        post, table = Post("", keeps_file=bool(row.has_picture)), fights.by_id(db, row.fight)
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
