"""Who may do what."""

import pytest
from msgspec.structs import replace

from rules import authority, engine
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.creature import State
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from tests.rules.table import AMY, DAVID, EVE, GM, HIGH, HOLD, JOHN, LOW, Table, c, downed, duel


@pytest.mark.parametrize(
    "command",
    [
        c.Begin(),
        c.End(),
        c.Skip(),
        c.Rest(),
        c.Remove("Amy"),
        c.Reveal("Wraith"),
        c.Revive("David"),
        c.SetCoOverseer(AMY.id),
        c.HandOver(AMY.id),
        c.SetRules({}),
        c.Decide("1", True),
        c.AddHorror(Stats(name="Rat", hp=1)),
        c.AddAlly(Stats(name="Dog", hp=1)),
        c.AddStatus("Wraith", "Mute"),
        c.EditStatus("David", "Prone", dt=2),
        c.RemoveStatus("David", "Prone"),
        c.SetTerms("Charm", 2, "None"),
        c.Damage("Wraith", "1", status="Mute"),
        c.Damage("Amy", "1", spare=True),
        c.Heal("Wraith", "1"),
        c.Next("David"),
        c.Join(Stats(name="Twin", max_hp=5)),
        c.Join(Stats(name="John", max_hp=5), JOHN.id),
        c.Edit("Amy", Stats(hp=1)),
        c.Edit("Amy", Stats(name="Aimee", pace=30)),
        c.Edit("Amy", Stats(), JOHN.id),
        c.Edit("Wraith", Stats(name="Pet")),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_player_is_refused_what_is_the_overseers(command):
    downed().next().refuses(command, "Only the Overseer", by=AMY)


@pytest.mark.parametrize(
    "command",
    [
        c.Next(),
        c.Move(5, "Amy"),
        c.Stand("Amy"),
        c.Escape("Amy"),
        c.Resist("Amy"),
        c.DeathRoll("Amy"),
        c.MakeCheck("Charm", creature="Amy"),
        c.Edit("Amy", Stats(name="Aimee")),
        c.Damage("Wraith", "1", source="Amy"),
        c.Heal("David", "1", healer="Amy"),
        c.Stabilize("David", helper="Amy"),
        c.MakeAttack("Wraith", attacker="Amy"),
        c.Learn("Amy", AbilityText(damage="1")),
    ],
    ids=lambda command: type(command).__name__,
)
def test_nobody_acts_for_another_players_hunter(command):
    downed().next().refuses(command, "Only Amy's player", by=DAVID)


def test_a_bystander_is_told_to_join():
    duel().refuses(c.Damage("Wraith", "1"), "/join", by=EVE)
    duel().refuses(c.Heal("Amy", "1"), "/join", by=EVE)


def test_a_player_hits_horrors_and_their_own_hunter_only():
    table = downed().do(c.Damage("Wraith, Amy", "2"), by=AMY).do(c.Damage("David", "1"), by=DAVID)
    assert (table["Wraith"].hp, table["Amy"].hp, table.waiting) == (38, 28, ["death_roll:David"])
    table.forbids(c.Damage("Wraith, David", "1"), "David is neither")


def test_a_player_corrects_anything_before_begin_and_the_name_after():
    table = Table().hunter("Amy").do(c.Edit("Amy", Stats(hp=7, pace=3)), by=AMY).begin()
    assert table.do(c.Edit("Amy", Stats(name="Aimee")), by=AMY)["Aimee"].hp == 7


def test_with_two_hunters_the_default_is_the_one_whose_turn_it_is():
    table = Table().hunter("Amy", pace=1).hunter("Twin", pace=9, by=AMY)
    table.refuses(c.Move(5), "Amy or Twin", by=AMY)
    assert table.begin().do(c.Move(5), by=AMY)["Twin"].movement_left == 25


@pytest.mark.parametrize(
    ("status", "command"),
    [("Mute", c.Move(5)), ("Prone", c.Stand()), ("Grappled", c.Escape()), ("Mute", c.Stabilize("David"))],
)
def test_some_deeds_wait_for_ones_own_turn(status, command):
    downed().afflict("Amy", status).forbids(command, "not Amy's turn")


def test_the_overseer_can_allow_a_second_try():
    table = downed(Table(count_actions=False)).afflict("Amy", "Grappled").next()
    table.do(c.Escape(), *LOW, *LOW, by=AMY).refuses(c.Escape(), "one try", by=AMY)
    table.do(c.Stabilize("David"), *LOW, by=AMY).do(c.Stabilize("David"), *HIGH).do(c.Escape(), *HIGH, *LOW)
    assert (table["David"].hp, table.statuses("Amy")) == (1, [])


def test_a_helper_must_be_able_to_act():
    table = downed().afflict("Amy", "Stunned").next()
    table.forbids(c.Stabilize("David", "tools", "Amy"), "Stunned")
    table.refuses(c.Treat("David", "Prone", "I lift him"), "Stunned", by=AMY)


def test_only_the_overseer_calls_an_extra_death_roll():
    table = downed()
    table.refuses(c.DeathRoll(), "Only the Overseer", by=DAVID)
    assert table.do(c.DeathRoll(), *HOLD).turn == "Wraith"


@pytest.mark.parametrize("actor", [GM, replace(EVE, manages_channel=True)])
def test_a_fight_is_handed_over_by_its_overseer_or_a_channel_manager(actor):
    table = duel().do(c.HandOver(JOHN.id), by=actor)
    table.refuses(c.Next(), "Only the Overseer")
    assert table.do(c.Next(), by=JOHN).turn == "Amy"


def test_a_co_overseer_rules_until_removed_but_cannot_take_the_fight():
    table = duel().do(c.SetCoOverseer(EVE.id)).do(c.AddStatus("Amy", "Mute"), by=EVE)
    table.refuses(c.HandOver(EVE.id), "Only the Overseer", by=EVE)
    table.do(c.SetCoOverseer(EVE.id, remove=True)).refuses(c.Next(), "Only the Overseer", by=EVE)


def test_an_ally_is_played_by_its_player_and_defeated_at_zero():
    table = duel().do(c.AddAlly(Stats(name="Dog", hp=8, pace=15), JOHN.id)).next()
    table.do(c.Damage("Wraith", "3"), by=JOHN).refuses(c.Next(), "Dog's player", by=AMY)
    assert table.hit("Dog", 3).outcome.public_events[0].health.points == (5, 8)
    assert (table.hit("Dog", 5)["Dog"].state, table.waiting, table.turn) == (State.DEFEATED, [], "Amy")


def test_a_server_can_ask_a_role_of_whoever_starts_a_fight():
    server = Homebrew(overseer_role=77)
    with pytest.raises(Refusal, match="role"):
        engine.start(AMY, None, server, 1)
    assert engine.start(replace(AMY, roles=(77,)), "Crypt", server, 1).fight.overseer == AMY.id


def test_an_imported_fight_belongs_to_its_importer():
    fight = engine.adopt(JOHN, duel().do(c.SetCoOverseer(EVE.id)).fight, Homebrew(), 99, {}).fight
    assert (fight.overseer, fight.co_overseers, fight.round) == (JOHN.id, [], 1)


def test_settings_take_the_manage_server_permission():
    authority.require_manager(replace(AMY, manages_server=True))
    with pytest.raises(Refusal, match="Manage Server"):
        authority.require_manager(replace(AMY, manages_channel=True))


def test_importing_takes_the_overseers_role_unless_one_manages_the_server():
    fight, server = duel().fight, Homebrew(overseer_role=7)
    with pytest.raises(Refusal, match="role"):
        engine.adopt(AMY, fight, server, 99, {})
    assert engine.adopt(replace(AMY, manages_server=True), fight, server, 99, {}).fight.overseer == AMY.id


def test_importing_ones_own_fight_keeps_its_co_overseers():
    fight = Table().do(c.SetCoOverseer(JOHN.id)).fight
    assert engine.adopt(GM, fight, Homebrew(), 99, {}).fight.co_overseers == [JOHN.id]


def test_a_co_overseer_who_is_handed_the_fight_keeps_the_others():
    table = Table().do(c.SetCoOverseer(JOHN.id)).do(c.SetCoOverseer(EVE.id)).do(c.HandOver(JOHN.id))
    assert table.fight.co_overseers == [EVE.id]


def test_a_player_does_not_heal_a_horror_along_with_a_hunter():
    duel().refuses(c.Heal("Amy, Wraith", "1"), "help a Horror", by=AMY)


def test_a_player_neither_edits_an_ally_nor_gives_a_hunter_away():
    table = Table().hunter("Amy").ally("Dog", AMY)
    table.refuses(c.Edit("Dog", Stats(hp=1)), "Only the Overseer", by=AMY)
    table.refuses(c.Edit("Amy", Stats(), JOHN.id), "Only the Overseer", by=AMY)


def test_an_ally_is_no_first_hunter():
    assert duel().ally("Dog", JOHN, pace=1).hunter("John", pace=1)["John"].player == JOHN.id


def test_the_overseer_joins_for_a_player():
    assert Table().do(c.Join(Stats(name="Amy", max_hp=9), AMY.id))["Amy"].player == AMY.id


def test_a_hunter_lent_to_another_player_is_still_saved_for_its_owner():
    table = Table().hunter("Amy").do(c.Edit("Amy", Stats(), JOHN.id))
    assert (table["Amy"].player, table["Amy"].saved_by) == (JOHN.id, AMY.id)
