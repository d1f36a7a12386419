"""The six printed scenarios [28]."""

from dataclasses import replace

from rulesbook.battlefleet.sides import ARES
from rulesbook.battlefleet.tactical.setup import Force, battle

_BATTLES = {
    "first-pallas": battle(
        Force(catapults=1, miners=3, transports=2),
        Force(bases=1, miners=4),
        deployment="revolt",
        title="The First Battle of Pallas",
    ),
    "vesta": battle(
        [Force(bases=1, miners=1), Force(transports=2, load="missiles")],
        Force(catapults=2, miners=4),
        defender=ARES,
        deployment="revolt",
        title="The Battle of Vesta",
    ),
    "raid-on-l5": battle(
        Force(bases=6, transports=2, load="missiles"),
        Force(catapults=3, miners=4, load="fighters"),
        defender=ARES,
        title="The Raid on L-5",
    ),
    "second-pallas": battle(
        Force(catapults=2, miners=3, transports=3, load="missiles"),
        Force(bases=1, catapults=1, miners=4, load="fighters"),
        title="The Second Battle of Pallas",
    ),
    "juno": battle(
        Force(catapults=3, miners=3, transports=7, load="missiles"),
        Force(bases=1, catapults=1, miners=3),
        relief=Force(catapults=2, miners=5, load="fighters"),
        relief_turn=4,
        title="The Battle of Juno",
    ),
    "battle-for-mars": replace(
        battle(
            Force(catapults=4, miners=5, transports=10, load="missiles"),
            Force(bases=2, catapults=4, miners=17, load="fighters"),
            title="The Battle for Mars",
        ),
        conquest_wins=True,
    ),
}

SCENARIOS = {name: replace(setup, schedule=f"victory-{name}") for name, setup in _BATTLES.items()}
