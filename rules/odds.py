"""Exact odds, counted rather than simulated."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from msgspec.structs import replace

from rules import death, dice, harm
from rules.dice import Mode, Odds
from rules.refusal import Refusal
from rules.state import Ask, Creature, Effect, Fight, Phase, Step
from rules.statuses import Timing, Trait

WORK_LIMIT = 60_000  # cases weighed for one answer


@lru_cache(maxsize=64)
def _pair_reaches(needed: int) -> Fraction:
    return Fraction(sum(a + b >= needed for a in range(1, 11) for b in range(1, 11)), 100)


def check(modifier: int, dt: int, mode: Mode = Mode.NORMAL) -> Fraction:
    once = _pair_reaches(dt - modifier)
    return {Mode.NORMAL: once, Mode.EDGE: 1 - (1 - once) ** 2, Mode.SETBACK: once**2}[mode]


HOLDING_ON = check(0, death.HOLDS_ON)


class Case(NamedTuple):
    """One way that things can stand while the Hunter lives."""

    hp: int
    marks: int
    owed: int
    effects: frozenset[int]  # places in the Hunter's list


Branches = Iterator[tuple[Case, Fraction]]


class Forecast:
    """Follows every way that a Downed Hunter's coming turns can go if nobody steps in."""

    def __init__(self, fight: Fight, hunter: Creature, *, full: bool) -> None:
        self.fight, self.hunter, self.work = fight, hunter, 0
        self.effects = {place: effect for place, effect in enumerate(hunter.effects) if _matters(effect)}
        # A check whose threshold the asker does not know is taken to fail.
        self.unknown = [
            effect.name
            for effect in self.effects.values()
            if effect.status.resist
            and (effect.threshold is None or (effect.threshold_is_secret and not full))
        ]
        self.ticks_left = {place: effect.ticks_left for place, effect in self.effects.items()}
        owed = sum(p.creature == hunter.id and p.kind is Ask.DEATH_ROLL for p in fight.waiting)
        self.cases = {Case(hunter.hp, hunter.marks, owed, frozenset(self.effects)): Fraction(1)}

    def alive_after(self, turns: int) -> list[Fraction]:
        """The chance to be alive as each coming turn ends, counting one that is under way."""
        fight, hunter = self.fight, self.hunter
        self._pay_owed_rolls()
        chances = []
        if fight.turn and fight.current is hunter:
            self._end_turn(hunter.turns, fight.turn.steps)
            chances.append(sum(self.cases.values(), Fraction()))
        for number in range(hunter.turns + 1, hunter.turns + 1 + turns - len(chances)):
            self._tick(Timing.START, number)
            self._end_turn(number, [])
            chances.append(sum(self.cases.values(), Fraction()))
        return chances

    def _end_turn(self, number: int, steps_left: list[Step]) -> None:
        phases = [step.phase for step in steps_left] or list(Phase)
        checks_left = [step.status for step in steps_left]
        checks_left += [p.status for p in self.fight.waiting if steps_left and p.creature == self.hunter.id]
        if Phase.END_TICKS in phases:
            self._tick(Timing.END, number)
        for place, effect in self.effects.items():
            resist, due = effect.status.resist, Phase.CHECKS in phases or effect.name in checks_left
            if due and resist and effect.name not in self.unknown:
                self._lift(place, check(self.hunter.modifier(resist), effect.threshold or 0))
            if effect.last_turn is not None and effect.last_turn <= number:
                self._lift(place, Fraction(1))
        if Phase.DEATH_ROLL in phases:
            self._branch(lambda case: [(case._replace(owed=int(not case.hp)), Fraction(1))])
            self._pay_owed_rolls()

    def _tick(self, timing: Timing, number: int) -> None:
        for place, effect in self.effects.items():
            if effect.ticks(timing, number):
                amounts = dice.odds_by_type(dice.respell(effect.status.tick), self._spend)
                self._branch(partial(self._land, place, amounts))
                if (left := self.ticks_left[place]) is not None:
                    self.ticks_left[place] = left - 1
                    self._lift(place, Fraction(left <= 1))
        self._pay_owed_rolls()

    def _land(self, place: int, amounts: dict[str, Odds], case: Case) -> Branches:
        if place not in case.effects:
            yield case, Fraction(1)
            return
        hunter = replace(self.hunter, effects=[self.effects[index] for index in case.effects])
        if self.effects[place].status.heals:
            for amount, chance in amounts[""].items():
                healed = amount > 0 and not hunter.cause_of(Trait.NO_HEALING)
                yield (
                    Case(min(case.hp + amount, hunter.max_hp), 0, 0, case.effects) if healed else case,
                    chance,
                )
            return
        total: Odds = {0: Fraction(1)}
        for kind, odds in amounts.items():
            total = dice.combine_odds(self._spend, "+", total, _past_defences(hunter, kind, odds))
        for taken, chance in total.items():
            if taken < hunter.max_hp:
                owes = bool(taken) and not case.hp and self.fight.rules.ticks_force_death_rolls
                yield case._replace(hp=max(0, case.hp - taken), owed=case.owed + owes), chance

    def _pay_owed_rolls(self) -> None:
        def pay_one(case: Case) -> Branches:
            paid = case._replace(owed=max(0, case.owed - 1))
            yield paid, HOLDING_ON if case.owed else Fraction(1)
            if case.owed and case.marks + 1 < death.FATAL_MARKS:
                yield paid._replace(marks=case.marks + 1), 1 - HOLDING_ON

        while any(case.owed for case in self.cases):
            self._branch(pay_one)

    def _lift(self, place: int, chance: Fraction) -> None:
        self._branch(
            lambda case: [(case._replace(effects=case.effects - {place}), chance), (case, 1 - chance)]
        )

    def _branch(self, outcomes: Callable[[Case], Iterable[tuple[Case, Fraction]]]) -> None:
        after: dict[Case, Fraction] = defaultdict(Fraction)
        for case, weight in self.cases.items():
            for outcome, chance in outcomes(case):
                if chance:
                    self._spend(1)
                    after[outcome] += weight * chance
        self.cases = after

    def _spend(self, cases: int) -> None:
        self.work += cases
        if self.work > WORK_LIMIT:
            raise Refusal(
                f"{self.hunter.name} has too many dice ticking to count exactly. Ask when some end."
            )


def _past_defences(hunter: Creature, kind: str, odds: Odds) -> Odds:
    return dice.map_odds(odds, lambda amount: harm.reduced(hunter, kind, amount)[0])


def _matters(effect: Effect) -> bool:
    protective = {Trait.NO_DAMAGE, Trait.INTANGIBLE, Trait.NO_HEALING}
    return bool(effect.status.tick or protective & set(effect.status.traits))
