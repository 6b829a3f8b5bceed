"""Slash commands. Each builds a job from its options and hands it to the desk."""

from bot.cogs.chores import Chores
from bot.cogs.combat import Combat
from bot.cogs.death import Death, FinalStand
from bot.cogs.encounter import Encounter
from bot.cogs.horrors import Horrors
from bot.cogs.hunters import Hunters
from bot.cogs.server import Server
from bot.cogs.statuses import Statuses
from bot.cogs.table import Table
from bot.cogs.turns import Turns

COGS = (Encounter, Turns, Combat, Statuses, Death, FinalStand, Horrors, Hunters, Table, Server, Chores)
