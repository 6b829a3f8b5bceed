"""How dice can fall, counted with the arithmetic that rolls them."""

from collections import Counter, defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import product

from rules.dice.comments import Mode
from rules.dice.rolling import PAIR
from rules.dice.terms import Expression, Term, calculate, evaluate_by_type

Odds = dict[int, Fraction]
Spend = Callable[[int], None]  # is told how many cases are about to be weighed, and may refuse


def check_odds(modifier: int, dt: int, mode: Mode = Mode.NORMAL) -> Fraction:
    once = sum((chance for total, chance in _pair().items() if total + modifier >= dt), Fraction())
    return {Mode.NORMAL: once, Mode.EDGE: 1 - (1 - once) ** 2, Mode.SETBACK: once**2}[mode]


@cache
def _pair() -> Odds:
    return _term_odds(PAIR[0], lambda cases: None)


def odds_by_type(terms: Expression, spend: Spend) -> dict[str, Odds]:
    """The exact odds of an amount's `by_type`. No factor holds dice, so the types are independent."""
    values = [_term_odds(term, spend) for term in terms]
    amounts = evaluate_by_type(terms, values, partial(_combine, spend), {0: Fraction(1)})
    return {kind: _not_below_zero(odds) for kind, odds in amounts.items()}


def _not_below_zero(odds: Odds) -> Odds:
    changed: Odds = defaultdict(Fraction)
    for value, chance in odds.items():
        changed[max(0, value)] += chance
    return changed


def _term_odds(term: Term, spend: Spend) -> Odds:
    faces, count = range(1, term.sides + 1), term.count or 1
    if not term.sides:
        return {term.count or 0: Fraction(1)}
    if not term.keep:
        one_die = dict.fromkeys(faces, Fraction(1, term.sides))
        return reduce(partial(_combine, spend, "+"), [one_die] * count)
    spend(term.sides**count)
    ways = Counter(sum(term.kept(rolled)) for rolled in product(faces, repeat=count))
    return {value: Fraction(n, term.sides**count) for value, n in ways.items()}


def _combine(spend: Spend, operator: str, left: Odds, right: Odds) -> Odds:
    spend(len(left) * len(right))
    combined: Odds = defaultdict(Fraction)
    for (a, p), (b, q) in product(left.items(), right.items()):
        combined[calculate(operator, a, b)] += p * q
    return combined
