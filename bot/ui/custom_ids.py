"""What a button, menu or form stands for. All that a click needs is in its custom id, so none is kept."""

from base64 import b64encode
from typing import Literal, get_args
from zlib import crc32

import msgspec
from msgspec import Struct

from rules.input.scores import Reading
from rules.model.sheet import Kind


class _Click(Struct, frozen=True, array_like=True):
    """Its tag and values, joined by colons. Old messages still hold them, so a tag keeps its meaning."""

    @property
    def custom_id(self) -> str:
        tag, *values = msgspec.to_builtins(self)
        return f"{tag}:{':'.join(str(int(value) if isinstance(value, bool) else value) for value in values)}"


class TakeOffer(Struct, frozen=True):
    """One of the fight's offers, whose own id leads."""

    offer: str
    picked: str = ""

    @property
    def custom_id(self) -> str:
        return f"{self.offer}|{self.picked}" if self.picked else self.offer


class TakeOfferAsOverseer(_Click, frozen=True, tag="for"):
    offer: str


class Undo(_Click, frozen=True, tag="undo"):
    step: int


class Redo(_Click, frozen=True, tag="redo"):
    step: int


class OpenLog(_Click, frozen=True, tag="log"):
    since: str = ""  # "mine" for the reader's last turn


class LogPage(_Click, frozen=True, tag="logpage"):
    fight: int  # its number in the channel, where there is no `table`
    since_my_turn: bool
    way: Literal["older", "newer", "file"]
    beyond: int = 0  # a step
    about: int = 0
    table: int = 0


class OpenDetails(_Click, frozen=True, tag="details"):
    pass


class DetailsPage(_Click, frozen=True, tag="tracker"):
    page: int


class StatusesPage(_Click, frozen=True, tag="statuses"):
    page: int


class SavedPage(_Click, frozen=True, tag="saved"):
    kind: Kind
    page: int


class HelpPage(_Click, frozen=True, tag="help"):
    role: Literal["player", "overseer"]


class OpenSheet(_Click, frozen=True, tag="sheet"):
    handle: str


class OpenFairness(_Click, frozen=True, tag="fairness"):
    pass


class AnswerReading(_Click, frozen=True, tag="reading"):
    question: int
    reading: Reading


class ImportTheRest(_Click, frozen=True, tag="rest"):
    question: int


class Forget(_Click, frozen=True, tag="forget"):
    pass


class CustomStatus(_Click, frozen=True, tag="custom"):
    name: str = ""


class PickCustomStatus(_Click, frozen=True, tag="pickcustom"):
    pass


class DamageTypes(_Click, frozen=True, tag="types"):
    pass


class JoinParty(_Click, frozen=True, tag="party"):
    overseer: int
    picked: str = ""


class AnswerJoining(_Click, frozen=True, tag="joining"):
    question: int
    how: Literal["bring", "copy", "saved", "stand-in"]


class Claim(_Click, frozen=True, tag="claim"):
    """A player accepts a stand-in, or takes an imported file's version of their Hunter."""

    overseer: int
    handle: str
    from_file: bool


class CreateHunter(_Click, frozen=True, tag="create"):
    pass


class RollAsked(_Click, frozen=True, tag="asked"):
    token: str
    for_the_rest: bool = False


class PreparedPage(_Click, frozen=True, tag="prepared"):
    page: int


class AskOverseer(_Click, frozen=True, tag="plea"):
    question: int


class AbilityForm(_Click, frozen=True, tag="ability"):
    kind: Kind
    sheet: str


class Pick(_Click, frozen=True, tag="pick"):
    """A menu whose entries are buttons: each one's value is a custom id."""


class OnPanel(_Click, frozen=True, tag="panel"):
    """A press in the Overseer's private panel. With nothing `pressed`, it draws the panel again."""

    keeps_turn: bool = False
    pressed: str = ""  # a custom id


class ActFor(_Click, frozen=True, tag="actfor"):
    pass


class PassForThem(_Click, frozen=True, tag="passfor"):
    awaited: str  # the token of the turn or prompt


class Reopen(_Click, frozen=True, tag="reopen"):
    """A refused form."""

    question: int


Click = (
    TakeOffer | TakeOfferAsOverseer | Undo | Redo | OpenLog | LogPage | OpenDetails | DetailsPage
    | StatusesPage | SavedPage | HelpPage | OpenSheet | OpenFairness | AnswerReading | ImportTheRest | Forget
    | CustomStatus | PickCustomStatus | DamageTypes | JoinParty | AnswerJoining | Claim | CreateHunter
    | RollAsked | PreparedPage | AskOverseer | AbilityForm | Pick | OnPanel | ActFor | PassForThem | Reopen
)  # fmt: skip
_BY_TAG = {kind.__struct_config__.tag: kind for kind in get_args(Click) if kind is not TakeOffer}


def for_one_opening(custom_id: str, interaction: int) -> str:
    """A form's id. A phone shows what it first saw under an id, so no two openings share one."""
    return f"~{b64encode(crc32(str(interaction).encode()).to_bytes(4)[:3]).decode()}{custom_id}"


def of_any_opening(custom_id: str) -> str:
    return custom_id[5:] if custom_id.startswith("~") else custom_id


def read_custom_id(custom_id: str) -> Click:
    tag, _, rest = custom_id.partition(":")
    if not (kind := _BY_TAG.get(tag)):
        return TakeOffer(*custom_id.split("|", 1))
    values = rest.split(":", len(kind.__struct_fields__) - 1) if rest else []
    click: Click = msgspec.convert([tag, *values], kind, strict=False)
    return click
