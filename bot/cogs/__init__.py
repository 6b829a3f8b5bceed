"""Slash commands. Each builds a job from its options and hands it to the dispatcher."""

from bot.cogs.combat import Combat
from bot.cogs.death import Death, FinalStand
from bot.cogs.encounter import Encounter
from bot.cogs.horrors import Horrors
from bot.cogs.hunters import Hunters
from bot.cogs.lookups import Lookups
from bot.cogs.maintenance import Maintenance
from bot.cogs.maps import Maps
from bot.cogs.party import Party
from bot.cogs.server import Server
from bot.cogs.statuses import Statuses
from bot.cogs.turns import Turns

COGS = (
    Encounter,
    Party,
    Turns,
    Combat,
    Maps,
    Statuses,
    Death,
    FinalStand,
    Horrors,
    Hunters,
    Lookups,
    Server,
    Maintenance,
)
