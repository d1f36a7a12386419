"""Set-ups of one's own that strain a page: the most units, the largest maps and the longest names."""

import rulesbook as rb
from rulesbook import battlefleet as bf
from rulesbook import battlespace as bs
from rulesbook import galleons as sg
from rulesbook.battlespace import aerobattle as aero
from rulesbook.ftcamp.forces import BattleSetup, Group, Ship

WIDE = "W" * 50
MARKUP = "<img src=x>&"
SHIPPED = [(game, scenario) for game in rb.games() for scenario in rb.scenarios(game)]


def _fleets():
    force = {"catapults": 30, "transports": 30, "miners": 30}
    ares, mars = bf.Force(**force, load="missiles", names=[WIDE, MARKUP]), bf.Force(14, **force, load="fighters")
    return rb.new_game("battlefleet", bf.battle(ares, mars, title=WIDE), display=25)


def _war():
    ares, mars = bf.fleet("Ares", "Ceres", catapults=3), bf.fleet("Martians", "Jupiter", miners=2)
    return rb.new_game("battlefleet", bf.war_position(ares, mars, agents={701: "Mars"}, tactical=True))


def _galleons():
    ships = [sg.Vessel("Thunderer", WIDE), sg.Vessel("Aphid", MARKUP), *["Hullcutter"] * 58]
    return rb.new_game("galleons", sg.engagement({WIDE: ships, MARKUP: ["Whisperdeath"] * 60}, title=MARKUP))


def _space():
    forces = {
        side: [bs.unit("Union" if n else "Cameron", (column, n), name=f"{side} {n}") for n in range(50)]
        for side, column in ((WIDE, 5), (MARKUP, 90))
    }
    return rb.new_game("battlespace", bs.scenario(forces, size=(99, 99), asteroids=[(40, 40), (41, 45)]))


def _sky():
    forces = {
        side: [aero.sortie("Stuka", (column, n), "north", "low", f"{side} {n}", bombs=["mine"]) for n in range(20)]
        for side, column in ((WIDE, 2), (MARKUP, 28))
    }
    return rb.new_game("battlespace", aero.air_battle(forces, size=(60, 60)))


def _table():
    groups = [Group(f"{WIDE} {n}", f"{MARKUP if n else WIDE} {n}", engage=n) for n in range(8)]
    ships = [Ship(f"{WIDE} {n}", groups[n % 8].name, 100, 2 * n + 1, 4) for n in range(120)]
    return rb.new_game("ftcamp", BattleSetup(tuple(groups), tuple(ships), length=48, width=240))


LARGE = {"fleets": _fleets, "war": _war, "galleons": _galleons, "space": _space, "sky": _sky, "table": _table}
