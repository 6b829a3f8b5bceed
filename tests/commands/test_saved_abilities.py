"""/hunter ability and /horror ability, by options and by form."""

import pytest

from bot.storage.sheets import SavedSheets
from rules.model.ability import Ability, Cost
from rules.model.sheet import Kind
from tests.commands.game import GM
from tests.commands.state import creature, refused

EVERYTHING = {
    "damage": "2d6 fire + 1 cold", "healing": "1d4", "barrier": "3", "status": "Burning", "turns": 2,
    "removes": "Prone, Mute", "text": "Ash: it falls", "resist": "Charm", "on_resist": "half",
    "cost": "bonus", "charges": "CM", "needs": "voice", "range": "30", "area": "line 20",
    "material": "silver",
}  # fmt: skip


class Book:
    """The abilities of one saved Hunter or Horror."""

    def __init__(self, game, who, kind):
        self.game, self.who, self.kind = game, who, kind

    async def save(self, **options):
        return await self.game.run(self.who, f"{self.kind} ability", **{self.kind.value: "Mara"}, **options)

    async def fill(self, form, **answers):
        """Whatever is not answered stays as the form shows it."""
        for field in form.result.modal["components"]:
            control = field["component"]
            shown = [option["label"] for option in control.get("options", ()) if option.get("default")]
            answers.setdefault(
                control["custom_id"], shown if "options" in control else control.get("value", "")
            )
        return await self.game.submit(self.who, form, **answers)

    async def read(self):
        shelf = self.game.guild.id, self.game.people[self.who].id, self.kind
        return (await self.game.bot.database.run(lambda db: SavedSheets(db, *shelf).get("Mara"))).abilities


@pytest.fixture(params=[Kind.HUNTER, Kind.HORROR])
async def book(game, request):
    if request.param is Kind.HUNTER:
        await game.run("Amy", "hunter create", name="Mara", max_hp=10)
    else:
        await game.run("Amy", "horror save", name="Mara", hp=10)
    return Book(game, "Amy", request.param)


async def test_options_save_change_and_remove_an_ability(book):
    assert not (await book.save(name="Mend", healing="1d6", cost="bonus", charges="2")).public
    assert await book.read() == (Ability("Mend", healing="1d6", cost=Cost.BONUS, charges=2),)
    await book.save(name="mend", barrier="3", charges="none")
    assert await book.read() == (Ability("Mend", healing="1d6", cost=Cost.BONUS, barrier="3"),)
    await book.save(name="Mend", remove=True)
    assert await book.read() == ()


async def test_a_form_saves_an_ability_across_a_restart(book):
    form = await book.save()
    await book.game.restart()
    await book.fill(form, name="Mend", does="Healing: 1d6", ways=["Costs a bonus action"], terms="Charges: 2")
    assert await book.read() == (Ability("Mend", healing="1d6", cost=Cost.BONUS, charges=2),)


@pytest.mark.parametrize(
    "options",
    [
        EVERYTHING,
        {"effect": "negate", "charges": "1"},
        {"effect": "ward"},
        {"damage": "d8", "bonus": 0, "range": "self", "needs": "nothing"},
        {"damage": "3", "automatic": True, "cost": "free"},
    ],
)
async def test_a_form_that_is_sent_back_untouched_changes_nothing(book, options):
    await book.save(name="Rite", **options)
    (before,) = await book.read()
    assert (await book.fill(await book.save(name="rite"))).private
    assert await book.read() == (before,)


async def test_editing_by_form_takes_away_what_is_emptied(book):
    await book.save(name="Rite", **EVERYTHING)
    await book.fill(await book.save(name="Rite"), does="Barrier: 4", ways=[], terms="", text="")
    assert await book.read() == (Ability("Rite", barrier="4"),)


async def test_bad_answers_and_options_save_nothing(book):
    for answers in [
        {},
        {"does": "2d6"},
        {"does": "Colour: red"},
        {"does": "Damage: lots"},
        {"does": "Damage: 3", "terms": "To hit: well"},
        {"does": "Damage: 3", "ways": ["Costs nothing", "Costs a reaction"]},
    ]:
        await refused(book.game, book.fill(await book.save(), name="Rite", **answers))
    for options in [{"healing": "3"}, {"name": "Rite", "damage": "3", "area": "blob"}, {"remove": True}]:
        await refused(book.game, book.save(**options))


async def test_a_horror_in_the_fight_learns_at_once_and_in_secret(fight):
    await fight.gm("horror save", name="Wraith", hp=40)
    form = await fight.gm("horror ability", horror="Wraith")
    assert not (await fight.submit(GM, form, name="Veil", does="Barrier: 4")).public
    assert (await creature(fight, "Wraith")).abilities == (Ability("Veil", barrier="4"),)
