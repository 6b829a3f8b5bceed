"""Exact odds, held against icepool."""

from fractions import Fraction

import icepool
import pytest
from icepool import d4, d6, d10

from rules import dice, engine
from rules.death import odds
from rules.dice import Mode
from rules.dice.undone import Dice
from rules.model.homebrew import Homebrew
from rules.refusal import Refusal
from rules.statuses.table import BOOK, Timing
from tests.rules.table import GM, HOLD, LOW, Table, c, decide, downed
from tests.rules.table import MARK as MARK_PAIR

PAIR = 2 @ d10
MARK = (PAIR <= 10).if_else(1, 0)
NEVER = icepool.Die([0])


def alive(marks):
    return marks.probability("<", 3)


def forecast(table, turns=4, full=True):
    return odds.Forecast(table.fight, table["David"], full=full).alive_after(turns)


def ailing(status, table=None, **options):
    """David is Downed with this status, and owes no roll."""
    table = (table or downed()).afflict("David", status, **options)
    return table.do(c.Skip()) if table.waiting else table


@pytest.mark.parametrize(
    ("mode", "die"), [(Mode.NORMAL, PAIR), (Mode.EDGE, PAIR.highest(2)), (Mode.SETBACK, PAIR.lowest(2))]
)
def test_a_check(mode, die):
    for modifier in (-3, 0, 4):
        for dt in range(-2, 27):
            assert dice.check_odds(modifier, dt, mode) == (die + modifier).probability(">=", dt)


def test_the_well_known_figures():
    assert (dice.check_odds(0, 15), odds.HOLDING_ON) == (Fraction(21, 100), Fraction(55, 100))


@pytest.mark.parametrize("marks", [0, 1, 2])
@pytest.mark.parametrize("owed", [0, 2])
def test_marks_and_owed_rolls(marks, owed):
    table = downed(marks=marks)
    for _ in range(owed):
        table.hit("David", 1)
    assert forecast(table) == [alive(marks + (owed + turn) @ MARK) for turn in (1, 2, 3, 4)]


def test_a_turn_under_way_counts_once():
    table, expected = downed().next().next(), [alive(turn @ MARK) for turn in (1, 2, 3, 4)]
    assert forecast(table) == forecast(table.next()) == expected


@pytest.mark.parametrize(
    ("status", "options", "rolls"),
    [
        ("Burning", {}, (2, 4, 6, 7)),
        ("Frozen", {}, (2, 3, 4, 5)),
        ("Poisoned", {"turns": 2, "timing": Timing.END}, (2, 4, 5, 6)),
    ],
)
def test_ticks_add_rolls_until_they_run_out(status, options, rolls):
    assert forecast(ailing(status, **options)) == [alive(count @ MARK) for count in rolls]


def test_ticks_add_none_under_the_house_rule():
    assert forecast(ailing("Burning", downed(Table(ticks_force_death_rolls=False)))) == forecast(downed())


def test_a_check_may_end_the_ticks():
    def turn(marks, poisoned):
        return icepool.tupleize(marks + (1 + poisoned) @ MARK, (PAIR + 2 < 13).if_else(poisoned, 0))

    states = [icepool.Die([(0, 1)]).map(turn, repeat=turns) for turns in (1, 2, 3, 4)]
    table = ailing("Poisoned", downed(durability="+2"))
    assert forecast(table) == [alive(state.marginals[0]) for state in states]


def test_a_secret_threshold_changes_nothing_for_a_player():
    easy, hard = (ailing("Poisoned", downed().edit("Wraith", ct=ct)) for ct in (2, 19))
    assert forecast(easy) != forecast(hard)
    expected = [alive(2 * turn @ MARK) for turn in (1, 2, 3, 4)]
    assert forecast(easy, full=False) == forecast(hard, full=False) == expected


@pytest.mark.parametrize(
    ("damage", "defences", "taken"),
    [
        ("3d6", {}, 3 @ d6),
        ("4d6kh3", {}, d6.highest(4, 3)),
        ("1d6 fire + 1d4 cold", {"vulnerable": "fire"}, 2 * d6 + d4),
        ("1d6", {"resistant": "fire"}, d6 // 2),
        ("(2d4 + 1) * 2", {}, (2 @ d4 + 1) * 2),
        ("(d6 fire + d4 cold) / 2", {"vulnerable": "fire"}, d6 // 2 * 2 + d4 // 2),
        ("3 * (d6 - 2) fire + d4 cold", {}, (3 * (d6 - 2)).clip(0) + d4),
        ("1d6", {"immune": "fire"}, NEVER),
    ],
)
def test_a_tick_may_kill_outright_or_do_nothing(damage, defences, taken):
    tick = taken.map(lambda amount: 3 if amount >= 14 else MARK if amount else 0)
    table = ailing("Burning", downed(**defences), damage=damage)
    assert forecast(table, 3) == [alive(turn @ (tick + MARK)) for turn in (1, 2, 3)]


def test_stone_shields_from_ticks_until_it_wears_off():
    table = ailing("Petrified", ailing("Burning"), turns=1)
    assert forecast(table) == [alive(count @ MARK) for count in (1, 3, 5, 6)]


def test_a_healing_tick_ends_the_danger():
    server = Homebrew()
    server.define_status("Mending", "Knits", "heals 1d4", "", ["Not hostile"])
    table = ailing("Mending", downed(Table(server), marks=2)).hit("David", 1)
    assert forecast(table, 2) == [Fraction(55, 100)] * 2


def test_too_many_dice_are_refused_rather_than_guessed():
    with pytest.raises(Refusal, match="too many dice"):
        forecast(ailing("Burning", damage="100d1000"))


def mending(amount, marks=0):
    server = Homebrew()
    server.define_status("Mending", "Knits", f"heals {amount}", "", ["Not hostile"])
    return ailing("Mending", downed(Table(server), marks))


def test_only_ones_own_death_rolls_are_owed():
    table = downed().hunter("John", hp=0, pace=1).hit("John", 1)
    assert forecast(table) == forecast(downed())


def test_a_public_dt_counts_for_a_player_and_fatigue_weighs_on_the_check():
    table = ailing("Poisoned", downed(fatigue=2), dt=10)
    assert (
        forecast(table, full=False)
        == forecast(ailing("Poisoned", dt=12))
        != forecast(ailing("Poisoned", dt=10))
    )


def test_a_check_without_a_threshold_is_taken_to_fail_and_is_named():
    table = ailing("Mute", ailing("Burning", ailing("Poisoned", downed().next())))
    assert odds.Forecast(table.fight, table["David"], full=True).unknown == ["Poisoned"]
    assert forecast(table) == [alive(count @ MARK) for count in (3, 6, 9, 11)]


def test_a_check_still_to_come_in_an_ending_turn_counts():
    table = ailing("Poisoned", ailing("Mute", downed().next()), dt=12).next(1).do(c.Skip())
    before = forecast(table)
    assert (table.next().waiting, forecast(table)) == (["threshold:David"], before)


def test_a_check_that_is_being_waited_for_counts():
    table = ailing("Poisoned", downed(Table(players_roll_resistance=True))).next().next(1).do(c.Skip())
    before = forecast(table)
    assert (table.next().waiting, forecast(table)) == (["resistance:David"], before)


def test_steps_that_an_ending_turn_has_taken_do_not_count_again():
    table = ailing("Poisoned", dt=20, timing=Timing.END).next().next().next(1).do(c.Skip(), *LOW)
    assert forecast(table, 2) == [alive(MARK), alive(3 @ MARK)]


@pytest.mark.parametrize(
    ("damage", "taken"),
    [
        ("d6 + 9 fire", d6 + 9),
        ("1d6 - 3 fire", (d6 - 3).clip(0)),
        ("1d6 - 4 cold + 1d4 + 10 fire", (d6 - 4).clip(0) + d4 + 10),
    ],
)
def test_a_tick_with_a_bonus_or_a_penalty(damage, taken):
    tick = taken.map(lambda amount: 3 if amount >= 14 else MARK if amount else 0)
    table = ailing("Burning", downed(marks=2), damage=damage)
    assert forecast(table, 1) == [alive(2 + tick + MARK)]


def test_the_incorporeal_are_safe_from_physical_ticks():
    assert forecast(ailing("Incorporeal", ailing("Burning", damage="1d6 impact"))) == forecast(downed())


def test_healing_that_is_negated_or_comes_to_nothing_changes_no_odds():
    assert (
        forecast(ailing("Antihealing", mending("1d4"), turns=9))
        == forecast(mending("0"))
        == forecast(downed())
    )


@pytest.mark.parametrize(
    ("healed", "burns", "rolls"), [(1, 1, 4), (2, 1, 3), (3, 1, 2), (5, 1, 0), (30, 7, 3)]
)
def test_after_a_healing_tick_only_what_lands_on_the_downed_counts(healed, burns, rolls):
    table = mending(healed, marks=2)
    for status, damage in (("Burning", burns), ("Bleeding", burns), ("Poisoned", 1), ("Frozen", 1)):
        ailing(status, table, damage=str(damage), turns=1)
    assert forecast(table, 1) == [alive(rolls @ MARK)]


def test_too_many_dice_to_keep_from_are_refused_before_they_are_counted():
    with pytest.raises(Refusal, match="too many dice"):
        forecast(ailing("Burning", damage="7d6kh3"))


def test_anothers_wait_on_a_status_of_the_same_name_is_no_second_check():
    table = ailing("Grappled", dt=20, resist="str", damage="1").next().afflict("Amy", "Grappled")
    before = forecast(table.next().do(c.Skip()).next(*LOW))
    assert forecast(table.do(c.Escape("Amy"))) == before


def test_damage_given_after_the_closing_ticks_waits_for_the_next_turn():
    table = downed(marks=2).next().next().next()
    table.do(c.EditStatus("David", "Prone", damage="1", timing=Timing.END))
    assert forecast(table, 2) == [alive(2 + count @ MARK) for count in (1, 3)]


def test_plain_dice_are_summed_rather_than_listed():
    assert forecast(ailing("Burning", damage="7d6"), 1) == [(7 @ d6).probability("<", 14)]


def test_all_the_work_on_one_answer_shares_one_limit():
    table = downed()
    nearly_spent = odds.Forecast(table.fight, table["David"], full=True)
    nearly_spent.work = odds.WORK_LIMIT - 1
    with pytest.raises(Refusal, match="too many dice"):
        nearly_spent.alive_after(1)


def played_out(fight, commands, faces=()):
    """The chance that David lives through the commands, by playing every way that their dice can fall."""
    if fight.creatures[0].dead or not commands:
        return Fraction(not fight.creatures[0].dead)
    script = iter(faces)

    def die(sides):
        if (face := next(script, None)) is None:
            raise LookupError(sides)
        return face

    try:
        after = engine.apply(fight, GM, commands[0], Dice(die), Homebrew(), 999).fight
    except LookupError as missing:
        (sides,) = missing.args
        if sides == 10:  # every 2d10 here needs 11, so two pairs stand for all
            ways = ((HOLD, Fraction(55, 100)), (MARK_PAIR, Fraction(45, 100)))
        else:
            ways = [((face,), Fraction(1, sides)) for face in range(1, sides + 1)]
        return sum(chance * played_out(fight, commands, (*faces, *more)) for more, chance in ways)
    return played_out(after, commands[1:])


@pytest.mark.parametrize("barrier", [0, 2, 6])
@pytest.mark.parametrize("ward", [None, "1", "none"])
@pytest.mark.parametrize(("regenerates", "status"), [(0, "Mute"), (3, "Mute"), (3, "Antihealing")])
def test_the_odds_agree_with_every_way_of_playing_with_barriers_wards_and_regeneration(
    barrier, ward, regenerates, status
):
    table = Table().hunter("David", max_hp=4, hp=0, pace=1).horror("Wraith", ct=11, pace=9)
    table.afflict("David", "Burning", damage="1d2 * 2 + 1").afflict(
        "David", "Bleeding", damage="4", turns=1, timing=Timing.END
    )
    table.afflict("David", status, turns=1).do(c.Skip()).do(c.Skip()).do(c.Skip()).do(
        c.DeathRoll("David"), *MARK_PAIR
    )
    table.edit("David", regenerates=regenerates).do(c.Heal("David", str(barrier), barrier=True))
    if ward:
        table.grant("David", "Locket", effect="ward", charges=ward)
    table.do(c.SetRules({"automatic_death_rolls": True})).begin()
    assert forecast(table, 2) == [played_out(table.fight, [c.Next()] * count) for count in (2, 4)]


def test_a_ward_that_is_not_allowed_changes_no_odds():
    table = ailing("Burning", damage="14").learn("David", "Locket", effect="ward")
    assert (forecast(table, 1), forecast(decide(table), 1)) == ([0], [1])


@pytest.mark.parametrize("status", [status.name for status in BOOK])
def test_the_odds_agree_with_every_way_of_playing_under_each_status(status):
    table = Table().hunter("David", max_hp=7, hp=0, pace=1).horror("Wraith", ct=11, pace=9)
    table.afflict("David", "Poisoned", damage="1d2 impact + 2d2 fire + 1", dt=11).do(c.Skip())
    table.afflict("David", status, source="Wraith")
    if table.waiting:
        table.do(c.Skip())
    table.do(c.SetRules({"automatic_death_rolls": True})).begin()
    assert forecast(table, 1) == [played_out(table.fight, [c.Next(), c.Next()])]
