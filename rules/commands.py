"""What people can ask of a fight. Creatures and statuses are named as typed."""

from typing import ClassVar

from msgspec import Struct

from rules.dice import Mode
from rules.homebrew import HorrorHp
from rules.sheet import Attack, Sheet
from rules.stats import AttackText, Stats
from rules.statuses import Timing


class Command(Struct, frozen=True):
    overseer_only: ClassVar[bool] = False
    only_looks: ClassVar[bool] = False  # if it changes nothing, undo passes over it


class Ruling(Command, frozen=True):
    overseer_only: ClassVar[bool] = True


class Begin(Ruling, frozen=True):
    pass


class End(Ruling, frozen=True):
    pass


class HandOver(Command, frozen=True):
    user: int


class Deputize(Ruling, frozen=True):
    user: int
    remove: bool = False


class SetRules(Ruling, frozen=True):
    only_looks: ClassVar[bool] = True
    changes: dict[str, bool | HorrorHp]
    reminder_hours: float | None = None


class Join(Command, frozen=True):
    stats: Stats
    player: int | None = None
    saved: Sheet | None = None


class AddHorror(Ruling, frozen=True):
    stats: Stats
    count: int = 1
    hidden: bool = False
    saved: Sheet | None = None


class AddAlly(Ruling, frozen=True):
    stats: Stats
    player: int | None = None


class Reveal(Ruling, frozen=True):
    target: str


class Remove(Ruling, frozen=True):
    target: str


class Edit(Command, frozen=True):
    target: str
    stats: Stats
    player: int | None = None


class Rest(Ruling, frozen=True):
    clear_fatigue: bool = False


class Next(Command, frozen=True):
    to: str | None = None


class Skip(Ruling, frozen=True):
    pass


class Damage(Command, frozen=True):
    target: str
    amount: str
    type: str | None = None
    status: str | None = None
    source: str | None = None
    spare: bool = False
    dt: int | None = None


class Heal(Command, frozen=True):
    target: str
    amount: str
    item_dt: int | None = None
    healer: str | None = None


class DeathRoll(Command, frozen=True):
    hunter: str | None = None


class Stabilize(Command, frozen=True):
    target: str
    means: str = "check"
    helper: str | None = None
    roll: Mode = Mode.NORMAL


class SetTerms(Ruling, frozen=True):
    attribute: str
    dt: int
    limits: str
    hunter: str | None = None


class FinalRoll(Command, frozen=True):
    hunter: str | None = None


class FinalAct(Command, frozen=True):
    action: str
    hunter: str | None = None


class Revive(Ruling, frozen=True):
    target: str
    hp: int = 1


class EditStatus(Ruling, frozen=True):
    target: str
    status: str
    dt: int | None = None
    resist: str | None = None
    turns: int | None = None
    damage: str | None = None
    timing: Timing | None = None


class AddStatus(EditStatus, frozen=True):
    source: str | None = None
    hostile: bool | None = None


class RemoveStatus(Ruling, frozen=True):
    target: str
    status: str
    reason: str | None = None


class Resist(Command, frozen=True):
    creature: str
    decline: bool = False


class Treat(Command, frozen=True):
    target: str
    status: str
    how: str


class Decide(Ruling, frozen=True):
    request: str
    allow: bool


class Escape(Command, frozen=True):
    creature: str | None = None


class Stand(Command, frozen=True):
    creature: str | None = None


class Move(Command, frozen=True):
    feet: int
    creature: str | None = None


class MakeCheck(Command, frozen=True):
    only_looks: ClassVar[bool] = True
    attribute: str
    dt: int | None = None
    roll: Mode = Mode.NORMAL
    sense: str | None = None
    creature: str | None = None


class MakeAttack(Command, frozen=True):
    target: str
    attack: str | None = None
    typed: AttackText = AttackText()
    attacker: str | None = None
    roll: Mode = Mode.NORMAL
    dt: int | None = None


class Learn(Command, frozen=True):
    creature: str
    attack: AttackText | Attack
    remove: bool = False
