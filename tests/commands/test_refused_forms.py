"""A refused form speaks in its own labels, and opens again as it was filled in."""

import re

import pytest

from tests.commands.game import ASK, GM, REOPEN
from tests.commands.skirmish import open_the_panel
from tests.commands.state import creature, hp, refused, turn

OPTION = re.compile(r"\w+_\w+|\bthe \w+ option\b|\bdt\b")


def behind_more(label):
    async def open_it(game):
        await game.click("Amy", "More")
        return await game.click("Amy", label)

    return "Amy", open_it


async def edge(game):
    await game.click("Amy", "Revolver")
    return await game.click("Amy", "Edge, setback")


async def dt(game):
    await game.gm("status add", target="Amy", status="Mute", source="none")
    await game.click("Amy", "End turn")
    return await game.click(GM, "Set DT")


async def terms(game):
    await game.gm("edit", target="David", hp=0)
    await game.gm("damage", target="David", amount="20")
    return await game.click(GM, "Set terms")


async def last_act(game):
    await terms(game)
    await game.gm("finalstand set", attribute="Charm", dt=5, limits="A word")
    await game.click("David", "Final roll")
    return await game.click("David", "Last action in words")


async def heal(game):
    await game.gm("damage", target="David", amount="9")
    return await behind_more("Heal")[1](game)


async def treat(game):
    await game.gm("status add", target="Amy", status="Mute")
    return await behind_more("Treat")[1](game)


def setting(label):
    async def open_it(game):
        await game.gm("settings")
        return await game.click(GM, label)

    return GM, open_it


HUNTER = {"name": "John", "max_hp": "9", "hp": "4", "attributes": "Str 14", "core": ["Charm"]}
BAD_HUNTERS = {
    "name": [" ", "A, B"], "max_hp": ["many", "0", "1000000"], "hp": ["few", "10", "-1"],
    "attributes": ["Luck 3", "1 2", "Str 999"],
}  # fmt: skip
GHOUL = {"target": ["Ghoul 2"]}

# Who opens it and how, answers that it accepts, and bad answers by field.
FORMS = {
    "join": (("John", lambda game: game.click("John", "Join")), HUNTER, BAD_HUNTERS),
    "create": (("John", lambda game: game.run("John", "hunter create")), HUNTER, BAD_HUNTERS),
    "attack": (
        behind_more("New attack"),
        GHOUL | {"damage": "3", "bonus": "+1", "roll": ["edge"], "attack": "Axe"},
        {"damage": [" ", "lots", "3 cheese", "999d6"], "bonus": ["well", "500"], "attack": ["A, B"]},
    ),
    "edge": (("Amy", edge), GHOUL | {"roll": ["edge"], "modifier": "2"}, {"modifier": ["some", "500"]}),
    "damage": (behind_more("Damage"), GHOUL | {"amount": "3"}, {"amount": [" ", "lots", "2d", "1/0"]}),
    "heal": (
        ("Amy", heal),
        {"target": ["David"], "amount": "d4", "item_dt": "5"},
        {"amount": ["lots"], "item_dt": ["hard", "0"]},
    ),
    "move": (behind_more("Move"), {"feet": "5"}, {"feet": ["far", "0", "5000"]}),
    "check": (behind_more("Check"), {"attribute": ["Charm"], "dt": "9"}, {"dt": ["hard", "0"]}),
    "treat": (("Amy", treat), {"ailment": ["Amy: Mute"], "how": "I shout"}, {"how": [" "]}),
    "dt": ((GM, dt), {"dt": "12"}, {"dt": ["hard", "0", "5000"]}),
    "terms": (
        (GM, terms), {"limits": "A word", "attribute": ["Charm"], "dt": "9"}, {"limits": [" "], "dt": ["x"]}
    ),
    "last act": (("David", last_act), {"action": "Run"}, {"action": [" "]}),
    "ability": (
        ("Amy", lambda game: game.run("Amy", "hunter ability", hunter="Amy")),
        {"name": "Rite", "does": "Damage: 3", "ways": ["Needs a voice"], "terms": "Range: 30", "text": "Ash"},
        {
            "name": [" ", "A, B"],
            "does": ["2d6", "Colour: red", "Damage: lots", "Status: Sleepy"],
            "ways": [["Costs a reaction", "Costs nothing"], ["Half damage if resisted"]],
            "terms": ["To hit: well", "Area: blob", "Charges: many", "Status turns: 2", "Range: far"],
        },
    ),
    "status": (
        setting("New status"),
        {"name": "Hexed", "text": "Whispers", "tick": "1d6", "turns": "3", "features": ["HT -2"]},
        {
            "name": ["Prone"], "text": [" "], "tick": ["lots"], "turns": ["long", "5000"],
            "features": [["HT -2", "HT +1"]],
        },
    ),
    "types": (setting("Damage types"), {"types": "psychic"}, {"types": ["d6"]}),
}  # fmt: skip


def shown(said):
    """The answers that a form opens with."""
    controls = [field["component"] for field in said.result.modal["components"]]
    answers = {
        control["custom_id"]: [option["label"] for option in control["options"] if option.get("default")]
        if "options" in control
        else control.get("value") or ""
        for control in controls
    }
    return {name: answer for name, answer in answers.items() if answer}


@pytest.mark.parametrize("name", FORMS)
async def test_each_bad_answer_is_refused_and_the_form_reopens_with_it(ghouls, name):
    (who, open_it), good, bad = FORMS[name]
    form = await open_it(ghouls)
    ids = [form.result.modal["custom_id"]]
    for field, answers in bad.items():
        for answer in answers:
            given = good | {field: answer}
            said = await refused(ghouls, ghouls.submit(who, form, **given))
            assert not OPTION.search(said.private), said.private
            form = await ghouls.click(who, REOPEN)
            assert shown(form) == {key: value for key, value in given.items() if value}
            ids.append(form.result.modal["custom_id"])
    assert len(set(ids)) == len(ids)
    said = await ghouls.submit(who, form, **good)
    assert said.messages
    assert REOPEN not in said.buttons, said.private


@pytest.mark.parametrize(
    ("answer", "label"),
    [
        ({"max_hp": "many"}, "“Maximum HP”"),
        ({"hp": "10"}, "“Current HP, if hurt”"),
        ({"attributes": "1 2"}, "“Each score, like 14, or modifier, like +2”"),
    ],
)
async def test_the_refusal_names_the_field_by_its_label(ghouls, answer, label):
    assert (
        label in (await ghouls.submit("John", await ghouls.click("John", "Join"), **HUNTER | answer)).private
    )


async def test_each_opening_of_a_form_has_a_new_id_and_the_first_still_works(ghouls):
    first, second = [await ghouls.click("John", "Join") for _ in range(2)]
    assert first.result.modal["custom_id"] != second.result.modal["custom_id"]
    await ghouls.submit("John", first, **HUNTER)
    assert await hp(ghouls, "John") == 4


async def test_a_form_that_a_rule_stops_can_be_changed_or_put_to_the_overseer(ghouls):
    said = await ghouls.submit("Amy", await behind_more("Move")[1](ghouls), feet="90")
    assert said.buttons == [REOPEN, ASK]
    await ghouls.restart()
    form = await ghouls.click("Amy", REOPEN)
    assert shown(form) == {"feet": "90"}
    await ghouls.submit("Amy", form, feet="10")
    assert (await creature(ghouls, "Amy")).movement_left == 20
    assert "Amy moves 10 ft" in ghouls.plain(ghouls.table()[-1])


async def test_a_mended_form_of_the_panel_still_ends_the_horrors_turn(ghouls):
    await open_the_panel(ghouls)
    await ghouls.submit(GM, await ghouls.click(GM, "Edge, setback"), target=["Amy"], modifier="x")
    await ghouls.submit(GM, await ghouls.click(GM, REOPEN), target=["Amy"], modifier="1")
    assert (await turn(ghouls), await hp(ghouls, "Amy")) == ("Ghoul 2", 18)


async def test_only_the_newest_refused_form_is_kept(ghouls):
    await ghouls.submit("John", await ghouls.click("John", "Join"), **HUNTER | {"hp": "x"})
    older = ghouls.button("John", REOPEN)
    await ghouls.submit("John", await ghouls.click("John", "Join"), **HUNTER | {"hp": "y"})
    assert "out of date" in (await refused(ghouls, ghouls.click_again("John", older))).private


async def test_a_form_whose_turn_has_passed_is_not_offered_again(ghouls):
    form = await behind_more("Move")[1](ghouls)
    await ghouls.gm("next")
    assert not (await refused(ghouls, ghouls.submit("Amy", form, feet="5"))).buttons
