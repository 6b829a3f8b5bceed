"""The heaviest files and commands that the limits allow. Each is sent as it is yielded."""

import json
from collections.abc import AsyncIterator

from bot.formats import export, spreadsheet
from rules import limits
from tests.loopback.interactions import Interaction
from tests.loopback.messages import File
from tests.loopback.users import User

LONGEST_OPTION = 6000
STATUSES = ("Antihealing", "Blinded", "Confused", "Deafened", "Disarmed", "Enraged", "Mute", "Poisoned")
Input = tuple[str, Interaction | list[Interaction]]


def _upload(member: User, command: str, content: bytes) -> Interaction:
    return member.slash(command, file=File("upload", content))


async def junk(member: User) -> AsyncIterator[Input]:
    """These are meant to be refused."""
    accents = "a" + "\u0301" * 250_000 + "\u0316" * 250_000
    option = accents[-LONGEST_OPTION // 2 :] + accents[1 : LONGEST_OPTION // 2]
    brackets = b'{"format":1,"a":[' + b"[]," * (export.SIZE_LIMIT // 3 - 10) + b"0]}"
    yield (
        "A fight file of 1 MB of stacked accents",
        _upload(member, "encounter import", json.dumps(accents, ensure_ascii=False).encode()),
    )
    yield "A fight file of 8 MiB of junk", _upload(member, "encounter import", brackets)
    yield (
        "A spreadsheet of stacked accents",
        _upload(member, "hunter import", f"name,hp\n{accents[:100_000]},5".encode()),
    )
    yield (
        "A spreadsheet of 8 MiB of commas",
        _upload(member, "horror import", b"name,hp" + b"," * (spreadsheet.SIZE_LIMIT - 7)),
    )
    yield "Stacked accents in an option", member.slash("status info", status=option[::-1])


def _bestiary(horrors: int, damage: str = "2d6+1 slashing") -> bytes:
    rows = (
        f"R{horror or ''},{'' if attack else limits.HP},Bite {attack},{damage},Poisoned"
        for horror in range(horrors)
        for attack in range(limits.ABILITIES_PER_CREATURE)
    )
    return "\n".join(["name,hp,attack,damage,status", *rows]).encode()


async def crowds(member: User) -> AsyncIterator[Input]:
    """In order, since later ones use what earlier ones leave."""

    typed = member.slash
    everyone = ",".join(f"R{number}" for number in range(1, 2 * limits.CREATURES))
    yield (
        "1,000 Horrors with 15 attacks each",
        _upload(member, "horror import", _bestiary(limits.SAVED_HORRORS)),
    )
    yield "Exporting them", typed("horror export")
    yield "120 commands at once", [typed("roll", dice="100d1000") for _ in range(120)]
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
    yield "`/encounter export`", (exported := typed("encounter export"))
    yield "`/encounter end`", typed("encounter end")
    yield "Importing that fight", _upload(member, "encounter import", exported.message.files[0].content)
