"""How the rules say no."""


class Refusal(Exception):
    """Plain text for the person who asked: what is wrong and what to do. Nothing has changed."""


def refuse_if(objection: str | None) -> None:
    """For the answer of a `why_not` function, which buttons ask too."""
    if objection:
        raise Refusal(objection)


class RuleBroken(Refusal):
    """A player's command breaks a rule of the game, which the Overseer may bend for them."""

    nearer: tuple[tuple[int, int], int] | None = (
        None  # if it is out of reach: the square to go to, and the feet
    )
