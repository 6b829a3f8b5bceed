"""Failures that stop the program."""


class SetupError(Exception):
    """Something that whoever hosts the bot must fix. Its text is one line, shown without a traceback."""
