"""Where the bot may post. Each refused request counts towards a ban, so it does not try where it cannot."""

import discord

from bot.delivery import sender

NO_ACCESS = 50001


class Access:
    """Permissions do not tell whether the bot is a member of a private thread. Only a refusal does."""

    def __init__(self) -> None:
        self._barred: set[int] = set()

    def is_barred(self, channel: int) -> bool:
        return channel in self._barred

    def allows(self, channel: int, cause: discord.Interaction | None) -> bool:
        is_here = cause is not None and cause.channel_id == channel
        return channel not in self._barred and (not cause or not is_here or sender.may_post(cause))

    def note(self, channel: int, error: discord.HTTPException, cause: discord.Interaction | None) -> None:
        thread = cause and cause.channel
        if error.code == NO_ACCESS and isinstance(thread, discord.Thread) and thread.id == channel:
            self._barred.add(channel)

    def try_again(self, channel: int) -> None:
        self._barred.discard(channel)
