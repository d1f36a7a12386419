"""Widgets for FTCamp."""

from rulesbook_widgets.ftcamp.builder import ScenarioBuilder
from rulesbook_widgets.ftcamp.muster import Muster
from rulesbook_widgets.ftcamp.odds_plots import ArrivalPlot, JumpPlot
from rulesbook_widgets.ftcamp.table_plan import TablePlan
from rulesbook_widgets.ftcamp.tracker import TurnTracker

TOOLS = (Muster, ScenarioBuilder)

DEMOS = {
    "A battle of your own": ScenarioBuilder,
    "Referee your own battle": Muster,
    "When will they arrive?": ArrivalPlot,
    "Will the jump work?": JumpPlot,
}

__all__ = ["ArrivalPlot", "JumpPlot", "Muster", "ScenarioBuilder", "TablePlan", "TurnTracker"]

OPTIONS = {
    "square": "Side of a terrain square (in mu)",
    "overcharge_helps": "Overcharging helps a jump",
    "six_always_arrives": "A natural 6 always arrives",
    "readiness_must_beat": "Readiness rolls must beat the number",
}
