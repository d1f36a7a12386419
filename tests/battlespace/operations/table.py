import rulesbook as rb
from rulesbook import battlespace as bs
from rulesbook.battlespace import operations as ops
from rulesbook.core.actions import EnterRoll


class Table:
    """A battle against a distant enemy. Initiative is rolled for it; other rolls come from `dice`."""

    def __init__(self, *units, dice=(), options=None, **setup):
        far = (
            bs.unit("Union", (0, 90), name="Foe", landed=True)
            if setup.get("gravity")
            else bs.unit("Union", (90, 90), name="Foe")
        )
        scenario = bs.scenario({"Us": units, "Them": far}, size=(99, 99), turn_limit=300, **setup)
        self.game, self.dice = rb.new_game("battlespace", scenario, dice="typed", **options or {}), list(dice)
        self.play(bs.RollInitiative())

    @property
    def view(self):
        return self.game.view("Us")

    def __getitem__(self, name):
        return self.view.units[name]

    def play(self, *actions):
        for action in actions:
            self.game.play(action)
            while waiting := self.game.waiting:
                why = waiting.throw.why
                self.game.play(EnterRoll(2 + ("Us" in why) if "Initiative" in why else self.dice.pop(0)))

    def order(self, name, *actions):
        """Play on until that unit moves, then give it these orders."""
        while not (self.view.phase == "movement" and self.view.active.name == name):
            self.play(self.game.legal_actions()[0])
        if isinstance(actions[0], ops.orders.Operation) and actions[0].is_allowed(self.view):
            assert actions[0] in self.game.legal_actions()
        self.play(*actions)

    def until(self, turn):
        while self.view.turn < turn and self.game.to_act:
            self.play(self.game.legal_actions()[0])
