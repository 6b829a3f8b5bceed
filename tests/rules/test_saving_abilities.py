"""Saving and changing an ability."""

import pytest

from rules.input.ability_fields import AbilityText
from rules.model.ability import Cost
from tests.rules.table import c, duel


def saved(*revisions):
    table = duel()
    for typed in revisions:
        table.learn("Amy", "Art", **typed)
    (ability,) = table["Amy"].abilities
    return ability


def test_saving_again_changes_only_what_is_given():
    assert saved({"damage": "1d6", "range": "30"}, {"cost": "bonus"}) == saved(
        {"damage": "1d6", "range": "30", "cost": "bonus"}
    )


@pytest.mark.parametrize(
    ("option", "value"),
    [
        ("healing", "1"),
        ("barrier", "1"),
        ("status", "Mute"),
        ("removes", "Mute"),
        ("text", "Hup"),
        ("resist", "dex"),
        ("charges", "CM"),
        ("cost", "bonus"),
        ("effect", "stabilize"),
        ("needs", "voice"),
        ("range", "30"),
        ("area", "line 20"),
        ("material", "silver"),
    ],
)
def test_none_takes_an_option_away(option, value):
    having = {"damage": "1", option: value}
    assert saved(having) != saved(having, {option: "none"}) == saved({"damage": "1"})


@pytest.mark.parametrize(
    ("effect", "cost"),
    [("stabilize", Cost.ACTION), ("negate", Cost.REACTION), ("halve", Cost.REACTION), ("ward", Cost.FREE)],
)
def test_an_effect_has_its_own_cost(effect, cost):
    assert saved({"effect": effect}).cost is cost


@pytest.mark.parametrize("shape", ["line", "cube", "cone", "sphere"])
def test_range_and_area_are_feet(shape):
    ability = saved({"damage": "1", "range": "30 ft", "area": f"20 ft {shape.title()}"})
    assert (ability.range, ability.area) == (30, f"{shape} 20")


@pytest.mark.parametrize(
    ("typed", "saying"),
    [
        ({"effect": "negate", "damage": "1"}, "nothing else"),
        ({"effect": "halve", "cost": "action"}, "reaction"),
        ({"damage": "1", "turns": 2}, "status"),
        ({"damage": "1", "on_resist": "half"}, "resist"),
        ({"damage": "1", "resist": "dex", "automatic": True}, "automatic"),
        ({"healing": "1", "resist": "dex"}, "resisted"),
        ({"damage": "1", "range": "far"}, "feet"),
        ({"damage": "1", "area": "blob 5"}, "line 20"),
        ({"damage": "1", "area": "line"}, "line 20"),
    ],
)
def test_a_part_that_could_never_work_is_refused(typed, saying):
    duel().refuses(c.Learn("Amy", AbilityText(**typed)), saying)


@pytest.mark.parametrize(
    ("name", "typed", "needs"),
    [
        ("Amy", {"damage": "1"}, "weapon"),
        ("Amy", {"damage": "1", "charges": "1"}, "nothing"),
        ("Amy", {"damage": "1", "charges": "CM"}, "nothing"),
        ("Amy", {"damage": "1", "needs": "voice"}, "voice"),
        ("Amy", {"healing": "1"}, "nothing"),
        ("Wraith", {"damage": "1"}, "nothing"),
    ],
)
def test_a_hunters_damage_with_no_charges_needs_a_weapon(name, typed, needs):
    creature = duel().learn(name, "Art", **typed)[name]
    assert creature.needs(creature.abilities[0]) == needs
