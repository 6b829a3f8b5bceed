"""The tour's scenes in which the turn passes: by post, and in the Overseer's panel."""

from benchmarks.controls import newest
from benchmarks.rig import PATIENCE
from benchmarks.stage import HERO, VILLAIN, Stage
from tests.loopback.server import until

REMINDER_HOURS = 0.0001  # a third of a second


async def by_post(stage: Stage) -> None:
    """It plays on to the hero's second turn."""
    do, overseer, player = stage.do, stage.overseer, stage.player
    while not newest(overseer.channel, "button `log/mine`"):
        await do.prepare(overseer, "skip" if newest(overseer.channel, "button `skip`") else "next")
    await do.press(player, "log/mine", "Catch up")
    absentee = stage.table.players[stage.patient]
    await do.slash(absentee, "away", "lending the Hunter", friend=player)
    await do.slash(absentee, "away", "back", back=True)
    await do.slash(absentee, "away")
    await do.press(absentee, "back")
    await do.prepare(overseer, "encounter rules", reminder_hours=REMINDER_HOURS)
    await until(lambda: newest(overseer.channel, "button `passfor`"), PATIENCE)
    await do.press(overseer, "actfor")
    await do.press(overseer, "passfor")
    await stage.undo(2)  # the reminders too
    await do.press(overseer, "panel/attack", label="Sabre")
    await do.choose(overseer, "panel/attack")


async def in_the_panel(stage: Stage) -> None:
    """It starts on the villain's turn, and leaves it so."""
    do, overseer = stage.do, stage.overseer
    await do.press(overseer, "attacks", "for a Horror")
    await do.press(overseer, "panel/lunge", "ending the turn", label="→")
    await stage.undo()
    await do.press(overseer, "attacks", "for a Horror")
    await do.press(overseer, "panel/next")
    await stage.undo()
    await do.press(overseer, "attacks", "for a Horror")
    await do.press(overseer, "panel", label="Keep the turn")
    await do.press(overseer, "panel/lunge", label="→")
    await do.choose(overseer, "panel/lunge")
    await do.fill(overseer, "panel/edge", target=HERO, modifier="+2")
    for action, answers in (
        ("strike", {"target": HERO, "damage": "1d6 impact"}),
        ("damage", {"target": HERO, "amount": "7"}),
        ("heal", {"target": VILLAIN, "amount": "2d4"}),
        ("move", {"feet": "5"}),
        ("check", {"dt": "12"}),
        ("treat", {"how": "It licks the wound"}),
    ):
        await do.press(overseer, "panel/more")
        await do.fill(overseer, f"panel/{action}", **answers)
    await do.press(overseer, "panel/more")
    await do.press(overseer, "panel/sprint")
    await do.prepare(overseer, "damage", target=VILLAIN, amount="8")
    for action in ("react", "negate", "halve"):
        await do.press(overseer, "attacks", "for a Horror")
        await do.press(overseer, "panel/more")
        await do.press(overseer, "panel/amend")
        await do.press(overseer, f"panel/{action}")
        await stage.undo()
    for status, way_out, terms in (
        ("Disarmed", "pickup", {}),
        ("Prone", "stand", {}),
        ("Grappled", "escape", {"dt": 12}),
    ):
        await do.prepare(overseer, "status add", target=VILLAIN, status=status, **terms)
        await do.press(overseer, "attacks", "for a Horror")
        await do.press(overseer, f"panel/{way_out}")
        await stage.undo(2)
