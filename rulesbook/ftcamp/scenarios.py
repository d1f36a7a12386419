"""Two sample battles. The page's own examples are lost, so the forces and their figures are ours."""

from rulesbook.ftcamp.forces import BattleSetup, Group, Ship

BORDER_STATION = BattleSetup(
    (
        Group("Strike Force", "Blue", engage=7),
        Group("Flankers", "Blue", "main support", parent="Strike Force"),
        Group("Second Wave", "Blue", "in-system reserve"),
        Group("Outpost", "Orange", "static", engage=1, activity="maintain orbit"),
        Group("Guard", "Orange", "static support"),
        Group("Patrol", "Orange", engage=3),
        Group("Relief", "Orange", "out-system reserve"),
    ),
    (
        Ship("Lance", "Strike Force", 420, 36, 4),
        Ship("Sabre", "Strike Force", 260, 24, 4),
        Ship("Dart", "Flankers", 100, 9, 6, reach=24),
        Ship("Hammer", "Second Wave", 260, 24, 4),
        Ship("Bastion", "Outpost", 300, 40, 0, ftl=False),
        Ship("Mule", "Guard", 80, 8, 2, reach=0, tug="military"),
        Ship("Warden", "Patrol", 260, 24, 4),
        Ship("Ferret", "Patrol", 60, 5, 6, reach=12),
        Ship("Anvil", "Relief", 420, 36, 4),
    ),
)

FOUR_FLEETS = BattleSetup(
    (
        Group("Van", "Aster", engage=8, alliance="League"),
        Group("Scouts", "Aster", "split", parent="Van"),
        Group("Raiders", "Brand", engage=5, alliance="Pact"),
        Group("Siege Train", "Brand", "in-system reserve", activity="tugged"),
        Group("Dockyard", "Corvus", "static", engage=2, alliance="Pact"),
        Group("Refit", "Corvus", "static support", activity="repair"),
        Group("Home Fleet", "Corvus", "in-system reserve"),
        Group("Auxiliaries", "Corvus", "reserve support"),
        Group("Carriers", "Drake", engage=5, alliance="League"),
        Group("Screen", "Drake", "main support", parent="Carriers"),
    ),
    (
        Ship("Comet", "Van", 420, 36, 4),
        Ship("Meteor", "Van", 170, 15, 6),
        Ship("Spark", "Scouts", 100, 9, 6, reach=24),
        Ship("Reaver", "Raiders", 260, 24, 6),
        Ship("Jackal", "Raiders", 260, 24, 6),
        Ship("Monitor", "Siege Train", 350, 40, 2, ftl=False),
        Ship("Slipway", "Dockyard", 250, 40, 0, ftl=False, reach=24),
        Ship("Raven", "Refit", 420, 36, 4),
        Ship("Rook", "Home Fleet", 260, 24, 4),
        Ship("Drudge", "Auxiliaries", 60, 6, 2, reach=0, tug="civilian"),
        Ship("Hive", "Carriers", 380, 30, 2, bays=3),
        Ship("Wasp", "Carriers", 45, 3, 8, ftl=False, reach=12, aboard="Hive"),
        Ship("Hornet", "Carriers", 45, 3, 8, ftl=False, reach=12, aboard="Hive"),
        Ship("Gnat", "Carriers", 45, 3, 8, ftl=False, reach=12, aboard="Hive"),
        Ship("Buckler", "Screen", 100, 9, 6, reach=24),
    ),
    space="dusty system",
    orbit="inner",
)

SCENARIOS = {"border-station": BORDER_STATION, "four-fleets": FOUR_FLEETS}
