"""A bot with one of each kind of interaction, for the parts of the harness that the floor never uses."""

import io
import os
import struct

import discord
from discord import app_commands, ui

sample = app_commands.Group(name="sample", description="Exercise the harness")


class SampleBot(discord.AutoShardedClient):
    async def setup_hook(self) -> None:
        tree = app_commands.CommandTree(self)
        tree.add_command(sample)
        await tree.sync()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        match interaction.data:
            case {"custom_id": "side", "values": [side]}:
                await interaction.response.edit_message(content=f"Chose {side}")
            case {"custom_id": "rename"}:
                modal = ui.Modal(title="Name it", custom_id="naming")
                modal.add_item(ui.Label(text="Name", component=ui.TextInput())).stop()
                await interaction.response.send_modal(modal)
            case {"custom_id": "naming", "components": [{"component": {"value": name}}]}:
                await interaction.response.edit_message(content=f"Named {name}")
            case {"custom_id": "keep"}:
                await interaction.response.edit_message(content="Kept")
            case {"custom_id": "redraw"}:
                await interaction.response.edit_message(attachments=[picture("A tomb")])
            case {"custom_id": "drop"}:
                await interaction.response.edit_message(attachments=[])
            case {"custom_id": "later"}:
                await interaction.response.defer()
                (old,) = (await interaction.original_response()).attachments
                await interaction.edit_original_response(
                    content=f"{old.description}, {old.width} by {old.height}",
                    attachments=[old, picture("A stair")],
                )
            case {"custom_id": "remove"}:
                await interaction.response.defer()
                await interaction.delete_original_response()


@sample.command()
async def menu(interaction: discord.Interaction, text: str) -> None:
    view = ui.View().add_item(ui.Button(label="Rename", custom_id="rename"))
    view.add_item(ui.Select(custom_id="side", options=[discord.SelectOption(label="Left", value="l")])).stop()
    await interaction.response.send_message(text, view=view)


@menu.autocomplete("text")
async def shout(_: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=typed.upper(), value=typed)]


@sample.command()
async def reverse(interaction: discord.Interaction, file: discord.Attachment, who: discord.Member) -> None:
    await interaction.response.defer(ephemeral=True)
    backwards = discord.File(io.BytesIO((await file.read())[::-1]), "reversed.txt")
    await interaction.edit_original_response(content=who.top_role.name, attachments=[backwards])
    await interaction.followup.send("Done")


@sample.command()
async def pin(interaction: discord.Interaction, length: int) -> None:
    view = ui.LayoutView().add_item(ui.TextDisplay("x" * length)).add_item(ui.TextDisplay("y"))
    try:
        message = await interaction.channel.send(view=view)
        await message.pin()
    except discord.HTTPException as error:
        await interaction.response.send_message(str(error.code))
    else:
        await interaction.response.send_message("Pinned")


def picture(description: str) -> discord.File:
    header = b"\x89PNG\r\n\x1a\n" + struct.pack(">I4sII", 13, b"IHDR", 30, 20)
    return discord.File(io.BytesIO(header), "map.png", description=description)


@sample.command()
async def draw(interaction: discord.Interaction) -> None:
    view = ui.View()
    for name in ("keep", "redraw", "drop", "later", "remove"):
        view.add_item(ui.Button(label=name, custom_id=name))
    view.stop()
    await interaction.response.send_message("Map", file=picture("A crypt"), view=view)


def main(_: list[str]) -> None:
    SampleBot(intents=discord.Intents(guilds=True)).run(os.environ["DISCORD_TOKEN"])
