"""The status table. A status is a row of terms, and a server's own statuses are more rows."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import force_setattr

from rules.attributes import Attribute
from rules.limits import Name, Note, Number, Signed


class Timing(StrEnum):
    START = "start"
    END = "end"


class Trait(StrEnum):
    """What a status does beyond its numbers. The rules ask for traits, never for a status by name."""

    CANNOT_ACT = "cannot_act"
    NO_HEALING = "no_healing"
    NO_DAMAGE = "no_damage"
    BLIND = "blind"
    DEAF = "deaf"
    UNSEEN = "unseen"
    INTANGIBLE = "intangible"
    CONFUSED = "confused"
    HELD = "held"
    PRONE = "prone"
    NO_WEAPON = "no_weapon"
    NO_VOICE = "no_voice"
    MUST_ATTACK = "must_attack"
    AFRAID = "afraid"
    HELPLESS = "helpless"  # falls Prone, and attacks on it need no roll
    HINDERS_ATTACKS = "hinders_attacks"  # its text is repeated on the bearer's attacks


_BOOK_TRAITS: dict[str, tuple[Trait, ...]] = {}


class Status(Struct, frozen=True, omit_defaults=True, gc=False):
    name: Name
    text: Note
    tick: Note = ""  # dice rolled each turn
    heals: bool = False
    timing: Timing = Timing.START
    turns: Number = 0  # 0: no fixed length
    counts_ticks: bool = False  # `turns` counts ticks, and it ends right after the last
    resist: Attribute | None = None
    resist_if_hostile: Attribute | None = None
    hostile: bool = True
    speed_percent: Number = 100
    ht_bonus: Signed = 0
    traits: tuple[Trait, ...] = ()
    origin: Note = ""  # of a custom status, if its key is not its name

    def __post_init__(self) -> None:
        """A stored copy of one of the book's has the traits that the book gives it now."""
        if traits := _BOOK_TRAITS.get(self.name):
            force_setattr(self, "traits", traits)

    @property
    def key(self) -> str:
        """What saved attacks know it by, which outlasts a rename."""
        return self.origin or self.name


_A, _T = Attribute, Trait
OUT_COLD = (_T.CANNOT_ACT, _T.BLIND, _T.DEAF, _T.HELPLESS)
PRONE = Status("Prone", "Can't move until standing up, for half its Speed", traits=(_T.PRONE,))

# fmt: off
BOOK = (
    Status("Antihealing", "Healing does nothing", resist=_A.DURABILITY, traits=(_T.NO_HEALING,)),
    Status("Bleeding", "Loses blood", tick="1d4 true", turns=3, counts_ticks=True),
    Status("Blinded", "Range 0 ft; sight checks fail", resist=_A.DURABILITY,
           traits=(_T.BLIND, _T.HINDERS_ATTACKS)),
    Status("Burning", "On fire", tick="1d6 fire", turns=3, counts_ticks=True),
    Status("Confused", "Target and direction are random", resist=_A.INTELLECT, traits=(_T.CONFUSED,)),
    Status("Deafened", "Hearing checks fail", resist=_A.DURABILITY, traits=(_T.DEAF,)),
    Status("Disarmed", "Weapons are on the ground", resist=_A.DEXTERITY,
           traits=(_T.NO_WEAPON, _T.HINDERS_ATTACKS)),
    Status("Enraged", "Must attack the nearest target, friend or foe", resist=_A.CHARM,
           traits=(_T.MUST_ATTACK,)),
    Status("Frozen", "Can't move or act", tick="1d6 cold", turns=1, traits=(_T.CANNOT_ACT,)),
    Status("Grappled", "Speed 0 until it escapes", speed_percent=0, traits=(_T.HELD,)),
    Status("Incapacitated", "Can't move or act", resist=_A.DURABILITY, traits=(_T.CANNOT_ACT,)),
    Status("Incorporeal", "Takes no physical damage; can't be Grappled", hostile=False,
           resist_if_hostile=_A.CHARM, traits=(_T.INTANGIBLE,)),
    Status("Invisible", "HT +2; its sight-based checks succeed", hostile=False,
           resist_if_hostile=_A.CHARM, ht_bonus=2, traits=(_T.UNSEEN,)),
    Status("Mute", "Can't speak", resist=_A.CHARM, traits=(_T.NO_VOICE,)),
    Status("Petrified", "Can't move, act or be moved; takes no damage", resist=_A.DURABILITY,
           traits=(_T.CANNOT_ACT, _T.NO_DAMAGE)),
    Status("Poisoned", "Sickened", tick="1d6 toxic", resist=_A.DURABILITY),
    PRONE,
    Status("Slowed", "Speed is halved", resist=_A.STRENGTH, speed_percent=50),
    Status("Stunned", "Can't move or act", turns=1, traits=(_T.CANNOT_ACT,)),
    Status("Terrified", "Can't move toward what it fears", resist=_A.CHARM, traits=(_T.AFRAID,)),
    Status("Unconscious", "Can't move, act, see or hear; attacks on it need no roll",
           resist=_A.DURABILITY, traits=OUT_COLD),
)

DAMAGE_TYPES = (
    "ballistic", "blast", "cold", "corruption", "electric", "energy", "fire",
    "impact", "mental", "piercing", "radiation", "slashing", "toxic", "true",
)
# fmt: on
_BOOK_TRAITS.update((status.name, status.traits) for status in BOOK)
BOOK_NAMES = frozenset(status.name for status in BOOK)
PHYSICAL = ("ballistic", "impact", "piercing", "slashing")
IGNORES_DEFENCES = ("true", "")
