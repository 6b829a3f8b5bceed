"""Runs in the bot's process, so that a test need not wait for real limits."""

import importlib
import json

from bot import cli


def main(argv):
    constants, *rest = argv
    for path, value in json.loads(constants).items():
        module_name, _, name = path.rpartition(".")
        module = importlib.import_module(module_name)
        assert hasattr(module, name), path
        setattr(module, name, value)
    return cli.main(rest)
