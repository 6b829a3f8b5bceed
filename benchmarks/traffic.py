"""The requests that a process has made of Discord, counted by kind."""

from collections import Counter
from enum import Enum, auto

from benchmarks.controls import is_tracker
from tests.loopback.guilds import Channel
from tests.loopback.request_log import Request, RequestLog

KEPT = 500  # requests


class Route(Enum):
    TRACKER_EDIT = auto()
    EDIT_AS_THE_BOT = auto()
    OTHER_AS_THE_BOT = auto()
    EDIT_BY_TOKEN = auto()
    OTHER_BY_TOKEN = auto()


EDITS = (Route.TRACKER_EDIT, Route.EDIT_AS_THE_BOT, Route.EDIT_BY_TOKEN)
RATE_LIMITED = (Route.TRACKER_EDIT, Route.EDIT_AS_THE_BOT, Route.OTHER_AS_THE_BOT)  # by the global limit


class CountingLog(RequestLog):
    def __init__(self, channels: dict[int, Channel]) -> None:
        super().__init__(maxlen=KEPT)
        self.counts: Counter[Route] = Counter()
        self._channels = channels

    def append(self, request: Request) -> None:
        super().append(request)
        self.counts[self._route(request)] += 1

    def _route(self, request: Request) -> Route:
        is_edit = request.method == "PATCH"
        if request.path.startswith(("/interactions/", "/webhooks/")):
            return Route.EDIT_BY_TOKEN if is_edit else Route.OTHER_BY_TOKEN
        if not is_edit:
            return Route.OTHER_AS_THE_BOT
        _, _, channel, _, message = request.path.split("/")
        edited = self._channels[int(channel)].by_id.get(int(message))
        return Route.TRACKER_EDIT if edited and is_tracker(edited) else Route.EDIT_AS_THE_BOT
