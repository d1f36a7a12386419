"""Every action of the tactical game, in the order of the turn."""

from rulesbook.battlefleet.tactical.burning import Burn, EndBurns
from rulesbook.battlefleet.tactical.combat import CeaseFire, Detonate, Fire
from rulesbook.battlefleet.tactical.deployment import AcceptDeployment, ChooseEntry, Place
from rulesbook.battlefleet.tactical.formations import AcceptGroups, JoinGroup
from rulesbook.battlefleet.tactical.missiles import Aim, Steer
from rulesbook.battlefleet.tactical.repair import Repair, RepairTheRest
from rulesbook.battlefleet.tactical.salvos import EndSalvos, Launch
from rulesbook.battlefleet.tactical.withdrawal import Answer, AskLeave, EndWithdrawal, ProposeShift, Withdraw

ORDERS = (
    *(Withdraw, EndWithdrawal, AskLeave, ProposeShift, Answer),
    *(AcceptDeployment, ChooseEntry, Place),
    *(Aim, Steer),
    *(Burn, EndBurns),
    *(Launch, EndSalvos),
    *(JoinGroup, AcceptGroups, Fire, Detonate, CeaseFire),
    *(Repair, RepairTheRest),
)
