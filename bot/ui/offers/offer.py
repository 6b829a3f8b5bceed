"""One button of a fight."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from bot.ui.custom_ids import TakeOffer
from bot.ui.forms import Fields, Submitted
from bot.ui.posts import Button, Post, Style
from rules.commands.base import Command
from rules.model.creature import Creature


class Press(Fields):
    """A press of an offer's button or menu, or the form that it opened."""

    def __init__(
        self,
        by_overseer: bool,
        picked: Sequence[str] = (),
        submitted: Submitted | None = None,
        user: int = 0,
        server: int = 0,
    ) -> None:
        super().__init__(submitted)
        self.by_overseer, self.picked, self.user, self.server = by_overseer, picked, user, server


class Offer(Struct, frozen=True):
    action: str  # old messages still hold it, so it keeps its meaning
    token: str
    label: str
    style: Style
    take: Callable[[Press], Command | Post]  # it may ask for a form's answers, or lead to a private message
    owner: Creature | None = None  # only its player or the Overseer may press
    behind: Callable[[], Iterable["Offer"]] = tuple  # the offers on that private message

    @property
    def id(self) -> str:
        return f"{self.action}:{self.token}"

    @property
    def button(self) -> Button:
        return Button(self.label, TakeOffer(self.id), self.style)
