"""Each limit is refused by a process with little memory and CPU time, which then plays on."""

import json
import resource

import pytest
import pytest_asyncio

from bot.formats import export, spreadsheet
from bot.picture import uploads
from bot.storage import codec
from rules import limits
from tests.loopback.guilds import MANAGE_GUILD
from tests.loopback.messages import File
from tests.loopback.process import PROJECT_ROOT

from .rig import PATIENCE, Table

pytestmark = pytest.mark.asyncio(loop_scope="module")

MEMORY_CAP = 256 * 2**20
CPU_CAP = 60  # seconds for the whole module
LONGEST = 6000  # the most that Discord lets into an option
HUGE = 2**53 - 1


@pytest_asyncio.fixture(loop_scope="module")
async def table(shared):
    shared.bot.set_limit(resource.RLIMIT_DATA, MEMORY_CAP)
    shared.bot.set_limit(resource.RLIMIT_CPU, CPU_CAP)
    return await Table(shared).open()


async def refused(table, act, words):
    host, kept = table.host, "SELECT (SELECT count(*) FROM steps), count(*) FROM sheets"
    before = host.sql(kept)
    answer = await act().finished(PATIENCE)
    print(
        f"refused in {answer.seconds * 1000:.0f} ms, peak {host.bot.peak_rss_mib:.0f} MiB: {answer.text[:70]}"
    )
    assert (f"{words:,}" if isinstance(words, int) else words) in answer.text
    assert answer.message.ephemeral
    assert host.sql(kept) == before


def typing(table, command, /, **options):
    return lambda: table.overseer.slash(command, **options)


async def test_oversized_options(table):
    for command, options, words in [
        ("roll", {"dice": "1+" * (LONGEST // 2)}, limits.EXPRESSION_LENGTH),
        ("roll", {"dice": f"{HUGE}d6"}, limits.DICE),
        ("roll", {"dice": f"{limits.DICE}d6+1d6"}, limits.DICE),
        ("roll", {"dice": f"1d{HUGE}"}, limits.SIDES),
        ("damage", {"target": "Amy", "amount": "9" * 150}, limits.HP),
        ("horror add", {"name": "x" * LONGEST, "hp": 1}, limits.NAME_LENGTH),
        ("horror add", {"name": "Rat", "hp": HUGE}, limits.HP),
        ("horror add", {"name": "Rat", "hp": 1, "count": HUGE}, limits.CREATURES),
        ("horror add", {"name": "Rat", "hp": 1, "count": limits.CREATURES}, limits.CREATURES),
        ("horror add", {"name": "Rat", "hp": 1, "strength": "+100"}, limits.MODIFIER),
        ("status add", {"target": "Amy", "status": "Burning", "turns": HUGE}, limits.NUMBER),
        ("encounter rules", {"reminder_hours": 1e15}, limits.REMINDER_HOURS),
    ]:
        await refused(table, typing(table, command, **options), words)
    await table.say("status add", target="Amy", status="Burning")
    removal = typing(table, "status remove", target="Amy", status="Burning", reason="x" * LONGEST)
    await refused(table, removal, limits.NOTE_LENGTH)
    await table.say("encounter end")
    await refused(table, typing(table, "encounter start", name="x" * LONGEST), limits.TITLE_LENGTH)


def rows(header, row, count):
    return "\n".join([header, *(row.format(number) for number in range(count))]).encode()


async def test_oversized_files(table):
    json_size, csv_size = export.SIZE_LIMIT - 100, spreadsheet.SIZE_LIMIT - 100
    whole = json.loads((await table.say("encounter export")).message.files[0].content)
    whole["fight"]["creatures"] *= 2000
    for command, content, words in [
        ("encounter import", b" " * (export.SIZE_LIMIT + 1), "8 MiB"),
        ("encounter import", b'{"a":' + b"[" * json_size, "not a whole export"),
        ("encounter import", b'{"format":1,"a":[' + b"[]," * (json_size // 3) + b"0]}", "not a whole export"),
        ("encounter import", json.dumps(whole).encode(), 2 * limits.CREATURES),
        ("horror import", b" " * (spreadsheet.SIZE_LIMIT + 1), "8 MiB"),
        ("horror import", rows("name,hp", "Rat {},1", 100_000), limits.SAVED_HORRORS),
        ("hunter import", rows("name,max_hp", "Ann {},1", 100_000), limits.SAVED_HUNTERS),
        (
            "horror import",
            rows("name,hp,attack,damage", "Rat,,Bite {},1", 999).replace(b",,", b",1,", 1),
            limits.ABILITIES_PER_CREATURE,
        ),
        ("horror import", b'name,hp\n"' + b"x" * csv_size, "Shorten it"),
    ]:
        await refused(table, typing(table, command, file=File("big", content)), words)


@pytest.mark.parametrize("filler", [b"\n", b",", b",x"])
async def test_a_spreadsheet_of_nothing(table, filler):
    content = (b"name,hp" + filler * spreadsheet.SIZE_LIMIT)[: spreadsheet.SIZE_LIMIT]
    await refused(table, typing(table, "horror import", file=File("big", content)), "limit")


async def fill(table, act, most):
    """`act(number)` works `most` times and no more."""
    for number in range(most):
        await act(number).finished(PATIENCE)
    await refused(table, lambda: act(most), most)


async def test_too_many_things(table):
    discord, overseer = table.host.discord, table.overseer
    overseer.permissions |= MANAGE_GUILD
    panel = (await table.say("settings")).message
    status_form, types_form = [await overseer.click(panel, key) for key in ("custom:", "types:")]
    await fill(
        table,
        lambda n: overseer.submit(status_form, {"name": f"Hex {n}", "text": "Hexed"}),
        limits.CUSTOM_STATUSES,
    )
    types = ",".join(f"xy{a}{b}" for a in "abcdefgh" for b in "abcdefgh")
    await refused(table, lambda: overseer.submit(types_form, {"types": types}), limits.CUSTOM_DAMAGE_TYPES)
    await fill(
        table,
        lambda n: overseer.slash("status add", target="Amy", status=f"Hex {n}"),
        limits.STATUSES_PER_CREATURE,
    )
    await fill(
        table,
        lambda n: overseer.slash("encounter co-overseer", user=discord.add_user(table.channel, f"Aide {n}")),
        limits.CO_OVERSEERS,
    )
    for number in range(limits.REQUESTS):
        await table.amy.slash("treat", target="Amy", status=f"Hex {number}", how="Salt").finished(PATIENCE)
    await refused(table, lambda: table.amy.slash("treat", target="Amy", status="Hex 29", how="Salt"), "wait")


async def test_a_fight_cannot_outgrow_its_snapshot(table):
    table.overseer.permissions |= MANAGE_GUILD
    form = await table.overseer.click((await table.say("settings")).message, "custom:")
    await table.say("horror add", name="Rat", hp=1, count=limits.CREATURES - 2)
    everyone = ",".join(creature.name for creature in table.row().fight().creatures)
    for number in range(limits.STATUSES_PER_CREATURE):
        await table.overseer.submit(form, {"name": f"Hex {number}", "text": "🕯" * limits.NOTE_LENGTH})
        answer = await table.say("status add", target=everyone, status=f"Hex {number}")
        if "as large as" in answer.text:
            break
    await refused(table, typing(table, "status add", target=everyone, status=f"Hex {number}"), "as large as")
    assert len(table.row().state) <= codec.SIZE_LIMIT
    await table.say("encounter end")
    assert table.row().ended


async def test_the_manual_states_every_limit():
    manual = (PROJECT_ROOT / "docs" / "hosting.md").read_text(encoding="utf-8").splitlines()
    values = {name: f"{value:,}" for name, value in vars(limits).items() if isinstance(value, int)}
    for module in (export, spreadsheet, codec):
        values[f"{module.__name__.rpartition('.')[2]}.SIZE_LIMIT"] = f"{module.SIZE_LIMIT // 2**20} MiB"
    values["uploads.SIZE_LIMIT"] = f"{uploads.SIZE_LIMIT // 2**20} MiB"
    values |= {f"uploads.{name}": f"{getattr(uploads, name):,}" for name in ("MOST_PIXELS", "LONGEST_SIDE")}
    for name, value in values.items():
        assert any(f"| {value} | `{name}` |" in line for line in manual), name
