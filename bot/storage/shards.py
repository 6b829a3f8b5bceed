"""Keeping each server's data with the process that Discord sends its events to."""

import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path

from bot.config import Config
from bot.errors import SetupError
from bot.storage import erasures, files

# Each table, parents first, and the rows of it that belong to the chosen servers.
_OWNED = {
    "servers": "serves(id)",
    "fights": "serves(server)",
    "steps": "fight IN (SELECT id FROM old.fights WHERE serves(server))",
    "snapshots": "step IN (SELECT id FROM main.steps)",
    "messages": "fight IN (SELECT id FROM main.fights)",
    "backgrounds": "serves(server)",
    "background_uses": "fight IN (SELECT id FROM main.fights)",
    "heads": "fight IN (SELECT id FROM main.fights)",
    "unanswered": "serves(server)",
    "sheets": "serves(server)",
    "lineups": "serves(server)",
    "faces": "serves(server)",
    "questions": "serves(server)",
}


def require_served(connection: sqlite3.Connection, config: Config) -> None:
    servers = [server for (server,) in connection.execute("SELECT id FROM servers")]
    if stranded := sum(not config.serves(server) for server in servers):
        raise SetupError(
            f"{config.database_path} holds {stranded} server(s) outside shard_ids {config.shard_ids} of "
            f"{config.shard_count}. Put the old values back, or move the data with `deathmark split`."
        )


def split(sources: list[Path], config: Config) -> int:
    """Creates the config's database from its share of the sources, and counts its servers."""
    target = config.database_path
    if target.exists():
        raise SetupError(f"{target} exists already. Give the new config a database of its own.")
    draft = target.with_name(f"{target.name}.partial")
    with ExitStack() as stack:
        for path in (target, *sources):
            stack.enter_context(files.locked(path))
        stack.callback(draft.unlink, missing_ok=True)
        draft.unlink(missing_ok=True)
        with closing(files.connect(draft)) as new:
            new.create_function("serves", 1, config.serves)
            for source in sources:
                _copy_share(source, new)
            count: int = new.execute("SELECT count(*) FROM servers").fetchone()[0]
        draft.replace(target)
    return count


def _copy_share(source: Path, new: sqlite3.Connection) -> None:
    if not files.inspect(source):
        raise SetupError(f"There is no Deathmark database at {source}.")
    with closing(files.connect(source)) as old:
        if unfinished := erasures.pending(old):
            raise SetupError(
                f"Finish an erasure in {source} first: deathmark erase --user {unfinished[0].user}"
            )
    new.execute("ATTACH ? AS old", (str(source),))
    try:
        with new:
            for table, owned in _OWNED.items():
                new.execute(f"INSERT INTO main.{table} SELECT * FROM old.{table} WHERE {owned}")
    except sqlite3.IntegrityError:
        raise SetupError(f"{source} has a server that another of these databases has too.") from None
    except sqlite3.Error as error:
        raise SetupError(f"Cannot copy from {source}: {error}.") from None
    new.execute("DETACH old")
