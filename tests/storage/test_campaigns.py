"""Over random play in three channels, only those with a right change a record, and no change is lost."""

from collections import Counter
from contextlib import closing

import pytest

from tests.storage import abilities
from tests.storage.campaign import Campaign

SITUATIONS = (
    "start", "party start", "end", "import", "restart", "delete channel", "refused",
    "join", "bring", "copy", "stand-in for another", "accept", "saved", "stand-in", "take the file's version",
    "leave", "dismiss", "disband", "sit out", "remove", "edit", "csv", "attack", "delete", "forget",
    "renamed at a table", "renamed alone", "moved by the owner", "Hunter handed over",
    "changed in a fight", "changed in a party", "changed at one's own table",
    "record changed by undo", "record changed by redo", "back as a stand-in",
    "seated by another's start", "seated by another's import", "seated by another's undo",
    "go away", "lend", "come back", "pass for",
    "map", "walk", "imported with a map", "map changed by undo", "map changed by redo",
    "the file differs", "imported as a stand-in", "freed by a deleted channel", *abilities.SITUATIONS,
)  # fmt: skip


@pytest.mark.parametrize("seeds", [range(20), pytest.param(range(20, 600), marks=pytest.mark.long)], ids=str)
def test_records_change_only_by_right_and_lose_nothing(seeds, tmp_path):
    seen = Counter()
    for seed in seeds:
        with closing(Campaign(tmp_path / "test.db", seed)) as campaign:
            campaign.run(400)
        (tmp_path / "test.db").unlink()
        seen += campaign.seen
    assert [situation for situation in SITUATIONS if not seen[situation]] == []
