"""One scripted evening that uses every command, button, menu, form and autocomplete.

A step that the dice decide is undone afterwards, so the script holds however they fall.
"""

from functools import partial

from benchmarks import generate, tour_of_the_map, tour_of_turns
from benchmarks.recorder import autocompletes
from benchmarks.stage import HERO, VILLAIN, Stage
from rules.model.sheet import Kind
from tests.loopback.messages import File

SAVED_HORRORS, SAVED_HUNTERS, LINEUPS = 20, 2, 3  # at the usual size; the scale multiplies each
LURKER, ALLY, GUEST = "Stalker", "Watchdog", "Oriel Finch"


class Tour(Stage):
    saved_hunter: str
    exported: File

    async def run(self) -> None:
        """The table has to be open."""
        for scene in (
            self._settings, self._hunters, self._bestiary, partial(tour_of_the_map.prepare_a_map, self),
            self._gathering, self._turn_by_commands, self._turn_by_buttons,
            partial(tour_of_the_map.play_on_a_map, self),
            self._abilities, self._downed, self._final_stand, self._autocompletes, self._next_turns,
            self._lookups, partial(tour_of_turns.by_post, self), self._ending, self._between_fights,
            self._stand_ins, self._closing,
        ):  # fmt: skip
            await scene()

    async def _saved(self, kind: Kind, count: int) -> list[str]:
        user = self.player if kind is Kind.HUNTER else self.overseer
        names = generate.names(self.table.mix.random, count + len(self.table.mix.everyone))
        names = [name for name in names if name not in self.table.mix.everyone][:count]
        file = File("sheets.csv", generate.spreadsheet(self.table.mix.random, kind, names))
        await self.do.slash(user, f"{kind} import", "template")
        await self.do.slash(user, f"{kind} import", file=file)
        await self.do.slash(user, f"{kind} export")
        await self.do.slash(user, f"{kind} list")
        await self.do.slash(user, f"{kind} show", **{kind.value: names[0]})
        await self.do.slash(user, f"{kind} attack", name="Lash", damage="2d4", **{kind.value: names[0]})
        return names

    async def _settings(self) -> None:
        do, overseer = self.do, self.overseer
        await do.slash(overseer, "settings")
        await do.slash(overseer, "settings", "changing a rule", criticals_double_dice=True)
        await do.fill(overseer, "custom", name="Hexed", text="Whispers", tick="1d6 mental", turns="2")
        await do.choose(overseer, "pickcustom")
        await do.fill(overseer, "types", types="psychic, holy")
        await do.slash(overseer, "encounter rules", players_roll_resistance=True)

    async def _hunters(self) -> None:
        do, player = self.do, self.player
        await do.fill(player, "join", name=HERO, max_hp="14", attributes="Str +1, Dex 14")
        await self.undo()
        names = await self._saved(Kind.HUNTER, SAVED_HUNTERS * self.scale)
        self.saved_hunter = names[0]
        await do.slash(player, "hunter edit", hunter=names[0], max_hp=30)
        await do.slash(player, "hunter edit", "with unclear numbers", hunter=names[0], charm="5")
        await do.press(player, "reading")
        await do.press(player, "join", "with saved Hunters")
        await do.choose(player, "join")
        await self.undo()
        await do.slash(player, "hunter delete", hunter=names[-1])

    async def _bestiary(self) -> None:
        do, overseer = self.do, self.overseer
        names = await self._saved(Kind.HORROR, SAVED_HORRORS * self.scale)
        await do.press(overseer, "saved")
        faulty = File("faulty.csv", b"name,level\nWisp,1\nSmudge,many")
        await do.slash(overseer, "horror import", "with a bad row", file=faulty)
        await do.press(overseer, "rest")
        await do.slash(overseer, "horror delete", horror=names[-1])
        await do.slash(overseer, "horror save", name=VILLAIN, level="3", hp=900)
        await do.prepare(overseer, "horror attack", horror=VILLAIN, name="Gore", damage="2d6 piercing")
        for number in range(LINEUPS * self.scale):
            horrors = f"{names[0]} x3, {names[1]} hidden"
            await do.slash(overseer, "encounter prepare", name=f"Wave {number}", horrors=horrors)
        if (await do.slash(overseer, "encounter list")).message.buttons:
            await do.press(overseer, "prepared")
        await do.slash(overseer, "encounter delete", name="Wave 1")

    async def _gathering(self) -> None:
        do, overseer = self.do, self.overseer
        await do.slash(self.player, "join", name=HERO, max_hp=900, speed=120, pace=99)
        await do.slash(overseer, "horror add", name=VILLAIN, pace=98)
        await do.slash(overseer, "horror ally", name=ALLY, level="1")
        await do.slash(overseer, "encounter remove", target=ALLY)
        await do.slash(overseer, "encounter begin")
        await self.undo()
        await do.press(overseer, "begin")

    async def _turn_by_commands(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.slash(player, "attack", target=VILLAIN, damage="2d6+1 slashing")
        await do.slash(player, "damage", target=VILLAIN, amount="2d8 slashing + 1d6 fire")
        await do.slash(overseer, "undo")
        await do.slash(overseer, "redo")
        await do.press(overseer, "undo")
        await do.press(overseer, "redo")
        await do.slash(player, "heal", target=self.patient, amount="2d4")
        await do.slash(player, "check", attribute="Awareness", dt=12)
        await do.slash(player, "move", feet=5)
        await do.slash(overseer, "edit", target=HERO, dexterity="+2")
        await do.slash(overseer, "status add", target=VILLAIN, status="Poisoned", dt=12)
        await do.slash(overseer, "status edit", target=VILLAIN, status="Poisoned", dt=14)
        await do.slash(player, "treat", target=VILLAIN, status="Poisoned", how="An antidote")
        await do.press(overseer, "allow")
        await self.undo()
        await do.press(overseer, "deny")
        await do.slash(overseer, "status remove", target=VILLAIN, status="Poisoned")
        for status, way_out, terms in (("Prone", "stand", {}), ("Grappled", "escape", {"dt": 12})):
            await do.prepare(overseer, "status add", target=HERO, status=status, **terms)
            await do.slash(player, way_out)
            await self.undo()
            await do.press(player, way_out)
            await self.undo()
            await self.undo()

    async def _turn_by_buttons(self) -> None:
        do, player = self.do, self.player
        await do.fill(player, "attacks", target=VILLAIN, damage="1d8 slashing", attack="Sabre")
        await do.choose(player, "pick/attack")
        await do.press(player, "attack")
        await do.press(player, "attack", "on a target", label="→")
        await do.press(player, "attack")
        await do.choose(player, "attack")
        await do.press(player, "attack")
        await do.fill(player, "edge", target=VILLAIN, modifier="+2")
        await do.press(player, "more")
        await do.press(player, "sheet")
        await do.submit(
            player, await do.press(player, "damage"), "refused", "banana", target=VILLAIN, amount="2d banana"
        )
        await do.submit(player, await do.press(player, "reopen"), amount="7")
        for action, answers in (
            ("strike", {"target": VILLAIN, "damage": "1d6 impact"}),
            ("heal", {"target": HERO, "amount": "2d4"}),
            ("move", {"feet": "5"}),
            ("check", {"dt": "12"}),
            ("treat", {"how": "A wet coat"}),
        ):
            await do.press(player, "more")
            await do.fill(player, action, **answers)
        await self.undo()

    async def _abilities(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.slash(overseer, "horror ability", horror=VILLAIN, name="Deflect", effect="halve")
        await do.slash(player, "hunter ability", hunter=HERO, name="Dodge", effect="negate")
        await do.press(overseer, "allow", "an ability")
        opened = await do.slash(player, "hunter ability", "opening its form", hunter=HERO)
        await do.submit(player, opened, name="Mend", does="Healing: 1d6")
        await do.slash(player, "use", ability="Mend", target=self.patient)
        await do.prepare(overseer, "damage", target=f"{HERO}, {VILLAIN}", amount="8")
        await do.press(player, "react")
        await self.undo()
        for how in ("negate", "halve"):
            await do.press(overseer, "more", "as the Overseer")
            await do.press(overseer, "amend")
            await do.press(overseer, how)
            await self.undo()
        await do.slash(overseer, "amend", target=HERO, how="halve")
        await do.prepare(overseer, "damage", target=HERO, amount="999")
        await do.press(player, "take")
        await do.press(overseer, "amend")
        await do.press(overseer, "spare")
        await self.undo(3)
        await do.prepare(overseer, "status add", target=HERO, status="Disarmed", dt=12)
        await do.send(
            "`/attack`", player.slash("attack", target=VILLAIN, damage="3"), "against a rule", "Disarmed"
        )
        await do.press(player, "plea")
        await do.press(overseer, "allow", "against a rule")
        await do.slash(player, "pickup")
        await self.undo()
        await do.press(player, "pickup")
        await do.slash(player, "sprint")
        await self.undo()
        await do.press(player, "more")
        await do.press(player, "sprint")
        await do.prepare(player, "hunter ability", hunter=HERO, name="Dodge", remove=True)

    async def _downed(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.prepare(overseer, "edit", target=HERO, hp=0)
        await do.press(player, "last")
        await self.undo()
        await self.undo()
        await do.prepare(overseer, "edit", target=self.patient, hp=0)
        await do.slash(overseer, "odds", "of surviving", creature=self.patient)
        await do.slash(player, "stabilize", target=self.patient)
        await self.undo()
        await do.press(player, "stabilize")
        await self.undo()
        await do.press(player, "more")
        await do.fill(player, "aid")
        await self.undo()
        await do.prepare(overseer, "damage", target=self.patient, amount="1")
        await do.slash(self.table.players[self.patient], "deathroll")
        await self.undo()
        await do.press(self.table.players[self.patient], "death")
        await self.undo()
        await do.slash(overseer, "skip")
        await self.undo()
        await do.press(overseer, "skip")

    async def _final_stand(self) -> None:
        do, overseer, martyr = self.do, self.overseer, self.table.players[self.martyr]
        await do.prepare(overseer, "edit", target=self.martyr, max_hp=10)
        await do.prepare(overseer, "damage", target=self.martyr, amount="50")
        await do.slash(overseer, "finalstand set", attribute="Strength", dt=1, limits="One arm is free")
        await self.undo()
        await do.fill(overseer, "terms", dt="1", limits="One arm is free")
        await do.slash(martyr, "finalstand roll")
        await self.undo()
        await do.press(martyr, "final")
        await do.slash(martyr, "finalstand act", action="Bars the door")
        await self.undo()
        await do.fill(martyr, "act", action="Bars the door")

    async def _autocompletes(self) -> None:
        """With someone Downed, someone dead and someone hidden, each kind has something to offer."""
        do, overseer = self.do, self.overseer
        await do.prepare(overseer, "horror add", name=LURKER, level="2", hidden=True)
        owners = {
            f"{kind} {part}": {kind: name}
            for kind, name in (("horror", VILLAIN), ("hunter", self.saved_hunter))
            for part in ("attack", "ability")
        }
        for name, (path, option) in autocompletes(do.rig.discord.commands.values()).items():
            user = self.player if path.startswith(("hunter", "join", "roll", "party leave")) else overseer
            await do.send(name, user.autocomplete(path, option, "", **owners.get(path, {})))
        await do.slash(overseer, "horror reveal", target=LURKER)
        await do.prepare(overseer, "encounter remove", target=LURKER)
        await do.slash(overseer, "revive", target=self.martyr)
        await do.slash(overseer, "rest")

    async def _next_turns(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.press(player, "next")
        await self.undo()
        await do.prepare(overseer, "status add", target=HERO, status="Slowed")
        await do.prepare(player, "next")
        await do.fill(overseer, "dt", dt="12")
        await do.press(player, "resist")
        await self.undo()
        await do.press(player, "decline")
        await tour_of_turns.in_the_panel(self)
        await do.slash(overseer, "next")

    async def _lookups(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        for path, pager in (("tracker", "tracker"), ("status list", "statuses")):
            if (await do.slash(overseer, path)).message.buttons:  # a small fight fits on one page
                await do.press(overseer, pager)
        await do.press(player, "details")
        await do.slash(player, "sheet")
        await do.slash(player, "status info", status="Burning")
        await do.slash(player, "odds", dt=12, attribute="Strength")
        await do.slash(player, "roll", dice="4d6kh3")
        await do.press(player, "fairness")
        await do.slash(player, "help")
        await do.press(player, "help")
        await do.press(player, "log", label="Log")
        await do.slash(player, "log", "one creature", creature=self.patient)
        await do.slash(player, "log", "since my turn", since_my_turn=True)
        await do.slash(overseer, "log", "download", download=True)
        await do.slash(overseer, "log")
        await do.press(overseer, "logpage", "earlier page", label="Earlier")
        await do.press(overseer, "logpage", "download", label="Download")

    async def _ending(self) -> None:
        do, overseer = self.do, self.overseer
        await do.slash(overseer, "encounter load", "as a wave", name="Wave 0")
        await self.undo()
        (exported,) = (await do.slash(overseer, "encounter export")).message.files
        self.exported = File(exported.name, exported.content)
        horrors = ", ".join([VILLAIN, *self.table.mix.horrors])
        await do.slash(overseer, "damage", "on every Horror", target=horrors, amount="9999")
        await do.press(overseer, "end")
        await self.undo()
        await do.slash(overseer, "encounter end")
        await do.press(overseer, "award")

    async def _between_fights(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.slash(overseer, "rest", "between fights")
        await do.slash(overseer, "party show")
        await do.slash(player, "roll", "with an attribute", dice="2d10+Dex")
        await do.slash(player, "hunter edit", "at a table", hunter=HERO, level="2")
        await do.slash(overseer, "check", "of the party", attribute="Awareness", creature="party", dt=12)
        await do.slash(overseer, "check", "secret", attribute="Awareness", creature=HERO, secret=True)
        await do.slash(player, "check", "opposed", attribute="Strength", against=self.patient)
        asked = f"{HERO}, {self.patient}"
        await do.slash(overseer, "check", "asked", attribute="Charm", creature=asked, dt=12, ask=True)
        await do.press(player, "asked")
        await do.slash(
            overseer, "damage", "on the party", target="party", amount="1d4", status="Poisoned", dt=30
        )
        await do.slash(overseer, "party round")
        await self.undo()
        await do.press(overseer, "round")
        await do.prepare(overseer, "rest")
        await do.slash(overseer, "party fatigue")
        await do.slash(overseer, "party xp", amount=50)
        await do.slash(overseer, "party remove", target=self.martyr)
        await do.slash(overseer, "party overseer", user=player)
        await do.prepare(player, "undo")
        await do.slash(overseer, "party disband")
        await self.undo()

    async def _stand_ins(self) -> None:
        do, overseer = self.do, self.overseer
        guest = do.rig.discord.add_user(self.table.channel, "Guest")
        await do.submit(guest, await do.slash(guest, "hunter create"), name=GUEST, max_hp="12")
        await do.slash(guest, "check", "with no party", attribute="Awareness")
        await do.slash(guest, "damage", "with no party", target=GUEST, amount="1d4")
        await do.slash(overseer, "party start")
        await do.press(guest, "party")
        await do.slash(guest, "party leave")
        await do.slash(overseer, "join", "for another", name=GUEST, max_hp=9, player=guest)
        await do.press(guest, "claim")
        await do.press(guest, "joining")
        await do.slash(guest, "hunter create", "by options", name=f"{GUEST}'s twin", max_hp=12, strength="14")

    async def _closing(self) -> None:
        do, overseer, player = self.do, self.overseer, self.player
        await do.slash(overseer, "encounter start", name="Aftermath")
        await do.press(player, "sitout")
        await do.prepare(overseer, "encounter end")
        await do.slash(overseer, "encounter load", "", "appear", name="Wave 0")
        await do.prepare(overseer, "encounter end")
        await do.slash(overseer, "encounter import", file=self.exported)
        await do.slash(overseer, "encounter co-overseer", user=player)
        await do.slash(overseer, "encounter overseer", user=player)
        await do.slash(overseer, "hunter forget")
        await do.press(overseer, "forget", says="Deleted")
