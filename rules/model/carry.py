"""Carrying a Hunter's changes from a fight back to their saved sheet."""

from rules.model.sheet import DEFENCES, Sheet

# Fields that only make sense together change together.
_GROUPS = {
    "HP": ("hp", "dead"),
    "maximum HP": ("max_hp",),
    "Fatigue": ("fatigue",),
    "healing items": ("items_used",),
    "attacks": ("attacks", "approvals"),
    "charges": ("charges_used",),
    "attributes": ("scores", "modifiers", "core"),
    "CT": ("given_ct",),
    "HT": ("given_ht",),
    "Speed": ("base_speed",),
    "defences": DEFENCES,
}
_GROUPED = {"name", "overseer", *(field for fields in _GROUPS.values() for field in fields)}
_GROUPS |= {field: (field,) for field in Sheet.__struct_fields__ if field not in _GROUPED}


def merge(base: Sheet, changed: Sheet, saved: Sheet) -> tuple[Sheet, tuple[str, ...]]:
    """`saved` with what differs from `base` to `changed`, and the names of what it could not take.

    Where the saved sheet has moved on too, it wins. The name stays: it is what the sheet is saved under.
    """
    merged, conflicts = saved.as_sheet(), []
    for label, fields in _GROUPS.items():
        old, mine, theirs = ([getattr(sheet, field) for field in fields] for sheet in (base, changed, saved))
        if theirs == old:
            for field, value in zip(fields, mine, strict=True):
                setattr(merged, field, value)
        elif mine not in (old, theirs):
            conflicts.append(label)
    merged.overseer = changed.overseer
    merged.hp = min(merged.hp, merged.max_hp)
    known = {attack.name for attack in merged.attacks}
    merged.charges_used = {name: used for name, used in merged.charges_used.items() if name in known}
    return merged, tuple(conflicts)
