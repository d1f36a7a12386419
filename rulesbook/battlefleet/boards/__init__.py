"""BattleFleet Mars on the table."""
