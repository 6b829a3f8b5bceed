"""What happened, with every number in it. `Event.public` gives the players' version."""

from rules.events.attacks import *
from rules.events.base import *
from rules.events.death import *
from rules.events.maps import *
from rules.events.party import *
from rules.events.requests import *
from rules.events.roster import *
from rules.events.statuses import *
from rules.events.turns import *
