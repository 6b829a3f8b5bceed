"""What holds after every step of random play."""

import itertools
from contextlib import suppress
from random import Random

import msgspec
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from bot.ui import offers
from bot.ui.offers.offer import Press
from rules import engine
from rules import events as e
from rules.authority import Actor
from rules.commands.base import Command
from rules.death import odds
from rules.dice.undone import Dice
from rules.model import integrity
from rules.model.fight import Fight
from rules.model.record import record_of
from rules.refusal import Refusal, refuse_if
from rules.statuses.table import Trait
from tests.rules import strategies
from tests.rules.table import GM, c

HOMEBREW = strategies.homebrew()
SEEDED = settings(
    max_examples=40,
    phases=[Phase.generate],
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
MOMENTS = itertools.count(2**62)


def random_play(test):
    scripts = strategies.scripts() | strategies.campaigns()
    return SEEDED(given(script=scripts, seed=st.integers(0, 2**32))(test))


def random_campaign(test):
    return SEEDED(given(script=strategies.campaigns(), seed=st.integers(0, 2**32))(test))


def apply(fight, actor, command, seed=0, moment=None):
    if command == strategies.Start():
        refuse_if(None if fight.ended else "A fight is running.")
        return engine.start(Actor(fight.overseer), None, HOMEBREW, moment, fight)
    chance = Random(seed)
    dice = Dice(lambda sides: chance.randint(1, sides))
    return engine.apply(fight, actor, command, dice, HOMEBREW, moment or next(MOMENTS))


def play(script, seed, between=lambda fight: fight):
    """The outcome of each command that is taken. Any error but a Refusal escapes."""
    fight = engine.start(GM, None, HOMEBREW, 1).fight
    for moment, (actor, command) in enumerate(script, 2):
        before = msgspec.json.encode(fight)
        outcome = None
        with suppress(Refusal):
            outcome = apply(fight, actor, strategies.aimed(fight, command), seed + moment, moment)
        assert msgspec.json.encode(fight) == before, "a command changed the fight that it was given"
        if outcome:
            yield outcome
            fight = between(outcome.fight)


def reloaded(fight):
    return msgspec.json.decode(msgspec.json.encode(fight), type=Fight)


@random_play
def test_every_state_is_sound(script, seed):
    for outcome in play(script, seed):
        fight = outcome.fight
        assert not list(integrity.faults(fight))
        for creature in fight.creatures:
            assert 0 <= creature.hp <= creature.max_hp
            assert not (creature.dead and creature.statuses)
            grapple = creature.status_with(Trait.HELD)
            assert not (grapple and grapple.source) or fight.creature(grapple.source).hp


@random_play
def test_everyone_has_one_turn_a_round(script, seed):
    had, owed = set(), set()
    for outcome in play(script, seed):
        in_play = {creature.id for creature in outcome.fight.creatures if creature.in_play}
        owed &= in_play
        for event in outcome.events:
            if isinstance(event, e.Ended):
                had, owed = set(), set()
            elif isinstance(event, e.RoundBegan):
                assert owed <= had
                had, owed = set(), in_play.copy()
            elif isinstance(event, e.TurnBegan):
                assert event.who.id not in had
                had.add(event.who.id)


@random_play
def test_saving_and_loading_after_every_step_changes_nothing(script, seed):
    for kept, loaded in zip(play(script, seed), play(script, seed, reloaded), strict=True):
        assert kept == loaded
        assert reloaded(kept.fight) == kept.fight


@random_play
def test_the_overseer_can_always_reach_another_turn(script, seed):
    for outcome in play(script, seed):
        fight, overseer, events = outcome.fight, Actor(outcome.fight.overseer), []
        for _ in range(100):
            over = fight.ended or not any(creature.in_play for creature in fight.creatures)
            if over or any(isinstance(event, e.TurnBegan) for event in events):
                break
            step = apply(
                fight, overseer, c.Skip() if fight.waiting else c.Next() if fight.begun else c.Begin()
            )
            fight, events = step.fight, step.events
        else:
            raise AssertionError("no turn began")


@random_play
def test_a_button_that_asks_nothing_works_once_for_its_owner(script, seed):
    for outcome in play(script, seed):
        fight = outcome.fight
        offered = list(offers.every(fight))
        assert len({offer.id for offer in offered}) == len(offered)
        for offer in offers.shown(fight):
            press, command = Press(False), None
            with suppress(Refusal):  # such as an attack, with nobody to aim it at
                command = offer.take(press)
            if isinstance(command, Command) and not press.drawn and (offer.owner or command.overseer_only):
                after = apply(
                    fight, Actor((offer.owner and offer.owner.player) or fight.overseer), command
                ).fight
                assert offer.id not in {later.id for later in offers.every(after)}


@random_play
def test_no_public_event_names_a_hidden_horror_or_holds_a_secret(script, seed):
    for outcome in play(script, seed):
        shown = msgspec.json.encode(outcome.public_events).decode()
        for leak in ('"hidden":true', 'secret":true', '"kind":"horror","max_hp"'):
            assert leak not in shown


@random_play
def test_a_forecast_never_rises(script, seed):
    *_, last = play(script, seed)
    for hunter in (creature for creature in last.fight.creatures if creature.downed):
        with suppress(Refusal):
            chances = [1, *odds.Forecast(last.fight, hunter, full=True).alive_after(3), 0]
            assert chances == sorted(chances, reverse=True)


def records(fight):
    return {hunter.id: record_of(fight, hunter) for hunter in fight.hunters if hunter.saved_by}


@random_campaign
def test_ending_a_fight_and_starting_the_next_changes_no_record(script, seed):
    for outcome in play(script, seed):
        fight, overseer = outcome.fight, Actor(outcome.fight.overseer)
        party = fight if fight.ended else apply(fight, overseer, c.End()).fight
        seated = apply(party, overseer, strategies.Start(), moment=next(MOMENTS)).fight
        assert records(party) == records(seated)
        if not fight.ended and not any(prompt.blow for prompt in fight.waiting):  # the end lands such a hit
            assert {key: replace(record, barrier=0) for key, record in records(fight).items()} == records(
                party
            )
        assert not [*integrity.faults(party), *integrity.faults(seated)]


@random_campaign
def test_campaigns_that_differ_only_in_a_horrors_ct_look_alike(script, seed):
    """No roll reaches either CT, so every check falls the same way."""

    def seen(ct):
        twin = [
            (
                actor,
                replace(step, stats=replace(step.stats, ct=ct, ht=10))
                if isinstance(step, c.AddHorror)
                else step,
            )
            for actor, step in script
        ]
        return msgspec.to_builtins([(outcome.secret, outcome.public_events) for outcome in play(twin, seed)])

    assert seen(900) == seen(950)
