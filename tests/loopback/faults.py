"""Failures and delays to inject into requests.

A pattern is a shell glob over the path after /api/v10, such as "/channels/*/messages/*" or
"*/callback". A method of "*" matches any.
"""

import asyncio
import math
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .guilds import Channel
from .messages import Message

HANG_UP = 0  # as a status: close the connection without answering
TOO_MANY_OLD_EDITS = 30046


@dataclass(eq=False)
class Fault:
    method: str
    pattern: str
    channel: Channel | None
    times: float
    delay: float = 0.0
    status: int | None = None
    code: int = 0
    retry_after: float = 0.0
    is_global: bool = False
    applied: bool = False
    hits: int = 0
    gate: asyncio.Event | None = None

    def matches(self, method: str, path: str) -> bool:
        return (
            self.hits < self.times
            and self.method in ("*", method)
            and fnmatchcase(path, self.pattern)
            # Interaction tokens hold their channel's id, so this covers replies too.
            and (self.channel is None or str(self.channel.id) in path)
        )

    def stop(self) -> None:
        self.times = 0

    def release(self) -> None:
        self.gate.set()

    async def pause(self) -> None:
        await (self.gate.wait() if self.gate else asyncio.sleep(self.delay))


class Faults:
    def __init__(self) -> None:
        self._faults: list[Fault] = []

    def fail(
        self,
        method: str,
        pattern: str,
        status: int,
        code: int = 0,
        *,
        times: float = 1,
        channel: Channel | None = None,
        retry_after: float = 0.05,
        is_global: bool = False,
        applied: bool = False,
    ) -> Fault:
        """Answers the next `times` matching requests with an error; math.inf means until stopped.

        `retry_after` and `is_global` describe a 429. With `applied` the request takes effect first,
        as when only Discord's answer is lost.
        """
        assert code != TOO_MANY_OLD_EDITS or status == 429, "Discord sends that code with a 429"
        fault = Fault(method, pattern, channel, times, 0, status, code, retry_after, is_global, applied)
        self._faults.append(fault)
        return fault

    def delay(
        self,
        seconds: float,
        method: str = "*",
        pattern: str = "*",
        *,
        times: float = math.inf,
        channel: Channel | None = None,
    ) -> Fault:
        """Holds matching requests before they take effect."""
        fault = Fault(method, pattern, channel, times, seconds)
        self._faults.append(fault)
        return fault

    def hold(
        self,
        method: str,
        pattern: str,
        *,
        times: float = 1,
        channel: Channel | None = None,
        applied: bool = False,
    ) -> Fault:
        """Holds matching requests until `release`. With `applied` only Discord's answer is held."""
        fault = Fault(method, pattern, channel, times, applied=applied, gate=asyncio.Event())
        self._faults.append(fault)
        return fault

    def refuse_old_edits(self, message: Message, retry_after: float = 0.01, times: float = math.inf) -> Fault:
        """As when a message over an hour old has been edited too often."""
        route = f"/channels/*/messages/{message.id}"
        return self.fail("PATCH", route, 429, TOO_MANY_OLD_EDITS, times=times, retry_after=retry_after)

    def refuse_logins(self, times: float = 1, status: int = 503) -> Fault:
        return self.fail("GET", "/users/@me", status, times=times)

    def refuse_connections(self, times: float = 1, status: int = 503) -> Fault:
        """Fails the gateway's websocket handshake."""
        return self.fail("GET", "/socket*", status, times=times)

    def clear(self) -> None:
        self._faults.clear()

    def draw(self, method: str, path: str) -> tuple[list[Fault], Fault | None]:
        """The delays and holds that a request meets, and the first failure."""
        waits, failure = [], None
        for fault in self._faults:
            fails = fault.status is not None
            if not (fails and failure) and fault.matches(method, path):
                fault.hits += 1
                if fails:
                    failure = fault
                else:
                    waits.append(fault)
        return waits, failure
