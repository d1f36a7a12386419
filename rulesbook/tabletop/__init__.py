"""What a game's boards are written with: shapes, panes, cards and the `Board` itself. No widget library is used."""

from rulesbook.tabletop.board import Board, Hand, Handover, Prompt, Sequel
from rulesbook.tabletop.cards import Boxes, Button, Card, Fact
from rulesbook.tabletop.offers import Draft, Series, StandingOrder
from rulesbook.tabletop.shapes import (
    PLAIN,
    SAND,
    SPACE,
    Bead,
    Disc,
    Grip,
    Ground,
    HexGrid,
    Line,
    Pane,
    Patch,
    Piece,
    Point,
    Ruling,
    Shape,
    Shot,
    Silhouette,
    Spot,
    Text,
    box_around,
    towards,
    wedge,
)
