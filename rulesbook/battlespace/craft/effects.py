"""What each damaged system means for a craft, in words [Critical Damage Effects]."""

from typing import NamedTuple

from rulesbook.battlespace.craft.craft import Craft, bays_under

_KF_DRIVE = ("charging system", "helium tank", "field initiator", "drive coil", "drive controller", "lithium battery")
_HARMLESS = {"observation deck": "Observation Deck", "shielding": "Shielding", "navigation lights": "Navigation Lights"}


class Effect(NamedTuple):
    rule: str
    text: str
    is_felt_in_battle: bool = True


def effects(craft: Craft) -> dict[str, Effect]:
    """The effect of each system that has a box crossed out."""
    return {hit.system: effect(craft, hit.system) for hit in craft.hits}


def effect(craft: Craft, system: str) -> Effect:
    return _on_fighting(craft, system) or _on_flying(craft, system) or Effect(*_afterwards(craft, system), False)


def effect_in_battle(craft: Craft, system: str) -> Effect | None:
    """The `effect`, if it is felt at once."""
    found = _on_fighting(craft, system) or _on_flying(craft, system)
    return found if found and found.is_felt_in_battle else None


def _on_fighting(craft: Craft, system: str) -> Effect | None:
    if system.endswith("weapons"):
        bays = bays_under(system, craft.design)
        rule = "Capital Weapons Bays" if "capital" in system else "Weapons Bays"
        return Effect(rule, f"{sum(map(craft.has_lost, bays))} of {len(bays)} bays lost", False)
    match system:
        case "CIC":
            return Effect("CIC", f"+{craft.cic_penalty} to hit")
        case "computer" | "auxiliary computer":
            penalty = craft.computer_penalty
            return Effect("Computer", f"+{penalty} to hit and on Control Rolls" if penalty else "the other core copes")
        case "fusion plant":
            return Effect("Fusion Plant", f"power {craft.power}; unplugged: {', '.join(craft.unpowered) or 'nothing'}")
        case "engineering":
            return Effect("Engineering", f"drive and plant damage counts {2 ** craft.damage(system)} times")
        case "hull collapse" | "plant destroyed":
            return Effect(system.title(), "no weapons, thrust or life support")
        case "ship destroyed":
            return Effect("Ship Destroyed", "the ship is lost")
    return None


def _on_flying(craft: Craft, system: str) -> Effect | None:
    match system:
        case "bridge" | "auxiliary bridge":
            when = "every point of thrust" if craft.has_no_bridge else "a maneuver of over 2 thrust"
            penalty = craft.bridge_penalty
            return Effect("Bridge", f"a Control Roll at +{penalty} for {when}" if penalty else "the other bridge copes")
        case "life support":
            penalty = craft.life_support_penalty
            return Effect("Life Support", f"+{penalty} on Control Rolls" if penalty else "no penalty yet")
        case "left thruster" | "right thruster":
            side = system.split()[0]
            extra = craft.thruster_penalty(side)
            return Effect("Left/Right Thruster", f"cannot turn {side}" if extra is None else f"+{extra} to turn {side}")
        case "transit drive":
            return Effect("Transit Drive", f"thrust {craft.safe_thrust}/{craft.max_thrust}")
        case "station-keeping drive":
            return Effect("Station-Keeping Drive", f"thrust {craft.station_keeping:g}")
        case "fuel system":
            return Effect("Fuel System", "no thrust")
        case "reaction mass":
            return Effect("Reaction Mass", f"{craft.fuel:,} points of fuel left")
    return None


def _afterwards(craft: Craft, system: str) -> tuple[str, str]:
    """Damage that tells in docking, landing, jumping and the days after the battle."""
    boxes, is_gone = craft.damage(system), craft.is_destroyed(system)
    if system.startswith("bay "):
        if system.endswith("door"):
            return "Bay Doors", "jammed, and the bay is airless" if is_gone else "loading is slower"
        return "Cargo Bay", f"{1 - craft.share_left(system):.0%} of its load is lost"
    if system in _KF_DRIVE:
        return "K-F Drive System", "charging or jumping is slower or riskier"
    if system in _HARMLESS:
        return _HARMLESS[system], "no effect"
    pods, boats = craft.escape_craft
    gear, own_collar = 3 * boxes, "cannot dock" if is_gone else "docking takes twice as long"
    collars = f"{craft.working_collars} working" if craft.design.is_large else own_collar
    return {
        "crew quarters": ("Crew Quarters", "the crew tires from day to day"),
        "recreation": ("Crew Quarters", "no effect in battle"),
        "docking collar": ("Docking Collar", collars),
        "landing gear": ("Landing Gear", f"+{gear + 6} to land, and no takeoff" if is_gone else f"+{gear} to land"),
        "navigation": ("Navigation Systems", "transits are harder to plot"),
        "radar": ("Radar", f"+{craft.radar_penalty} to detect and to dock"),
        "transfer": ("Transfer", "no transfers" if is_gone else "transfers take twice as long"),
        "communications": ("Communications", f"out of touch with its {'fleet' if is_gone else 'base'}"),
        "escape systems": ("Escape Systems", f"{pods} pods and {boats} lifeboats left"),
        "grav deck": ("Grav Deck", "it cannot spin"),
        "battery": ("Battery", f"room for charges: {0 if is_gone else max(0, craft.design.batteries - boxes)}"),
        "energy transfer": ("Energy Transfer", "cannot pass on a charge" if is_gone else f"{25 * boxes}% slower"),
        "repair facilities": ("Repair Facilities", "the dry dock cannot hold air"),
        "jump sail array": ("Jump Sail Array", "the sail is stuck" if is_gone else f"sail work {100 * boxes}% slower"),
        "K-F drive destroyed": ("K-F Drive Destroyed", "cannot jump"),
        "K-F boom": ("KFFC Boom", "cannot be carried in a jump" if is_gone else "twice as long to ready for a jump"),
    }.get(system, ("Critical Damage Effects", "see your own record sheet"))
