"""A table on SimCord, with scripted dice, that fails on any logged error."""

import json
import re
from contextlib import asynccontextmanager

import discord
from simcord.actors import _component_interaction

from bot.client import create_bot
from bot.demo.stage import Stage, added_to, parts, running
from bot.storage.questions import FORM

GM = "Overseer"
ASK = "Ask the Overseer"
REOPEN = "Change my answers"
KEPT = {ASK: "plea", REOPEN: FORM}
QUESTION = re.compile(r"""(INSERT INTO "questions" VALUES\(\d+,\d+,)[^']*'([^']*)',""")


class Script:
    """Gives the faces that a test has set. With none set, every die shows `default`."""

    def __init__(self):
        self.faces = []
        self.default = None

    def __call__(self, sides):
        if not self.faces and self.default:
            return min(self.default, sides)
        assert self.faces, f"an unexpected d{sides}"
        assert self.faces[0] <= sides
        return self.faces.pop(0)


class Said:
    """What one action added to the channel: of a public message that it wrote into, only the new lines."""

    def __init__(self, game, result, messages, before):
        self.result = result
        added = [
            (m, added_to("" if m.flags.ephemeral else before.get(m.id, ""), game.plain(m))) for m in messages
        ]
        added = [(m, text) for m, text in added if text and m.content and not m.is_system()]
        self.messages = [m for m, _ in added]
        self.new = [m for m in self.messages if m.id not in before]
        self.posted = [game.plain(m) for m in self.new if not m.flags.ephemeral]
        self.public = "\n".join(text for m, text in added if not m.flags.ephemeral)
        self.private = "\n".join(text for m, text in added if m.flags.ephemeral)
        self.buttons = labels(self.messages[-1]) if self.messages else []
        self.pinged = set().union(*map(game.pinged_by, self.new))

    async def file(self):
        return await self.result.response.attachments[0].read()


def menus(message):
    return [part for part in parts(message) if isinstance(part, discord.SelectMenu)]


def options(message):
    return [option.label for menu in menus(message) for option in menu.options]


def labels(message):
    return [part.label for part in parts(message) if isinstance(part, discord.Button)]


def _keys(message):
    return [part.custom_id for part in parts(message) if getattr(part, "custom_id", None)]


def check_limits(message):
    """Discord's limits on one message. It may count characters as UTF-16 does."""

    def length(text):
        return len(text.encode("utf-16-le")) // 2

    every = list(parts(message))
    keys = _keys(message)
    assert len(set(keys)) == len(keys)
    assert all(length(key) <= 100 for key in keys)
    assert all(length(label) <= 80 for label in labels(message))
    assert length(message.content) <= 2000
    assert sum(length(part.content) for part in every if isinstance(part, discord.TextDisplay)) <= 4000
    assert len(every) <= 40 if message.flags.components_v2 else len(message.components) <= 5
    for part in every:
        if isinstance(part, discord.ActionRow):
            assert len(part.children) <= 5
        elif isinstance(part, discord.SelectMenu):
            assert length(part.placeholder or "") <= 150
            assert (
                part.max_values <= len({option.value for option in part.options}) == len(part.options) <= 25
            )
            assert all(length(option.label) <= 100 for option in part.options)


class Game(Stage):
    def __init__(self, env, bot, dice):
        super().__init__(env, bot)
        self.dice = dice
        self.typed = 0
        self._sent = {}
        self._notified = {}
        self._edit_message, env.backend.edit_message = env.backend.edit_message, self._edit

    def _edit(self, channel, id_, fields):
        """Only a message's first version notifies anyone, and SimCord forgets whom at an edit."""
        self._notified.setdefault(id_, self.env.backend.get_message(channel, id_).ping_user_ids)
        return self._edit_message(channel, id_, fields)

    async def watch(self, who, action, faces=()):
        said = await self._observe(who, action, faces)
        assert said.result.acknowledged
        return said

    async def wait(self, hours, who=GM):
        return await self._observe(who, lambda: self.env.advance_time(hours * 3600), ())

    async def _observe(self, who, action, faces):
        viewer = self.people[who]
        before = {m.id: m for m in self.channel.history(viewer=viewer)}
        contents = {id_: (m.content, _keys(m)) for id_, m in before.items()}
        self._sent |= {id_: self.env.backend.get_message(self.channel.id, id_) for id_ in before}
        self.dice.faces = list(faces)
        result = await action()
        assert not self.dice.faces, "dice were left unrolled"
        changed = [
            m for m in self.channel.history(viewer=viewer) if contents.get(m.id) != (m.content, _keys(m))
        ]
        for message in changed:
            check_limits(message)
        said = Said(
            self, result, changed, {m.id: self.plain(before[m.id]) for m in changed if m.id in before}
        )
        assert "Something went wrong" not in said.private
        return said

    async def run(self, who, command, /, *faces, **options):
        self.typed += 1
        return await self.watch(who, lambda: self.type(who, command, **options), faces)

    async def gm(self, command, /, *faces, **options):
        return await self.run(GM, command, *faces, **options)

    async def click(self, who, label, *faces):
        return await self.watch(who, lambda: self.press(who, label), faces)

    async def click_again(self, who, button, *faces):
        """Presses a button seen earlier, even if it has gone, as a phone that is slow to show an edit can."""
        message, key = button
        return await self._send(who, message, {"custom_id": key, "component_type": 2}, faces)

    async def _send(self, who, message, data, faces):
        def send():
            sent = self._sent.get(message.id) or self.env.backend.get_message(message.channel.id, message.id)
            return _component_interaction(self.people[who], sent, data)

        return await self.watch(who, send, faces)

    async def pick(self, who, label, *faces):
        """Picks from the menu of the newest public message."""
        return await self.pick_again(who, self.table()[-1], label, *faces)

    async def pick_again(self, who, message, label, *faces):
        (menu,) = menus(message)
        (value,) = [option.value for option in menu.options if option.label == label]
        data = {"custom_id": menu.custom_id, "component_type": 3, "values": [value]}
        return await self._send(who, message, data, faces)

    async def choose(self, who, said, prompt, chosen, *faces):
        """Picks options by their labels from the menu whose prompt has these words."""
        message = said.messages[-1]
        menu = next(
            p for p in parts(message) if isinstance(p, discord.SelectMenu) and prompt in p.placeholder
        )
        values = [option.value for option in menu.options if option.label in chosen]
        return await self.watch(
            who, lambda: self.people[who].select(message, values, custom_id=menu.custom_id), faces
        )

    async def submit(self, who, said, /, *faces, **answers):
        """Fills the form that `said` opened. A list holds the labels to pick from a menu."""
        for field in said.result.modal["components"]:
            control = field["component"]
            if isinstance(chosen := answers.get(control["custom_id"]), list):
                answers[control["custom_id"]] = [
                    o["value"] for o in control["options"] if o["label"] in chosen
                ]
        return await self.watch(who, lambda: self.people[who].submit_modal(said.result, answers), faces)

    async def suggest(self, who, command, option, typed="", **filled):
        choices = await self.people[who].autocomplete(self.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    async def refused(self, who, command, words, /, **options):
        before = await self.stored()
        said = await self.run(who, command, **options)
        assert words in said.private, said.private
        assert not said.public
        assert await self.kept_nothing(before, said)

    async def kept_nothing(self, before, said):
        """Nothing but what is behind Ask the Overseer and Change my answers, in place of the last such."""
        after = await self.stored()
        if not said.buttons or set(said.buttons) - set(KEPT):
            return after == before
        added = [QUESTION.match(row) for row in set(after) - set(before)]
        if not all(added) or sorted(row[2] for row in added) != sorted(KEPT[label] for label in said.buttons):
            return False
        return all(row.startswith(added[0][1]) for row in set(before) - set(after))

    async def stored(self):
        return await self.bot.database.run(lambda db: list(db.iterdump()))

    async def export(self, who=GM):
        result = await self.type(who, "encounter export")
        return json.loads(await result.response.attachments[0].read())

    async def creature(self, name):
        return next(c for c in (await self.export())["creatures"] if c["name"] == name)

    def pinged_by(self, message):
        unedited = self.env.backend.get_message(self.channel.id, message.id).ping_user_ids
        notified = self._notified.get(message.id, unedited)
        return {name for name, person in self.people.items() if person.id in notified}

    def table(self):
        """The public messages, without the tracker."""
        return [m for m in self.channel.history() if m.content and not (m.is_system() or m.flags.ephemeral)]

    def whispers(self, who):
        return [m for m in self.channel.history(viewer=self.people[who]) if m.flags.ephemeral]

    def trackers(self):
        return [m for m in self.channel.history() if m.flags.components_v2]

    @property
    def tracker(self):
        (message,) = self.trackers()
        return self.plain(message)

    async def restart(self, *, knows_the_time=False):
        """A real host asks Discord the time before it connects, which lets the bot tidy at once."""
        await self.bot.close()
        self.bot = create_bot(self.bot.config, self.dice)
        if knows_the_time:
            with self.env.time_context():
                self.bot.clock.set(self.env.now().timestamp())
        await self.env.restart_bot(self.bot)

    async def gather(self):
        """In turn order: the Wraith, Amy, David."""
        await self.gm("encounter start", name="Crypt")
        await self.run("Amy", "join", name="Amy", max_hp=12, intellect="+2", core="Intellect", pace=12)
        await self.run("David", "join", name="David", max_hp=14, strength="+2", core="Strength", pace=5)
        await self.gm("horror add", name="Wraith", hp=40, ct=13, pace=18)

    async def begin(self):
        await self.gather()
        await self.gm("encounter begin")


@asynccontextmanager
async def new_game(database):
    dice = Script()
    async with running(database, dice) as (env, bot):
        game = Game(env, bot, dice)
        try:
            yield game
        finally:
            await game.bot.close()
