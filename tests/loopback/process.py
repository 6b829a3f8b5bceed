"""A real bot process connected to the fake Discord. Memory, CPU time and limits need Linux."""

import asyncio
import contextlib
import ctypes
import os
import resource
import signal
import sys
from collections import deque
from pathlib import Path
from typing import Self

from .identity import TOKEN
from .launch import READY_LINE
from .server import FakeDiscord

PROJECT_ROOT = Path(__file__).parents[2]
PR_CAPBSET_DROP, CAP_DAC_OVERRIDE = 24, 1


class BotProcess:
    """`async with` starts it and waits until it is ready, then kills it on the way out.

    `target` is "module:function", called with the list of `args`. `limits` maps resource.RLIMIT_*
    to soft limits. `terminal` is a pty to use as stdin. With `obey_modes` a file's mode binds root too.
    Once it has exited it can be started again; its output accumulates.
    """

    def __init__(
        self,
        discord: FakeDiscord,
        target: str,
        *args: str | Path,
        token: str = TOKEN,
        env: dict[str, str] | None = None,
        limits: dict[int, int] | None = None,
        terminal: int | None = None,
        obey_modes: bool = False,
    ) -> None:
        self._command = [sys.executable, "-m", "tests.loopback.launch", str(discord.port), target, *args]
        self._env = os.environ | {"DISCORD_TOKEN": token, "PYTHONUNBUFFERED": "1"} | (env or {})
        self._limits = limits or {}
        self._terminal = terminal
        self._obey_modes = obey_modes
        self._lines: deque[str] = deque(maxlen=10_000)

    async def __aenter__(self) -> Self:
        await self.start()
        try:
            await self.ready()
        except BaseException:
            await self.kill()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.kill()

    async def start(self) -> Self:
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=PROJECT_ROOT,
            env=self._env,
            stdin=self._terminal or asyncio.subprocess.DEVNULL,
            start_new_session=bool(self._terminal),  # or a prompt would go to the terminal of the tests
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
            preexec_fn=self._prepare_child,
            limit=1 << 24,
        )
        self._became_ready = asyncio.get_running_loop().create_future()
        self._reader = asyncio.create_task(self._read_output())
        return self

    def _prepare_child(self) -> None:
        # A test run in a shell's background ignores SIGINT, and the child would inherit that.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if self._obey_modes and os.geteuid() == 0:
            ctypes.CDLL(None).prctl(PR_CAPBSET_DROP, CAP_DAC_OVERRIDE, 0, 0, 0)
        for kind, soft in self._limits.items():
            resource.setrlimit(kind, (soft, resource.getrlimit(kind)[1]))

    async def _read_output(self) -> None:
        async for raw in self._process.stdout:
            line = raw.decode(errors="replace")
            if line.rstrip() != READY_LINE:
                self._lines.append(line)
            elif not self._became_ready.done():
                self._became_ready.set_result(None)

    async def ready(self, within: float = 30) -> None:
        """Waits until discord.py has every shard and guild. Fails at once if the process exits first."""
        outcomes = (self._became_ready, self._reader)
        await asyncio.wait(outcomes, timeout=within, return_when=asyncio.FIRST_COMPLETED)
        if not self._became_ready.done():
            raise RuntimeError(f"The bot did not become ready. Its output:\n{self.output}")

    def signal(self, number: int) -> None:
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def wait(self, within: float = 10) -> int:
        """Waits for the exit and the last output. Returns the exit status, or minus the fatal signal."""
        async with asyncio.timeout(within):
            await asyncio.shield(self._reader)
            return await self._process.wait()

    async def kill(self) -> int:
        self.signal(signal.SIGKILL)
        return await self.wait()

    def set_limit(self, kind: int, soft: int) -> None:
        """Changes a limit while the bot runs. RLIMIT_FSIZE stands in for a full disk."""
        resource.prlimit(self.pid, kind, (soft, resource.prlimit(self.pid, kind)[1]))

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def running(self) -> bool:
        return self._process.returncode is None

    @property
    def output(self) -> str:
        """The latest lines of stdout and stderr together."""
        return "".join(self._lines)

    @property
    def rss_mib(self) -> float:
        pages = int(Path(f"/proc/{self.pid}/statm").read_text().split()[1])
        return pages * resource.getpagesize() / 2**20

    @property
    def peak_rss_mib(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024

    @property
    def cpu_seconds(self) -> float:
        after_name = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()
        user, system = after_name[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
