"""The step in which transit orders are written [8.43]."""

from rulesbook.battlefleet.sides import SIDES
from rulesbook.battlefleet.strategic.agents import Debark, Embark, show_agents
from rulesbook.battlefleet.strategic.allocation import EndOrders, Regroup, Send, open_next_track, reveal_orders
from rulesbook.battlefleet.strategic.in_secret import InSecret
from rulesbook.battlefleet.strategic.state import War
from rulesbook.battlefleet.strategic.transit_offers import transit_offers
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.core import Actions, Dice, Log


class Ordering(InSecret):
    """One track. A side may also write its orders for those further out."""

    name = "orders"
    orders = (Send, Regroup, Embark, Debark, EndOrders)

    def choosers(self, war: War) -> tuple[str, ...]:
        return tuple([side for side in SIDES if war.sealed.get(side) != "done"])

    def prompt(self, war: War) -> str:
        return (
            "In secret, set courses and move agents. Sending ships to their own world is a cometary orbit. "
            f"Orders are revealed a track at a time, and {war.here} is next."
        )

    def offers(self, war: War) -> Actions:
        return transit_offers(war)

    def end(self, war: War, dice: Dice, log: Log) -> None:
        log.reveal()
        show_agents(war, log)
        war.sealed = {side: choice for side, choice in war.sealed.items() if choice == "done"}
        last = war.here if self.choosers(war) else WORLDS[-1]  # with nobody left to ask, every track is revealed
        reveal_orders(war, last, log)
        open_next_track(war, WORLDS[WORLDS.index(last) + 1 :])
