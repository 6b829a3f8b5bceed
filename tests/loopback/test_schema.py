"""A request that breaks the schema fails its test."""

import json

import aiohttp
import pytest

from .identity import TOKEN
from .schema import JSON, MULTIPART, VARIABLE
from .server import FakeDiscord
from .transport import API

MESSAGE = {"schema": {"$ref": "#/components/schemas/Message"}}
TINY = {
    "paths": {
        "/channels/{id}/messages": {
            "post": {"requestBody": {"required": True, "content": {JSON: MESSAGE, MULTIPART: MESSAGE}}}
        },
        "/channels/{id}/pins": {"get": {"deprecated": True}},
    },
    "components": {
        "schemas": {
            "Message": {
                "properties": {
                    "content": {"maxLength": 5},
                    "attachments": {"items": {"properties": {"id": {"type": "string"}}}},
                }
            }
        }
    },
}


@pytest.fixture(autouse=True)
def tiny_schema(tmp_path, monkeypatch):
    (tmp_path / "schema.json").write_text(json.dumps(TINY))
    monkeypatch.setenv(VARIABLE, str(tmp_path / "schema.json"))


async def send(method, route, **body):
    async with FakeDiscord() as discord, aiohttp.ClientSession() as session:
        url = f"http://127.0.0.1:{discord.port}{API}/channels/{discord.add_channel().id}/{route}"
        async with session.request(
            method, url, headers={"Authorization": f"Bot {TOKEN}"}, **body
        ) as response:
            return response.status


def plain(content):
    return {"json": {"content": content}}


def with_a_file(content):
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps({"content": content, "attachments": [{"id": 0}]}))
    form.add_field("files[0]", b"abc", filename="a.txt")
    return {"data": form}


@pytest.mark.parametrize("body", [plain, with_a_file])
async def test_a_body_is_checked(body):
    assert await send("POST", "messages", **body("Short")) == 200
    with pytest.raises(AssertionError, match=r"POST /channels/\{id\}/messages: \$.content: .* too long"):
        await send("POST", "messages", **body("Longer"))


@pytest.mark.parametrize(("route", "saying"), [("messages/pins", "no such route"), ("pins", "deprecated")])
async def test_a_route_is_checked(route, saying):
    with pytest.raises(AssertionError, match=saying):
        await send("GET", route)


@pytest.mark.parametrize("unset", [VARIABLE, pytest.param("PYTEST_CURRENT_TEST", id="as in a benchmark")])
async def test_nothing_is_checked_without_a_schema_or_outside_a_test(unset, monkeypatch):
    with monkeypatch.context() as patch:
        patch.delenv(unset)
        assert await send("POST", "messages", **plain("Longer")) == 200
