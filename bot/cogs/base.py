"""What every cog shares: the way to the dispatcher, and the `slash` decorator."""

import inspect
from collections.abc import Callable, Coroutine
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, cast, get_args, get_type_hints

import discord
from discord import app_commands
from discord.ext import commands

from bot.cogs.options import COMMON, AbilityOptions, Option, StatOptions
from bot.delivery.retry import FAILURES
from bot.service.call import Call
from bot.service.play import play
from bot.service.suggestions import Suggest
from bot.ui.posts import Reply
from rules.commands.base import Command
from rules.refusal import Refusal

if TYPE_CHECKING:
    from bot.client import Deathmark

P = ParamSpec("P")
Interaction = discord.Interaction
Callback = Callable[..., Coroutine[Any, Any, None]]


class Cog(commands.Cog):
    def __init__(self, bot: "Deathmark") -> None:
        self.bot = bot

    async def answer(
        self,
        interaction: Interaction,
        job: Callable[Concatenate[Call, P], Reply],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> None:
        users = cast(dict[str, Any], interaction.data).get("resolved", {}).get("users", {})

        def guarded(call: Call) -> Reply:
            if any(user.get("bot") for user in users.values()):
                raise Refusal("A bot can't play or oversee. Name a person.")
            return job(call, *args, **kwargs)

        await self.bot.dispatcher.answer(interaction, guarded)

    async def play(self, interaction: Interaction, command: Command) -> None:
        await self.answer(interaction, play, command)

    async def answer_with_file(
        self,
        interaction: Interaction,
        file: discord.Attachment,
        limit: int,
        job: Callable[[Call, bytes], Reply],
    ) -> None:
        async def work() -> Reply:
            if file.size > limit:
                raise Refusal(
                    f"That file is over {limit // 2**20} MiB, the most that I read. Send a smaller one."
                )
            try:
                data = await file.read()
            except FAILURES:
                raise Refusal("Discord did not hand me that file. Attach it again.") from None
            return await self.bot.dispatcher.run(interaction, lambda call: job(call, data))

        await self.bot.dispatcher.answer_after(interaction, work)


class Group(Cog, commands.GroupCog):
    """A cog whose commands share a first word."""


def slash(
    command: str = "", /, **own: str | Option
) -> Callable[[Callback], app_commands.Command[Any, ..., None]]:
    """A slash command, described by its docstring.

    An option takes its description and autocomplete from `own`, or else from `options.COMMON`.
    `**more: Unpack[SomeOptions]` in the signature adds each of that TypedDict's keys as an option,
    and `**stats: Annotated[Any, StatOptions(...)]` adds a sheet's fields. `AbilityOptions` is its like.
    """

    def decorate(callback: Callback) -> app_commands.Command[Any, ..., None]:
        parameters = list(map(_with_choices, _spread(callback)))
        callback.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        for parameter in parameters[2:]:
            option = own.get(parameter.name) or COMMON[parameter.name]
            text, suggest = (option, None) if isinstance(option, str) else option
            app_commands.describe(**{parameter.name: text})(callback)
            if suggest:
                app_commands.autocomplete(**{parameter.name: _completer(suggest)})(callback)
        return app_commands.command(name=command or callback.__name__)(callback)

    return decorate


def _spread(callback: Callback) -> list[inspect.Parameter]:
    parameters = list(inspect.signature(callback).parameters.values())
    if parameters[-1].kind is inspect.Parameter.VAR_KEYWORD:
        spread = get_args(parameters.pop().annotation)[-1]
        more = spread.types() if isinstance(spread, StatOptions | AbilityOptions) else get_type_hints(spread)
        more = {name: hint | None for name, hint in more.items() if all(p.name != name for p in parameters)}
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters += [
            inspect.Parameter(name, kind, default=None, annotation=hint) for name, hint in more.items()
        ]
    return parameters


class _Choices(app_commands.Transformer):
    """Offers an enum by its values, where discord.py would show its members' names."""

    def __init__(self, kind: type[StrEnum]) -> None:
        self._kind = kind

    @property
    def choices(self) -> list[app_commands.Choice[Any]]:
        return [app_commands.Choice(name=member.value, value=member.value) for member in self._kind]

    async def transform(self, interaction: Interaction, value: str, /) -> StrEnum:
        return self._kind(value)


def _with_choices(parameter: inspect.Parameter) -> inspect.Parameter:
    for kind in (parameter.annotation, *get_args(parameter.annotation)):
        if isinstance(kind, type) and issubclass(kind, StrEnum):
            return parameter.replace(annotation=_Choices(kind))
    return parameter


def _completer(suggest: Suggest) -> Any:
    async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[Any]]:
        return await cast("Deathmark", interaction.client).dispatcher.suggest(interaction, suggest, typed)

    return complete
