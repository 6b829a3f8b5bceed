"""The one message of an asked check."""

from bot.ui.custom_ids import RollAsked
from bot.ui.escape import bold
from bot.ui.posts import Button, Post, Style
from rules.commands.checks import yet_to_roll
from rules.dice import Mode
from rules.model.fight import Answer, Fight, GroupCheck


def post(fight: Fight, asked: GroupCheck, *, ping: bool = False) -> Post:
    waited_for = yet_to_roll(fight, asked)
    terms = [
        f"DT {asked.dt}" if asked.dt else "",
        asked.sense,
        asked.mode is not Mode.NORMAL and f"with {asked.mode}",
    ]
    lines = [" · ".join([f"### {asked.attribute} check", *(term for term in terms if term)])]
    for answer in asked.answers:
        creature = fight.find(answer.creature)
        if creature and answer.made:
            lines.append(f"🎲 {bold(creature.name)}: {_result(answer)}")
        elif creature and creature in waited_for:
            lines.append(f"⏳ {bold(creature.name)} <@{creature.player or fight.overseer}>")
    buttons = (
        roll_button(asked),
        Button("Overseer: roll the rest", RollAsked(asked.token, for_the_rest=True)),
    )
    players = dict.fromkeys(creature.player for creature in waited_for if creature.player)
    return Post("\n".join(lines), buttons if waited_for else (), pings=tuple(players) if ping else ())


def roll_button(asked: GroupCheck) -> Button:
    return Button("Roll", RollAsked(asked.token), Style.MAIN)


def _result(answer: Answer) -> str:
    modifier = f" {'+' if answer.modifier > 0 else '−'} {abs(answer.modifier)}" if answer.modifier else ""
    rolled = f"{list(answer.faces)}{modifier} = **{sum(answer.faces) + answer.modifier}**"
    outcome = {True: "**success**", False: "**failure**", None: ""}[answer.success]
    return ", ".join(
        filter(None, (rolled if answer.faces else "no roll", "a critical" * answer.critical, outcome))
    )
