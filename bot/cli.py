"""The `deathmark` program. Each command imports what it needs, so `--help` stays quick."""

import argparse
import sys
from pathlib import Path

from bot.errors import SetupError


def run(options: argparse.Namespace) -> None:
    """Connect to Discord and run fights."""
    from bot.host import run

    run.run(options.config)


def demo(options: argparse.Namespace) -> None:
    """Try the bot in a browser, with no token or network."""
    from importlib.util import find_spec

    if not find_spec("simcord"):
        raise SetupError('The demo needs its extra. In the project\'s folder, run: pip install ".[demo]"')
    from bot.demo import browser, transcript

    if options.transcript:
        transcript.main()
    else:
        browser.main(options.port)


def doctor(options: argparse.Namespace) -> None:
    """Check the config, the database and the token, and try a channel."""
    from bot.host import doctor

    doctor.examine(options.config, options.channel)


def backup(options: argparse.Namespace) -> None:
    """Copy the database, also while the bot runs."""
    from bot.config import load_config
    from bot.storage import files

    print(f"Backed up to {files.back_up(load_config(options.config).database_path, options.file)}")


def restore(options: argparse.Namespace) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    from bot.config import load_config
    from bot.storage import files

    kept = files.restore(options.file, load_config(options.config).database_path)
    print(f"Restored {options.file}." + (f" The database that it replaces is now {kept}" if kept else ""))


def split(options: argparse.Namespace) -> None:
    """Build this config's database from the servers of its shards in other databases."""
    from bot.config import load_config
    from bot.storage import shards

    config = load_config(options.config)
    print(f"Servers copied into {config.database_path}: {shards.split(options.databases, config)}")


def erase(options: argparse.Namespace) -> None:
    """Delete all that is stored about a user or a server. Stop the bot first."""
    from bot.config import load_config
    from bot.host import erase

    erase.erase(load_config(options.config).database_path, options.user, options.server, options.name)


def discord_id(typed: str) -> int:
    if not 10**16 <= int(typed) < 2**63:
        raise argparse.ArgumentTypeError("a Discord id has 17 to 19 digits")
    return int(typed)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="deathmark", description="Runs Obscured fights on Discord.")
    subparsers = parser.add_subparsers(required=True, metavar="command")
    sub = {}
    for command in (run, demo, doctor, backup, restore, split, erase):
        sub[command] = subparsers.add_parser(
            command.__name__, help=command.__doc__, description=command.__doc__
        )
        sub[command].set_defaults(command=command)
        if command is not demo:
            sub[command].add_argument("--config", type=Path, metavar="FILE", help="the settings file")
    sub[demo].add_argument("--transcript", action="store_true", help="print two example scenes and exit")
    sub[demo].add_argument("--port", type=int, help="the page's port (default: any free one)")
    sub[doctor].add_argument("--channel", type=discord_id, metavar="ID", help="post a trial tracker there")
    sub[backup].add_argument("file", type=Path, nargs="?", help="where to (default: beside the database)")
    sub[restore].add_argument("file", type=Path, help="the backup")
    sub[split].add_argument("databases", type=Path, nargs="+", help="the databases of the old split")
    whose = sub[erase].add_mutually_exclusive_group(required=True)
    whose.add_argument("--user", type=discord_id, metavar="ID", help="as /hunter forget does")
    whose.add_argument("--server", type=discord_id, metavar="ID", help="with its fights and saved sheets")
    sub[erase].add_argument("--name", action="append", default=[], help="a display name of that user's")
    return parser


def main(argv: list[str] | None = None) -> int:
    options = build_parser().parse_args(argv)
    try:
        options.command(options)
    except (SetupError, OSError) as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
