"""A fight from a file is checked beyond its types."""

import pytest

from rules import integrity
from rules.state import Ask, Phase, Prompt, Step
from tests.rules.table import duel


@pytest.mark.parametrize(
    ("part", "field", "value", "fault"),
    [
        ("Amy", "hp", 31, "HP out of bounds"),
        ("Amy", "marks", 1, "its HP rules out"),
        ("Amy", "name", "wraith", "share a name"),
        ("Amy", "name", "A, B", "usable name"),
        ("Amy", "id", 1, "ids"),
        ("Amy", "level", "99", "level"),
        ("Amy", "last_round", 5, "ahead of the round"),
        ("Amy", "charges_used", {"Hex": 1}, "damaged attack"),
        ("Wraith", "hidden", True, "hidden Horror has the turn"),
        ("Wraith", "player", 2, "belong to a player"),
        ("fight", "turn", None, "nobody's turn"),
        ("fight", "waiting", [Prompt(Ask.DEATH_ROLL, 2, "ff")], "cannot happen"),
        ("turn", "steps", [Step(Phase.CHECKS)], "stuck"),
    ],
)
def test_damage_to_a_fight_is_named(part, field, value, fault):
    table = duel()
    setattr({"fight": table.fight, "turn": table.fight.turn}.get(part) or table[part], field, value)
    assert fault in "; ".join(integrity.faults(table.fight))
