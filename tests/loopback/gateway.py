"""The websocket side: identify, heartbeats, resuming, and routing events to shards."""

import asyncio
import contextlib
from collections import deque

import msgspec
from aiohttp import WSMsgType, web

from .guilds import Guild
from .identity import APPLICATION, BOT_USER, TOKEN, Json, shard_of, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
REPLAYABLE_EVENTS = 1000


class Connection:
    """One websocket. Frames are queued, so that sending an event needs no await."""

    def __init__(self, socket: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        self.socket = socket
        self.transport = transport
        self.frames: asyncio.Queue[bytes] = asyncio.Queue()
        self.session: Session | None = None

    def send(self, op: int, data: object = None) -> None:
        self.frames.put_nowait(msgspec.json.encode({"op": op, "d": data}))

    async def write_frames(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                await self.socket.send_frame(await self.frames.get(), WSMsgType.TEXT)


class Session:
    """One shard's numbered events. It outlives its connection, so that it can be resumed."""

    def __init__(self, shard_id: int, shard_count: int) -> None:
        self.id = str(snowflake())
        self.shard_id = shard_id
        self.shard_count = shard_count
        self.connection: Connection | None = None
        self.sequence = 0
        self.history: deque[bytes] = deque(maxlen=REPLAYABLE_EVENTS)

    def serves(self, guild_id: int) -> bool:
        return shard_of(guild_id, self.shard_count) == self.shard_id

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = msgspec.json.encode({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.history.append(frame)
        if self.connection:
            self.connection.frames.put_nowait(frame)


class Gateway:
    def __init__(self, guilds: dict[int, Guild]) -> None:
        self.url = ""
        self.identifies = 0
        self.resumes = 0
        self._guilds = guilds
        self._sessions: dict[str, Session] = {}

    @property
    def connected_shards(self) -> list[int]:
        return sorted(session.shard_id for session in self._sessions.values() if session.connection)

    def dispatch(self, guild_id: int, event: str, data: Json) -> bool:
        """Gives an event to every session of the guild's shard. True if one of them is connected."""
        delivered = False
        for session in self._sessions.values():
            if session.serves(guild_id):
                session.dispatch(event, data)
                delivered |= session.connection is not None
        return delivered

    async def drop(self, shard: int | None = None, code: int | None = None, resumable: bool = True) -> None:
        """Cuts one shard's connection or all of them: abruptly, or with a close code."""
        for session in list(self._sessions.values()):
            if shard not in (None, session.shard_id):
                continue
            connection, session.connection = session.connection, None
            if not resumable:
                self._sessions.pop(session.id, None)
            if connection and code is None:
                connection.transport.abort()
            elif connection:
                await connection.socket.close(code=code)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        writer = asyncio.create_task(connection.write_frames())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type == WSMsgType.TEXT:
                    await self._receive(connection, msgspec.json.decode(frame.data))
        finally:
            writer.cancel()
            if connection.session and connection.session.connection is connection:
                connection.session.connection = None
        return socket

    async def _receive(self, connection: Connection, frame: Json) -> None:
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and data["token"] != TOKEN:
            await connection.socket.close(code=4004)
        elif op == IDENTIFY:
            shard_id, shard_count = data.get("shard", (0, 1))
            if 0 <= shard_id < shard_count:
                self._identify(connection, Session(shard_id, shard_count))
            else:
                await connection.socket.close(code=4010)
        elif op == RESUME:
            self._resume(connection, data["session_id"], data["seq"] or 0)

    def _identify(self, connection: Connection, session: Session) -> None:
        self.identifies += 1
        # Forget the sessions of dead processes that this one replaces. A live twin stays, as on Discord.
        for old in list(self._sessions.values()):
            replaced = old.shard_id == session.shard_id or old.shard_count != session.shard_count
            if replaced and not old.connection:
                del self._sessions[old.id]
        self._sessions[session.id] = session
        session.connection, connection.session = connection, session
        guilds = [guild for guild in self._guilds.values() if session.serves(guild.id)]
        ready = {
            "user": BOT_USER,
            "application": APPLICATION,
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [session.shard_id, session.shard_count],
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
        }
        session.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                session.dispatch("GUILD_CREATE", guild.payload())

    def _resume(self, connection: Connection, session_id: str, last_seen: int) -> None:
        session = self._sessions.get(session_id)
        if session is None or session.sequence - last_seen > len(session.history):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        session.connection, connection.session = connection, session
        missed = session.sequence - last_seen
        for frame in list(session.history)[len(session.history) - missed :]:
            connection.frames.put_nowait(frame)
        session.dispatch("RESUMED", {})
