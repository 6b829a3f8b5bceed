"""A certificate that cannot be verified, Discord's limit on identifies, and the host's platform."""

import asyncio
import ssl
import subprocess
from contextlib import closing

import discord
import pytest
import yarl

from bot import cli
from bot.config import read_token
from bot.delivery.identifies import RESERVE, pause_for
from bot.errors import SetupError
from bot.host.run import bad_certificate
from bot.storage import files
from tests.loopback.process import BotProcess
from tests.loopback.rest import Rest
from tests.loopback.server import until

from .rig import PATIENCE

DAY = 24 * 3600


@pytest.fixture
async def untrusted_port(tmp_path):
    """A server on the loopback whose certificate is signed by itself."""
    pem = tmp_path / "server.pem"
    options = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost"
    await asyncio.to_thread(
        subprocess.run, ["openssl", *options.split(), "-keyout", pem, "-out", pem], check=True
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(pem)
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        yield server.sockets[0].getsockname()[1]


def behind_tls(argv):
    """Runs in the bot's process."""
    part, port, *rest = argv
    if part == "api":
        discord.http.Route.BASE = f"https://127.0.0.1:{port}/api/v10"
    else:
        discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"wss://127.0.0.1:{port}")
    return cli.main(rest)


@pytest.mark.parametrize(
    ("command", "part"),
    [("run", "api"), ("doctor", "api"), pytest.param("run", "gateway", marks=pytest.mark.long)],
)
async def test_a_certificate_failure_stops_it_with_the_cure(host, untrusted_port, command, part):
    host.configure(shard_count=1)
    arguments = (part, str(untrusted_port), command, "--config", host.config)
    bot = await BotProcess(host.discord, f"{__name__}:behind_tls", *arguments).start()
    try:
        assert await bot.wait(PATIENCE) == 1
    finally:
        await bot.kill()
    assert str(bad_certificate()) in bot.output
    assert "did not answer" not in bot.output


def test_a_mac_is_told_its_own_cure():
    assert "Install Certificates.command" in str(bad_certificate("darwin"))


def test_commits_and_checkpoints_are_synced_in_full(tmp_path):
    with closing(files.connect(tmp_path / "bot.db")) as db:
        assert [db.execute(f"PRAGMA {name}fullfsync").fetchone() for name in ("", "checkpoint_")] == [
            (1,)
        ] * 2


def test_ctrl_v_at_the_token_prompt_says_how_to_paste():
    with pytest.raises(SetupError, match="right click"):
        read_token("\x16")


def test_a_crash_loop_never_reaches_the_limit_and_is_never_kept_out_for_long():
    remaining, left, pauses = 1000, DAY, []
    while left > 0:
        limits = discord.SessionStartLimits(
            total=1000, remaining=remaining, reset_after=left * 1000, max_concurrency=1
        )
        pauses.append(pause_for(limits))
        remaining, left = remaining - 1, left - pauses[-1] - 1
    assert remaining >= RESERVE
    assert (max(pauses[:500]), max(pauses) < 200) == (0, True)


@pytest.fixture
def allowance(monkeypatch):
    """What Discord says is left: each of these in turn, and then plenty. It has to come before `host`."""
    answers, get_gateway = [], Rest.get_gateway

    def counted(self, request):
        answer = get_gateway(self, request)
        answer["session_start_limit"] |= answers.pop(0) if answers else {}
        return answer

    monkeypatch.setattr(Rest, "get_gateway", counted)
    return answers


async def test_with_no_identifies_to_spare_it_waits_at_a_start_and_at_a_reconnection(allowance, host):
    host.configure(shard_count=1)
    gateway, spent = host.discord.gateway, {"remaining": RESERVE, "reset_after": DAY * 1000}
    allowance += [spent | {"reset_after": 1}, spent]
    bot = await host.process().start()
    try:
        await until(lambda: f"Waiting {DAY} s" in bot.output, PATIENCE)
        assert gateway.identifies == 0
    finally:
        await bot.kill()

    async with host.process() as bot:
        allowance.append(spent)
        await gateway.drop(resumable=False)
        await until(lambda: f"Waiting {DAY} s" in bot.output, PATIENCE)
        assert gateway.identifies == 1
