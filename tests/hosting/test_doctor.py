"""`deathmark doctor --channel`, with each finding well and failing."""

import discord
import pytest

from bot.delivery import sender
from bot.errors import SetupError
from bot.host import doctor, trial
from tests.loopback.guilds import (
    ADMINISTRATOR,
    APP_PERMISSIONS,
    ATTACH_FILES,
    CATEGORY,
    PIN_MESSAGES,
    SEND_IN_THREADS,
    SEND_MESSAGES,
    VIEW_CHANNEL,
    VOICE,
)
from tests.loopback.identity import TOKEN
from tests.loopback.messages import PNG
from tests.loopback.transport import API

POSTING = "Posting a tracker with a picture"
STEPS = ["Install settings", "Channel", "Permissions", POSTING, "Pinning it", "Editing it", "Deleting it"]


@pytest.fixture
def examine(host, monkeypatch):
    """Gives the labels that were printed, and the words of those that failed."""
    monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{host.discord.port}{API}")

    async def examine(channel_id):
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            await client.login(TOKEN)
            found = [finding async for finding in trial.findings(client, channel_id)]
        return [label for label, *_ in found], {
            label: words for label, is_well, words in found if not is_well
        }

    return examine


async def test_it_posts_pins_edits_and_deletes_a_tracker_with_a_picture(host):
    channel = host.discord.add_channel()
    status, output = await host.outcome("doctor", "--channel", str(channel.id))
    assert (status, [line.partition(": ok, ")[0] for line in output.splitlines()]) == (
        0, ["Config", "Database", "Token", *STEPS],
    )  # fmt: skip
    requests = host.discord.log.find("*", f"/channels/{channel.id}/messages*")
    assert [request.method for request in requests] == ["POST", "PUT", "PATCH", "DELETE"]
    assert [file.content.startswith(PNG) for request in requests for file in request.files] == [True, True]
    assert (channel.messages, host.discord.log.failed(), host.discord.gateway.identifies) == ([], [], 0)


async def test_a_failed_step_has_its_remedy_and_sets_the_status(host):
    channel = host.discord.add_channel(app_permissions=APP_PERMISSIONS & ~PIN_MESSAGES)
    status, output = await host.outcome("doctor", "--channel", str(channel.id))
    assert status == 1
    assert "Permissions: Give the bot Pin Messages in" in output
    assert "Pinning it: Missing Permissions. Give the bot Pin Messages" in output
    assert "Deleting it: ok" in output


def test_without_a_token_no_channel_is_tried(tmp_path, monkeypatch, capsys):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.setattr(doctor, "_online", lambda _: pytest.fail("it went online"))
    (config := tmp_path / "bot.toml").write_text('database = "bot.db"')
    with pytest.raises(SetupError, match="not ready"):
        doctor.examine(config, 5)
    assert capsys.readouterr().out.splitlines()[-1].startswith("Token: None is set")


@pytest.mark.parametrize("is_legacy", [False, True])
@pytest.mark.parametrize(
    ("scopes", "permissions", "remedy"),
    [
        (["bot", "applications.commands"], sender.PERMISSIONS.value, None),
        (["bot"], ADMINISTRATOR, None),
        (["applications.commands"], 0, "add the bot scope."),
        (
            ["bot"],
            sender.PERMISSIONS.value & ~PIN_MESSAGES & ~VIEW_CHANNEL,
            "add View Channel and Pin Messages.",
        ),
    ],
)
async def test_the_install_settings(host, examine, is_legacy, scopes, permissions, remedy):
    settings = {"scopes": scopes, "permissions": str(permissions)}
    by_kind = {"integration_types_config": {"0": {"oauth2_install_params": settings}}}
    host.discord.application |= {"install_params": settings} if is_legacy else by_kind
    labels, failed = await examine(host.discord.add_channel().id)
    assert (labels, list(failed)) == (STEPS, ["Install settings"] if remedy else [])
    assert not remedy or failed["Install settings"].endswith(remedy)


@pytest.mark.parametrize("place", ["thread", "thread of a read-only channel", "private thread", "voice"])
async def test_other_places_for_a_fight_are_well(host, examine, place):
    withheld = {"voice": PIN_MESSAGES, "thread of a read-only channel": SEND_MESSAGES}.get(place, 0)
    channel = host.discord.add_channel(app_permissions=APP_PERMISSIONS & ~withheld)
    if place == "voice":
        channel.kind = VOICE
    else:
        host.discord.add_bot_to(channel := host.discord.add_thread(channel, private="private" in place))
    assert await examine(channel.id) == (STEPS, {})
    assert len(host.discord.log.find("PUT", "*/pins/*")) == (place != "voice")


@pytest.mark.parametrize(
    ("fault", "remedy"),
    [
        ("unknown", "Check the id"),
        ("not invited", "oauth2/authorize?client_id="),
        ("hidden", "let it view the channel"),
        ("private thread", "mention it"),
        ("category", "no place for a fight"),
    ],
)
async def test_a_channel_that_will_not_do(host, examine, fault, remedy):
    channel = host.discord.add_channel()
    if fault == "unknown":
        host.discord.remove_channel(channel)
    elif fault == "not invited":
        host.discord.remove_guild(channel.guild)
    elif fault == "hidden":
        channel.app_permissions &= ~VIEW_CHANNEL
    elif fault == "category":
        channel.kind = CATEGORY
    else:
        channel = host.discord.add_thread(channel, private=True)
    labels, failed = await examine(channel.id)
    assert (labels, list(failed)) == (STEPS[:2], ["Channel"])
    assert remedy in failed["Channel"]


@pytest.mark.parametrize(
    ("missing", "name", "in_thread"),
    [
        (SEND_MESSAGES, "Send Messages", False),
        (ATTACH_FILES, "Attach Files", False),
        (SEND_IN_THREADS, "Send Messages in Threads", True),
        (ATTACH_FILES, "Attach Files", True),
    ],
)
async def test_a_missing_permission_is_named_and_no_other(host, examine, missing, name, in_thread):
    channel = host.discord.add_channel(app_permissions=APP_PERMISSIONS & ~missing)
    labels, failed = await examine((host.discord.add_thread(channel) if in_thread else channel).id)
    assert (labels, list(failed)) == (STEPS[:4], ["Permissions", POSTING])
    assert f"Give the bot {name} in the channel's" in failed["Permissions"]


@pytest.mark.parametrize(
    ("route", "error", "label", "remedy"),
    [
        (("GET", "/guilds/*"), (403, 50001), "Permissions", "would not tell"),
        (("PUT", "*/pins/*"), (400, 30003), "Pinning it", "unpin something"),
        (("PATCH", "/channels/*"), (400, 200000), "Editing it", "AutoMod"),
        (("DELETE", "/channels/*"), (403, 50001), "Deleting it", "by hand"),
    ],
)
async def test_the_steps_after_a_refused_one_are_still_tried(host, examine, route, error, label, remedy):
    channel = host.discord.add_channel()
    host.discord.faults.fail(*route, *error)
    labels, failed = await examine(channel.id)
    assert (labels, list(failed)) == (STEPS, [label])
    assert remedy in failed[label]
    assert len(channel.messages) == (label == "Deleting it")
