"""The map where it meets forms, reminders and Confusion."""

from tests.commands import maps
from tests.commands.state import hp


async def test_a_refused_form_reopens_on_a_map_whose_work_is_set_aside(fight):
    await fight.gm("next")
    await fight.gm("map create", size="52x52")
    said = await fight.submit("Amy", await fight.click("Amy", "Attack"), damage="banana", target=["Wraith"])
    assert said.buttons == ["Change my answers"]


async def test_a_confused_attack_draws_among_those_in_reach(mapped):
    await mapped.gm("status add", target="Amy", status="Confused", dt=20)
    await mapped.refused("Amy", "attack", "nobody in reach", target="Ghoul 1", attack="Axe")
    await mapped.gm("map place", target="Ghoul 1", at="C2")
    await mapped.run("Amy", "attack", target="Ghoul 2", attack="Axe")
    assert await hp(mapped, "Ghoul 1") < 40 == await hp(mapped, "Ghoul 2")


async def test_a_reminder_brings_the_map_with_it(mapped):
    await mapped.gm("encounter rules", reminder_hours=24)
    await mapped.wait(25)
    assert maps.with_pictures(mapped) == mapped.table()[-1:]


async def test_an_old_map_goes_once_a_newer_one_is_shown(mapped):
    await mapped.run("David", "away")
    assert maps.with_pictures(mapped) == mapped.table()[-2:-1]
    await mapped.restart()
    await mapped.run("Amy", "move", to="C3")
    assert maps.with_pictures(mapped) == mapped.table()[-1:]
