"""The database as a file: locking, checking, migrating, backing up and restoring it."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import datetime
from pathlib import Path

import filelock

from bot.errors import SetupError
from bot.storage import compaction, migrations

OWNER_ONLY = 0o600  # a database holds every Overseer's secrets
# On macOS, plain fsync leaves a commit in the drive's cache. Elsewhere these change nothing.
FULL_SYNC = "PRAGMA fullfsync=ON; PRAGMA checkpoint_fullfsync=ON;"
SETTINGS = (
    f"{FULL_SYNC} PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
    " PRAGMA foreign_keys=ON; PRAGMA secure_delete=ON;"
    " PRAGMA cache_size=-512;"  # KiB; the system keeps the rest
)


def _parts(path: Path) -> list[Path]:
    return [Path(f"{path}{suffix}") for suffix in ("", "-wal", "-shm")]


def require_writable(path: Path) -> None:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not all(os.access(place, os.W_OK) for place in (*_parts(path), folder) if place.exists()):
        raise SetupError(f"Cannot write to {path}. Fix its permissions, or set `database` in the config.")


def lock(path: Path) -> filelock.BaseFileLock:
    """One process per database. The operating system frees the lock however the process ends."""
    require_writable(path)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    held = filelock.FileLock(f"{path.resolve()}.lock", blocking=False, thread_local=False)
    try:
        held.acquire()
    except filelock.Timeout:
        raise SetupError(f"Another Deathmark is using {path}. Stop it, or use another database.") from None
    return held


@contextmanager
def locked(path: Path) -> Iterator[None]:
    held = lock(path)
    try:
        yield
    finally:
        held.release()


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as connection:
            yield connection
    except sqlite3.OperationalError as error:
        raise SetupError(f"Cannot use {path}: {error}.") from None
    except sqlite3.DatabaseError as error:
        raise SetupError(f"{path} is damaged ({error}). Use a backup: deathmark restore FILE") from None


def path_of(db: sqlite3.Connection) -> Path:
    return Path(db.execute("PRAGMA database_list").fetchone()[2])


def inspect(path: Path, *, thorough: bool = False) -> int:
    """The file's format version, or 0 if there is nothing in it yet. It is only read."""
    if not path.exists():
        return 0
    with reading(path) as connection:
        version: int = connection.execute("PRAGMA user_version").fetchone()[0]
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == migrations.APPLICATION_ID
        if not ours and (version or connection.execute("SELECT 1 FROM sqlite_master").fetchone()):
            raise SetupError(f"{path} is not a Deathmark database. Name another file.")
        if version > migrations.NEWEST:
            raise SetupError(f"{path} is from a newer Deathmark (format {version}). Upgrade to open it.")
        verdict = connection.execute(f"PRAGMA {'integrity' if thorough else 'quick'}_check(1)").fetchone()[0]
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict.splitlines()[-1])
    return version


def connect(path: Path) -> sqlite3.Connection:
    """Opens a locked database for writing, in the newest format. An older one is backed up first."""
    version = inspect(path)
    pending = version < migrations.NEWEST
    if not path.exists():
        path.touch(OWNER_ONLY)
    backup = back_up(path, _beside(path, f"format-{version}")) if version and pending else None
    with ExitStack() as on_failure:
        if backup:  # the file stays as it was, and a crash loop must not fill the disk with copies
            on_failure.callback(backup.unlink)
        try:
            connection = on_failure.enter_context(closing(sqlite3.connect(path, check_same_thread=False)))
            connection.executescript(SETTINGS)
            if pending:
                migrations.upgrade(connection, version)
        except sqlite3.Error as error:
            raise SetupError(f"Cannot prepare {path}, which is unchanged: {error}.") from None
        on_failure.pop_all()
    compaction.catch_up(connection)
    connection.execute("PRAGMA temp_store=MEMORY")  # or jobs that share a commit write their pages out twice
    return connection


def back_up(path: Path, target: Path | None = None) -> Path:
    """A consistent copy in one file. It appears under its name only once it is whole."""
    if not inspect(path):
        raise SetupError(f"There is no Deathmark database at {path}.")
    if target is None or target.is_dir():
        target = (target or path.parent) / _beside(path, "backup").name
    if target.exists():
        raise SetupError(f"{target} exists already. Name a new file.")
    draft = target.with_name(f"{target.name}.partial")
    with reading(path) as source:
        try:
            draft.unlink(missing_ok=True)
            draft.touch(OWNER_ONLY, exist_ok=False)
            with closing(sqlite3.connect(draft)) as copy:
                copy.executescript(FULL_SYNC)
                source.backup(copy)
                # A backup cannot know which commands Discord will have when it is restored.
                copy.executescript("PRAGMA journal_mode=DELETE; DELETE FROM meta WHERE key = 'commands';")
            draft.replace(target)
        except (sqlite3.Error, OSError) as error:
            raise SetupError(f"No backup was made at {target}: {error}.") from None
        finally:
            draft.unlink(missing_ok=True)
    return target


def restore(backup: Path, path: Path) -> Path | None:
    """Replaces the database, and returns where the old one was put."""
    inspect(backup, thorough=True)
    with locked(path):
        staged = back_up(backup, _beside(path, "restoring"))
        aside = _beside(path, "replaced")
        kept = aside if path.exists() else None
        for part, place in zip(_parts(path), _parts(aside), strict=True):
            if part.exists():
                part.replace(place).chmod(OWNER_ONLY)
        staged.replace(path)
    return kept


def copies_beside(path: Path) -> list[Path]:
    """Those that a backup, a restore or an upgrade left."""
    stems = tuple(f"{path.stem}-{label}-" for label in ("backup", "replaced", "format"))
    return sorted(file for file in path.parent.iterdir() if file.name.startswith(stems))


def _beside(path: Path, label: str) -> Path:
    return path.with_name(f"{path.stem}-{label}-{datetime.now():%Y%m%d-%H%M%S-%f}{path.suffix}")
