"""Checking requests against an OpenAPI schema, such as the one that Discord publishes.

Tests use the file named by DISCORD_OPENAPI, if that is set. Benchmarks never do.
"""

import os
import re
from functools import cache
from pathlib import Path
from typing import Any

import msgspec

from .identity import Json
from .request_log import Request

VARIABLE = "DISCORD_OPENAPI"
JSON, MULTIPART = "application/json", "multipart/form-data"


class Schema:
    def __init__(self, document: Json) -> None:
        self._document = document
        routes = sorted(document["paths"], key=lambda route: route.count("{"))  # "@original" before an id
        self._routes = [(_pattern(route), route) for route in routes]
        self._verdicts: dict[tuple[str, str, str, bytes], str | None] = {}

    def violation(self, request: Request) -> str | None:
        route = next(
            (route for pattern, route in self._routes if pattern.fullmatch(request.path)), request.path
        )
        media = MULTIPART if request.files else JSON
        key = (request.method, route, media, msgspec.json.encode(request.body))
        if key not in self._verdicts:  # each start of a bot sends the same long list of commands
            problem = self._problem(request.method, route, media, request.body)
            self._verdicts[key] = problem and f"{request.method} {route}: {problem}"
        return self._verdicts[key]

    def _problem(self, method: str, route: str, media: str, body: Any) -> str | None:
        from jsonschema import Draft202012Validator, exceptions  # slow to load, and often not needed

        operation = self._document["paths"].get(route, {}).get(method.lower())
        if operation is None:
            return "there is no such route"
        if operation.get("deprecated") or operation.get("operationId", "").startswith("deprecated"):
            return "the route is deprecated"
        wanted = operation.get("requestBody", {})
        if body is None:
            return "the body is missing" if wanted.get("required") else None
        if media not in wanted.get("content", {}):
            return f"it takes no {media}"
        schema = wanted["content"][media]["schema"] | {"components": self._document.get("components", {})}
        error = exceptions.best_match(Draft202012Validator(schema).iter_errors(_with_ids_as_text(body)))
        return f"{error.json_path}: {error.message[-300:]}" if error else None


def _pattern(route: str) -> re.Pattern[str]:
    return re.compile("[^/]+".join(map(re.escape, re.split(r"\{\w+\}", route))))


def _with_ids_as_text(node: Any, within: tuple[str, ...] = ()) -> Any:
    """The schema has ids as strings. Discord also takes the numbers that discord.py sends in two places."""
    if isinstance(node, dict):
        return {key: _with_ids_as_text(value, (*within[-1:], key)) for key, value in node.items()}
    if isinstance(node, list):
        return [_with_ids_as_text(item, within) for item in node]
    is_id = within in (("allowed_mentions", "users"), ("attachments", "id"))
    return str(node) if is_id and type(node) is int else node


@cache
def _read(path: str) -> Schema:
    return Schema(msgspec.json.decode(Path(path).read_bytes()))


def for_this_test() -> Schema | None:
    path = os.environ.get(VARIABLE)
    return _read(path) if path and "PYTEST_CURRENT_TEST" in os.environ else None
