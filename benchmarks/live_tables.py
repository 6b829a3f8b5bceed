"""How many live tables fit in Discord's global rate limit, from the requests of rounds played by buttons.

The rounds are played in real time. The bot merges a tracker's edits by its own clock, so a faster pace would
merge edits that a real table causes.
"""

import asyncio
from collections import Counter

from benchmarks.controls import newest
from benchmarks.plan import REAL_PACE, Plan
from benchmarks.replies import accepted
from benchmarks.report import Row
from benchmarks.rig import Invalid, Rig, open_rig
from benchmarks.traffic import RATE_LIMITED, Route
from bot.delivery.trackers import MANY_TABLES
from tests.loopback.users import User

GLOBAL_LIMIT = 50  # requests a second
TARGET = 1000
FEW, MANY = 10, MANY_TABLES + 20
HUNTERS = ("Amy", "David", "John", "Eve")


class QuietTable:
    """Four Hunters against four Ghouls."""

    def __init__(self, rig: Rig) -> None:
        self.channel = rig.discord.add_channel()
        self.overseer = rig.discord.add_user(self.channel, "Overseer")
        self.players = {name: rig.discord.add_user(self.channel, name) for name in HUNTERS}
        self.round: list[tuple[User, str, str]] = []  # who uses which control, with what label
        for number, player in enumerate(self.players.values(), 1):
            self.round += [(player, "menu `pick/attack`", f"Ghoul {number}"), (player, "button `next`", "")]
        self.round.append((self.overseer, "button `attacks`", ""))
        self.round += [(self.overseer, "button `panel/lunge`", name) for name in HUNTERS]

    async def begin(self) -> None:
        overseer = self.overseer
        await accepted(overseer.slash("horror save", name="Ghoul", hp=40, ht=1))
        await accepted(
            overseer.slash("horror attack", horror="Ghoul", name="Claw", damage="2 slashing", bonus=20)
        )
        await accepted(overseer.slash("encounter start"))
        for number, (name, player) in enumerate(self.players.items()):
            await accepted(player.slash("join", name=name, max_hp=20, pace=20 - number))
            await accepted(player.slash("hunter attack", hunter=name, name="Revolver", damage="3"))
        await accepted(overseer.slash("horror add", name="Ghoul", count=len(HUNTERS), pace=5))
        await accepted(overseer.slash("encounter begin"))

    async def play_a_round(self, start: float, pace: float) -> None:
        """`start` is by the event loop's clock."""
        for number, (user, name, label) in enumerate(self.round):
            await asyncio.sleep(start + number * pace - asyncio.get_running_loop().time())
            if not (found := newest(self.channel, name, label)):
                raise Invalid(f"No message has the {name} {label}")
            message, part, entry = found
            if entry is part:
                await accepted(user.click(message, part["custom_id"]))
            else:
                await accepted(user.choose(message, entry["value"], select=part["custom_id"]))


async def requests_of_a_round(rig: Rig, count: int, pace: float) -> tuple[Counter[Route], int]:
    """Those of that many tables together, whose clicks are evenly spread; and the clicks at each."""
    tables = [QuietTable(rig) for _ in range(count)]
    async with rig.running():
        for table in tables:
            await table.begin()
        await rig.fall_silent()
        before, now = rig.counts, asyncio.get_running_loop().time()
        await asyncio.gather(*(t.play_a_round(now + pace * at / count, pace) for at, t in enumerate(tables)))
        await rig.fall_silent()
    if not all("Round 2" in table.channel.pins[0].text for table in tables):
        raise Invalid("A tracker does not show the next round, so an edit is still owed.")
    return rig.counts - before, len(tables[0].round)


async def capacity(plan: Plan) -> list[Row]:
    async def row(count: int) -> Row:
        async with open_rig(plan.folder) as rig:
            made, clicks = await requests_of_a_round(rig, count, plan.pace)
        limited = sum(made[route] for route in RATE_LIMITED) / count
        tables = GLOBAL_LIMIT * clicks * REAL_PACE / limited
        return Row(
            f"Live tables at {GLOBAL_LIMIT} requests a second, from {count} clicking every {plan.pace:g} s",
            f"{tables:,.0f}; a round of {clicks} clicks makes {limited:.2f} requests that count,"
            f" {made[Route.TRACKER_EDIT] / count:.2f} of them tracker edits",
            "", "", f"≥ {TARGET:,}" if count > MANY_TABLES else "",
            tables >= TARGET if plan.pace == REAL_PACE else None,
        )  # fmt: skip

    return list(await asyncio.gather(row(MANY), row(FEW)))
