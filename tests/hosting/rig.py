"""The real program, its files, and a table that plays on it."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Self

from bot.storage import fights, files
from bot.ui import board
from tests.loopback.guilds import Channel
from tests.loopback.interactions import Interaction
from tests.loopback.messages import COMPONENTS_V2, Message
from tests.loopback.process import BotProcess
from tests.loopback.server import FakeDiscord, until
from tests.loopback.users import User

FULL_HP = 99_999
PATIENCE = 30  # seconds to wait for something that must come
AXE, CLUB = "attacks with **Axe**", "attacks with **Club**"  # as the news of them reads


class Host:
    """A config file with a database beside it."""

    def __init__(self, discord: FakeDiscord, folder: Path, name: str = "bot", **settings) -> None:
        self.discord = discord
        self.config, self.database = folder / f"{name}.toml", folder / f"{name}.db"
        self.configure(**settings)

    def configure(self, **settings) -> None:
        settings = {"database": self.database.name, "commands_per_minute": 0} | settings
        self.config.write_text("".join(f"{key} = {json.dumps(value)}\n" for key, value in settings.items()))

    def process(self, command: str = "run", *args, **options) -> BotProcess:
        return BotProcess(self.discord, "bot.cli:main", command, "--config", self.config, *args, **options)

    def patched(self, constants: dict[str, float]) -> BotProcess:
        """The bot, with other values for constants such as "bot.delivery.trackers.LONG_PAUSE"."""
        target = "tests.hosting.patching:main"
        return BotProcess(self.discord, target, json.dumps(constants), "run", "--config", self.config)

    async def outcome(self, command: str = "run", *args, **options) -> tuple[int, str]:
        """For a run that ends by itself."""
        process = await self.process(command, *args, **options).start()
        try:
            return await process.wait(PATIENCE), process.output
        finally:
            await process.kill()

    def sql(self, query: str, *values) -> list[tuple]:
        with closing(sqlite3.connect(self.database)) as db, db:
            return db.execute(query, values).fetchall()

    def create_database(self) -> None:
        files.connect(self.database).close()


class Table:
    """An Overseer and two Hunters, Amy and Bo, whose lost HP counts the hits that landed."""

    def __init__(self, host: Host, channel: Channel | None = None) -> None:
        self.host = host
        self.channel = channel or host.discord.add_channel()
        self.overseer, self.amy, self.bo = (
            host.discord.add_user(self.channel, name) for name in ("Overseer", "Amy", "Bo")
        )

    async def open(self) -> Self:
        await self.say("encounter start")
        for player in (self.amy, self.bo):
            await player.slash("join", name=player.name, max_hp=FULL_HP).finished(PATIENCE)
        return self

    async def ready(self) -> Self:
        await self.open()
        await self.tracker_is_right()
        return self

    async def say(self, command: str, /, **options) -> Interaction:
        return await self.overseer.slash(command, **options).finished(PATIENCE)

    def hit(self, amount: str = "1") -> Interaction:
        return self.overseer.slash("damage", target="Amy,Bo", amount=amount)

    async def land(self, amount: str = "1") -> Interaction:
        return await self.hit(amount).finished(PATIENCE)

    def row(self) -> fights.FightRow:
        with files.reading(self.host.database) as db:
            return fights.newest_in(db, self.channel.id)

    @property
    def lost(self) -> int:
        amy, bo = (FULL_HP - hunter.hp for hunter in self.row().fight().hunters)
        assert amy == bo, "a hit was half applied"
        return amy

    @property
    def trackers(self) -> list[Message]:
        return [message for message in self.channel.messages if message.flags & COMPONENTS_V2]

    def public(self, words: str) -> list[Message]:
        return [m for m in self.channel.messages if words in prose(m) and not m.ephemeral]

    def private(self, words: str) -> list[Message]:
        return [m for m in self.channel.messages if words in prose(m) and m.ephemeral]

    async def tracker_is_right(self, *, pinned: bool = True) -> None:
        """Waits until there is one tracker, which the bot knows of and which shows the stored fight."""

        def right() -> bool:
            row = self.row()
            expected = (row.tracker, board.tracker(row.fight(), row.latest).text, pinned)
            return [(message.id, message.text, message.pinned) for message in self.trackers] == [expected]

        await until(right, PATIENCE)

    async def at_rest(self) -> Message:
        """Waits until the bot has noted that it has nothing left to send, and gives the open message."""
        fight = self.row().id

        def only_the_open_one() -> int | None:
            query = (
                "SELECT id, is_open AND shown = length(story) FROM messages"
                " WHERE fight = ? AND (is_open OR NOT has_picture)"
            )
            (id_, is_shown), *others = self.host.sql(query, fight)
            return id_ if is_shown and not others else None

        return self.channel.by_id[await until(only_the_open_one, PATIENCE)]


class Duel(Table):
    """Amy's turn, with Bo's and a Ghoul's to follow. She is Prone, and may swing an Axe and a Club."""

    async def open(self) -> Self:
        await self.say("encounter start")
        await self.say("encounter rules", count_actions=False)
        for player, pace in ((self.amy, 30), (self.bo, 20)):
            await player.slash("join", name=player.name, max_hp=FULL_HP, pace=pace).finished(PATIENCE)
        for name in ("Axe", "Club"):
            await self.amy.slash("hunter attack", hunter="Amy", name=name, damage="1").finished(PATIENCE)
        await self.say("horror add", name="Ghoul", hp=FULL_HP, pace=10)
        await self.say("status add", target="Amy", status="Prone")
        await self.at_rest()
        self.begun = await self.say("encounter begin")
        self.turn = await self.at_rest()
        return self

    def swing(self, weapon: str) -> Interaction:
        return self.amy.choose(self.turn, f"{weapon.split('**')[1]} → Ghoul")

    def times_shown(self, words: str) -> int:
        return sum(prose(message).count(words) for message in self.public(words))

    def pings(self, user: User) -> list[Message]:
        return [message for message in self.channel.messages if user.id in message.pinged]


def prose(message: Message) -> str:
    """Without its mentions and times, whose digits come from the clock."""
    return re.sub(r"<[@#t][^>]*>", "", message.content)


def stored(host: Host, interaction: Interaction) -> bool:
    return bool(host.sql("SELECT 1 FROM steps WHERE id = ?", int(interaction.payload["id"])))


def assert_one_line(output: str, words: str) -> None:
    assert len(output.splitlines()) == 1, output
    assert words in output


async def with_a_spare_hunter(table: Table) -> Table:
    await table.amy.slash("hunter create", name="Spare", max_hp=77).finished(PATIENCE)
    return table


async def rescued(table: Table, answer: Interaction) -> None:
    """The spare Hunter is gone, and the answer's file brings them back."""
    query = "SELECT json_extract(CAST(sheet AS TEXT), '$.max_hp') FROM sheets WHERE owner = ?"
    assert answer.message.ephemeral
    assert not table.host.sql(query, table.amy.id)
    await table.amy.slash("hunter import", file=answer.message.files[0]).finished(PATIENCE)
    assert table.host.sql(query, table.amy.id) == [(77,)]
