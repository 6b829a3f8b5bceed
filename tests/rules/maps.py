"""A fight on a map, with scripted dice."""

import pytest

from rules.model.grid import Terrain
from rules.refusal import RuleBroken
from rules.space.squares import name_of
from tests.rules.table import AMY, Table, c


class Mapped(Table):
    def at(self, name):
        return self[name].square and name_of(self[name].square)

    def place(self, **squares):
        for name, square in squares.items():
            self.do(c.PlaceOnMap(name, square))
        return self

    def wall(self, area):
        return self.do(c.SetTerrain(area, Terrain.WALL))

    def mire(self, area):
        return self.do(c.SetTerrain(area, Terrain.DIFFICULT))

    def fog(self, area, reveal=False):
        return self.do(c.SetFog(area, reveal))

    def go(self, to=None, **way):
        return self.do(c.Move(to=to, **way), by=AMY)

    def stopped(self, command, by=AMY):
        """The rule that is broken, and the square and feet of going as far as possible."""
        with pytest.raises(RuleBroken) as broken:
            self.do(command, by=by)
        nearer = broken.value.nearer
        return str(broken.value), nearer and (name_of(nearer[0]), nearer[1])


def crypt(size="12x5", *, begun=True, **squares):
    """Amy has the turn, then the Ghoul and David. She has a Knife of 5 ft and a Bow with no range."""
    table = Mapped().hunter("Amy", pace=20).hunter("David", max_hp=14, pace=5).horror("Ghoul", ct=13, pace=10)
    table.learn("Amy", "Knife", damage="1", range="5").learn("Amy", "Bow", damage="1")
    table.do(c.CreateMap(size)).place(**squares)
    return table.begin() if begun else table
