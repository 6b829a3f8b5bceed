"""A fight from a file is checked beyond its types."""

import msgspec
import pytest

from rules import limits
from rules.attributes import Attribute
from rules.model import integrity
from rules.model.ability import Ability
from rules.model.creature import Creature
from rules.model.fight import AimedAbility, Awaited, Fight, FinalTerms, Phase, Prompt, Request, Turn, TurnStep
from rules.model.sheet import AppliedStatus, Kind
from rules.statuses.table import PRONE, Status
from tests.rules.table import duel

WRAITH, AMY, LURKER, DAVID, JOHN = range(1, 6)
TERMS = FinalTerms(Attribute.CHARM, 9, "A word")
CUT = Ability("Cut", "1")
FIGHT = duel().horror("Lurker", hidden=True).hunter("David", hp=0, pace=2).hunter("John", pace=1)
SAVED = msgspec.json.encode(FIGHT.afflict("Lurker", "Mute").hit("John", 30).fight)


def damaged(part, **changes):
    """The Wraith's turn. The Lurker is hidden and Mute, David is Downed, and John's Final Stand is open."""
    fight = msgspec.json.decode(SAVED, type=Fight)
    parts = {"fight": fight, "turn": fight.turn} | {creature.name: creature for creature in fight.creatures}
    for field, value in changes.items():
        setattr(parts[part], field, value)
    return fight


def faults(fight):
    return "; ".join(integrity.faults(fight))


@pytest.mark.parametrize(
    ("part", "changes", "fault"),
    [
        ("Amy", {"hp": 31}, "HP out of bounds"),
        ("David", {"max_hp": 0}, "HP out of bounds"),
        ("John", {"hp": 1}, "HP out of bounds"),
        ("Amy", {"marks": 1}, "its HP rules out"),
        ("Lurker", {"hp": 0}, "its HP rules out"),
        ("Amy", {"name": "wraith"}, "share a name"),
        *[("Amy", {"name": name}, "usable name") for name in ("A, B", "A\nB", "\u200d")],
        *[("Amy", {"id": number}, "ids") for number in (0, WRAITH, 6)],
        *[("Amy", {"level": level}, "level") for level in ("99", "19", "1/2")],
        ("Amy", {"fatigue": 100}, "modifier out of bounds"),
        ("Amy", {"modifiers": {Attribute.CHARM: -100}}, "modifier out of bounds"),
        ("Amy", {"last_round": 2}, "ahead of the round"),
        ("Amy", {"first_round": 3}, "ahead of the round"),
        ("Amy", {"charges_used": {"Hex": 1}}, "damaged attack"),
        ("Amy", {"approvals": {"Hex": 1}}, "damaged attack"),
        ("Amy", {"abilities": (CUT, CUT)}, "damaged attack"),
        ("Amy", {"abilities": (CUT, Ability("A, B", "1"))}, "damaged attack"),
        ("Amy", {"abilities": (Ability("Hex", "lots"),)}, "damaged attack"),
        ("Amy", {"abilities": (Ability("Hex", status=Status("A, B", "")),)}, "damaged attack"),
        ("Amy", {"statuses": [AppliedStatus(PRONE), AppliedStatus(PRONE)]}, "status twice"),
        ("Amy", {"statuses": [AppliedStatus(PRONE, source=9)]}, "damaged “Prone”"),
        ("Amy", {"statuses": [AppliedStatus(Status("Hex", "", tick="lots"))]}, "damaged “Hex”"),
        ("Amy", {"hidden": True, "stem": "Amy"}, "cannot be hidden"),
        ("Lurker", {"stem": ""}, "cannot be hidden"),
        ("Wraith", {"hidden": True}, "hidden Horror has the turn"),
        ("Wraith", {"player": 2}, "belong to a player"),
        ("Amy", {"is_copy": True}, "belong to a player"),
        ("Amy", {"kind": Kind.ALLY}, "belong to a player"),
        ("fight", {"turn": None, "waiting": []}, "nobody's turn"),
        ("fight", {"round": 0}, "nobody in play"),
        ("turn", {"creature": 9}, "nobody in play"),
        ("turn", {"steps": [TurnStep(Phase.CHECKS)]}, "stuck"),
        ("fight", {"turn": Turn(AMY, "f", steps=[TurnStep(Phase.NEXT_TURN)]), "waiting": []}, "stuck"),
        ("fight", {"requests": [Request("f", 9, "Mute")]}, "about nothing"),
        ("fight", {"requests": [Request("f", AMY, "Mute")]}, "about nothing"),
        ("fight", {"requests": [Request("f", LURKER, "Mute")]}, "about nothing"),
        (
            "fight",
            {"requests": [Request("f", AMY, "Mute", "", AimedAbility(Ability("Hex", "lots"), (1,)))]},
            "dice",
        ),
        ("fight", {"requests": [Request("f", DAVID, "Prone")] * 2}, "tokens"),
        ("Lurker", {"token": FIGHT.fight.waiting[0].token}, "tokens"),
    ],
)
def test_damage_to_a_fight_is_named(part, changes, fault):
    assert fault in faults(damaged(part, **changes))


@pytest.mark.parametrize(
    "prompt",
    [
        Prompt(Awaited.DEATH_ROLL, 9, "f"),
        Prompt(Awaited.DEATH_ROLL, AMY, "f"),
        Prompt(Awaited.DEATH_ROLL, DAVID, "f", "Prone"),
        Prompt(Awaited.THRESHOLD, LURKER, "f", "Mute"),
        Prompt(Awaited.THRESHOLD, AMY, "f", "Mute"),
        Prompt(Awaited.RESISTANCE, DAVID, "f", "Prone"),
        Prompt(Awaited.FINAL_TERMS, DAVID, "f"),
        Prompt(Awaited.FINAL_ROLL, JOHN, "f"),
        Prompt(Awaited.FINAL_ROLL, JOHN, "f", "Prone", terms=TERMS),
    ],
)
def test_a_wait_must_be_one_that_can_be_answered(prompt):
    assert "cannot happen" in faults(damaged("fight", waiting=[prompt]))


@pytest.mark.parametrize(
    ("part", "changes"),
    [("Amy", {"fatigue": limits.MODIFIER}), ("Amy", {"first_round": 2}), ("fight", {"turn": None})],
)
def test_what_play_can_reach_is_no_fault(part, changes):
    assert not faults(damaged(part, **changes))


@pytest.mark.parametrize(("in_view", "too_many"), [(limits.CREATURES, False), (limits.CREATURES + 1, True)])
def test_only_creatures_in_view_count_towards_the_limit(in_view, too_many):
    fight = damaged("fight", creatures=[FIGHT["Lurker"], *[FIGHT["Amy"]] * in_view])
    assert ("too many" in faults(fight)) is too_many


@pytest.mark.parametrize(
    ("part", "changes"),
    [
        *[("Amy", {"name": name}) for name in ("", "x" * (limits.NAME_LENGTH + 5))],
        *[("Amy", {"hp": hp}) for hp in (-1, limits.HP + 1)],
        *[("Amy", {"base_speed": feet}) for feet in (-1, limits.NUMBER + 1)],
        *[("Amy", {"pace": sign * (limits.NUMBER + 1)}) for sign in (-1, 1)],
        *[("Amy", {"turns": turns}) for turns in (-1, 10**15 + 1)],
        *[("Amy", {"player": user}) for user in (0, 2**63)],
        *[("Amy", {"marks": marks}) for marks in (-1, 3)],
        ("Amy", {"token": "a:b"}),
        ("Amy", {"stem": "x" * (limits.NOTE_LENGTH + 1)}),
        ("Amy", {"immune": ("fire",) * (2 * limits.CUSTOM_DAMAGE_TYPES + 1)}),
        ("Amy", {"abilities": (CUT,) * (limits.ABILITIES_PER_CREATURE + 1)}),
        ("Amy", {"statuses": [AppliedStatus(PRONE)] * (limits.STATUSES_PER_CREATURE + 2)}),
        ("Amy", {"totals": {"hp_trail": [1] * 33}}),
        ("Amy", {"totals": {"final_stand": "x" * (2 * limits.NOTE_LENGTH + 1)}}),
        ("turn", {"steps": [TurnStep(Phase.CHECK)] * (2 * limits.STATUSES_PER_CREATURE + 1)}),
        ("fight", {"name": "x" * (limits.TITLE_LENGTH + 1)}),
        *[("fight", {"reminder_hours": hours}) for hours in (-1, limits.REMINDER_HOURS + 1)],
        ("fight", {"co_overseers": [2] * (limits.CO_OVERSEERS + 1)}),
        ("fight", {"creatures": [FIGHT["Amy"]] * (2 * limits.CREATURES + 1)}),
        ("fight", {"waiting": [Prompt(Awaited.DEATH_ROLL, DAVID, "f")] * (limits.WAITING + 1)}),
        ("fight", {"requests": [Request("f", DAVID, "Prone")] * (limits.REQUESTS + limits.CREATURES + 1)}),
        *[
            ("fight", {"requests": [Request("f", AMY, "Mute", "", AimedAbility(CUT, (1,) * n))]})
            for n in (0, limits.CREATURES + 1)
        ],
    ],
)
def test_a_value_out_of_bounds_does_not_decode(part, changes):
    with pytest.raises(msgspec.ValidationError):
        msgspec.json.decode(msgspec.json.encode(damaged(part, **changes)), type=Fight)


@pytest.mark.parametrize(
    ("kind", "given", "defaults"),
    [
        (
            Creature,
            {"name": "Amy", "kind": "hunter", "max_hp": 9, "hp": 9, "id": 1, "token": "f"},
            {"hidden": False, "stem": ""}
            | dict.fromkeys(("marks", "turns", "first_round", "feet_spent", "reactions_used"), 0),
        ),
        (Prompt, {"kind": "threshold", "creature": 1, "token": "f"}, {"to_escape": False}),
        (AimedAbility, {"attack": {"name": "Cut"}, "targets": [1]}, {"mode": "normal"}),
        (Request, {"token": "f", "creature": 1, "status": "Mute"}, {"how": ""}),
        (TurnStep, {"phase": "checks"}, {"status": ""}),
    ],
)
def test_a_file_may_leave_a_default_out_or_spell_it(kind, given, defaults):
    assert msgspec.convert(given, kind) == msgspec.convert(given | defaults, kind)


def test_the_greatest_user_id_decodes():
    saved = msgspec.json.encode(damaged("fight", overseer=2**63 - 1))
    assert msgspec.json.decode(saved, type=Fight).overseer == 2**63 - 1
