"""Random play: lists of (actor, command) over a fixed cast, weighted so that most commands are taken.

`scripts()` is the strategy. A script cannot know what the fight will be waiting for, so pass each command
through `aimed` just before it is applied, with `homebrew()` as the server's.

`campaigns()` plays on between fights. Its `Start` is no command: it stands for `engine.start`.
"""

from functools import cache

from hypothesis import strategies as st
from msgspec import Struct
from msgspec.structs import replace

from bot.ui import offers
from bot.ui.offers.offer import Press
from rules.attributes import Attribute
from rules.commands.base import Command
from rules.commands.requests import plea_of
from rules.death.reacting import Change
from rules.death.stabilizing import MEANS
from rules.dice import Mode
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model.fight import Awaited
from rules.model.grid import Terrain
from rules.model.homebrew import Homebrew, HorrorHp, HouseRules
from rules.model.record import made_consistent, record_of
from rules.statuses.table import BOOK, Timing
from tests.rules.table import AMY, DAVID, EVE, GM, JOHN, c

HUNTERS = {"Amy": AMY, "David": DAVID, "John": JOHN}
HORRORS = ("Wraith", "Ghoul", "Lurker")
NAMES = (*HUNTERS, *HORRORS, "Dog")
TICKING = ("Burning", "Bleeding", "Poisoned")
BOOLS = (False, True)
LONG_SUM = "+".join(["1"] * 100)
ANSWERS = {"dt": ["9"], "attribute": ["Charm"], "limits": ["Pinned"], "action": ["A last word"]}
ABILITIES = (
    AbilityText(name="Dodge", effect="negate"),
    AbilityText(name="Brace", effect="halve", charges="2"),
    AbilityText(name="Locket", effect="ward", charges="1"),
    AbilityText(name="Mend", healing="1d4", removes="Burning, Prone", cost="bonus", charges="CM"),
    AbilityText(name="Veil", barrier="1d6", status="Invisible", turns=1, cost="free"),
    AbilityText(name="Salts", effect="stabilize", text="Breathe"),
    AbilityText(name="Wail", damage="2d6", status="Terrified", resist="cha", on_resist="half", needs="voice"),
    AbilityText(name="Axe", damage="d8 slashing", material="silver", range="30", area="line 20"),
    AbilityText(name="Bomb", damage="1d4", range="15", area="sphere 5"),
    AbilityText(name="Gust", damage="1", area="cone 15"),
    AbilityText(
        name="Leech", damage="3", healing="2", barrier="2", status="Grappled", automatic=True, cost="reaction"
    ),
)
MAP_SIZE = "8x6"
SQUARES = tuple(f"{column}{row}" for column in "ABCDEFGH" for row in range(1, 7))
OPENING = (
    (AMY, c.Join(Stats(name="Amy", max_hp=12, intellect="+4", core="Intellect"))),
    (DAVID, c.Join(Stats(name="David", max_hp=14, hp=3, resistant="fire"))),
    (JOHN, c.Join(Stats(name="John", max_hp=9, hp=2))),
    (GM, c.AddHorror(Stats(name="Wraith", level="2", reactions=1))),
    (GM, c.AddHorror(Stats(name="Ghoul", hp=9))),
    (GM, c.AddHorror(Stats(name="Lurker", hp=20, ct=12), hidden=True)),
    (GM, c.AddAlly(Stats(name="Dog", hp=8), AMY.id)),
)


class Start(Struct, frozen=True):
    """The next fight starts, and seats the party."""


class Fitted(Struct, frozen=True):
    """A command that needs something of the fight. `make` gives it, or nothing if that is not there."""

    make: object


def homebrew():
    """A server with a status that heals and one that does a bit of everything."""
    server = Homebrew()
    server.set_damage_types("holy")
    server.define_status("Mending", "Knits", "heals 1d4", "2", ["Not hostile"])
    server.define_status("Hexed", "Cursed", "1d4 holy", "", ["Ticks at turn end", "Ends on a check: Charm"])
    return server


def aimed(fight, command):
    """The command fitted to the fight: a decision gets a request, and a held-up `Next` settles a wait."""
    if isinstance(command, Fitted):
        return command.make(fight) or c.Skip()
    if isinstance(command, c.Decide) and fight.requests:
        return replace(command, request=fight.requests[-1].token)
    if command == c.Next() and fight.waiting and not fight.ended:
        if fight.waiting[0].kind is Awaited.FINAL_ACTION:
            return c.FinalAct("A last word", fight.waiting[0].creature)
        answer = offers.shown(fight)[0].take(Press(True, submitted=ANSWERS))
        return answer if isinstance(answer, Command) else c.Skip()
    if command == c.Next() and not fight.begun:
        return c.Begin()
    return command


def map_ruling(pick, names):
    square, other = pick(*SQUARES), pick(*SQUARES)
    area = pick(
        square, f"{square}-{other[0]}{square[1]}", f"{square}-{square[0]}{other[1]}", f"{square}-{other}"
    )
    place = c.PlaceOnMap(pick(*names, "party", "horrors"), square, pick(None, None, None, 1, 2, 3))
    fog = c.SetFog(pick(area, area, area, "all"), pick(*BOOLS))
    terrain = c.SetTerrain(area, pick(*Terrain))
    return pick(*[place, terrain, fog] * 5, c.RemoveMap())


def map_move(pick, names, mover=None):
    way = pick({"to": pick(*SQUARES)}, {"toward": pick(*names)}, {"away": pick(*names)})
    return c.Move(pick(None, None, 10), mover, **way)


def _commands():
    """Each kind of command: its weight, and a maker that takes a chooser and gives (actor, command)."""

    def name(pick):
        return pick(*NAMES, *HUNTERS)

    def targets(pick):
        return pick(name(pick), name(pick), name(pick), f"{name(pick)}, {name(pick)}")

    def rarely(pick, *options):
        return pick(*options) if pick(0, 0, 0, 1) else None

    def status(pick):
        return pick(
            *TICKING, *TICKING, *["Grappled", "Prone"] * 3, *(s.name for s in BOOK), "Mending", "Hexed"
        )

    def amount(pick):
        return pick(
            "3", "2", "1d4", "2d6 fire", "d8", "2 slashing + 1d4 true", "0", pick("9", "15", LONG_SUM, "x")
        )

    def stats(pick):
        return pick(
            Stats(hp=pick(1, 0, 5)),
            Stats(pace=pick(1, 12, 30, -999)),
            Stats(max_hp=pick(3, 20, 99_999)),
            Stats(name=pick(*NAMES, "N" * 40)),
            Stats(fatigue=pick(1, 99), speed=pick(0, 25, 999)),
            Stats(core="Strength", strength=pick("+3", "-99", "+99"), immune="toxic"),
        )

    def attack(pick):
        return AbilityText(
            name=pick("Claw", "claw", "Hex"),
            damage=amount(pick),
            status=pick(None, status(pick)),
            resist=rarely(pick, *Attribute),
            charges=rarely(pick, "1", "cm"),
        )

    def terms(pick):
        return {
            "dt": rarely(pick, 12, 2, 999),
            "resist": rarely(pick, "none", *Attribute),
            "turns": rarely(pick, 1, 2),
            "damage": rarely(pick, amount(pick)),
            "timing": pick(*[None] * 8, *Timing),
        }

    def player(pick):
        return pick(*HUNTERS.values())

    def anyone(pick):
        return pick(GM, GM, player(pick))

    def join(pick):
        hunter = pick(*HUNTERS)
        return pick(GM, HUNTERS[hunter]), c.Join(Stats(name=hunter, max_hp=10, hp=pick(10, 1, 0)))

    def ability(pick):
        """Its user learns it first, unless they have it."""
        hunter, typed = pick(*HUNTERS), pick(*ABILITIES)
        actor, user = pick((HUNTERS[hunter], hunter), (GM, name(pick)))
        use = c.UseAbility(
            pick(None, targets(pick)), typed.name, attacker=user, roll=pick(*Mode), modifier=pick(0, 2)
        )
        at = pick(name(pick), pick(*SQUARES))

        def fit(fight):
            knows = any(
                a.name == typed.name for one in fight.creatures if one.name == user for a in one.abilities
            )
            fitted = replace(use, target=None, at=at) if fight.grid and typed.area else use
            return fitted if knows else c.Learn(user, typed)

        return actor, Fitted(fit)

    def take_hit(fight):
        return next((c.TakeHit(p.creature) for p in fight.waiting if p.kind is Awaited.REACTION), None)

    def amend(pick):
        how = pick(*Change)
        return GM, Fitted(lambda f: next((c.AmendHit(h.creature, how) for h in f.hits if h.is_latest), None))

    def secrets(pick):
        return pick(
            Stats(regenerates=pick(0, 2)),
            Stats(weak_to="silver"),
            Stats(notes="Fears bells"),
            Stats(size=pick("2", "3")),
        )

    def house_rule(pick):
        rule = pick(*HouseRules.__struct_fields__)
        return {rule: pick(*HorrorHp) if rule == "horror_hp" else pick(True, False)}

    return (
        (34, lambda p: (GM, c.Next())),
        (2, lambda p: (anyone(p), c.Next(p(None, name(p))))),
        (2, lambda p: (GM, c.Skip())),
        (1, lambda p: (GM, c.Begin())),
        (3, lambda p: (anyone(p), c.DeathRoll(rarely(p, *HUNTERS)))),
        (10, lambda p: (anyone(p), c.Damage(targets(p), amount(p)))),
        (3, lambda p: (GM, c.Damage(targets(p), amount(p), None, status(p), rarely(p, *NAMES), p(*BOOLS)))),
        (4, lambda p: (anyone(p), c.Heal(targets(p), p("3", "1d4", "d4", "0"), rarely(p, 12)))),
        (1, lambda p: (anyone(p), c.Stabilize(p(*HUNTERS), p(*MEANS), rarely(p, *NAMES), p(*Mode)))),
        (1, lambda p: (GM, c.SetTerms(p(*Attribute), p(2, 12), "One arm is free"))),
        (1, lambda p: (anyone(p), c.FinalRoll())),
        (1, lambda p: (anyone(p), c.FinalAct("A last word"))),
        (3, lambda p: (GM, c.Revive(name(p), p(1, 5)))),
        (8, lambda p: (GM, c.AddStatus(targets(p), status(p)))),
        (6, lambda p: (GM, c.AddStatus(targets(p), status(p), source=rarely(p, *NAMES), **terms(p)))),
        (1, lambda p: (GM, c.EditStatus(name(p), status(p), **terms(p) | {"dt": 11}))),
        (1, lambda p: (GM, c.RemoveStatus(name(p), status(p)))),
        (1, lambda p: (anyone(p), c.Resist(name(p), p(*BOOLS)))),
        (1, lambda p: (player(p), c.Treat(name(p), p(*TICKING, "Prone"), "With a coat"))),
        (1, lambda p: (GM, c.Decide("0", p(True, True, False)))),
        (1, lambda p: (anyone(p), c.Escape())),
        (1, lambda p: (anyone(p), c.Stand())),
        (1, lambda p: (anyone(p), c.Move(p(5, 20)))),
        (3, lambda p: (GM, c.CreateMap(p(MAP_SIZE, MAP_SIZE, "3x3")))),
        (6, lambda p: (GM, map_ruling(p, NAMES))),
        (5, lambda p: (anyone(p), map_move(p, NAMES))),
        (1, lambda p: (anyone(p), c.MakeCheck(p(*Attribute), p(None, 12), p(*Mode), rarely(p, "sight")))),
        (3, lambda p: (GM, c.MakeAttack(targets(p), p(None, "Claw"), attack(p), roll=p(*Mode)))),
        (3, lambda p: (player(p), c.MakeAttack(p(*NAMES[2:5]), p(None, "Claw"), attack(p), dt=p(None, 9)))),
        (1, lambda p: (anyone(p), c.MakeAttack(p(*HORRORS), "Claw"))),
        (1, lambda p: (GM, c.Learn(name(p), attack(p), p(False, False, True)))),
        (4, lambda p: (GM, c.Edit(name(p), stats(p), rarely(p, EVE.id)))),
        (1, join),
        (6, ability),
        (2, amend),
        (1, lambda p: (anyone(p), Fitted(take_hit))),
        (1, lambda p: (anyone(p), c.Sprint())),
        (1, lambda p: (anyone(p), c.PickUp())),
        (2, lambda p: (anyone(p), c.Heal(targets(p), p("4", "1d6"), barrier=True))),
        (1, lambda p: (anyone(p), c.Damage(targets(p), amount(p), material="silver"))),
        (2, lambda p: (GM, c.Edit(name(p), secrets(p)))),
        (2, lambda p: (GM, c.AddHorror(Stats(name=p(*NAMES), hp=6), p(1, 1, 2), p(*BOOLS)))),
        (1, lambda p: (GM, c.AddAlly(Stats(name="Dog", level="1/2"), p(None, JOHN.id)))),
        (1, lambda p: (GM, c.AddHorror(Stats(name=p(*HORRORS), hp=6), 2, p(*BOOLS), together=True))),
        (1, lambda p: (GM, c.Reveal(p("Lurker", "Lurker", "Ghouls")))),
        (3, lambda p: (player(p), c.GoAway(p(None, None, EVE.id, player(p).id)))),
        (1, lambda p: (player(p), c.ComeBack())),
        (3, lambda p: (GM, c.PassFor())),
        (2, lambda p: (GM, c.MakeAttack(targets(p), None, AbilityText(damage="1d4"), ends_turn=True))),
        (1, lambda p: (GM, c.Remove(p(targets(p), targets(p), "Ghouls")))),
        (1, lambda p: (GM, c.Rest(p(*BOOLS)))),
        (3, lambda p: (GM, c.SetRules(house_rule(p), rarely(p, 0.5, 24)))),
        (1, lambda p: (GM, c.SetCoOverseer(EVE.id, p(*BOOLS)))),
        (1, lambda p: (replace(GM, manages_channel=True), c.HandOver(p(*[GM.id] * 7, EVE.id)))),
    )  # fmt: skip


def _runs():
    """Commands that only make sense in a row, as makers of a list of (actor, command)."""

    def final_stand(pick):
        name = pick(*HUNTERS)
        action = pick(c.FinalAct("A last word", name), c.Damage("Wraith", "2", source=name))
        steps = c.Damage(name, "15"), c.SetTerms("Charm", 6, "Pinned", name), c.FinalRoll(name), action
        return [*steps, c.Revive(name, 4)][: pick(5, 5, 5, 2, 3)]

    def rescue(pick):
        name, helper = pick(("David", "Amy"), ("John", "Amy"), ("Amy", "Dog"))
        fall = c.Edit(name, Stats(hp=0)), c.AddStatus(name, pick(*TICKING), dt=12), c.DeathRoll(name)
        return [*fall, c.Next(), c.Stabilize(name, pick(*MEANS), helper)][: pick(5, 3)]

    def struggle(pick):
        name = pick(*NAMES)
        hold = c.AddStatus(name, "Grappled", source=pick(None, "Wraith"), dt=pick(None, 9))
        return [hold, c.Escape(name), c.AddStatus(name, "Prone"), c.Stand(name)][: pick(4, 2)]

    def resistance(pick):
        name = pick(*HUNTERS)
        rule = c.SetRules({"players_roll_resistance": True})
        return [
            rule,
            c.AddStatus(name, "Slowed", dt=11),
            c.Next(name),
            c.Next(),
            c.Resist(name, pick(*BOOLS)),
        ]

    def treatment(pick):
        name, status = pick(*NAMES[:5]), pick(*TICKING)
        return [c.AddStatus(name, status, dt=12), c.Treat(name, status, "With a coat"), c.Decide("0", True)]

    def taught(name, typed):
        return [(GM, c.Learn(name, typed)), (GM, c.Decide("0", True))]

    def reaction(pick):
        name, typed = pick(*HUNTERS, "Wraith", "Dog"), pick(*ABILITIES[:3])
        hit = c.Damage(
            pick(name, f"{name}, Ghoul"),
            pick("1", "3", "15"),
            status=pick(None, "Burning", "Stunned", "Grappled"),
        )
        react = HUNTERS.get(name, GM), c.UseAbility(None, typed.name, attacker=name)
        answer = pick(react, react, (GM, c.Skip()), (GM, c.AmendHit(name, pick(*Change))))
        return [*taught(name, typed), (GM, hit), answer][: pick(4, 4, 3)]

    def ability(pick):
        name, typed = pick(*HUNTERS, "Wraith"), pick(*ABILITIES[3:])
        use = c.UseAbility(pick(*NAMES[:5], "Wraith, Ghoul"), typed.name, attacker=name)
        return [*taught(name, typed), (pick(GM, HUNTERS.get(name, GM)), use)]

    def plea(pick):
        actor, whom = pick(*HUNTERS.values()), pick(*NAMES[:5])
        swing = c.MakeAttack(whom, typed=AbilityText(damage="1d4", status=pick(None, "Mute")))
        deed = pick(
            swing,
            swing,
            c.Sprint(),
            c.Move(40),
            c.Heal(whom, "d4", 9),
            c.Stabilize(whom),
            c.Damage(whom, "2"),
        )
        asked = [(actor, deed), (actor, c.AskToBend(plea_of(actor, deed)))]
        return [*asked, (GM, c.Decide("0", pick(True, True, False)))][: pick(3, 3, 2)]

    def disarming(pick):
        name = pick(*HUNTERS)
        return [c.AddStatus(name, "Disarmed", dt=12), c.PickUp(name)]

    def absence(pick):
        friend = pick(None, None, EVE.id)
        gone = [(player, c.GoAway(friend)) for player in HUNTERS.values()][pick(0, 0, 1) :]
        trouble = pick(c.Damage("party", "3"), c.AddStatus("party", "Burning"), c.Remove("Wraith, Ghoul"))
        return [*gone, (GM, trouble), (GM, c.Next()), (GM, c.Next())]

    def by_whom(run):
        return lambda pick: [(AMY if isinstance(step, c.Treat) else GM, step) for step in run(pick)]

    runs = (final_stand, rescue, struggle, resistance, treatment, disarming)
    return [*map(by_whom, runs), reaction, reaction, ability, plea, absence]


@cache
def _makers():
    singles = [lambda pick, one=one: [one(pick)] for weight, one in _commands() for _ in range(weight)]
    return singles + _runs() * 3


def _party_commands():
    """As `_commands`, for what came with parties."""

    def hunter(pick):
        return pick(*HUNTERS)

    def whom(pick):
        return pick("party", "party", hunter(pick), "horrors", "party, Dog")

    def anyone(pick):
        return pick(GM, GM, *HUNTERS.values())

    def by_owner(make):
        """`make` takes a chooser and gives a function of the fight and the Hunter."""

        def maker(pick):
            name, command = hunter(pick), make(pick)

            def fit(fight):
                return next((command(fight, one) for one in fight.hunters if one.name == name), None)

            return HUNTERS[name], Fitted(fit)

        return maker

    def amend(pick):
        changes = pick({"hp": 0}, {"hp": 1}, {"hp": 0, "dead": True}, {"level": "2"}, {"statuses": []})
        return lambda fight, one: (
            one.saved_by == HUNTERS[one.name].id
            and c.ReviseRecords({one.name: made_consistent(replace(record_of(fight, one), **changes))})
        )

    def withdraw(pick):
        leaves_copies = pick(*BOOLS)
        return lambda _, one: c.Withdraw((one.id,), leaves_copies)

    def join(pick):
        name = hunter(pick)
        stats = pick(Stats(name=name), Stats(name=name, max_hp=10), Stats(name=name, max_hp=10, hp=0))
        return pick(HUNTERS[name], GM), c.Join(stats, HUNTERS[name].id, as_copy=pick(False, False, True))

    def answer(pick):
        rest = pick(*BOOLS)
        return anyone(pick), Fitted(
            lambda f: f.group_checks and c.AnswerCheck(f.group_checks[-1].token, rest)
        )

    def check(pick):
        options = pick({"dt": 12}, {"secret": True}, {"ask": True}, {"against": pick(*NAMES)})
        return GM, c.MakeCheck(pick(*Attribute), creature=whom(pick), **options)

    return (
        (8, lambda p: (GM, c.PassRound())),
        (3, lambda p: (GM, c.Skip())),
        (2, lambda p: (anyone(p), c.Rest(p(*BOOLS), p(None, whom(p))))),
        (1, lambda p: (GM, c.GiveFatigue(p(1, -1, 99), p(None, whom(p))))),
        (1, lambda p: (GM, c.GiveXp(p(50, -99), p(None, whom(p))))),
        (2, lambda p: (GM, Fitted(lambda fight: fight.awards and c.GiveAward(fight.awards[0])))),
        (2, lambda p: (GM, c.Damage(whom(p), p("2", "30")))),
        (5, lambda p: (GM, c.AddStatus(whom(p), p(*TICKING, "Mute", "Stunned"), source=p(None, *HORRORS)))),
        (5, check),
        (3, answer),
        (5, join),
        (2, lambda p: (anyone(p), c.SitOut(hunter(p)))),
        (1, lambda p: (anyone(p), c.Leave())),
        (1, lambda p: (anyone(p), c.GoAway(p(None, EVE.id)))),
        (1, lambda p: (GM, c.Dismiss(hunter(p)))),
        (2, by_owner(lambda p: lambda _, one: c.Accept(one.id))),
        (3, by_owner(amend)),
        (1, by_owner(withdraw)),
    )


@cache
def _campaign_makers():
    party = [lambda pick, one=one: [one(pick)] for weight, one in _party_commands() for _ in range(weight)]
    return _makers() + party * 3


def _read_moves(raw, makers=_makers):
    """Reads moves out of one number, as drawing every option apart is many times slower."""
    number = int.from_bytes(raw, "little")

    def pick(*options):
        nonlocal number
        number, index = divmod(number, len(options))
        return options[index]

    return pick(*makers())(pick)


@st.composite
def scripts(draw, min_size=15, max_size=45):
    """The cast arrives, the fight usually begins, anything happens, and now and then it ends."""
    begin = [(GM, c.Begin())] * draw(st.sampled_from((1, 1, 1, 0)))
    end = [(GM, c.End())] * draw(st.sampled_from((0, 0, 0, 1)))
    raws = draw(st.lists(st.binary(min_size=16, max_size=16), min_size=min_size, max_size=max_size))
    grid = [(GM, c.CreateMap(MAP_SIZE))] * draw(st.sampled_from((0, 1)))
    return [*OPENING, *grid, *begin, *(move for raw in raws for move in _read_moves(raw)), *end]


@st.composite
def campaigns(draw):
    """Two fights, with play before each begins and after each ends."""

    def moves(most):
        raws = draw(st.lists(st.binary(min_size=16, max_size=16), min_size=most // 2, max_size=most))
        return [move for raw in raws for move in _read_moves(raw, _campaign_makers)]

    def fight():
        return [*moves(4), (GM, c.Begin()), *moves(16), (GM, c.End()), *moves(14)]

    horrors = [step for step in OPENING if isinstance(step[1], c.AddHorror)]
    return [*OPENING, *fight(), (GM, Start()), *horrors, *fight()]
