"""`/hunter forget` leaves no trace of a user, and leaves everyone else's game as it was."""

import discord
import pytest

from bot.service import erasing
from bot.storage import codec, erasures, fights, messages
from rules.model import integrity
from rules.model.record import record_of
from tests.commands.game import ASK, GM
from tests.commands.tables import member, move, present, record, table
from tests.storage import traces
from tests.storage.undoing import check_sizes, reachable

ZEB, ALIAS = "Zebedee_Q*", "Forgotten 1"


@pytest.fixture
def game(game):
    moderator = game.guild.create_role("Moderator", permissions=discord.Permissions(manage_channels=True))
    game.people[ZEB] = game.guild.add_member(game.env.create_user(ZEB))
    game.people["Mod"] = game.guild.add_member(game.env.create_user("Mod"), roles=[moderator])
    game.dice.default = 6
    return game


def of_zeb(game, look=traces.anywhere):
    return look(game.bot.config.database_path, "Zebedee", game.people[ZEB].id)


async def forget(game, who=ZEB):
    await game.run(who, "hunter forget")
    return await game.click(who, "Delete them all")


async def assert_sound(game):
    def check(db):
        check_sizes(db)
        for (fight,) in db.execute("SELECT id FROM fights").fetchall():
            assert not [fault for state in reachable(db, fight) for fault in integrity.faults(state)]
            assert (row := fights.by_id(db, fight)).overseer == row.fight().overseer
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        assert not erasures.pending(db)

    await game.bot.database.run(check)


async def play_every_part(game):
    """Zeb plays in the Overseer's fight, which is the current channel's, and oversees John's elsewhere."""
    zeb, crypt = game.people[ZEB], move(game)
    await game.run(ZEB, "hunter create", name="Spare", max_hp=5)
    await game.run(ZEB, "damage", target="Spare", amount="1d4")
    await game.run(ZEB, "horror save", name="Imp", hp=3)
    await game.run(ZEB, "encounter prepare", name="Attic", horrors="Imp")
    await game.run(ZEB, "encounter start", name=f"{ZEB} presents")
    await game.run("John", "join", name="John", max_hp=9)
    await game.run("John", "hunter ability", hunter="John", name="Hex", damage="1", status="Mute")
    await game.click(ZEB, "Allow")
    await game.run(ZEB, "horror add", name="Hag", hp=9, ct=17, pace=30)
    await game.run(ZEB, "encounter begin")
    await game.run(ZEB, "status add", target="John", status="Mute")
    await game.run(ZEB, "encounter end")
    await game.run(ZEB, "party remove", target="John")
    await game.run(ZEB, "join", player=game.people["Mod"], name="Guest", max_hp=4)

    game.channel = crypt
    await game.gather()
    await game.run(ZEB, "join", max_hp=20, pace=30)
    await game.run(ZEB, "hunter ability", hunter=ZEB, name="Axe", damage="1d6")
    await game.gm("encounter begin")
    await game.run(ZEB, "use", ability="Axe", target="Wraith")
    await game.run(ZEB, "use", ability="Axe", target="Wraith")
    await game.click(ZEB, ASK)
    await game.run(ZEB, "use", ability="Axe", target="Wraith")
    await game.click(ZEB, "End turn")
    await game.gm("encounter co-overseer", user=zeb)
    await game.gm("horror add", name="Mite", hp=5, count=50, pace=1)
    await game.run("David", "away", friend=zeb)
    await game.run(ZEB, "damage", target=ZEB, amount="1d6")
    await game.gm("undo")
    await game.gm("join", player=zeb, name="Twin", max_hp=9, charm="5")  # which leaves a question open
    await game.run(ZEB, "away")


async def test_nothing_of_them_is_left_in_any_column_or_file(game, monkeypatch):
    monkeypatch.setattr(codec, "LARGE", 6000)
    await play_every_part(game)
    assert await game.bot.database.run(lambda db: codec.is_large(fights.newest_in(db, game.channel.id).state))
    assert of_zeb(game, traces.in_columns) >= {
        *(f"fights.{column}" for column in ("name", "overseer", "home", "channel", "latest", "undone_dice")),
        *(f"steps.{column}" for column in ("actor", "actor_id", "public_text", "full_text", "ended_turn_of")),
        *(f"snapshots.{column}" for column in ("state", "draws", "receipts")),
        *("heads.state", "sheets.owner", "sheets.sheet", "sheets.released_by", "lineups.owner"),
        *("messages.story", "messages.lasting", "questions.user", "questions.arguments"),
    }
    await forget(game)
    assert not of_zeb(game)
    await assert_sound(game)
    assert "Zebedee" not in game.tracker
    assert (await record(game, "John")).statuses[0].threshold_is_secret

    fight = await table(game)
    assert (fight.co_overseers, fight.requests) == ([], [])
    assert record_of(fight, david := await member(game, "David")) == await record(game, "David")
    assert (david.is_unattended, (await member(game, ALIAS)).player) == (True, None)
    assert f"{ALIAS} can now use Axe" in (await game.gm("log", creature=ALIAS)).private
    game.dice.default = 1
    await game.gm("damage", target=ALIAS, amount="1d6")
    assert (await member(game, ALIAS)).hp == 14, "the undone die is still remembered"
    assert "Undone" in (await game.gm("undo")).public
    await game.refused(GM, "undo", "nothing earlier")
    assert "Redone" in (await game.gm("redo")).public
    await game.refused(GM, "redo", "nothing to redo")
    await game.gm("encounter end")
    assert await present(game) == ["Amy", "David"]
    assert not of_zeb(game)


async def test_a_new_table_joins_in_by_the_name_of_its_column(game):
    def add_tables(db):
        db.execute(
            "CREATE TABLE drawings (server, owner, name, PRIMARY KEY (server, owner, name)) WITHOUT ROWID"
        )
        db.execute("CREATE TABLE notices (user, text)")
        for who in (ZEB, "Amy"):
            for number in "12":
                db.execute(
                    "INSERT INTO drawings VALUES (?, ?, ?)", (game.guild.id, game.people[who].id, number)
                )
                db.execute("INSERT INTO notices VALUES (?, ?)", (game.people[who].id, who))

    await game.gm("party start")
    await game.bot.database.run(add_tables)
    await forget(game)
    assert not of_zeb(game)
    kept = traces.in_columns(game.bot.config.database_path, game.people["Amy"].id)
    assert kept == {"drawings.owner", "notices.user"}


async def zeb_oversees(game):
    await game.run(ZEB, "encounter start")
    await game.run("Amy", "join", max_hp=12)
    await game.run(ZEB, "horror add", name="Hag", hp=9, pace=30)
    await game.run(ZEB, "encounter begin")


async def test_their_fight_passes_to_a_co_overseer(game):
    await zeb_oversees(game)
    await game.run(ZEB, "encounter co-overseer", user=game.people["John"])
    assert "@John is now the Overseer" in (await forget(game)).public
    await game.run("John", "next")
    assert (await table(game)).current.name == "Amy"
    assert not of_zeb(game)


async def test_with_no_co_overseer_it_waits_for_whoever_manages_the_channel(game):
    await zeb_oversees(game)
    assert "/encounter overseer" in (await forget(game)).public
    await game.refused(ZEB, "encounter end", "Only the Overseer")
    await game.run("Mod", "encounter overseer", user=game.people["John"])
    await game.run("John", "next")
    assert (await table(game)).current.name == "Amy"
    await assert_sound(game)
    assert not of_zeb(game)


async def test_each_hunter_with_their_name_gets_one_of_its_own_and_other_names_stay(game):
    await game.gm("encounter start")
    for name in ("amy", "Amy the Bold", "Amyas"):
        await game.run("Amy", "join", name=name, max_hp=9)
    await game.run("David", "join", name="Amy Smith", max_hp=9)
    await forget(game, "Amy")
    assert await present(game) == [f"{ALIAS}.2", ALIAS, "Amyas", "Amy Smith"]
    log = (await game.gm("log")).private
    assert log.count("Amy") == log.count("Amyas") + log.count("Amy Smith")
    assert "Amy Smith joins" in log
    await assert_sound(game)


@pytest.mark.parametrize("way_out", ["removed", "undone", "undone and left behind"])
async def test_names_that_are_only_in_the_past_are_told_apart_too(game, way_out):
    await game.gm("encounter start")
    await game.run("Amy", "join", name="AMY", max_hp=9)
    await game.run("David", "join", name="Amy Smith", max_hp=9)
    if way_out == "removed":
        await game.gm("encounter remove", target="AMY,Amy Smith")
    for _ in range(2 * ("undone" in way_out)):
        await game.gm("undo")
    if "left behind" in way_out:
        await game.gm("horror add", name="Hag", hp=9)
    await forget(game, "Amy")
    log = await game.bot.database.run(lambda db: str(db.execute("SELECT full_text FROM steps").fetchall()))
    assert ("AMY" in log, "Amy Smith" in log) == (False, True)


async def test_a_namesake_and_a_fight_that_they_never_joined_are_left_alone(game):
    game.people["Other Amy"] = game.guild.add_member(game.env.create_user("Amy"))
    await game.gm("encounter start", name="Amy strikes back")
    elsewhere = move(game)
    await game.gm("encounter start")
    await game.run("Other Amy", "join", max_hp=9)
    await game.run("Amy", "join", name="Beth", max_hp=9)
    await forget(game, "Amy")
    log = (await game.gm("log")).private
    assert all(words in log for words in ("▸ Amy", "Amy joins", f"▸ {ALIAS}", "Beth joins"))
    assert (await table(game, elsewhere)).name == "Amy strikes back"


async def test_undo_ends_only_in_the_fights_that_knew_of_them(game):
    await game.gm("encounter start")
    await game.run("David", "join", max_hp=9)
    untouched = move(game)
    await game.gm("encounter start")
    await game.run(ZEB, "join", max_hp=9)
    await forget(game)
    await game.refused(GM, "undo", "nothing earlier")
    game.channel = untouched
    await game.gm("undo")
    assert await present(game) == []


@pytest.mark.parametrize("name", ["Forgotten", "1", "t", "**", "🦇", "אמי", "a,b"])
async def test_an_odd_name_harms_nothing(game, name):
    game.people[name] = game.guild.add_member(game.env.create_user(name))
    await game.gm("encounter start")
    await game.run(name, "join", max_hp=9)
    await game.gm("damage", target="party", amount="1")
    await forget(game, name)
    assert await present(game) == [ALIAS]
    log = (await game.gm("log")).private
    assert "takes 1" in log
    assert name.isascii() or name not in log
    await assert_sound(game)


async def test_the_open_message_keeps_its_length_and_is_still_written_into(game):
    await game.gather()
    await game.run(ZEB, "join", max_hp=9, pace=1)
    await game.gm("encounter begin")
    await game.run(ZEB, "hunter delete", hunter=ZEB)
    await game.gm("damage", target=ZEB, amount="1")

    def open_message(db):
        return messages.open_one(db, fights.newest_in(db, game.channel.id).id)

    before = await game.bot.database.run(open_message)
    await forget(game)
    after = await game.bot.database.run(open_message)
    assert ("Zebedee" in before.story, "Zebedee" in after.story) == (True, False)
    assert (after.key, after.shown, len(after.story)) == (before.key, before.shown, before.shown)
    await game.click(GM, "End turn")
    assert (await table(game)).current.name == "Amy"


async def test_a_damaged_snapshot_is_emptied(game):
    await zeb_oversees(game)
    spoil = "UPDATE snapshots SET state = CAST(state || 'Zebedee' AS BLOB)"
    await game.bot.database.run(lambda db: db.execute(spoil).rowcount)
    await forget(game)
    assert not of_zeb(game)
    assert await present(game) == ["Amy", "Hag"]


async def test_a_damaged_fight_is_emptied_and_can_be_ended(game):
    await game.gm("encounter start")
    await game.run(ZEB, "join", max_hp=9)
    await game.gm("encounter remove", target=ZEB)
    await game.bot.database.run(
        lambda db: db.execute("UPDATE heads SET state = CAST('Zebedee' || substr(state, 8) AS BLOB)").rowcount
    )
    await forget(game)
    assert not of_zeb(game)
    assert "could not be read" in (await game.gm("encounter end")).public
    await assert_sound(game)


@pytest.mark.parametrize(("batches", "restarts"), [(0, True), (45, True), (60, True), (45, False)])
async def test_it_survives_play_and_a_restart_halfway(game, monkeypatch, batches, restarts):
    await game.gather()
    await game.run(ZEB, "join", max_hp=20)
    for _ in range(20):
        await game.gm("damage", target=ZEB, amount="0")
    await game.bot.remove_cog("Maintenance")
    await forget(game)
    monkeypatch.setattr(erasing, "BATCH_TIME", 0)
    sweep = erasing.Sweep()
    for _ in range(batches):
        assert await game.bot.database.run(sweep.advance)
    await game.refused(ZEB, "hunter create", "still erasing", max_hp=9)
    await game.gm("undo")
    await game.gm("undo")
    await game.gm("damage", target="party", amount="1")
    assert of_zeb(game)
    if restarts:
        await game.restart()
    while not restarts and await game.bot.database.run(sweep.advance):
        pass
    assert not of_zeb(game, traces.anywhere if restarts else traces.in_columns)
    await assert_sound(game)
    assert "Saved" in (await game.run(ZEB, "hunter create", max_hp=9)).private
