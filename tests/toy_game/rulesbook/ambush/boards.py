from rulesbook.ambush.battle import Battle, Fire
from rulesbook.tabletop import Board, Draft, Hand, Pane, Piece, Silhouette

DART = Silhouette("M0-10 7 9 0 5-7 9Z")


class Fleets(Board[Battle]):
    def panes(self, hand: Hand) -> list[Pane]:
        ships = [(x, y, side, it) for y, side in enumerate(self.sides) for x, it in enumerate(self.view.fleets[side])]
        pieces = [Piece(f"{side} {it}", (x, y), DART, self.colours[side], 180 * y, it) for x, y, side, it in ships]
        return [Pane("space", (0, 0, 2, 1), pieces=pieces, scales=(50, 150))]

    def click(self, hand: Hand, piece: str) -> Draft | None:
        side, ship = piece.split()
        return self.offers.first(Fire, target=ship) if side != self.side else None


BOARDS = {"battle": Fleets}
