"""A Downed Hunter's exact odds of staying alive, counted rather than simulated."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import product
from math import prod
from typing import NamedTuple

from msgspec.structs import replace

from rules import dice, limits
from rules.actions import readiness
from rules.death import damage, dying
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Phase, TurnStep
from rules.model.sheet import AppliedStatus
from rules.refusal import Refusal
from rules.statuses.table import Timing

WORK_LIMIT = 60_000  # cases weighed for one answer
HOLDING_ON = dice.check_odds(0, dying.HOLDS_ON)
Hits = list[tuple[dict[str, int], Fraction]]  # each way that a tick can fall, by type


class Case(NamedTuple):
    """One way that things can stand while the Hunter lives."""

    hp: int
    marks: int
    owed: int
    statuses: frozenset[int]  # places in the Hunter's list
    barrier: int
    wards: int


Branches = Iterator[tuple[Case, Fraction]]


class Forecast:
    """Follows every way that a Downed Hunter's coming turns can go if nobody steps in."""

    def __init__(self, fight: Fight, hunter: Creature, *, full: bool) -> None:
        self.fight, self.hunter, self.work = fight, hunter, 0
        borne = dict(enumerate(hunter.statuses))
        self.hits = {place: self._hits(applied) for place, applied in borne.items() if applied.status.tick}
        self.statuses = {place: applied for place, applied in borne.items() if self._matters(place)}
        # A check whose threshold the asker does not know is taken to fail.
        self.unknown = [
            applied.name
            for applied in self.statuses.values()
            if applied.status.resist
            and (applied.threshold is None or applied.keeper or (applied.threshold_is_secret and not full))
        ]
        self.ticks_left = {place: applied.ticks_left for place, applied in self.statuses.items()}
        owed = sum(p.creature == hunter.id and p.kind is Awaited.DEATH_ROLL for p in fight.waiting)
        wards = sum(hunter.charges_left(ward) or limits.NUMBER for ward in readiness.wards(fight, hunter))
        start = Case(hunter.hp, hunter.marks, owed, frozenset(self.statuses), hunter.barrier, wards)
        self.cases = {start: Fraction(1)}

    def alive_after(self, turns: int) -> list[Fraction]:
        """The chance to be alive as each coming turn ends, counting one that is under way."""
        fight, hunter = self.fight, self.hunter
        self._pay_owed_rolls()
        chances = []
        if fight.turn and fight.current is hunter:
            self._end_turn(hunter.turns, fight.turn.steps)
            chances.append(sum(self.cases.values(), Fraction()))
        for number in range(hunter.turns + 1, hunter.turns + 1 + turns - len(chances)):
            self._branch(lambda case: [(self._healed(case, hunter.regenerates), Fraction(1))])
            self._tick(Timing.START, number)
            self._end_turn(number, [])
            chances.append(sum(self.cases.values(), Fraction()))
        return chances

    def _end_turn(self, number: int, steps_left: list[TurnStep]) -> None:
        phases = [step.phase for step in steps_left] or list(Phase)
        checks_left = [step.status for step in steps_left]
        checks_left += [p.status for p in self.fight.waiting if steps_left and p.creature == self.hunter.id]
        if Phase.END_TICKS in phases:
            self._tick(Timing.END, number)
        for place, applied in self.statuses.items():
            resist, due = applied.status.resist, Phase.CHECKS in phases or applied.name in checks_left
            if due and resist and applied.name not in self.unknown:
                self._lift(place, dice.check_odds(self.hunter.modifier(resist), applied.threshold or 0))
            if applied.last_turn is not None and applied.last_turn <= number:
                self._lift(place, Fraction(1))
        if Phase.DEATH_ROLL in phases:
            self._branch(lambda case: [(case._replace(owed=int(not case.hp)), Fraction(1))])
            self._pay_owed_rolls()

    def _tick(self, timing: Timing, number: int) -> None:
        for place, applied in self.statuses.items():
            if applied.ticks(timing, number):
                self._branch(partial(self._land, place))
                if (left := self.ticks_left[place]) is not None:
                    self.ticks_left[place] = left - 1
                    self._lift(place, Fraction(left <= 1))
        self._pay_owed_rolls()

    def _land(self, place: int, case: Case) -> Branches:
        if place not in case.statuses:
            yield case, Fraction(1)
            return
        hunter = replace(self._hunter_with(case.statuses, case.hp), barrier=case.barrier)
        for amounts, chance in self.hits[place]:
            if self.hunter.statuses[place].status.heals:
                yield self._healed(case, sum(amounts.values())), chance
                continue
            taken = damage.harm_from(hunter, amounts).taken
            lost, wards = (
                damage.past_barrier(hunter, taken),
                case.wards - damage.kills_outright(hunter, taken),
            )
            owes = damage.forces_death_roll(
                self.fight.rules, was_downed=not case.hp, harmed=bool(lost), is_tick=True
            )
            if wards >= 0:
                hp, barrier = max(0, case.hp - lost), case.barrier - (taken - lost)
                yield case._replace(hp=hp, owed=case.owed + owes, barrier=barrier, wards=wards), chance

    def _healed(self, case: Case, amount: int) -> Case:
        healed = amount and damage.healing_from(self._hunter_with(case.statuses, case.hp), amount)
        return (
            case._replace(hp=min(case.hp + healed, self.hunter.max_hp), marks=0, owed=0) if healed else case
        )

    def _hunter_with(self, places: Iterable[int], hp: int = 0) -> Creature:
        return replace(self.hunter, hp=hp, statuses=[self.hunter.statuses[place] for place in sorted(places)])

    def _hits(self, applied: AppliedStatus) -> Hits:
        by_type = dice.odds_by_type(dice.respell(applied.status.tick), self._spend)
        self._spend(prod(map(len, by_type.values())))
        return [
            (
                dict(zip(by_type, (amount for amount, _ in fall), strict=True)),
                Fraction(prod(p for _, p in fall)),
            )
            for fall in product(*(odds.items() for odds in by_type.values()))
        ]

    def _matters(self, place: int) -> bool:
        """Whether a status ticks, or changes what any tick would do. The rest are not followed."""

        def results(hunter: Creature) -> list[object]:
            self._spend(len(falls))
            return [
                (damage.harm_from(hunter, a), damage.healing_from(hunter, sum(a.values()))) for a in falls
            ]

        falls = [amounts for hits in self.hits.values() for amounts, _ in hits]
        falls += [{"": self.hunter.regenerates}] if self.hunter.regenerates else []
        return place in self.hits or results(self._hunter_with([place])) != results(self._hunter_with([]))

    def _pay_owed_rolls(self) -> None:
        def pay_one(case: Case) -> Branches:
            paid = case._replace(owed=max(0, case.owed - 1))
            yield paid, HOLDING_ON if case.owed else Fraction(1)
            if case.owed and case.marks + 1 < dying.FATAL_MARKS:
                yield paid._replace(marks=case.marks + 1), 1 - HOLDING_ON

        while any(case.owed for case in self.cases):
            self._branch(pay_one)

    def _lift(self, place: int, chance: Fraction) -> None:
        self._branch(
            lambda case: [(case._replace(statuses=case.statuses - {place}), chance), (case, 1 - chance)]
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
