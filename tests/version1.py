"""Files that the first release wrote, each with the values that it read from them, by field name."""

import json
import tarfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

from rulesbook.ftcamp.setting_up import DEPLOYMENT


@cache
def _archive():
    with tarfile.open(Path(__file__).parent / "fixtures" / "version-1.tar.xz") as archive:
        return {member.name: archive.extractfile(member).read() for member in archive}


def names(folder):
    found = [name for name in _archive() if name.startswith(f"{folder}/") and ".expected" not in name]
    assert found
    return [name.removesuffix(".json") for name in found]


def content(name):
    return _archive()[f"{name}.json"]


def expected(name):
    return json.loads(_archive()[f"{name}.expected.json"])


def ftcamp_tasks(battle):
    """The decisions and chores up to the next turn, which version 1 listed in full."""

    def tasks(kind, players=("",), subjects=("",)):
        return [SimpleNamespace(kind=kind, player=player, subject=name) for player in players for name in subjects]

    if battle.outcome:
        return []
    step, players = battle.job.step, battle.players
    if battle.turn:
        ahead = {"rolls": tasks("rolls", players), "end": tasks("check for the end")}
        ahead |= {"scroll": tasks("scroll", players[:1]), "orders": tasks("orders", players)}
        ahead |= {"move": tasks("move"), "combat": tasks("combat", players)}
    else:
        DEPLOYMENT.begin(later := battle.copy(), None, None)
        ahead = {"entries": tasks("entries", players), "zone": tasks("zone", battle.choosing_order)}
        ahead |= {"entry zones": tasks("suggest entry zones") + tasks("entry zones", players)}
        ahead |= {"deployment": tasks("deploy", subjects=later.placing)}
    now = tasks(step, battle.waiting)
    if battle.placing:
        now = tasks("place", battle.waiting, battle.placing[:1]) + tasks("deploy", subjects=battle.placing[1:])
    return (
        now + [task for name in list(ahead)[list(ahead).index(step) + 1 :] for task in ahead[name]] + tasks("new turn")
    )


# Where to find a stored field that today's record keeps in another way, by the record's module and class.
TODAY = {
    "rulesbook.core.state.Job": {"name": lambda job: job.step, "world": lambda job: job.subject},
    "rulesbook.galleons.battle.state.Battle": {
        "phase": lambda battle: battle.job.step,
        "result": lambda battle: battle.outcome,
    },
    "rulesbook.galleons.campaign.state.Campaign": {
        "step": lambda campaign: "cruise" if campaign.job.step == "battle" and campaign.outcome else campaign.job.step,
        "result": lambda campaign: campaign.outcome,
    },
    "rulesbook.battlespace.aerobattle.state.Sky": {
        "phase": lambda sky: "over" if sky.outcome else sky.job.step.removesuffix(" in space"),
        "queue": lambda sky: sky.waiting if sky.order else (),
        "turn": lambda sky: sky.turn if sky.order else 0,
    },
    "rulesbook.battlespace.battle.state.Battle": {
        "phase": lambda battle: "over" if battle.outcome else battle.job.step,
        "queue": lambda battle: battle.waiting if battle.job.step in ("resolving", "end") else battle.queue,
        "waiting": lambda battle: battle.to_act,
    },
    "rulesbook.ftcamp.state.Battle": {"agenda": ftcamp_tasks},
}


def _read(record, field):
    read = TODAY.get(f"{type(record).__module__}.{type(record).__name__}", {}).get(field)
    return read(record) if read else getattr(record, field, "no such field")


def differences(stored, found, path=""):
    """Where `found` lacks a stored value. It reads fields by name, with no help from the code that saves them."""
    if isinstance(stored, dict):
        if isinstance(found, dict):
            if list(stored) != list(map(str, found)):
                return [f"{path}: keys {list(found)} for {list(stored)}"]
            parts = zip(stored.items(), found.values(), strict=True)
        else:
            parts = [(item, _read(found, item[0])) for item in stored.items()]
        is_cell = stored.keys() >= {"table", "keys", "note"}  # whose note is the table's to word
        return [
            difference
            for (name, value), part in parts
            if not (is_cell and name == "note")
            for difference in differences(value, part, f"{path}.{name}")
        ]
    if isinstance(stored, list) and isinstance(found, tuple | list) and len(stored) == len(found):
        return [d for i, pair in enumerate(zip(stored, found, strict=True)) for d in differences(*pair, f"{path}[{i}]")]
    return [] if stored == found else [f"{path}: {found!r} for {stored!r}"]
