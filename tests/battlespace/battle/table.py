"""A game with the dice in the test's hands. Blue always loses the Initiative, so it goes first."""

from contextlib import contextmanager

import pytest

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.core.actions import EnterRoll

SETUP_WORDS = {"clans", "gravity", "asteroids", "goals", "holder", "size"}


class Table:
    def __init__(self, blue, red=None, **settings):
        """With no Red force, a station sits out of range so that the battle goes on."""
        setup = {word: settings.pop(word) for word in SETUP_WORDS & set(settings)}
        far = bs.unit("SDS base", (0, 59), name="Far") if "gravity" in setup else bs.unit("Recharge station", (59, 59))
        forces = {"Blue": blue, "Red": red or far}
        self.game = rb.new_game("battlespace", bs.scenario(forces, size=(60, 60), **setup), dice="typed", **settings)
        self.rolls, self.asked = [], []
        self.play(bs.RollInitiative())

    def play(self, *actions, rolls=()):
        """`rolls` answer every throw but Initiative, in order. A throw with none left fails the test."""
        self.rolls += rolls
        for action in actions:
            self.game.play(action)
            while waiting := self.game.waiting:
                why = waiting.throw.why
                if "Initiative" in why:
                    self.game.play(EnterRoll(2 if "Blue" in why else 12))
                    continue
                assert self.rolls, f"no roll is left for {waiting.throw}"
                self.asked.append(why)
                self.game.play(EnterRoll(self.rolls.pop(0)))
        return self

    def until(self, phase, turn=None, rolls=()):
        """Everyone coasts and holds fire until then."""
        self.rolls += rolls
        while self.game.to_act and (self.view.phase, self.view.turn) != (phase, turn or self.view.turn):
            self.play(bs.CeaseFire() if self.view.phase == "combat" else self.game.legal_actions()[0])
        return self

    def next_turn(self, rolls=()):
        """To the first decision of a later turn, with every roll used."""
        self.rolls += rolls
        turn = self.view.turn
        while self.game.to_act and self.view.turn == turn:
            self.play(bs.CeaseFire() if self.view.phase == "combat" else self.game.legal_actions()[0])
        assert not self.rolls, f"rolls were left over: {self.rolls}"
        return self

    def fire(self, *aims, rolls=()):
        """Blue's first unit declares these, and the turn is played out."""
        turn = self.until("combat").view.turn
        self.play(*aims, rolls=rolls)
        if self.view.turn == turn:
            return self.next_turn()
        assert not self.rolls, f"rolls were left over: {self.rolls}"
        return self

    @property
    def view(self):
        return self.game.view("Blue")

    @property
    def offered(self):
        return list(self.game.legal_actions())

    @property
    def told(self):
        return "\n".join(event.text for event in self.game.log)

    def __getitem__(self, name):
        return self.view.units[name]

    def fate(self, name):
        return next(gone.how for gone in self.view.departures if gone.unit.name == name)

    def last_to_hit(self):
        return dict([event for event in self.game.log if event.kind == "shot"][-1].modifiers)


@contextmanager
def refused(rule):
    with pytest.raises(rb.IllegalAction) as refusal:
        yield
    assert refusal.value.rule == rule


def hurt(name, **boxes):
    """A roster craft with boxes crossed out: `hurt("Union", left_thruster=1)`."""
    craft = bs.new_craft(name)
    for system, count in boxes.items():
        craft = craft.with_damage(system.replace("_", " "), count)
    return craft


def gunboat(*factors, kind="laser", name="Gun", at=(10, 10), heading=0, velocity=0):
    """A DropShip with a nose bay for each Fire Factor, which holds at every range."""
    bays = tuple(bs.Bay("nose", kind, 1, (factor,) * 4) for factor in factors)
    design = bs.Design(name, "spheroid", 3000, (50,) * 4, 3, 5, heat_sinks=100, bays=bays)
    return bs.unit(design, at, heading, velocity)
