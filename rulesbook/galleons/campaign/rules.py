"""The sequence of a campaign. Each step names the one that follows it."""

from random import Random

from rulesbook.core import Job, Rules
from rulesbook.core.rules import Opponent
from rulesbook.core.thought import Thinker
from rulesbook.galleons.battle.crew import headcount
from rulesbook.galleons.battle.rules import BATTLE
from rulesbook.galleons.campaign.atlas import HOME, atlas
from rulesbook.galleons.campaign.dockyard import FittingOut
from rulesbook.galleons.campaign.encounters import CAPTAIN, SIDES
from rulesbook.galleons.campaign.fighting import Fighting
from rulesbook.galleons.campaign.marching import Trekking
from rulesbook.galleons.campaign.port import Auctioning
from rulesbook.galleons.campaign.state import (
    CRUISE,
    TREK,
    YARD,
    Campaign,
    CampaignOptions,
    CampaignSetup,
    Entry,
    Midway,
    Trek,
)
from rulesbook.galleons.campaign.voyage import Cruising
from rulesbook.galleons.opponents.privateer import ExpertCaptain, naive_captain, standard_captain
from rulesbook.galleons.yard.faults import approved


def _join(campaign: Campaign, midway: Midway) -> None:
    campaign.hex, campaign.prizes = midway.at, midway.prizes
    campaign.job = Job(CRUISE if midway.ship else TREK, CAPTAIN)
    if midway.ship is None:
        campaign.trek = Trek(midway.on_foot)
        return
    own = campaign.ship = midway.ship.copy()
    own.side = own.team = own.flag = CAPTAIN
    campaign.quality, full = own.quality, headcount(own.complement)
    campaign.sailed_with = full if midway.prizes or own.men < full else 0


class CampaignRules(Rules[CampaignSetup, CampaignOptions, Campaign]):
    game = "galleons"
    name = "campaign"
    sequence_rule = "Campaign Movement"
    steps = (FittingOut(), Cruising(), Fighting(), Auctioning(), Trekking())
    setup_type = CampaignSetup
    options_type = CampaignOptions
    state_type = Campaign

    def __init__(self) -> None:
        self.scenarios = {"red-captains": CampaignSetup()}
        in_battle = BATTLE.opponents["expert"]
        assert isinstance(in_battle, Thinker)
        levels: dict[str, Opponent]
        levels = {"easy": naive_captain, "standard": standard_captain, "expert": ExpertCaptain(in_battle)}
        self.opponents = {**levels, "naive": naive_captain}

    def sides(self, setup: CampaignSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: CampaignSetup, options: CampaignOptions) -> Campaign:
        designs, ledger = tuple(map(approved, setup.designs)), (Entry(1, "Advanced by the colony", setup.funds),)
        home, enemies = atlas().cities[HOME], tuple((kind, approved(design)) for kind, design in setup.enemies)
        campaign = Campaign(options, designs, home, ledger, enemies=enemies, job=Job(YARD, CAPTAIN), waiting=(CAPTAIN,))
        if setup.midway:
            _join(campaign, setup.midway)
        return campaign

    def stage(self, campaign: Campaign) -> str:
        if campaign.battle:
            return f"Battle {campaign.battles}, {BATTLE.stage(campaign.battle)}"
        return f"Day {campaign.day}, {'campaign over' if campaign.outcome else campaign.job.step}"

    def view(self, campaign: Campaign, side: str) -> Campaign:
        view = campaign.copy()
        view.ship = campaign.ship and campaign.ship.apart()
        view.prizes = tuple(prize.apart() for prize in campaign.prizes)
        view.battle = campaign.battle and BATTLE.view(campaign.battle, side)
        return view

    def imagine(self, view: Campaign, side: str, rng: Random) -> Campaign:
        view.battle = view.battle and BATTLE.imagine(view.battle, side, rng)
        return view

    def restore(self, campaign: Campaign) -> None:
        super().restore(campaign)
        if not campaign.waiting and not campaign.outcome:  # version 1 did not store it
            campaign.waiting = ((campaign.battle and campaign.battle.to_act) or CAPTAIN,)


CAMPAIGN = CampaignRules()
