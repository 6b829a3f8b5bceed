"""The host's settings: `config.example.toml` explains each."""

import os
import re
import tempfile
from pathlib import Path
from typing import Annotated

import msgspec
import platformdirs
from msgspec import Meta, Struct

from bot.errors import SetupError

BACKSLASHES = r"Between double quotes a backslash changes what follows. Use single quotes: 'D:\bots\test.db'."


class Config(Struct, forbid_unknown_fields=True):
    token: str = ""
    database: str = ""
    commands_per_minute: Annotated[int, Meta(ge=0)] = 120
    shard_count: Annotated[int, Meta(ge=1)] | None = None
    shard_ids: Annotated[list[int], Meta(min_length=1)] | None = None

    def __post_init__(self) -> None:
        ids = self.shard_ids or []
        if len(set(ids)) != len(ids) or not all(0 <= shard < (self.shard_count or 0) for shard in ids):
            raise ValueError("shard_ids must be different numbers from 0 to shard_count - 1")

    def __repr__(self) -> str:
        return f"Config(database={self.database!r})"  # never the token

    @property
    def database_path(self) -> Path:
        return Path(self.database or platformdirs.user_data_path("deathmark") / "deathmark.db")

    def serves(self, server: int) -> bool:
        """Whether Discord sends this server's events to this process."""
        return not self.shard_ids or (server >> 22) % (self.shard_count or 1) in self.shard_ids


def default_path() -> Path:
    return platformdirs.user_config_path("deathmark") / "config.toml"


def load_config(path: str | Path | None = None) -> Config:
    """Reads the file. Only the one in the default place may be missing."""
    file = Path(path or default_path())
    try:
        text = file.read_text(encoding="utf-8-sig") if path or file.exists() else ""
        config = msgspec.toml.decode(text, type=Config)
    except OSError as error:
        raise SetupError(f"Cannot read {file}: {error.strerror}.") from None
    except UnicodeError:
        raise SetupError(f"{file} is not UTF-8 text. Save it as UTF-8.") from None
    except msgspec.DecodeError as error:
        advice = f" {BACKSLASHES}" if re.search(r'^\s*database\s*=\s*".*\\', text, re.MULTILINE) else ""
        raise SetupError(f"{file} is not a valid config: {error}.{advice}") from None
    if re.search("[\x00-\x1f]", config.database):
        raise SetupError(f"{file} is not a valid config: `database` has a control character. {BACKSLASHES}")
    if config.database:
        try:
            config.database = str((file.parent / Path(config.database).expanduser()).resolve())
        except (RuntimeError, ValueError) as error:
            raise SetupError(f"{file} is not a valid config: `database` is no path ({error}).") from None
    return config


def read_token(pasted: str) -> str:
    token = pasted.strip().strip("\"'").removeprefix("Bot ")
    if re.search("[\x00-\x08\x0e-\x1f\x7f]", token):
        raise SetupError(
            "That is not a bot token: it has a control character, which Ctrl+V types on Windows. "
            "Run this again, and paste with a right click or from the window's Edit menu."
        )
    if not re.fullmatch(r"[\w.=+/-]*", token, re.ASCII):
        raise SetupError("That is not a bot token: it has spaces or other stray characters. Copy it again.")
    return token


def find_token(config: Config) -> str:
    return read_token(os.environ.get("DISCORD_TOKEN") or config.token)


def save_token(file: Path, token: str) -> None:
    """Puts the token in the config file, which becomes readable by its owner alone."""
    file.parent.mkdir(parents=True, exist_ok=True)
    text = file.read_text(encoding="utf-8-sig") if file.exists() else ""
    rest = re.sub(r"^\s*token\s*=.*\n?", "", text, flags=re.MULTILINE)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=file.parent, delete=False) as draft:
        draft.write(f'token = "{token}"\n{rest}')
    Path(draft.name).replace(file)
