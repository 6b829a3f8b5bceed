"""Group, secret, opposed and asked checks."""

import pytest

from rules import events as e
from rules import limits
from rules.commands.checks import yet_to_roll
from rules.dice import Mode
from tests.rules.table import AMY, DAVID, EVE, GM, HIGH, LOW, Table, c, duel, party


def results(table, kind=e.Checked):
    return {told.who.name: told.check.success for told in table.told(kind, public=True)}


def asked(table=None, **options):
    return (table or party(charm="+2")).do(c.MakeCheck("Charm", 12, ask=True, **options))


def answer(table, for_the_rest=False):
    return c.AnswerCheck(table.fight.group_checks[-1].token, for_the_rest)


def awaited(table):
    return [creature.name for creature in yet_to_roll(table.fight, table.fight.group_checks[-1])]


@pytest.mark.parametrize("who", ["party", "amy, dav"])
def test_each_of_a_group_rolls_with_their_own_modifier(who):
    table = party(charm="+2").do(c.MakeCheck("Charm", 12, creature=who), 5, 5, 5, 5)
    assert (results(table), table.outcome.secret) == ({"Amy": True, "David": False}, False)


def test_a_status_decides_for_its_bearer_alone():
    table = (
        party()
        .afflict("Amy", "Blinded")
        .do(c.MakeCheck("Awareness", 9, sense="sight", creature="party"), *HIGH)
    )
    assert results(table) == {"Amy": False, "David": True}


def test_a_secret_check_shows_players_nothing():
    table = party().do(c.MakeCheck("Awareness", 9, creature="party", secret=True), *HIGH, *LOW)
    assert [told.event.check.success for told in table.told(e.Secretly)] == [True, False]
    assert (table.outcome.secret, table.outcome.public_events) == (True, [])


@pytest.mark.parametrize(("faces", "wins"), [((5, 5), True), ((5, 4), False), ((4, 4), False)])
def test_an_opposed_check_needs_the_higher_total(faces, wins):
    table = party(charm="+2").do(c.MakeCheck("Charm", against="David"), *faces, 5, 6, by=AMY)
    assert results(table, e.Opposed) == {"Amy": wins}


def test_the_defender_rolls_once_against_everyone_with_the_attribute_given():
    table = party().start_next().horror("Ghoul", awareness="+3", dexterity="-5")
    table.do(c.MakeCheck("Dexterity", creature="party", against="Ghoul", defence="awr"), 7, 7, 7, 6, 5, 5)
    assert results(table, e.Opposed) == {"Amy": True, "David": False}


def test_a_defender_in_the_group_only_defends():
    table = party().do(c.MakeCheck("Charm", creature="party", against="David"), *HIGH, *LOW)
    assert results(table, e.Opposed) == {"Amy": True}


def test_a_horrors_side_of_an_opposed_check_is_not_shown():
    (defending,) = (
        duel().do(c.MakeCheck("Charm", against="Wraith"), *HIGH, *LOW, by=AMY).outcome.public_events
    )
    (trying,) = duel().do(c.MakeCheck("Charm", against="Amy"), *HIGH, *LOW).outcome.public_events
    assert (defending.check.rolled.total, defending.defence.rolled) == (19, None)
    assert (trying.check.rolled, trying.defence.rolled.total) == (None, 2)


def test_a_check_against_a_hidden_horror_is_secret():
    table = duel().horror("Lurker", hidden=True)
    table.do(c.MakeCheck("Awareness", creature="Amy", against="Lurker"), *HIGH, *LOW)
    assert (table.outcome.secret, table.outcome.public_events) == (True, [])


@pytest.mark.parametrize(
    ("options", "by", "saying"),
    [
        ({"creature": "party"}, AMY, "Only"),
        ({"secret": True}, AMY, "Overseer"),
        ({"ask": True}, AMY, "Overseer"),
        ({"against": "Wraith", "defence": "Strength"}, AMY, "Overseer"),
        ({"against": "Amy"}, AMY, "themselves"),
        ({"against": "Lurker"}, AMY, "no creature"),
        ({"against": "Rat"}, AMY, "defeated"),
        ({"against": "Wraith", "dt": 9}, AMY, "no DT"),
        ({"defence": "Strength"}, GM, "against"),
        ({"ask": True, "secret": True}, GM, "open"),
        ({"ask": True, "against": "Wraith"}, GM, "open"),
        ({"ask": True, "creature": "Wraith"}, GM, "Horror"),
    ],
)
def test_what_does_not_fit_is_refused_before_any_roll(options, by, saying):
    table = duel().hunter("David", pace=2).horror("Lurker", hidden=True).horror("Rat", pace=1).hit("Rat", 40)
    table.refuses(c.MakeCheck("Charm", **options), saying, by=by)


def test_asking_rolls_nothing_and_holds_nothing_up():
    table = asked(duel())
    assert (awaited(table), table.waiting, table.next().turn) == (["Amy"], [], "Amy")


def test_each_player_answers_once_for_their_own():
    table = asked()
    table.do(answer(table), 4, 6, by=AMY)
    made = table.fight.group_checks[0].answers[0]
    assert (made.faces, made.modifier, made.success, awaited(table)) == ((4, 6), 2, True, ["David"])
    for actor in (AMY, EVE, GM):
        table.refuses(answer(table), "no roll", by=actor)


def test_only_the_overseer_rolls_for_the_rest():
    table = asked()
    table.do(answer(table), *LOW, by=DAVID).refuses(answer(table, True), "Overseer", by=DAVID)
    assert (results(table.do(answer(table, True), *HIGH)), awaited(table)) == ({"Amy": True}, [])


def test_an_ally_with_no_player_is_the_overseers_to_roll():
    table = asked(duel().ally("Dog", pace=1), creature="party, Dog")
    assert results(table.do(answer(table), *HIGH)) == {"Dog": True}


def test_an_answer_follows_the_terms_asked_and_the_hunter_as_they_are_now():
    table = asked(sense="hearing").afflict("David", "Deafened").do(c.GiveFatigue())
    assert results(table.do(answer(table, True), 5, 5)) == {"Amy": False, "David": False}


@pytest.mark.parametrize("mode", list(Mode))
def test_an_answer_is_rolled_as_a_plain_check_would_be(mode):
    faces = (2, 9) if mode is Mode.NORMAL else (2, 9, 5, 5)
    table, plain = asked(roll=mode), party(charm="+2").do(c.MakeCheck("Charm", 12, mode), *faces, by=AMY)
    assert table.do(answer(table), *faces, by=AMY).told(e.Checked) == plain.told(e.Checked)


@pytest.mark.parametrize("loss", [c.Damage("David", "14"), c.Dismiss("David")])
def test_the_dead_and_the_departed_are_not_waited_for(loss):
    assert awaited(asked().do(loss)) == ["Amy"]


def test_an_asked_check_stays_open_as_fights_start_and_end():
    table = asked().start_next().end()
    assert results(table.do(answer(table), *HIGH, by=AMY)) == {"Amy": True}


def test_asking_has_limits():
    table = Table()
    for number in range(limits.ASKED_AT_ONCE + 1):
        table.hunter(f"Hunter {number}", by=GM)
    table.refuses(c.MakeCheck("Charm", ask=True), "creatures to ask")
    for dt in range(1, limits.OPEN_OFFERS + 2):
        table.do(c.MakeCheck("Charm", dt, creature="Hunter 0", ask=True))
    assert [check.dt for check in table.fight.group_checks] == list(range(2, limits.OPEN_OFFERS + 2))
