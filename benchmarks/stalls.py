"""How long the heaviest input of one member holds up a table on another server."""

import asyncio
import json
from collections.abc import Callable, Iterator
from statistics import median

from benchmarks import report
from benchmarks.plan import Plan
from benchmarks.rig import PATIENCE, Rig, accepted, open_rig, seconds
from bot.formats import export, spreadsheet
from rules import limits
from tests.loopback.interactions import Interaction
from tests.loopback.messages import File
from tests.loopback.users import User

TARGET = 0.05  # seconds
LONGEST_OPTION = 6000
STATUSES = ("Antihealing", "Blinded", "Confused", "Deafened", "Disarmed", "Enraged", "Mute", "Poisoned")
Input = tuple[str, Callable[[], Interaction | list[Interaction]]]


class Bystander:
    """Keeps one command in flight, and notes how long each answer takes."""

    def __init__(self, rig: Rig) -> None:
        self.user = rig.discord.add_user(rig.discord.add_channel(), "Bystander")

    async def open(self) -> None:
        await accepted(self.user.slash("encounter start"))
        await accepted(self.user.slash("join", name="Bystander", max_hp=limits.HP))

    async def play(self) -> float:
        return seconds(await accepted(self.user.slash("damage", target="Bystander", amount="1")))

    async def longest_wait(self, sent: list[Interaction]) -> tuple[float, float]:
        """Their longest wait while these are handled, and how long that takes."""
        handled = asyncio.gather(*(each.finished(PATIENCE) for each in sent))
        waits = [await self.play()]
        while not handled.done():
            waits.append(await self.play())
        waits += [await self.play() for _ in range(20)]  # follow-ups and the tracker come after the answer
        return max(waits), max(map(seconds, await handled))


def _bestiary(horrors: int, damage: str = "2d6+1 slashing") -> bytes:
    rows = (
        f"R{horror or ''},{'' if attack else limits.HP},Bite {attack},{damage},Poisoned"
        for horror in range(horrors)
        for attack in range(limits.ABILITIES_PER_CREATURE)
    )
    return "\n".join(["name,hp,attack,damage,status", *rows]).encode()


def _inputs(member: User) -> Iterator[Input]:
    """In order, since later ones use what earlier ones leave."""

    def typed(command: str, /, **options: object) -> Callable[[], Interaction]:
        return lambda: member.slash(command, **options)

    def upload(command: str, content: bytes) -> Callable[[], Interaction]:
        return typed(command, file=File("upload", content))

    accents = "a" + "\u0301" * 250_000 + "\u0316" * 250_000
    option = accents[-LONGEST_OPTION // 2 :] + accents[1 : LONGEST_OPTION // 2]
    everyone = ",".join(f"R{number}" for number in range(1, 2 * limits.CREATURES))
    junk = b'{"format":1,"a":[' + b"[]," * (export.SIZE_LIMIT // 3 - 10) + b"0]}"
    yield (
        "A fight file of 1 MB of stacked accents",
        upload("encounter import", json.dumps(accents, ensure_ascii=False).encode()),
    )
    yield "A fight file of 8 MiB of junk", upload("encounter import", junk)
    yield (
        "A spreadsheet of stacked accents",
        upload("hunter import", f"name,hp\n{accents[:100_000]},5".encode()),
    )
    yield (
        "A spreadsheet of 8 MiB of commas",
        upload("horror import", b"name,hp" + b"," * (spreadsheet.SIZE_LIMIT - 7)),
    )
    yield "1,000 Horrors with 15 attacks each", upload("horror import", _bestiary(limits.SAVED_HORRORS))
    yield "Exporting them", typed("horror export")
    yield "Stacked accents in an option", typed("status info", status=option[::-1])
    yield "120 commands at once", lambda: [member.slash("roll", dice="100d1000") for _ in range(120)]
    yield "`/encounter start`", typed("encounter start")
    yield "Adding 200 of those Horrors", typed("horror add", name="R", count=limits.CREATURES - 1)
    yield "Adding 200 more, hidden", typed("horror add", name="R", count=limits.CREATURES, hidden=True)
    for status in STATUSES:
        yield "A status on all 400", typed("status add", target=everyone, status=status, dt=99)
    yield "Joining them", typed("join", name="Mara", max_hp=limits.HP, hp=0)
    yield (
        "`/status add` of a tick of 30d10",
        typed("status add", target="Mara", status="Burning", damage="30d10"),
    )
    yield "`/odds` of surviving that", typed("odds")
    yield "`/encounter begin`", typed("encounter begin")
    yield "`/damage` on all 400", typed("damage", target=everyone, amount="100d2")
    yield "`/edit` of one number", typed("edit", target="R1", speed=5)
    yield "`/edit` of a hidden Horror", typed("edit", target="R300", speed=5)
    yield "`/undo`", typed("undo")
    yield "`/undo`", typed("undo")
    yield "`/tracker`", typed("tracker")
    yield "`/status list` of all 400", typed("status list", target=everyone)
    yield "`/log`", typed("log", creature="R1")
    yield "`/log`, downloaded", typed("log", download=True)
    exported: list[Interaction] = []
    yield "`/encounter export`", lambda: exported.append(member.slash("encounter export")) or exported[0]
    yield "`/encounter end`", typed("encounter end")
    yield "Importing that fight", upload("encounter import", exported[0].message.files[0].content)


async def timings(plan: Plan) -> str:
    waits: dict[str, list[tuple[float, float]]] = {}
    async with open_rig(plan.folder) as rig, rig.running():
        rig.discord.response_deadline = PATIENCE
        bystander = Bystander(rig)
        await bystander.open()
        alone = median([await bystander.play() for _ in range(100)])
        for _ in range(plan.bursts):
            for label, send in _inputs(rig.discord.add_user(rig.discord.add_channel(), "Member")):
                sent = send()
                found = await bystander.longest_wait(sent if isinstance(sent, list) else [sent])
                waits.setdefault(label, []).append(found)
                await rig.settle()
        peak = rig.process.peak_rss_mib
    rows = [
        (label, *(f"{1000 * max(column):,.0f} ms" for column in zip(*found, strict=True)))
        for label, found in sorted(waits.items(), key=lambda item: -max(item[1])[0])
    ]
    over = sum(max(found)[0] > TARGET for found in waits.values())
    return (
        f"{report.table(('Input', 'Longest wait elsewhere', 'Its own answer'), rows)}\n\n"
        f"Alone, the other table waits {1000 * alone:.1f} ms. {over} of {len(waits)} inputs pass "
        f"{1000 * TARGET:.0f} ms. Memory peaked at {peak:.0f} MiB."
    )
