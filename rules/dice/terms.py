"""The terms of a dice expression, and the one arithmetic that rolls, odds and limits share."""

from collections.abc import Callable, Iterable
from operator import add, floordiv, mul, sub
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules import limits
from rules.refusal import Refusal

V = TypeVar("V")

OPERATIONS: dict[str, Callable[[int, int], int]] = {"+": add, "-": sub, "*": mul, "/": floordiv}
SCALING = ("*", "/")


class Term(Struct, frozen=True):
    """`count` dice of `sides`, or with no sides the number `count`. `d8` leaves the count open."""

    count: int | None
    sides: int = 0
    sign: int = 1
    keep: int = 0  # that many of the highest dice; negative for the lowest
    label: str = ""
    lead: str = ""  # `*` or `/`, or each bracket that opens here after its operator: `-(+(`
    closes: int = 0  # brackets that end after it
    factor: bool = False  # it scales the types of an amount, and adds to none

    def __str__(self) -> str:
        keep = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count or ''}d{self.sides}{keep}" if self.sides else str(self.count)

    @property
    def symbols(self) -> str:
        """All that stands before it. It starts and ends with an operator."""
        return self.lead if self.lead in SCALING else self.lead + ("+" if self.sign > 0 else "-")

    def kept(self, faces: Iterable[int]) -> list[int]:
        return sorted(faces, reverse=self.keep > 0)[: abs(self.keep) or None]


Expression = tuple[Term, ...]


def is_sum(terms: Expression) -> bool:
    """Whether it has nothing but `+` and `-`."""
    for term in terms:  # noqa: SIM110 (every roll comes here, and `all` takes thrice as long)
        if term.lead:
            return False
    return True


def evaluate(terms: Expression, values: Iterable[V], combine: Callable[[str, V, V], V], zero: V) -> V:
    """Works out an expression from its terms' unsigned values. The whole and each bracket start at zero."""
    operands = [zero]
    operators: list[str] = []

    def settle(due: Iterable[str]) -> None:
        while operators and operators[-1] in due:
            right = operands.pop()
            operands[-1] = combine(operators.pop(), operands[-1], right)

    for term, value in zip(terms, values, strict=True):
        for symbol in term.symbols:
            if symbol == "(":
                operands.append(zero)
            else:
                settle(SCALING if symbol in SCALING else OPERATIONS)
            operators.append(symbol)
        operands.append(value)
        for _ in range(term.closes):
            settle(OPERATIONS)
            operators.pop()
    settle(OPERATIONS)
    return operands[0]


def evaluate_by_type(
    terms: Expression, values: list[V], combine: Callable[[str, V, V], V], zero: V
) -> dict[str, V]:
    """Works out each type of an amount as if the others were zero, so each rounds down by itself."""

    def of_type(kind: str) -> list[V]:
        return [v if t.factor or t.label == kind else zero for t, v in zip(terms, values, strict=True)]

    kinds = dict.fromkeys(term.label for term in terms)
    return {kind: evaluate(terms, of_type(kind), combine, zero) for kind in kinds}


def calculate(operator: str, left: int, right: int) -> int:
    return OPERATIONS[operator](left, right)


def count_dice(terms: Expression) -> int:
    return sum(term.count or 1 for term in terms if term.sides)


def doubled(terms: Expression) -> Expression:
    return tuple(replace(t, count=2 * (t.count or 1), keep=2 * t.keep) if t.sides else t for t in terms)


Bounds = tuple[int, int]


def require_sound_arithmetic(terms: Expression) -> None:
    """Refuses beforehand what any faces could make huge or divide by zero, so that no result is refused."""
    if not is_sum(terms):
        evaluate(terms, map(_bounds, terms), _combine_bounds, (0, 0))


def _bounds(term: Term) -> Bounds:
    lowest = abs(term.keep) or (1 if term.count is None else term.count)
    return lowest, lowest * (term.sides or 1)


def _combine_bounds(operator: str, left: Bounds, right: Bounds) -> Bounds:
    if operator == "/" and right[0] <= 0 <= right[1]:
        raise Refusal("That could divide by zero. Divide by something else.")
    ends = [calculate(operator, a, b) for a in left for b in right]
    if operator == "*" and max(map(abs, ends)) > limits.PRODUCT:
        raise Refusal(f"That could multiply to over {limits.PRODUCT:,}. Use smaller numbers.")
    return min(ends), max(ends)
