"""The scenario editor, for BattleSpace's battles and AeroBattles."""

from rulesbook.battlespace.construction import Blueprint
from rulesbook.battlespace.construction.files import DESIGN_FILE, decode_blueprint
from rulesbook.battlespace.construction.megamek import is_blk
from rulesbook.core.errors import FileError
from rulesbook.core.files import Document
from rulesbook_widgets.battlespace.builder.air import AirStage
from rulesbook_widgets.battlespace.builder.space import SpaceStage
from rulesbook_widgets.editor.editor import ScenarioEditor


class BattleBuilder(ScenarioEditor):
    """Make a battle of your own. Any `designs` join the roster, as do those in your saved work."""

    game, kind, stages = "battlespace", "BattleSpace scenario", (SpaceStage, AirStage)
    design_kind, design_type = DESIGN_FILE.name, Blueprint

    def read_design(self, file: Document) -> Blueprint:
        if is_blk(file.name, file.content):
            raise FileError(
                f"{file.name} is a MegaMek file. Upload it in the Ship designer, which converts it and lists what "
                "changed. Then press My designs here."
            )
        return decode_blueprint(file.content, file.name)
