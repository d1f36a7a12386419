"""The scenario editor, for BattleSpace's battles and AeroBattles."""

from rulesbook.battlespace.construction import Blueprint
from rulesbook.battlespace.construction.files import DESIGN_FILE, decode_blueprint
from rulesbook.core.files import Document
from rulesbook_widgets.battlespace.builder.air import AirStage
from rulesbook_widgets.battlespace.builder.space import SpaceStage
from rulesbook_widgets.editor.editor import ScenarioEditor


class BattleBuilder(ScenarioEditor):
    """Make a battle of your own. Any `designs` join the roster, as do those in your saved work."""

    game, kind, stages = "battlespace", "BattleSpace scenario", (SpaceStage, AirStage)
    design_kind, design_type = DESIGN_FILE.name, Blueprint

    def read_design(self, file: Document) -> Blueprint:
        return decode_blueprint(file.content, file.name)
