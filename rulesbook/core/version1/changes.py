"""What has become of each version 1 record since, by its name in the layout.

A field that is renamed or dropped needs a line here. These are the only names of games in `core`, and are only data.
"""

from collections.abc import Callable
from itertools import takewhile
from typing import Any

Record = dict[str, Any]
Change = Callable[[Record], Record]


def without(record: Record, *names: str) -> Record:
    return {name: value for name, value in record.items() if name not in names}


def renamed(record: Record, **new_names: str) -> Record:
    return {new_names.get(name, name): value for name, value in record.items()}


def phase_as_job(state: Record) -> Record:
    return without(state, "phase") | {"job": {"step": state["phase"]}}


def ftcamp_agenda_as_job(battle: Record) -> Record:
    """Version 1 listed every task to the end of the turn, with votes, hits on drives and placings at the front."""

    def take(*kinds: str) -> list[Record]:
        taken = list(takewhile(lambda task: task["kind"] in kinds, tasks))
        del tasks[: len(taken)]
        return taken

    def job(task: Record) -> Record:
        return {"step": task["kind"], "side": task["player"], "subject": task["subject"]}

    tasks = list(battle["agenda"])
    now: Record = {"choosing_order": [*battle["zones"], *(task["player"] for task in tasks if task["kind"] == "zone")]}
    votes, motions = take("vote"), take("scrolled", "escaped", "halted")
    drives, placings = take("drive"), take("place", "deploy")
    now["placing"] = [task["subject"] for task in placings]
    now["waiting"] = [task["player"] for task in votes + drives + placings[:1]]
    if drives:
        now["hit_drive"] = drives[0]["subject"]
    if motions:
        kind, subject = motions[0]["kind"], motions[0]["subject"]
        kinds = {"scrolled": "scroll", "escaped": "escape", "halted": "halt"}
        now["motion"] = {"kind": kinds[kind], "subject": subject, "voters": len(votes)}

    if not tasks:
        now["job"] = {"step": "end"}
    elif motions and kind == "escaped":
        now["job"] = {"step": "exit", "side": battle["craft"][subject]["player"], "subject": subject}
    elif placings and not battle["turn"]:
        now["job"] = {"step": "deployment" if battle["zones"] else "statics"}
    elif tasks[0]["kind"] in ("terrain", "drift", "non-player", "return", "exit"):
        now["waiting"].append(tasks[0]["player"])
        now["job"] = job(tasks.pop(0))
    else:
        now["job"] = {"step": tasks[0]["kind"]}
        now["waiting"] += [task["player"] for task in take(tasks[0]["kind"])]
    return battle | now | {"agenda": list(map(job, take("non-player", "return", "exit")))}


def _sky(sky: Record) -> Record:
    phase = sky["phase"]
    step = {"over": "end of turn", "movement": "movement in space" if sky.get("in_space") else phase}.get(phase, phase)
    if phase == "initiative":
        return without(sky, "phase", "queue") | {"job": {"step": step}, "waiting": sky["sides"][:1], "turn": 1}
    return renamed(without(sky, "phase"), queue="waiting") | {"job": {"step": step}}


def _fleet_battle(battle: Record) -> Record:
    """Its queue held units or sides, by the phase, and only the first of them was `waiting`."""
    units = [*(gone["unit"] for gone in battle["departures"]), *battle["units"].values()]
    sides = {unit["name"]: unit["side"] for unit in units}
    phase, queue = battle["phase"], battle["queue"]
    if phase in ("movement", "combat"):
        changed: Record = {"waiting": [sides[name] for name in queue]}
    elif phase == "over":
        changed = {"waiting": [], "phase": "end"}
    else:
        changed = {"waiting": queue or [battle["waiting"]], "queue": []}
    return phase_as_job(without(battle, "solutions") | changed)


def _campaign(state: Record) -> Record:
    # Two endings used to name the step that would have come next.
    step, reason = state["step"], (state["result"] or {}).get("reason") or ""
    step = "battle" if "gone down" in reason else "trek" if "all London" in reason else step
    return renamed(without(state, "step"), result="outcome") | {"job": {"step": step, "side": "Captain"}}


CHANGES: dict[str, Change] = {
    "core.Cell": lambda cell: without(cell, "note"),
    "tactical.Battle": phase_as_job,
    "strategic.War": lambda war: war | {"battle": war.get("battle") and war["battle"] | {"in_war": True}},
    "strategic.Job": lambda job: renamed(job, name="step", world="subject"),
    "galleons.Battle": lambda battle: phase_as_job(renamed(without(battle, "shots"), result="outcome")),
    "campaign.Campaign": _campaign,
    "aerobattle.Sky": _sky,
    "battlespace.Battle": _fleet_battle,
    "ftcamp.Battle": ftcamp_agenda_as_job,
}
