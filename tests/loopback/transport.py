"""HTTP around the routes: bodies, the token, the request log and injected faults."""

from collections.abc import Awaitable, Callable
from time import perf_counter

import msgspec
from aiohttp import web

from .errors import Refusal
from .faults import HANG_UP, Fault, Faults
from .identity import TOKEN
from .messages import File
from .request_log import Request, RequestLog

API = "/api/v10"
Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

# discord.py parses a body only if its type is exactly this, with no charset.
JSON = {"Content-Type": "application/json"}
# Until it is told of a bucket's size, discord.py sends that bucket's requests one at a time.
ROOMY_BUCKET = JSON | {
    "X-RateLimit-Limit": "10000",
    "X-RateLimit-Remaining": "9999",
    "X-RateLimit-Reset-After": "1",
}


class Transport:
    def __init__(self, log: RequestLog, faults: Faults, unchecked: list[Request] | None) -> None:
        self._log = log
        self._faults = faults
        self._unchecked = unchecked

    def rest(self, route: Callable[..., object], needs_token: bool) -> Handler:
        headers = ROOMY_BUCKET if needs_token else JSON

        async def answer(http: web.Request, request: Request) -> web.Response:
            if needs_token and http.headers.get("Authorization") != f"Bot {TOKEN}":
                raise Refusal(401, 0, "401: Unauthorized")
            result = route(request, **http.match_info)
            if result is None:
                return web.Response(status=204)
            return web.Response(body=msgspec.json.encode(result), headers=headers)

        return self._logged_and_faulty(answer)

    def plain(self, handler: Handler) -> Handler:
        return self._logged_and_faulty(lambda http, _: handler(http))

    def _logged_and_faulty(self, answer: Callable[..., Awaitable[web.StreamResponse]]) -> Handler:
        async def handle(http: web.Request) -> web.StreamResponse:
            request = Request(http.method, http.path.removeprefix(API), perf_counter())
            try:
                await _read_body(http, request)
            except ConnectionError:  # the bot died halfway through sending
                return web.Response(status=400)
            self._log.append(request)
            if self._unchecked is not None and http.path.startswith(API):
                self._unchecked.append(request)
            waits, failure = self._faults.draw(request.method, request.path)
            for wait in waits:
                if not wait.applied:
                    await wait.pause()
            if failure is None or failure.applied:
                try:
                    response = await answer(http, request)
                except Refusal as refusal:
                    request.code = refusal.body["code"]
                    body = msgspec.json.encode(refusal.body)
                    response = web.Response(status=refusal.status, body=body, headers=JSON)
            for wait in waits:
                if wait.applied:
                    await wait.pause()
            if failure:
                request.code = failure.code
                response = _inject(http, failure)
            request.status = failure.status if failure else response.status
            request.answered_at = perf_counter()
            return response

        return handle


async def _read_body(http: web.Request, request: Request) -> None:
    if not http.body_exists:
        return
    if not http.headers.get("Content-Type", "").startswith("multipart/"):
        request.body = msgspec.json.decode(await http.read())
        return
    async for part in await http.multipart():
        content = bytes(await part.read())
        if part.name == "payload_json":
            request.body = msgspec.json.decode(content)
        else:
            request.files.append(File(part.filename, content, slot=part.name))


def _inject(http: web.Request, fault: Fault) -> web.Response:
    if fault.status == HANG_UP:
        if http.transport:
            http.transport.abort()
        return web.Response(status=500)
    body, headers = {"code": fault.code, "message": "Injected fault"}, JSON
    if fault.status == 429:
        body |= {"retry_after": fault.retry_after, "global": fault.is_global}
        headers = JSON | {"Via": "1.1 loopback"}  # without it discord.py gives up at once
    return web.Response(status=fault.status, body=msgspec.json.encode(body), headers=headers)
