"""AeroBattle's sequence of play, as the shared game loop sees it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass

from rulesbook.battlespace.aerobattle import burning, declaring, ground, moving, raiding
from rulesbook.battlespace.aerobattle.damage import keep_control
from rulesbook.battlespace.aerobattle.declaring import Shoot
from rulesbook.battlespace.aerobattle.fighter import Fighter
from rulesbook.battlespace.aerobattle.flight import altitude_name
from rulesbook.battlespace.aerobattle.gunnery import shot_to_hit
from rulesbook.battlespace.aerobattle.mapboard import CENTRE, attack_line
from rulesbook.battlespace.aerobattle.moving import AeroOrder
from rulesbook.battlespace.aerobattle.raiding import DiveBomb, ReturnFire, RippleBomb, Strike
from rulesbook.battlespace.aerobattle.resolving import resolve
from rulesbook.battlespace.aerobattle.scenarios import SCENARIOS
from rulesbook.battlespace.aerobattle.standard import standard
from rulesbook.battlespace.aerobattle.state import SPACE_RULE, AeroOptions, AeroSetup, Sky, start
from rulesbook.battlespace.battle.initiative import initiative_order, nominations
from rulesbook.core.actions import Action, Actions
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log, Total
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome

RULE, WINNING = "Fighter Engagements", "Winning an AeroBattle"
_TITLES = {
    "initiative": "Initiative",
    "movement": "Movement Phase",
    "combat": "Combat Phase",
    "return fire": "Return Fire",
    "over": "battle over",
}


@dataclass(frozen=True, slots=True)
class Scramble(AeroOrder):
    """Begin. On later turns Initiative is rolled for you."""

    phases = ("initiative",)

    def carry_out(self, sky: Sky, dice: Dice, log: Log) -> None:
        _begin_turn(sky, dice, log)

    def __str__(self) -> str:
        return "Roll for Initiative"


def _in_turn(sky: Sky, fighters: Iterable[Fighter]) -> tuple[str, ...]:
    waiting = list(fighters)
    names = {side: [fighter.name for fighter in waiting if fighter.side == side] for side in sky.order}
    turns = nominations({side: len(own) for side, own in names.items()})
    return tuple(names[side].pop(0) for side, count in turns for _ in range(count))


def _begin_turn(sky: Sky, dice: Dice, log: Log) -> None:
    sky.turn += 1
    log.add(RULE, "Turn {}", sky.turn, kind="heading")
    sky.order = initiative_order(sky.sides, dice)
    log.add(RULE, "{} has the Initiative.", sky.order[-1])
    for fighter in sky.flying:
        sky.put(fighter._replace(spent=0, is_overthrusting=False, evading=False))
    steered = _in_turn(sky, (fighter for fighter in sky.flying if not fighter.is_adrift))
    sky.queue = (*steered, *(fighter.name for fighter in sky.flying if fighter.is_adrift))
    sky.phase, sky.declared, sky.lines = "movement", (), {}


def _end_phase(sky: Sky, dice: Dice, log: Log) -> None:
    if sky.phase == "movement":
        passing = [x for x in sky.flying if sky.board and x.hex == sky.board.under]
        sky.lines = {fighter.name: attack_line(CENTRE, fighter.facing) for fighter in passing}
        sky.phase, sky.queue = "combat", _in_turn(sky, sky.flying)
    elif sky.phase == "combat":
        sky.phase, sky.queue = "return fire", tuple(x.name for x in sky.standing if raiding.return_targets(sky, x))
    else:
        tumbling = [fighter.name for fighter in sky.flying if fighter.out_of_control]
        resolve(sky, dice, log)
        for fighter in sky.flying:
            if fighter.name in tumbling:
                sky.put(keep_control(fighter, dice, log, not sky.in_space))
        if decision(sky):
            sky.phase = "over"
        else:
            _begin_turn(sky, dice, log)


def _attacks(sky: Sky) -> Actions:
    """The active fighter's choices. With nothing to shoot at, there is only `HoldFire`."""
    offers = *declaring.air_attacks(sky), *raiding.ground_attacks(sky)
    return Actions([declaring.HoldFire()], *(offer for offer in offers if len(offer)))


def _play_on(sky: Sky, dice: Dice, log: Log) -> None:
    while sky.phase != "over":
        if not sky.queue:
            _end_phase(sky, dice, log)
        elif sky.phase == "movement" and sky.active.is_adrift:
            (burning.Coast().carry_out if sky.in_space else moving.drift)(sky, dice, log)
        elif sky.phase == "combat" and len(_attacks(sky)) == 1:
            sky.done()
        else:
            return


def _defeat(sky: Sky, side: str) -> str:
    objectives = [unit for unit in sky.ground.values() if unit.side == side and unit.is_objective]
    if objectives:
        return "" if any(unit.is_standing for unit in objectives) else f"{side} has lost all that it was guarding"
    fighting = [x for x in sky.flying if x.working_mounts or not sky.in_space]  # there a wreck can drift for ever
    has_units = any(x.side == side for x in fighting) or any(x.side == side for x in sky.standing)
    return "" if has_units else f"{side} has nothing left in the fight"


def decision(sky: Sky) -> Outcome | None:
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


class AeroRules(Rules[AeroSetup, AeroOptions, Sky]):
    game = "battlespace"
    name = "aerobattle"
    sequence_rule = RULE
    has_secrets = False
    sequence = (
        Step("Initiative", RULE, "Each side rolls 2D6. The higher moves last and declares last."),
        Step("Movement", moving.MOVE_RULE, "Sides in turn: a Thrust Point a hex, 2 a level climbed, 2 a forced turn."),
        Step("Movement in space", SPACE_RULE, "As in a fleet battle: change velocity, fly, and pay for each turn."),
        Step("Combat", "Air-to-Air Combat", "Sides in turn declare mounts and targets, or one attack on the ground."),
        Step("Return Fire", raiding.RETURN_RULE, "Ground units pick fighters overhead. Then all attacks are rolled."),
    )
    setup_type = AeroSetup
    options_type = AeroOptions
    state_type = Sky
    action_types = (
        *(Scramble, moving.FlyOn, moving.FlyTo, moving.Stall, moving.BreakOff, moving.WingmanFirst),
        *(burning.Burn, burning.Coast, burning.Evade, declaring.HoldFire, Shoot, declaring.Eject),
        *(raiding.Strafe, Strike, DiveBomb, RippleBomb, raiding.Designate, raiding.PassOver, ReturnFire),
    )
    scenarios = SCENARIOS

    def __init__(self) -> None:
        self.opponents = {"standard": standard}

    def sides(self, setup: AeroSetup) -> tuple[str, ...]:
        return setup.sides

    def start(self, setup: AeroSetup, options: AeroOptions) -> Sky:
        return start(setup, options)

    def to_act(self, state: Sky) -> str | None:
        return state.to_act

    def stage(self, state: Sky) -> str:
        return f"Turn {max(1, state.turn)}, {_TITLES[state.phase]}"

    def prompt(self, state: Sky) -> str:
        if state.phase == "initiative":
            return "Roll for Initiative. The winner moves last."
        if state.phase == "return fire":
            return f"Choose a fighter for {state.queue[0]} to fire at."
        fighter = state.active
        if state.phase == "combat":
            return f"Declare the attacks of {fighter}, which has {declaring.heat_left(state)} heat sinks free."
        thrust = f"{fighter.safe_thrust} safe thrust and {state.thrust_of(fighter)} at most"
        at = f"velocity {fighter.velocity}" if state.in_space else f"{altitude_name(fighter.altitude)} altitude"
        return f"Move {fighter}, at {at}, with {thrust}."

    def actions(self, state: Sky) -> Sequence[Action]:
        if state.phase == "return fire":
            return [*map(ReturnFire, raiding.return_targets(state, state.ground[state.queue[0]])), ReturnFire(None)]
        if state.phase == "initiative":
            return [Scramble()]
        if state.phase == "combat":
            return _attacks(state)
        return burning.burns(state) if state.in_space else moving.moves(state)

    def apply(self, state: Sky, action: Action, dice: Dice, log: Log) -> None:
        assert isinstance(action, AeroOrder)
        if state.phase not in action.phases:
            raise IllegalAction(RULE, f"That order is not for this part of the turn: {_TITLES[state.phase]}.")
        if action.in_space not in (None, state.in_space):
            raise IllegalAction(SPACE_RULE, f"That order is for flying {'in space' if action.in_space else 'low'}.")
        action.carry_out(state, dice, log)
        _play_on(state, dice, log)

    def view(self, state: Sky, side: str) -> Sky:
        return state.copy()

    def outcome(self, state: Sky) -> Outcome | None:
        return decision(state) if state.phase == "over" else None

    def forecast(self, view: Sky, action: Action) -> Callable[[Dice], Hashable] | None:
        number = _number_for(view, action) if view.phase == "combat" else None
        if number is None:
            return None
        return lambda dice: f"{'hit' if dice.roll('the attack', 2) >= number.value else 'miss'} (needs {number.value})"


def _number_for(sky: Sky, action: Action) -> Total | None:
    if isinstance(action, Shoot):
        return shot_to_hit(sky, sky.active, sky.fighters[action.target])
    if isinstance(action, Strike):
        return ground.ground_to_hit("strike", sky.active, sky.ground[action.target])
    kind = {raiding.Strafe: "strafing", DiveBomb: "dive bombing", RippleBomb: "ripple bombing"}.get(type(action))
    return ground.ground_to_hit(kind, sky.active) if kind else None


AEROBATTLE = AeroRules()
