"""One command in progress: the fight, who is asking, the dice, and what has happened so far."""

from collections.abc import Sequence

from rules import authority, dice
from rules.attributes import Attribute
from rules.authority import Actor
from rules.dice import Die, Expression, Mode, Roll
from rules.dice.undone import Dice, Draw
from rules.events import Bent, Event
from rules.model.creature import Creature
from rules.model.fight import Awaited, Fight, Prompt
from rules.model.homebrew import Homebrew
from rules.refusal import RuleBroken
from rules.space.squares import Square
from rules.visibility.views import Check, CheckRoll, Threshold, mention


class Context:
    def __init__(self, fight: Fight, actor: Actor, dice: Dice, homebrew: Homebrew, command_id: int) -> None:
        self.fight = fight
        self.actor = actor
        self.dice = dice
        self.homebrew = homebrew
        self.events: list[Event] = []
        self.named: list[Creature] = []  # by the command's options
        self.names_the_hidden = False
        self.is_allowed = False  # the Overseer has allowed this command of a player's
        self.has_hit = False
        self.nearer: tuple[Square, int] | None = None  # as `RuleBroken` has it
        self.command_id = command_id
        self._tokens = 0

    @property
    def by_overseer(self) -> bool:
        return authority.oversees(self.fight, self.actor)

    @property
    def bent(self) -> list[Bent]:
        return [event for event in self.events if isinstance(event, Bent)]

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def heed(self, creature: Creature, *rules: str | None) -> None:
        """Each is a rule that this command breaks, or None. The Overseer bends it; a player is refused."""
        for rule in filter(None, rules):
            if not self.by_overseer and not self.is_allowed:
                raise RuleBroken(rule)
            if (bent := Bent(mention(creature), rule)) not in self.events:
                self.tell(bent)

    def rehearsal(self, actor: Actor) -> "Context":
        """For trying a player's command on a copy, as if allowed, with no real dice."""
        trial = Context(self.fight.copy(), actor, Dice(lambda sides: 1), self.homebrew, self.command_id)
        trial.is_allowed = True
        return trial

    def token(self) -> str:
        """A name for a turn or prompt that nothing else shares, even after an undo."""
        self._tokens += 1
        return f"{self.command_id:x}.{self._tokens:x}"

    def wait_for(
        self, kind: Awaited, creature: Creature, status: str = "", *, to_escape: bool = False
    ) -> None:
        self.fight.waiting.append(Prompt(kind, creature.id, self.token(), status, to_escape))

    def die(self, roller: Creature | None, purpose: str, at: Sequence[Creature] = ()) -> Die:
        """A roll `at` creatures is remembered for them, and any other for its roller."""
        draw = Draw(f"{roller.key if roller else ''}:{purpose}", [], [c.key for c in at], self.actor.id)
        return self.dice.die_for(draw, shown=not (roller and roller.has_secret_numbers))

    def roll(
        self, roller: Creature | None, purpose: str, terms: Expression, at: Sequence[Creature] = ()
    ) -> Roll:
        return dice.roll(terms, self.die(roller, purpose, at))

    def check_roll(
        self,
        creature: Creature,
        purpose: str,
        modifier: int,
        mode: Mode = Mode.NORMAL,
        patient: Creature | None = None,
    ) -> CheckRoll:
        """A roll made for a `patient` is remembered under them, so another helper is no reroll."""
        die = self.die(patient or creature, purpose)
        return CheckRoll(dice.roll(dice.PAIR, die, mode), modifier, creature.has_secret_numbers)

    def check(
        self,
        creature: Creature,
        purpose: str,
        attribute: Attribute,
        against: Threshold | None,
        mode: Mode = Mode.NORMAL,
        patient: Creature | None = None,
    ) -> Check:
        rolled = self.check_roll(creature, purpose, creature.modifier(attribute), mode, patient)
        success = rolled.total >= against.value if against else None
        return Check(attribute, rolled, against, success, rolled.roll.critical)
