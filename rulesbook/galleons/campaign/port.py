"""In a friendly city: the auction, new men, and at Parhoon the yard [Getting Started, Money]."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar

from rulesbook.core.actions import Action
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.figures import IN_FORCE, Figures
from rulesbook.core.old_rules import Instruction
from rulesbook.galleons.battle.commissioning import arm, ship
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.atlas import HOME
from rulesbook.galleons.campaign.encounters import CAPTAIN
from rulesbook.galleons.campaign.experience import quality_after
from rulesbook.galleons.campaign.money import auction_price, captains_share, cargo_value, mend, refit_cost, repair_bill
from rulesbook.galleons.campaign.state import Campaign
from rulesbook.galleons.yard.classes import CLASSES, class_cells, stock
from rulesbook.galleons.yard.design import Design
from rulesbook.galleons.yard.faults import faults
from rulesbook.galleons.yard.rating import rate

MONEY, START = "Money", "Getting Started"


class Business(Instruction[Campaign]):
    """An action of the campaign outside a battle, allowed only at the named `steps`."""

    __slots__ = ()

    steps: ClassVar[tuple[str, ...]]


def recruit(own: Ship) -> None:
    """Fill every station that still exists."""
    own.crew = {s: men for s, men in own.complement.items() if not (s in own.guns and own.guns[s].is_lost)}
    own.stand_ins = ()


def _hoist_flag(campaign: Campaign, new: Ship) -> None:
    new.side = new.team = new.flag = CAPTAIN
    new.quality, new.taken = campaign.quality, 0
    new.foreign = new.high_martian = new.merchant = new.struck = False
    if new.arms:
        arm(new, "Modern Rifles")
    recruit(new)
    campaign.ship = new


def _pay(campaign: Campaign, what: str, pounds: int, log: Log) -> None:
    if pounds > campaign.money:
        raise IllegalAction(MONEY, f"That costs £{pounds:,}, and you have £{campaign.money:,}.")
    campaign.book(what, -pounds)
    log.add(MONEY, "{}: £{:,} paid.", what, pounds)


def come_home(campaign: Campaign, dice: Dice, log: Log) -> None:
    """The end of a voyage: the crew's quality is settled, and its gaps are filled."""
    own = campaign.ship
    if own and campaign.sailed_with:
        losses = max(0, campaign.sailed_with - own.men)
        own.quality = quality_after(campaign.quality, campaign.sailed_with, losses, bool(campaign.prizes), dice)
        text = "Home with {} prizes, and {} of {} men lost. The crew was {}, and is {}."
        log.add("Experience", text, len(campaign.prizes), losses, campaign.sailed_with, campaign.quality, own.quality)
        campaign.quality, campaign.sailed_with = own.quality, 0
        recruit(own)
    campaign.step = "auction" if campaign.prizes else "cruise"


@dataclass(frozen=True, slots=True)
class Auction(Business):
    """Sell the next prize and her cargo. With `buy`, you bid for her yourself and she becomes your ship."""

    buy: bool = False

    steps = ("auction",)

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        prize, campaign.prizes = campaign.prizes[0], campaign.prizes[1:]
        price = auction_price(prize.design)
        if self.buy:
            _pay(campaign, f"Bought the {prize.design.name}", price, log)
            _hoist_flag(campaign, prize.copy())
        for lot, proceeds in (("", price), ("cargo of the ", cargo_value(prize.design.cargo, dice))):
            if share := captains_share(proceeds):
                campaign.book(f"Share of the {lot}{prize.design.name}", share)
                campaign.earned += share
                text = "The {}{} fetches £{:,}. Your tenth is £{:,}."
                log.add(MONEY, text, lot, prize.design.name, proceeds, share, rests_on=class_cells(prize.design))
        campaign.step = "auction" if campaign.prizes else "cruise"

    def __str__(self) -> str:
        return "Buy her, in place of your ship" if self.buy else "Sell her at auction"


@lru_cache(maxsize=256)
def _quote(design: Design, figures: Figures) -> int | None:
    """The price at Parhoon, or None if it will not build her."""
    return None if faults(design) or design.yard != "Martian" else rate(design).cost


def _buildable(design: Design | str) -> tuple[Design, int]:
    if not isinstance(design, Design) and design not in CLASSES:
        raise IllegalAction(START, f"Give a design, or one of: {', '.join(CLASSES)}.")
    design = stock(design) if isinstance(design, str) else design
    if found := faults(design):
        raise IllegalAction(found[0].rule, " ".join(fault.text for fault in found))
    if design.yard != "Martian":
        raise IllegalAction(START, "The yard at Parhoon builds only Martian ships.")
    return design, rate(design).cost


def _at_the_yard(campaign: Campaign) -> None:
    if campaign.step != "yard" and campaign.land.city != HOME:
        raise IllegalAction(MONEY, f"All building and repairing is done at {HOME}.")


@dataclass(frozen=True, slots=True)
class Commission(Business):
    """Order a new ship: a class, or any legal Martian design."""

    design: Design | str

    steps = ("yard", "cruise")
    heading = "Order a ship"

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        _at_the_yard(campaign)
        design, cost = _buildable(self.design)
        _pay(campaign, f"Built the {design.name}", cost, log)
        _hoist_flag(campaign, ship(design))
        log.add(START, "The {} lies ready at {}.", design.name, HOME, rests_on=class_cells(design))
        campaign.step = "cruise"

    def __str__(self) -> str:
        return f"Build the {self.design if isinstance(self.design, str) else self.design.name}"


def affordable(campaign: Campaign) -> list[Commission]:
    """The player's own designs, then the classes that Parhoon can build for his money, dearest first."""
    figures, money = IN_FORCE.get(), campaign.money
    quotes: dict[Design | str, int | None] = {name: _quote(stock(name), figures) for name in CLASSES}
    offers = sorted(quotes, key=lambda name: -(quotes[name] or 0))
    quotes |= {design: _quote(design, figures) for design in campaign.designs}
    return [Commission(it) for it in (*campaign.designs, *offers) if (quotes[it] or money + 1) <= money]


@dataclass(frozen=True, slots=True)
class Repair(Business):
    """Mend one `part` from her repair bill, or with none named, all of it."""

    part: str = ""

    steps = ("cruise",)
    heading = "Repair one part"

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        _at_the_yard(campaign)
        assert campaign.ship
        bill = repair_bill(campaign.ship)
        if not bill or (self.part and self.part not in bill):
            raise IllegalAction(MONEY, f"Her repair bill has: {', '.join(bill) or 'nothing'}.")
        for part in [self.part] if self.part else bill:
            _pay(campaign, f"Repaired the {part}", bill[part], log)
            mend(campaign.ship, part)
        recruit(campaign.ship)

    def __str__(self) -> str:
        return f"Repair the {self.part}" if self.part else "Repair everything"


@dataclass(frozen=True, slots=True)
class Refit(Business):
    """Alter her to another legal `design` on the same hull. `note` says how, for the ledger."""

    design: Design
    note: str = "to a new design"

    steps = ("cruise",)
    heading = "Refit"

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        _at_the_yard(campaign)
        assert campaign.ship
        old, (new, _) = campaign.ship.design, _buildable(self.design)
        if (old.hull_size, old.material) != (new.hull_size, new.material) or repair_bill(campaign.ship):
            raise IllegalAction(MONEY, "A refit keeps the same hull, and follows her repairs.")
        _pay(campaign, f"Refitted {self.note}", refit_cost(old, new), log)
        _hoist_flag(campaign, ship(new))

    def __str__(self) -> str:
        return f"Refit {self.note}"


_EXTRAS = {"marines": (5, "five more marines"), "mines": (1, "a tether mine"), "liquid_fire": (1, "liquid fire")}


def yard_business(campaign: Campaign) -> list[Action]:
    """What Parhoon offers a captain who has a ship."""
    assert campaign.ship
    design, bill, money = campaign.ship.design, repair_bill(campaign.ship), campaign.money
    offers: list[Action] = [Repair()] if bill and sum(bill.values()) <= money else []
    offers += [Repair(part) for part, cost in bill.items() if cost <= money and len(bill) > 1]
    if not bill:
        refits = [Refit(other, f"as the {other.name}") for other in campaign.designs if other != design]
        for field, (more, note) in _EXTRAS.items():
            refits.append(Refit(replace(design, **{field: getattr(design, field) + more}), f"with {note}"))
        offers += [
            refit
            for refit in refits
            if (refit.design.hull_size, refit.design.material) == (design.hull_size, design.material)
            if _quote(refit.design, IN_FORCE.get()) and refit_cost(design, refit.design) <= money
        ]
    return [*offers, *affordable(campaign)]
