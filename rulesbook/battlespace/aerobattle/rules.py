"""AeroBattle's sequence of play, and how it ends."""

from rulesbook.battlespace.aerobattle.combat import CombatPhase, ReturnFirePhase
from rulesbook.battlespace.aerobattle.damage import keep_control
from rulesbook.battlespace.aerobattle.flight import MEDIUM
from rulesbook.battlespace.aerobattle.low_altitude import LowAltitudeMovement
from rulesbook.battlespace.aerobattle.resolving import resolve
from rulesbook.battlespace.aerobattle.scenarios import SCENARIOS
from rulesbook.battlespace.aerobattle.setup import AeroOptions, AeroSetup
from rulesbook.battlespace.aerobattle.space import SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.battle.initiative import initiative_order
from rulesbook.battlespace.opponents.aerobattle import standard
from rulesbook.core import Action, Chore, Dice, Job, Log, Order, Outcome, Rules, Step
from rulesbook.core.errors import BadInput

RULE, WINNING = "Fighter Engagements", "Winning an AeroBattle"


class Scramble(Order[Sky]):
    """Begin. On later turns Initiative is rolled for you."""

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        sky.finish()

    def __str__(self) -> str:
        return "Roll for Initiative"


class Initiative(Step[Sky]):
    name = "initiative"
    title = "Initiative"
    rule = RULE
    summary = "Each side rolls 2D6. The higher moves last and declares last."
    orders = (Scramble,)

    def prompt(self, sky: Sky) -> str:
        return "Roll for Initiative. The winner moves last."

    def offers(self, sky: Sky) -> list[Action]:
        return [Scramble()]

    def end(self, sky: Sky, dice: Dice, log: Log) -> None:
        log.add(RULE, "Turn {}", sky.turn, kind="heading")
        sky.order = initiative_order(sky.sides, dice)
        log.add(RULE, "{} has the Initiative.", sky.order[-1])
        for fighter in sky.flying:
            sky.put(fighter._replace(spent=0, is_overthrusting=False, evading=False))
        sky.declared, sky.lines = (), {}


def _defeat(sky: Sky, side: str) -> str:
    objectives = [unit for unit in sky.ground.values() if unit.side == side and unit.is_objective]
    if objectives:
        return "" if any(unit.is_standing for unit in objectives) else f"{side} has lost all that it was guarding"
    fighting = [x for x in sky.flying if x.working_mounts or not sky.in_space]  # there a wreck can drift for ever
    has_units = any(x.side == side for x in fighting) or any(x.side == side for x in sky.standing)
    return "" if has_units else f"{side} has nothing left in the fight"


def _decision(sky: Sky) -> Outcome | None:
    """The outcome, if the battle ends with this turn. The book has no victory conditions, so these are ours."""
    beaten = {side: reason for side in sky.sides if (reason := _defeat(sky, side))}
    if beaten:
        return Outcome(tuple(side for side in sky.sides if side not in beaten), "; ".join(beaten.values()), WINNING)
    if sky.turn < sky.turn_limit and sky.flying:
        return None
    holders = tuple(dict.fromkeys(unit.side for unit in sky.standing if unit.is_objective))
    if len(holders) == 1:
        return Outcome(holders, f"an objective still stands after {sky.turn} turns", WINNING)
    return Outcome((), f"neither side is beaten after {sky.turn} turns", WINNING, decided=False)


def _end_turn(sky: Sky, dice: Dice, log: Log) -> None:
    tumbling = [fighter.name for fighter in sky.flying if fighter.out_of_control]
    resolve(sky, dice, log)
    for fighter in sky.flying:
        if fighter.name in tumbling:
            sky.put(keep_control(fighter, dice, log, not sky.in_space))
    if outcome := _decision(sky):
        sky.end(outcome)
    else:
        sky.turn += 1


END_OF_TURN = Chore("end of turn", _end_turn)


class AeroRules(Rules[AeroSetup, AeroOptions, Sky]):
    game = "battlespace"
    name = "aerobattle"
    sequence_rule = RULE
    has_secrets = False
    steps = (Initiative(), LowAltitudeMovement(), SpaceMovement(), CombatPhase(), ReturnFirePhase(), END_OF_TURN)
    setup_type = AeroSetup
    options_type = AeroOptions
    state_type = Sky
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": standard}

    def sides(self, setup: AeroSetup) -> tuple[str, ...]:
        return setup.sides

    def start(self, setup: AeroSetup, options: AeroOptions) -> Sky:
        fighters, ground = {x.name: x.fighter for x in setup.sorties}, {x.name: x for x in setup.ground}
        turn_limit = options.turn_limit or setup.turn_limit
        table = setup.title, setup.sides, setup.columns, setup.rows, turn_limit, setup.board
        sky = Sky(*table, fighters, ground, job=Job(Initiative.name), waiting=(setup.sides[0],))
        if setup.in_space:
            sky.in_space, sky.counts_fuel = True, options.fuel
            for fighter in sky.flying:
                if fighter.frame.is_conventional:
                    raise BadInput(f"{fighter} is a conventional aircraft, and must have air to fly in.")
                sky.put(fighter._replace(altitude=MEDIUM))  # all on one level, and none at NOE
        return sky

    def restore(self, sky: Sky) -> None:
        if not (sky.waiting or sky.outcome) and (outcome := _decision(sky)):  # version 1 did not store it
            sky.end(outcome)


AEROBATTLE = AeroRules()
