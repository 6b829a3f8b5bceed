"""A fight played with scripted dice. A script must be used exactly."""

import pkgutil
from importlib import import_module
from types import SimpleNamespace

import msgspec
import pytest

from rules import engine
from rules.authority import Actor
from rules.commands.base import Command
from rules.commands.requests import plea_of
from rules.death.reacting import Change
from rules.dice import Mode
from rules.dice.undone import Dice
from rules.events import Bent
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model import integrity
from rules.model.fight import Fight
from rules.model.homebrew import Homebrew, HouseRules
from rules.refusal import Refusal, RuleBroken


def every_subclass(base):
    return [found for kind in base.__subclasses__() for found in (kind, *every_subclass(kind))]


for module in pkgutil.iter_modules(import_module("rules.commands").__path__):
    import_module(f"rules.commands.{module.name}")
c = SimpleNamespace(**{kind.__name__: kind for kind in every_subclass(Command)})  # every command, by name
GM, AMY, DAVID, JOHN, EVE = (
    Actor(number, name) for number, name in enumerate(("GM", "Amy", "David", "John", "Eve"), 1)
)
PLAYERS = {actor.name: actor for actor in (AMY, DAVID, JOHN, EVE)}
HOLD, MARK = (5, 6), (5, 5)
HIGH, LOW = (10, 9), (1, 1)
STORED = msgspec.json.Decoder(Fight)


class Table:
    def __init__(self, homebrew=None, **house_rules):
        self.homebrew = homebrew or Homebrew(HouseRules(**house_rules))
        self.moment = 1
        self.outcome = engine.start(GM, None, self.homebrew, self.moment)
        self.fight = self.outcome.fight
        self.sides = []  # of the dice that the last command drew

    def do(self, command, *faces, by=GM):
        script, self.sides = list(faces), []

        def die(sides):
            assert script, f"a d{sides} was drawn after the script {faces} ran out"
            assert 1 <= script[0] <= sides, f"a d{sides} cannot show {script[0]}"
            self.sides.append(sides)
            return script.pop(0)

        self.moment += 1
        self.outcome = engine.apply(self.fight, by, command, Dice(die), self.homebrew, self.moment)
        assert not script, f"{script} was never drawn"
        self.fight = self.outcome.fight
        assert not list(integrity.faults(self.fight))
        assert STORED.decode(msgspec.json.encode(self.fight)) == self.fight
        return self

    def refuses(self, command, saying, by=GM):
        with pytest.raises(Refusal, match=saying) as refusal:
            self.do(command, by=by)
        return str(refusal.value)

    def forbids(self, command, saying, by=AMY):
        """The player is refused, before any die is drawn, by a rule that the Overseer could bend."""
        with pytest.raises(RuleBroken, match=saying):
            self.do(command, by=by)
        return self

    def bends(self, command, saying, *faces):
        """The Overseer's command goes through, and names the rule."""
        rules = [bent.rule for bent in self.do(command, *faces).told(Bent)]
        assert any(saying in rule for rule in rules), rules
        return self

    def hunter(self, name, *faces, max_hp=30, by=None, **stats):
        return self.do(c.Join(Stats(name=name, max_hp=max_hp, **stats)), *faces, by=by or PLAYERS[name])

    def horror(self, name, *faces, hp=40, count=1, hidden=False, **stats):
        return self.do(c.AddHorror(Stats(name=name, hp=hp, **stats), count, hidden), *faces)

    def begin(self, *faces):
        return self.do(c.Begin(), *faces)

    def next(self, *faces):
        return self.do(c.Next(), *faces)

    def hit(self, target, amount, *faces, **options):
        return self.do(c.Damage(target, str(amount), **options), *faces)

    def afflict(self, target, status, *faces, **options):
        return self.do(c.AddStatus(target, status, **options), *faces)

    def edit(self, target, **stats):
        return self.do(c.Edit(target, Stats(**stats)))

    def learn(self, creature, name, **typed):
        return self.do(c.Learn(creature, AbilityText(name=name, **typed)))

    def grant(self, creature, name, **typed):
        """Saves an ability that needs the Overseer's Allow, and allows it."""
        return self.learn(creature, name, **typed).do(c.Decide(self.fight.requests[-1].token, True))

    def use(self, user, ability, target=None, *faces, **options):
        """By its player, if it has one."""
        return self.do(use(ability, target, attacker=user, **options), *faces, by=PLAYERS.get(user, GM))

    def plead(self, command, by=AMY):
        return self.do(c.AskToBend(plea_of(by, command)), by=by)

    def amend(self, target, how, *faces):
        return self.do(c.AmendHit(target, Change(how)), *faces)

    def ally(self, name, player=None, hp=9, **stats):
        return self.do(c.AddAlly(Stats(name=name, hp=hp, **stats), player and player.id))

    def death_roll(self, *faces):
        return self.do(c.DeathRoll("David"), *faces, by=DAVID)

    def end(self):
        return self.do(c.End())

    def start_next(self):
        """Starts another fight, which seats the party."""
        self.moment += 1
        overseer = Actor(self.fight.overseer)
        self.outcome = engine.start(overseer, None, self.homebrew, self.moment, self.fight)
        self.fight = self.outcome.fight
        assert not list(integrity.faults(self.fight))
        return self

    def __getitem__(self, name):
        (creature,) = (creature for creature in self.fight.creatures if creature.name == name)
        return creature

    def statuses(self, name):
        return [effect.name for effect in self[name].statuses]

    def told(self, kind, *, public=False):
        events = self.outcome.public_events if public else self.outcome.events
        return [event for event in events if type(event) is kind]

    @property
    def names(self):
        return [creature.name for creature in self.fight.order()]

    @property
    def benched(self):
        return [hunter.name for hunter in self.fight.benched]

    @property
    def turn(self):
        return self.fight.current and self.fight.current.name

    @property
    def waiting(self):
        return [f"{p.kind}:{self.fight.creature(p.creature).name}" for p in self.fight.waiting]


def duel(table=None, **amy):
    """Round 1, the Wraith's turn (CT 13), with Amy next."""
    return (table or Table()).horror("Wraith", ct=13, pace=18).hunter("Amy", pace=12, **amy).begin()


def uncounted(**amy):
    """As `duel`, but anyone may act at any time."""
    return duel(Table(count_actions=False), **amy)


def downed(table=None, marks=0, **david):
    """Round 1, the Wraith's turn, then Amy's and David's. David is Downed, with a maximum of 14."""
    table = (table or Table()).hunter("David", max_hp=14, hp=1, pace=5, **david)
    duel(table, intellect="+2").hit("David", 1)
    for _ in range(marks):
        table.do(c.DeathRoll("David"), *MARK)
    return table


def party(table=None, **amy):
    """Amy and David, between fights."""
    return (table or Table()).hunter("Amy", **amy).hunter("David", max_hp=14).end()


def last_action(**david):
    """David is dead and has won his Final Stand's action."""
    table = downed(**david).hit("David", 14).do(c.SetTerms("Strength", 10, "One arm is free"))
    return table.do(c.FinalRoll(), *HIGH, by=DAVID)


def strike(target, name=None, roll=Mode.NORMAL, dt=None, **typed):
    return c.MakeAttack(target, name, AbilityText(**typed), roll=roll, dt=dt)


def use(ability, target=None, **options):
    return c.UseAbility(target, ability, **options)


def guarded(effect="negate", table=None, charges="2", **amy):
    """As `duel`, and Amy has an allowed ability, Guard, with that effect."""
    return duel(table, **amy).grant("Amy", "Guard", effect=effect, charges=charges)


def decide(table, *faces, allow=True):
    return table.do(c.Decide(table.fight.requests[0].token, allow), *faces)
