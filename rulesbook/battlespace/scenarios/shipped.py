"""Our scenarios, easiest first. The rulebook prints none."""

from rulesbook.battlespace.battle.state import Goal
from rulesbook.battlespace.scenarios.setup import scenario, unit

_FIELD = ((18, 6), (19, 7), (22, 10), (21, 13), (24, 15), (20, 18), (23, 20), (26, 8), (16, 15), (27, 19))

SCENARIOS = {
    "dropship-duel": scenario(
        {
            "Davion": unit("Union", (7, 12), "north-east", 2, "Resolute"),
            "Kurita": unit("Union", (22, 5), "south-west", 2, "Akatsuki"),
        },
        title="DropShip Duel (our scenario)",
        size=(30, 18),
    ),
    "fighter-strike": scenario(
        {
            "Kurita": [
                unit("Shilone", (3, 8), "south-east", 4, "Shilones"),
                unit("Stuka", (3, 15), "north-east", 4, "Stukas"),
                unit("Seydlitz", (2, 11), "north-east", 4, "Seydlitzes"),
            ],
            "Davion": [
                unit("Overlord", (30, 13), "north-west", 1, "Longhaul"),
                unit("Sparrowhawk", (27, 10), "south-west", 2, "Sparrowhawks"),
            ],
        },
        title="Fighter Strike (our scenario)",
        size=(38, 23),
        goals=[Goal("Kurita", destroy=("Longhaul",))],
        holder="Davion",
        turn_limit=25,
    ),
    "clan-trial": scenario(
        {
            "Jade Falcon": [
                unit("Union-C", (5, 12), "north-east", 2, "Talon"),
                unit("Clan OmniFighter", (5, 16), "north-east", 3, "Alpha Star"),
            ],
            "Steiner": [
                unit("Union (3055)", (36, 12), "south-west", 2, "Tharkad's Pride", quality="veteran"),
                unit("Leopard", (37, 8), "south-west", 2, "Lynx"),
                unit("Corsair", (36, 16), "north-west", 3, "Corsairs"),
            ],
        },
        clans="Jade Falcon",
        title="Trial of Possession (our scenario)",
        asteroids=_FIELD,
    ),
    "warship-action": scenario(
        {
            "ComStar": [
                unit("Lola III", (4, 18), "north-east", 2, "Vigilance"),
                unit("Cameron", (4, 22), "north-east", 2, "Clarity"),
                unit("Avenger", (6, 14), "north-east", 3, "Lancet"),
                unit("Stuka", (7, 20), "north-east", 3, "Stukas"),
            ],
            "Snow Raven": [
                unit("Aegis", (39, 6), "south-west", 2, "Black Wing", quality="veteran"),
                unit("Carrier", (37, 10), "south-west", 3, "Rookery"),
                unit("Clan OmniFighter", (36, 4), "south-west", 3, "Alpha Star"),
            ],
        },
        clans="Snow Raven",
        title="WarShip Action (our scenario)",
    ),
    "jump-point-raid": scenario(
        {
            "Pirates": [
                unit("Avenger", (4, 12), "north-east", 3, "Cutlass"),
                unit("Corsair", (4, 8), "south-east", 3, "Corsairs"),
                unit("Assault shuttle", (3, 15), "north-east", 3, "Grapnel", boarders=30),
                unit("Assault shuttle", (3, 5), "south-east", 3, "Marlinspike", boarders=30),
            ],
            "Marik": [
                unit("Invader", (30, 12), "north", 0, "Far Horizon", sail_out=True),
                unit("Leopard", name="Ward", docked_to="Far Horizon"),
                unit("Recharge station", (33, 17), name="Waystation"),
                unit("Shilone", (28, 9), "south-west", 1, "Shilones"),
            ],
        },
        title="Raid on the Jump Point (our scenario)",
        size=(38, 23),
        goals=[Goal("Pirates", capture=("Far Horizon",))],
        holder="Marik",
        turn_limit=20,
    ),
    "planetary-assault": scenario(
        {
            "Davion": [
                unit("Overlord", (15, 4), "right", 2, "Sword of Avalon"),
                unit("Union", (16, 7), "right", 2, "Resolute"),
                unit("Corsair", (14, 9), "right", 3, "Corsairs"),
                *(unit("BattleMech", name=f"Mech {n}", aboard="Sword of Avalon") for n in (1, 2)),
                *(unit("BattleMech", name=f"Mech {n}", aboard="Resolute") for n in (3, 4, 5, 6)),
            ],
            "Liao": [
                unit("Leopard", (13, 30), "left", 2, "Jade Lantern"),
                unit("Shilone", (11, 32), "left", 3, "Shilones"),
                unit("SDS base", (0, 9), name="West Battery"),
                unit("SDS base", (0, 22), name="East Battery"),
            ],
        },
        title="Planetary Assault (our scenario)",
        gravity=1,
        goals=[Goal("Davion", land=4)],
        holder="Liao",
        turn_limit=25,
    ),
    "blockade-runner": scenario(
        {
            "Steiner": [
                unit("Leopard", (18, 5), "down-right", 1, "Mercy", quality="veteran"),
                unit("Corsair", name="Escort", fighters=2, aboard="Mercy"),
            ],
            "Kurita": [
                unit("Shilone", (14, 20), "left", 3, "Patrol"),
                unit("Stuka", (10, 24), "left", 2, "Stukas", fighters=4),
            ],
        },
        title="Blockade Runner (our scenario)",
        gravity=1,
        goals=[Goal("Steiner", set_down=("Mercy",)), Goal("Kurita", destroy=("Mercy",))],
        holder="Kurita",
        turn_limit=12,
        landing_ground="unmanned friendly airfield",
        runway=450,
    ),
}
