"""Prepared encounters."""

import pytest

from tests.commands.game import GM
from tests.commands.state import hp, refused, shows
from tests.commands.tables import present, table


@pytest.fixture(autouse=True)
async def prepared(party):
    await party.gm("horror save", name="Ghoul", hp=10)
    await party.gm("horror save", name="Wraith", hp=40)
    return await party.gm("encounter prepare", name="Vault", horrors="Ghoul x3, Wraith hidden")


async def test_a_line_up_is_private(party, prepared):
    listed = await party.gm("encounter list")
    assert shows(listed.private, "Vault", "Ghoul", "Wraith")
    assert not (prepared.public or listed.public)
    assert await party.suggest(GM, "encounter load", "name") == ["Vault"]
    assert await party.suggest("Amy", "encounter load", "name") == []
    assert "Vault" not in (await party.run("Amy", "encounter list")).private
    for command in ("encounter load", "encounter delete"):
        await refused(party, party.run("Amy", command, name="Vault"))


async def test_loading_starts_a_fight_of_that_name_with_the_party_seated(party):
    await party.restart()
    said = await party.gm("encounter load", name="vault")
    fight = await table(party)
    assert (fight.name, fight.ended) == ("Vault", False)
    assert [c.name for c in fight.visible] == ["Amy", "David", "Ghoul 1", "Ghoul 2", "Ghoul 3"]
    assert [c.name for c in fight.creatures if c.hidden] == ["Wraith"]
    assert "Wraith" not in said.public + party.tracker + (await party.run("Amy", "log")).private


async def test_loading_in_a_fight_adds_a_wave_that_one_undo_takes_back(party):
    await party.gm("encounter load", name="Vault")
    first = await present(party)
    said = await party.gm("encounter load", name="Vault")
    assert len(set(await present(party))) == len(first) + 4
    assert "Wraith" not in said.public
    await party.gm("undo")
    assert await present(party) == first


async def test_only_the_overseer_adds_a_wave(party):
    await party.run("John", "encounter start")
    await refused(party, party.gm("encounter load", name="Vault"))


async def test_the_horrors_come_as_they_are_saved_when_it_is_loaded(party):
    await party.gm("horror save", name="Ghoul", hp=25)
    await party.gm("encounter load", name="Vault")
    assert await hp(party, "Ghoul 1") == 25


async def test_a_horror_that_has_left_the_bestiary_stops_the_whole_load(party):
    await party.gm("horror delete", horror="Wraith")
    assert shows((await refused(party, party.gm("encounter load", name="Vault"))).private, "Wraith")


@pytest.mark.parametrize("horrors", ["Dragon", "Ghoul x0", "Ghoul x9999", ","])
async def test_a_bad_line_up_is_refused(party, horrors):
    await refused(party, party.gm("encounter prepare", name="Vault", horrors=horrors))


async def test_preparing_again_replaces_it(party):
    assert await party.suggest(GM, "encounter prepare", "horrors", "Ghoul x2, w") == ["Ghoul x2, Wraith"]
    await party.gm("encounter prepare", name="VAULT", horrors="Wraith")
    await party.gm("encounter load", name="Vault")
    assert await present(party) == ["Amy", "David", "Wraith"]


async def test_deleting_takes_the_whole_name(party):
    await refused(party, party.gm("encounter delete", name="Va"))
    await party.gm("encounter delete", name="Vault")
    assert await party.suggest(GM, "encounter load", "name") == []
