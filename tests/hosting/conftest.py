from contextlib import asynccontextmanager

import pytest
import pytest_asyncio

from tests.loopback.server import FakeDiscord

from .rig import PATIENCE, Host


@asynccontextmanager
async def hosted(folder):
    async with FakeDiscord() as discord:
        discord.response_deadline = PATIENCE  # a busy machine is no fault of the bot's
        yield Host(discord, folder)


@pytest.fixture
async def host(tmp_path):
    """A host whose bot has not been started."""
    async with hosted(tmp_path) as host:
        yield host


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(tmp_path_factory):
    """One running bot for a module, whose tests each keep to channels of their own."""
    async with hosted(tmp_path_factory.mktemp("shared")) as host, host.process() as bot:
        host.bot = bot
        yield host
