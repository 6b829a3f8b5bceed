"""`/help`: one screen for each role."""

from bot.ui.custom_ids import HelpPage
from bot.ui.posts import Button, Post

_PAGES = {
    "player": """\
### Playing a Hunter
1. Press **Join**. Your Hunter is saved, and stays in the party.
2. When you are pinged, use the buttons on the newest message, then **End turn**.
3. You have an action and a bonus action. **Attack** rolls to hit; name it once and it becomes a button.
4. **More…** has damage, healing, moving, checks and treating a status.

At 0 HP you are **Downed**: press **Death roll** when asked. Three marks kill. \
A friend can **Stabilize** or `/heal` you.

`/sheet`: your numbers
`/odds`: your chances
`/log`: what happened
`/check`, `/roll 2d10+Str`: in a fight or out of one
`/hunter`: your Hunters, and their abilities and reactions""",
    "overseer": """\
### Running a fight
1. `/encounter start`, and players press **Join**.
2. `/horror add` with a name, and a level or HP.
3. Press **Begin**. Ticks, checks and death rolls then look after themselves.
4. Use **Attack**, `/damage`, `/heal` and `/status add`, then **End turn**.
5. `/encounter end` posts the recap. The party then plays on.

You can press anyone's button, and bend any rule. **Undo** takes back any change, \
**Amend** changes a hit or has a Horror react, and **Skip** drops a roll.

`/tracker`: every number, in private
`/edit`, `/revive`: corrections, and a Hunter's new level
`/party`: play between fights, with `/check ask`, `/damage` and `/rest`
`/horror save`, `/horror ability`: your bestiary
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
