"""The war room's tracks and charts, as HTML."""

from collections import Counter
from collections.abc import Iterable, Sequence
from html import escape

from rulesbook.battlefleet.sides import SIDES, enemy_of
from rulesbook.battlefleet.strategic.combat import total_strength
from rulesbook.battlefleet.strategic.morale import INDEX
from rulesbook.battlefleet.strategic.political_rolls import roll_at_hand, roll_title
from rulesbook.battlefleet.strategic.state import TaskForce
from rulesbook.battlefleet.strategic.task_forces import Station, under_orders
from rulesbook.battlefleet.strategic.truces import talks_begin
from rulesbook.battlefleet.strategic.units import Group, Unit, listed, numbers
from rulesbook.battlefleet.strategic.view import WarView
from rulesbook.battlefleet.strategic.worlds import WORLDS
from rulesbook.battlefleet.tactical.ships import kind_of, label
from rulesbook.core.dice import rolls
from rulesbook.core.wording import counted
from rulesbook.tabletop.colours import livery
from rulesbook_widgets.text import grid

_STYLE = (
    "<style>.rb-war{border-collapse:collapse;font-size:12px;width:100%}"
    ".rb-war td,.rb-war th{padding:1px 4px;line-height:1.4;text-align:left;border:1px solid rgba(128,128,128,.3)}"
    ".rb-war span{white-space:nowrap}.rb-war .here{background:rgba(213,94,0,.16)}</style>"
)
_BOXES = range(1, 5)
TRACKS_KEY = "C, M, T: catapults, miners, transports; [ ] their strength. ? hidden. Agents are shown by value."


def _tag(side: str, text: object = "", hint: str = "") -> str:
    colour, _, glyph = livery(SIDES.index(side))
    return f'<span title="{escape(hint or side)}"><span style="color:{colour}">{glyph}</span>{escape(str(text))}</span>'


def _table(header: Sequence[str], rows: Iterable[Sequence[str]], tinted: int | None = None) -> str:
    """Cells are HTML. `tinted` is the number of a row to mark."""
    head = "".join(f"<th>{cell}</th>" for cell in header)
    body = "".join(
        f'<tr class="{"here" if place == tinted else ""}">{"".join(f"<td>{cell}</td>" for cell in row)}</tr>'
        for place, row in enumerate(rows)
    )
    return f'{_STYLE}<table class="rb-war"><tr>{head}</tr>{body}</table>'


def _brief(ships: Sequence[Unit]) -> str:
    kinds = Counter(ship.kind[0] for ship in sorted(ships))
    return " ".join(f"{count}{kind}" for kind, count in kinds.items()) + f" [{total_strength(ships).value}]"


def _in_orbit(view: WarView, world: str) -> str:
    tags = []
    for side in SIDES:
        if ships := view.ships_at(world, side):
            tags.append(_tag(side, _brief(ships), "; ".join(map(repr, ships))))
        elif side != view.viewer and world in view.sightings:
            count = view.sightings[world]
            tags.append(_tag(side, counted(count, "ship") if count else "?"))
    return " ".join(tags)


def _bases(view: WarView, world: str) -> str:
    bases = [unit for unit in view.units_at(world, view.owners[world]) if not unit.is_ship]
    dark = sum(base.is_neutralized for base in bases)
    return f"{len(bases) - dark or ''}" + (f' <s title="neutralized">{dark}</s>' if dark else "")


def _agents(view: WarView, world: str) -> str:
    teams = {side: view.agents_at(world, side) for side in SIDES}
    return " ".join(
        _tag(side, "·".join(str(agent.power) for agent in team), listed(map(str, team)))
        for side, team in teams.items()
        if team
    )


def _force(view: WarView, force: TaskForce) -> str:
    ships = view.ships_in(force.name)
    hint = f"From {force.course.origin}" + (f": {Group(numbers(ships))}" if ships else "")
    return _tag(force.side, force.name + (f" [{total_strength(ships).value}]" if ships else ""), hint)


def transit_tracks(view: WarView) -> str:
    """A row a world: what orbits it, and the Task Forces in each box of its track [8.25]."""

    def line(world: str) -> list[str]:
        bound = [force for force in view.forces.values() if force.course.destination == world]
        boxes = [" ".join(_force(view, f) for f in bound if max(1, f.course.box) == box) for box in _BOXES]
        name = _tag(view.owners[world], f" {world}")
        return [name, _bases(view, world), _agents(view, world), _in_orbit(view, world), *boxes]

    here = WORLDS.index(view.here) if view.here and view.job.step != "orders" else None
    return _table(["World", "Bases", "Agents", "In orbit", *map(str, _BOXES)], map(line, WORLDS), here)


def ledger(view: WarView) -> str:
    """Morale, points and the Production Track."""

    def line(side: str) -> list[str]:
        keels = sorted((keel.box + keel.delay, kind_of(keel.number)) for keel in view.keels if keel.side == side)
        building = " ".join(
            f'<span title="{kind}, due in {counted(n, "turn")}">{kind[0]}:{n}</span>' for n, kind in keels
        )
        morale = f"{INDEX[side]} <b>{view.morale[side]}</b>"
        return [_tag(side, f" {side}"), morale, str(view.political[side]), str(view.logistics[side]), building]

    return _table(["", "Morale", "Political", "Logistics", "Building: turns"], map(line, SIDES))


def bulletin(view: WarView) -> str:
    """What bears on the decision at hand."""
    parts = []
    if truce := view.truce:
        talks = f", with talks at {truce.site} from turn {talks_begin(truce.declared)}" if truce.site else ""
        parts.append(f"<b>Truce</b> from turn {truce.declared + 1}{talks}.")
    if view.job.step in ("declare", "bid"):
        faces = [escape(roll_at_hand(view, rolls(die), 0, 0).result) for die in range(1, 7)]
        parts.append(f"The faces of the die for {roll_title(view)}:{_table(list('123456'), [faces])}")
    if view.voyages:
        orders = (f"{Group(v.ships)} {Station.of(view.units[v.ships[0]])} to {v.destination}" for v in view.voyages)
        parts.append(f"<b>Your orders:</b> {escape('; '.join(orders))}.")
    return " ".join(parts)


def fleet_status(view: WarView) -> str:
    """The viewer's Fleet Status Chart, then agents and production [6.4]."""
    ordered = under_orders(view)
    own = sorted((u for u in view.units.values() if u.side == view.viewer), key=lambda u: (_order(u.world), u.force, u))
    alike: dict[tuple[str, ...], list[Unit]] = {}
    for unit in own:
        place = f"{unit.force}, bound for {unit.world}" if unit.force else unit.world or "not yet placed"
        notes = ", ".join(filter(None, [unit.condition, "has orders" if unit.number in ordered else ""]))
        alike.setdefault((place, unit.kind, f"{unit.strength} of {unit.full}", notes), []).append(unit)
    fleet = [(place, kind, " ".join(map(str, numbers(units))), *rest) for (place, kind, *rest), units in alike.items()]
    agents = [
        (a.side, a.number, a.power, "lost" if a.is_lost else a.world or (label(a.ship) if a.ship else "not in sight"))
        for a in view.agents.values()
    ]
    keels = [(keel.side, label(keel.number), keel.box, keel.delay or "") for keel in view.keels]
    enemy = listed(counted(count, kind.lower()) for kind, count in view.enemy_ships.items())
    sections = {
        "Fleet Status Chart": grid(["Where", "Kind", "Numbers", "Strength", "Condition"], fleet),
        "Agents": grid(["Side", "Agent", "Value", "Where"], agents),
        "Production Track": grid(["Side", "Unit", "Box", "Delay"], keels),
        f"The whole fleet of the other side ({enemy_of(view.viewer)})": escape(enemy),
    }
    blocks = "".join(f"<div><b>{title}</b><br>{html}</div>" for title, html in sections.items())
    return f'<div style="display:flex;flex-wrap:wrap;gap:4px 24px">{blocks}</div>'


def _order(world: str) -> int:
    return WORLDS.index(world) if world else len(WORLDS)
