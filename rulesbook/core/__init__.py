"""What every game stands on. These are the names that its rules are written with (docs/architecture.md)."""

from rulesbook.core.actions import Action, Actions, Advice, Menu
from rulesbook.core.checks import Check, Checked
from rulesbook.core.dice import Dice
from rulesbook.core.errors import Bar, refuse
from rulesbook.core.events import Log, Total
from rulesbook.core.figures import Cell
from rulesbook.core.hexes import Hex
from rulesbook.core.orders import Concerns, Forecast, Order, Where, Who, Whom, allowed, first_bar
from rulesbook.core.reckoning import noted, term
from rulesbook.core.rules import Nested, Rules, Title
from rulesbook.core.state import Job, Outcome, State, Theatre
from rulesbook.core.steps import Chore, Step
from rulesbook.core.tables import load_table
from rulesbook.core.wording import counted
