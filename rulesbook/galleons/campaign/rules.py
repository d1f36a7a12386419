"""The campaign, as the shared game loop sees it. While a battle lasts, the battle's rules answer for it."""

from collections.abc import Callable, Hashable, Sequence

from rulesbook.core.actions import Action, Actions, Menu
from rulesbook.core.dice import Dice
from rulesbook.core.errors import IllegalAction
from rulesbook.core.events import Log
from rulesbook.core.old_rules import Rules, Step
from rulesbook.core.state import Outcome
from rulesbook.galleons.battle.rules import BATTLE, ORDERS
from rulesbook.galleons.campaign.atlas import HOME, atlas, in_a_day
from rulesbook.galleons.campaign.encounters import SIDES, has_encounter
from rulesbook.galleons.campaign.money import auction_price
from rulesbook.galleons.campaign.port import Auction, Business, Commission, Refit, Repair, affordable, yard_business
from rulesbook.galleons.campaign.state import Campaign, CampaignOptions, CampaignSetup, Entry
from rulesbook.galleons.campaign.trek import trek_week
from rulesbook.galleons.campaign.voyage import March, Patrol, Retire, Sail, after_battle, check_end, marches
from rulesbook.galleons.opponents.privateer import naive_captain, standard_captain
from rulesbook.galleons.yard.faults import approved


class CampaignRules(Rules[CampaignSetup, CampaignOptions, Campaign]):
    game = "galleons"
    name = "campaign"
    sequence_rule = "Campaign Movement"
    sequence = (
        Step("Fit out", "Getting Started", "Build or repair a ship at Parhoon."),
        Step("Cruise", "Campaign Movement", "Each day, sail or patrol."),
        Step("Encounter", "Ship Encounters", "Roll for the day's last hex, and fight what you meet."),
        Step("Come home", "Money", "In a friendly city prizes are sold, and the crew may improve."),
        Step("Trek", "An Epic Trek", "If the ship is lost, walk home at a roll a week."),
    )
    setup_type = CampaignSetup
    options_type = CampaignOptions
    state_type = Campaign
    action_types = (*ORDERS, Sail, Patrol, March, Auction, Commission, Repair, Refit, Retire)

    def __init__(self) -> None:
        self.scenarios = {"red-captains": CampaignSetup()}
        self.opponents = {"standard": standard_captain, "naive": naive_captain}

    def sides(self, setup: CampaignSetup) -> tuple[str, ...]:
        return SIDES

    def start(self, setup: CampaignSetup, options: CampaignOptions) -> Campaign:
        ledger = (Entry(1, "Advanced by the colony", setup.funds),)
        return Campaign(options, tuple(map(approved, setup.designs)), atlas().cities[HOME], ledger)

    def to_act(self, state: Campaign) -> str | None:
        return state.to_act

    def stage(self, state: Campaign) -> str:
        if state.battle:
            return f"Battle {state.battles}, {BATTLE.stage(state.battle)}"
        return f"Day {state.day}, {'campaign over' if state.result else state.step}"

    def prompt(self, state: Campaign) -> str:
        if state.battle:
            return BATTLE.prompt(state.battle)
        if state.trek:
            doing = "Choose the next hex" if state.trek.may_march else "You must find a way through this hex"
            return f"{state.trek.men} men are on foot at {state.hex} ({state.land}). {doing}."
        if state.step == "auction":
            prize = state.prizes[0].design
            return f"The {prize.name} will fetch £{auction_price(prize):,}. You have £{state.money:,}."
        if state.step == "yard":
            return f"You have £{state.money:,} and no ship. Order one from the yard at {HOME}."
        return f"You are at {state.hex} ({state.land}), with {state.days_left} days left. Sail, or patrol."

    def actions(self, state: Campaign) -> Sequence[Action]:
        if state.battle:
            return BATTLE.actions(state.battle)
        if state.step == "trek":
            return [March(place) for place in marches(state)]
        if state.step == "auction":
            return [Auction(), *[Auction(True)] * (auction_price(state.prizes[0].design) <= state.money)]
        if state.ship is None:
            return [*affordable(state), Retire()]
        business = yard_business(state) if state.land.city == HOME else []
        places = in_a_day(state.ship.design.drive, state.hex)
        return Actions([Patrol(), *business], Menu(Sail.heading, Sail, {"hex": places}))

    def apply(self, state: Campaign, action: Action, dice: Dice, log: Log) -> None:
        if state.battle and not isinstance(action, Business):
            BATTLE.apply(state.battle, action, dice, log)
            if not state.battle.result:
                return
            after_battle(state, dice, log)
        elif isinstance(action, Business) and state.step in action.steps:
            action.carry_out(state, dice, log)
        else:
            raise IllegalAction(self.sequence_rule, f"That cannot be done now. {self.prompt(state)}")
        check_end(state)

    def view(self, state: Campaign, side: str) -> Campaign:
        return state.seen_by(side)

    def outcome(self, state: Campaign) -> Outcome | None:
        return state.result

    def restore(self, state: Campaign) -> None:
        if state.battle:
            BATTLE.restore(state.battle)

    def forecast(self, view: Campaign, action: Action) -> Callable[[Dice], Hashable] | None:
        if view.battle:
            return BATTLE.forecast(view.battle, action)
        if not isinstance(action, Sail | Patrol | March):
            return None
        land = view.land if isinstance(action, Patrol) else atlas().lands[action.hex]
        if isinstance(action, March):
            return None if land.is_haven else lambda dice: repr(trek_week(land.terrain, land.standing, dice))
        is_patrol = isinstance(action, Patrol)
        return lambda dice: "an encounter" if has_encounter(land.territory, dice, is_patrol) else "an empty sky"


CAMPAIGN = CampaignRules()
