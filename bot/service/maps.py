"""The map of the fight here or, in private, of a prepared encounter."""

from msgspec.structs import replace

from bot.picture import uploads
from bot.service import prepared
from bot.service.call import Call
from bot.service.play import FEW_ARRIVALS, play
from bot.storage import backgrounds
from bot.ui import map_words
from bot.ui.escape import bold
from bot.ui.lines import as_message
from bot.ui.narration import narrate
from bot.ui.posts import Post, Reply, in_private
from rules import authority, engine
from rules.commands.base import Command
from rules.commands.maps import CreateMap, grid_of
from rules.commands.roster import AddWave
from rules.dice.undone import Dice
from rules.model.fight import Fight
from rules.space.squares import name_of, read_size
from rules.visibility.scene import scene_of


def create(call: Call, size: str, image: bytes | None, lineup: str | None) -> Reply:
    width, height = read_size(size)
    if lineup is None:
        authority.require_overseer(call.running().fight, call.actor)
    else:
        prepared.find(call, lineup)
    background = ""
    if image is not None:
        picture = call.aside("image", lambda: uploads.as_background(image, width, height))
        background = backgrounds.keep(call.db, call.server, picture)
    return change(call, CreateMap(size, background), lineup)


def change(call: Call, command: Command, lineup: str | None) -> Reply:
    if lineup is None:
        return play(call, command)
    name, wave, fight = laid_out(call, lineup)
    homebrew = call.homebrew()
    outcome = call.aside(
        "layout",
        lambda: engine.apply(fight, call.actor, command, Dice(engine.no_die), homebrew, call.command_id),
        given=wave,
    )
    prepared.lineups(call).set_layout(name, wave.layout_in(outcome.fight))
    return _shown(call, outcome.fight, f"{bold(name)}: {as_message(narrate(outcome.events))}")


def laid_out(call: Call, lineup: str) -> tuple[str, AddWave, Fight]:
    """A prepared encounter as it would start with no party."""
    name, wave = prepared.find(call, lineup)
    wave = replace(wave, is_being_laid_out=True)
    homebrew = replace(call.homebrew(), overseer_role=None)
    fight = call.aside(
        "lineup",
        lambda: engine.start(call.actor, name, homebrew, call.command_id, wave=wave).fight,
        given=wave,
        slow=wave.arrivals > FEW_ARRIVALS,
    )
    return name, wave, fight


def show(call: Call, lineup: str | None) -> Reply:
    fight = call.running().fight if lineup is None else laid_out(call, lineup)[2]
    grid = grid_of(fight)
    entrance = grid.entrance if lineup is not None else None
    return _shown(call, fight, f"Hunters arrive around {name_of(entrance)}." if entrance else "")


def _shown(call: Call, fight: Fight, news: str) -> Reply:
    if not (scene := scene_of(fight, full=call.oversees(fight))):
        return in_private(news)
    picture = map_words.picture(scene, call.server, is_whole=True)
    return Reply(private=Post(f"{news}\n{map_words.in_words(scene, 1500)}".strip(), picture=picture))
