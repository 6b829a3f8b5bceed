"""`/help`: one screen for each role."""

from bot.ui.custom_ids import HelpPage
from bot.ui.posts import Button, Post

_PAGES = {
    "player": """\
### Playing a Hunter
1. Once the Overseer has started a fight, press **Join**. Your Hunter is saved.
2. When you are pinged, choose an attack and its target on that message, then press **End turn**.
3. The first time, **Attack** asks for the damage. Name the attack, and it is kept.
4. **More…** has damage, healing, moving, checks and treating a status.

At 0 HP you are **Downed**: press **Death roll** when asked. Three marks kill. \
A friend can **Stabilize** or `/heal` you.

`/sheet`: your numbers
`/odds`: your chances
`/log`: what happened
`/away`: the bot or a friend plays for you
`/encounter rules`: the house rules
`/check`, `/roll 2d10+Str`: in a fight or out of one
`/hunter`: your Hunters, and their abilities and reactions""",
    "overseer": """\
### Running a fight
1. `/encounter start`, and players press **Join**.
2. `/horror add` with a name, and a level or HP.
3. Press **Begin**. Ticks, checks and death rolls then look after themselves.
4. **Attack** opens your private panel, where a pick plays a Horror's turn. \
`/damage`, `/heal` and `/status add` do the rest.
5. `/encounter end` posts the recap. The party then plays on.

You can press anyone's button, and bend any rule. **Undo** takes back any change, \
**Amend** changes a hit or has a Horror react, and **Skip** drops a roll.

`/tracker`: every number, in private
`/edit`, `/revive`: corrections, and a Hunter's new level
`/party`: play between fights, with `/check ask`, `/damage` and `/rest`
`/horror save`, `/horror ability`: your bestiary
`/map create`: a map that knows reach and sight
`/encounter prepare`: line-ups for later
`/encounter rules`: house rules and reminders""",
}


def page(role: str) -> Post:
    other = (
        Button("For the Overseer", HelpPage("overseer"))
        if role == "player"
        else Button("For players", HelpPage("player"))
    )
    return Post(_PAGES[role], (other,))
