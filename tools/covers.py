"""Draw the home page's pictures afresh: python tools/covers.py

Each game's `data/cover.toml` names a scenario, a seed and a number of moves. Its `cover.svg` is the board just then.
"""

import tomllib
from importlib.resources import files
from pathlib import Path

import rulesbook as rb
from rulesbook.core.figures import SHIPPED
from rulesbook.tabletop import Hand, Shot
from rulesbook.tabletop.panes import Accents, still
from rulesbook.tabletop.shapes import box_around
from rulesbook.worked.pictures import board_at


def draw(game: str, scenario: str, seed: int, moves: int, margin: float = 0, player: str = "standard") -> str:
    played = rb.new_game(game, scenario, seed, figures=SHIPPED)
    rb.play_out(played, *[player] * len(played.sides), move_limit=moves)
    board = board_at(played, back=1)
    pane = board.panes(Hand())[0]
    focus = box_around((piece.at for piece in pane.pieces if not piece.is_faint), margin) if margin else pane.focus
    fire = [shape for event in played.now.events for shape in board.effects(event, pane.key)]
    fire = [shape._replace(text="") if isinstance(shape, Shot) else shape for shape in fire]
    return still([pane._replace(focus=focus, title="", legend=(), compass=None)], [Accents(effects=fire)], 402, 300)


if __name__ == "__main__":
    for game in rb.games():
        data = Path(str(files(f"rulesbook.{game}"))) / "data"
        if (data / "cover.toml").is_file():
            picture = tomllib.loads((data / "cover.toml").read_text(encoding="utf-8"))["picture"]
            (data / "cover.svg").write_text(draw(game, **picture) + "\n", encoding="utf-8")
