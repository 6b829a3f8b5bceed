"""What each button does, whose it is and what it is about."""

import pytest

from rules import commands as c
from rules import offers
from rules.refusal import Refusal
from rules.stats import Stats
from tests.rules.table import AMY, DAVID, HIGH, LOW, Table, downed, duel, last_action, strike

JOIN = ("join", c.Join(Stats()), None, "")
SKIP = ("skip", c.Skip(), None, "")


def buttons(table, *actions):
    return [
        (offer.action, offer.command, offer.owner and offer.owner.name, offer.subject)
        for offer in offers.offers(table.fight)
        if offer.action in actions or not actions
    ]


def keys(table, action):
    return [offer.key for offer in offers.offers(table.fight) if offer.action == action]


def asked_for_a_dt():
    return duel().next().afflict("Amy", "Mute").next()


def asked_to_resist():
    return duel(Table(players_roll_resistance=True)).afflict("Amy", "Mute").next().next()


def given_terms():
    return downed().hit("David", 14).do(c.SetTerms("Charm", 9, "A word"))


def busy_turn():
    """Amy's turn. She is Prone, has an axe, and David is Downed."""
    return downed().learn("Amy", "Axe", damage="3").afflict("Amy", "Prone").next()


def held():
    return duel().afflict("Amy", "Grappled").next()


def with_requests():
    table = duel().afflict("Amy", "Burning").do(c.Treat("Amy", "Burning", "Water"), by=AMY)
    return table.do(strike("Wraith", "Hex", status="Mute"), by=AMY)


@pytest.mark.parametrize(
    ("scene", "answers"),
    [
        (lambda: downed().hit("David", 1), [("death", c.DeathRoll("David"), "David", "David")]),
        (asked_for_a_dt, [("dt", c.EditStatus("Amy", "Mute"), "Amy", "Mute")]),
        (
            asked_to_resist,
            [("resist", c.Resist("Amy"), "Amy", "Mute"), ("decline", c.Resist("Amy", True), "Amy", "")],
        ),
        (lambda: downed().hit("David", 14), [("terms", c.SetTerms("", 0, "", "David"), "David", "David")]),
        (given_terms, [("final", c.FinalRoll("David"), "David", "David")]),
        (last_action, [("act", c.FinalAct("", "David"), "David", "David")]),
    ],
)
def test_a_wait_offers_its_answers_and_a_skip(scene, answers):
    table = scene()
    assert buttons(table) == [*answers, SKIP, JOIN]
    assert {offer.token for offer in offers.offers(table.fight)[:-1]} == {table.fight.waiting[0].token}


def test_each_hunter_has_one_button_for_all_the_rolls_that_they_owe():
    table = Table().hunter("David", hp=0).hunter("Amy", hp=0).hit("David, Amy", 1).hit("David", 1)
    assert [(action, owner) for action, _, owner, _ in buttons(table)] == [
        *[("death", "David"), ("death", "Amy")],
        *[("skip", None), ("begin", None), ("join", None)],
    ]


def test_one_creature_can_be_waited_on_for_two_things():
    table = downed().next().afflict("David", "Mute").do(c.Skip()).next().next().hit("David", 1)
    assert [action for action, *_ in buttons(table)] == ["dt", "death", "skip", "join"]


def test_before_begin_the_downed_can_roll_or_be_stabilized():
    assert buttons(Table().hunter("David", hp=0).horror("Lurker", hidden=True)) == [
        ("death", c.DeathRoll("David"), "David", "David"),
        ("stabilize", c.Stabilize("David"), None, "David"),
        ("begin", c.Begin(), None, ""),
        JOIN,
    ]


def test_before_begin_blocked_stabilizing_is_not_offered():
    table = Table(antihealing_blocks_stabilizing=True).hunter("David", hp=0)
    assert not buttons(table.afflict("David", "Antihealing").do(c.Skip()), "stabilize")


def test_a_hunters_turn_offers_all_that_they_can_do():
    assert buttons(busy_turn()) == [
        ("next", c.Next(), "Amy", ""),
        ("stabilize", c.Stabilize("David", helper="Amy"), "Amy", "David"),
        ("stand", c.Stand("Amy"), "Amy", ""),
        ("attack", c.MakeAttack("", "Axe", attacker="Amy"), "Amy", "Axe"),
        ("more", c.Command(), "Amy", ""),
        JOIN,
        ("strike", c.MakeAttack("", attacker="Amy"), "Amy", ""),
        ("damage", c.Damage("", "", source="Amy"), "Amy", ""),
        ("heal", c.Heal("", "", healer="Amy"), "Amy", ""),
        ("move", c.Move(0, "Amy"), "Amy", ""),
        ("check", c.MakeCheck("", creature="Amy"), "Amy", ""),
        ("treat", c.Treat("", "", ""), "Amy", ""),
        ("aid", c.Stabilize("", helper="Amy"), "Amy", ""),
    ]


def test_the_downed_are_offered_only_the_roll_that_ends_their_turn():
    assert buttons(downed().next().next()) == [("last", c.DeathRoll("David"), "David", ""), JOIN]


@pytest.mark.parametrize("scene", [busy_turn, held, duel, lambda: downed().next().next()])
def test_no_button_of_a_turn_serves_in_the_next_round(scene):
    table = scene()
    old, name = [offer.key for offer in offers.offers(table.fight) if offer.owner], table.turn
    table.next()
    while table.waiting or table.turn != name:
        table.do(c.Skip() if table.waiting else c.Next())
    new = [offer.key for offer in offers.offers(table.fight) if offer.owner]
    assert len(new) == len(old)
    assert {key.partition(":")[0] for key in set(old) & set(new)} <= {"stabilize"}


@pytest.mark.parametrize("action", ["join", "begin"])
def test_a_button_of_one_fight_does_not_serve_another(action):
    one, other = Table().hunter("Amy"), Table().hunter("Amy")
    other.fight.token = "ff"
    with pytest.raises(Refusal, match="out of date"):
        offers.claim(other.fight, AMY, *keys(one, action))


@pytest.mark.parametrize(
    ("name", "saved", "expected"),
    [
        ("Amy", False, ["attacks", "strike"]),
        ("Amy", True, ["attack", "strike"]),
        ("Wraith", False, ["attacks", "strike"]),
        ("Wraith", True, ["attacks", "lunge", "strike"]),
    ],
)
def test_one_attacks_button_stands_for_a_horrors_attacks_or_for_none(name, saved, expected):
    table = duel().next() if name == "Amy" else duel()
    if saved:
        table.learn(name, "Cut", damage="1")
    assert [action for action, *_ in buttons(table, "attacks", "attack", "lunge", "strike")] == expected


@pytest.mark.parametrize("action", ["attacks", "strike"])
def test_an_open_attack_is_blank_and_belongs_to_whoever_has_the_turn(action):
    table = duel()
    with pytest.raises(Refusal, match="Only the Overseer"):
        offers.claim(table.fight, AMY, *keys(table, action))
    (button,) = keys(table.next(), action)
    assert offers.claim(table.fight, AMY, button).command == c.MakeAttack("", attacker="Amy")
    with pytest.raises(Refusal, match="Only Amy's player"):
        offers.claim(table.fight, DAVID, button)


def test_an_attack_without_charges_is_not_offered():
    table = duel().next().learn("Amy", "Hex", damage="1", charges="1")
    assert buttons(table, "attack")
    assert not buttons(table.do(strike("Wraith", "Hex"), *LOW, by=AMY), "attack")


@pytest.mark.parametrize(("typed", "faces"), [({"damage": "1"}, LOW), ({"status": "Mute"}, ())])
def test_attacking_renews_the_saved_attacks_buttons_and_keeps_the_open_one(typed, faces):
    table = duel().next().learn("Amy", "Hex", **typed).learn("Amy", "Axe", damage="1")
    saved, blank = keys(table, "attack"), keys(table, "strike")
    table.do(strike("Wraith", "Hex"), *faces, by=AMY)
    assert (len({*saved, *keys(table, "attack")}), keys(table, "strike")) == (4, blank)


def test_escape_is_offered_to_the_held():
    assert buttons(held(), "escape") == [("escape", c.Escape("Amy"), "Amy", "")]


def test_stabilizing_is_offered_to_a_hunter_who_has_not_tried():
    table = downed().hunter("John", hp=0, pace=1)
    assert not buttons(table, "stabilize", "aid")
    assert len(set(keys(table.next(), "stabilize"))) == 2
    assert not buttons(table.do(c.Stabilize("David"), *LOW, by=AMY), "stabilize", "aid")


@pytest.mark.parametrize(("moved", "offered"), [(15, True), (16, False)])
def test_standing_is_offered_while_the_feet_left_pay_for_it(moved, offered):
    assert bool(buttons(duel().do(c.Move(moved)).afflict("Wraith", "Prone"), "stand")) is offered


def test_each_request_can_be_allowed_or_denied():
    table = with_requests()
    water, hex_ = (request.token for request in table.fight.requests)
    assert buttons(table)[:4] == [
        ("allow", c.Decide(water, True), None, "Amy's Burning"),
        ("deny", c.Decide(water, False), None, "Amy's Burning"),
        ("allow", c.Decide(hex_, True), None, "Amy's Hex"),
        ("deny", c.Decide(hex_, False), None, "Amy's Hex"),
    ]
    assert len({*keys(table, "allow"), *keys(table, "deny")}) == 4


def test_a_button_from_an_earlier_fall_is_out_of_date():
    table = Table().hunter("David", hp=0)
    before = keys(table, "death")
    assert keys(table.do(c.Heal("David", "1")).hit("David", 1), "death") != before


def test_each_step_of_a_final_stand_has_new_buttons():
    table = given_terms()
    first = keys(table, "skip")
    second = keys(table.do(c.SetTerms("Charm", 19, "A word")), "skip")
    assert first != second != keys(table.do(c.FinalRoll(), *HIGH), "skip")


def test_nobody_is_awaited_while_there_is_no_turn():
    tables = (Table().hunter("Amy"), duel().do(c.End()), duel().do(c.Remove("Wraith, Amy")))
    assert [offers.awaited(table.fight) for table in tables] == [{}, {}, {}]
    assert buttons(tables[-1]) == [JOIN]
