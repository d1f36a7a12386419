"""The order of play [1.6], kept as an agenda of decisions and chores."""

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.ftcamp import combat, consent, entries, orders, placing, setting_up, turn_start, victory
from rulesbook.ftcamp.arrivals import readiness_level
from rulesbook.ftcamp.duty import Chore, Done, Duty, Order
from rulesbook.ftcamp.forces import BattleOptions, BattleSetup
from rulesbook.ftcamp.movement import move_all
from rulesbook.ftcamp.state import OVERSHOT, PRESENT, Battle, Craft, Force, Task
from rulesbook.ftcamp.surface import Surface, course_to, worded

_SECTIONS = (setting_up, entries, placing, turn_start, consent, orders, combat)
DUTIES: dict[str, Duty] = {kind: duty for section in _SECTIONS for kind, duty in section.DUTIES.items()}
ORDERS: tuple[type[Order], ...] = (Done, *(order for section in _SECTIONS for order in section.ORDERS))


def start(setup: BattleSetup, options: BattleOptions) -> Battle:
    forces = {
        g.name: Force(g.name, g.player, g.role, g.engage, g.parent, readiness_level(g.activity, g.role))
        for g in setup.groups
    }
    craft = {
        s.name: Craft(s, forces[s.group].player, s.thrust, s.reach > 0, forces[s.group].level, aboard=s.aboard)
        for s in setup.ships
    }
    agenda = Task("terrain", setup.groups[0].player), Task("find chooser"), Task("plan deployment"), Task("new turn")
    surface = Surface(setup.length, setup.width)
    return Battle(surface, setup.space, setup.orbit, options, setup.alliances, forces, craft, agenda)


def _new_turn(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    if battle.turn == battle.options.turn_limit:
        victory.finish(battle, victory.OUT_OF_TIME, log)
        return
    battle.turn += 1
    log.add("1.6", "Turn {}", battle.turn, kind="heading")
    away = [craft for craft in battle.craft.values() if craft.status == OVERSHOT and not (craft.aboard or craft.tug)]
    back = [craft for craft in away if craft.due_back == battle.turn]
    for craft in back:
        battle.carry(craft.name, status=PRESENT, course=course_to(craft.at, battle.surface.centre), speed=craft.thrust)
        log.add("3.1.1", "{} comes back at {}.", craft.name, worded(craft.at))
    battle.do_next(
        *(Task("return", craft.player, craft.name) for craft in back),
        *(Task("rolls", player) for player in battle.players),
        Task("check for the end"),
        Task("scroll", battle.players[0]),
        *(Task("orders", player) for player in battle.players),
        Task("move"),
        *(Task("combat", player) for player in battle.players),
        Task("new turn"),
    )


def _check_for_the_end(battle: Battle, _: str, dice: Dice, log: Log) -> None:
    if why := victory.ending(battle):
        victory.finish(battle, why, log)


_CHORES: dict[str, Chore] = {
    **setting_up.CHORES,
    **entries.CHORES,
    **placing.CHORES,
    **consent.CHORES,
    "new turn": _new_turn,
    "check for the end": _check_for_the_end,
    "move": move_all,
}


def play(battle: Battle, action: Action, dice: Dice, log: Log) -> None:
    assert isinstance(action, Order)
    if battle.task.kind not in action.duties:
        duty = DUTIES[battle.task.kind]
        raise IllegalAction(duty.rule, f"That cannot be done now. {duty.prompt(battle)}")
    action.carry_out(battle, dice, log)
    while battle.agenda and not (battle.task.player and DUTIES[battle.task.kind].is_needed(battle)):
        task = battle.finish_task()
        if task.player:
            battle.reported = ()
        else:
            _CHORES[task.kind](battle, task.subject, dice, log)
