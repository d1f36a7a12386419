"""Building, repairing and refitting at Parhoon [Getting Started, Money]."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from rulesbook.core import Action, Bar, Dice, Log, Order, Step, allowed
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.galleons.battle.commissioning import ship
from rulesbook.galleons.battle.orders import Listed
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import HOME
from rulesbook.galleons.campaign.money import damage_bill, mend, refit_cost, repair_bill
from rulesbook.galleons.campaign.port import MONEY, hoist_flag, not_in_the_bank, pay, recruit, too_dear
from rulesbook.galleons.campaign.state import CRUISE, YARD, Campaign
from rulesbook.galleons.campaign.winning import end_if_decided, reckoning
from rulesbook.galleons.yard.classes import CLASSES, class_cells, stock
from rulesbook.galleons.yard.design import Design
from rulesbook.galleons.yard.faults import faults
from rulesbook.galleons.yard.rating import rate

START = "Getting Started"


@lru_cache(maxsize=256)
def _quotation(design: Design | str, figures: Figures) -> int | Bar:
    if isinstance(design, str):
        if design not in CLASSES:
            return Bar(START, "Give a design, or one of: {}.", Listed(CLASSES))
        design = stock(design)
    if found := faults(design):
        return Bar(found[0].rule, " ".join(fault.text for fault in found))
    return rate(design).cost if design.yard == "Martian" else Bar(START, "Parhoon builds only Martian ships.")


def quote(design: Design | str) -> int | Bar:
    """The price of a class or design, or why the yard will not build her."""
    return _quotation(design, IN_FORCE.get())


def _away(campaign: Campaign) -> Bar | None:
    is_home = campaign.job.step == YARD or campaign.land.city == HOME
    return None if is_home else Bar(MONEY, "All building and repairing is done at {}.", HOME)


def owed_repairs(campaign: Campaign) -> Bar | None:
    """At Parhoon he must first mend whatever damage he can pay for."""
    if not campaign.ship or _away(campaign):
        return None
    due = [part for part, cost in damage_bill(campaign.ship).items() if cost <= campaign.money]
    return Bar(MONEY, "Her damage must be repaired first: {}.", Listed(due)) if due else None


class Commission(Order[Campaign]):
    """Order a new ship: a class, or any legal Martian design."""

    design: Design | str

    heading = "Order a ship"

    def bar(self, campaign: Campaign) -> Bar | None:
        price = _away(campaign) or quote(self.design)
        return price if isinstance(price, Bar) else owed_repairs(campaign) or not_in_the_bank(campaign, price)

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        new, price = ship(self.design), quote(self.design)
        assert isinstance(price, int)
        pay(campaign, f"Built the {new.design.name}", price, log)
        hoist_flag(campaign, new)
        log.add(START, "The {} lies ready at {}.", new.design.name, HOME, rests_on=class_cells(new.design))
        campaign.turn_to(CRUISE)

    def __str__(self) -> str:
        return f"Build the {self.design if isinstance(self.design, str) else self.design.name}"


class Repair(Order[Campaign]):
    """Mend one `part` from her repair bill, or with none named, all of it."""

    part: str = ""

    heading = "Repair one part"

    def work(self, own: Ship) -> dict[str, int]:
        return {part: cost for part, cost in repair_bill(own).items() if self.part in ("", part)}

    def bar(self, campaign: Campaign) -> Bar | None:
        assert campaign.ship
        if bar := _away(campaign):
            return bar
        if not (work := self.work(campaign.ship)):
            return Bar(MONEY, "Her repair bill has: {}.", ", ".join(repair_bill(campaign.ship)) or "nothing")
        return too_dear(campaign, sum(work.values()))

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        assert campaign.ship
        own = campaign.ship = campaign.ship.copy()
        for part, cost in self.work(own).items():
            pay(campaign, f"Repaired the {part}", cost, log)
            mend(own, part)
        recruit(own)

    def __str__(self) -> str:
        return f"Repair the {self.part}" if self.part else "Repair everything"


class Refit(Order[Campaign]):
    """Alter her to another legal `design` on the same hull. `note` says how, for the ledger."""

    design: Design
    note: str = "to a new design"

    heading = "Refit"

    def bar(self, campaign: Campaign) -> Bar | None:
        assert campaign.ship
        old, new = campaign.ship.design, self.design
        if isinstance(bar := _away(campaign) or quote(new), Bar):
            return bar
        if (old.hull_size, old.material) != (new.hull_size, new.material) or repair_bill(campaign.ship):
            return Bar(MONEY, "A refit keeps the same hull, and follows her repairs.")
        return too_dear(campaign, refit_cost(old, new, IN_FORCE.get()))

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        assert campaign.ship
        pay(campaign, f"Refitted {self.note}", refit_cost(campaign.ship.design, self.design, IN_FORCE.get()), log)
        hoist_flag(campaign, ship(self.design))

    def __str__(self) -> str:
        return f"Refit {self.note}"


class Retire(Order[Campaign]):
    is_last_resort = True

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        campaign.end(reckoning(campaign))

    def __str__(self) -> str:
        return "Retire"


_EXTRAS = {"marines": (5, "five more marines"), "mines": (1, "a tether mine"), "liquid_fire": (1, "liquid fire")}


@lru_cache(maxsize=16)
def _classes_built(figures: Figures) -> list[Commission]:
    prices = {name: price for name in CLASSES if isinstance(price := quote(name), int)}
    return [Commission(name) for name in sorted(prices, key=lambda name: -prices[name])]


def catalogue(campaign: Campaign) -> list[Commission]:
    """The player's own designs, then the classes that Parhoon builds, with the dearest first."""
    return [*map(Commission, campaign.designs), *_classes_built(IN_FORCE.get())]


@lru_cache(maxsize=256)
def _additions(design: Design) -> list[Refit]:
    return [
        Refit(replace(design, **{field: getattr(design, field) + more}), f"with {note}")
        for field, (more, note) in _EXTRAS.items()
    ]


def yard_business(campaign: Campaign) -> list[Action]:
    """The repairs, refits and new ships that he can have here and now."""
    if _away(campaign):
        return []
    orders: list[Order[Campaign]] = []
    if campaign.ship:
        design, bill = campaign.ship.design, repair_bill(campaign.ship)
        orders += [Repair(), *map(Repair, bill)] if len(bill) > 1 else [Repair()]
        orders += [Refit(other, f"as the {other.name}") for other in campaign.designs if other != design]
        orders += _additions(design)
    return allowed(campaign, [*orders, *catalogue(campaign)])


class FittingOut(Step[Campaign]):
    name = YARD
    title = "Fit out"
    rule = START
    summary = "With no ship, order one at Parhoon. Repairs and refits are done there too."
    orders = (Commission, Retire)

    def begin(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        super().begin(campaign, dice, log)
        end_if_decided(campaign)

    def prompt(self, campaign: Campaign) -> str:
        doing = f"Order one from the yard at {HOME}."
        if not yard_business(campaign):
            doing = f"That buys none of the classes at {HOME}: retire, or order a cheaper design of your own."
        return f"You have £{campaign.money:,} and no ship. {doing}"

    def offers(self, campaign: Campaign) -> Sequence[Action]:
        return [*yard_business(campaign), Retire()]
