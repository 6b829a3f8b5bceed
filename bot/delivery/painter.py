"""Drawing a post's map after the commit, off both the database's thread and the event loop."""

import asyncio
import logging

from msgspec.structs import replace

from bot.storage import backgrounds
from bot.storage.database import Closing, Database
from bot.ui.posts import Picture, Post

log = logging.getLogger(__name__)

KEPT_BACKGROUNDS = 8


class Painter:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._backgrounds: dict[tuple[int, str], bytes | None] = {}

    async def illustrate(self, post: Post, *, may_attach: bool = True) -> Post:
        """The post with its picture as a file. Whatever goes wrong with that, the words still go out."""
        if not (picture := post.picture) or post.file:
            return post
        if not may_attach:
            return replace(post, picture=None)
        try:
            background = await self._background(picture.server, picture.scene.background)
            return replace(post, file=("map.png", await asyncio.to_thread(_draw, picture, background)))
        except Closing:
            return replace(post, picture=None)
        except Exception:
            log.exception("A map was not drawn")
            return replace(post, picture=None)

    async def _background(self, server: int, digest: str) -> bytes | None:
        """None, too, for a fight that was imported from another server."""
        if not digest:
            return None
        found = self._backgrounds.pop((server, digest), None)
        found = found or await self._database.run(lambda db: backgrounds.find(db, server, digest))
        self._backgrounds = dict(list(self._backgrounds.items())[1 - KEPT_BACKGROUNDS :]) | {
            (server, digest): found
        }
        return found


def _draw(picture: Picture, background: bytes | None) -> bytes:
    from bot.picture import drawing  # a bot that draws no map never loads Pillow

    return drawing.png(picture.scene, background, is_whole=picture.is_whole)
