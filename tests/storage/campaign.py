"""Random play on one server, and a model of who may change each saved Hunter.

The model reads the sheets and what each table shows. It learns consent from who acted, and never from the
seats that the bot stores.
"""

import itertools
import random
from collections import Counter, defaultdict
from functools import lru_cache
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from bot.service import (
    clicks,
    ending,
    history,
    hunters,
    importing,
    joining,
    opening,
    parties,
    play,
    saved,
    teaching,
)
from bot.service.call import Call
from bot.storage import codec, files
from bot.ui import controls, offers
from bot.ui.custom_ids import AnswerJoining, Claim, JoinParty, Redo, Undo
from rules.authority import Actor
from rules.input.ability_fields import AbilityText
from rules.input.fields import Stats
from rules.model import integrity
from rules.model.fight import Awaited, Fight
from rules.model.record import record_of
from rules.model.sheet import Kind, Sheet
from rules.refusal import Refusal
from tests.rules.strategies import MAP_SIZE, aimed, map_move, map_ruling
from tests.rules.table import c
from tests.storage.abilities import ABILITIES, ability_move, situations
from tests.storage.channel import in_public, with_updates

SERVER = 50
OVERSEERS = (Actor(1, "Olga"), Actor(2, "Omar"))
PLAYERS = (Actor(3, "Amy"), Actor(4, "Bo"), Actor(5, "Cy"))
STRANGER = Actor(6, "Eve")
USERS = {user.id: user for user in (*OVERSEERS, *PLAYERS, STRANGER)}
NAMES = {3: ("Amy", "Ash"), 4: ("Bo", "Ash"), 5: ("Cy", "Cole")}  # two players have an Ash
STATUSES = ("Poisoned", "Burning", "Bleeding", "Grappled", "Prone", "Slowed", "Stunned", "Petrified")
# Deeds that change no record, and those that may also pass a turn to another Hunter.
KEEPING = {"start", "party start", "import", "export", "disband"}
MOVING = {"join", "bring", "copy", "saved", "leave", "dismiss", "sit out", "remove"}


class Table(NamedTuple):
    channel: int
    home: int | None
    head: int
    fight: Fight

    @property
    def members(self):
        return {(h.saved_by, h.name): h for h in self.fight.hunters if h.saved_by}


class World(NamedTuple):
    records: dict  # by owner and name
    tables: dict  # by id, with each player's own

    @property
    def shared(self):
        return {number: table for number, table in self.tables.items() if table.channel not in USERS}

    @property
    def places(self):
        return {key: number for number, table in self.shared.items() for key in table.members}


@lru_cache(256)
def _fight(state):
    return msgspec.convert(msgspec.json.decode(state)["fight"], Fight)


def look(db):
    sheets = db.execute("SELECT owner, name, sheet FROM sheets WHERE kind = 'hunter'")
    records = {(owner, name): msgspec.json.decode(sheet, type=Sheet) for owner, name, sheet in sheets}
    tables = {}
    query = "SELECT id, channel, home, head, state FROM fights JOIN heads ON fight = id WHERE home"
    for number, *place, state in db.execute(query):
        assert codec.decode(state) == _fight(state), "a remembered state was changed"
        tables[number] = Table(*place, _fight(state))
    return World(records, tables)


def values(record):
    """Whose secret a threshold is follows the table, and is no value of the Hunter's."""
    return record and replace(record, statuses=[replace(s, keeper=None) for s in record.statuses])


def check_whole(db, world):
    shared = world.shared.values()
    seats = Counter(key for table in shared for key in table.members)
    assert set(seats.values()) <= {1}, f"at two tables: {seats}"
    running = Counter(table.channel for table in shared if not table.fight.ended)
    assert set(running.values()) <= {1}, "two fights in one channel"
    for table in world.tables.values():
        assert not (faults := list(integrity.faults(table.fight))), faults
    for table in shared:
        for key, hunter in table.members.items():
            assert record_of(table.fight, hunter) == world.records.get(key), f"{key} differs from its record"
    stored = db.execute("SELECT owner, name, fight FROM sheets WHERE fight")
    assert {(owner, name): fight for owner, name, fight in stored} == world.places, "a seat is wrong"


class Model:
    def __init__(self, world):
        self.trusted = {key: world.tables[at].fight.overseer for key, at in world.places.items()}
        self.steps = {}  # by head: the records at its table, before and after it
        self.seen = Counter()

    def check(self, deed, actor, old, new):
        moved = [n for n, t in new.tables.items() if n not in old.tables or old.tables[n].head != t.head]
        keys = sorted(old.records.keys() | new.records.keys())
        changed = [key for key in keys if values(old.records.get(key)) != values(new.records.get(key))]
        self._follow_consent(deed, actor, old, new)
        for key in () if deed == "delete channel" else changed:  # nobody acts; only barriers may go
            self._check_right(actor, key, old, new, moved)
        if deed in ("undo", "redo"):
            self._check_history(deed, old, new, changed, *moved)
        else:
            self._check_kept(deed, actor, old, new, changed, moved)
            for number in moved:
                here = _members(old, number) | _members(new, number)
                here |= set() if number in new.shared else {key for key in changed if key[0] == actor.id}
                self.steps[new.tables[number].head] = {
                    key: (values(old.records.get(key)), values(new.records.get(key))) for key in here
                }
        for key in old.records.keys() - new.records.keys():
            self.trusted.pop(key, None)

    def _follow_consent(self, deed, actor, old, new):
        gone, come = old.records.keys() - new.records.keys(), new.records.keys() - old.records.keys()
        renamed = {key: was for key in come for was in gone if was[0] == key[0]}
        for key, was in renamed.items():
            self.trusted[key] = self.trusted.get(was)
            self.seen["renamed at a table" if key in new.places else "renamed alone"] += 1
        before, after = old.places, new.places
        for key, number in after.items():
            overseer = new.tables[number].fight.overseer
            if before.get(renamed.get(key, key)) == number:
                if old.tables[number].fight.overseer != overseer:
                    assert deed in ("hand over", "undo", "redo")
                    self.seen["Hunter handed over"] += 1
            elif key[0] == actor.id:
                self.seen["moved by the owner"] += key in before
            elif not (deed == "redo" and key in come):  # which the step's own record then has to match
                assert deed in ("start", "import", "undo", "redo"), f"{key} was seated by another"
                acting = old.tables.get(number, new.tables[number]).fight.overseer  # undo may also hand over
                assert self.trusted.get(key) == actor.id == acting, f"{key} was seated without consent"
                self.seen[f"seated by another's {deed}"] += 1
            self.trusted[key] = overseer
        for key in before.keys() - after.keys():
            if deed == "leave" and key[0] == actor.id:
                self.trusted[key] = None

    def _check_right(self, actor, key, old, new, moved):
        if key[0] == actor.id:
            self.seen["changed at one's own table"] += any(n not in new.shared for n in moved)
            return
        number = old.places.get(key) or new.places.get(key)
        assert number in moved, f"{key} was changed from outside its table"
        fights = [world.tables[number].fight for world in (old, new)]
        present = {
            user for f in fights for h in f.creatures + f.benched for user in (h.player, h.saved_by, h.away)
        }
        assert actor.id in (fights[0].overseer, *present), f"{key} was changed by a stranger"
        self.seen["changed in a party" if fights[0].ended else "changed in a fight"] += 1

    def _check_kept(self, deed, actor, old, new, changed, moved):
        if deed not in ("delete", "forget"):
            owners = [Counter(owner for owner, _ in world.records) for world in (old, new)]
            assert not owners[0] - owners[1], "a Hunter is gone"
        if deed == "hand over":  # what was allowed stays so, in the new Overseer's name
            for key in changed:
                before, after = values(old.records[key]), values(new.records[key])
                was, now = (world.tables[world.places[key]].fight.overseer for world in (old, new))
                passed = {name: now if by == was else by for name, by in before.approvals.items()}
                hunter = old.tables[old.places[key]].members[key]
                if (hunter.away or hunter.player) == was:
                    passed |= {ability.name: now for ability in before.abilities if ability.takes_approval}
                assert after == replace(before, approvals=passed), f"{key} changed"
        elif deed in ("end", "delete channel"):  # a barrier ends with its fight
            for key in changed:
                assert not old.tables[old.places[key]].fight.ended, f"{key} was in no fight"
                if deed == "end" and _waiting_hit_landed(old, new, key):
                    continue
                assert values(new.records[key]) == replace(values(old.records[key]), barrier=0), (
                    f"{key} changed"
                )
        elif deed in KEEPING:
            assert not changed, f"{changed} changed"
        if deed in ("start", "party start", "end", "hand over"):
            assert old.places.keys() == new.places.keys(), "the party has changed"
        for key in changed if deed in MOVING else ():
            if key in old.records:
                table = new.tables.get(new.places.get(key))
                stayed = table and old.places.get(key) == new.places[key]
                takes_turn = table and table.fight.current == table.members[key]
                assert (
                    (stayed and table.fight.begun)
                    or takes_turn
                    or _waiting_hit_landed(old, new, key)
                    or _only_fell(old.records[key], new.records[key])
                ), f"{key} changed on the way"
            else:
                assert key[0] == actor.id
        if deed == "import":
            self.seen["imported with a map"] += bool(new.tables[max(moved)].fight.grid)
            for hunter in new.tables[max(moved)].fight.hunters:
                self.seen["the file differs"] += bool(hunter.offered)
                self.seen["imported as a stand-in"] += hunter.stands_in
        if deed == "delete channel":
            self.seen["freed by a deleted channel"] += len(old.places) - len(new.places)

    def _check_history(self, deed, old, new, changed, number):
        step = self.steps.get((old if deed == "undo" else new).tables[number].head)
        if step is None:  # it is older than the model
            return
        self.seen[f"map changed by {deed}"] += old.tables[number].fight.grid != new.tables[number].fight.grid
        if deed == "undo":
            step = {key: pair[::-1] for key, pair in step.items()}
        for key in changed:
            assert key in step, f"{deed} changed {key}, who had no part in the step"
            assert values(old.records.get(key)) == step[key][0], f"{deed} lost a later change to {key}"
            assert values(new.records.get(key)) == step[key][1], f"{deed} gave {key} other values"
            self.seen[f"record changed by {deed}"] += 1
        held = _members(old, number) & _members(new, number)
        for key in held:
            assert values(new.records.get(key)) == step[key][1], f"{deed} left {key} as they were"
        for key in _members(old, number) - held if deed == "undo" else ():
            assert key not in step or values(new.records.get(key)) == step[key][1], f"undo left {key} changed"
        present = {hunter.id for hunter in old.tables[number].fight.hunters}
        self.seen["back as a stand-in"] += sum(
            h.id not in present and h.stands_in and (h.player, h.name) in step
            for h in new.tables[number].fight.hunters
        )


def _only_fell(before, after):
    """One who arrives Downed lies Prone."""
    others = [applied for applied in after.statuses if applied.name != "Prone"]
    return before.downed and values(replace(after, statuses=others)) == values(before)


def _waiting_hit_landed(old, new, key):
    """A hit stops waiting once it would no longer fell its target, or they can no longer react."""
    if (number := new.places.get(key)) not in old.tables:
        return False
    hunter = new.tables[number].members[key]
    before, after = (
        sum(
            p.creature == hunter.id and p.kind is Awaited.REACTION for p in world.tables[number].fight.waiting
        )
        for world in (old, new)
    )
    return after < before


def _turn_began(old, new, key):
    """Its ticks come with it."""
    if (number := new.places.get(key)) not in old.tables:
        return False
    before, after = (world.tables[number].fight.turn for world in (old, new))
    is_theirs = after and after.creature == new.tables[number].members[key].id
    return bool(is_theirs and (not before or before.token != after.token))


def _members(world, number):
    return world.tables[number].members.keys() if number in world.tables else set()


class Campaign:
    """Three channels, of which the last is a thread of the first."""

    def __init__(self, path, seed):
        self.path, self.seed, self.random = path, seed, random.Random(seed)
        self.ids, self.new_channels = itertools.count(2**61, 2**22), itertools.count(103)
        self.channels, self.exports, self.buttons, self.story = [100, 101, 102], [], defaultdict(list), []
        self._connect()
        self.world = look(self.db)
        self.model = Model(self.world)
        self.seen = self.model.seen

    def _connect(self):
        self.db = files.connect(self.path)
        self.db.execute("PRAGMA synchronous=OFF")

    def close(self):
        self.db.close()

    def run(self, steps):
        moves, weights = zip(*self.MOVES.items(), strict=True)
        try:
            for move in self.random.choices(moves, weights, k=steps):
                self.channel = self.pick(*self.channels)
                move(self)
        except Exception as error:
            error.add_note("\n".join([f"Seed {self.seed} ended with:", *self.story[-40:]]))
            raise

    def do(self, deed, actor, job, *args):
        parent = self.channels[0] if self.channel == self.channels[2] else None
        moment, now, old = next(self.ids), 1.8e9 + self.seen["steps"], self.world
        call = Call(self.db, SERVER, self.channel, actor, moment, now, self._die, parent=parent)
        self.story.append(f"{self.channel} {actor.name}: {deed} {[_brief(arg) for arg in args]}")
        self.seen["steps"] += 1
        try:
            with self.db:
                reply = with_updates(call, job(call, *args))
        except Refusal as refusal:
            assert deed != "delete channel", refusal
            assert look(self.db) == old, "a refusal changed something"
            self.story.pop()
            self.seen["refused"] += 1
            return None
        self.world = look(self.db)
        check_whole(self.db, self.world)
        self.model.check(deed, actor, old, self.world)
        self.seen[deed] += self.world != old
        for number in old.tables.keys() & self.world.tables.keys() if deed not in ("undo", "redo") else ():
            self.seen.update(situations(old.tables[number].fight, self.world.tables[number].fight))
        posts = filter(None, (in_public(reply), reply.private)) if reply else ()
        shown = [button.click for post in posts for button in post.buttons]
        answers = [click for click in shown if isinstance(click, AnswerJoining)]
        if not answers or deed == "join":  # the question may be answered much later
            self.buttons[self.channel] = (self.buttons[self.channel] + shown)[-20:]
        if answers:
            assert self.world == old, "a question changed something"
            if self.pick(1, 1, 1, 1, 0):
                self.press(actor, self.pick(*answers), deed if deed == "join with changes" else None)
        return reply

    def _die(self, sides):
        return self.random.randint(1, sides)

    def press(self, actor, click, deed=None):
        deeds = {Undo: "undo", Redo: "redo", JoinParty: "join"}
        deed = deed or (click.how if isinstance(click, AnswerJoining) else deeds.get(type(click), "button"))
        if isinstance(click, Claim):
            deed = "take the file's version" if click.from_file else "accept"
        self.do(deed, actor, clicks.click, click.custom_id, [], None)

    def play(self, deed, actor, command):
        self.do(deed, actor, play.play, command)

    def pick(self, *options):
        return self.random.choice(options)

    @property
    def fight(self):
        """A table that this channel's commands may mean."""
        tables = self.world.shared.values()
        running = [t for t in tables if t.channel == self.channel and not t.fight.ended]
        homes = (self.channel, self.channels[0] if self.channel == self.channels[2] else None)
        near = running or [t for t in tables if t.home in homes and t.fight.ended and not t.fight.disbanded]
        return self.pick(*near).fight if near else Fight("None", "0", self.pick(*OVERSEERS).id, ended=True)

    def anyone(self):
        return self.pick(*USERS.values())

    def mostly(self, user):
        return USERS[user] if user and self.pick(1, 1, 1, 1, 1, 0) else self.anyone()

    def overseer(self):
        return self.mostly(self.fight.overseer)

    def someone(self):
        """A player, and a name that they use."""
        player = self.pick(*PLAYERS)
        return player, self.pick(*NAMES[player.id], NAMES[player.id][0])

    def target(self):
        """The Overseer of a table here, and one of its Hunters."""
        fight = self.fight
        name = self.pick(*fight.hunters).name if fight.hunters else self.someone()[1]
        return self.mostly(fight.overseer), name

    def correction(self, name):
        return self.pick(
            Stats(hp=self.pick(0, 1, 5, 9)),
            Stats(max_hp=self.random.randint(10, 30)),
            Stats(xp=self.random.randint(1, 99)),
            Stats(level=self.pick("2", "3"), strength="+2"),
            Stats(name=name),
        )

    def command(self, name):
        return self.pick(
            *[c.Damage(name, self.pick("1", "1d4", "2d6", "9"))] * 4,
            *[c.AddStatus(name, self.pick(*STATUSES), dt=self.pick(None, 12), turns=self.pick(None, 2))] * 2,
            c.AddStatus(name, self.pick(*STATUSES), source="Ghoul"),
            c.Damage("party", "2"),
            c.Heal(name, "3"),
            c.DeathRoll(name),
            c.Stabilize(name),
            c.Revive(name, 4),
            c.Edit(name, self.correction(self.someone()[1])),
            c.Rest(),
            c.PassRound(),
        )

    def start(self):
        self.do("start", self.pick(self.overseer(), *OVERSEERS), opening.start, "Crypt")

    def start_party(self):
        self.do("party start", self.pick(*OVERSEERS, *OVERSEERS, self.anyone()), opening.start_party)

    def end(self):
        self.do("end", self.overseer(), ending.end)

    def turn(self):
        fight = self.fight
        if not fight.ended and not any(creature.is_enemy for creature in fight.creatures):
            ghouls = c.AddHorror(Stats(name="Ghoul", level="2"), self.pick(1, 1, 1, 2), together=True)
            self.play("horror", USERS[fight.overseer], ghouls)
        elif fight.ended and fight.waiting:
            self.press(self.mostly(fight.overseer), self.pick(*offers.shown(fight)).button.click)
        elif fight.waiting and fight.waiting[0].kind is Awaited.FINAL_ACTION:
            self.play(
                "turn", self.mostly(fight.overseer), c.FinalAct("A last word", fight.waiting[0].creature)
            )
        else:
            self.play("turn", self.mostly(fight.overseer), aimed(fight, c.Next()))

    def rule(self):
        overseer, name = self.target()
        self.play("command", overseer, self.command(name))

    def act(self):
        player, name = self.someone()
        self.play("command", self.mostly(player.id), self.command(name))

    def learn(self):
        overseer, name = self.target()
        for ability in self.random.sample(ABILITIES, 3):
            hunter = next((one for one in self.fight.hunters if one.name == name), None)
            self.play("command", self.mostly(hunter and hunter.player), c.Learn(name, ability))
        if (requests := self.fight.requests) and self.pick(1, 1, 0):
            self.play("command", overseer, c.Decide(self.pick(*requests).token, True))

    def use_abilities(self):
        for _ in range(3):
            fight = self.fight
            if fight.creatures:
                actor = self.pick(*[self.mostly(fight.overseer)] * 3, self.pick(*PLAYERS))
                self.play("command", actor, ability_move(fight, self.random))

    def join(self):
        player, name = self.someone()
        typed = Stats(name=name) if (player.id, name) in self.world.records else Stats(name=name, max_hp=20)
        if typed.max_hp is None and self.pick(0, 0, 0, 0, 0, 1):
            self.do("join with changes", player, joining.join, joining.Arrival(replace(typed, hp=7)))
        elif self.pick(0, 0, 0, 1):
            self.press(player, JoinParty(self.fight.overseer))
        else:
            everyone = [hunter for table in self.world.shared.values() for hunter in table.fight.hunters]
            corrects = typed.max_hp and any((h.player, h.name) == (player.id, name) for h in everyone)
            self.do("join with changes" if corrects else "join", player, joining.join, joining.Arrival(typed))

    def make_stand_in(self):
        player, name = self.someone()
        overseer, typed = self.overseer(), Stats(name=name, max_hp=15)
        if overseer != player and not any(hunter.name == name for hunter in self.fight.hunters):
            self.do("stand-in for another", overseer, joining.join, joining.Arrival(typed, player.id))

    def claim(self):
        fight = self.fight
        for hunter in self.random.sample(fight.creatures, len(fight.creatures)):
            for button in controls.claims(None, replace(fight, creatures=[hunter])):
                self.press(self.mostly(hunter.player), button.click)
                return

    def absence(self):
        fight = self.fight
        player = self.mostly(self.pick(*fight.hunters).player if fight.hunters else None)
        deed, actor, command = self.pick(
            *[("go away", player, c.GoAway())] * 2,
            *[("lend", player, c.GoAway(self.anyone().id))] * 2,
            ("come back", self.pick(*PLAYERS), c.ComeBack()),
            *[("pass for", self.mostly(fight.overseer), c.PassFor())] * 2,
        )
        self.play(deed, actor, command)

    def use_the_map(self):
        fight = self.fight
        if not fight.ended and not fight.grid:
            self.play("map", self.mostly(fight.overseer), c.CreateMap(MAP_SIZE))
        for _ in range(2 * bool(fight.grid and fight.creatures)):
            names = [creature.name for creature in fight.creatures]
            mover = self.pick(*fight.creatures)
            actor, deed, command = self.pick(
                (fight.overseer, "map", map_ruling(self.pick, names)),
                (self.pick(fight.overseer, mover.player), "walk", map_move(self.pick, names, mover.name)),
            )
            self.play(deed, self.mostly(actor), command)

    def press_any(self):
        if buttons := self.buttons[self.channel]:
            self.press(self.pick(self.overseer(), self.anyone()), self.pick(*buttons))

    def leave(self):
        player, name = self.someone()
        self.do("leave", player, parties.leave, self.pick(None, name))

    def manage(self):
        overseer, name = self.target()
        deed, command = self.pick(
            *[("dismiss", c.Dismiss(name))] * 2,
            *[("hand over", c.HandOver(self.pick(*OVERSEERS, *OVERSEERS, self.anyone()).id))] * 3,
            ("sit out", c.SitOut(name)),
            ("remove", c.Remove(name)),
            ("disband", c.Disband()),
            ("command", c.GiveXp(10)),
            ("command", c.GiveFatigue(1, name)),
            ("command", c.Edit(name, Stats(), self.anyone().id)),
        )
        self.play(deed, overseer, command)

    def rewind(self):
        actor = self.pick(self.overseer(), self.overseer(), self.pick(*PLAYERS))
        for _ in range(self.pick(1, 1, 2, 3, 6)):
            self.do("undo", actor, history.undo)
        for _ in range(self.pick(0, 0, 1, 3)):
            self.do("redo", actor, history.redo)

    def redo(self):
        self.do("redo", self.pick(self.overseer(), self.overseer(), self.anyone()), history.redo)

    def export(self):
        if reply := self.do("export", overseer := self.overseer(), opening.export_fight):
            self.exports.append((overseer, reply.private.file[1]))

    def import_fight(self):
        if self.exports:
            overseer, file = self.pick(*self.exports, *self.exports[-2:] * 3)
            if self.pick(0, 1):
                self.end()
            self.do("import", self.pick(overseer, overseer, self.anyone()), opening.import_fight, file)

    def edit(self):
        player, name = self.someone()
        typed = self.correction(self.pick(*NAMES[player.id]))
        old, key = self.world, (player.id, typed.name or name)
        if self.do("edit", player, hunters.edit_hunter, typed, name):
            record = self.world.records[key]
            if _waiting_hit_landed(old, self.world, key) or _turn_began(old, self.world, key):
                typed = replace(typed, hp=None)
            assert all(
                getattr(typed, f) in (None, getattr(record, f)) for f in ("hp", "max_hp", "xp", "level")
            )

    def keep_house(self):
        (player, name), most = self.someone(), self.random.randint(10, 30)
        match self.pick("create", "csv", "csv", "attack", "delete", self.pick("delete", "forget")):
            case "create":
                self.do("create", player, hunters.create, Stats(name=name, max_hp=most))
            case "csv":
                upload = importing.Upload(Kind.HUNTER, f"name,max_hp\n{name},{most}".encode())
                if self.do("csv", player, importing.import_file, upload):
                    assert self.world.records[player.id, name].max_hp == most
            case "attack":
                self.do(
                    "attack",
                    player,
                    teaching.teach,
                    Kind.HUNTER,
                    name,
                    AbilityText(name="Axe", damage=f"1d{most}"),
                    False,
                )
            case "delete":
                if self.do("delete", player, saved.delete, Kind.HUNTER, name):
                    assert (player.id, name) not in self.world.records
            case "forget":
                self.do("forget", player, hunters.forget)

    def delete_channel(self):
        place = self.channels.index(self.channel)
        self.do("delete channel", STRANGER, ending.close_channel)
        for gone in (0, 2) if place == 0 else (place,):
            for table in self.world.shared.values():
                assert table.home != self.channels[gone], "a party is left in a deleted channel"
                assert table.fight.ended or table.channel != self.channels[gone], "its fight runs on"
            self.channels[gone] = next(self.new_channels)

    def restart(self):
        self.close()
        codec._cache = codec._Cache()
        self._connect()
        assert look(self.db) == self.world
        self.seen["restart"] += 1

    MOVES = {
        start: 5, start_party: 2, end: 4, turn: 8, rule: 14, act: 7, join: 14, make_stand_in: 2, claim: 6,
        press_any: 4, leave: 3, manage: 7, rewind: 9, redo: 2, export: 3, import_fight: 4, edit: 5,
        keep_house: 3, delete_channel: 0.7, restart: 1, learn: 5, use_abilities: 9, absence: 6,
        use_the_map: 6,
    }  # fmt: skip


def _brief(argument):
    if isinstance(argument, msgspec.Struct):
        given = (
            (name, value) for name, value in msgspec.structs.asdict(argument).items() if value is not None
        )
        return f"{type(argument).__name__}({', '.join(f'{name}={_brief(value)}' for name, value in given)})"
    return str(argument)[:40]
