"""A stroke font, so that all the labels of a 3D scene are lines in one geometry."""

from functools import cache
from itertools import pairwise

# A glyph is its character, then its strokes. A stroke runs through points "xy" on a grid 3 wide and 5 high.
_FONT = """
0 0004242000|1 031410|2 042422020020|3 04242000 0222|4 040222 2420|5 240402222000|6 240400202202
7 042410|8 0004242000 0222|9 220204242000|A 0003142320 0222|B 0004142312211000 0212|C 24040020
D 00041423211000|E 24040020 0212|F 240400 0212|G 240400202212|H 0004 2024 0222|I 0424 1410 0020
J 24211001|K 0004 240220|L 040020|M 0004122420|N 00042024|O 10010314232110|P 0004242202
Q 0004242000 1120|R 000424220220|S 241403211000|T 0424 1410|U 04002024|V 041024|W 0400122024
X 0024 0420|Y 041224 1210|Z 04240020|- 0222|+ 0222 1113|/ 0024|. 1011|, 1100|( 24131120|) 04131100
"""
_GLYPHS = {glyph[0]: glyph[2:].split() for glyph in _FONT.strip().replace("\n", "|").split("|")}
_ADVANCE, _WIDTH, _HEIGHT = 7, 2, 2  # pixels a letter, and a grid step each way


@cache
def strokes(text: str) -> tuple[tuple[int, int], ...]:
    """The ends of the line segments that spell `text`, in pixels up and right from its start."""
    ends: list[tuple[int, int]] = []
    for place, character in enumerate(text.upper()):
        for stroke in _GLYPHS.get(character, ()):
            points = [
                (place * _ADVANCE + int(x) * _WIDTH, int(y) * _HEIGHT)
                for x, y in zip(stroke[::2], stroke[1::2], strict=True)
            ]
            ends += [end for segment in pairwise(points) for end in segment]
    return tuple(ends)
