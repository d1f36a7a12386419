"""Links: the part of an address after the question mark."""

import re
from dataclasses import asdict, dataclass, fields
from typing import Self
from urllib.parse import parse_qsl, urlencode

from rulesbook import catalog
from rulesbook.core.errors import BadInput, unknown

MAX_LENGTH = 2000
FIRST_GAME = "RULESBOOK_GAME"  # `rulesbook play GAME` sets it
_PLACES = ("scenario", "puzzle", "example", "rule", "tool")


@dataclass(frozen=True)
class Link:
    """It names a game and at most one of `_PLACES`. `saved` is the file that a game is being kept in, if it is here."""

    game: str = ""
    scenario: str = ""
    side: str = ""
    against: str = ""
    seed: str = ""
    saved: str = ""
    puzzle: str = ""
    example: str = ""
    rule: str = ""
    tool: str = ""

    @classmethod
    def read(cls, query: str) -> Self:
        """Whatever else the query holds is dropped, such as Jupyter's token.

        A forum may have turned each & into &amp;, and a sentence may have left its full stop on the end.
        """
        if len(query) > MAX_LENGTH:
            raise BadInput(f"A link has at most {MAX_LENGTH:,} characters.")
        pairs = parse_qsl(query.removeprefix("?").replace("&amp;", "&").rstrip(".,;" + ")" * ("(" not in query)))
        said = {name.casefold(): value.strip() for name, value in pairs}
        said |= {name: said[name].casefold() for name in ("game", "example") if name in said}
        link = cls(**{field.name: said[field.name] for field in fields(cls) if field.name in said})
        places = [name for name in _PLACES if getattr(link, name)]
        if len(places) > 1:
            raise BadInput(f"A link leads to one place, but this one has {' and '.join(places)}.")
        if (link.game or places) and link.game not in catalog.games():
            raise unknown("game", link.game, catalog.games())
        if link.seed and not re.fullmatch(r"-?[0-9]{1,20}", link.seed):
            raise BadInput(f"The link's seed must be a whole number, not {link.seed!r}.")
        return link

    @property
    def is_home(self) -> bool:
        return not (self.saved or any(getattr(self, name) for name in _PLACES))

    def __str__(self) -> str:
        return "?" + urlencode({name: value for name, value in asdict(self).items() if value})
