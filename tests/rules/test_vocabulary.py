"""The words that commands take and that saved fights and exports hold."""

import pytest

from rules.dice import Mode
from rules.model.creature import State
from rules.model.fight import Awaited, Phase
from rules.model.homebrew import HorrorHp
from rules.model.sheet import Kind
from rules.statuses.table import DAMAGE_TYPES, Timing, Trait


@pytest.mark.parametrize(
    ("vocabulary", "words"),
    [
        (Mode, "normal edge setback"),
        (Timing, "start end"),
        (HorrorHp, "word exact hidden"),
        (Kind, "hunter horror ally"),
        (State, "up downed dead defeated"),
        (Awaited, "death_roll threshold resistance final_terms final_roll final_action"),
        (Phase, "end_ticks checks check expiries death_roll next_turn"),
        (Trait, "cannot_act no_healing no_damage blind deaf unseen intangible confused held prone helpless"),
        (Trait, "hinders_attacks"),
        (DAMAGE_TYPES, "ballistic blast cold corruption electric energy fire"),
        (DAMAGE_TYPES, "impact mental piercing radiation slashing toxic true"),
    ],
)
def test_a_word_that_is_typed_or_saved_stays_readable(vocabulary, words):
    assert set(words.split()) <= set(map(str, vocabulary))
