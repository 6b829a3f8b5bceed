"""Messages and forms as plain values, and Discord's limits on them."""

from collections.abc import Callable, Iterable
from enum import IntEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.storage.messages import MessageRow
from bot.ui.custom_ids import Click
from rules.visibility.scene import Scene

TEXT_LIMIT = 2000
PANEL_LIMIT = 4000
LABEL_LIMIT = 80
ROW_WIDTH = 5
ROWS = 5
CHOICES = 25
MOST_MESSAGES = 5  # for one post
CUT = "… `/log download:True` has what is left out here."


class Style(IntEnum):
    MAIN = 1
    PLAIN = 2
    GOOD = 3
    GRAVE = 4


class Button(Struct, frozen=True):
    label: str
    click: Click
    style: Style = Style.PLAIN


class Menu(Struct, frozen=True):
    prompt: str
    custom_id: str
    options: dict[str, str]  # value -> label
    most: int = 1
    chosen: tuple[str, ...] = ()


class Picture(Struct, frozen=True):
    """A map that is yet to be drawn."""

    scene: Scene
    server: int
    alt_text: str
    is_whole: bool = False  # or else a large one is framed on the action


class Post(Struct, frozen=True):
    text: str
    buttons: tuple[Button, ...] = ()
    menus: tuple[Menu, ...] = ()
    pings: tuple[int, ...] = ()
    file: tuple[str, bytes] | None = None
    picture: Picture | None = None
    keeps_file: bool = False  # as an edit, it leaves the message's own


class FormField(Struct, frozen=True):
    name: str
    label: str
    hint: str = ""
    value: str = ""
    required: bool = True
    length: int = 200
    menu: Menu | None = None


class Form(Struct, frozen=True):
    title: str
    custom_id: str
    fields: tuple[FormField, ...]


class Update(Struct, frozen=True):
    """One of a table's messages, as it should now be. The post's text is what follows the row's story."""

    row: MessageRow
    post: Post


class Reply(Struct):
    """The whole answer to one interaction."""

    public: Post | None = None  # a message that is never edited
    private: Post | None = None
    form: Form | None = None
    secret: bool = False  # answer in private first, since Discord shows what a public command was given
    replaces: bool = False  # the first post takes the place of the message that was clicked
    dismisses: bool = False  # the private message that was clicked has done its work
    news: str = ""  # what `updates` tell of this step
    updates: list[Update] = []
    tracker: int | None = None  # the fight whose tracker is now out of date
    is_mid_turn: bool = False  # the fight waits for whom it did before
    by_overseer: bool = False
    begins_erasure: bool = False
    remind_at: float | None = None
    announcements: list[tuple[int, "Reply"]] = []  # for other tables that this changed, by channel

    @property
    def result(self) -> Post | None:
        """What its sender must not miss, if the command was stored."""
        return self.public or (Post(self.news) if self.news else self.private)


def in_private(text: str, *buttons: Button, file: tuple[str, bytes] | None = None) -> Reply:
    return Reply(private=Post(text, buttons, file=file))


def length(text: str) -> int:
    """In UTF-16 units, the most that Discord could count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, limit: int) -> str:
    if length(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * limit - 2].decode("utf-16-le", "ignore").rstrip("\\") + "…"


def pages(blocks: Iterable[str], limit: int = TEXT_LIMIT) -> list[str]:
    """Blocks of text, packed whole into as few pages as hold them."""
    packed: list[list[str]] = []
    room = 0
    for block in blocks:
        size = length(block) + 1
        if size > room:
            packed.append([])
            room = limit + 1
        packed[-1].append(clip(block, limit))
        room -= size
    return ["\n".join(page) for page in packed]


def fitted(text: str, room: int = TEXT_LIMIT) -> list[str]:
    """The text as a few messages."""
    if length(text) <= room:
        return [text]
    *first, last = pages(text.split("\n"), room - len(CUT) - 1)
    if len(first) >= MOST_MESSAGES:  # the ending says what comes next, so the middle gives way
        first = [*first[: MOST_MESSAGES - 2], f"{CUT}\n{first[-1]}"]
    return [*first, last]


def split(post: Post) -> list[Post]:
    """The post as a few messages that fit. The last has the buttons and the pings."""
    *first, last = fitted(post.text)
    return [*map(Post, first), replace(post, text=last)]


def pager(to_page: Callable[[int], Click], page: int, count: int) -> tuple[Button, ...]:
    before = [Button("Previous", to_page(page - 1))] if page else []
    after = [Button(f"Next ({page + 2}/{count})", to_page(page + 1))] if page + 1 < count else []
    return (*before, *after)
