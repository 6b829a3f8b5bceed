"""Undo, the log, the recap, and moving a fight by file."""

import json

from tests.commands.game import GM, labels


async def test_the_undo_button_takes_back_a_death_and_says_so(fight):
    before = await fight.export()
    await fight.gm("damage", target="Amy", amount="100")
    said = await fight.click(GM, "Undo")
    assert "Undone\n> Amy takes 100" in said.public
    assert await fight.export() == before
    await fight.restart()
    await fight.click(GM, "Redo")
    assert (await fight.creature("Amy"))["state"] == "dead"


async def test_an_undo_button_works_once_and_only_on_the_latest_change(fight):
    await fight.gm("damage", target="Amy", amount="1")
    first = fight.button(GM, "Undo")
    await fight.gm("damage", target="Amy", amount="2")
    second = fight.button(GM, "Undo")
    assert "out of date" in (await fight.click_again(GM, first)).private
    await fight.click_again(GM, second)
    assert "out of date" in (await fight.click_again(GM, second)).private
    assert (await fight.creature("Amy"))["hp"] == 11


async def test_a_button_from_an_undone_moment_stays_stale_when_the_moment_comes_again(fight):
    await fight.gm("next")
    button = fight.button("Amy", "End turn")
    await fight.gm("undo")
    await fight.gm("next")
    assert "out of date" in (await fight.click_again("Amy", button)).private


async def test_undo_is_no_reroll_unless_the_table_is_told(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("deathroll", 2, 3, hunter="David")
    assert "same faces" in (await fight.gm("undo")).public
    await fight.restart()
    await fight.run("Amy", "roll", 9, 9, dice="2d10")
    await fight.run("Amy", "check", 8, 8, attribute="Charm")
    assert "[2, 3]" in (await fight.gm("deathroll", hunter="David")).public
    assert "rolled anew" in (await fight.gm("undo", reroll=True)).public
    assert "[9, 9]" in (await fight.gm("deathroll", 9, 9, hunter="David")).public


async def test_redo_uses_up_the_remembered_faces(fight):
    await fight.gm("damage", 4, target="Amy", amount="d6")
    await fight.gm("undo")
    await fight.gm("redo")
    assert "takes 2" in (await fight.gm("damage", 2, target="Amy", amount="d6")).public


async def test_undo_goes_back_to_the_start_and_no_further(fight):
    await fight.gm("encounter end")
    for _ in range(5):
        await fight.gm("undo")
    assert (await fight.export())["creatures"] == []
    await fight.refused(GM, "undo", "nothing earlier")


async def test_a_new_command_ends_what_could_be_redone(fight):
    await fight.gm("next")
    await fight.gm("undo")
    await fight.gm("damage", target="Amy", amount="1")
    await fight.refused(GM, "redo", "nothing to redo")


async def test_the_log_has_who_did_it_the_faces_and_what_was_undone(fight):
    await fight.run("Amy", "damage", 3, 4, target="Wraith", amount="2d6")
    await fight.gm("undo")
    said = await fight.run("David", "log")
    assert "public log" in said.private
    assert "· undone\n~~Wraith is hit for 7 damage from Amy → Hurt~~\n~~2d6 [3, 4]~~" in said.private
    assert "\n▸ Amy · <t:" in said.private
    assert "33/40 HP" in (await fight.gm("log")).private


async def test_the_log_pages_through_every_step_in_both_directions(fight):
    for amount in range(101, 121):
        await fight.gm("heal", target="Wraith", amount=str(amount))
    said = await fight.run("Amy", "log")
    pages = [said.private]
    while "Earlier" in said.buttons:
        said = await fight.click("Amy", "Earlier")
        pages.append(said.private)
    assert [sum(f"for {amount} " in page for page in pages) for amount in range(101, 121)] == [1] * 20
    assert "is the Overseer" in pages[-1]
    while "Later" in said.buttons:
        said = await fight.click("Amy", "Later")
    assert "for 120" in said.private


async def test_the_log_filters_by_creature_and_downloads_as_markdown(fight):
    await fight.gm("status add", target="Amy", status="Prone")
    await fight.gm("status add", target="David", status="Mute")
    assert await fight.suggest("Amy", "log", "creature", "d") == ["David"]
    said = await fight.run("Amy", "log", creature="dav")
    assert "Mute" in said.private
    assert "Prone" not in said.private
    file = (await (await fight.click("Amy", "Download")).file()).decode()
    assert file.startswith("# Crypt\n\n**David**, 2026-")
    assert "Mute" in file
    assert "Prone" not in file


async def test_a_returning_player_catches_up_from_the_turns_message(fight):
    await fight.gm("damage", target="David", amount="1 cold")
    await fight.gm("next")
    await fight.run("Amy", "next")
    await fight.run("David", "damage", target="Wraith", amount="2 fire")
    await fight.run("David", "next")
    assert "Catch up" in (await fight.gm("next")).buttons
    await fight.gm("next")
    await fight.gm("undo")
    said = await fight.click("Amy", "Catch up")
    assert "Wraith: Unhurt → Hurt" in said.private
    assert "David" not in said.private
    whole = await fight.click("Amy", "The whole log")
    assert "2 fire" in whole.private
    assert "1 cold" not in whole.private


async def test_the_recap_tells_the_fight_and_its_log_outlives_it(fight):
    await fight.run("Amy", "damage", target="Wraith", amount="9")
    await fight.gm("damage", target="David", amount="7")
    await fight.gm("damage", target="David", amount="7")
    await fight.gm("deathroll", 9, 9, hunter="David")
    await fight.gm("damage", target="David", amount="14")
    await fight.gm("finalstand set", attribute="Charm", dt=5, limits="A word")
    await fight.run("David", "finalstand roll", 5, 5)
    await fight.run("David", "finalstand act", action="Run, Amy")
    assert (await fight.gm("encounter end")).public.splitlines() == [
        "Crypt: the end",
        "1 round. Bars show HP over the fight.",
        "Amy 12/12 HP",
        "dealt 9, took 0",
        "David █▅▁ Dead",
        "dealt 0, took 28 · survived 1 death roll",
        "The fallen",
        "💀 David",
        "Run, Amy",
        "Horrors",
        "Wraith · Hurt · dealt 28, took 9",
        "Hunters keep their wounds and statuses until a /rest.",
    ]
    await fight.gm("encounter start", name="Attic")
    assert await fight.suggest("John", "log", "fight", "cry") == ["1: Crypt (2026-01-01)"]
    assert "Run, Amy" in (await fight.run("John", "log", fight=1)).private
    await fight.refused(GM, "undo", "nothing earlier")


async def test_an_export_goes_on_in_mid_turn_on_another_server(fight):
    await fight.gm("edit", target="Amy", hp=0)
    await fight.gm("horror add", name="Lurker", hp=9, hidden=True)
    await fight.gm("next")
    await fight.gm("next")
    file = await (await fight.gm("encounter export")).file()
    await fight.refused(GM, "encounter import", "already running", file=("fight.json", file))
    elsewhere = fight.env.create_guild("Elsewhere")
    fight.people = {name: elsewhere.add_member(person.user) for name, person in fight.people.items()}
    fight.channel = elsewhere.create_text_channel("vault")
    said = await fight.gm("encounter import", file=("fight.json", file))
    assert said.result.response.ephemeral
    assert said.pinged == {"Amy"}
    assert (await fight.export())["creatures"] == json.loads(file)["creatures"]
    assert "David's turn" in (await fight.click("Amy", "Death roll", 9, 9)).public


async def test_a_bad_file_is_refused_with_its_cause(fight):
    file = await (await fight.gm("encounter export")).file()
    await fight.gm("encounter end")
    for data, words in [
        (file[:-20], "truncated"),
        (file.replace(b'"format": 1', b'"format": 2'), "newer Deathmark"),
        (file.replace(b'"hp": 40', b'"hp": 41'), "HP out of bounds"),
        (file.replace(b'"hp": 40', b'"hp": 30', 1), "edited by hand"),
        (file + b" " * 2**23, "over 8 MiB"),
    ]:
        await fight.refused(GM, "encounter import", words, file=("fight.json", data))


async def test_a_reroll_on_a_secret_step_frees_no_public_roll(fight):
    await fight.gm("edit", target="David", hp=0)
    await fight.gm("deathroll", 1, 1, hunter="David")
    await fight.gm("undo")
    await fight.gm("horror add", name="Lurker", hp=5, hidden=True)
    assert not (await fight.gm("undo", reroll=True)).public
    assert "[1, 1]" in (await fight.gm("deathroll", hunter="David")).public


async def test_typing_an_undone_command_another_way_is_no_reroll(fight):
    await fight.run("Amy", "damage", 1, 2, target="Wraith", amount="2d6")
    await fight.gm("undo")
    await fight.gm("damage", target="David", amount="5")
    assert "[1, 2]" in (await fight.gm("damage", target="Wraith", amount="2d6 fire")).public
    await fight.gm("heal", 1, 1, target="Amy, David", amount="2d4")
    await fight.gm("undo")
    assert "[1, 1]" in (await fight.gm("heal", target="David, Amy", amount="2d4")).public


async def test_a_rename_is_no_reroll(game):
    await game.gm("encounter start")
    await game.run("Amy", "join", name="Amy", max_hp=5)
    await game.gm("encounter begin", 1, 1)
    await game.gm("undo")
    await game.run("Amy", "edit", target="Amy", name="Amelia")
    assert "Amelia rolls Pace [1, 1]" in (await game.gm("encounter begin")).public


async def test_whoever_undoes_their_own_appointment_cannot_come_back(fight):
    await fight.gm("encounter overseer", user=fight.people["John"])
    await fight.refused(GM, "undo", "Only the Overseer")
    assert "no longer oversee" in (await fight.run("John", "undo")).private
    for command in ("undo", "redo"):
        await fight.refused("John", command, "Only the Overseer")
    await fight.gm("redo")
    assert (await fight.export("John"))["round"] == 1


async def test_the_log_shows_each_event_once_however_often_it_is_undone(fight):
    await fight.gm("damage", target="Amy", amount="99")
    for command in ("undo", "redo", "undo"):
        await fight.gm(command)
    shown = (await fight.run("Amy", "log")).private
    assert (shown.count("is dead"), shown.count("~~💀 Amy is dead~~")) == (1, 1)
    await fight.gm("redo")
    shown = (await fight.run("Amy", "log")).private
    assert (shown.count("is dead"), "~~" in shown) == (1, False)


async def test_catching_up_starts_at_the_last_turn_that_stands(fight):
    for _ in range(2):
        await fight.gm("next")
    await fight.run("David", "damage", target="Wraith", amount="2 fire")
    for command in ("next", "next", "next", "undo", "redo", "undo"):
        await fight.gm(command)
    assert "2 fire" in (await fight.run("Amy", "log", since_my_turn=True)).private


async def test_redo_keeps_its_button_past_a_check_and_while_there_is_more(fight):
    for amount in "12":
        await fight.gm("damage", target="Amy", amount=amount)
    for _ in range(2):
        await fight.gm("undo")
    await fight.run("Amy", "check", 1, 1, attribute="Charm")
    assert "Redo" in (await fight.click(GM, "Redo")).buttons
    assert "Redo" not in (await fight.click(GM, "Redo")).buttons
    assert (await fight.creature("Amy"))["hp"] == 9


async def test_a_public_redo_button_does_not_give_away_a_secret_step(fight):
    await fight.gm("damage", target="Amy", amount="1")
    await fight.gm("horror add", name="Lurker", hp=5, hidden=True)
    for _ in range(2):
        await fight.gm("undo")
    assert "Redo" not in (await fight.gm("redo")).buttons


async def test_undo_takes_back_a_failed_escape_and_not_what_came_before(fight):
    await fight.gm("status add", target="Amy", status="Grappled")
    await fight.gm("escape", 1, 1, 9, 9, creature="Amy")
    await fight.gm("undo")
    assert (await fight.creature("Amy"))["statuses"] == ["Grappled"]
    assert "[1, 1]" in (await fight.gm("escape", creature="Amy")).public


async def test_a_creatures_log_has_what_it_did_to_others(fight):
    await fight.gm("status add", target="David", status="Mute")
    await fight.gm("damage", target="David", amount="3", source="none")
    await fight.run("Amy", "heal", target="David", amount="2")
    assert "Mute" in (await fight.run("Amy", "log", creature="Wraith")).private
    assert "David heals 2" in (await fight.run("Amy", "log", creature="Amy")).private


async def test_a_shot_through_the_incorporeal_reads_as_no_hit(fight):
    await fight.gm("status add", target="Wraith", status="Incorporeal")
    said = await fight.run("Amy", "damage", target="Wraith", amount="15 ballistic")
    assert said.public.startswith("Wraith takes 0 ballistic")


async def test_an_old_redo_button_never_redoes_a_later_command(fight):
    await fight.gm("damage", target="Amy", amount="1")
    await fight.gm("undo")
    button = fight.button(GM, "Redo")
    await fight.gm("damage", target="David", amount="99")
    await fight.gm("undo")
    assert "out of date" in (await fight.click_again(GM, button)).private


async def test_the_log_follows_a_creature_through_a_rename_and_after_it_leaves(fight):
    await fight.gm("horror add", name="Rat", hp=2, pace=1)
    await fight.gm("undo")
    await fight.run("John", "join", name="John", max_hp=5, pace=1)
    await fight.run("John", "edit", target="John", name="Jack")
    shown = (await fight.run("Amy", "log", creature="Jack")).private
    assert "John joins" in shown
    assert "Rat" not in shown
    await fight.gm("encounter remove", target="Wraith")
    assert "Wraith appears" in (await fight.run("Amy", "log", creature="wraith")).private


async def test_a_free_roll_in_a_fight_is_logged_and_leaves_the_turn_its_buttons(fight):
    said = await fight.run("Amy", "roll", 3, dice="d6 for luck")
    assert (len(said.posted), said.buttons) == (1, [])
    assert "End turn" in labels(fight.table()[-2])
    assert "for luck" in (await fight.run("David", "log")).private


async def test_a_newcomer_with_someones_old_name_has_a_log_of_their_own(fight):
    await fight.gm("edit", target="Wraith", name="Boss")
    await fight.gm("horror add", name="Wraith", hp=5, pace=1)
    await fight.gm("damage", target="Boss", amount="3")
    assert "Boss" not in (await fight.run("Amy", "log", creature="Wraith")).private
