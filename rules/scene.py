"""One command in progress: the fight, who is asking, the dice, and what has happened so far."""

from collections.abc import Callable, Sequence

from rules import authority, dice
from rules.attributes import Attribute
from rules.authority import Actor
from rules.dice import Expression, Mode, Roll
from rules.events import Event
from rules.homebrew import Homebrew
from rules.ledger import Dice, Draw
from rules.refusal import Refusal
from rules.state import Ask, Creature, Fight, Prompt
from rules.text import fold, namesakes
from rules.views import Check, Threshold, Throw

NOBODY = "none"


class Scene:
    def __init__(self, fight: Fight, actor: Actor, dice: Dice, homebrew: Homebrew, moment: int) -> None:
        self.fight = fight
        self.actor = actor
        self.dice = dice
        self.homebrew = homebrew
        self.events: list[Event] = []
        self.asides: list[Event] = []  # for the Overseer alone, whoever their subject
        self.leavers: list[Creature] = []
        self.secret = False  # the command as typed gives a secret away
        self._moment = moment
        self._tokens = 0

    @property
    def by_overseer(self) -> bool:
        return authority.oversees(self.fight, self.actor)

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def token(self) -> str:
        """A name for a turn or prompt that no other moment shares, even after an undo."""
        self._tokens += 1
        return f"{self._moment:x}.{self._tokens:x}"

    def ask(self, kind: Ask, creature: Creature, status: str = "", *, to_escape: bool = False) -> None:
        self.fight.waiting.append(Prompt(kind, creature.id, self.token(), status, to_escape))

    def named(self, typed: str) -> Creature:
        creature = authority.named(self.fight, self.actor, typed)
        self.secret |= creature.hidden
        return creature

    def targets(self, typed: str) -> list[Creature]:
        creatures = authority.all_named(self.fight, self.actor, typed)
        self.secret |= any(creature.hidden for creature in creatures)
        return creatures

    def source(self, typed: str | None) -> Creature | None:
        """`none` is nobody, unless it is someone's name."""
        known = authority.known_to(self.fight, self.actor)
        if typed is None or (fold(typed) == NOBODY and not namesakes(typed, known, lambda c: c.name)):
            return None
        return self.named(typed)

    @property
    def acting_horror(self) -> Creature | None:
        """The only creature that is a source without being named."""
        current = self.fight.current
        return current if current and current.is_horror and current.can_act else None

    def living_targets(self, typed: str) -> list[Creature]:
        return [require_alive(target) for target in self.targets(typed)]

    def own(
        self, typed: str | None, option: str, fits: Callable[[Creature], object] | None = None
    ) -> Creature:
        """The creature that the actor acts for."""
        if typed is None:
            return authority.default_creature(self.fight, self.actor, option, fits)
        creature = self.named(typed)
        authority.require_control(self.fight, self.actor, creature)
        return creature

    def die(self, roller: Creature | None, purpose: str, at: Sequence[Creature] = ()) -> dice.Die:
        """A roll `at` creatures is remembered for them, and any other for its roller."""
        draw = Draw(f"{roller.key if roller else ''}:{purpose}", [], [c.key for c in at], self.actor.id)
        return self.dice.cup(draw, shown=not (self.secret or (roller and roller.is_horror)))

    def roll(
        self, roller: Creature | None, purpose: str, terms: Expression, at: Sequence[Creature] = ()
    ) -> Roll:
        return dice.roll(terms, self.die(roller, purpose, at))

    def throw(
        self,
        creature: Creature,
        purpose: str,
        modifier: int,
        mode: Mode = Mode.NORMAL,
        patient: Creature | None = None,
    ) -> Throw:
        """A roll made for a `patient` is remembered under them, so another helper is no reroll."""
        die = self.die(patient or creature, purpose)
        return Throw(dice.roll(dice.PAIR, die, mode), modifier, creature.is_horror)

    def check(
        self,
        creature: Creature,
        purpose: str,
        attribute: Attribute,
        against: Threshold | None,
        mode: Mode = Mode.NORMAL,
        patient: Creature | None = None,
    ) -> Check:
        throw = self.throw(creature, purpose, creature.modifier(attribute), mode, patient)
        success = throw.total >= against.value if against else None
        return Check(attribute, throw, against, success, throw.roll.critical)


def require_alive(creature: Creature) -> Creature:
    if creature.dead:
        raise Refusal(f"{creature.name} is {creature.state}. Only the Overseer's /revive changes that.")
    return creature
