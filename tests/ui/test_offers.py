"""The buttons that a fight offers: which, whose, and for how long."""

import gc

import pytest

from bot.ui import offers
from bot.ui.custom_ids import (
    CustomStatus,
    LogPage,
    OpenDetails,
    OpenLog,
    TakeOffer,
    TakeOfferAsOverseer,
    Undo,
    read_custom_id,
)
from bot.ui.offers.offer import Press
from rules.model.ability import Ability
from rules.refusal import Refusal
from tests.rules.table import (
    AMY,
    DAVID,
    GM,
    HIGH,
    HOLD,
    LOW,
    Table,
    c,
    downed,
    duel,
    last_action,
    party,
    strike,
)


def labels(table):
    return [offer.label for offer in offers.shown(table.fight)]


def actions(table, *among):
    return [offer.action for offer in offers.every(table.fight) if offer.action in among or not among]


def ids(table, action):
    return [offer.id for offer in offers.every(table.fight) if offer.action == action]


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


def won():
    return Table().hunter("Amy").horror("Ghoul", level="1").hit("Ghoul", 40).end()


def with_requests():
    table = duel().next().afflict("Amy", "Burning").do(c.Treat("Amy", "Burning", "Water"), by=AMY)
    return table.do(strike("Wraith", "Hex", status="Mute"), by=AMY)


@pytest.mark.parametrize(
    ("scene", "answers", "awaited"),
    [
        (lambda: downed().hit("David", 1), ["Death roll: David"], DAVID),
        (asked_for_a_dt, ["Set DT: Mute"], GM),
        (asked_to_resist, ["Resist Mute", "Decline"], AMY),
        (lambda: downed().hit("David", 14), ["Set terms: David"], GM),
        (given_terms, ["Final roll: David"], DAVID),
        (last_action, ["Attack", "Heal", "Last action in words: David"], DAVID),
    ],
)
def test_a_wait_offers_its_answers_and_a_skip(scene, answers, awaited):
    table = scene()
    assert labels(table) == [*answers, "Skip", "Join"]
    assert list(table.fight.awaited_users().values()) == [awaited.id]


@pytest.mark.parametrize(
    ("scene", "expected"),
    [
        (lambda: Table().horror("Lurker", hidden=True), "join"),
        (lambda: Table().hunter("David", hp=0), "death stabilize join begin sitout"),
        (lambda: Table().hunter("David", hp=0).hunter("Amy", hp=0).hit("David, Amy", 1).hit("David", 1),
         "death death skip join begin sitout negate halve"),
        (lambda: downed().next().afflict("David", "Mute").do(c.Skip()).next().next().hit("David", 1),
         "dt death skip join negate halve"),
        (busy_turn, "next stabilize stand attack more join edge strike damage heal move check treat aid"),
        (duel, "next attacks more join edge strike damage heal move sprint check treat"),
        (held, "next escape attacks more join strike damage heal move check treat"),
        (lambda: downed().next().next(), "last join"),
        (lambda: duel().afflict("Amy", "Stunned").next(), "next join"),
        (lambda: duel().do(c.Remove("Wraith, Amy")), "join"),
        (party, ""),
        (lambda: downed().end(), "stabilize round"),
        (lambda: downed().end().do(c.PassRound()), "death skip"),
        (won, "award"),
    ],
)  # fmt: skip
def test_all_that_can_be_done_is_offered(scene, expected):
    offered = actions(scene())
    offered.remove("amend")  # the Overseer's panel, which always stands
    assert offered == expected.split()


@pytest.mark.parametrize(
    ("scene", "action"),
    [
        (lambda: held().afflict("Amy", "Prone"), "stand"),
        (lambda: duel().do(c.Move(16)).afflict("Wraith", "Prone"), "stand"),
        (lambda: held().do(c.Escape(), *LOW, *HIGH), "escape"),
        (downed, "stabilize"),
        (lambda: downed().next().do(c.Stabilize("David"), *LOW, by=AMY), "stabilize"),
        (
            lambda: (
                downed(Table(antihealing_blocks_stabilizing=True))
                .afflict("David", "Antihealing")
                .do(c.Skip())
                .next()
            ),
            "aid",
        ),
        (lambda: duel().next().do(strike("Wraith", "Hex", damage="1", charges="1"), *LOW), "attack"),
    ],
)
def test_what_would_be_refused_is_not_offered(scene, action):
    assert not actions(scene(), action)


@pytest.mark.parametrize(
    ("scene", "action", "actor", "faces"),
    [
        (lambda: Table().hunter("Amy", pace=1), "begin", GM, ()),
        (lambda: Table().hunter("Amy", pace=1).begin(), "next", AMY, ()),
        (lambda: Table().hunter("David", hp=0), "death", DAVID, HOLD),
        (lambda: Table().hunter("David", hp=0).hunter("Amy"), "stabilize", AMY, LOW),
        (lambda: downed().hit("David", 1).hit("David", 1), "death", DAVID, HOLD),
        (lambda: downed().hit("David", 1).hit("David", 1), "skip", GM, ()),
        (lambda: downed().next().next(), "last", DAVID, HOLD),
        (lambda: downed().next(), "stabilize", AMY, LOW),
        (held, "escape", AMY, (*LOW, *HIGH)),
        (lambda: duel().do(c.Move(15)).afflict("Wraith", "Prone"), "stand", GM, ()),
        (given_terms, "final", DAVID, HIGH),
        (asked_to_resist, "resist", AMY, HIGH),
        (asked_to_resist, "decline", AMY, ()),
        (with_requests, "allow", GM, ()),
        (with_requests, "deny", GM, ()),
        (lambda: party().afflict("Amy", "Bleeding"), "round", GM, (1,)),
        (lambda: downed().end().do(c.PassRound()), "death", DAVID, HOLD),
        (won, "award", GM, ()),
    ],
)
def test_a_second_click_is_out_of_date(scene, action, actor, faces):
    table = scene()
    button = ids(table, action)[0]
    table.do(offers.find(table.fight, button).take(Press(actor is GM)), *faces, by=actor)
    assert offers.find(table.fight, button) is None


@pytest.mark.parametrize(
    ("scene", "action", "owner"),
    [(lambda: downed().hit("David", 1), "death", "David"), (duel, "strike", "Wraith")],
)
def test_a_button_knows_whose_it_is(scene, action, owner):
    table = scene()
    assert offers.find(table.fight, *ids(table, action)).owner.name == owner


def test_a_turn_that_is_played_again_has_new_buttons():
    table = duel()
    before, first = table.fight, ids(table.next(), "next")
    table.fight = before
    assert ids(table.next(), "next") != first


@pytest.mark.parametrize("scene", [busy_turn, held, duel, lambda: downed().next().next()])
def test_no_button_of_a_turn_serves_in_the_next_round(scene):
    table = scene()
    old, name = [offer.id for offer in offers.every(table.fight) if offer.owner], table.turn
    table.next()
    while table.waiting or table.turn != name:
        table.do(c.Skip() if table.waiting else c.Next())
    new = [offer.id for offer in offers.every(table.fight) if offer.owner]
    assert len(new) == len(old)
    assert {key.partition(":")[0] for key in set(old) & set(new)} <= {"stabilize"}


@pytest.mark.parametrize("action", ["join", "begin", "sitout"])
def test_a_button_of_one_fight_does_not_serve_another(action):
    one, other = Table().hunter("Amy"), Table().hunter("Amy")
    other.fight.token = "ff"
    assert offers.find(other.fight, *ids(one, action)) is None


@pytest.mark.parametrize(("name", "shown"), [("Amy", "Cut"), ("Wraith", "Attack")])
def test_only_a_horrors_attacks_wait_behind_one_button(name, shown):
    table = duel().next() if name == "Amy" else duel()
    assert labels(table.learn(name, "Cut", damage="1")) == ["End turn", shown, "More…", "Join"]


@pytest.mark.parametrize(("typed", "faces"), [({"damage": "1"}, LOW), ({"status": "Mute"}, ())])
def test_attacking_renews_the_saved_attacks_buttons_and_keeps_the_open_one(typed, faces):
    table = (
        duel(Table(count_actions=False)).next().learn("Amy", "Hex", **typed).learn("Amy", "Axe", damage="1")
    )
    saved, blank = ids(table, "attack"), ids(table, "strike")
    table.do(strike("Wraith", "Hex"), *faces, by=AMY)
    assert (len({*saved, *ids(table, "attack")}), ids(table, "strike")) == (4, blank)


def test_a_button_from_an_earlier_fall_is_out_of_date():
    table = Table().hunter("David", hp=0)
    before = ids(table, "death")
    assert ids(table.do(c.Heal("David", "1")).hit("David", 1), "death") != before


def test_each_step_of_a_final_stand_has_new_buttons():
    table = given_terms()
    first = ids(table, "skip")
    second = ids(table.do(c.SetTerms("Charm", 19, "A word")), "skip")
    assert first != second != ids(table.do(c.FinalRoll(), *HIGH), "skip")


def test_nobody_is_awaited_while_there_is_no_turn():
    tables = (Table().hunter("Amy"), duel().do(c.End()), duel().do(c.Remove("Wraith, Amy")))
    assert [table.fight.awaited_users() for table in tables] == [{}, {}, {}]


@pytest.mark.parametrize(
    ("custom_id", "click"),
    [
        ("undo:12", Undo(12)),
        ("log:", OpenLog()),
        ("log:mine", OpenLog("mine")),
        ("details:", OpenDetails()),
        ("for:next:1f.2", TakeOfferAsOverseer("next:1f.2")),
        ("attack:1f.2.a.0|9c", TakeOffer("attack:1f.2.a.0", "9c")),
        ("custom:Hex: the second", CustomStatus("Hex: the second")),
        ("logpage:3:1:older:7:0:5", LogPage(3, True, "older", 7, table=5)),
    ],
)
def test_a_custom_id_keeps_its_meaning(custom_id, click):
    assert (read_custom_id(custom_id), click.custom_id) == (click, custom_id)


def test_a_log_button_from_before_parties_still_reads():
    assert read_custom_id("logpage:3:1:older:7:0") == LogPage(3, True, "older", 7)


def test_an_award_is_on_no_public_message():
    assert (labels(won()), labels(won().start_next())) == ([], ["Join", "Begin", "Sit out"])


def test_sit_out_means_the_players_own_hunter():
    table = party().start_next()
    offer = offers.find(table.fight, *ids(table, "sitout"))
    assert offer.take(Press(False, user=DAVID.id)) == c.SitOut((table["David"].id,))
    with pytest.raises(Refusal, match="no Hunter"):
        offer.take(Press(False, user=99))


def test_offers_leave_no_fight_for_the_cycle_collector():
    table = duel()
    table.fight.current.abilities = (Ability("Axe", "1d6"),)
    gc.collect()
    gc.disable()
    try:
        assert "Axe" in [offer.label for offer in offers.every(table.fight)]
        assert gc.collect() == 0
    finally:
        gc.enable()
