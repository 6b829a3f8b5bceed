"""The rulebook's two example scenes, played through the real commands with set dice."""

import asyncio
import io
import sys
import tempfile
from pathlib import Path
from typing import Any

import discord

from bot.demo.stage import Stage, added_to, parts, running

# Who acts, a slash command or a button's label, its options, and the faces that it rolls.
Beat = tuple[str, str, dict[str, Any], list[int]]

SCENES: dict[str, list[Beat]] = {
    "Downed, hit again, and stabilized": [
        ("Overseer", "/encounter start", {"name": "The spectral blade"}, []),
        ("David", "/join", {"name": "David", "max_hp": 14, "hp": 10, "pace": 5}, []),
        ("Amy", "/join", {"name": "Amy", "max_hp": 12, "intellect": "+2", "pace": 12}, []),
        ("Overseer", "/horror add", {"name": "Horror", "level": "3", "pace": 18}, []),
        ("Overseer", "Begin", {}, []),
        ("Overseer", "/damage", {"target": "David", "amount": "10 slashing"}, []),
        ("Overseer", "/damage", {"target": "David", "amount": "3 slashing"}, []),
        ("David", "Death roll", {}, [4, 4]),
        ("Overseer", "End turn", {}, []),
        ("Amy", "Stabilize", {}, [7, 7]),
        ("Overseer", "/encounter end", {}, []),
    ],
    "Poisoned, and a doubtful remedy": [
        ("Overseer", "/rest", {}, []),
        ("Overseer", "/encounter start", {"name": "The numbing touch"}, []),
        ("Overseer", "/horror add", {"name": "Eldritch Horror", "level": "4", "pace": 18}, []),
        ("Overseer", "Begin", {}, [6, 7, 3, 5]),
        ("Overseer", "/status add", {"target": "David", "status": "Poisoned"}, []),
        ("Overseer", "End turn", {}, [4]),
        ("David", "End turn", {}, [3, 6]),
        ("Amy", "/treat", {"target": "David", "status": "Poisoned", "how": "A tonic from the carnival"}, []),
        ("Overseer", "Allow", {}, []),
        ("Overseer", "/encounter end", {}, []),
    ],
}


async def play(database: Path) -> None:
    faces: list[int] = []
    async with running(database, lambda sides: faces.pop(0)) as (env, bot):
        stage = Stage(env, bot)
        for title, beats in SCENES.items():
            print(f"=== {title} ===\n")
            for who, action, options, rolls in beats:
                faces[:] = rolls
                await _perform(stage, who, action, options)


async def _perform(stage: Stage, who: str, action: str, options: dict[str, Any]) -> None:
    seen = {message.id: stage.plain(message) for message in stage.channel.history(viewer=stage.people[who])}
    if action.startswith("/"):
        print(f"{who}:", action, *(f"{name}:{value}" for name, value in options.items()))
        await stage.type(who, action[1:], **options)
    else:
        print(f"{who} presses [{action}]")
        await stage.press(who, action)
    for message in stage.channel.history(viewer=stage.people[who]):
        added = added_to(seen.get(message.id, ""), stage.plain(message))
        if added and message.content and not message.is_system():
            lines = [f"(only {who} sees this)" if message.flags.ephemeral else "", *added.split("\n")]
            buttons = " ".join(
                f"[{part.label}]" for part in parts(message) if isinstance(part, discord.Button)
            )
            print("\n".join(f"    {line}" for line in (*lines, buttons) if line), end="\n\n")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(play(Path(folder) / "demo.db"))
