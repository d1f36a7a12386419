"""AeroBattle's sequence of play."""

from functools import lru_cache

from rulesbook.battlespace.aerobattle.combat import CombatPhase, ReturnFirePhase
from rulesbook.battlespace.aerobattle.damage import keep_control
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import MEDIUM
from rulesbook.battlespace.aerobattle.low_altitude import LowAltitudeMovement
from rulesbook.battlespace.aerobattle.resolving import resolve
from rulesbook.battlespace.aerobattle.scenarios import SCENARIOS
from rulesbook.battlespace.aerobattle.setup import AeroOptions, AeroSetup, Sortie
from rulesbook.battlespace.aerobattle.space import SpaceMovement
from rulesbook.battlespace.aerobattle.state import Sky
from rulesbook.battlespace.aerobattle.victory import decision, note_hanging_back
from rulesbook.battlespace.aerobattle.weapon_hits import WeaponHits
from rulesbook.battlespace.battle.initiative import initiative_order
from rulesbook.battlespace.opponents.aerobattle.expert import AeroJudgement
from rulesbook.battlespace.opponents.aerobattle.standard import easy, standard
from rulesbook.core import Action, Chore, Dice, Job, Log, Order, Outcome, Rules, Step
from rulesbook.core.errors import BadInput
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.reckoning import NOTES
from rulesbook.study.search import Expert

RULE = "Fighter Engagements"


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
        for name, fighter in sky.fighters.items():
            if not fighter.fate:
                sky.fighters[name] = fighter.but(spent=0, is_overthrusting=False, evading=False)
        sky.declared, sky.lines = (), {}


def _roll_attacks(sky: Sky, dice: Dice, log: Log) -> None:
    tumbling = [fighter.name for fighter in sky.fighters.values() if fighter.out_of_control]
    note_hanging_back(sky, log)
    resolve(sky, dice, log)
    for name in tumbling:
        if not (fighter := sky.fighters[name]).fate:
            sky.put(keep_control(fighter, dice, log, not sky.in_space))


def _end_turn(sky: Sky, dice: Dice, log: Log) -> None:
    if outcome := decision(sky):
        sky.end(outcome)
    else:
        sky.turn += 1


@lru_cache(maxsize=16)  # a study starts the same battle thousands of times
def _fighters(sorties: tuple[Sortie, ...], figures: Figures) -> tuple[Fighter, ...]:
    return tuple(sortie.fighter for sortie in sorties)


class AeroRules(Rules[AeroSetup, AeroOptions, Sky]):
    game = "battlespace"
    name = "aerobattle"
    sequence_rule = RULE
    has_secrets = False
    steps = (
        Initiative(),
        LowAltitudeMovement(),
        SpaceMovement(),
        CombatPhase(),
        ReturnFirePhase(),
        Chore("attacks", _roll_attacks),
        WeaponHits(),
        Chore("end of turn", _end_turn),
    )
    setup_type = AeroSetup
    options_type = AeroOptions
    state_type = Sky
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": standard, "easy": easy, "expert": Expert(self, AeroJudgement())}

    def sides(self, setup: AeroSetup) -> tuple[str, ...]:
        return setup.sides

    def start(self, setup: AeroSetup, options: AeroOptions) -> Sky:
        muster = _fighters if NOTES.get() is None else _fighters.__wrapped__  # a worked example needs the working
        fighters = {fighter.name: fighter for fighter in muster(setup.sorties, IN_FORCE.get())}
        ground = {unit.name: unit for unit in setup.ground}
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

    def verdict(self, sky: Sky) -> Outcome | None:
        return decision(sky)


AEROBATTLE = AeroRules()
