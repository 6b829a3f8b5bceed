"""Starting the program, and what it says when it cannot start."""

import os
import pty
import sqlite3
import subprocess
import sys
import termios
from contextlib import closing
from itertools import pairwise
from logging import makeLogRecord
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.cli import main
from bot.config import load_config
from bot.host.run import Redacting
from tests.loopback import guilds
from tests.loopback.identity import APPLICATION_ID, TOKEN
from tests.loopback.process import PROJECT_ROOT
from tests.loopback.server import until

from .rig import PATIENCE, Table, assert_one_line

LEAST = (
    guilds.VIEW_CHANNEL
    | guilds.SEND_MESSAGES
    | guilds.SEND_IN_THREADS
    | guilds.PIN_MESSAGES
    | guilds.ATTACH_FILES
)


def test_help_does_not_import_discord():
    command = [sys.executable, "-X", "importtime", "-m", "bot", "--help"]
    result = subprocess.run(command, cwd=PROJECT_ROOT, capture_output=True, text=True, check=True)
    assert "backup" in result.stdout
    assert "bot.cli" in result.stderr
    assert "discord" not in result.stderr


async def test_without_a_token_it_gives_the_steps(host):
    status, output = await host.outcome(token="")
    assert status == 1
    assert "Reset Token" in output
    assert str(host.config) in output.splitlines()[-1]
    assert not host.discord.log


async def test_a_first_run_on_a_terminal(host):
    """It asks for the token, saves it, and prints a link whose permissions are enough to play."""
    host.configure(commands_per_minute=5)
    ours, theirs = pty.openpty()
    bot = await host.process(token="", terminal=theirs).start()
    try:
        await until(lambda: not termios.tcgetattr(theirs)[3] & termios.ECHO, PATIENCE)
        os.write(ours, f' "{TOKEN}"\n'.encode())
        await bot.ready()
        saved = load_config(host.config)
        assert (saved.token, saved.commands_per_minute) == (TOKEN, 5)
        assert host.config.stat().st_mode & 0o777 == 0o600

        link = urlsplit(next(word for word in bot.output.split() if "oauth2" in word))
        asked = parse_qs(link.query)
        assert (asked["client_id"], asked["permissions"]) == ([APPLICATION_ID], [str(LEAST)])
        table = await Table(host, host.discord.add_channel(app_permissions=LEAST)).ready()
        assert (await table.say("encounter export")).message.files
        assert not host.discord.log.failed()

        # Eleven rolls put six into one minute, wherever the clock stands.
        rolls = [await table.amy.slash("roll", dice="d6").finished(PATIENCE) for _ in range(11)]
        assert "more than 5 commands" not in rolls[3].text
        assert any("more than 5 commands" in roll.text for roll in rolls)
        await table.land()
        assert table.lost == 1
        assert TOKEN not in bot.output
    finally:
        await bot.kill()
        os.close(ours)
        os.close(theirs)


async def test_a_wrong_token_is_refused_and_not_shown(host):
    status, output = await host.outcome(token="not.the.token")
    assert status == 1
    assert "refused the token" in output.splitlines()[-1]
    assert "Traceback" not in output
    assert "not.the.token" not in output
    assert len(host.discord.log) == 1


def test_the_log_hides_tokens_in_messages_and_tracebacks():
    error = OSError(f"Bot {TOKEN} at /webhooks/12/aW50.ZXI-/messages and /interactions/34/c2Vj_/callback")
    record = makeLogRecord({"msg": "%r", "args": (error,), "exc_info": (OSError, error, None)})
    line = Redacting(TOKEN).format(record)
    assert line.count("Bot [token] at /webhooks/12/[token]/messages and /interactions/34/[token]/") == 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"token = unquoted.secret", "line 1"),
        (b"databse = 'x'", "databse"),
        (b"commands_per_minute = -1", "commands_per_minute"),
        (b"shard_ids = [0]", "shard_count"),
        (b"shard_count = 2\nshard_ids = [1, 1]", "different numbers"),
        (b'database = "a\\u0000b"', "database"),
        (rb'database = "D:\bots\test.db"', "single quotes"),
        (rb'database = "C:\Users\me.db"', "single quotes"),
        (b'database = "~no-such-user/x.db"', "database"),
        ("token = ''".encode("utf-16"), "UTF-8"),
        (None, "Cannot read"),
    ],
)
def test_a_bad_config_is_one_line(tmp_path, capsys, monkeypatch, text, words):
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    if text:
        (tmp_path / "bad.toml").write_bytes(text)
    assert main(["run", "--config", str(tmp_path / "bad.toml")]) == 1
    error = capsys.readouterr().err
    assert_one_line(error, words)
    assert "secret" not in error


def test_every_line_of_the_example_config_is_valid(tmp_path):
    lines = (PROJECT_ROOT / "config.example.toml").read_text().splitlines()
    (tmp_path / "all.toml").write_text("\n".join(line[2:] for line in lines if " = " in line))
    config = load_config(tmp_path / "all.toml")
    assert (config.database_path, config.shard_ids) == (tmp_path / "deathmark.db", [0, 1])


async def test_a_failed_first_connection_is_tried_again(host):
    faults = host.discord.faults
    failures = [faults.refuse_logins(), faults.fail("GET", "/gateway/bot", 503)]
    async with host.process() as bot:
        await Table(host).ready()
    assert [failure.hits for failure in failures] == [1, 1]
    assert "Traceback" not in bot.output


@pytest.mark.long
@pytest.mark.parametrize("path", ["/users/@me", "/socket*"])
async def test_connection_attempts_back_off(host, path):
    host.discord.faults.fail("GET", path, 503, times=3)
    async with host.process() as bot:
        await Table(host).ready()
    waits = [b.received_at - a.received_at for a, b in pairwise(host.discord.log.find("GET", path))]
    print(f"{path}: waits of {[round(wait, 1) for wait in waits]} s")
    assert all(longer > shorter + 0.3 for shorter, longer in pairwise(waits))
    assert TOKEN not in bot.output


@pytest.mark.long
@pytest.mark.parametrize(("code", "words"), [(4004, "refused the token"), (4011, "shard_count")])
async def test_a_fatal_close_code_ends_the_process_with_advice(host, code, words):
    async with host.process() as bot:
        await host.discord.gateway.drop(code=code)
        assert await bot.wait(PATIENCE) == 1
    assert words in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output


@pytest.mark.long
async def test_commands_are_registered_again_only_when_they_changed(host):
    async def registrations():
        async with host.process():
            return len(host.discord.log.find("PUT", "*/commands"))

    assert [await registrations(), await registrations()] == [1, 1]
    host.sql("UPDATE meta SET value = 'those of another release' WHERE key = 'commands'")
    assert await registrations() == 2


@pytest.mark.long
async def test_commands_that_discord_lost_are_registered_again(host):
    for _ in range(2):
        host.discord.commands = {}
        async with host.process():
            assert "roll" in host.discord.commands


def spoil(host, fault):
    host.create_database()
    whole = host.database.read_bytes()
    if fault == "read-only":
        host.database.chmod(0o444)
    elif fault == "corrupt":
        host.database.write_bytes(whole[:8192] + b"\xff" * (len(whole) - 8192))
    elif fault == "cut short":
        host.database.write_bytes(whole[:10_000])
    elif fault == "text":
        host.database.write_text("Dear diary, " * 50)
    else:
        with closing(sqlite3.connect(host.database)) as db:
            db.execute("PRAGMA user_version = 999" if fault == "newer" else "PRAGMA application_id = 1")


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("corrupt", "damaged"),
        ("newer", "newer Deathmark"),
        ("read-only", "Cannot write"),
        pytest.param("cut short", "damaged", marks=pytest.mark.long),
        pytest.param("text", "damaged", marks=pytest.mark.long),
        pytest.param("foreign", "not a Deathmark database", marks=pytest.mark.long),
    ],
)
async def test_an_unusable_database_is_refused_untouched(host, fault, words):
    spoil(host, fault)
    before = host.database.read_bytes()
    status, output = await host.outcome(obey_modes=True)
    assert_one_line(output, words)
    assert (status, host.database.read_bytes(), len(host.discord.log)) == (1, before, 0)


async def test_doctor_names_every_problem(host):
    spoil(host, "corrupt")
    status, output = await host.outcome("doctor", token="not.the.token")
    assert status == 1
    assert all(words in output for words in ("Config: ok", "is damaged", "refused the token"))
    assert "Traceback" not in output
