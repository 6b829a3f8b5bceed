"""A saved attack changed for once, a fight that is won, a free roll's words, and copying."""

from collections.abc import Mapping
from typing import get_origin, get_type_hints

import msgspec
import pytest

from bot.ui import offers
from bot.ui.offers.offer import Press
from rules import dice, engine
from rules import events as e
from rules.dice import Mode
from rules.dice.undone import Dice
from rules.model.homebrew import Homebrew
from rules.model.sheet import Sheet
from tests.rules.table import AMY, GM, HIGH, LOW, Table, c, decide, downed, duel, strike, uncounted


def armed():
    return duel().learn("Amy", "Axe", damage="3", bonus=1)


def test_a_bonus_a_status_or_a_resistance_on_a_saved_attack_lasts_one_use():
    table = armed().next()
    saved = table["Amy"].abilities
    assert table.do(strike("Wraith", "AX", bonus=9), *LOW).told(e.Attacked)[0].rolled.modifier == 9
    assert table.do(strike("Wraith", "AX", status="Mute"), *HIGH).statuses("Wraith") == ["Mute"]
    assert table.do(strike("Wraith", "Axe", resist="Charm", dt=9), *LOW).told(e.Aimed)[0].check.attribute
    assert table["Amy"].abilities == saved
    table.refuses(strike("Wraith", "Axe", charges="2"), "Leave charges out")
    table.refuses(strike("Wraith", "Sword", bonus=2), "no saved attack")


def test_an_approval_outlasts_saving_the_same_attack_but_not_a_changed_one():
    hex_ = strike("Wraith", "Hex", damage="1", status="Mute")
    table = decide(uncounted().do(hex_, by=AMY), *LOW)
    assert not table.do(hex_, *LOW, by=AMY).fight.requests
    assert table.do(strike("Wraith", "Hex", damage="9", status="Mute"), by=AMY).fight.requests


@pytest.mark.parametrize(("allow", "lapsed"), [(True, "Its target is gone."), (False, "")])
def test_an_attack_allowed_after_its_target_fell_says_so(allow, lapsed):
    table = duel().next().do(strike("Wraith", status="Mute"), by=AMY).hit("Wraith", 40)
    assert decide(table, allow=allow).told(e.Decided)[0].lapsed == lapsed


def ending(table):
    return [offer.take(Press(True)) for offer in offers.every(table.fight) if offer.action == "end"]


def test_ending_is_offered_once_every_horror_in_view_is_defeated_and_nothing_is_awaited():
    table = duel().horror("Lurker", hidden=True).horror("Rat", pace=1)
    assert not ending(table.hit("Wraith", 40))
    (reminder,) = ending(table.hit("Rat", 40))
    assert "Lurker" in reminder.text
    choices = [offers.find(table.fight, button.click.offer) for button in reminder.buttons]
    assert [choice.take(Press(True)) for choice in choices] == [c.Reveal((table["Lurker"].id,)), c.End()]
    assert ending(duel().hit("Wraith", 40)) == [c.End()]
    assert not ending(table.hit("Amy", 30))
    assert not ending(Table().hunter("Amy").horror("Rat"))
    assert ending(Table().hunter("Amy").horror("Rat").hit("Rat", 40)) == [c.End()]


def test_the_dice_of_a_secret_command_are_kept_out_of_the_public_count():
    fight = duel().horror("Lurker", hidden=True).next().fight
    for target, shown in (("Wraith", [(6, 6)]), ("Lurker", [])):
        cup = Dice(lambda sides: sides)
        engine.apply(fight, GM, c.Damage(target, "d6"), cup, Homebrew(), 99)
        assert cup.shown == shown


@pytest.mark.parametrize(
    ("typed", "total", "labels", "comment"),
    [
        ("d8 slashing + d6 fire", 6, ["slashing", "fire"], ""),
        ("d8 slashing + d6 fire, I hope", 6, ["slashing", ""], "fire, I hope"),
        ("d8 range 30 - 60 ft", 3, [""], "range 30 - 60 ft"),
        ("d8 + 1 stealth", 4, ["", ""], "stealth"),
    ],
)
def test_a_free_roll_keeps_labels_and_leaves_a_comments_numbers_alone(typed, total, labels, comment):
    roll, said = dice.roll_freely(typed, lambda sides: 3, Mode.NORMAL)
    assert (roll.total, [part.term.label for part in roll.parts], said) == (total, labels, comment)


def test_a_typed_edge_and_a_chosen_setback_cancel():
    assert dice.roll_freely("2d10 edge", lambda sides: 3, Mode.SETBACK)[0].mode is Mode.NORMAL


# mypy lets nothing change a Mapping.
NEVER_CHANGED = {
    "saved",
    *(name for name, kind in get_type_hints(Sheet).items() if get_origin(kind) is Mapping),
}


def changeable(value):
    """Every object in a state that could be changed in place."""
    if isinstance(value, msgspec.Struct):
        parts = [getattr(value, field) for field in value.__struct_fields__ if field not in NEVER_CHANGED]
        mutable = not value.__struct_config__.frozen
    else:
        parts = (
            value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ()
        )
        mutable = isinstance(value, list | dict | set)
    return set().union({id(value)} if mutable else (), *map(changeable, parts))


def test_a_copy_of_a_fight_shares_nothing_that_can_change():
    fight = downed().do(c.Treat("David", "Prone", "A hand up"), by=AMY).hit("David", 1).fight
    assert fight.copy() == fight
    assert not changeable(fight.copy()) & changeable(fight)
