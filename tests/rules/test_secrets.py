"""What players must not learn: a Horror's numbers, and that a hidden one is there."""

import msgspec
import pytest

from rules import events as e
from rules.commands.base import Command
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.homebrew import HorrorHp
from rules.visibility import views
from rules.visibility.redaction import Public
from rules.visibility.views import mention
from tests.rules.table import AMY, HIGH, LOW, Table, c, duel, strike


def public_cards(table):
    return views.creature_views(table.fight, views.roster(table.fight, full=False), full=False)


def lurking():
    return Table().horror("Lurker", ct=17, pace=30, hidden=True)


def test_fights_that_differ_only_in_a_horrors_numbers_look_alike():
    script = [
        (c.Begin(), ()),
        (c.MakeAttack("Amy", typed=AbilityText(damage="3", status="Poisoned")), HIGH),
        (c.MakeCheck("Strength", 10), HIGH),
        (c.Next(), (2,)),
        (c.Move(5), ()),
        (c.MakeAttack("Wraith", typed=AbilityText(damage="6 fire")), HIGH),
        (c.Heal("Wraith", "1"), ()),
        (c.Next(), LOW),
        (c.End(), ()),
    ]

    def seen(**secrets):
        table = Table().hunter("Amy", pace=1).horror("Wraith", pace=9, **secrets)
        shown = [table.outcome.public_events]
        shown += [
            (table.do(step, *faces).outcome.public_events, public_cards(table)) for step, faces in script
        ]
        return msgspec.to_builtins(shown)

    assert seen(hp=137, level="3", resistant="fire") == seen(hp=90, ct=16, ht=8, vulnerable="fire")


def test_overkill_shows_as_rolled():
    (shown,) = duel().hit("Wraith", 99).told(e.Damaged, public=True)
    assert (shown.roll.total, shown.change, shown.health.points) == (99, None, None)


@pytest.mark.parametrize(
    ("rule", "shown"),
    [(HorrorHp.WORD, (None, "Unhurt")), (HorrorHp.EXACT, ((40, 40), "Unhurt")), (HorrorHp.HIDDEN, None)],
)
def test_a_house_rule_sets_how_a_horrors_hp_shows(rule, shown):
    health = public_cards(duel(Table(horror_hp=rule)))[0].health
    assert (health and (health.points, health.word)) == shown


def test_the_overseer_sees_everything():
    fight = duel(lurking()).fight
    cards = views.creature_views(fight, views.roster(fight, full=True), full=True)
    assert [(card.who.name, card.numbers.creature.ct) for card in cards] == [
        ("Wraith", 13),
        ("Amy", None),
        ("Lurker", 17),
    ]


def test_a_dt_is_public_and_a_horrors_ct_is_not():
    _, amy = public_cards(duel().afflict("Amy", "Mute").afflict("Amy", "Slowed", dt=12))
    assert [effect.threshold and effect.threshold.value for effect in amy.statuses] == [None, 12]
    assert [effect.threshold for effect in amy.numbers.creature.statuses] == [None, 12]


@pytest.mark.parametrize(
    "command",
    [
        c.AddHorror(Stats(name="Rat", hp=3, pace=1), hidden=True),
        c.Damage("Lurker", "40"),
        c.Heal("Lurker", "1"),
        c.AddStatus("Lurker", "Unconscious"),
        c.Edit("Lurker", Stats(name="Creeper", hp=3)),
        c.Learn("Lurker", AbilityText(damage="1")),
        c.Move(5, "Lurker"),
        c.Remove("Lurker"),
        c.Edit("Wraith", Stats(hp=33)),
        c.Learn("Wraith", AbilityText(damage="1")),
    ],
    ids=lambda command: type(command).__name__,
)
def test_a_secret_command_shows_nothing(command):
    outcome = duel(lurking()).do(command).outcome
    assert (outcome.secret, outcome.public_events) == (True, [])


def test_a_hidden_horror_takes_no_turn_and_is_never_drawn():
    table = duel(lurking()).afflict("Amy", "Confused").next(1, 1)
    assert (table.sides, table.told(e.ConfusionRolled)[0].target.name) == ([1, 8], "Wraith")
    assert table.next(*LOW).turn == "Wraith"


def test_a_hidden_source_goes_unnamed():
    table = duel(lurking()).hit("Amy", 1, status="Burning", source="Lurker")
    shown = [table.outcome.public_events, table.next(1).outcome.public_events, public_cards(table)]
    assert b"Lurker" not in msgspec.json.encode([*shown, table.do(c.End()).outcome.public_events])


@pytest.mark.parametrize(
    "command",
    [
        c.Damage("Lurker", "1"),
        c.Damage("Wraith", "1", source="L"),
        c.Stabilize("Lurker"),
        c.Treat("Lurker", "Mute", "Shh"),
        c.Edit("Lurker", Stats(hp=1)),
        c.MakeAttack("Nobody"),
    ],
)
def test_a_players_refusal_is_the_same_with_or_without_a_hidden_horror(command):
    assert duel(lurking()).refuses(command, "no creature", by=AMY) == duel().refuses(command, ".", by=AMY)


def test_a_hidden_horror_gives_way_in_a_name_clash():
    table = lurking().hunter("Lurker", by=AMY)
    assert (table.names, [type(event) for event in table.outcome.public_events]) == (["Lurker"], [e.Joined])
    assert lurking().hunter("Amy").do(c.Edit("Amy", Stats(name="Lurker")), by=AMY).names == ["Lurker"]


def test_hidden_horrors_leave_no_gap_in_the_numbers():
    table = Table().horror("Ghoul", count=3, hidden=True).horror("Ghoul", count=2)
    assert table.names == ["Ghoul 1", "Ghoul 2"]
    last = max(ghoul.name for ghoul in table.fight.creatures)
    assert table.do(c.Reveal(last)).names == ["Ghoul 1", "Ghoul 2", "Ghoul 3"]


def test_one_revealed_of_several_bears_no_number():
    assert Table().horror("Ghoul", count=3, hidden=True).do(c.Reveal("Ghoul 3")).names == ["Ghoul"]


def test_a_revealed_horror_joins_as_a_newcomer():
    table = duel().horror("Lurker", hidden=True).do(c.Reveal("Lurker"), 10, 10)
    assert table.told(e.PaceRolled, public=True)[0].rolled is None
    assert [table.next().turn, table.next().turn] == ["Amy", "Lurker"]


@pytest.mark.parametrize(
    ("hp", "word"),
    [(40, "Unhurt"), (21, "Hurt"), (20, "Wounded"), (11, "Wounded"), (10, "Failing"), (0, None)],
)
def test_a_horrors_health_word_changes_at_a_half_and_a_quarter(hp, word):
    assert duel().hit("Wraith", 40 - hp).told(e.Damaged, public=True)[0].health.word == word


@pytest.mark.parametrize(
    ("command", "faces", "secret"),
    [
        (strike("Amy", damage="1"), LOW, False),
        (strike("Amy", damage="1", bonus=3), LOW, True),
        (strike("Amy", "Wail", damage="1", charges="2"), LOW, True),
        (c.MakeAttack("Wraith", typed=AbilityText(damage="1", bonus=3), attacker="Amy"), LOW, False),
        (c.MakeCheck("Charm"), LOW, True),
        (c.MakeCheck("Charm", 9), LOW, False),
        (c.MakeCheck("Charm", sense="hearing"), (), False),
        (c.MakeCheck("Charm", creature="Amy"), LOW, False),
        (c.Revive("Ghoul", 5), (), True),
        (c.Edit("Wraith", Stats(name="Shade")), (), False),
        (c.Damage("Lurker, Amy", "1"), (), True),
    ],
)
def test_a_command_is_secret_when_it_would_give_a_horror_away(command, faces, secret):
    table = duel(lurking()).horror("Ghoul", pace=1).hit("Ghoul", 40).afflict("Wraith", "Deafened")
    assert table.do(command, *faces).outcome.secret is secret


@pytest.mark.parametrize(("name", "shown"), [("Amy", True), ("Wraith", False)])
def test_only_a_hunters_rolls_and_tolls_are_public(name, shown):
    (checked,) = duel().do(c.MakeCheck("Charm", 9, creature=name), *LOW).told(e.Checked, public=True)
    (healed,) = duel().do(c.Heal(name, "1")).told(e.Healed, public=True)
    assert (checked.check.rolled is not None, healed.change is not None) == (shown, shown)


@pytest.mark.parametrize(("dt", "threshold"), [(None, None), (9, 9)])
def test_a_hunters_public_numbers_hold_no_source_and_no_ct(dt, threshold):
    table = duel(lurking()).afflict("Amy", "Mute", source="Lurker", dt=dt)
    for card in (public_cards(table)[-1], public_cards(table.do(c.Remove("Lurker")))[-1]):
        (effect,) = card.numbers.creature.statuses
        assert (effect.source, effect.threshold, effect.threshold_is_secret) == (None, threshold, False)


def test_a_players_roster_leaves_out_the_hidden():
    assert views.roster(lurking().fight, full=False) == []


def test_hidden_horrors_keep_clear_of_each_others_names():
    table = lurking().horror("Lurker", hidden=True).horror("Shade", hidden=True)
    assert (table.told(e.Renamed), table.fight.creatures[1].name) == ([], "Lurker 2")
    table.refuses(c.Edit("Shade", Stats(name="Lurker")), "already")


def test_a_hidden_horror_that_gives_way_is_told_to_the_overseer_alone():
    table = lurking().hunter("Lurker", by=AMY)
    assert [(told.old_name, told.who.name) for told in table.told(e.Renamed)] == [("Lurker", "Lurker 2")]
    assert not table.told(e.Renamed, public=True)


def test_a_hidden_horror_is_revealed_under_its_new_name():
    assert lurking().edit("Lurker", name="Shade").do(c.Reveal("Shade")).names == ["Shade"]


def test_what_holds_no_secret_is_public_as_it_is():
    (joined,) = Table().hunter("Amy").outcome.events
    assert joined.public() is joined
    assert not Table().outcome.secret


class Whispered(e.About, frozen=True):
    pass


class Rumoured(Public, frozen=True):
    among: object


def test_an_event_that_does_not_say_it_is_public_is_not():
    assert Whispered(mention(duel()["Amy"])).public() is None


@pytest.mark.parametrize(
    "container", [list, tuple, set, lambda both: dict.fromkeys(both, 1), lambda b: [[*b]]]
)
def test_a_hidden_horror_is_taken_out_of_any_container(container):
    table = duel(lurking())
    lurker, amy = mention(table["Lurker"]), mention(table["Amy"])
    assert Rumoured(container([amy, lurker])).public() == Rumoured(container([amy]))


@pytest.mark.parametrize(
    "undeclared", [lambda table: table["Wraith"], lambda table: [table.fight], lambda _: b"x"]
)
def test_a_type_that_nobody_declared_is_an_error_and_not_a_leak(undeclared):
    with pytest.raises(TypeError):
        Rumoured(undeclared(duel())).public()


def test_a_command_that_does_not_say_it_is_public_is_answered_in_private():
    class Scheme(Command, frozen=True):
        def apply(self, context):
            pass

    assert duel().do(Scheme()).outcome.secret
