"""One message a turn: what is written into it, and what starts another."""

import pytest

from tests.commands.abilities import learn
from tests.commands.game import GM, labels, options
from tests.commands.skirmish import (
    HUNTERS,
    begin,
    newest,
    only_the_newest_has_controls,
    open_the_panel,
    transcript,
)
from tests.commands.state import exported, hp, refused, turn


async def test_a_round_of_four_against_four_takes_13_clicks_5_messages_1_private_and_5_pings(game):
    await begin(game, HUNTERS, ghouls=4)
    clicks = []
    for number, who in enumerate(HUNTERS, 1):
        clicks += [await game.pick(who, f"Revolver → Ghoul {number}"), await game.click(who, "End turn")]
    clicks.append(await game.click(GM, "Attack"))
    clicks += [await game.click(GM, f"Claw → {who}") for who in HUNTERS]

    assert ((await exported(game)).round, await turn(game)) == (2, "Amy")
    assert [creature.hp for creature in (await exported(game)).creatures] == [18] * 4 + [37] * 4
    new = [message for said in clicks for message in said.new]
    assert len(clicks) == 13
    assert [game.pinged_by(m) for m in new if not m.flags.ephemeral] == [
        {w} for w in (*HUNTERS[1:], GM, "Amy")
    ]
    assert sum(message.flags.ephemeral for message in new) == 1
    assert only_the_newest_has_controls(game)


async def test_it_opens_with_the_ping_and_closes_with_health_and_what_is_left(ghouls):
    await ghouls.click("Amy", "End turn")
    said = await ghouls.pick("David", "Revolver → Ghoul 2")
    assert not said.new
    assert newest(ghouls).splitlines() == [
        "@David you're up.",
        "David's turn",
        "⚔️ David attacks with Revolver.",
        "To hit: [6, 6] = 12",
        "Ghoul 2 is hit for 3 damage → Hurt",
        "Round 1 · Amy 20/20 · David 20/20",
        "Ghoul 1, Ghoul 3 Unhurt · Ghoul 2 Hurt",
        "Left: a bonus action, 30 ft",
    ]


async def test_it_keeps_only_its_story_when_the_turn_ends(ghouls):
    await ghouls.pick("Amy", "Revolver → Ghoul 1")
    await ghouls.click("Amy", "End turn")
    assert ghouls.plain(ghouls.table()[-2]).endswith("Ghoul 1 is hit for 3 damage → Hurt")
    assert only_the_newest_has_controls(ghouls)


async def test_what_is_done_behind_more_is_written_into_it_and_leaves_nothing_private(ghouls):
    await ghouls.click("Amy", "More")
    said = await ghouls.submit("Amy", await ghouls.click("Amy", "Move"), feet="10")
    assert not said.new
    assert "Amy moves 10 ft" in newest(ghouls)
    assert not [message for message in ghouls.whispers("Amy") if "Move" in labels(message)]


async def test_a_typed_command_gets_its_own_reply_which_takes_over_the_buttons(ghouls):
    said = await ghouls.run("Amy", "move", feet=5)
    assert [message.id for message in said.new] == [said.result.response.id]
    assert (said.pinged, "End turn" in said.buttons, only_the_newest_has_controls(ghouls)) == (
        set(),
        True,
        True,
    )
    assert not (await ghouls.pick("Amy", "Revolver → Ghoul 1")).new


async def test_being_downed_a_death_roll_a_death_and_a_final_stand_each_start_a_message(game):
    await begin(game, ghouls=4, Rend={"damage": "20", "bonus": 20})
    await game.gm("edit", target="Amy", hp=2)
    await open_the_panel(game)
    (downed,) = (await game.click(GM, "Claw → Amy")).posted
    assert downed.startswith("🩸 Amy is Downed")
    await game.click(GM, "Claw → Amy")
    assert (await game.click("Amy", "Death roll")).posted[0].startswith("🕯️ Amy holds on")
    await game.click(GM, "Attack")
    (dead,) = (await game.click(GM, "Rend → Amy")).posted
    assert dead.startswith("💀 Amy is dead")
    form = await game.click(GM, "Set terms")
    (terms,) = (await game.submit(GM, form, attribute=["Charm"], dt="5", limits="A word")).posted
    assert "A word" in terms
    assert len((await game.click("Amy", "Final roll")).posted) == 1
    act = await game.submit("Amy", await game.click("Amy", "Last action in words"), action="Run")
    assert act.posted[0].startswith("Amy's last act")
    assert only_the_newest_has_controls(game)


async def test_a_full_message_goes_on_in_another_and_loses_nothing(ghouls):
    await learn(ghouls, "Amy", "Chant", damage="1", cost="free", text="Hear me. " * 30)
    count, said = len(ghouls.table()), []
    for _ in range(10):
        said.append(await ghouls.pick("Amy", "Chant → Ghoul 1"))
    assert count < len(ghouls.table()) <= count + 2
    assert transcript(ghouls).count("Ghoul 1 is hit for 1") == 10
    assert not any(one.pinged for one in said)
    assert only_the_newest_has_controls(ghouls)


async def test_the_menu_has_each_ability_on_each_likely_target_while_the_turn_can_pay(ghouls):
    await learn(ghouls, "Amy", "Blast", damage="1", area="cone 15")
    await learn(ghouls, "Amy", "Aegis", barrier="2", cost="bonus")
    await ghouls.gm("damage", target="Ghoul 2", amount="40")
    aegis = ["Aegis → Amy", "Aegis → David"]
    assert options(ghouls.table()[-1]) == ["Revolver → Ghoul 1", "Revolver → Ghoul 3", *aegis]
    assert "Blast" in labels(ghouls.table()[-1])
    await ghouls.pick("Amy", "Revolver → Ghoul 3")
    assert options(ghouls.table()[-1]) == aegis


async def test_a_pick_is_for_its_player_and_counts_once(ghouls):
    message, label = ghouls.table()[-1], "Revolver → Ghoul 1"
    await refused(ghouls, ghouls.pick_again("David", message, label))
    await ghouls.pick_again("Amy", message, label)
    await refused(ghouls, ghouls.pick_again("Amy", message, label))
    assert await hp(ghouls, "Ghoul 1") == 37


async def test_an_abilitys_button_takes_several_targets(ghouls):
    await learn(ghouls, "Amy", "Blast", damage="1", area="cone 15")
    said = await ghouls.choose("Amy", await ghouls.click("Amy", "Blast"), "several", ["Ghoul 1", "Ghoul 3"])
    assert [await hp(ghouls, f"Ghoul {number}") for number in (1, 2, 3)] == [39, 40, 39]
    assert not said.new


async def test_paging_reaches_every_one_of_sixty_targets(game):
    await begin(game, ghouls=60)
    assert len(options(game.table()[-1])) == 25
    pages = [await game.click("Amy", "Revolver")]
    for _ in range(3):
        pages.append(await game.click("Amy", "Other targets"))
    first, second, third, again = (options(page.messages[-1]) for page in pages)
    assert (first + second + third, again) == ([f"Ghoul {number}" for number in range(1, 61)], first)
    for _ in range(2):
        last = await game.click("Amy", "Other targets")
    await game.choose("Amy", last, "several", ["Ghoul 60"])
    assert await hp(game, "Ghoul 60") == 37


async def test_a_form_asks_for_names_when_a_menu_cannot_hold_them(game):
    await begin(game, ghouls=30)
    await game.gm("horror add", name="Lurker", hp=9, hidden=True)
    await game.click("Amy", "More")
    for unknown in ("Lurker", "Nobody"):
        said = await refused(
            game, game.submit("Amy", await game.click("Amy", "Damage"), target=unknown, amount="4")
        )
        assert said.private.count("Lurker") == unknown.count("Lurker")
    await game.submit("Amy", await game.click("Amy", "Damage"), target="ghoul 30, Ghoul 2", amount="4")
    assert [await hp(game, f"Ghoul {number}") for number in (2, 3, 30)] == [36, 40, 36]


async def test_an_attack_named_in_the_form_is_in_the_menu_from_then_on(fight):
    fight.dice.default = 6
    await fight.gm("next")
    assert not options(fight.table()[-1])
    await fight.submit("Amy", await fight.click("Amy", "Attack"), target=["Wraith"], damage="3", attack="Axe")
    for _ in range(3):
        await fight.gm("next")
    assert options(fight.table()[-1]) == ["Axe → Wraith"]


async def test_many_horrors_health_is_counted_and_not_listed(game):
    await begin(game, ghouls=30)
    await game.pick("Amy", "Revolver → Ghoul 2")
    assert "29 Unhurt · 1 Hurt" in newest(game).splitlines()


@pytest.mark.parametrize("start", ["encounter start", "party start"])
async def test_joins_gather_in_one_message(game, start):
    await game.run("John", "hunter create", name="John", max_hp=9)
    await game.gm(start)
    join = game.table()[-1], game.button(GM, "Join")[1]
    for who in ("Amy", "David"):
        await game.submit(who, await game.click_again(who, join), name=who, max_hp="9")
    await game.click_again("John", join)
    (message,) = game.table()
    assert all(f"{who} joins" in game.plain(message) for who in ("Amy", "David", "John"))


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_deleted_message_is_followed_by_one_with_only_what_is_new(ghouls, restarts):
    await ghouls.pick("Amy", "Revolver → Ghoul 1")
    await ghouls.click("Amy", "More")
    ghouls.env.backend.delete_message(ghouls.channel.id, ghouls.table()[-1].id)
    await ghouls.env.settle()
    if restarts:
        await ghouls.restart()
    (posted,) = (await ghouls.submit("Amy", await ghouls.click("Amy", "Move"), feet="10")).posted
    assert posted.startswith("Amy moves 10 ft")
    await ghouls.click("Amy", "End turn")
    assert [transcript(ghouls).count(words) for words in ("Amy moves", "Amy attacks", "David's turn")] == [
        1,
        0,
        1,
    ]
    assert only_the_newest_has_controls(ghouls)


async def test_a_restart_in_mid_turn_changes_nothing_and_the_same_message_goes_on(ghouls):
    await ghouls.pick("Amy", "Revolver → Ghoul 1")
    before = transcript(ghouls)
    await ghouls.restart(knows_the_time=True)
    assert transcript(ghouls) == before
    await ghouls.click("Amy", "More")
    assert not (await ghouls.submit("Amy", await ghouls.click("Amy", "Move"), feet="10")).new
    await ghouls.restart()
    assert (await ghouls.click("Amy", "End turn")).pinged == {"David"}
    assert [transcript(ghouls).count(words) for words in ("Amy attacks", "Amy moves")] == [1, 1]
    assert only_the_newest_has_controls(ghouls)


async def test_joins_pressed_on_the_tracker_gather(game):
    await game.gm("encounter start")
    join = game.button(GM, "Join")
    assert join[0].flags.components_v2
    for who in ("Amy", "David", "John"):
        await game.submit(who, await game.click_again(who, join), name=who, max_hp="9")
    assert [message.content.count("joins") for message in game.table() if "joins" in message.content] == [3]


async def test_long_names_leave_the_targets_apart(ghouls):
    await ghouls.run("Amy", "hunter attack", hunter="Amy", name="R" * 40, damage="1")
    await ghouls.gm("horror add", name="Pale Thing From Under The Old Stairs", hp=9, count=2)
    buttons = (await ghouls.click("Amy", "R" * 40)).buttons
    assert len(set(buttons)) == len(buttons) > 5


async def test_other_targets_pages_in_place(game):
    await begin(game, ghouls=60)
    await game.click("Amy", "Revolver")
    said = await game.click("Amy", "Other targets")
    assert said.messages and not said.new


async def test_a_group_check_leaves_no_dead_undo(ghouls):
    await ghouls.gm("check", attribute="Charm", dt=9, ask=True)
    assert "Undo" not in labels(ghouls.table()[-2])
