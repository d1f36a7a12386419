"""How a campaign ends [Winning]."""

from rulesbook.core import Outcome
from rulesbook.galleons.campaign.encounters import CAPTAIN, ENEMY
from rulesbook.galleons.campaign.state import Campaign

WINNING = "Winning"


def reckoning(campaign: Campaign) -> Outcome:
    """The book sets no terms. With a ship and prize money he has won, and with neither he has lost."""
    scores = ((CAPTAIN, float(campaign.money)),)
    if campaign.ship and campaign.earned:
        return Outcome((CAPTAIN,), f"he has earned £{campaign.earned:,} and kept a ship", WINNING, scores=scores)
    if campaign.ship or campaign.earned:
        return Outcome((), f"he has {'no prize money' if campaign.ship else 'no ship'} to show", WINNING, scores=scores)
    return Outcome((ENEMY,), "the captain has neither ship nor prize money", WINNING, scores=scores)


def end_if_decided(campaign: Campaign) -> None:
    """The goal and the time limit count only at the yard or on a cruise, so a trek or an auction is played out."""
    if campaign.options.goal and campaign.earned >= campaign.options.goal:
        campaign.end(Outcome((CAPTAIN,), f"he has earned £{campaign.earned:,}", WINNING))
    elif campaign.days_left <= 0:
        campaign.end(reckoning(campaign))
