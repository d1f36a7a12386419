"""In a friendly city: new men, and the auction [Money]."""

from collections.abc import Sequence

from rulesbook.core import Action, Bar, Dice, Log, Order, Step, allowed, counted
from rulesbook.galleons.battle.commissioning import arm
from rulesbook.galleons.battle.ships import Ship
from rulesbook.galleons.campaign.encounters import CAPTAIN
from rulesbook.galleons.campaign.experience import quality_after
from rulesbook.galleons.campaign.money import (
    CARGOES,
    LADEN,
    auction_price,
    captains_share,
    cargo_tons,
    cargo_value,
    damage_bill,
)
from rulesbook.galleons.campaign.state import AUCTION, CRUISE, Campaign
from rulesbook.galleons.yard.classes import class_cells

MONEY = "Money"


def recruit(own: Ship) -> None:
    """Fill every station that still exists."""
    own.crew = {s: men for s, men in own.complement.items() if not (s in own.guns and own.guns[s].is_lost)}
    own.stand_ins = ()


def hoist_flag(campaign: Campaign, new: Ship) -> None:
    new.side = new.team = new.flag = CAPTAIN
    new.quality, new.taken = campaign.quality, 0
    new.foreign = new.high_martian = new.merchant = new.struck = False
    if new.arms:
        arm(new, "Modern Rifles")
    recruit(new)
    campaign.ship = new


def too_dear(campaign: Campaign, pounds: int) -> Bar | None:
    money = campaign.money
    return Bar(MONEY, "That costs £{:,}, and you have £{:,}.", pounds, money) if pounds > money else None


def not_in_the_bank(campaign: Campaign, pounds: int) -> Bar | None:
    """Only what is left after his ship's repairs can buy another."""
    due = sum(damage_bill(campaign.ship).values()) if campaign.ship else 0
    if due and pounds <= campaign.money < pounds + due:
        return Bar(MONEY, "£{:,} of your £{:,} must be kept for repairs.", due, campaign.money)
    return too_dear(campaign, pounds)


def pay(campaign: Campaign, what: str, pounds: int, log: Log) -> None:
    campaign.book(what, -pounds)
    log.add(MONEY, "{}: £{:,} paid.", what, pounds)


def rest(campaign: Campaign, dice: Dice, log: Log) -> None:
    """The day is over. In a friendly city so is the voyage: the crew's quality is settled, and its gaps are filled."""
    is_home = campaign.land.is_haven
    if is_home and campaign.ship and campaign.sailed_with:
        own = campaign.ship = campaign.ship.copy()
        losses = max(0, campaign.sailed_with - own.men)
        own.quality = quality_after(campaign.quality, campaign.sailed_with, losses, bool(campaign.prizes), dice)
        text = "Home with {}, and {} of {} men lost. The crew was {}, and is {}."
        prizes = counted(len(campaign.prizes), "prize")
        log.add("Experience", text, prizes, losses, campaign.sailed_with, campaign.quality, own.quality)
        campaign.quality, campaign.sailed_with = own.quality, 0
        recruit(own)
    campaign.turn_to(AUCTION if is_home and campaign.prizes else CRUISE)


class Auction(Order[Campaign]):
    """Sell the next prize and her cargo. With `buy`, you bid for her yourself and she becomes your ship."""

    buy: bool = False

    def bar(self, campaign: Campaign) -> Bar | None:
        return not_in_the_bank(campaign, auction_price(campaign.prizes[0].design)) if self.buy else None

    def carry_out(self, campaign: Campaign, dice: Dice, log: Log) -> None:
        prize, campaign.prizes = campaign.prizes[0], campaign.prizes[1:]
        price = auction_price(prize.design)
        if self.buy:
            pay(campaign, f"Bought the {prize.design.name}", price, log)
            hoist_flag(campaign, prize.copy())
        for lot, proceeds in (("", price), ("cargo of the ", cargo_value(cargo_tons(prize.design), dice))):
            if share := captains_share(proceeds):
                campaign.book(f"Share of the {lot}{prize.design.name}", share)
                campaign.earned += share
                text = "The {}{} fetches £{:,}. Your tenth is £{:,}."
                cells = (*class_cells(prize.design), *([CARGOES.cell(LADEN)] if lot else []))
                log.add(MONEY, text, lot, prize.design.name, proceeds, share, rests_on=cells)
        campaign.turn_to(AUCTION if campaign.prizes else CRUISE)

    def __str__(self) -> str:
        return "Buy her, in place of your ship" if self.buy else "Sell her at auction"


class Auctioning(Step[Campaign]):
    name = AUCTION
    title = "Come home"
    rule = MONEY
    summary = "In a friendly city prizes are sold, and the crew may improve."
    orders = (Auction,)

    def prompt(self, campaign: Campaign) -> str:
        prize = campaign.prizes[0].design
        return f"The {prize.name} will fetch £{auction_price(prize):,}. You have £{campaign.money:,}."

    def offers(self, campaign: Campaign) -> Sequence[Action]:
        return allowed(campaign, (Auction(), Auction(buy=True)))
