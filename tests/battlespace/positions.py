"""Fleet battles at their first move. The first side always loses the Initiative, so it goes first."""

import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace.operations.orders import Operation
from tests.driver import Table

SETUP_WORDS = {"clans", "gravity", "airless", "asteroids", "goals", "holder"}


class Fleets(Table):
    """A table whose units are found by name."""

    def __getitem__(self, name):
        return self.state.units[name]

    def fate(self, name):
        return next(gone.how for gone in self.state.departures if gone.unit.name == name)

    def last_to_hit(self):
        return dict([event for event in self.log if event.kind == "shot"][-1].modifiers)

    def fire(self, *aims, rolls=()):
        """The first unit to declare makes these attacks, and the turn is played out."""
        turn = self.until("combat").state.turn
        self.play(*aims, rolls=rolls)
        return self.next_turn() if self.state.turn == turn else self.with_no_roll_left()

    def order(self, name, *actions):
        """Play on until that unit moves, then give it these orders. A legal special action must be on offer."""
        self.until("movement", when=lambda table: table.state.active.name == name)
        if isinstance(actions[0], Operation) and not self.why_not(actions[0]):
            assert actions[0] in self.offered
        return self.play(*actions)


def _initiative(table, throw):
    if "Initiative" in throw.why:
        return 2 if throw.why.endswith(table.sides[0]) else 12
    return None


def _hold_fire(table):
    return bs.CeaseFire() if table.state.job.step == "combat" else table.legal_actions()[0]


def _started(scenario, options, rolls=()):
    game = rb.new_game("battlespace", scenario, dice="typed", **options)
    return Fleets.of(game, _initiative, _hold_fire).play(bs.RollInitiative(), rolls=rolls)


def battle(blue, red=None, **settings):
    """With no Red force, a station sits out of range so that the battle goes on."""
    setup = {word: settings.pop(word) for word in SETUP_WORDS & set(settings)}
    far = bs.unit("SDS base", (0, 59), name="Far") if "gravity" in setup else bs.unit("Recharge station", (59, 59))
    return _started(bs.scenario({"Blue": blue, "Red": red or far}, size=(60, 60), **setup), settings)


def undisturbed(*units, dice=(), options=None, **setup):
    """A long battle against a distant enemy, for special actions."""
    is_planet = bool(setup.get("gravity"))
    far = bs.unit("Union", (0, 90) if is_planet else (90, 90), name="Foe", landed=is_planet)
    return _started(
        bs.scenario({"Us": units, "Them": far}, size=(99, 99), turn_limit=300, **setup), options or {}, dice
    )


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
