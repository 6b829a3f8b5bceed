"""`/help`: one screen for each role."""

from bot.ui.custom_ids import HelpPage
from bot.ui.posts import Button, Post

_PAGES = {
    "player": """\
### Playing a Hunter
1. When the Overseer starts a fight, press **Join**.
2. When you are pinged, choose an attack and its target from the menu on that message. \
The first time, press **Attack** and give the attack a name.
3. Press **End turn**.

At 0 HP you are **Downed**, and the bot asks you for death rolls. Three failures kill you. \
A friend can **Stabilize** or heal you.

**Less often**
**More…** has healing, checks and treating a status.
`/sheet`, `/odds` and `/log` answer in private.
`/check` and `/roll 2d10+Str` work at any time.
`/away` has the bot or a friend play for you.
`/hunter` keeps your Hunters and their abilities.
`/encounter rules` shows the house rules.""",
    "overseer": """\
### Running a fight
1. Type `/encounter start`. Players press **Join**.
2. Add Horrors with `/horror add`, and press **Begin**.
3. When you are pinged, press **Attack**, or use `/damage`, `/heal` and `/status add` and then **End turn**.
4. Type `/encounter end`. The party then plays on.

The bot looks after ticks, checks and death rolls. You can press anyone's button and bend any rule, \
and **Undo** takes back any change.

**Less often**
`/tracker` shows you every number in private.
`/horror save` and `/horror attack` make a Horror's turn one pick.
`/map create` adds a map that knows reach and sight.
**Amend**, `/edit` and `/revive` correct things.
`/party`, `/check` and `/rest` are for between fights.
`/encounter prepare` keeps Horrors for later.
`/encounter rules` has house rules and reminders.""",
}


def page(role: str) -> Post:
    other = (
        Button("For the Overseer", HelpPage("overseer"))
        if role == "player"
        else Button("For players", HelpPage("player"))
    )
    return Post(_PAGES[role], (other,))
