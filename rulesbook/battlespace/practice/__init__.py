"""Practice questions on BattleSpace."""

from rulesbook.battlespace.practice import battle, operations

QUESTIONS = battle.QUESTIONS | operations.QUESTIONS
