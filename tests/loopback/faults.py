"""Failures and delays to inject into requests.

A pattern is a shell glob over the path after /api/v10, such as "/channels/*/messages/*" or
"*/callback". A method of "*" matches any.
"""

import math
from dataclasses import dataclass
from fnmatch import fnmatchcase

from .guilds import Channel

HANG_UP = 0  # as a status: close the connection without answering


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

    def refuse_logins(self, times: float = 1, status: int = 503) -> Fault:
        return self.fail("GET", "/users/@me", status, times=times)

    def refuse_connections(self, times: float = 1, status: int = 503) -> Fault:
        """Fails the gateway's websocket handshake."""
        return self.fail("GET", "/socket*", status, times=times)

    def clear(self) -> None:
        self._faults.clear()

    def draw(self, method: str, path: str) -> tuple[float, Fault | None]:
        """The sum of the delays that a request meets, and the first failure."""
        delay, failure = 0.0, None
        for fault in self._faults:
            fails = fault.status is not None
            if not (fails and failure) and fault.matches(method, path):
                fault.hits += 1
                delay += fault.delay
                if fails:
                    failure = fault
        return delay, failure
