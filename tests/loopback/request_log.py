"""What the bot asked of Discord, and when."""

from collections import deque
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from typing import Any

from .messages import File


@dataclass(slots=True)
class Request:
    method: str
    path: str  # after /api/v10
    received_at: float  # perf_counter
    body: Any = None
    files: list[File] = field(default_factory=list)
    status: int | None = None  # None until answered
    code: int | None = None  # Discord's error code
    answered_at: float | None = None


class RequestLog(deque[Request]):
    """The latest requests, in order of arrival."""

    def find(self, method: str = "*", pattern: str = "*") -> list[Request]:
        return [r for r in self if method in ("*", r.method) and fnmatchcase(r.path, pattern)]

    def failed(self) -> list[Request]:
        return [r for r in self if r.status is not None and not 100 <= r.status < 400]
