"""Moving, walking first and aiming areas."""

import pytest

from tests.commands.abilities import learn, press
from tests.commands.game import ASK, GM, labels, options
from tests.commands.maps import alt_text, picture, place, square
from tests.commands.skirmish import open_the_panel
from tests.commands.state import hp, refused, shows, statuses, turn

FAR, ANYWAY = "Go as far as possible", "Do it anyway"


async def test_move_lists_the_useful_places_with_their_cost(mapped):
    said = await mapped.click("Amy", "Move")
    assert (said.private, said.public) == ("Amy is at B2 with 30 ft left.", "")
    assert {"Beside Ghoul 1 · 15 ft", "Beside David · 25 ft", "Toward Ghoul 2 · 30 ft"} <= set(said.buttons)
    assert said.buttons[-2:] == ["Move to a square…", "Sprint"]
    assert any("way from Ghoul 1" in label for label in said.buttons)


async def test_each_choice_costs_what_it_says(mapped):
    await mapped.gm("map terrain", area="C1-D6", kind="difficult")
    listed = await mapped.click("Amy", "Move")
    choices = [label for label in listed.buttons if "·" in label]
    assert choices[3:]
    for label in choices:
        said = await press(mapped, "Amy", listed, label)
        assert f"Amy moves {label.split(' · ')[1]} to {await square(mapped, 'Amy')}" in said.public
        await mapped.gm("undo")
        listed = await mapped.click("Amy", "Move")


async def test_a_horror_is_offered_the_reach_of_its_attack_in_private(mapped):
    await mapped.gm("horror save", name="Hag", hp=9)
    await mapped.gm("horror attack", horror="Hag", name="Whip", damage="1", range="10")
    await mapped.gm("horror add", name="Hag", pace=29)
    await place(mapped, {"Hag": "G8"})
    while await turn(mapped) != "Hag":
        await mapped.gm("next")
    await refused(mapped, mapped.click("Amy", "Move"))
    await mapped.click(GM, "Move")
    said = await mapped.click(GM, "Within reach of David · 15 ft")
    assert "Hag moves to D" in said.public and " ft" not in said.public


async def test_the_form_takes_any_square_and_sprinting_goes_farther(mapped):
    await mapped.click("Amy", "Move")
    await mapped.click("Amy", "Sprint")
    await mapped.click("Amy", "Move")
    said = await mapped.submit("Amy", await mapped.click("Amy", "Move to a square"), to="j4")
    assert "Amy moves 40 ft to J4: 20 ft left" in said.public


async def test_the_button_goes_with_the_last_foot_and_is_not_for_others(mapped):
    await refused(mapped, mapped.click("David", "Move"))
    await mapped.click("Amy", "Move")
    old = mapped.button("Amy", "Beside David")
    await mapped.run("Amy", "move", to="H4")
    assert "Move" not in labels(mapped.table()[-1])
    await mapped.click("Amy", "End turn")
    await refused(mapped, mapped.click_again("Amy", old))


@pytest.mark.parametrize(
    ("way", "words"),
    [
        ({"to": "c4"}, "10 ft to C4"),
        ({"toward": "Ghoul 1"}, "15 ft to E"),
        ({"toward": "Ghoul 1", "feet": 5}, "5 ft to C"),
        ({"away": "David", "feet": 5}, "5 ft to"),
    ],
)
async def test_typed_moves(mapped, way, words):
    assert f"Amy moves {words}" in (await mapped.run("Amy", "move", **way)).public


async def test_a_move_that_makes_no_sense_is_refused(mapped):
    await mapped.refused("Amy", "move", "to, toward or away", feet=5)
    await mapped.refused("Amy", "move", "only one", to="C3", away="David")
    await mapped.refused("Amy", "move", "Ghoul 1 is at F2", to="F2")


async def test_an_attack_walks_there_first(mapped):
    assert {"Axe → Ghoul 1 (20 ft away)", "Revolver → Ghoul 1"} <= set(options(mapped.table()[-1]))
    said = await mapped.pick("Amy", "Axe → Ghoul 1 (20 ft away)")
    assert "Amy first moves 15 ft to E" in said.public
    assert await hp(mapped, "Ghoul 1") == 35
    await mapped.click(GM, "Undo")
    assert (await square(mapped, "Amy"), await hp(mapped, "Ghoul 1")) == ("B2", 40)


async def test_no_range_still_needs_sight(mapped):
    await mapped.gm("map terrain", area="J1-J10", kind="wall")
    said = await mapped.pick("Amy", "Revolver → Ghoul 2 (out of sight)")
    assert shows(said.private, "50 ft", "sight") and await hp(mapped, "Ghoul 2") == 40


BY_HAND = {
    "stabilize": {},
    "heal": {"amount": "d4", "item_dt": 5},
    "treat": {"status": "Burning", "how": "A coat"},
}


@pytest.mark.parametrize("command", BY_HAND)
async def test_hands_need_adjacency(mapped, command):
    await mapped.gm("status add", target="David", status="Burning")
    await mapped.gm("edit", target="David", hp=0 if command == "stabilize" else 5)
    await place(mapped, {"David": "J2"})
    said = await mapped.run("Amy", command, target="David", **BY_HAND[command])
    assert "David is 40 ft away" in said.private and not said.public
    await place(mapped, {"David": "B8"})
    said = await mapped.run("Amy", command, target="David", **BY_HAND[command])
    assert "Amy first moves 25 ft" in said.public


async def test_bookkeeping_is_not_limited(mapped):
    await mapped.run("Amy", "damage", target="Ghoul 2", amount="3")
    await mapped.gm("edit", target="David", hp=5)
    await mapped.run("Amy", "heal", target="David", amount="2")
    assert (await hp(mapped, "Ghoul 2"), await hp(mapped, "David")) == (37, 7)
    assert await square(mapped, "Amy") == "B2"


@pytest.mark.parametrize(
    ("command", "typed"), [("attack", {"target": "Ghoul 2", "attack": "Axe"}), ("move", {"to": "L5"})]
)
async def test_too_far_offers_to_go_as_far_as_possible(mapped, command, typed):
    said = await mapped.run("Amy", command, **typed)
    assert (said.buttons, said.public) == ([f"{FAR} · 30 ft", ASK], "")
    assert "50 ft" in said.private
    await mapped.restart()
    assert "Amy moves 30 ft to H" in (await mapped.click("Amy", FAR)).public
    assert await hp(mapped, "Ghoul 2") == 40
    assert (await mapped.run("Amy", command, **typed)).buttons == [ASK]


async def test_the_overseers_typed_attack_goes_through(mapped):
    await place(mapped, {"Ghoul 1": "L1"})
    await open_the_panel(mapped)
    await mapped.gm("attack", target="Amy", attack="Bite")
    assert (await hp(mapped, "Amy"), await square(mapped, "Ghoul 1")) == (19, "L1")


@pytest.mark.parametrize(("choice", "left", "column"), [(ANYWAY, 19, "L"), (FAR, 20, "F")])
async def test_the_overseers_button_stops_first(mapped, choice, left, column):
    await place(mapped, {"Ghoul 1": "L1"})
    await open_the_panel(mapped)
    said = await mapped.click(GM, "Bite → Amy (50 ft away)")
    assert said.buttons[:2] == [f"{FAR} · 30 ft", ANYWAY] and not said.public
    assert " ft" not in (await mapped.click(GM, choice)).public.split("\n")[0]
    assert (await hp(mapped, "Amy"), (await square(mapped, "Ghoul 1"))[0]) == (left, column)


async def afflict(game, status, **more):
    await game.gm("status add", target="Amy", status=status, resist="none", **more)


async def test_the_terrified_are_offered_no_step_closer(mapped):
    await afflict(mapped, "Terrified", source="Ghoul 1")
    said = await mapped.click("Amy", "Move")
    assert "Terrified" in said.private
    assert not [label for label in said.buttons if "eside Ghoul 1" in label]
    await mapped.refused("Amy", "move", "Terrified", to="C2")


async def test_the_enraged_are_offered_only_the_nearest(mapped):
    await place(mapped, {"David": "B4"})
    await afflict(mapped, "Enraged")
    assert {label.split()[2] for label in options(mapped.table()[-1])} == {"David"}


async def test_the_confused_are_offered_one_direction(mapped):
    await place(mapped, {"David": "F6"})
    await mapped.gm("status add", target="David", status="Confused", resist="none")
    mapped.dice.default = 2
    await mapped.click("Amy", "End turn")
    said = await mapped.click("David", "Move")
    (direction,) = {label.split(" · ")[0] for label in said.buttons if "·" in label}
    assert f"only {direction.lower()}" in said.private


async def test_the_blinded_walk_up_even_to_shoot(mapped):
    await afflict(mapped, "Blinded")
    assert "first moves 15 ft" in (await mapped.pick("Amy", "Revolver → Ghoul 1 (20 ft away)")).public


async def test_the_grappled_stay_put_until_they_are_parted(mapped):
    await place(mapped, {"Ghoul 1": "C2"})
    await afflict(mapped, "Grappled", source="Ghoul 1")
    assert "Move" not in labels(mapped.table()[-1])
    await mapped.refused("Amy", "move", "Grappled", to="B3")
    await place(mapped, {"Ghoul 1": "F2"})
    assert not await statuses(mapped, "Amy")


@pytest.fixture
async def bomb(mapped):
    await learn(mapped, "Amy", "Bomb", damage="4", area="sphere 5", range="10")
    await place(mapped, {"David": "G3"})
    return mapped


async def test_an_area_first_shows_whom_it_would_catch(bomb):
    before = await bomb.stored()
    said = await bomb.pick("Amy", "Bomb → Ghoul 1 (20 ft away)")
    assert shows(said.private, "David (a friend)", "Ghoul 1", "first moves 10 ft")
    assert (said.buttons, said.public, await bomb.stored()) == (["Use Bomb"], "", before)
    assert await said.file() != await picture(bomb)
    foreseen = said.messages[-1].attachments[0].description
    await bomb.click("Amy", "Use Bomb")
    assert [await hp(bomb, name) for name in ("Amy", "David", "Ghoul 1", "Ghoul 2")] == [20, 16, 36, 40]
    assert alt_text(bomb) == foreseen


async def test_a_preview_says_when_the_aim_is_out_of_reach(bomb):
    assert "out of reach" in (await bomb.pick("Amy", "Bomb → Ghoul 2 (50 ft away)")).private
    assert FAR in (await bomb.click("Amy", "Use Bomb")).buttons[0]


@pytest.mark.parametrize(("at", "david"), [("Ghoul 1", 16), ("E1", 20)])
async def test_use_at_has_no_preview(bomb, at, david):
    assert not (await bomb.run("Amy", "use", ability="Bomb", at=at)).private
    assert (await hp(bomb, "Ghoul 1"), await hp(bomb, "David")) == (36, david)


async def test_an_area_around_its_user_needs_no_aim_and_spares_them(mapped):
    await learn(mapped, "Amy", "Nova", damage="4", area="sphere 20", range="0")
    assert (await mapped.click("Amy", "Nova")).private == "Nova would catch Ghoul 1."
    await mapped.click("Amy", "Use Nova")
    assert (await hp(mapped, "Amy"), await hp(mapped, "Ghoul 1")) == (20, 36)


async def test_the_panel_previews_in_place_and_drops_the_picture_afterwards(mapped):
    await place(mapped, {"Ghoul 1": "E2", "David": "C2"})
    (panel,) = (await open_the_panel(mapped)).new
    for way_out in ("Back", "Use Wail"):
        said = await mapped.click(GM, "Wail → Amy")
        (shown,) = said.messages
        assert shown.id == panel.id and shown.attachments
        assert shows(said.private, "would catch", "Amy", "David") and said.buttons == ["Use Wail", "Back"]
        await mapped.click(GM, way_out)
        assert not next(message for message in mapped.whispers(GM) if message.id == panel.id).attachments
    assert (await hp(mapped, "Amy"), await hp(mapped, "David"), await turn(mapped)) == (16, 16, "Ghoul 2")


async def test_only_the_overseers_log_names_the_unseen_in_an_area(bomb):
    await bomb.gm("horror add", name="Lurker", hp=9, hidden=True)
    await bomb.gm("map place", target="Lurker", at="G1")
    await bomb.run("Amy", "use", ability="Bomb", at="Ghoul 1")
    assert await hp(bomb, "Lurker") == 9
    assert "unseen, and so untouched: Lurker" in (await bomb.gm("log")).private
    assert "Lurker" not in (await bomb.run("Amy", "log")).private


async def test_a_hidden_horror_is_walked_through_and_steps_aside_when_revealed(mapped):
    await mapped.gm("horror add", name="Lurker", hp=9, hidden=True)
    await mapped.gm("map place", target="Lurker", at="C2")
    await mapped.run("Amy", "move", to="C2")
    await mapped.gm("horror reveal", target="Lurker")
    assert await square(mapped, "Amy") == "C2" != await square(mapped, "Lurker")
