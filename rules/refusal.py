"""How the rules say no."""


class Refusal(Exception):
    """Plain text for the person who asked: what is wrong and what to do. Nothing has changed."""
