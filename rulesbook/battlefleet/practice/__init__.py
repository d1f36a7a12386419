"""Practice questions on BattleFleet Mars."""

from rulesbook.battlefleet.practice import strategic, tactical

QUESTIONS = tactical.QUESTIONS | strategic.QUESTIONS
