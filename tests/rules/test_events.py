"""What each command reports, in order and in full."""

import pytest
from msgspec.structs import replace

from rules import engine
from rules import events as e
from rules.attributes import Attribute
from rules.dice import PAIR, Part, Roll, Term
from rules.input.ability_fields import AbilityText
from rules.model.ability import Ability
from rules.model.creature import State
from rules.model.fight import Awaited, FinalTerms
from rules.model.homebrew import Homebrew, HorrorHp, HouseRules
from rules.visibility import views
from rules.visibility.views import Check, CheckRoll, Health, HpChange, Numbers, StatusView, Threshold
from tests.rules.table import (
    AMY,
    DAVID,
    GM,
    HIGH,
    HOLD,
    JOHN,
    LOW,
    MARK,
    Table,
    c,
    decide,
    downed,
    duel,
    last_action,
    strike,
)

STRENGTH = Attribute.STRENGTH
status = Homebrew().status


def mention(table, name):
    creature = table[name]
    return views.Mention(creature.id, name, creature.kind, creature.key, creature.hidden)


def pair(*faces):
    return Roll((Part(PAIR[0], faces, sum(faces)),), sum(faces))


def throw(*faces, modifier=0, secret=False):
    return CheckRoll(pair(*faces), modifier, secret)


def flat(amount):
    return Roll((Part(Term(amount), (), amount),), amount)


def hp(points, most=30):
    return Health((points, most), None, HorrorHp.EXACT)


def story(table):
    return table.outcome.events


def kinds(table):
    return [type(event) for event in story(table)]


@pytest.mark.parametrize(("typed", "name"), [(None, "Encounter"), (" The  Crypt", "The Crypt")])
def test_starting(typed, name):
    outcome = engine.start(GM, typed, Homebrew(), 1)
    assert (outcome.fight.name, outcome.events) == (name, [e.Started(name, GM.id, imported=False)])


def test_importing_is_told_and_its_file_is_secret():
    outcome = engine.adopt(JOHN, Table().horror("Rat").fight, Homebrew(), 99, {})
    assert (outcome.events, outcome.secret) == ([e.Started("Encounter", JOHN.id, imported=True)], True)


@pytest.mark.parametrize(
    ("command", "event"),
    [
        (c.HandOver(JOHN.id), e.HandedOver(JOHN.id)),
        (c.SetCoOverseer(AMY.id), e.CoOverseerSet(AMY.id, False)),
        (c.SetCoOverseer(JOHN.id, remove=True), e.CoOverseerSet(JOHN.id, True)),
        (c.SetRules({}), e.RulesSet(HouseRules(), 0, (HouseRules(), 0))),
        (
            c.SetRules({"horror_hp": HorrorHp.EXACT}, 1.5),
            e.RulesSet(HouseRules(horror_hp="exact"), 1.5, (HouseRules(), 0)),
        ),
    ],
)
def test_changing_who_runs_the_fight_and_how(command, event):
    assert story(Table().do(c.SetCoOverseer(JOHN.id)).do(command)) == [event]


def test_the_end_sums_up_and_says_who_ails():
    table = downed().horror("Lurker", hidden=True).do(c.End())
    ended, unseen, ailing = story(table)
    assert [who.name for who in unseen.horrors] == ["Lurker"]
    assert (ended.name, ended.rounds) == ("Encounter", 1)
    assert ended.standings[0] == e.Standing(
        mention(table, "David"), State.DOWNED, hp(0, 14), table["David"].totals
    )
    assert [standing.who.name for standing in ended.standings] == ["David", "Wraith", "Amy", "Lurker"]
    assert ailing == e.Ailing((views.creature_view(table.fight, table["David"]),))


def test_joining_and_being_revealed():
    table = Table().horror("Lurker", hidden=True).hunter("Amy")
    amy = mention(table, "Amy")
    assert story(table) == [
        e.Joined(amy, views.CreatureView(amy, State.UP, hp(30), 0, (), Numbers(table["Amy"])))
    ]
    assert table.do(c.Reveal("Lurker")).told(e.Joined)[0].who == mention(table, "Lurker")


def test_a_hunter_who_joins_at_zero_is_downed():
    table = Table().hunter("David", hp=0)
    assert (story(table)[1:], table.statuses("David")) == ([e.Downed(mention(table, "David"))], ["Prone"])


def test_leaving():
    table = duel()
    amy = mention(table, "Amy")
    assert story(table.do(c.Remove("Amy"))) == [e.Removed(amy)]


@pytest.mark.parametrize(
    ("stats", "told"),
    [
        ({"name": "Dave"}, [e.Renamed]),
        ({"name": "Dave", "ht": 9}, [e.Renamed, e.Corrected]),
        ({"name": "David"}, [e.Corrected]),
        ({"hp": 0}, [e.Corrected]),
        ({"hp": 3}, [e.Corrected, e.Woke]),
    ],
)
def test_a_correction_tells_only_what_changed(stats, told):
    table = downed().edit("David", **stats)
    assert kinds(table) == told
    assert {event.who for event in story(table)} == {mention(table, stats.get("name", "David"))}
    assert all(event.old_name == "David" for event in table.told(e.Renamed))


@pytest.mark.parametrize(("name", "aside"), [("Amy", False), ("Wraith", True)])
def test_a_saved_attack_is_told_and_a_horrors_only_to_the_overseer(name, aside):
    table = duel()
    for remove in (False, True):
        outcome = table.do(c.Learn(name, AbilityText(name="Cut", damage="2"), remove)).outcome
        told = [e.Learned(mention(table, name), Ability("Cut", "2"), remove)]
        assert (outcome.events, outcome.public_events) == (told, [] if aside else told)


def test_resting():
    table = duel(hp=3, fatigue=2).do(c.Rest())
    assert story(table) == [e.Rested(mention(table, "Amy"), hp(30), 1)]


def test_beginning_rolls_pace_for_those_in_view_and_opens_round_one():
    table = Table().horror("Lurker", hidden=True).hunter("Amy", dexterity="+2").begin(3, 4)
    amy, card = mention(table, "Amy"), views.creature_view(table.fight, table["Amy"])
    assert story(table) == [
        e.PaceRolled(amy, throw(3, 4, modifier=2)),
        e.RoundBegan(1, (amy,)),
        e.TurnBegan(amy, 1, card),
    ]


def test_a_turns_ending_is_told_before_its_steps():
    table = duel().afflict("Amy", "Mute", dt=12).next().next(6, 6)
    amy, check = mention(table, "Amy"), Check(Attribute.CHARM, throw(6, 6), Threshold(12), True, False)
    assert story(table)[:2] == [e.TurnEnding(amy), e.Resisted(amy, "Mute", check)]
    assert story(table)[2] == e.RoundBegan(2, ())


def test_a_turns_ending_is_told_once_though_it_waits():
    table = downed().next().next().next()
    assert table.outcome.public_events == [e.TurnEnding(mention(table, "David"))]
    assert kinds(table.death_roll(*HOLD)) == [e.DeathRolled, e.RoundBegan, e.TurnBegan]


def test_a_death_roll_that_ends_the_turn_tells_of_the_ending_first():
    assert kinds(downed().next().next().death_roll(*HOLD))[:2] == [e.TurnEnding, e.DeathRolled]


def test_a_turn_cut_short_has_no_ending():
    table = duel().hit("Wraith", 40)
    assert kinds(table) == [e.Damaged, e.Defeated, e.TurnBegan]
    assert kinds(table.do(c.Remove("Amy"))) == [e.Removed, e.NobodyLeft]


def test_skipping_and_declining():
    table = downed().hit("David", 1).do(c.Skip())
    assert story(table) == [e.Skipped(mention(table, "David"), Awaited.DEATH_ROLL, False)]
    table = duel(Table(players_roll_resistance=True)).afflict("Amy", "Mute").next().next()
    assert story(table.do(c.Resist("Amy", True)))[0] == e.Skipped(
        mention(table, "Amy"), Awaited.RESISTANCE, True
    )


def test_damage_names_its_dealer():
    table = duel().hit("Amy", 4)
    assert story(table) == [
        e.Damaged(
            mention(table, "Amy"),
            flat(4),
            4,
            HpChange(4, (), False),
            hp(26),
            "",
            mention(table, "Wraith"),
            "",
        )
    ]


def test_damage_names_the_defences_that_changed_it():
    table = duel(resistant="fire", vulnerable="cold", immune="toxic")
    (damaged,) = story(table.hit("Amy", "4 fire + 1 cold + 9 toxic + 1 blast + 1 true"))
    assert damaged.change == HpChange(6, ("resists fire", "vulnerable to cold", "immune to toxic"), False)


def test_damage_names_the_status_that_stopped_it():
    (damaged,) = story(duel().afflict("Amy", "Incorporeal").hit("Amy", "3 fire + 4 impact"))
    assert (damaged.change, damaged.stopped_by) == (HpChange(3, (), False), "Incorporeal")


def test_healing_tells_what_it_came_to():
    table = duel(hp=20)
    for amount, healed, now in ((4, 4, 24), (9, 6, 30)):
        table.do(c.Heal("Amy", str(amount)))
        assert story(table) == [
            e.Healed(
                mention(table, "Amy"),
                flat(amount),
                amount,
                HpChange(healed, (), False),
                hp(now),
                "",
                None,
                False,
                "",
            )
        ]
    assert (
        table.afflict("Amy", "Antihealing").do(c.Heal("Amy", "1")).told(e.Healed)[0].stopped_by
        == "Antihealing"
    )


def test_an_item_tells_its_check_the_healing_and_the_waking():
    table = downed().next().do(c.Heal("David", "Bandage", item_dt=12), 4, *LOW, by=AMY)
    checked, healed, woke = story(table)
    check = Check(Attribute.INTELLECT, throw(*LOW, modifier=2), Threshold(12), False)
    assert (checked, woke) == (e.Checked(mention(table, "Amy"), check), e.Woke(mention(table, "David")))
    assert (healed.change.amount, healed.halved) == (2, True)


@pytest.mark.parametrize(("faces", "held", "marks"), [(HOLD, True, 1), (MARK, False, 2)])
def test_a_death_roll(faces, held, marks):
    table = downed(marks=1).do(c.DeathRoll("David"), *faces)
    assert story(table) == [e.DeathRolled(mention(table, "David"), pair(*faces), held, marks)]


def test_a_death_tells_whether_it_came_at_once():
    slow, sudden = downed(marks=2).do(c.DeathRoll("David"), *MARK), downed().hit("David", 14)
    assert story(slow)[1:] == [e.Died(mention(slow, "David"), False)]
    assert story(sudden)[1:] == [e.Died(mention(sudden, "David"), True)]
    assert story(sudden.do(c.Revive("David", 3))) == [e.Revived(mention(sudden, "David"), hp(3, 14))]


def test_stabilizing_names_the_helper_and_the_means():
    table = downed().next().do(c.Stabilize("David", "tools"), by=AMY)
    assert story(table) == [e.StabilizeTried(mention(table, "David"), mention(table, "Amy"), "tools", None)]


def test_a_final_stand_step_by_step():
    table = downed().hit("David", 14).do(c.SetTerms("str", 10, "One arm"))
    david = mention(table, "David")
    assert story(table) == [e.TermsSet(david, FinalTerms(STRENGTH, 10, "One arm"))]
    check = Check(STRENGTH, throw(10, 10), Threshold(10), True, critical=True)
    assert story(table.do(c.FinalRoll(), 10, 10)) == [e.FinalRolled(david, check)]
    assert story(table.do(c.FinalAct(" Burns\nthe map"))) == [e.FinalActed(david, "Burns the map")]


@pytest.mark.parametrize(
    ("command", "action"),
    [
        (c.Damage("Wraith, Lurker", "1", source="David"), "A last blow at Wraith."),
        (c.Damage("Lurker", "1", source="David"), "A last blow at the dark."),
    ],
)
def test_a_final_action_names_only_targets_in_view(command, action):
    assert last_action().horror("Lurker", hidden=True).do(command).told(e.FinalActed)[0].action == action


def test_a_status_applied_changed_and_removed():
    table = duel().afflict("Amy", "Burning")
    amy, wraith = mention(table, "Amy"), mention(table, "Wraith")
    assert story(table) == [
        e.StatusApplied(amy, StatusView(status("Burning"), wraith, Threshold(13, "DT", True), 3, None), False)
    ]
    table.do(c.EditStatus("Amy", "Burning", turns=2))
    shorter = replace(status("Burning"), turns=2)
    assert story(table) == [
        e.StatusApplied(amy, StatusView(shorter, wraith, Threshold(13, "DT", True), 2, None), True)
    ]
    assert story(table.do(c.RemoveStatus("Amy", "burn", " Rain\n"))) == [
        e.StatusEnded(amy, "Burning", "Rain")
    ]


def test_the_fall_of_the_unconscious_is_told_and_a_second_fall_is_none():
    table = duel().afflict("Amy", "Unconscious")
    assert [event.applied.status.name for event in story(table)] == ["Unconscious", "Prone"]
    assert story(table.afflict("Amy", "Prone")) == [
        e.StatusIgnored(mention(table, "Amy"), "Prone", "already Prone")
    ]


def test_a_status_tells_how_many_turns_it_has_left():
    table = duel().next().afflict("Amy", "Stunned", turns=2)
    left = [story(table)[0].applied.turns_left]
    left += [table.next().next().told(e.StatusRecalled)[0].applied.turns_left for _ in range(2)]
    assert left == [2, 1, 0]


def test_a_struggle_tells_both_rolls():
    table = duel(fatigue=1).edit("Wraith", fatigue=2).afflict("Amy", "Grappled").next()
    table.do(c.Escape("Amy"), 10, 10, *LOW)
    check, hold = (
        Check(STRENGTH, throw(10, 10, modifier=-1), None, True, True),
        throw(*LOW, modifier=-2, secret=True),
    )
    assert story(table) == [e.EscapeRolled(mention(table, "Amy"), check, mention(table, "Wraith"), hold)]


def test_an_escape_that_waits_for_a_dt_is_straining_until_it_is_rolled():
    table = duel().next().afflict("Amy", "Grappled").do(c.Escape(), by=AMY)
    amy = mention(table, "Amy")
    assert table.outcome.public_events == [e.EscapeAwaited(amy)]
    table.do(c.EditStatus("Amy", "Grappled", dt=12), *LOW)
    check = Check(STRENGTH, throw(*LOW), Threshold(12), False)
    assert (story(table)[1:], table.waiting) == ([e.EscapeRolled(amy, check, None, None)], [])


@pytest.mark.parametrize(("options", "faces"), [({"dt": 12}, LOW), ({"source": "John"}, LOW + HIGH)])
def test_an_escape_that_can_be_rolled_at_once_is_not_straining(options, faces):
    table = duel().hunter("John", pace=1).next().afflict("Amy", "Grappled", **options)
    assert kinds(table.do(c.Escape(), *faces, by=AMY)) == [e.EscapeRolled]


@pytest.mark.parametrize("begun", [False, True])
def test_moving_tells_what_is_left_once_feet_are_counted(begun):
    table = duel().next() if begun else Table().hunter("Amy")
    table.afflict("Amy", "Prone")
    for command, kind, feet in ((c.Stand(), e.Stood, ()), (c.Move(5), e.Moved, (5,))):
        table.do(command, by=AMY)
        assert story(table) == [kind(mention(table, "Amy"), *feet, Numbers(table["Amy"]) if begun else None)]


def test_a_check_that_a_status_decides_names_it():
    table = duel().afflict("Amy", "Blinded").do(c.MakeCheck("awr", 5, sense="sight"), by=AMY)
    check = Check(Attribute.AWARENESS, None, Threshold(5), False, False, "Blinded")
    assert story(table) == [e.Checked(mention(table, "Amy"), check)]


def test_an_attack_tells_its_roll_then_each_aim_then_the_damage():
    table = downed().do(strike("Amy, David", "Claw", damage="1"), *LOW)
    wraith = mention(table, "Wraith")
    assert story(table)[:3] == [
        e.Attacked(wraith, "Claw", throw(*LOW, secret=True), False, False),
        e.Aimed(mention(table, "Amy"), Check(None, None, Threshold(10, "HT"), False, False, ""), False),
        e.Aimed(mention(table, "David"), Check(None, None, Threshold(10, "HT"), True, False, "Downed"), True),
    ]
    assert story(table)[3].source == wraith


def test_a_resisted_attack_is_against_a_ct_that_is_secret_for_a_horror():
    (aimed,) = duel().do(strike("Amy", damage="1", resist="str"), *HIGH).told(e.Aimed)
    assert (aimed.check, aimed.hit) == (Check(STRENGTH, throw(*HIGH), Threshold(13, "CT", True), True), False)


def test_an_attack_requested_and_denied():
    table = duel().next().do(strike("Wraith", "Hex", status="Mute"), by=AMY)
    amy, hex_ = mention(table, "Amy"), Ability("Hex", status=status("Mute"))
    assert story(table) == [e.Requested(amy, "Mute", "", hex_)]
    assert story(decide(table, allow=False)) == [e.Decided(amy, "Mute", hex_, False)]


def test_a_treatment_requested_and_allowed():
    table = (
        duel()
        .hunter("David", pace=1)
        .afflict("Amy", "Burning")
        .do(c.Treat("Amy", "burn", " Water "), by=DAVID)
    )
    amy = mention(table, "Amy")
    assert story(table) == [e.Requested(amy, "Burning", "Water", None, mention(table, "David"))]
    assert story(decide(table)) == [
        e.Decided(amy, "Burning", None, True),
        e.StatusEnded(amy, "Burning", "Water"),
    ]


def test_the_overseers_treatment_needs_no_ruling():
    table = duel().afflict("Amy", "Burning").do(c.Treat("Amy", "Burning", "Water"))
    assert story(table) == [e.StatusEnded(mention(table, "Amy"), "Burning", "Water")]


def test_a_turn_opens_with_its_reminders_and_a_lone_confused_creature_has_no_target():
    table = (
        Table()
        .hunter("Amy", pace=1)
        .horror("Ghoul", pace=1)
        .hit("Ghoul", 40)
        .afflict("Amy", "Confused", dt=9)
    )
    amy, confused = mention(table, "Amy"), StatusView(status("Confused"), None, Threshold(9), None, None)
    assert story(table.begin(1))[2:] == [
        e.StatusRecalled(amy, confused),
        e.ConfusionRolled(amy, None, "north"),
    ]


def test_confusion_draws_a_point_of_the_compass_clockwise_from_north():
    tables = (duel().afflict("Amy", "Confused").next(1, face) for face in range(1, 9))
    drawn = " ".join(table.told(e.ConfusionRolled)[0].direction for table in tables)
    assert drawn == "north northeast east southeast south southwest west northwest"
