"""Saved Hunters, the bestiary, spreadsheets and play by post."""

from tests.commands.game import GM
from tests.commands.tables import record, saved_names

HOUR = 3600


async def test_three_rounds_take_seven_typed_commands(game):
    await game.gather()
    await game.run("John", "join", name="John", max_hp=10)
    await game.gm("encounter end")
    game.typed = 0

    await game.gm("encounter start")
    await game.gm("horror add", name="Ghoul", level="1", count=2)
    await game.click(GM, "Begin", 8, 8, 7, 7, 6, 6, 10, 9, 1, 1)  # Ghoul 1, Amy, David, John, Ghoul 2
    await game.gm("status add", target="Amy", status="Burning")
    await game.gm("status add", target="John", status="Poisoned")
    await game.gm("damage", target="David", amount="100")
    await game.click(GM, "Undo")
    await game.gm("damage", target="David", amount="10")
    await game.click(GM, "End turn", 2)
    await game.click("Amy", "End turn")
    await game.click("David", "End turn", 3)
    await game.click("John", "End turn", 2, 2)
    await game.gm("damage", target="David", amount="5")
    await game.click(GM, "End turn")
    for round_ in (2, 3):
        await game.click(GM, "End turn", 1)
        await game.click("Amy", "End turn")
        await game.click("David", "Death roll", *((4, 4, 1) if round_ == 2 else (9, 9)))
        if round_ == 3:
            await game.click("John", "Stabilize David", 8, 8)
        await game.click("John", "End turn", *((9, 9) if round_ == 2 else ()))
        await game.click(GM, "End turn")

    assert game.typed == 7
    end = await game.export()
    assert end["round"] == 4
    assert [(c["hp"], c["statuses"]) for c in end["creatures"][:3]] == [(8, []), (1, ["Prone"]), (6, [])]


async def test_undoing_a_first_join_unsaves_the_hunter(game):
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amyy", max_hp=5)
    await game.gm("undo")
    assert "no saved Hunters" in (await game.run("Amy", "hunter list")).private
    await game.gm("redo")
    await game.run("Amy", "edit", target="Amyy", name="Amy")
    await game.gm("encounter remove", target="Amy")
    assert (await game.run("Amy", "hunter list")).private == "Amy · 5/5 HP"


async def test_several_saved_hunters_are_a_choice(game):
    await game.run("Amy", "hunter import", file=("party.csv", b"name,max_hp\nAmy,12\nBeth,9\n"))
    await game.gm("encounter start")
    offered = await game.click("Amy", "Join")
    assert (await game.click("Amy", "New Hunter")).result.modal
    assert "Beth joins: 9/9 HP" in (await game.choose("Amy", offered, "Choose", ["Beth"])).public
    assert "already" in (await game.pick_again("Amy", offered.messages[-1], "Beth")).private


async def test_a_hunter_is_edited_deleted_and_brought_back_from_the_file(fight):
    await fight.gm("encounter end")
    await fight.run("Amy", "hunter edit", hunter="am", name="Amelia", max_hp=20, dexterity="16")
    assert await fight.suggest("Amy", "hunter show", "hunter") == ["Amelia"]
    before = await record(fight, "Amy", "Amelia")
    assert (before.hp, before.max_hp) == (20, 20)
    await fight.refused("Amy", "hunter delete", "whole name", hunter="Am")
    file = await (await fight.run("Amy", "hunter delete", hunter="amelia")).file()
    assert await fight.suggest("Amy", "hunter show", "hunter") == []
    await fight.run("Amy", "hunter import", file=("amelia.csv", file))
    assert await record(fight, "Amy", "Amelia") == before


async def test_forget_deletes_only_the_askers_own_sheets(fight):
    await fight.run("Amy", "horror save", name="Imp", hp=3)
    await fight.run("Amy", "hunter forget")
    assert "Deleted 2" in (await fight.click("Amy", "Delete them all")).private
    await fight.gm("encounter end")
    assert "no saved Hunters" in (await fight.run("Amy", "hunter list")).private
    assert await saved_names(fight, "David") == ["David"]


async def test_a_healing_item_rolls_the_recipients_dice(fight):
    await fight.gm("damage", target="David", amount="10")
    await fight.gm("next")
    said = await fight.run("Amy", "heal", 3, 4, 1, 1, target="David", amount="bandage", item_dt=12)
    assert "David heals 3, thanks to Amy → 7/14 HP\n2d4 [3, 4] · halved" in said.public


async def test_the_bestiary_is_private_and_fills_in_horror_add(fight):
    await fight.gm("horror save", name="Bone Ghoul", level="1/2", immune="toxic")
    await fight.gm("horror attack", horror="bone", name="Claw", damage="1d6 slashing")
    assert await fight.suggest(GM, "horror add", "name", "gho") == ["Bone Ghoul"]
    assert await fight.suggest(GM, "horror attack", "name", horror="Bone Ghoul") == ["Claw"]
    assert await fight.suggest("Amy", "horror add", "name") == []
    await fight.refused("Amy", "horror show", "no saved Horror", horror="Bone Ghoul")
    await fight.gm("horror add", name="bone", count=2, pace=1)
    sheet = (await fight.gm("sheet", creature="Bone Ghoul 2")).private
    assert all(words in sheet for words in ("10/10 HP", "immune to toxic", "Claw (1d6 slashing)"))


async def test_a_template_imports_as_it_is_and_a_bad_row_imports_nothing(game):
    for kind in ("hunter", "horror"):
        template = await (await game.gm(f"{kind} import")).file()
        assert "Imported 1" in (await game.gm(f"{kind} import", file=("t.csv", template))).private
        exported = await (await game.gm(f"{kind} export")).file()
        assert "Imported 1" in (await game.gm(f"{kind} import", file=("t.csv", exported))).private
        assert await (await game.gm(f"{kind} export")).file() == exported
    bad = ("bad.csv", b"name,hp,dex\nRat,3,1\nBat,3,fast\n")
    assert "Row 3, column dexterity" in (await game.gm("horror import", file=bad)).private
    assert await game.suggest(GM, "horror show", "horror") == ["Ghoul"]


async def test_a_long_bestiary_pages(game):
    rows = "\n".join(f"Rat {number:02},3" for number in range(20))
    await game.gm("horror import", file=("rats.csv", f"name,hp\n{rows}".encode()))
    await game.gm("horror save", name="1 Eye", hp=1)
    suggested = await game.suggest(GM, "horror add", "name", "1")
    assert suggested[:3] == ["1 Eye", "Rat 01", "Rat 10"]
    await game.gm("horror delete", horror="1 Eye")
    assert "Rat 14" in (await game.gm("horror list")).private
    assert (await game.click(GM, "Next")).private.startswith("Rat 15")


def nudges(game):
    return [message for message in game.channel.history() if "⏰" in message.content]


async def test_reminders_are_off_by_default(fight):
    await fight.env.advance_time(48 * HOUR)
    assert await fight.bot.database.run(lambda db: db.execute("SELECT remind_at FROM fights").fetchall()) == [
        (None,)
    ]
    assert not nudges(fight)


async def test_whoever_is_waited_for_is_nudged_once_across_restarts(fight):
    await fight.gm("encounter rules", reminder_hours=24)
    await fight.env.advance_time(20 * HOUR)
    await fight.gm("next")
    await fight.env.advance_time(20 * HOUR)
    await fight.gm("damage", target="David", amount="1")
    assert not nudges(fight)
    await fight.restart()
    await fight.env.advance_time(5 * HOUR)
    await fight.restart()
    assert len(nudges(fight)) == 1
    await fight.env.advance_time(96 * HOUR)
    assert [fight.pinged_by(nudge) for nudge in nudges(fight)] == [{"Amy"}, {GM}]
    assert "Only the Overseer" in (await fight.click("Amy", "Pass their turn")).private
    assert "David's turn" in (await fight.click(GM, "Pass their turn")).public


async def test_a_reminder_wakes_an_archived_forum_post(game):
    forum = game.guild.create_forum_channel("by-post")
    post, _ = await game.bot.get_channel(forum.id).create_thread(name="Crypt", content="We descend")
    await game.env.settle()
    (game.channel,) = forum.threads
    await game.begin()
    await game.gm("encounter rules", reminder_hours=2)
    await post.edit(archived=True)
    await game.env.advance_time(3 * HOUR)
    assert len(nudges(game)) == 1
    await game.click(GM, "End turn")
    assert "Amy's turn" in game.tracker
