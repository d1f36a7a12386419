"""When fleets meet: what the viewer knows of the odds, and whether to stand is hopeless."""

from rulesbook.battlefleet.boards.war.fleets import bases_at
from rulesbook.battlefleet.opponents.strategic.standard import FLEE_FROM, PRESS_ON_FROM
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.conquest import contact_of
from rulesbook.battlefleet.strategic.contact import staying
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import HOME
from rulesbook.core import counted
from rulesbook.tabletop import Fact


def _defends(view: WarView) -> bool:
    return view.owners[view.here] == view.viewer


def own_strength(view: WarView) -> int:
    """Without the ships that have been told to withdraw."""
    gone = {number for voyage in view.voyages for number in voyage.ships}
    units = [unit for unit in view.units_at(view.here, view.viewer) if unit.number not in gone]
    return total_strength(units, view.here, contact_of(view).bases).value


def known_strength(view: WarView) -> int:
    """The enemy's, as far as the last roll or its Bases have shown it."""
    contact = contact_of(view)
    if contact.rolls:
        return max(0, contact.left_to(is_defender=not _defends(view)))
    return 0 if _defends(view) else total_strength(bases_at(view, view.here), view.here).value


def is_hopeless(view: WarView) -> bool:
    """Whether ships that could leave are sure to be badly outmatched. At home there is nowhere better to be."""
    if not staying(view) or view.here == HOME[view.viewer]:
        return False
    ours, theirs = own_strength(view), known_strength(view)
    return not ours or (theirs >= FLEE_FROM * ours if _defends(view) else ours < PRESS_ON_FROM * theirs)


def odds_rows(view: WarView) -> list[Fact]:
    world = view.here
    if contact_of(view).rolls:
        theirs = f"about {known_strength(view)}, after the last roll"
    elif _defends(view):
        theirs = f"hidden: {counted(view.sightings.get(world) or 0, 'ship')}"
    else:
        theirs = f"{known_strength(view)} in Bases" + ", and hidden ships" * (world in view.sightings)
    return [Fact("Your strength", str(own_strength(view))), Fact("The enemy's", theirs)]
