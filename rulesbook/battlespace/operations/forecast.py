"""Whether a crew will keep up with the coming week's maintenance, and what would let it [Effects of Maintenance]."""

from math import ceil
from typing import NamedTuple

from rulesbook.battlespace.operations.crew import ENGINEER_LEVEL, crew_support, support_points
from rulesbook.battlespace.operations.ledger import Ledger, crewed
from rulesbook.battlespace.operations.maintenance import CONDITIONS, MOTHBALLED


class Forecast(NamedTuple):
    """`repair_hours` are the crew's own, for one try at each job. So many `engineers` would meet what is `due`.

    So would the ship's being in `condition`, if there is one short of mothballs.
    """

    due: int
    support: int
    repair_hours: float
    engineers: int
    condition: str


def forecast(ledger: Ledger) -> Forecast:
    """For a week under the ledger's standing orders."""
    orders, hours = ledger.orders, 0.0
    crew = crewed(ledger.craft, orders).design.crew
    if orders.yard == "field":
        systems = [it for it in ledger.possible_repairs(orders) if orders.repairs is None or it in orders.repairs]
        jobs = [ledger.job(system, orders) for system in systems]
        wanted = sum(min(job.hours - ledger.hours_done(job), orders.hours) for job in jobs)
        hours = min(wanted, orders.hours * min(orders.teams, crew.engineers, crew.secondaries))
    support = crew_support(crew.engineers, crew.secondaries, orders.hours, hours)
    dues = {condition: sum(ledger.due(condition).values()) for condition in CONDITIONS}
    due = sum(ledger.due(orders.condition).values())
    more = ceil(max(0, due - support) / support_points(ENGINEER_LEVEL, orders.hours))
    easier = (condition for condition, points in dues.items() if points <= support and condition != MOTHBALLED)
    return Forecast(due, support, hours, crew.engineers + more, next(easier, ""))
