"""Every ceiling admits its own value and refuses the next."""

from contextlib import suppress

import msgspec
import pytest

from rules import dice, engine, limits
from rules.dice.undone import Dice
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.fight import Awaited, Fight, Prompt, Request
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from tests.rules.table import AMY, GM, Table, c, downed, duel, strike


def accepted(table, command, by=GM):
    with suppress(Refusal):
        outcome = engine.apply(table.fight, by, command, Dice(lambda _: 1), table.homebrew, 999)
        return msgspec.json.decode(msgspec.json.encode(outcome.fight), type=Fight) == outcome.fight
    return False


def dead():
    return downed().hit("David", 14)


def edit(field):
    return lambda number: c.Edit("Amy", Stats(**{field: number}))


@pytest.mark.parametrize(
    ("scene", "command", "low", "high"),
    [
        (duel, lambda n: c.AddStatus("Amy", "Mute", dt=n), 1, limits.NUMBER),
        (duel, lambda n: c.AddStatus("Amy", "Mute", turns=n), 1, limits.NUMBER),
        (duel, lambda n: c.AddStatus("Amy", "Burning", turns=n), 1, limits.NUMBER),
        (duel, lambda n: c.MakeCheck("Charm", n), 1, limits.NUMBER),
        (duel, lambda n: strike("Amy", dt=n, damage="1", resist="Charm"), 1, limits.NUMBER),
        (duel, lambda n: strike("Amy", bonus=n, damage="1"), -limits.MODIFIER, limits.MODIFIER),
        (downed, lambda n: c.Heal("David", "d4", n, "Amy"), 1, limits.NUMBER),
        (dead, lambda n: c.SetTerms("Charm", n, "A word"), 1, limits.NUMBER),
        (dead, lambda n: c.Revive("David", n), 1, 14),
        (lambda: Table().hunter("Amy"), c.Move, 1, limits.NUMBER),
        (Table, lambda n: c.SetRules({}, n), 0, limits.REMINDER_HOURS),
        (Table, lambda n: c.Join(Stats(name="It", max_hp=n)), 1, limits.HP),
        (duel, lambda n: c.Damage("Wraith", str(n)), 0, limits.HP),
        (duel, edit("max_hp"), 1, limits.HP),
        (duel, edit("ct"), 1, limits.NUMBER),
        (duel, edit("ht"), 1, limits.NUMBER),
        (duel, edit("speed"), 0, limits.NUMBER),
        (duel, edit("pace"), -limits.NUMBER, limits.NUMBER),
        (duel, edit("fatigue"), 0, limits.MODIFIER),
        (duel, edit("reactions"), 0, limits.MODIFIER),
        (duel, lambda n: c.Edit("Amy", Stats(name="x" * n)), 1, limits.NAME_LENGTH),
        (dead, lambda n: c.SetTerms("Charm", 9, "x" * n), 1, limits.NOTE_LENGTH),
    ],
)
def test_a_number_has_a_range_and_its_ends_can_be_saved(scene, command, low, high):
    table = scene()
    assert [accepted(table, command(n)) for n in (low - 1, low, high, high + 1)] == [False, True, True, False]


def test_a_count_of_horrors_is_at_least_one():
    Table().refuses(c.AddHorror(Stats(name="Rat", hp=1), count=0), "a count")


def test_a_title_has_a_length():
    assert engine.start(GM, "x" * limits.TITLE_LENGTH, Homebrew(), 1).fight.name == "x" * limits.TITLE_LENGTH
    with pytest.raises(Refusal, match="characters"):
        engine.start(GM, "x" * (limits.TITLE_LENGTH + 1), Homebrew(), 1)


def test_the_longest_name_has_room_for_a_number():
    name = "x" * limits.NAME_LENGTH
    table = Table().horror(name, count=100)
    assert table.hit(f"{name} 100", 1)[f"{name} 100"].hp == 39


def test_dice_have_a_length_and_a_count():
    assert dice.parse("1".ljust(limits.EXPRESSION_LENGTH))
    assert len(dice.parse(f"{limits.DICE - 1}d1 + d6 + 7")) == 3
    for typed in ("1".ljust(limits.EXPRESSION_LENGTH + 1), f"{limits.DICE}d6 + d6"):
        with pytest.raises(Refusal):
            dice.parse(typed)


def test_the_longest_amount_that_is_kept_reads_back():
    longest = (dice.Term(1, label="x" * (limits.EXPRESSION_LENGTH - 2)),)
    assert dice.respell(dice.spell_to_keep(longest)) == longest


def test_co_overseers():
    table = Table()
    for user in range(100, 100 + limits.CO_OVERSEERS):
        table.do(c.SetCoOverseer(user))
    table.refuses(c.SetCoOverseer(AMY.id), "limit")


def test_saved_attacks():
    table = Table().hunter("Amy")
    for number in range(limits.ABILITIES_PER_CREATURE):
        table.learn("Amy", f"Cut {number}", damage="1")
    table.refuses(c.Learn("Amy", AbilityText(name="Kick", damage="1")), "limit")


def test_rolls_waiting():
    table = downed()
    table.fight.waiting = [Prompt(Awaited.DEATH_ROLL, 1, f"f.{n}") for n in range(limits.WAITING - 1)]
    table.hit("David", 1).refuses(c.Damage("David", "1"), "Too many")


def test_requests_waiting():
    table = downed().afflict("Amy", "Mute").afflict("Amy", "Slowed")
    table.fight.requests = [Request(f"f.{n}", 1, "Prone") for n in range(limits.REQUESTS - 1)]
    table.do(c.Treat("Amy", "Mute", "Tea"), by=AMY).refuses(
        c.Treat("Amy", "Slowed", "Tea"), "Too many", by=AMY
    )


def test_hidden_horrors_have_room_of_their_own():
    Table().horror("Rat", count=limits.CREATURES, hidden=True).hunter("Amy").refuses(
        c.AddHorror(Stats(name="Bat", hp=1), hidden=True), "limit"
    )


def test_custom_statuses():
    hexed = Homebrew().define_status("Hex", "Cursed", "", "", [])
    others = (msgspec.structs.replace(hexed, name=f"Hex {n}") for n in range(limits.CUSTOM_STATUSES - 1))
    server = Homebrew(custom_statuses=tuple(others))
    server.define_status("Last", "Cursed", "", "", [])
    with pytest.raises(Refusal, match="limit"):
        server.define_status("More", "Cursed", "", "", [])


def test_custom_damage_types():
    names = [f"ooze {one}{two}" for one in "abcdefghij" for two in "abcdefghij"]
    Homebrew().set_damage_types(",".join(names[: limits.CUSTOM_DAMAGE_TYPES]))
    with pytest.raises(Refusal, match="limit"):
        Homebrew().set_damage_types(",".join(names[: limits.CUSTOM_DAMAGE_TYPES + 1]))
